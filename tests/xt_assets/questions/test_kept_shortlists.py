"""Shortlists in `xt.toml`, and what each build says of them."""

import shutil

import duckdb
import pytest

import expected_threat as xt
from tests.command import rows_in_process
from tests.homes import configure
from xt_assets.questions.recruitment.kept_shortlists import shortlist_news
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home


@pytest.fixture
def folder(simulated_home, tmp_path):
    for name in ("xt.duckdb", "xt.toml"):
        shutil.copyfile(simulated_home / name, tmp_path / name)
    return tmp_path


def test_a_kept_list_is_the_one_asked_for_and_builds_say_who_entered_and_left(folder):
    home, comments = xt.open(folder), (folder / "xt.toml").read_text(encoding="utf-8")
    typed = ("--position", "winger", "--metric", "xt_per90", "--min-percentile", "xt=10", "--limit", 2)
    first, second = rows = rows_in_process(folder, "shortlist", *typed, "--keep", "Our Wingers")
    assert home.shortlist("our wingers").to_dicts() == rows
    assert (folder / "xt.toml").read_text(encoding="utf-8").startswith(comments)
    third = home.shortlist("our-wingers", limit=None).row(2, named=True)

    [line] = shortlist_news(Home(folder))
    assert line.startswith(f"Shortlist our-wingers: 2 players. Entered: {first['player']} (")
    assert second["player"] in line and "No one entered or left" in shortlist_news(Home(folder))[0]

    with duckdb.connect(folder / "xt.duckdb") as connection:
        connection.execute(
            "update player_estimates set estimate = 0 where player_id = ?", [first["player_id"]]
        )
    changes = "Entered: {player} ({latest_team}).".format(
        **third
    ) + " Left: {player} ({latest_team}).".format(**first)
    assert shortlist_news(Home(folder)) == [f"Shortlist our-wingers: 2 players. {changes}"]
    assert home.shortlist("our-wingers").caption.notes[-1].endswith(changes)

    with pytest.raises(UsageError, match="already"):
        home.shortlist(position="CB", keep="our wingers")
    home.shortlist("our-wingers", limit=3, keep="our-wingers")
    assert "3 players. Its terms have changed. Entered" in shortlist_news(Home(folder))[0]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ('postion = "winger"', "Nearest: position"),
        ('position = "wingr"', "Nearest: winger"),
        ("min_value = {xt_per9 = 1}", "Nearest: xt_per90"),
        ('like = "No Such Player"', "Unknown player"),
        ('under = "young"', "under: "),
    ],
)
def test_a_wrong_list_gets_one_line_and_the_others_are_made(folder, terms, cause):
    configure(folder, f"[Shortlist.wrong]\n{terms}\n[shortlsts.right]\nMetric = 'xT'\nLimit = 1")
    wrong, right = shortlist_news(Home(folder))
    assert wrong.startswith("In xt.toml, the shortlist wrong") and cause in wrong and "\n" not in wrong
    assert right.startswith("Shortlist right: 1 player. Entered")


@pytest.mark.parametrize("text", ['[shortlists]\nposition = "winger"', '[[shortlists]]\nname = "wingers"'])
def test_a_list_without_a_section_of_its_own_is_shown_one(folder, text):
    configure(folder, text)
    [line] = shortlist_news(Home(folder))
    assert "[shortlists.wingers]" in line
