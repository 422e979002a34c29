"""The players who pass several tests. Who is considered, and what was observed of them, is as in `top`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from types import EllipsisType
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.leaderboards.top import OTHER_ROLES, Leaderboard, check_rated, rank_players
from xt_assets.questions.leaderboards.translation import (
    check_translated,
    only_translated,
    translated,
    translation_notes,
)
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.lookup.facts import FootOption, ShowOption, WhereOption, choose_facts
from xt_assets.questions.lookup.positions import find_position
from xt_assets.questions.lookup.ranking import (
    MaxAgeOption,
    MinAgeOption,
    MinMinutesOption,
    TopRequest,
    UnderOption,
)
from xt_assets.questions.players.player_seasons import FEWEST_MINUTES, Season, heading, seasons_of
from xt_assets.questions.queries import read, run
from xt_assets.questions.recruitment.likeness import chance_notes, distances_from, season_to_match
from xt_assets.questions.recruitment.standings import Standing, observed_notes, standings
from xt_assets.questions.request import (
    Day,
    InLeagueOption,
    Name,
    Names,
    Option,
    Request,
    SeasonOption,
    Thresholds,
)
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import PROFILES, headline_of

if TYPE_CHECKING:
    from xt_resources.settings.shortlists import Shortlist

Candidate = dict[str, Any]  # A row of the answer.
Figures = dict[tuple[str, int], Standing]  # By metric and player.
Tests = dict[str, Callable[[Candidate], bool]]  # By what each asks, in words.

_WHO = {
    "rank": "BIGINT",
    "player_id": "BIGINT",
    **dict.fromkeys(("player", "latest_team", "team", "league", "season", "role"), "VARCHAR"),
    "age": "INTEGER",
    "is_age_exact": "BOOLEAN",
    "minutes": "DOUBLE",
}
_LIKENESS = {"distance": "DOUBLE", "alike": "VARCHAR", "unlike": "VARCHAR"}
_OF_A_TOTAL = dict.fromkeys(("", "_low", "_high"), "DOUBLE")
_OF_A_RATE = _OF_A_TOTAL | {
    "_percentile": "INTEGER",
    "_observed": "DOUBLE",
    "_observed_percentile": "INTEGER",
    "_estimate": "DOUBLE",
    "_estimate_percentile": "INTEGER",
}
_SHARED_WITH_TOP = {"league", "season", "min_minutes", "team", "under", "min_age", "max_age"}
_ROLES_PLAYED = (
    "select player_id, roles_played from player_seasons where (season, ranked_with) = ($season, $ranked_with)"
)


def _threshold(help: str, *flags: str) -> Option:
    return Option(f"{help} May be repeated.", flags=flags, metavar="METRIC=N")


class ShortlistRequest(Request):
    """List the players who pass every test, as `xt shortlist` does. They are judged on estimates unless `observed`.

    A threshold is a dict, such as `min_percentile={"xt_per90": 80}`.
    """

    name: Annotated[
        str | None, Option("A list kept in xt.toml. Any options replace its own.", is_argument=True)
    ] = None
    like: Annotated[
        Name | None, Option("Rank by likeness to this player. A season may follow.", metavar="PLAYER")
    ] = None
    metric: Annotated[
        Names | None,
        Option("A rating to show. The first ranks. Default: those of the role. May be repeated."),
    ] = None
    min_value: Annotated[Thresholds | None, _threshold("Such as xa_per90=0.2.", "--min-value", "--min")] = (
        None
    )
    max_value: Annotated[Thresholds | None, _threshold("Such as risk_per90=0.1.", "--max-value", "--max")] = (
        None
    )
    min_percentile: Annotated[Thresholds | None, _threshold("Within the role, such as xt_per90=80.")] = None
    max_percentile: Annotated[Thresholds | None, _threshold("At most this.")] = None
    max_distance: Annotated[float | None, Option("With --like, within this many standard deviations.")] = None
    position: Annotated[Names | None, Option("Such as winger, left-back or striker. May be repeated.")] = None
    league: Annotated[Names | None, Option("A league, such as premier-league or EPL. May be repeated.")] = (
        None
    )
    season: SeasonOption = None
    team: Annotated[Name | None, Option("Only this team's players.")] = None
    min_minutes: MinMinutesOption = None
    under: UnderOption = None
    max_age: MaxAgeOption = None
    min_age: MinAgeOption = None
    foot: FootOption = None
    where: WhereOption = None
    show: ShowOption = None
    observed: Annotated[
        bool | None, Option("Judge on what happened. Default: estimates.", flags=("--observed/--estimate",))
    ] = None
    in_league: InLeagueOption = None
    sort: Annotated[
        str | None, Option("Rank by this rating instead, or order by a fact.", metavar="METRIC")
    ] = None
    limit: Annotated[int | EllipsisType | None, Option("How many rows. Default: 20.")] = ...
    keep: Annotated[
        str | None, Option("Keep it in xt.toml: each build says who entered and left.", metavar="NAME")
    ] = None
    until: Annotated[
        Day | None,
        Option("The list as it stood on this day, from no later match.", flags=("--to", "--until")),
    ] = None

    def check(self) -> None:
        if self.until and self.keep is not None:
            raise UsageError("A kept list follows the latest matches. Leave out --to or --keep.")

    @property
    def terms(self) -> dict[str, Any]:
        """Return the terms that were given, which replace a kept list's own. A `limit` of None asks for everyone."""
        given = {name: value for name, value in vars(self).items() if value is not None or name == "limit"}
        return {
            name: value
            for name, value in given.items()
            if value is not ... and name not in ("name", "keep", "until")
        }


@dataclass(frozen=True)
class ShortlistedPlayers(Answer):
    metrics: list[str]  # The ratings that are its columns.
    season: str | None
    like: Season | None  # The player to match.
    facts: dict[str, str]  # The facts that are its columns, each with its kind.


class _Pool(NamedTuple):
    """The leaderboard of every role, from which a list is drawn."""

    board: Leaderboard
    ranked_with: str


def _pool(database: Database, terms: "Shortlist") -> _Pool:
    asked = TopRequest(**terms.model_dump(include=_SHARED_WITH_TOP, exclude_defaults=True), limit=None)
    board = rank_players(database, asked, BY_METRIC[asked.metric])
    league = next((each.league for each in board.caption.held), None)
    sql = "select min(ranked_with) from coverage where league = $league"
    return _Pool(board, str(database.column(sql, {"league": league})[0]))


def _player_to_match(database: Database, name: str, season: str | None) -> Season:
    """In the list's own season, if one was named and the player played in it."""
    seasons = seasons_of(database, name, None, None).records()
    named = season and database.season(season)
    same = [each for each in seasons if each["season"] == named and each["minutes"] >= FEWEST_MINUTES]
    return season_to_match(same or seasons)


def _positions(typed: Sequence[str], own: Season | None) -> list[str]:
    """Those named, or else the roles akin to that of the player to match."""
    found = list(map(find_position, typed))
    if own and any((each.name == "goalkeeper") != (own["role"] == "goalkeeper") for each in found):
        raise UsageError("Goalkeepers are like only goalkeepers. Leave out --position.")
    return list(map(str, found or (PROFILES[own["role"]].akin if own else ())))


def _playing(database: Database, pool: _Pool, positions: list[str]) -> list[Candidate]:
    """Those in the leaderboard who play where asked."""
    played = dict(
        run(database, _ROLES_PLAYED, season=pool.board.asked.season, ranked_with=pool.ranked_with).rows
    )
    sought = {name for each in positions for name in find_position(each).sought}
    return [each for each in pool.board.records() if not sought or sought & set(played[each["player_id"]])]


def _observed(database: Database, pool: _Pool, metrics: list[str]) -> list[Standing]:
    if not metrics:
        return []
    leagues, team_id = ",".join(pool.board.asked.leagues) or None, pool.board.team_id
    chosen = vars(pool.board.asked) | {"leagues": leagues, "team_id": team_id}
    rates = [BY_METRIC[metric].per90 for metric in metrics]
    rows = run(database, read("shortlist_observed"), **chosen, rates=rates).records()
    found = {row["metric"] for row in rows}
    for metric in metrics:
        if metric not in found:
            check_rated(database, metric, pool.board.asked.season)
    return [row for row in rows if row["metric"] in metrics]


def _figures(database: Database, metrics: list[str], pool: _Pool, estimated: bool) -> Figures:
    """Give the estimates, or else what was observed, each with its percentile."""
    bar = pool.board.caption.min_minutes or 0
    placed = standings(database, str(pool.board.asked.season), pool.ranked_with, metrics, estimated, bar)
    if estimated:
        return {(row["metric"], row["player_id"]): row for row in placed if row["is_estimate"]}
    percentiles = {(row["metric"], row["player_id"]): row["percentile"] for row in placed}
    # An estimate is of the player, whereas a league's or a team's list counts only what was done there.
    done = {(row["metric"], row["player_id"]): row for row in _observed(database, pool, metrics)}
    return {key: row | {"percentile": percentiles.get(key)} for key, row in done.items()}


def _add_ratings(players: list[Candidate], metrics: list[str], both: dict[str, Figures], judged: str) -> None:
    """Give each rating's figures of both kinds. Its own columns have the kind `judged` on, if there is one."""
    for player, metric in product(players, metrics):
        own = {kind: figures.get((metric, player["player_id"]), {}) for kind, figures in both.items()}
        for kind, row in own.items():
            player |= {
                f"{metric}_{kind}": row.get("value"),
                f"{metric}_{kind}_percentile": row.get("percentile"),
            }
        row = own[judged] or own["observed"]
        player |= {metric: row.get("value")} | {
            f"{metric}_{end}": row.get(end) for end in ("low", "high", "percentile")
        }


def _add_likeness(
    database: Database, players: list[Candidate], own: Season, pool: _Pool, estimated: bool
) -> list[Candidate]:
    """Returns those who can be compared, which the player named cannot."""
    found = distances_from(database, own, str(pool.board.asked.season), pool.ranked_with, estimated)
    return [player | found[player["player_id"]] for player in players if player["player_id"] in found]


def _within(
    column: str, least: float | None = None, most: float | None = None
) -> Callable[[Candidate], bool]:
    return lambda player: (
        player[column] is not None
        and (least is None or player[column] >= least)
        and (most is None or player[column] <= most)
    )


def _tests(terms: "Shortlist") -> Tests:
    tests: Tests = {}
    for ending, least, most in (
        ("", terms.min_value, terms.max_value),
        (" percentile", terms.min_percentile, terms.max_percentile),
    ):
        column = ending.replace(" ", "_")
        tests |= {f"{name}{ending} >= {n:g}": _within(name + column, least=n) for name, n in least.items()}
        tests |= {f"{name}{ending} <= {n:g}": _within(name + column, most=n) for name, n in most.items()}
    if terms.max_distance is not None:
        tests[f"distance <= {terms.max_distance:g}"] = _within("distance", most=terms.max_distance)
    return tests


def _ranked(players: list[Candidate], by: str) -> list[Candidate]:
    """The nearest or the highest first. Those who are level share a rank."""
    sign = 1 if by == "distance" else -1
    rated = [player for player in players if player[by] is not None]
    rated.sort(key=lambda player: (sign * player[by], player["player"], player["player_id"]))
    ranks: dict[float, int] = {}
    return [player | {"rank": ranks.setdefault(player[by], at)} for at, player in enumerate(rated, 1)]


def _count(considered: list[Candidate], passed: int, tests: Tests, by: str) -> str:
    if not considered:
        return "No such player has enough minutes. Widen the roles or ages, or lower --min-minutes."
    if all(player[by] is None for player in considered):
        return f"None of these players has {by}."
    if not tests:
        return f"{counted(passed, 'player')} considered."
    if passed:
        return f"Of {counted(len(considered), 'player')} considered, {passed:,} passed."
    each = "; ".join(f"{words}, {sum(map(test, considered))}" for words, test in tests.items())
    return f"None of {counted(len(considered), 'player')} passes every test. How many pass each: {each}."


def _leagues_left_out(database: Database, pool: _Pool) -> list[str]:
    """A list is of one season, which some leagues may not have begun."""
    season = pool.board.asked.season
    leagues = database.column(
        "select league from coverage where matches_held > 0 and not is_tournament and $ranked_with = 'leagues' "
        "group by league having max(season) < $season order by league",
        {"season": season, "ranked_with": pool.ranked_with},
    )
    return [f"Left out, as their {season} is not held: {', '.join(leagues)}. See --season."] * bool(leagues)


def shortlist(database: Database, terms: "Shortlist") -> ShortlistedPlayers:
    if terms.max_distance is not None and terms.like is None:
        raise UsageError("--max-distance needs a player to be near. Name one with --like.")
    if terms.observed and terms.in_league:
        raise UsageError("--in-league translates estimates. Leave out --observed.")
    own = None if terms.like is None else _player_to_match(database, terms.like, terms.season)
    positions = _positions(terms.position, own)
    pool = _pool(database, terms)
    sort = terms.sort if terms.sort in BY_METRIC else None
    facts = choose_facts(database, terms, pool.board.asked.season, None if sort else terms.sort, BY_METRIC)
    players = list(map(facts.added_to, _playing(database, pool, positions)))

    roles = [own["role"]] if own else [role for each in positions for role in find_position(each).roles]
    rated = database.column("select distinct metric from player_profiles where value is not null")
    usual = [metric for metric in headline_of(roles) if metric in rated]
    metrics = list(dict.fromkeys([*filter(None, [sort]), *(terms.metric or usual), *terms.tested]))
    observed = _figures(database, metrics, pool, estimated=False) if players else {}
    with translated(database, terms.in_league) as in_league:
        check_translated(database, in_league, [own] if own else [])
        players = only_translated(database, in_league, players)
        estimates = _figures(database, metrics, pool, estimated=True) if players else {}
        both = {"observed": observed, "estimate": estimates}
        _add_ratings(players, metrics, both, "observed" if terms.observed else "estimate")
        if own and players:
            players = _add_likeness(database, players, own, pool, not terms.observed)
    with_estimates = {metric for metric, _ in estimates}
    kinds = [{"metric": each, "is_estimate": each in with_estimates} for each in metrics]
    notes = observed_notes(kinds) if players and not terms.observed else []
    notes += translation_notes(database, in_league, pool.board.caption.held, roles)
    tests, by = _tests(terms) | facts.checks(), sort or ("distance" if own else metrics[0])
    passed = _ranked([player for player in players if all(test(player) for test in tests.values())], by)
    passed, notes = facts.in_order(passed), [*notes, *facts.notes(players)]

    clubs = dict(database.query(read("latest_teams")).rows)
    columns = _WHO | {
        metric + ending: kind
        for metric in metrics
        for ending, kind in (_OF_A_RATE if metric == BY_METRIC[metric].per90 else _OF_A_TOTAL).items()
    }
    columns |= facts.columns | (_LIKENESS if own else {})
    listed = [player | {"latest_team": clubs[player["player_id"]]} for player in passed[: terms.limit]]
    rows = Rows.of_records(columns, listed)
    notes = [_count(players, len(passed), tests, by), *notes, *(chance_notes(own) if own else ())]
    asked_for = {role for each in positions for role in find_position(each).roles}
    notes += [OTHER_ROLES] if asked_for and any(each["role"] not in asked_for for each in listed) else []
    notes += [] if terms.league or terms.team else _leagues_left_out(database, pool)
    notes += [BY_METRIC[by].caution] if by in BY_METRIC else []
    asks = [" or ".join(positions), *tests, f"by {by}", facts.order_words]
    caption = _caption(database, pool.board, terms, own, asks, notes)
    return ShortlistedPlayers(
        caption, {"players": Section("", rows)}, metrics, pool.board.asked.season, own, facts.kinds
    )


def _caption(
    database: Database,
    everyone: Leaderboard,
    terms: "Shortlist",
    own: Season | None,
    asks: list[str],
    notes: list[str],
) -> Caption:
    caption = everyone.caption
    like = f" like {own['player']} ({heading(own)})" if own else ""
    basis = "as observed" if terms.observed else "on estimates"
    its = held(database, "(league, season) = ($league, $season)", **own) if own else []
    return replace(
        caption,
        subject=", ".join(filter(None, (f"Shortlist{like}", basis, everyone.scope, *asks))),
        held=[*caption.held, *(each for each in its if each not in caption.held)],
        has_intervals=False,
        notes=list(filter(None, (*notes, *(caption.notes if everyone.rows.rows else ())))),
    )
