"""How a match went: who was on top in each minute, the shots, and the running totals."""

from dataclasses import dataclass
from typing import Any

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.phases import Phase
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.lookup.subjects import during, match_caption, read_match
from xt_assets.questions.matrices.surfaces import rated_moves

MEANING = (
    "Momentum sets each team's best moment in a minute against the other's: the xT of the ball at its feet, "
    "or a shot's xG, up to 0.1. It is smoothed over three minutes either side."
)


@dataclass(frozen=True)
class MatchCharts(Answer):
    match: dict[str, Any]  # As `read_match` gives it.
    rated_moves: str  # A sentence on which moves its xT counts.


def momentum(database: Database, match_id: int, phase: Phase | None = None) -> MatchCharts:
    """Give a match's charts. `minutes` has a row for each minute played, and none if the match has no xT.

    Its `momentum` is above 0 where the home team is on top, and within 0.1 of 0. `incidents` are the goals, missed
    penalties and dismissals, and `clock` says where the minutes fall. The `running` totals end at the teams' ratings.
    A phase narrows only the `shots`.
    """
    from xt_assets.questions.charts.match import match_charts

    match, one = read_match(database, match_id), Matches.one(database, match_id)
    queries = {
        "minutes": "momentum",
        "incidents": "match_goals",
        "shots": "match_shots",
        "clock": "timeline_clock",
    }
    found = {name: one.frame(query) for name, query in queries.items()}
    found |= match_charts(found, squads(database, [match_id]))
    sections = {name: Section("", Rows.of(rows.drop("match_id"))) for name, rows in found.items()}
    if phase:
        sections["shots"] = Section("", sections["shots"].rows.where(phase.holds))
        match |= during(match, phase)
    return MatchCharts(
        match_caption(database, match), sections, match, rated_moves(database, match["matrix_id"])
    )
