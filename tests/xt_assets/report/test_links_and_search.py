"""The players' pages show what was asked for, or say that they do not. In a real browser."""

import polars as pl
import pytest

from tests.command import query
from tests.reader import with_report
from xt_assets.questions.database import ask
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest

EARLIER, LATER = "2022-23", "2023-24"
# As on a slow line: the next script is kept back.
HOLD_LOADS = "() => { document.head.append = (script) => { window.held = script; }; }"


@pytest.fixture(scope="module")
def regulars(home):
    """The ids and names of those who played both seasons, and have no namesake."""
    return query(
        home.root,
        "select player_id, min(player) as player from player_seasons group by player_id having count(*) = 2 "
        "qualify count(*) over (partition by min(player)) = 1 order by sum(minutes) desc, player_id",
    ).rows()


def found(reader, text):
    reader.page.fill("#finder input", "")
    reader.page.fill("#finder input", text)
    return reader.page.locator("#finder li:visible").first.inner_text().splitlines()[0]


def add(reader, text):
    reader.page.fill("#add input", text)
    reader.page.wait_for_selector("#add [role=option]")
    reader.page.click("#add [role=option]")
    return reader.settled()


def test_search_knows_the_names_that_the_commands_know(reader, edited, regulars):
    (first, _), (second, _) = regulars[:2]
    home = edited(
        *(
            f"update team_ratings set team = '{name}' where team_id = (select {end}(team_id) from team_ratings)"
            for name, end in (("Man City", "min"), ("Tottenham", "max"))
        ),
        f"update player_seasons set player = 'Iniesta' where player_id = {first}",
        f"update appearances set full_name = 'Andrés Iniesta Luján' where player_id = {first}",
        f"update player_seasons set player = 'T. Müller', team = 'Tottenham' where player_id = {second}",
    )
    reader.open(with_report(home, "search"), "glossary.html")
    meant = {
        "Manchester City": "Man City",
        "spurs": "Tottenham",
        "Tottenham Hotspur FC": "Tottenham",
        "andres iniesta": "Iniesta",
        "mueller spurs": "T. Müller",
        "andres muller": "No such name is held here.",
    }
    assert {typed: found(reader, typed) for typed in meant} == meant


def test_search_works_again_after_a_failed_load(reader, home, regulars):
    name = regulars[0][1]
    reader.open(home, "glossary.html").evaluate("xt.files['search/all'] += '.gone'")
    assert "could not be loaded" in found(reader, name)
    reader.evaluate("xt.files['search/all'] = xt.files['search/all'].replace('.gone', '')")
    assert found(reader, name) == name
    reader.faults[:] = [each for each in reader.faults if "Failed to load resource" not in each]


def test_a_player_is_added_in_the_season_being_compared(reader, home, regulars):
    (first, _), (second, name) = regulars[:2]
    add(reader.open(home, f"compare.html#id={first}&season={EARLIER}"), name)
    assert reader.page.url.endswith(f"id={first}&id={second}&season={EARLIER}&season={EARLIER}")
    assert "here already" in add(reader, name).text("#instead") and reader.page.url.count("id=") == 2
    assert add(reader, f"{name} {LATER}").page.url.endswith(f"season={LATER}")


def test_a_saved_comparison_keeps_both_namesakes_and_says_if_it_holds_estimates(reader, home):
    ids, name = query(
        home.root,
        f"select list(player_id), player from player_seasons where season = '{LATER}' "
        "group by player having count(*) = 2 order by player",
    ).row(0)
    for view, figures in (("", "as played"), ("estimate", "estimates")):
        reader.open(home, f"compare.html#id={ids[0]}&id={ids[1]}&season={LATER}&view={view}")
        saved = pl.read_csv(reader.download("#rates")).filter(metric="goals_added_per90")
        one, other = (saved[column].item() for column in saved.columns[1:3])
        assert all(column.startswith(name) for column in saved.columns[1:3])
        assert one != other and saved["figures"].item() == figures


def test_a_saved_matrix_names_its_horizon(reader, home):
    reader.open(home, "matrix.html#recipe=singh&horizon=2")
    assert "the next 2 actions" in reader.text("#surface figure")
    with reader.page.expect_download() as saved:
        reader.page.click("#surface .save")
    assert "next-2-actions" in saved.value.suggested_filename


def test_dates_are_cut_neither_to_the_usual_five_matches_nor_to_the_latest_season(reader, home):
    reader.open(home, "index.html").page.get_by_role("button", name="Form").click()
    assert "last 5 matches" in reader.settled().text(".caption")
    saved = pl.read_csv(reader.set(**{"from": "2022-07-01", "to": "2024-07-01"}).download())
    expected = ask(home, top, TopRequest(since="2022-07-01", until="2024-07-01", limit=None)).frame()
    assert saved["player_id", "matches"].rows() == expected["player_id", "matches"].rows()
    assert saved["matches"].max() > 14


@pytest.mark.parametrize("page", ["index.html#", "passing.html#", "player.html#id={}", "compare.html#id={}"])
def test_a_link_gains_its_season_and_one_to_a_season_that_we_lack_is_told_so(reader, home, regulars, page):
    page = page.format(regulars[0][0])
    assert f"season={LATER}" in reader.open(home, page).page.url and not reader.page.is_visible("#instead")
    said = reader.open(home, f"{page}&season=1999-00").text("#instead")
    assert "1999-00" in said and LATER in said


def test_a_link_to_a_role_league_or_rating_that_we_lack_is_told_so(reader, home):
    said = reader.open(home, "index.html#position=libero&league=atlantis&metric=flair").text("#instead")
    assert all(word in said for word in ("libero", "atlantis", "flair"))


def test_an_old_list_is_neither_shown_nor_saved_while_the_new_one_loads(reader, home):
    reader.open(home, "index.html").evaluate(HOLD_LOADS)
    reader.page.select_option("[name=season]", EARLIER)
    reader.page.wait_for_function("window.held")
    assert not any(reader.page.is_visible(f"#leaderboard {part}") for part in ("table", ".save"))
    reader.evaluate("delete document.head.append; document.head.append(held)")
    assert set(pl.read_csv(reader.settled().download())["season"]) == {EARLIER}


def test_a_dropped_team_filter_stays_dropped(reader, home):
    team_id, team = query(
        home.root, "select team_id, team from team_ratings where league = 'simulated-north' order by all"
    ).row(0)
    reader.open(home, f"index.html#team={team_id}").set(league="simulated-south")
    assert team in reader.text("#instead")
    assert pl.read_csv(reader.set(league="").download())["team"].n_unique() > 8
