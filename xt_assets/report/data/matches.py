"""Each match's page. Its figures are inside it, so it changes only when they do."""

from collections.abc import Iterator
from typing import Any

import polars as pl
import polars.selectors as cs

from xt_assets.questions.clips.moments import AFTER, BEFORE
from xt_assets.questions.competitions.league_season import league_seasons
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.matches.match_sheets import headings, sheets
from xt_assets.questions.pressure.freeze_frames import framed_shots
from xt_assets.questions.words import flag_in_words
from xt_assets.report.data.play import play_sheets
from xt_assets.report.folder import match_page
from xt_assets.report.packing import PLACES, split
from xt_assets.report.parts import LEAGUE_SEASON, PartScope, SitePage, part

# What the page does not show, or finds by an id.
_UNUSED = {
    "incidents": ("team",),
    "shots": ("team", "team_id", "assister_id"),
    "players": ("team", "is_home"),
    "minutes": ("period", "home", "away", "home_xt", "away_xt"),
    "chains": ("team", "players", "open_play_xg", "xt", "seconds"),
    "steps": ("player", "success"),
    "stretches": ("start_second",),
    "elevens": ("team", "team_id", "minutes", "players"),
}
_OF_A_FRAME = (
    "match_id",
    "action_no",
    "is_home",
    "^(start|end)_[xy]$",
    "teammates",
    "opponents",
    "keeper",
    "visible",
)
_METRES_AND_SECONDS = cs.matches(r"^(start_|end_)?[xy]$|^(match_second|seconds)$")
# A pitch or a curve needs fewer decimals than a figure that is rounded again to be read.
_DRAWN = ("minutes",)


def _by_match(name: str, rows: pl.DataFrame) -> dict[int, Any]:
    shown = rows.drop(_UNUSED.get(name, ())).with_columns(_METRES_AND_SECONDS.round(1))
    return split(shown, "match_id", 4 if name in _DRAWN else PLACES)


@part(LEAGUE_SEASON)
def pages(database: Database, scope: PartScope) -> Iterator[SitePage]:
    for of in league_seasons(database):
        if (of.league, of.season) != (scope.league, scope.season):
            continue
        matches = Matches.of_season(database, of.league, of.season, of.has_events)
        listed = headings(matches, of)
        found = sheets(matches) if listed else {}
        if listed and of.has_events:
            found |= play_sheets(matches)
            if len(frames := framed_shots(database, of.league, of.season)):
                found["frames"] = frames.select(_OF_A_FRAME)
        by_match = {name: _by_match(name, rows) for name, rows in found.items()}
        for match in listed:
            own = {name: rows.get(match["match_id"], []) for name, rows in by_match.items()}
            flag = match["flag"] and flag_in_words(match["flag"])
            yield SitePage(
                match_page(match["page_id"]),
                "match.html",
                "{home_team} {home_goals}\N{EN DASH}{away_goals} {away_team}".format_map(match)
                + (match["settled"] and f" ({match['settled']})"),
                own | {"match": match | {"flag": flag}, "margins": {"before": BEFORE, "after": AFTER}},
            )
