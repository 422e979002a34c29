import csv
import json

import pytest

from benchmarks.asking import unlisted
from tests.command import query, xt


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("top", "--metric", "xt_per9"), 2, "Nearest: xt_per90"),
        (("top", "--league", "simulated-nort"), 2, "Nearest: simulated-north"),
        (("top", "--season", "2021-22"), 2, "2022-23"),
        (("build", "--source", "whoscore"), 2, "Nearest: whoscored"),
        (("build", "--source", "wyscout"), 1, "cannot be pooled"),
        (("matrix", "show", "sing"), 2, "Nearest: singh"),
        (("matrix", "export", "calibrated"), 1, "no grid"),
        (("sql", "select * from player_rating"), 1, "player_ratings"),
        (("sql", "drop table matches"), 1, "read-only"),
    ],
)
def test_a_mistake_gets_one_line(simulated_home, arguments, status, words):
    done = xt(simulated_home, *arguments, status=status)
    (line,) = done.stderr.splitlines()
    assert words in line and not done.stdout


def test_the_tables_of_a_match_a_round_and_a_team_fit_the_terminal(simulated_home, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    match = query(simulated_home, "from matches order by home_goals + away_goals desc").row(0, named=True)
    for typed in (
        ["match", match["match_id"]],
        ["round", match["round"], "--league", match["league"], "--season", match["season"]],
        ["team", match["home_team_id"]],
    ):
        lines = xt(simulated_home, *typed).stdout.splitlines()
        assert 80 < max(len(line) for line in lines if "  " in line) <= 120


def test_the_benchmark_times_every_command_and_method():
    assert unlisted() == []


def test_a_query_without_a_database_names_the_next_step(tmp_path):
    assert "xt build" in xt(tmp_path, "top", status=1).stderr


@pytest.mark.parametrize("last", ["'x'", "[1]"])
def test_a_query_prints_the_same_whichever_way_it_is_written(simulated_home, last):
    sql = f"select true a, null::bool b, date '2020-01-02' c, 'nan'::double d, '@é,' e, 1 e, {last} f"
    [row] = csv.DictReader(xt(simulated_home, "sql", sql, "--format", "csv").stdout.splitlines())
    assert list(row.values())[:4] == ["True", "", "2020-01-02", "nan"]
    [row] = json.loads(xt(simulated_home, "sql", sql, "--format", "json").stdout)
    assert list(row.values())[:6] == [True, None, "2020-01-02", None, "@é,", 1]


def test_text_stays_text(simulated_home):
    sql = "select '=1+1' as formula, -1.5 as number, chr(27) || '[2J' as escape"
    assert list(csv.reader(xt(simulated_home, "sql", sql, "--format", "csv").stdout.splitlines()))[1][:2] == [
        "'=1+1",
        "-1.5",
    ]
    assert "\x1b" not in xt(simulated_home, "sql", sql).stdout
    done = xt(simulated_home, "sql", sql, "--format", "JSON")
    assert json.loads(done.stdout)[0]["formula"] == "=1+1" and "Simulated" in done.stderr
