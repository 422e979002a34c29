"""Players, teams and matches, named in plain words. Imports nothing slow."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from xt_assets.questions.database import Database
from xt_resources.errors import UsageError
from xt_resources.ids import typed_id
from xt_resources.names.team_spellings import spellings
from xt_resources.names.typed import FITS, fitting, fitting_teams
from xt_resources.text import slug

MOST_LISTED = 12

_PLAYERS = """
select
    player_id,
    list(distinct player order by player),
    printf(
        '%s (id %d, %s)',
        last(player order by season, minutes),
        player_id,
        last(concat_ws(', ', role, team || ' ' || season) order by not is_tournament, season, minutes)
    )
from player_ratings
inner join coverage using (league, season)
where league = coalesce($league, league) and season = coalesce($season, season)
group by player_id
order by sum(minutes) desc, player_id
"""
_FULL_NAMES = """
select player_id, list(distinct full_name) || list(distinct player || ' ' || full_name)
from appearances
where full_name is not null and league = coalesce($league, league) and season = coalesce($season, season)
group by player_id
"""
_TEAMS = """
select
    team_id,
    list(distinct team order by team),
    printf('%s (id %d, %s)', last(team order by kickoff), team_id, last(league order by kickoff))
from {among}, lateral (values (home_team_id, home_team), (away_team_id, away_team)) as sides (team_id, team)
where league = coalesce($league, league) and season = coalesce($season, season)
group by team_id
order by 3
"""
_MEETINGS = """
select
    match_id,
    home_team_id = $home as is_as_typed,
    printf('%s %d-%d %s', home_team, home_goals, away_goals, away_team) as result,
    printf('%s (id %d)', kickoff::date::text, match_id) as day
from {among}
where (home_team_id, away_team_id) in (($home, $away), ($away, $home)) and season = coalesce($season, season)
order by is_as_typed desc, kickoff desc, match_id
"""


def _listed(candidates: Sequence[str]) -> str:
    more = len(candidates) - MOST_LISTED
    return "; ".join(candidates[:MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")


class _Directory:
    """All the players or teams of a league and season, or of the whole home."""

    def __init__(
        self, database: Database, kind: str, league: str | None, season: str | None, among: str = "matches"
    ) -> None:
        self.database, self.chosen = database, {"league": league, "season": season}
        rows = database.query(_TEAMS.format(among=among) if kind == "team" else _PLAYERS, self.chosen).rows
        if not rows and among == "matches":
            database.season(season, league)  # Says so if that is because no events are held.
        self.kind, self.within = kind, " ".join(filter(None, (league, season)))
        self.labels = {id_: label for id_, _, label in rows}
        self.names = {id_: names for id_, names, _ in rows}

    def _full_names(self) -> dict[int, list[str]]:
        """Tried last, as many who are never called Silva have it among their names."""
        full = dict(self.database.query(_FULL_NAMES, self.chosen).rows)
        return {id_: full[id_] for id_ in self.names if id_ in full}

    def fitting(self, typed: str) -> list[int]:
        if self.kind == "player":
            return fitting(typed, self.names) or fitting(typed, self._full_names())
        return fitting_teams(typed, self.names)

    def find(self, typed: str) -> int:
        found = self.fitting(typed)
        if len(found) == 1:
            return found[0]
        if found:
            listed = _listed([self.labels[id_] for id_ in found])
            raise UsageError(
                f"{typed!r} fits {len(found)} {self.kind}s: {listed}. Give a fuller name or the id."
            )
        by_ending = {
            "-".join(words[at:]): name
            for known in reversed(self.names.values())
            for name in known
            for words in [slug(name).split("-")]
            for at in range(len(words))
        }
        close = dict.fromkeys(by_ending[key] for key in get_close_matches(slug(typed), by_ending, cutoff=0.7))
        raise UsageError(
            f"Unknown {self.kind} {typed!r}{f' in {self.within}' if self.within else ''}. "
            + (f"Nearest: {', '.join(close)}." if close else "Try part of the name, or see xt status.")
        )


def find_player(
    database: Database, typed: str | int, league: str | None = None, season: str | None = None
) -> int:
    """The id of the one player that a name, part of one or an id fits."""
    return _Directory(database, "player", league, season).find(str(typed))


def find_team(
    database: Database,
    typed: str | int,
    league: str | None = None,
    season: str | None = None,
    among: str = "matches",
) -> int:
    """The id of the one team that a name, part of one, another spelling or an id fits."""
    return _Directory(database, "team", league, season, among).find(str(typed))


def is_player_or_team(database: Database, typed: str) -> str:
    """Whichever a name fits more surely. Where it fits both as well, the team."""
    teams, players = (_Directory(database, kind, None, None) for kind in ("team", "player"))
    if typed_id(typed) in teams.names and typed_id(typed) in players.names:
        raise UsageError(f"{typed} is the id of a team and of a player. Give it with --team or --player.")
    words = slug(typed).split("-")
    for fits in FITS:
        for each in (teams, players):
            names = [name for known in each.names.values() for name in known]
            if any(
                fits(words, slug(name).split("-")) for name in [*names, *spellings(names * (each is teams))]
            ):
                return each.kind
    if teams.fitting(typed) or players.fitting(typed):
        return "team" if teams.fitting(typed) else "player"
    close = get_close_matches(slug(typed), [slug(known[0]) for known in teams.names.values()], cutoff=0.8)
    return "team" if close else "player"


def _two_teams(teams: _Directory, words: Sequence[str]) -> tuple[int, int]:
    """From `Man City v Chelsea`, with or without the `v` and however the words were quoted."""
    text = " ".join(words)
    sides = re.split(r"\s+(?:vs?\.?|versus|[-\u2013])\s+", text, flags=re.IGNORECASE)
    parts = text.split()[:20]
    splits = [sides] if len(sides) == 2 else [list(words)] if len(words) == 2 else []
    splits = splits or [[" ".join(parts[:at]), " ".join(parts[at:])] for at in range(1, len(parts))]
    if not splits:
        raise UsageError("Name a match by its id, or by its home and away teams.")
    home, away = min(splits, key=lambda split: sum(len(teams.fitting(side)) or 100 for side in split))
    return teams.find(home), teams.find(away)


class FoundMatch(NamedTuple):
    match_id: int
    notes: Sequence[str] = ()  # Why this one, if it was not the only one that fits.


def find_match(database: Database, named: Sequence[str] | str | int, season: str | None = None) -> FoundMatch:
    """A match, from its id or its home and away teams. Of several, the latest."""
    words = [str(named)] if isinstance(named, str | int) else named
    chosen = {"id": typed_id(typed := " ".join(words).strip())}
    if database.column("select 1 from matches where match_id = $id", chosen):
        return FoundMatch(chosen["id"])
    reasons = database.column("select reason from rejected_matches where match_id = $id", chosen)
    if reasons or re.fullmatch(r"\S*\d\S*", typed):
        raise UsageError(
            f"Match {typed} was left out: {reasons[0]}"
            if reasons
            else f"Unknown match {typed}. Name its home and away teams, or see the table matches."
        )
    return find_meeting(database, words, database.season(season) if season else None)


def find_meeting(
    database: Database, words: Sequence[str], season: str | None, among: str = "matches"
) -> FoundMatch:
    """From the home and away teams. `among` is SQL for a table of matches."""
    teams = _Directory(database, "team", None, season, among)
    home, away = _two_teams(teams, words)
    meetings = database.query(
        _MEETINGS.format(among=among), {"home": home, "away": away, "season": season}
    ).records()
    if not meetings:
        between = f"{teams.names[home][0]} and {teams.names[away][0]}"
        raise UsageError(f"No match between {between} is held{f' in {season}' if season else ''}.")
    latest, *earlier = (each for each in meetings if each["is_as_typed"] == meetings[0]["is_as_typed"])
    notes = []
    if not latest["is_as_typed"]:
        notes.append(f"Only the reverse fixture is held: {latest['result']}.")
    if earlier:
        notes.append(
            f"This is the latest such match. Also held: {_listed([each['day'] for each in earlier])}."
        )
    return FoundMatch(latest["match_id"], notes)
