"""The rules of one season's table: as `xt.toml` states them, or else as we know them, or else assumed."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from xt_assets.stages.competitions.known_rules import ASSUMED, RELEGATION, SEASONS, TIE_BREAKS, TieBreaks
from xt_resources.competitions import Partition
from xt_resources.errors import nearest
from xt_resources.settings.leagues import League, SeasonRules
from xt_resources.text import slug


class TableRules(NamedTuple):
    tie_breaks: TieBreaks
    are_assumed: bool
    meetings: int | None
    relegated: int | None  # None if it is not known.
    relegation_play_off: int
    deductions: dict[int, int]  # Points, by the team's id.
    letters: dict[int, str]  # Groups, by the id of a team in each.
    problems: list[str]  # For the user, about what `xt.toml` states.


# From the surest way to mean a team to the loosest.
_FITS: tuple[Callable[[str, str], bool], ...] = (
    lambda typed, name: typed == name,
    lambda typed, name: f"-{typed}-" in f"-{name}-",
    lambda typed, name: f"-{typed}" in f"-{name}",
)


def _find_team(typed: str, teams: Mapping[int, str]) -> int | None:
    for fits in _FITS:
        found = [id_ for id_, name in teams.items() if fits(slug(typed) or typed, slug(name) or name)]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def rules_of(partition: Partition, stated: League, teams: Mapping[int, str]) -> TableRules:
    """Combine what is stated for the season, what is stated for the league and what is built in, in that order."""
    own, built_in = stated.seasons.get(partition.season, SeasonRules()), SEASONS.get(partition, SeasonRules())
    known = [each for year, each in TIE_BREAKS.get(partition.league, {}).items() if year <= partition.season]
    tie_breaks = own.tie_breaks or stated.tie_breaks or (known[-1] if known else ())
    drops = [each for year, each in RELEGATION.get(partition.league, {}).items() if year <= partition.season]
    down, play_off = drops[-1] if drops else (None, 0)
    for rules in (stated, own):
        down = down if rules.relegated is None else rules.relegated
        play_off = play_off if rules.relegation_play_off is None else rules.relegation_play_off
    deductions = {
        team: points
        for typed, points in (*built_in.deductions.items(), *own.deductions.items())
        if (team := _find_team(typed, teams)) is not None
    }
    letters = {
        team: letter
        for letter, typed in (built_in.groups | own.groups).items()
        if (team := _find_team(typed, teams)) is not None
    }
    problems = [
        f"xt.toml names {typed[:40]!r} for {partition}, which is not one team of it, so that has no effect. "
        + nearest(typed, teams.values())
        for typed in (*own.deductions, *own.groups.values())
        if _find_team(typed, teams) is None
    ]
    return TableRules(
        tie_breaks or ASSUMED,
        not tie_breaks,
        own.meetings or stated.meetings,
        down,
        play_off,
        {team: points for team, points in sorted(deductions.items()) if points},
        letters,
        problems,
    )
