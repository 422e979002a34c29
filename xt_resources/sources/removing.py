"""Taking matches out of a home, and putting them back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from xt_resources.competitions import find_league, parse_season
from xt_resources.errors import UsageError, XtError, nearest
from xt_resources.files import delete
from xt_resources.ids import typed_id
from xt_resources.source_names import source_names
from xt_resources.sources.contract import Selection, Source, event_source, get_source, select
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts
from xt_resources.sources.importer.shelves import Register
from xt_resources.sources.lists.kept import FLAT, KeptList, kept_lists, list_source, safe_name
from xt_resources.sources.removed import (
    Cause,
    Part,
    Removal,
    aside_of,
    leave_out,
    next_number,
    removals,
    save_removal,
)
from xt_resources.storage.home import Home


@contextmanager
def changing_raw(home: Home) -> Iterator[list[Removal]]:
    """One import or removal at a time. First finishes any removal or undo that was killed, and gives those."""
    with FileLock(home.root / ".import.lock"):
        every = removals(home)
        for removal in every:
            _copy_left_out(home, removal)
        unfinished = [removal for removal in every if removal.state != "removed"]
        for removal in reversed(unfinished):
            (_take_out if removal.state == "removing" else _put_back)(home, removal)
        yield unfinished


def finish_removals(home: Home) -> list[Removal]:
    """Those that were killed halfway, now finished. One that was being undone has the state `undoing`."""
    if all(removal.state == "removed" for removal in removals(home)):
        return []
    with changing_raw(home) as finished:
        return finished


class Plan(NamedTuple):
    """What a removal is to take: either matches, or a user's own lists."""

    parts: Sequence[Part] = ()
    lists: Sequence[KeptList] = ()


def _check_names(named: Selection, held: Collection[tuple[str, str]]) -> None:
    for kind, typed, names in (
        ("league", named.leagues, {league for league, _ in held}),
        ("season", named.seasons, {season for _, season in held}),
    ):
        for name in typed:
            if name not in names:
                raise UsageError(f"Nothing is held for the {kind} {name}. {nearest(name, names)}")


def _fitting_matches(
    home: Home, match_ids: Collection[int | str], named: Selection, source: Source | None
) -> list[Part]:
    matches = {typed_id(typed): typed for typed in match_ids}
    if not matches and named == Selection() and source is None:
        raise UsageError("Say what to remove, with --match, --league, --season or --source.")
    sources = [source] if source else map(get_source, source_names())
    held = [(each, partition) for each in sources for partition in home.raw(each.name).partitions()]
    _check_names(named, [partition for _, partition in held])
    parts = []
    for each, partition in held:
        if partition not in named:
            continue
        every = each.held(home, partition)
        chosen = [match for match in every if not matches or match.match_id in matches]
        if chosen or not matches:
            is_whole = len(chosen) == len(every)
            is_season = is_whole and (not matches or each.stores_seasons)
            parts.append(Part(each.name, partition, chosen, is_whole, "season" if is_season else "matches"))
    for match_id, typed in matches.items():
        owners = sorted({part.source for part in parts if match_id in part.ids})
        if not owners:
            where = " there" if source or named != Selection() else ""
            hint = "" if str(typed).isdecimal() else " Name a match to remove by its id."
            raise UsageError(f"No match {typed} is held{where}. Nothing was removed.{hint}")
        if owners[1:]:
            raise UsageError(f"Both {' and '.join(owners)} have a match {match_id}. Pick one with --source.")
    if not parts:
        raise UsageError("Nothing that is held fits that. See xt status.")
    return parts


def _fitting_lists(
    home: Home, source: str, leagues: Sequence[str], seasons: Sequence[str], files: Sequence[str]
) -> list[KeptList]:
    """A file is named by its name or its number."""
    held = kept_lists(home, source)
    known = {each.partition.league for each in held}
    named = Selection(
        tuple(find_league(each, known) or each for each in leagues), tuple(map(parse_season, seasons))
    )
    chosen = [each for each in held if each.partition in named]

    def is_called(each: KeptList, typed: str) -> bool:
        return typed == str(each.number) or safe_name(Path(typed).name) == each.file

    lacking = [typed for typed in files if not any(is_called(each, typed) for each in chosen)]
    if lacking or not chosen:
        there = f"These are held: {'; '.join(map(str, held))}." if held else "None is held."
        raise UsageError(f"No list of {source} fits {lacking[0] if lacking else 'that'}. {there}")
    return [each for each in chosen if not files or any(is_called(each, typed) for typed in files)]


def plan_removal(
    home: Home,
    matches: Collection[int | str] = (),
    *,
    leagues: Sequence[str] = (),
    seasons: Sequence[str] = (),
    source: str | None = None,
    files: Sequence[str] = (),
) -> Plan:
    """Find what fits all that is named, as people type it. This changes nothing."""
    if kind := list_source(source):
        if matches:
            raise UsageError(f"A list of {kind} is removed whole. Leave out --match, or name it with --file.")
        return Plan(lists=_fitting_lists(home, kind, leagues, seasons, files))
    provider = get_source(source) if source else None
    if files:
        raise UsageError("--file names one of your own lists, so add its --source, such as players.")
    return Plan(_fitting_matches(home, matches, select(home, provider, leagues, seasons), provider))


def _copy_left_out(home: Home, removal: Removal) -> None:
    """Give a removal its own copy of each match that stays in a season's file, where an import may replace it.

    A removal of format 2 has none, and gets it here before `raw/` next changes.
    """
    for part in removal.parts:
        if part.is_whole or removal.cause != "removed" or removal.state == "undoing":
            continue
        source, aside = get_source(part.source), aside_of(home, removal, part.source)
        if source.stores_seasons and (removal.state == "removing" or not aside.names(part.partition)):
            shelf, target = source.shelf(home), source.shelf(home, aside)
            for match in part.matches:
                if EVENTS in (files := shelf.files(part.partition, match.match_id)):
                    target.put(part.partition, Copy(Facts(match), files))
            target.flush()


def is_emptied(home: Home) -> bool:
    return all(home.raw(name).is_empty() for name in source_names())


def _withdraw_database(home: Home) -> None:
    """No build can replace the database of a home with no matches. Its file stays under `published/`."""
    from xt_resources.storage.versions import Versions

    if Versions(home).current():
        delete(home.database)


def _move_lists(home: Home, removal: Removal, *, is_back: bool) -> None:
    for kept in removal.lists:
        places = home.raw(kept.source), aside_of(home, removal, kept.source)
        here, there = reversed(places) if is_back else places
        if here.holds(FLAT, kept.name):
            here.move(kept.name, FLAT, FLAT, into=there)


def _take_out(home: Home, removal: Removal) -> None:
    """Every step can be done again."""
    _copy_left_out(home, removal)
    _move_lists(home, removal, is_back=False)
    for part in removal.parts:
        source, raw = get_source(part.source), home.raw(part.source)
        if source.stores_seasons and not part.is_whole:
            leave_out(raw, part.partition, part.ids)
            continue
        shelf = source.shelf(home)
        own = {name for match_id in part.ids for name in shelf.own_files(match_id)}
        # Lists go last, so that no match is ever held without its list.
        for name in sorted(raw.names(part.partition), key=lambda name: name not in own):
            if part.is_whole or name in own:
                raw.move(name, part.partition, part.partition, into=aside_of(home, removal, part.source))
        Register(home, part.source).forget(part.partition)
    if is_emptied(home):
        _withdraw_database(home)
    removal.state = "removed"
    save_removal(home, removal)


def set_aside(home: Home, plan: Plan, cause: Cause = "removed") -> Removal:
    """Move what is planned to `removed/`. The caller is within `changing_raw`."""
    now = datetime.now().replace(microsecond=0)
    removal = Removal(next_number(home), now, list(plan.parts), cause=cause, lists=list(plan.lists))
    save_removal(home, removal)
    _take_out(home, removal)
    return removal


def remove(home: Home, plan: Plan) -> Removal:
    """Carry out a plan. The database changes with the next build."""
    with changing_raw(home):
        for part in plan.parts:
            held = get_source(part.source).held(home, part.partition)
            if not set(part.matches) <= set(held) or (part.is_whole and len(held) > len(part.matches)):
                raise XtError(f"{part.partition} changed in the meantime, so nothing was removed. Try again.")
        return set_aside(home, plan)


def _put_back(home: Home, removal: Removal) -> list[str]:
    from xt_resources.sources.importer.restoring import put_back

    _move_lists(home, removal, is_back=True)
    return put_back(home, removal).notices


def _check_undo(home: Home, removal: Removal, later: list[Removal]) -> None:
    for part in removal.parts:
        source = get_source(part.source)
        event_source(home, adding=source)
        for other in reversed(later):
            if any(
                p.is_whole and (p.source, p.partition) == (part.source, part.partition) for p in other.parts
            ):
                raise XtError(
                    f"Removal {other.number} took the rest of {part.partition}. Undo that one first."
                )


def undo_removal(home: Home, number: int | None = None, tell: Callable[[str], object] = str) -> Removal:
    """Put back what a removal took or an import replaced, by default the last.

    A match that is held again keeps its better copy, and the other copy is left in `removed/`. `tell` is told of those.
    """
    with changing_raw(home) as finished:
        for removal in finished:
            if removal.state == "undoing" and number in (None, removal.number):
                return removal
        made = removals(home)
        # What an undo or a fetch set aside is no command of the user's, so it is undone only by its number.
        chosen = [
            each for each in made if each.number == number or (number is None and each.cause != "outranked")
        ]
        if not chosen:
            raise UsageError(
                f"There is no removal{f' {number}' if number else ''} to undo. See xt remove --list."
            )
        removal = chosen[-1]
        _check_undo(home, removal, made[made.index(removal) + 1 :])
        removal.state = "undoing"
        save_removal(home, removal)
        for notice in _put_back(home, removal):
            tell(notice)
    return removal


def want_again(home: Home, source: Source, named: Selection) -> None:
    """Asking for a removed league-season by name, or for a source that was emptied, lets it be fetched again."""
    if not removals(home) or (named == Selection() and not home.raw(source.name).is_empty()):
        return
    with changing_raw(home):
        for removal in removals(home):
            for part in removal.parts:
                if part.source == source.name and part.keeps_out == "season" and part.partition in named:
                    part.keeps_out = "nothing"
                    save_removal(home, removal)
