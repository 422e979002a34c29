"""The round's page, in a real browser."""

from pytest import approx

from tests.command import query
from tests.reader import LATEST, last_match


def test_the_round_has_every_team_once_with_its_figures(reader, home):
    match = last_match(home)
    reader.open(home, "round.html")
    teams = query(home.root, f"select team from team_ratings where season = {LATEST}")["team"]
    assert sorted(reader.page.locator(".score span").all_inner_texts()) == sorted(teams)
    card = reader.page.locator(".card", has_text=f"match {match['match_id']}")
    sides = query(
        home.root, "from team_match_ratings where match_id = ? order by not is_home", match["match_id"]
    )
    contexg = query(
        home.root,
        "select home_contexg, away_contexg from contexg_matches where match_id = ?",
        match["match_id"],
    )
    assert card.locator(".score b").inner_text() == f"{match['home_goals']}–{match['away_goals']}"
    shown = list(map(float, card.locator(".reading b").all_inner_texts()))
    assert shown == approx([*sides["xg"], *contexg.row(0), *sides["xt"]], abs=0.0051)
    card.get_by_text("Match report").click()
    reader.page.wait_for_selector(".chain")
