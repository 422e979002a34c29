"""The teams' pages, in a real browser."""

import pytest
from pytest import approx

from tests.command import query, rows_in_process
from tests.reader import LATEST


@pytest.mark.parametrize(
    ("controls", "title", "figure"),
    [
        ("table=threat", "xT difference", "xt_per90 - xt_conceded_per90 from team_ratings where true"),
        ("table=counts", "Touches in the box", "box_touches_per90 from team_ratings where true"),
        (
            "table=contexg",
            "contexG difference",
            "(contexg_for - contexg_against) / matches from contexg_teams where true",
        ),
        (
            "table=passing&third=middle",
            "Over expected per 100",
            "completed_over_expected_per100 from team_passing_ratings where third = 'middle'",
        ),
    ],
)
def test_team_tables(reader, home, controls, title, figure):
    expected = query(home.root, f"select team, {figure} and season = {LATEST} order by 2 desc")
    reader.open(home, f"teams.html#{controls}")
    assert reader.column("Team") == expected["team"].to_list()
    assert reader.numbers(title) == approx(expected[:, 1].to_list(), abs=0.051)


@pytest.mark.parametrize("last", [None, 5])
def test_a_name_leads_to_the_report_that_the_command_prints(reader, home, last):
    reader.open(home, "teams.html")
    name = reader.column("Team")[0]
    reader.page.click(f"td a:text-is('{name}')")
    reader.page.wait_for_selector("#report .tiles")
    if last:
        reader.page.click("#last button[value='5']")
    printed = rows_in_process(home.root, "team", name, *["--last", last] * bool(last))
    assert reader.settled().text("h1") == name and ("last=5" in reader.page.url) == bool(last)
    assert f"{last or 14} matches from" in reader.text("footer")
    assert reader.page.locator(".traits li").all_inner_texts() == [
        row["sentence"] for row in printed["traits"]
    ]
    attack = [row for row in printed["figures"] if row["group"] == "attack"]
    assert reader.column("Per match", "#attack") == [row["label"] for row in attack]
    assert [int(rank[:-2]) for rank in reader.column("Rank", "#attack")] == [row["rank"] for row in attack]
    assert reader.column("Player", "#players") == [row["player"] for row in printed["players"]]
    assert reader.numbers("xG", "#matches") == approx([row["xg"] for row in printed["matches"]], abs=0.0051)
    links = reader.page.locator("#matches a[href^=match]").evaluate_all(
        "all => all.map((a) => a.getAttribute('href'))"
    )
    assert links == [f"match-{row['match_id']}.html" for row in printed["matches"]]
    assert reader.numbers("xG", "#venues") == approx([row["xg"] for row in printed["venues"]], abs=0.0051)
    assert reader.page.locator("#clips li").count() == len(printed["clips"]) > 0
    assert "gives no formations" in reader.text()
    assert reader.page.locator(".eleven .pitch a").count() == 11
    assert not any(word in reader.text() for word in ("NaN", "null", "undefined", "false"))


def test_an_unknown_team_is_said_and_a_search_narrows_the_footer(reader, home):
    assert "No such team" in reader.open(home, "team.html#id=0").text("#problem")
    name = reader.open(home, "teams.html").column("Team")[0]
    assert reader.text("#covers").count("56 of 56") == 2
    assert reader.set(search=name).text("#covers").count("56 of 56") == 1
