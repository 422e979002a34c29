"""Which league-season, from which source, a table or a round is about."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database, asked_often
from xt_assets.questions.queries import read
from xt_assets.questions.words import league_name
from xt_resources.competitions import TOP_FIVE, find_league, parse_season
from xt_resources.errors import XtError, unknown
from xt_resources.text import slug


@dataclass(frozen=True)
class LeagueSeason:
    league: str
    season: str
    source: str
    credit: str
    is_tournament: bool
    has_events: bool
    matches_held: int
    matches_expected: int
    last_held: datetime
    notes: tuple[str, ...] = ()  # Why this one, if others fit what was asked.

    def __str__(self) -> str:
        return f"{league_name(self.league)} {self.season}"

    def held(self, database: Database, matches: Iterable[Mapping[str, Any]]) -> list[Held]:
        """Say what an answer covers that uses these results. Each has its `match_id`, `kickoff` and `result_from`."""
        used = {each["match_id"]: each for each in matches}.values()
        if not used:
            return []
        kickoffs = [each["kickoff"] or self.last_held for each in used]
        lists = [each["result_from"] for each in used if each["result_from"]]
        counts = len(used) - len(lists), self.matches_held, self.matches_expected
        days = min(kickoffs).date(), max(kickoffs).date()
        # Understat brings its own xG, so it owes nothing to the models.
        models = database.models_credit() if self.has_events else ""
        credit = with_lists(self.credit, lists)
        return [Held(self.league, self.season, credit, *counts, *days, models=models, from_lists=len(lists))]


def with_lists(credit: str, publishers: Iterable[str]) -> str:
    named = " and ".join(sorted(set(publishers)))
    return f"{credit.removesuffix('.')}. Results: {named}." if named else credit


@asked_often
def league_seasons(database: Database, query: str = "league_seasons") -> list[LeagueSeason]:
    """Leagues before tournaments, the latest first, and the best known league first."""
    held = [LeagueSeason(**row) for row in database.query(read(query)).records()]
    held.sort(key=lambda each: ((*TOP_FIVE, each.league).index(each.league), -each.matches_held, each.league))
    return sorted(held, key=lambda each: (not each.is_tournament, each.season), reverse=True)


def best_source(held: list[LeagueSeason], *, fullest: bool = False) -> LeagueSeason:
    """Of one league-season: the source that is further on, or has more matches. If level, the one with events."""
    if fullest:
        return max(held, key=lambda each: (each.matches_held, each.has_events))
    return max(held, key=lambda each: each.last_held + timedelta(days=each.has_events))


def find_league_season(
    database: Database,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    *,
    fullest: bool = False,
    among: list[LeagueSeason] | None = None,
) -> LeagueSeason:
    """The latest that fits what was typed, by default among those with a result. Sources are never mixed."""
    held = league_seasons(database) if among is None else among
    if not held:
        raise XtError("No results are published here. See xt status.")
    named = league and (find_league(league, [each.league for each in held]) or league)
    typed = {"league": named, "source": source and slug(source), "season": season and parse_season(season)}
    for kind, wanted in typed.items():
        known = [getattr(each, kind) for each in held]
        if wanted is not None and wanted not in known:
            raise unknown(f"{named} {kind}" if named and kind != "league" else kind, wanted, known)
        held = [each for each in held if wanted in (None, getattr(each, kind))]
    same_season = [each for each in held if each.season == held[0].season]
    sources = [each for each in same_season if each.league == held[0].league]
    chosen = best_source(sources, fullest=fullest)
    leagues = dict.fromkeys(each.league for each in same_season if each.league != chosen.league)
    notes = [f"--league also takes: {', '.join(leagues)}."] * bool(leagues) + [
        f"--source {other.source} has {other.matches_held} of these matches, with other xG."
        for other in sources
        if other != chosen
    ]
    return replace(chosen, notes=tuple(notes))
