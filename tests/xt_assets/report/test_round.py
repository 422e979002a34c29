"""The pages of rounds and tables, in a real browser."""

from pytest import approx

import expected_threat
from tests.command import query
from tests.reader import LATEST

SOUTH = {"league": "simulated-south", "season": "2022-23"}


def matches_shown(reader):
    return reader.page.locator("[data-match]").evaluate_all(
        "cards => cards.map((card) => +card.dataset.match)"
    )


def test_with_no_address_every_league_has_its_latest_round(reader, home):
    reader.open(home, "round.html")
    teams = query(home.root, f"select team from team_ratings where season = {LATEST}")["team"]
    assert sorted(reader.page.locator(".fixture > a").all_inner_texts()) == sorted(teams)
    assert reader.text("#rounds").count("Round 14") == 2


def test_a_round_says_what_the_command_says(reader, home):
    asked = expected_threat.open(home.root).round(5, **SOUTH, limit=5)
    reader.open(home, "round.html#league=simulated-south&season=2022-23").set(round=5)
    assert matches_shown(reader) == asked["match_id"].to_list()
    match = asked.sort("home_goals").row(-1, named=True)
    card = reader.page.locator(f"[data-match='{match['match_id']}']")
    assert card.locator(".fixture b").inner_text() == f"{match['home_goals']}–{match['away_goals']}"
    figures = [match[f"{side}_{name}"] for name in ("xg", "contexg", "xt") for side in ("home", "away")]
    assert list(map(float, card.locator(".measure b").all_inner_texts())) == approx(figures, abs=0.0051)
    scorers = asked.sections["goals"].filter(match_id=match["match_id"])["player"]
    assert set(card.locator(".scorers a").all_inner_texts()) == set(scorers) != set()
    best = reader.page.locator("[data-metric=goals_added] strong").all_inner_texts()
    assert best == asked.sections["players"]["player"].to_list()
    card.get_by_text("Match report").click()
    reader.page.wait_for_url(f"**/match-{match['match_id']}.html")


def test_going_back_a_round_at_a_time_meets_every_match_once(reader, home):
    reader.open(home, "round.html#league=simulated-south&season=2022-23")
    assert reader.page.get_attribute("#next", "href") is None
    met = matches_shown(reader)
    for number in range(13, 0, -1):
        reader.page.dispatch_event("#previous", "click")
        reader.page.wait_for_function(f"document.querySelector('h1').textContent.endsWith('Round {number}')")
        met += matches_shown(reader.settled())
    assert reader.page.get_attribute("#previous", "href") is None
    held = query(home.root, "select match_id from matches where league = ? and season = ?", *SOUTH.values())
    assert sorted(met) == sorted(held["match_id"])


def test_the_table_says_what_the_command_says(reader, home):
    reader.open(home, "table.html#league=simulated-south&season=2022-23")
    for venue in (None, "away"):
        if venue:
            reader.page.click("#venue [value=away]")
        table = expected_threat.open(home.root).table(**SOUTH, venue=venue)
        assert reader.settled().column("Team") == table["team"].to_list()
        assert reader.numbers("Pts") == table["points"].to_list()
        assert reader.numbers("xPts") == approx(table["expected_points"].to_list(), abs=0.051)
        assert reader.page.locator(".form").all_text_contents() == table["form"].to_list()
