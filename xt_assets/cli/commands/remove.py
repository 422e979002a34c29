"""`xt remove`"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice, printable
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_resources.sources.lists.kept import KeptList
    from xt_resources.sources.removed import Part, Removal

# Above this many in a league-season, matches are counted and not listed.
_MOST_LISTED = 10
_CAUSES = {
    "removed": "",
    "replaced": ", copies that an import replaced",
    "outranked": ", copies that gave way to others",
}


def _matches(parts: "Sequence[Part]") -> str:
    count = sum(len(part.matches) for part in parts)
    return "1 match" if count == 1 else f"{count} matches"


def _show(parts: "Sequence[Part]", lists: "Sequence[KeptList]") -> None:
    for kept in lists:
        print(printable(str(kept)))
    for part in parts:
        whole = ", all that is held" if part.is_whole else ""
        print(printable(f"{part.source} {part.partition}: {_matches([part])}{whole}"))
        for match in part.matches if len(part.matches) <= _MOST_LISTED else ():
            print(printable(f"  {match}"))


def _what(parts: "Sequence[Part]", lists: "Sequence[KeptList]") -> str:
    return counted(len(lists), "list") if lists else _matches(parts)


def _say_done(removal: "Removal") -> None:
    what = _what(removal.parts, removal.lists)
    if removal.state == "undoing":
        print(f"Put back {what}.")
    else:
        print(f"Removed {what}. To put that back: xt remove --undo {removal.number}")


def _say_fetching(home: Home, parts: "Sequence[Part]") -> None:
    for source in sorted({part.source for part in parts} & set(home.settings.fetched_sources())):
        notice(
            f"Builds will not fetch those again, but still fetch the rest of what [{source}] in xt.toml asks for."
        )


def remove(
    number: Annotated[
        int | None, typer.Argument(help="With --undo, which removal. Default: the last.")
    ] = None,
    match: Annotated[list[str] | None, typer.Option(help="A match's id. May be repeated.")] = None,
    league: Annotated[list[str] | None, typer.Option(help="Only this league. May be repeated.")] = None,
    season: Annotated[list[str] | None, typer.Option(help="Only this season. May be repeated.")] = None,
    source: Annotated[
        str | None, typer.Option(help="Only this provider's matches, or players for your lists.")
    ] = None,
    file: Annotated[
        list[str] | None, typer.Option(help="One of your lists, by name or number. May be repeated.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be removed.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Put back what a removal took or an import replaced.")
    ] = False,
    list_: Annotated[bool, typer.Option("--list", help="Show the removals that can be undone.")] = False,
    home: HomeOption = None,
) -> None:
    """Take matches, leagues, seasons, a source or your lists out of the home. It can be undone."""
    from xt_resources.sources import removing
    from xt_resources.sources.removed import removals

    if number is not None and not undo:
        raise UsageError(f"To remove match {number}, pass --match {number}.")
    if (undo or list_) and (match or league or season or source or file or dry_run or (undo and list_)):
        raise UsageError("--undo and --list each stand alone. See xt remove --list for what can be undone.")
    place = Home.locate(home).require()
    if list_:
        for removal in removals(place):
            state = _CAUSES[removal.cause] if removal.state == "removed" else ", unfinished"
            print(f"Removal {removal.number}, of {removal.at}{state}")
            _show(removal.parts, removal.lists)
        if not removals(place):
            notice("There is nothing to undo.")
        return
    if undo:
        removal = removing.undo_removal(place, number, notice)
        _show(removal.parts, removal.lists)
        _say_done(removal)
        notice("Next: xt build")
        return
    finished = [] if dry_run else removing.finish_removals(place)
    for removal in finished:
        notice(f"Removal {removal.number} was interrupted, and is finished first.")
        _say_done(removal)
    try:
        plan = removing.plan_removal(
            place, match or (), leagues=league or (), seasons=season or (), source=source, files=file or ()
        )
    except UsageError as error:
        if not finished:
            raise
        notice(f"{error} Next: xt build")
        return
    _show(*plan)
    if dry_run:
        notice("Nothing was removed.")
        return
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Remove {_what(*plan)}?", abort=True, err=True)
    _say_done(removing.remove(place, plan))
    _say_fetching(place, plan.parts)
    if plan.parts and removing.is_emptied(place):
        notice("The home now holds no matches, so it has no database. The next xt build deletes its site.")
    else:
        notice("Next: xt build")
