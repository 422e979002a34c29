"""One round's results and best players. Each query answers for a whole league-season, and a round is a part of it."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, fields
from typing import Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.competitions.league_season import LeagueSeason, find_league_season
from xt_assets.questions.competitions.schedule import (
    HELD,
    POSTPONED,
    TEAMS,
    TO_COME,
    Match,
    Round,
    Schedule,
    schedule,
)
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import (
    MOST,
    LeagueOption,
    Option,
    Request,
    SeasonOption,
    SourceOption,
    section_option,
)
from xt_assets.questions.words import flag_in_words, how_settled
from xt_resources.errors import UsageError
from xt_resources.list_words import disagreements
from xt_resources.ratings import BY_METRIC, find_metric

SECTIONS = ("results", "goals", "players", "missing", "next", "highlights", "rounds")
# What a round's players are ranked by, the main one first.
LEADERS = ("goals_added", "goals", "xt", "xg", "xa", "goals_prevented")
LEADERS_FROM_SHOTS = ("goals", "xg", "shots")
MOST_PLAYERS = 10_000  # More than any round has.
INFERRED = "Rounds are worked out from the matches held, so a number may differ from the league's own."
BY_DATES = (
    "Your data does not show which of the league's rounds these matches were in, so they go by their days."
)

OUTCOMES = ("home_win", "draw", "away_win")
_CHANCES = """
select match_id, home_win, draw, away_win from match_forecasts
where league = $league and season = $season and has_events = $has_events and home_goals is null
"""

# A smaller gap in xG is nothing to talk about.
CLEAR_XG = 0.5
_SCORE = ("match_id", "home_team", "away_team", "home_goals", "away_goals", "settled", "home_xg", "away_xg")
_HIGHLIGHTS: dict[str, Callable[[dict[str, Any]], float]] = {
    "Most one-sided": lambda match: abs(match["home_xg"] - match["away_xg"]),
    "End to end": lambda match: min(match["home_xg"], match["away_xg"]) - CLEAR_XG,
    "Against the run of play": lambda match: (
        (match["away_xg"] - match["home_xg"])
        * ((match["home_goals"] > match["away_goals"]) - (match["home_goals"] < match["away_goals"]))
    ),
}


def leaders(of: LeagueSeason) -> tuple[str, ...]:
    return LEADERS if of.has_events else LEADERS_FROM_SHOTS


def leader_label(metric: str) -> str:
    return BY_METRIC[metric].label + ", outfield" * (metric == "goals_added")


def of_round(rows: Rows, number: int) -> Rows:
    return Rows(rows.columns, [row for row in rows.rows if row[0] == number], rows.types)


def results(database: Database, season: Schedule) -> Rows:
    """Return every match held, with its round. The score leaves out any shoot-out, which has columns of its own."""
    played = run(database, read("round_results"), **vars(season.of))
    types = dict(zip(played.columns, played.types, strict=True)) | {"settled": "VARCHAR"}
    return Rows.of_records(
        types, (match | {"settled": how_settled(match) or None} for match in played.records())
    )


def goals(database: Database, season: Schedule) -> Rows:
    return run(database, read("round_goals"), **vars(season.of))


def best_players(database: Database, season: Schedule, metrics: Sequence[str], limit: int | None) -> Rows:
    """Rank the players of each round by each of these totals."""
    performances = read("round_performances" if season.of.has_events else "round_shooters")
    sql = read("round_players", performances=performances, amounts=", ".join(metrics))
    chosen = {
        "metrics": list(metrics),
        "signs": [-1 if BY_METRIC[metric].is_lower_better else 1 for metric in metrics],
        "limit": min(limit or MOST_PLAYERS, MOST_PLAYERS),
    }
    return run(database, sql, **vars(season.of), **chosen)


def missing(database: Database, season: Schedule) -> Rows:
    """Return the matches on the fixture list that have no result here, and why. Those to come have their chances."""
    types = {"round": "INTEGER", "match_id": "BIGINT", "kickoff": "TIMESTAMP", **TEAMS, "status": "VARCHAR"}
    absent = [match for match in season.matches if match["status"] != HELD]
    coming = {match["match_id"] for match in absent if match["status"] in (TO_COME, POSTPONED)}
    forecasts = run(database, _CHANCES, **vars(season.of)).records() if coming else []
    chances = {each["match_id"]: each for each in forecasts if each["match_id"] in coming}
    return Rows.of_records(
        types | dict.fromkeys(OUTCOMES, "DOUBLE"),
        (match | chances.get(match["match_id"], {}) for match in absent),
    )


def next_round(season: Schedule) -> int | None:
    """Return the first round after the latest that has a match to come."""
    later = (each["round"] for each in season.matches if each["status"] == TO_COME)
    return min((number for number in later if number > season.latest), default=None)


def highlights(played: Rows) -> Rows:
    """Pick each round's most one-sided match by xG, its most open one, and the win that xG least supports."""
    by_round: dict[int, list[dict[str, Any]]] = {}
    for match in played.records():
        if match["home_xg"] is not None and match["away_xg"] is not None:
            by_round.setdefault(match["round"], []).append(match)
    rows = []
    for number, matches in sorted(by_round.items()):
        for point, size in _HIGHLIGHTS.items():
            best = max(matches, key=size)
            if size(best) >= CLEAR_XG and len(matches) > len(_HIGHLIGHTS):
                rows.append((number, point, *(best[name] for name in _SCORE)))
    types = ["INTEGER", "VARCHAR", *(played.types[played.columns.index(name)] for name in _SCORE)]
    return Rows(["round", "point", *_SCORE], rows, types)


def made_up(season: Schedule) -> dict[int, list[Match]]:
    """By round, the matches of other rounds that were played in the days up to it, or since if it is the latest."""
    ends = sorted(
        (each.last_day, each.round) for each in season.rounds if each.last_day and each.matches_held
    )
    found: dict[int, list[Match]] = {}
    for match in season.matches:
        if match["is_moved"] and match["is_held"]:
            number = next((n for day, n in ends if day >= match["kickoff"].date()), season.latest)
            if number != match["round"]:
                found.setdefault(number, []).append(match)
    return found


def how_numbered(season: Schedule) -> dict[int, str]:
    """Say of each round that neither the provider nor a whole fixture list vouches for where it comes from."""
    if season.format.is_cup:
        return {}
    is_whole = len(season.for_points) >= season.format.matches_in_table
    return {
        match["round"]: INFERRED if match["is_numbered"] else BY_DATES
        for match in season.for_points
        if match["kickoff"] and not match["is_stated"] and not (is_whole and match["is_numbered"])
    }


def all_rounds(season: Schedule) -> Rows:
    types = ["INTEGER", "VARCHAR", "DATE", "DATE", "INTEGER", "INTEGER", "VARCHAR"]
    return Rows([field.name for field in fields(Round)], [*map(astuple, season.rounds)], types)


def _total(typed: str | None, of: LeagueSeason) -> str:
    if typed is None:
        return leaders(of)[0]
    rating = BY_METRIC[find_metric(typed)]
    if not rating.tally:
        raise UsageError(
            f"{rating.per90} is only a rate. A round's players are ranked by a total, such as xt."
        )
    if not of.has_events and rating.name not in LEADERS_FROM_SHOTS:
        raise UsageError(
            f"{of.source.title()} has only shots, so --metric takes: {', '.join(LEADERS_FROM_SHOTS)}."
        )
    return rating.name


class RoundRequest(Request):
    """Give one round's results and best players, as `xt round` does. The section `rounds` lists the season's."""

    number: Annotated[int | None, Option("Default: the latest.", metavar="[N]", is_argument=True)] = None
    league: LeagueOption = None
    season: SeasonOption = None
    source: SourceOption = None
    metric: Annotated[str | None, Option("What ranks the players, such as xt. Default: goals_added.")] = None
    section: Annotated[str | None, section_option(SECTIONS)] = None
    limit: Annotated[int | None, Option("How many players.", (1, MOST))] = 10


@dataclass(frozen=True)
class RoundReport(Answer):
    of: LeagueSeason
    round: Round
    metric: str  # What ranks the players.


def one_round(database: Database, asked: RoundRequest) -> RoundReport:
    of = find_league_season(database, asked.league, asked.season, asked.source)
    whole = schedule(database, of)
    number = whole.latest if asked.number is None else asked.number
    if not 1 <= number <= len(whole.rounds):
        raise UsageError(f"{of} has no round {number!r} here. The rounds are 1 to {len(whole.rounds)}.")
    this, metric = whole.rounds[number - 1], _total(asked.metric, of)

    def own(heading: str, rows: Rows) -> Section:
        return Section(heading, of_round(rows, number))

    scores, absent = results(database, whole), missing(database, whole)
    following = next_round(whole) if number == whole.latest else None
    sections = {
        "results": own("Results", scores),
        "goals": own("Goals", goals(database, whole)),
        "players": own(
            f"Best players: {leader_label(metric)}", best_players(database, whole, [metric], asked.limit)
        ),
        "missing": own("Without a result here", absent),
        "next": Section("The next round, with each match's chances", of_round(absent, following or 0)),
        "highlights": own("Highlights", highlights(scores)),
        "rounds": Section("Every round", all_rounds(whole)),
    }
    played = sections["results"].rows.records()
    notes = [
        *filter(None, [how_numbered(whole).get(number)]),
        *(
            "Also played, in round {round}: {home_team} {home_goals}-{away_goals} {away_team}.".format(**each)
            for each in made_up(whole).get(number, ())
        ),
        *(
            f"Caution, in {each['home_team']} v {each['away_team']}: {flag_in_words(each['flag'])}"
            for each in played
            if each["flag"]
        ),
        *disagreements(each for each in whole.matches if each["round"] == number),
        *of.notes,
    ]
    caption = Caption(
        f"{this.name}, {of.league} {of.season}",
        of.held(database, played),
        matrix_id=database.ranking_matrix() if of.has_events else None,
        also_credits=[of.credit],
        notes=notes,
        cautions=[this.lacks] if this.lacks else [],
    )
    return RoundReport(caption, sections, of, this, metric)
