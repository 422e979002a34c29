"""Whom and when a picture is of: a match, or a player or team in one match or one season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from xt_assets.questions.answer import Answer, Caption
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held_of_matches
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.names import find_player, find_team
from xt_assets.questions.lookup.phases import Phase
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import counted, flag_in_words, how_settled, league_name
from xt_resources.errors import XtError

Named = Sequence[str] | str | int


@dataclass(frozen=True)
class Subject:
    """A player or a team, over some matches."""

    kind: Literal["player", "team"]
    id: int
    name: str
    teams: str
    league: str
    season: str
    match_ids: list[int]
    minutes: float
    matrix_id: str | None
    when: str
    occasion: str  # As `when`, for a file's name.
    notes: Sequence[str] = ()
    phase: Phase | None = None  # If it is of only part of one match.

    @property
    def in_phase(self) -> str:
        """Return the test in SQL that its matches' actions must pass."""
        return self.phase.condition if self.phase else "true"

    def during(self, phase: Phase | None) -> "Subject":
        if phase is None:
            return self
        return replace(self, phase=phase, **during(vars(self), phase))

    def caption(self, database: Database, *notes: str) -> Caption:
        held = held_of_matches(database, self.match_ids)
        return Caption(self.name, held, matrix_id=self.matrix_id, notes=[*self.notes, *notes])


@dataclass(frozen=True)
class ZoneMap(Answer):
    """A row is a zone of the pitch, over some matches."""

    when: str  # Those matches, in words.
    occasion: str  # The same, for a file's name.


def during(named: Mapping[str, Any], phase: Phase) -> dict[str, Any]:
    """Return the `when` and `occasion` of a match, for one of its phases."""
    return {
        "when": f"{named['when']}, {phase.name}",
        "occasion": f"{named['occasion']} {' '.join(phase.words)[:60]}",
    }


def read_match(database: Database, match_id: int) -> dict[str, Any]:
    """Its row of `matches`, with its `matrix_id` and the words that name it."""
    [match] = Matches.one(database, match_id).rows("match").records()
    day, settled = match["kickoff"], how_settled(match)
    return match | {
        "result": "{home_team} {home_goals}\N{EN DASH}{away_goals} {away_team}".format(**match),
        "when": f"{league_name(match['league'])}, {day.day} {day:%B %Y}" + (settled and f", {settled}"),
        "occasion": f"{match['home_team'][:40]} {match['away_team'][:40]} {day:%Y-%m-%d}",
        "cautions": [f"Caution: {flag_in_words(match['flag'])}"] if match["flag"] else [],
    }


def match_caption(database: Database, match: dict[str, Any], *notes: str) -> Caption:
    """For a match from `read_match`."""
    held = held_of_matches(database, [match["match_id"]])
    return Caption(match["result"], held, matrix_id=match["matrix_id"], notes=[*notes, *match["cautions"]])


def find_subject(
    database: Database,
    kind: Literal["player", "team"],
    name: Named,
    league: str | None = None,
    season: str | None = None,
    match_id: int | None = None,
) -> Subject:
    """In that match, or else in a season: the latest, with leagues before tournaments."""
    match = None if match_id is None else read_match(database, match_id)
    league = database.league(league)
    season = None if season is None else database.season(season, league)
    if match:
        league, season = match["league"], match["season"]
    typed = name if isinstance(name, str | int) else " ".join(name)
    id_ = (find_team if kind == "team" else find_player)(database, typed, league, season)
    sql = read("subject", kind=kind)
    found = run(database, sql, id=id_, league=league, season=season, match_id=match_id).records()
    if not found:
        where = "match" if match else "season"
        raise XtError(f"That {kind} has no ratings in that {where}. See the table {kind}_match_ratings.")
    [own] = found
    if match:
        when = f"{match['result']}, {match['when']}"
        return Subject(kind, id_, **own, when=when, occasion=match["occasion"], notes=match["cautions"])
    occasion = f"{league_name(own['league'])} {own['season']}"
    when = f"{occasion}, {counted(len(own['match_ids']), 'match', 'matches')}"
    return Subject(kind, id_, **own, when=when, occasion=occasion)
