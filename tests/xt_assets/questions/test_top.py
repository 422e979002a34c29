from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.own_data.own_values import top_by_own_values
from xt_resources.errors import UsageError
from xt_resources.ratings import BY_METRIC, pressure

NORTH, SOUTH, SEASON = "simulated-north", "simulated-south", "2023-24"
FIGURES = ["player_id", "team", "minutes", "value", "low", "high"]


def ranked(database, metric="xt_per90", **options):
    return top(database, TopRequest(metric, **{"limit": None} | options))


def values(database, metric="xt_per90", **options):
    return dict(ranked(database, metric, **options).frame().select("player_id", "value").rows())


def assert_same(found, expected, columns=("rank", *FIGURES)):
    first, second = (frame.select(columns).sort("player_id") for frame in (found, expected))
    assert first.height
    assert_frame_equal(first, second, check_dtypes=False, rel_tol=0, abs_tol=1e-8)


@pytest.mark.parametrize(
    "metric", ["goals", "possession_adjusted_xt_per90", "goals_added_per90", "pass_completion"]
)
def test_a_list_is_the_published_one(database, metric):
    where = f"where season = '{SEASON}' and metric = '{metric}' and rank is not null"
    for leagues in (None, [NORTH, SOUTH]):
        assert_same(
            ranked(database, metric, league=leagues).frame(), database.frame(f"from leaderboards {where}")
        )
    in_league = database.frame(f"from player_league_metrics {where} and league = '{NORTH}'")
    for last in (None, 14):
        assert_same(ranked(database, metric, league=NORTH, last=last).frame(), in_league)


@pytest.mark.parametrize("metric", ["goals_added", "goals_added_above_role_per90"])
def test_goalkeepers_are_ranked_apart_by_goals_added(database, metric):
    outfield, keepers = ranked(database, metric), ranked(database, metric, position="GK").frame()
    assert "goalkeeper" not in outfield.frame()["role"] and "outfield" in outfield.caption.title
    assert set(keepers["role"]) == {"goalkeeper"} and keepers["rank"][0] == 1
    assert outfield.frame().height + keepers.height == ranked(database).frame().height


def test_every_declared_rating_is_published_and_ranked(database):
    assert database.column("select metric from metrics order by place") == list(BY_METRIC)
    unrecorded = {metric for rating in pressure.RATINGS for metric in rating.metrics}
    assert set(database.column("select distinct metric from leaderboards")) == set(BY_METRIC) - unrecorded
    assert set(BY_METRIC) <= set(database.query("from player_ratings limit 0").columns)


def test_assists_are_the_goals_set_up(database):
    set_up = database.query(
        "select assister_id, count(*) from actions where season = $s and success and assister_id is not null "
        "group by all",
        {"s": SEASON},
    ).rows
    found = values(database, "assists", min_minutes=0)
    assert {id_: total for id_, total in found.items() if total} == dict(set_up) != {}


@pytest.mark.parametrize("metric", ["xt_per90", "npxg", "net_xt_per90", "possession_adjusted_xt_per90"])
def test_form_over_every_match_is_the_season_with_its_bar_and_intervals(database, metric):
    season, form = ranked(database, metric), ranked(database, metric, last=14)
    assert_same(form.frame(), season.frame())
    assert (form.caption.min_minutes, form.caption.held) == (900, season.caption.held)


def test_a_teams_last_matches_are_those_between_their_dates(database):
    last = database.frame(
        """select team, kickoff::date as day, match_id from team_match_ratings inner join matches using (match_id)
        where team_id = (select min(team_id) from team_ratings) order by kickoff desc offset 1 limit 4"""
    )
    by_hand = database.query(
        "select player_id, sum(xt) from player_match_ratings where team = $team and match_id in $ids "
        "group by all having sum(minutes) > 180",
        {"team": last["team"][0], "ids": last["match_id"].to_list()},
    )
    chosen = {"team": last["team"][0], "until": last["day"].max()}
    for window in ({"last": 4}, {"since": last["day"].min()}):
        assert values(database, "xt", **chosen, **window) == pytest.approx(dict(by_hand.rows), abs=1e-9)
        [held] = ranked(database, **chosen, **window).caption.held
        assert (held.matches_used, held.first_day, held.last_day) == (4, last["day"].min(), last["day"].max())


def test_a_team_outside_the_leagues_named_is_refused(own_database):
    own_database.query(
        f"insert into coverage select * replace ('west' as league) from coverage where league = '{SOUTH}'"
    )
    [team] = own_database.column(f"select min(team_id) from team_ratings where league = '{NORTH}'")
    with pytest.raises(UsageError, match=f"not a team of {SOUTH} or west"):
        ranked(own_database, league=[SOUTH, "west"], team=team)
    assert values(own_database, league=[SOUTH, NORTH], team=team) == values(own_database, team=team)


def test_a_league_or_a_team_counts_what_was_done_there(own_database):
    north, south = (
        own_database.query(
            "from player_ratings where league = $league and season = $season order by goals desc, player_id",
            {"league": league, "season": SEASON},
        ).records()[0]
        for league in (NORTH, SOUTH)
    )
    mover = north["player_id"]
    for table in ("rating_sums", "player_match_ratings"):
        own_database.query(f"update {table} set player_id = {mover} where player_id = {south['player_id']}")

    def goals(**options):
        return values(own_database, "goals", min_minutes=0, **options)[mover]

    for there in (north, south):
        assert goals(league=there["league"], last=14) == goals(team=there["team"]) == there["goals"]
    assert goals(last=14) == goals(league=[NORTH, SOUTH]) == north["goals"] + south["goals"]


def test_filters_keep_exactly_the_players_asked_for(database):
    wanted = database.column(
        "select player_id from player_seasons "
        "where season = $s and age < 27 and list_contains(roles_played, 'left winger')",
        {"s": SEASON},
    )
    assert wanted and set(values(database, position="LW", under=27, min_minutes=0)) == set(wanted)


def test_change_is_the_difference_between_two_seasons(database):
    rows = ranked(database, change=True).frame()
    published = database.frame("from player_changes where metric = 'xt_per90'")
    assert_same(
        rows,
        published,
        ["player_id", "previous_value", "change", "low", "high", "exceeds_noise", "over_expected"],
    )
    before = values(database, season=rows["previous_season"][0], min_minutes=0)
    for row in rows.iter_rows(named=True):
        assert row["change"] == pytest.approx(row["value"] - before[row["player_id"]])
        assert row["exceeds_noise"] != (row["low"] <= row["expected_change"] <= row["high"])
    assert 0 < rows["exceeds_noise"].sum() < rows.height / 3
    assert rows["over_expected"].is_sorted(descending=True)


def test_a_lucky_season_is_not_followed_by_decline(database):
    [(raw, allowed_for)] = database.query(
        "select corr(previous_value, change), corr(previous_value, over_expected) "
        "from player_changes where metric = 'finishing_per90'"
    ).rows
    assert raw < -0.5 and abs(allowed_for) < -raw / 2


def test_a_rate_comes_with_its_estimate_and_can_be_ranked_by_it(database):
    published = database.frame(f"from player_estimates where metric = 'npxg_per90' and season = '{SEASON}'")
    plain, by_estimate = (ranked(database, "npxg_per90", estimate=each).frame() for each in (False, True))
    assert by_estimate["estimate"].is_sorted(descending=True) and not plain["estimate"].is_sorted(
        descending=True
    )
    assert_same(plain, by_estimate, [*FIGURES, "estimate"])
    as_published = plain.drop("low", "high").rename(
        {"value": "observed", "estimate_low": "low", "estimate_high": "high"}
    )
    assert_same(
        as_published,
        published.join(plain, on="player_id", how="semi"),
        ["player_id", "player", "league", "role", "minutes", "observed", "estimate", "low", "high"],
    )
    # It knows the matches after a window.
    assert ranked(database, last=6).frame()["estimate"].count() == 0


@pytest.mark.parametrize(
    "asked", [{"metric": "xt"}, {"metric": "possession_adjusted_xt_per90"}, {"last": 3}, {"change": True}]
)
def test_what_has_no_estimate_is_not_ranked_by_one(database, asked):
    with pytest.raises(UsageError, match="estimate"):
        ranked(database, estimate=True, **asked)


def test_a_caption_says_what_is_held_and_credits_only_that(own_database):
    own_database.query(
        f"""delete from matches where league = '{NORTH}' and kickoff >= '2024-01-01';
        delete from all_matches where match_id not in (select match_id from matches);
        update coverage set matches_held = (
            select count(*) from matches where (matches.league, matches.season) = (coverage.league, coverage.season)
        );
        insert into staging.understat_holdings by name
        select * replace ('Understat' as credit, 'understat' as source) from staging.holdings"""
    )
    [(held, day)] = own_database.query(
        f"select count(*), max(kickoff)::date from matches where league = '{NORTH}' and season = '{SEASON}'"
    ).rows
    caption = ranked(own_database, league=NORTH).caption
    assert held < 56 and caption.coverage == [f"Covers {NORTH} {SEASON}: {held} of 56 matches, up to {day}."]
    assert "Simulated" in caption.credit and "Understat" not in str(caption)


def test_an_empty_answer_has_the_columns_and_types_of_a_full_one(database):
    empty = ranked(database, since=date(2099, 1, 1))
    assert empty.frame().is_empty() and empty.frame().schema == ranked(database).frame().schema
    assert "Widen" in empty.caption.notes[0]


@pytest.mark.parametrize(("metric", "is_lower_better"), [("xt", False), ("risk", True)])
def test_our_values_brought_as_ones_own_get_our_bar_intervals_and_percentiles(
    database, metric, is_lower_better
):
    tallies = database.frame(f"select match_id, player_id, {metric} as value from player_match_ratings")
    own = top_by_own_values(database, tallies, TopRequest("mine", limit=None), is_lower_better)
    ours = database.frame(
        f"from player_profiles where season = '{SEASON}' and metric = '{metric}_per90' and is_qualified"
    )
    assert_same(own.frame(), ours, [*FIGURES, "percentile", "peers"])
    assert own.caption.title.startswith("mine, ") and own.caption.matrix_id is None


def test_own_values_are_rated_over_their_matches_alone(database):
    [match_id] = database.column("select min(match_id) from matches")
    played = database.frame(f"from appearances where match_id = {match_id} and minutes > 45")
    tallies = pl.concat([played.select("match_id", "player_id", value=1)] * 2)
    own = top_by_own_values(database, tallies, TopRequest("mine", limit=None))
    assert_same(own.frame(), played.with_columns(value=180 / pl.col("minutes")), ["player_id", "value"])
    with pytest.raises(UsageError, match="None of your values"):
        top_by_own_values(database, tallies.with_columns(match_id=0), TopRequest("mine"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"change": True, "last": 6}, "whole seasons"),
        ({"change": True, "metric": "xt"}, "xt_per90"),
        ({"since": date(2021, 2, 1), "until": date(2021, 1, 1)}, "Swap"),
        ({"metric": "contexg", "under": 23}, "--league"),
        ({"metric": 'xt" from', "last": 6}, "Unknown metric"),
        ({"limit": -1}, "--limit"),
        ({"last": 0}, "--last"),
    ],
)
def test_options_that_do_not_go_together_are_refused(database, options, message):
    with pytest.raises(UsageError, match=message):
        ranked(database, **options)


def test_form_in_a_home_of_one_teams_matches_is_that_teams_last_matches(own_database):
    [name] = own_database.column(f"select min(team) from team_ratings where league = '{NORTH}'")
    for table in ("matches", "all_matches"):
        own_database.query(f"delete from {table} where $name not in (home_team, away_team)", {"name": name})
    own_database.query("update coverage set followed_teams = [$name]", {"name": name})
    [held] = ranked(own_database, league=NORTH, last=3).caption.held
    days = own_database.column("select kickoff::date from matches order by kickoff desc limit 3")
    assert (held.matches_used, held.first_day) == (3, days[-1])
