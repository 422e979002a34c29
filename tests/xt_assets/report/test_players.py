"""The leaderboards, in a real browser."""

import polars as pl
import pytest
from pytest import approx

from tests.command import query, rows_in_process
from tests.leaderboards import compare_with_top
from tests.reader import LATEST, with_report
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards.top import top as read_top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.report.site import write_report
from xt_resources.ratings.profiles import PROFILES
from xt_resources.storage.home import Home

LONG_ID = 10**14  # Ids made from names are long, and a CSV must keep every digit.


@pytest.fixture
def boards_of(edited):
    return lambda *statements: with_report(edited(*statements), "players")


def headings(reader):
    return reader.page.locator("th").all_text_contents()


def press(reader, *labels):
    for label in labels:
        reader.page.get_by_role("button", name=label).first.click()
    return reader.settled()


def test_random_filters_give_the_rows_of_xt_top(reader, home):
    compared = compare_with_top(reader, home, seed=1, count=36)
    used = {name for options in compared for name in options}
    assert len(compared) > 25
    assert used >= {"league", "season", "min_minutes", "position", "team", "under", "min_age"}
    assert used >= {"last", "since", "until", "change", "estimate", "in_league"}


def test_random_filters_on_real_seasons_of_which_some_are_partly_held(reader, whoscored_home):
    write_report(Home(whoscored_home))
    assert len(compare_with_top(reader, Home(whoscored_home), seed=2, count=12)) > 6


def test_the_leaderboard_is_the_databases_and_counts_each_leagues_top_25(reader, home):
    board = query(
        home.root, f"from leaderboards where metric = 'xt_per90' and season = {LATEST} order by rank"
    )
    reader.open(home, "index.html")
    assert reader.column("Player") == board["player"][:25].to_list()
    assert reader.numbers("xT per 90") == approx(board["value"][:25].to_list(), abs=0.00051)
    assert f"{board.height} players over {board['min_minutes'][0]} minutes" in reader.text(".caption")
    assert board["matrix_id"][0] in reader.text("#footnote")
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
    top = pl.DataFrame(rows_in_process(home.root, "top", *options, "--limit", 999))
    reader.open(home, "index.html").set(season=season, league=league, metric="carry_xt_per90")
    press(reader, "More filters").set(minutes=300)
    assert reader.column("Player") == top["player"][:25].to_list()

    reader.page.click("th button:has-text('Mins')")
    wingers = top.filter(role="winger").sort("minutes", descending=True)
    reader.set(position="winger")
    assert reader.numbers("Mins") == approx(wingers["minutes"][:25].to_list(), abs=0.51)

    team = wingers["team"][0]
    reader.page.select_option("[name=team]", label=team)
    expected = set(wingers.filter(pl.col("team").str.contains(team, literal=True))["player"])
    assert set(reader.settled().column("Player")) == expected
    assert set(reader.open(home, reader.page.url.rsplit("/", 1)[1]).column("Player")) == expected


def test_columns_follow_the_role_until_the_reader_chooses_and_the_address_holds_it_all(reader, home):
    reader.open(home, "index.html").set(position="goalkeeper")
    assert "Goals prevented" in headings(reader) and "Non-penalty xG" not in headings(reader)
    saved = pl.read_csv(reader.set(position="centre-forward").download())
    assert set(saved.columns) >= set(PROFILES["centre-forward"].headline)

    press(reader, "Columns").page.get_by_label("Tackles", exact=True).check()
    reader.settled().page.get_by_label("xA", exact=True).uncheck()
    press(reader.set(position=""), "Total", "Form")
    reader.page.click("th button:text-is('Tackles')")
    shown = press(reader, "Next").text("#leaderboard")
    assert headings(reader)[-1] == "Tackles" and "xA" not in headings(reader)
    with open_database(home) as database:
        tackles = read_top(database, TopRequest("tackles", last=5, limit=50)).frame()
    assert reader.numbers("Tackles") == tackles["value"][25:].to_list()
    assert reader.open(home, reader.page.url.rsplit("/", 1)[1]).text("#leaderboard") == shown


@pytest.mark.parametrize(
    ("view", "asked", "figure"),
    [
        ("estimate=1", {"estimate": True}, "estimate"),
        ("change=1", {"change": True}, "change"),
        ("", {}, "value"),
    ],
)
def test_the_other_columns_are_of_the_same_kind_as_the_one_that_ranks(reader, home, view, asked, figure):
    saved = pl.read_csv(reader.open(home, f"index.html#column=shots&{view}").download())
    with open_database(home) as database:
        shots = read_top(database, TopRequest("shots_per90", limit=None, **asked)).frame()
    assert dict(saved["player_id", "shots_per90"].rows()) == approx(
        dict(shots["player_id", figure].rows()), abs=1e-5
    )


def test_a_league_of_another_season_opens_on_its_latest(reader, boards_of):
    home = boards_of("delete from coverage where league = 'simulated-south' and season = '2023-24'")
    saved = pl.read_csv(
        reader.open(home, "index.html#season=2023-24").set(league="simulated-south").download()
    )
    assert set(saved["league", "season"].rows()) == {("simulated-south", "2022-23")}
    assert set(pl.read_csv(reader.set(league="").download())["season"]) == {"2022-23"}


def test_a_phones_first_screen_shows_players_and_the_filters_in_use(reader, home):
    reader.page.set_viewport_size({"width": 390, "height": 700})
    reader.open(home, "index.html#under=24")
    assert reader.page.locator("tbody tr").nth(3).bounding_box()["y"] < 650
    assert not reader.page.is_visible("[name=max_age]")
    assert pl.read_csv(reader.download())["age"].max() == 23
    assert pl.read_csv(press(reader, "Age 23 or under").download())["age"].max() > 23


def test_what_a_home_cannot_answer_is_hidden_and_a_link_that_asks_for_it_is_told_so(reader, boards_of):
    home = boards_of(
        (f"delete from {{table}} where season < {LATEST}", "season"),
        "delete from coverage where league > (select min(league) from coverage)",
        "delete from player_changes",
        (f"update {{table}} set player_id = player_id + {LONG_ID}", "player_id"),
        "update player_seasons set age = null, is_age_exact = null",
    )
    press(reader.open(home, "index.html#change=1&max_age=21"), "More filters")
    assert reader.page.locator("#views button").all_inner_texts() == ["Season", "Form", "Estimate"]
    assert not any(reader.page.is_visible(f"[name={name}]") for name in ("season", "league", "max_age"))
    assert "no change is shown" in reader.text("#caution") and "no ages" in reader.text("#caution")
    assert "Age" not in headings(reader) and len(reader.column("Player")) == 25
    assert set(pl.read_csv(reader.download())["player_id"]) < set(
        query(home.root, "from player_seasons")["player_id"]
    )


def test_a_player_of_three_leagues_counts_what_was_done_in_those_asked_for(reader, boards_of):
    # Two leagues' busiest players become one, and then the south is copied.
    spells = f"from player_ratings where season = {LATEST} group by league"
    busiest = f"select arg_max(player_id, minutes) as player_id {spells}"
    sums = ("player_ratings", "rating_sums", "player_match_ratings")
    home = boards_of(
        f"create table moved as select min(player_id) as mover, max(player_id) as other from ({busiest})",
        *(f"update {table} set player_id = mover from moved where player_id = other" for table in sums),
        *(
            f"insert into {table} select * replace ('west' as league) from {table} where league = 'simulated-south'"
            for table in (*sums, "coverage", "matches", "team_ratings", "team_match_ratings")
        ),
    )
    spells = query(home.root, f"from player_ratings, moved where player_id = mover and season = {LATEST}")
    assert spells["league"].n_unique() == 3
    north, west = (spells.filter(league=each).row(0, named=True) for each in ("simulated-north", "west"))
    press(reader.open(home, "index.html#metric=shots"), "More filters")
    for league in ("Simulated North", "West"):
        reader.page.get_by_role("checkbox", name=league).check()
        reader.settled()
    both = pl.read_csv(reader.download())
    one = pl.read_csv(reader.set(team=north["team_id"], league="simulated-north").download())
    for saved, asked, shots in (
        (both, {"league": ["simulated-north", "west"]}, north["shots"] + west["shots"]),
        (one, {"team": north["team_id"]}, north["shots"]),
    ):
        with open_database(home) as database:
            expected = read_top(database, TopRequest("shots", limit=None, **asked)).frame()
        who = ["rank", "player_id", "team", "league"]
        assert saved[*who, "shots"].rows() == expected[*who, "value"].rows()
        assert saved.filter(player_id=north["player_id"])["shots"].item() == shots


def test_passing_filters_by_third(reader, home):
    expected = query(
        home.root,
        f"select sum(completed - expected_completed) as surplus from passing_ratings where season = {LATEST} "
        "and third = 'attacking' group by player_id having sum(passes) > 20 order by 1 desc limit 25",
    )
    press(reader.open(home, "passing.html"), "Attacking", "More filters")
    reader.set(metric="over_expected", minutes=0, passes=20)
    assert reader.numbers("Over expected") == approx(expected["surplus"].to_list(), abs=0.051)


def test_a_league_with_two_matches_cannot_top_the_ranking(reader, edited):
    young = "league = (select min(league) from coverage)"
    home = edited(
        f"update coverage set min_minutes = 5, matches_held = 2 where {young}",
        f"update player_ratings set minutes = 45 where {young}",
        f"update team_ratings set matches = 1, xt_per90 = 9 where {young}",
    )
    with_report(home, "players", "teams.lists")
    assert reader.open(home, "index.html").page.locator(".chip b").all_inner_texts() == ["25", "0"]
    assert "2 of 56" in reader.text("#caution")
    assert reader.open(home, "teams.html").column("#") == [*"12345678", *"–" * 8]
