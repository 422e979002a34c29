"""The leaderboards, in a real browser."""

import polars as pl
from pytest import approx

from tests.command import query, xt_rows
from tests.reader import LATEST
from xt_assets.questions.database import open_database
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.top import top as read_top
from xt_assets.report.site import write_report


def test_the_leaderboard_is_the_databases_and_counts_each_leagues_top_25(reader, home):
    board = query(
        home.root, f"from leaderboards where metric = 'xt_per90' and season = {LATEST} order by rank"
    )
    reader.open(home, "index.html")
    assert reader.column("Player") == board["player"][:25].to_list()
    assert reader.numbers("xT per 90") == approx(board["value"][:25].to_list(), abs=0.00051)
    assert f"{board.height} players over {board['min_minutes'][0]} minutes" in reader.text(".caption")
    assert board["matrix_id"][0] in reader.text(".caption")
    counts = query(
        home.root, f"from league_comparisons where season = {LATEST} order by players_in_top_25 desc"
    )
    assert (
        list(map(int, reader.page.locator(".chip b").all_inner_texts()))
        == counts["players_in_top_25"].to_list()
    )

    saved = pl.read_csv(reader.download())
    assert saved["rank", "player_id"].rows() == board["rank", "player_id"].rows()
    assert saved["xt_per90"].to_list() == approx(board["value"].to_list(), abs=1e-9)
    assert "Simulated" in saved["credit"][0]


def test_filters_agree_with_xt_top_and_sorting_and_links_keep_them(reader, home):
    league, season = query(home.root, "select league, season from coverage order by season, league").row(0)
    options = ("--league", league, "--season", season, "--metric", "carry_xt_per90", "--min-minutes", 300)
    top = pl.DataFrame(xt_rows(home.root, "top", *options, "--limit", 999))
    reader.open(home, "index.html").set(season=season, league=league, metric="carry_xt_per90", minutes=300)
    assert reader.column("Player") == top["player"][:25].to_list()

    reader.page.click("th:has-text('Mins')")
    wingers = top.filter(role="winger").sort("minutes", descending=True)
    reader.set(position="winger")
    assert reader.numbers("Mins") == approx(wingers["minutes"][:25].to_list(), abs=0.51)

    team = wingers["team"][0]
    reader.page.select_option("[name=team]", label=team)
    expected = set(wingers.filter(pl.col("team").str.contains(team, literal=True))["player"])
    assert set(reader.settled().column("Player")) == expected
    assert set(reader.open(home, reader.page.url.rsplit("/", 1)[1]).column("Player")) == expected


def test_a_players_line_in_a_league_or_a_team_counts_what_was_done_there_as_in_xt_top(reader, edited):
    # Two teams' busiest players become one, who has changed league.
    spells = f"from player_ratings where season = {LATEST} group by league"
    busiest = f"select arg_max(player_id, minutes) as player_id {spells}"
    home = edited(
        f"create table moved as select min(player_id) as mover, max(player_id) as other from ({busiest})",
        *(
            f"update {table} set player_id = mover from moved where player_id = other"
            for table in ("player_ratings", "rating_sums", "player_league_metrics")
        ),
        *(
            f"delete from {table} using moved where player_id = other"
            for table in ("player_seasons", "player_metrics")
        ),
    )
    write_report(home)
    spells = query(home.root, f"from player_ratings, moved where player_id = mover and season = {LATEST}")
    assert spells["league"].n_unique() == 2
    for spell in spells.iter_rows(named=True):
        for name, value in (("league", spell["league"]), ("team", spell["team_id"])):
            with open_database(home) as database:
                expected = read_top(database, Ranking("shots", limit=None, **{name: value})).frame()
            saved = pl.read_csv(reader.open(home, f"index.html#metric=shots&{name}={value}").download())
            assert (
                saved["rank", "player_id", "team", "shots"].rows()
                == expected["rank", "player_id", "team", "value"].rows()
            )
            assert saved.filter(player_id=spell["player_id"])["shots"].item() == spell["shots"]


def test_passing_filters_by_third(reader, home):
    expected = query(
        home.root,
        f"select sum(completed - expected_completed) as surplus from passing_ratings where season = {LATEST} "
        "and third = 'attacking' group by player_id having sum(passes) > 20 order by 1 desc limit 25",
    )
    reader.open(home, "passing.html").set(third="attacking", metric="over_expected", minutes=0, passes=20)
    assert reader.numbers("Over expected") == approx(expected["surplus"].to_list(), abs=0.051)


def test_a_league_with_two_matches_cannot_top_the_ranking(reader, edited):
    young = "league = (select min(league) from coverage)"
    home = edited(
        f"update coverage set min_minutes = 5, matches_held = 2 where {young}",
        f"update player_seasons set minutes = 95 where {young}",
        f"update team_ratings set matches = 1, xt_per90 = 9 where {young}",
    )
    write_report(home)
    assert reader.open(home, "index.html").page.locator(".chip b").all_inner_texts() == ["25", "0"]
    assert "2 of 56" in reader.text(".caption")
    assert reader.open(home, "teams.html").column("#") == [*"12345678", *"–" * 8]
