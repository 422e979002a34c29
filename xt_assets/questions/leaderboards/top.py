"""Leaderboards: over a season, in recent matches, by change since the season before, or by estimate."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from xt_assets.questions.answer import Answer, Caption, Held, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.leaderboards.translation import translated, translation_notes
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.lookup.facts import FactChoice, choose_facts
from xt_assets.questions.lookup.positions import find_position
from xt_assets.questions.lookup.ranking import TopRequest, resolve
from xt_assets.questions.queries import render, run
from xt_assets.questions.teams.team_boards import team_figure, top_by_figure
from xt_assets.questions.teams.team_ranking import TeamRanking, top_teams
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import BY_METRIC, ESTIMATED, SHARES, Rating, find_metric, meanings, spell_metric
from xt_resources.tables.estimates import MINUTES_AHEAD

LISTED_AGES = (
    "Ages are upper limits, from those that the provider listed when the matches were saved, which can be years "
    "after they were played."
)
ESTIMATES = (
    f"An estimate is the rate to expect from here on. Its interval is for the next {MINUTES_AHEAD:,} minutes."
)
STOPPAGE_TIME = (
    "Minutes include stoppage time, so rates per 90 are a little lower than where a match counts as 90."
)
CHANGES = "The expected change is what regression to the mean and the drift of the whole league would bring."
KEEPERS_APART = "Goalkeepers are ranked apart, as a few saves outweigh what outfield players can do."
OTHER_ROLES = "A player whose main role is another is listed for having played enough in this one."
ARE_AGES_EXACT = "select bool_and(is_age_exact) from player_seasons"
_IS_RATED = (
    "from rating_sums where is_ranked and metric = $rate and season = coalesce($season, season) limit 1"
)


@dataclass(frozen=True)
class Leaderboard(Answer):
    asked: TopRequest  # With the leagues, season and team that were meant.
    team_id: int | None
    rating: Rating
    are_ages_listed: bool
    scope: str  # The filters, in words.
    facts: dict[str, str]  # The facts that are its last columns, each with its kind.
    asked_of_facts: list[str]  # The tests and the order, in words.


class _Query(NamedTuple):
    """The parts and parameters of `top.sql`, and of the queries that it is made of."""

    database: Database
    parts: dict[str, str]
    parameters: dict[str, Any]

    def sql(self, text: str) -> str:
        return render(text, **self.parts)

    def rows(self, text: str, **more: Any) -> Rows:
        return run(self.database, self.sql(text), **self.parameters, **more)


def top(database: Database, asked: TopRequest) -> Leaderboard | TeamRanking:
    """Rank players by a rating, the highest first, or teams by contexG or a figure of their reports."""
    if spell_metric(asked.metric).startswith("contexg"):
        return top_teams(database, asked)
    if figure := team_figure(asked.metric, asked.teams):
        return top_by_figure(database, asked, figure)
    metric = find_metric(asked.metric)
    with translated(database, asked.in_league) as in_league:
        asked = replace(asked, metric=metric, in_league=in_league, estimate=asked.estimate or bool(in_league))
        return rank_players(database, asked, BY_METRIC[metric])


def amount_in_a_match(rating: Rating) -> str:
    """In SQL, on `player_match_ratings as own` and `ranking_match_ratings as ranking`."""
    # Where leagues have matrices of their own, the latter has the xT under the one that they share.
    total = rating.successes or rating.name.removeprefix("possession_adjusted_")
    return f"coalesce(ranking.{total}, own.{total})" if total in meanings("threat") else f"own.{total}"


def _parts(asked: TopRequest, rating: Rating, is_own: bool) -> dict[str, str]:
    done = "{{ done_in_league() }}" if asked.leagues else "{{ done_anywhere() }}"
    is_published = not (asked.by_form or is_own or asked.team or len(asked.leagues) > 1)
    parts = {
        "done": done if is_published else "{{ done_as_asked() }}",
        "sums": "{{ window_sums() }}" if asked.by_form or is_own else "{{ season_sums() }}",
        "amount": amount_in_a_match(rating),
        "is_recorded": f"own.{rating.name} is not null" if rating.skips_matches else "true",
        "attempts": f"own.{rating.attempts}" if rating.is_share else "null::double",
        "by_match": "own_values" if is_own else "player_match_ratings",
        "by_season": "own_sums" if is_own else "rating_sums",
        "ranked": "with standings as (from rated) {{ placed() }}" if is_own else "from rated",
        "ranked_by": "value",
    }
    if asked.change:
        return parts | {"ranked": "{{ top_change() }}", "ranked_by": "over_expected"}
    if is_own:
        return parts
    return parts | {"ranked": "{{ top_estimated() }}", "ranked_by": "estimate" if asked.estimate else "value"}


def _used(query: _Query, is_window: bool, earlier: list[str]) -> list[Held]:
    where = "match_id in (select match_id from ({{ window() }}))" if is_window else "{{ in_scope() }}"
    if earlier:
        where += " or list_contains(string_split($earlier, ','), season)"
    return held(query.database, query.sql(where), **query.parameters, earlier=",".join(earlier))


def check_rated(database: Database, metric: str, season: str | None) -> None:
    if not run(database, _IS_RATED, rate=BY_METRIC[metric].per90, season=season).rows:
        raise XtError(f"No player here has {metric}, as {BY_METRIC[metric].why_empty}.")


def rank_players(database: Database, asked: TopRequest, rating: Rating, is_own: bool = False) -> Leaderboard:
    """With `is_own`, the database has been lent a user's `own_values` and `own_sums`."""
    if asked.change and asked.metric != rating.per90:
        raise UsageError(f"--change compares rates, as minutes differ. Try --metric {rating.per90}.")
    if asked.in_league and rating.is_share:
        raise UsageError(
            "A share is not put in another league's terms. Use --estimate in place of --in-league."
        )
    if asked.estimate and (rating not in (*ESTIMATED, *SHARES) or asked.metric != rating.per90):
        instead = rating.per90.removeprefix("possession_adjusted_")
        raise UsageError(f"There is no estimate of {asked.metric}. Try --metric {instead}.")
    position = None if asked.position is None else find_position(asked.position)
    asked, team_id = resolve(database, replace(asked, position=position and str(position)))
    is_listed, is_window = asked.by_age and _are_ages_listed(database), asked.by_form or is_own
    is_outfield_only = rating.ranks_keepers_apart and not position
    parameters = vars(asked) | {
        "metric": rating.per90 if is_own else asked.metric,
        "named": asked.metric,
        "rate": rating.per90,
        "is_lower_better": rating.is_lower_better,
        "leagues": ",".join(asked.leagues) or None,
        "team_id": team_id,
        "roles": position and ",".join(position.sought),
        "is_outfield_only": is_outfield_only,
        "max_age": asked.oldest,
        "by_form": asked.by_form,
    }
    query = _Query(database, _parts(asked, rating, is_own), parameters)
    if (bar := asked.min_minutes) is None:
        bar = int(query.rows("{{ window_bar() }}" if is_window else "{{ season_bar() }}").rows[0][0])
    facts = choose_facts(database, asked, asked.season, asked.sort)
    rows, of_facts = _with_facts(query, bar, facts)
    records = rows.records()
    if not records and not is_own:
        check_rated(database, asked.metric, asked.season)
    earlier = sorted({record["previous_season"] for record in records if asked.change})
    ageless = records[0]["ageless"] if records and asked.by_age else 0
    used, roles = (
        _used(query, is_window, earlier),
        position.roles if position else ["goalkeeper"] * rating.is_keepers_only,
    )
    left_out = translation_notes(database, asked.in_league, used, roles)
    notes = (
        "" if records or len(left_out) > 1 else _why_empty(asked, rating, facts),
        *left_out,
        f"Players left out because their age is unknown: {ageless}." if ageless else "",
        OTHER_ROLES if position and any(each["role"] not in position.roles for each in records) else "",
        LISTED_AGES if is_listed else "",
        *of_facts,
        ESTIMATES if records and asked.estimate else "",
        CHANGES if records and asked.change else "",
        f"{KEEPERS_APART} For them, add --position goalkeeper." if is_outfield_only else "",
        rating.caution,
        STOPPAGE_TIME if records and asked.metric == rating.per90 and not is_own else "",
    )
    scope = _scope(asked, earlier, "listed age" if is_listed else "age", is_outfield_only)
    asked_of_facts = list(filter(None, (*facts.checks(), facts.order_words)))
    scope = ", ".join([scope, *asked_of_facts])
    caption = Caption(
        f"{'Change in ' if asked.change else 'Estimated ' * asked.estimate}{asked.metric}, {scope}",
        used,
        min_minutes=bar,
        matrix_id=records[0]["matrix_id"] if records else None,
        has_intervals=bool(records) and rating.has_interval(asked.metric),
        notes=list(filter(None, notes)),
    )
    sections = {"players": Section("", rows.without("ageless"))}
    return Leaderboard(
        caption, sections, asked, team_id, rating, is_listed, scope, facts.kinds, asked_of_facts
    )


def _with_facts(query: _Query, bar: float, facts: FactChoice) -> tuple[Rows, list[str]]:
    """Rank the players whose facts pass, with those facts as columns. Return any notes on them too."""
    if not facts.shown:
        return query.rows("{{ top() }}", bar=bar), []
    everyone = query._replace(parameters=query.parameters | {"limit": None}).rows("{{ top() }}", bar=bar)
    passed, places = facts.passing(everyone.records()), dict[int, int]()
    ranked = [each | {"rank": places.setdefault(each["rank"], at)} for at, each in enumerate(passed, 1)]
    columns = dict(zip(everyone.columns, everyone.types, strict=True)) | facts.columns
    listed = facts.in_order(ranked)[: query.parameters["limit"]]
    return Rows.of_records(columns, listed), facts.notes(everyone.records())


def _are_ages_listed(database: Database) -> bool:
    [are_exact] = database.column(ARE_AGES_EXACT)
    if are_exact is None:
        raise XtError(
            "This home's provider gives no ages, so players cannot be filtered by age. "
            "Add dates of birth with xt import --source players."
        )
    return not are_exact


def _scope(asked: TopRequest, previous: list[str], age: str, is_outfield_only: bool) -> str:
    parts = [
        f"{' and '.join(asked.leagues) or 'all leagues'} {asked.season or ''}".strip(),
        asked.in_league and f"as in {asked.in_league}",
        previous and f"against {' or '.join(previous)}",
        asked.last and f"each team's last {asked.last} matches",
        asked.since and f"from {asked.since}",
        asked.until and f"to {asked.until}",
        asked.team,
        "outfield players" if is_outfield_only else asked.position,
        asked.min_age is not None and f"{age} {asked.min_age} or over",
        asked.oldest is not None and f"{age} under {asked.oldest + 1}",
    ]
    return ", ".join(str(part) for part in parts if part)


def _why_empty(asked: TopRequest, rating: Rating, facts: FactChoice) -> str:
    if facts.tests:
        return "No such player has enough minutes and passes every test. Loosen one, or lower --min-minutes."
    if rating.is_keepers_only and asked.position and "goalkeeper" not in find_position(asked.position).roles:
        return f"Only goalkeepers are ranked by {asked.metric}."
    if rating.is_share and not asked.change:
        return "No such player has both enough minutes and enough attempts."
    if asked.change:
        return "No such player qualified both in this season and in the one held before it. See xt status."
    if asked.has_dates:
        return "No such player has enough minutes between those dates. Widen them, or lower --min-minutes."
    return "No player has enough minutes. Lower --min-minutes."
