"""One match to come: its chances and likely scores, how the two sides match up, and what is at stake."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.competitions.forecast import CHANCES, forecast_cautions
from xt_assets.questions.competitions.league_season import LeagueSeason, find_league_season, league_seasons
from xt_assets.questions.competitions.missing_matches import missing_matches
from xt_assets.questions.competitions.rounds import OUTCOMES
from xt_assets.questions.competitions.schedule import TEAMS, VENUES, schedule
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.names import find_team, fitting_teams
from xt_assets.questions.request import (
    LeagueOption,
    Name,
    Option,
    Request,
    SeasonOption,
    SourceOption,
    section_option,
)
from xt_assets.questions.teams.match_ups import match_ups
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError

if TYPE_CHECKING:
    from xt_assets.stages.forecasts.seasons import SeasonSoFar
    from xt_assets.stages.forecasts.strengths import LeagueRatings

SECTIONS = ("chances", "scores", "match-ups", "stakes")
SCORES_SHOWN = 8
FEW_MATCHES = 5
MOST_WORDS = 16  # In two teams' names.

Record = dict[str, Any]

_MATCH = TEAMS | {"kickoff": "TIMESTAMP"} | dict.fromkeys((*OUTCOMES, "home_rate", "away_rate"), "DOUBLE")
_SCORES = {"home_goals": "INTEGER", "away_goals": "INTEGER", "chance": "DOUBLE"}
_STAKES = {"team_id": "BIGINT", "team": "VARCHAR", "result": "VARCHAR"} | dict.fromkeys(
    ("final_points", *CHANCES), "DOUBLE"
)
_MEMBERS = """
select distinct league, season, has_events, unnest([home_team_id, away_team_id]), unnest([home_team, away_team])
from staging.schedule
"""


class PreviewRequest(Request):
    """Give a coming match's chances, likely scores, match-ups and stakes, as `xt preview` does."""

    home_team: Annotated[str, Option("The home team's name, or its id.", metavar="HOME", is_argument=True)]
    away_team: Annotated[Name | None, Option("The away team's.", metavar="AWAY", is_argument=True)] = None
    league: LeagueOption = None
    season: SeasonOption = None
    source: SourceOption = None
    neutral: Annotated[bool, Option("On neutral ground.")] = False
    section: Annotated[str | None, section_option(SECTIONS)] = None


@dataclass(frozen=True)
class MatchPreview(Answer):
    of: LeagueSeason


def _pairings(asked: PreviewRequest) -> list[tuple[str, str]]:
    """Return the ways to read what was typed as two names, the likeliest first. Names need no quotes."""
    given = (asked.home_team, "" if asked.away_team is None else str(asked.away_team))
    words = " ".join(given).split()
    splits = range(1, min(len(words), MOST_WORDS))
    if marked := [at for at in splits[:-1] if words[at].lower().rstrip(".") in ("v", "vs", "-")]:
        return [(" ".join(words[: marked[0]]), " ".join(words[marked[0] + 1 :]))]
    found = [given, *((" ".join(words[:at]), " ".join(words[at:])) for at in splits)]
    if len(words) < 2:
        raise UsageError("Name two teams, the home team first: xt preview Arsenal Chelsea.")
    return [pair for pair in found if all(name.strip() for name in pair)]


def _find(database: Database, asked: PreviewRequest) -> tuple[LeagueSeason, list[int]]:
    """Find the latest league-season that has both teams, and their ids in it."""
    among = league_seasons(database, "listed_seasons")
    members: dict[tuple[Any, ...], dict[int, list[str]]] = {}
    for *key, team_id, name in database.query(_MEMBERS).rows:
        members.setdefault(tuple(key), {})[team_id] = [name]

    def chosen(held: list[LeagueSeason]) -> LeagueSeason:
        return find_league_season(
            database, asked.league, asked.season, asked.source, fullest=True, among=held
        )

    def id_of(name: str, of: LeagueSeason) -> int:
        own = f"(from staging.schedule where has_events = {of.has_events})"
        return find_team(database, name, of.league, of.season, own)

    def has(of: LeagueSeason, name: str) -> bool:
        return bool(fitting_teams(name, members[of.league, of.season, of.has_events]))

    of = chosen(among)
    named = [kind for kind in ("league", "season", "source") if getattr(asked, kind) is not None]
    wanted = [each for each in among if all(getattr(each, kind) == getattr(of, kind) for kind in named)]
    pairings = _pairings(asked)
    typed = next(
        (pair for pair in pairings if all(any(has(each, name) for each in wanted) for name in pair)),
        pairings[0],
    )
    with_each = [[each for each in wanted if has(each, name)] for name in typed]
    if both := [each for each in with_each[0] if each in with_each[1]]:
        of = chosen(both)
    elif all(with_each):
        raise UsageError(
            f"{typed[0]!r} ({with_each[0][0]}) and {typed[1]!r} ({with_each[1][0]}) are never in one competition "
            "and season here. Ratings compare only teams that are."
        )
    elif any(with_each):
        of = max(with_each, key=len)[0]
    teams = [id_of(name, of) for name in typed]
    if teams[0] == teams[1]:
        raise UsageError("A team cannot play itself. Name two teams.")
    return of, teams


def _stakes(
    season: "SeasonSoFar", strengths: "LeagueRatings", pair: list[int], scores: list[Record]
) -> Iterator[Record]:
    """Forecast both teams' seasons as they are, and after the likeliest score of each result."""
    from xt_assets.stages.forecasts.outlook import outlook

    count, likeliest = len(season.played), {}
    for score in reversed(scores):
        goals = score["home_goals"], score["away_goals"]
        likeliest[(goals[0] > goals[1]) - (goals[0] < goals[1])] = goals
    after = {
        sign: outlook(season, count, strengths, (pair[0], pair[1], *goals))
        for sign, goals in likeliest.items()
    }
    now = outlook(season, count, strengths)
    for place, wins in zip(pair, (1, -1), strict=True):
        for result, teams in {"now": now, "win": after[wins], "draw": after[0], "loss": after[-wins]}.items():
            yield teams[season.members.index(place)] | {"result": result}


def preview(database: Database, asked: PreviewRequest) -> MatchPreview:
    # NumPy would slow every other question's start.
    from xt_assets.questions.competitions.forecasting import learned_season
    from xt_assets.stages.forecasts.outlook import matches_left
    from xt_assets.stages.forecasts.scorelines import one_match

    of, teams = _find(database, asked)
    whole, (season, learned) = schedule(database, of), learned_season(database, of)
    strengths, pair = learned.after(len(season.played)), [season.places[team] for team in teams]
    is_neutral = asked.neutral or whole.format.is_cup
    chances, scores = one_match(strengths, pair, has_host=not is_neutral)
    listed = [each for each in whole.matches if [each[f"{side}_team_id"] for side in VENUES] == teams]
    coming = next((each for each in listed if not each["is_played"]), None)
    kickoff = coming["kickoff"] if coming else None
    names = [season.names[team] for team in teams]
    match = (
        dict(zip(TEAMS, (teams[0], names[0], teams[1], names[1]), strict=True))
        | chances
        | {"kickoff": kickoff}
    )

    is_left = not season.obstacle and pair in matches_left(season, len(season.played)).tolist()
    is_to_come = is_left and (coming is not None or all(each["is_held"] for each in listed))
    notes = ["The chances are for 90 minutes on neutral ground."] if is_neutral else []
    if is_to_come:
        notes.append(
            "The stakes suppose each result's likeliest score, and leave the teams' ratings as they are."
        )
    elif coming is None:
        notes.append(
            "No such match is known to be left this season, so this supposes one after the latest results."
        )
    held = [each for each in whole.matches if each["is_held"]]
    counts = [sum(team in (each["home_team_id"], each["away_team_id"]) for each in held) for team in teams]
    cautions = [
        f"Your data has {counted(count, 'match', 'matches')} of {name}'s this season, so its rating is unsure."
        for name, count in zip(names, counts, strict=True)
        if count < FEW_MATCHES
    ]
    caption = Caption(
        f"{names[0]} v {names[1]}, {of.league} {of.season}" + (f", on {kickoff:%Y-%m-%d}" if kickoff else ""),
        of.held(database, held),
        also_credits=[of.credit],
        notes=notes,
        cautions=cautions + (forecast_cautions(whole, missing_matches(whole)) if is_to_come and held else []),
    )
    stakes = _stakes(season, strengths, pair, scores) if is_to_come else ()
    sections = {
        "chances": Section("Chances, and the goals expected", Rows.of_records(_MATCH, [match])),
        "scores": Section("The likeliest scores", Rows.of_records(_SCORES, scores[:SCORES_SHOWN])),
        "match-ups": Section(
            "Where one's attack meets the other's defence",
            match_ups(database, of, dict(zip(teams, names, strict=True))),
        ),
        "stakes": Section("What the result would do to each one's season", Rows.of_records(_STAKES, stakes)),
    }
    return MatchPreview(caption, sections, of)
