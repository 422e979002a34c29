"""The commands and queries printed in the docs, run as they stand."""

import re
import shlex

import pytest

from tests.command import ROOT, query, xt_rows

QUESTIONS = (ROOT / "docs/reference/questions.md").read_text(encoding="utf-8")
QUERIES = re.findall(
    r"```sql\n(.*?)```", (ROOT / "docs/reference/queries.md").read_text(encoding="utf-8"), re.DOTALL
)


def answer(home, question):
    section = QUESTIONS.split(f"### {question}")[1]
    return xt_rows(home, *shlex.split(re.search(r"^xt (.*)", section, re.MULTILINE)[1]))


@pytest.mark.parametrize("home", ["simulated_home", pytest.param("whoscored_home", marks=pytest.mark.slow)])
def test_all_ten_queries_give_rows(home, request):
    assert len(QUERIES) == 10
    for sql in QUERIES:
        rows = query(request.getfixturevalue(home), sql)
        assert rows.height and None not in rows.row(0), sql


def test_young_wingers(whoscored_home):
    rows = answer(whoscored_home, "The best wingers under 23")
    wingers = query(
        whoscored_home, "from player_seasons where season = '2024-25' and 'winger' in roles_played"
    )
    assert all(row["player_id"] in wingers["player_id"] and row["age"] < 23 for row in rows)
    assert "Lamine Yamal" in [row["player"] for row in rows[:3]]


def test_players_like_de_bruyne(whoscored_home):
    rows = answer(whoscored_home, "Who plays most like De Bruyne")
    assert "Bruno Fernandes" in [row["player"] for row in rows[:5]]
    assert {row["league"] for row in rows} == {"premier-league", "la-liga"}


def test_the_most_improved(whoscored_home):
    rows = answer(whoscored_home, "Who has improved most")
    assert {row["previous_season"] for row in rows} == {"2021-22"}
    assert rows[0]["exceeds_noise"] and rows[0]["change"] > 0.05


def test_the_flank_conceded_from_when_leading(whoscored_home):
    rows = answer(whoscored_home, "Which flank")
    leading = {row["flank"]: row["conceded_per90"] for row in rows if row["game_state"] == "leading"}
    assert len(leading) == 3 and leading["right"] > leading["left"]


def test_what_decided_the_clasico(whoscored_home):
    match = answer(whoscored_home, "What decided")
    assert [(goal["player"], goal["score"]) for goal in match["goals"]][1:] == [
        ("Jude Bellingham", "1-1"),
        ("Jude Bellingham", "1-2"),
    ]
    assert match["goals"][-1]["minute"] == "90+2"
    [winner] = (chain for chain in match["chains"] if chain["minute"] == "90+2")
    assert winner["ended_with"] == "goal" and "Carvajal" in winner["players"]
