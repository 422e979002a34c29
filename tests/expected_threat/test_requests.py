"""A question's options are declared once, and every surface takes them from there."""

import inspect
import json
import re
import shutil
import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import expected_threat as xt
from tests.command import ROOT
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.recruitment.shortlist import ShortlistRequest
from xt_resources.settings.shortlists import Shortlist

EVERY_SURFACE = """
import inspect, json, sys
from pathlib import Path
from matplotlib.text import Text
from typer.testing import CliRunner
import expected_threat as xt
from xt_assets.cli import make_app

home, fewest = xt.open(sys.argv[1]), int(sys.argv[2])

def command(*typed):
    typed = [*typed, "--min-matches", str(fewest), "--limit", "3", "--min-minutes", "0", "--home", str(home.path)]
    return CliRunner().invoke(make_app(typed[0]), typed, catch_exceptions=False).stdout

asked = {"min_matches": fewest, "limit": 3, "min_minutes": 0}
print(json.dumps({
    "xt top": " ".join(row["player"] for row in json.loads(command("top", "--format", "json"))),
    "xt plot": Path(command("plot", "leaderboard", "--out", "top.svg").strip()).read_text(encoding="utf-8"),
    "home.top": " ".join(home.top(**asked)["player"]),
    "home.plot": " ".join(text.get_text() for text in home.plot.leaderboard(**asked).findobj(Text)),
}))
assert "min_matches" in inspect.signature(home.top).parameters
"""


@pytest.mark.slow
def test_the_option_that_the_docs_add_to_top_works_on_every_surface(home, tmp_path):
    for package in ("expected_threat", "xt_assets", "xt_resources", "dbt_models"):
        shutil.copytree(ROOT / package, tmp_path / package)
    docs = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for file, after, added in (
        ("lookup/ranking.py", "    in_league: InLeagueOption = None\n", r" +min_matches: .*\n"),
        ("leaderboards/top.sql", "    where is_qualified\n", r" +and matches >= .*\n"),
    ):
        path = tmp_path / "xt_assets/questions" / file
        edited = path.read_text(encoding="utf-8").replace(after, after + re.search(added, docs)[0])
        path.write_text(edited, encoding="utf-8")

    everyone = home.top(min_minutes=0, limit=None)
    fewest = everyone["matches"].max()
    expected = everyone.filter(pl.col("matches") >= fewest)["player"][:3].to_list()
    left_out = set(everyone["player"][:3]) - set(expected)
    typed = [sys.executable, "-c", EVERY_SURFACE, str(home.path), str(fewest)]
    done = subprocess.run(typed, cwd=tmp_path, capture_output=True, text=True)
    assert left_out and not done.returncode, done.stderr
    for surface, text in json.loads(done.stdout).items():
        assert all(name in text for name in expected), surface
        assert not any(name in text for name in left_out), surface


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda home: home.top(limit="5"), "--limit must be a whole number, not str"),
        (lambda home: home.top(last=2.5), "--last must be a whole number, not float"),
        (lambda home: home.top(under=True), "not bool"),
        (lambda home: home.top(change="no"), "True or False"),
        (lambda home: home.top(metric=None), "must be text"),
        (lambda home: home.top(league={"EPL": 1}), "not dict"),
        (lambda home: home.top(since=2023), "must be a date"),
        (lambda home: home.top(min_minutes=float("nan")), "must be from 0"),
        (lambda home: home.top(positon="winger"), "Nearest: position"),
        (lambda home: home.team(), "Missing a required argument"),
        (lambda home: home.player(["a", "b"]), "name must be a name or an id"),
        (lambda home: home.compare("a", None), "not NoneType"),
        (lambda home: home.shortlist(min_value=0.2), "must be a dict"),
        (lambda home: home.sql("select 1", [1]), "must be a dict"),
        (lambda home: home.build(force="yes"), "True or False"),
        (lambda home: home.plot.leaderboard(limit=101), "from 1 to 100"),
        (lambda home: home.plot.timeline(1, title=["a"]), "--title must be text"),
    ],
)
def test_a_wrong_argument_is_refused_before_anything_is_opened(tmp_path, ask, message):
    with pytest.raises(xt.UsageError, match=message):
        ask(xt.open(tmp_path / "none"))


def test_values_from_numpy_and_pandas_are_taken_as_pythons_own():
    given = TopRequest(
        league=pd.Series(["a", "b", "a"]),
        season=np.int64(2018),
        team=np.float64(7),
        since=pd.Timestamp("2023-01-31 12:00"),
        estimate=np.False_,
    )
    assert given == TopRequest(league=["a", "b"], season="2018", team=7, since=date(2023, 1, 31))


def test_a_notebook_shows_each_argument_with_its_default_and_meaning(tmp_path):
    home = xt.open(tmp_path)
    assert inspect.signature(home.top).parameters["limit"].default == 20
    assert inspect.signature(home.plot.leaderboard).parameters["limit"].default == 15
    assert "max_age: This age or younger." in home.top.__doc__
    assert str(inspect.signature(home.compare)).startswith("(*players")


def test_a_shortlist_can_keep_every_term_that_it_takes():
    assert vars(ShortlistRequest()).keys() - {"name", "keep", "until"} == Shortlist.model_fields.keys()
