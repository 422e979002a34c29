"""The Models page and the glossary."""

import re
from pathlib import Path

import duckdb
import pytest

import xt_assets.report
from tests.command import query
from xt_assets.questions.database import Database
from xt_assets.questions.models.trust import Grade, trust
from xt_assets.report.scores_page import scores_page
from xt_assets.stages.learning import declarations
from xt_resources.errors import XtError
from xt_resources.ratings import RATINGS
from xt_resources.storage.home import Home

ROOT = Path(__file__).parents[3]


def judged(number, *scores, providers_xg=None):
    with duckdb.connect() as connection:
        connection.execute(
            "create table player_metrics (matrix_id text); create table matches as select 1;"
            "create table actions (recorded_xg double);"
            "create table league_strengths (metric text, is_keepers bool, league text, against text, full_moves int);"
            "create table model_scores (model text, variant text, metric text, value double, low double, high double,"
            " n int default 300)"
        )
        connection.execute("insert into actions values (?)", [providers_xg])
        for score in scores:
            connection.execute("insert into model_scores values (?, ?, ?, ?, ?, ?, default)", score)
        return next(each for each in trust(Database(connection)) if each.about.number == number)


@pytest.mark.parametrize(
    ("low", "high", "verdict", "grade"),
    [
        (-0.004, -0.001, "better", Grade.GOOD),
        (-0.004, 0.0001, "neither clearly", Grade.FAIR),
        (None, None, "neither clearly", Grade.FAIR),
        (0.001, 0.002, "worse", Grade.WEAK),
    ],
)
def test_contexg_is_said_to_beat_xg_only_if_the_whole_interval_shows_it(low, high, verdict, grade):
    contexg = judged("contexg", ("contexg", "contexg - xg", "rps", -0.002, low, high))
    assert f"forecast results {verdict}" in contexg.findings[0] and contexg.grade == grade


@pytest.mark.parametrize(
    ("ratio", "auc", "grade"),
    [(1.02, 0.8, Grade.GOOD), (0.9, 0.8, Grade.FAIR), (1.0, 0.7, Grade.FAIR), (1.3, 0.8, Grade.WEAK)],
)
def test_a_number_is_as_good_as_its_worst_score_and_a_providers_is_not_judged_by_ours(ratio, auc, grade):
    scores = [
        ("xg", "fitted", metric, value, None, None)
        for metric, value in (("predicted_over_observed", ratio), ("auc", auc))
    ]
    assert judged("xg", *scores).grade == grade
    assert judged("xg", *scores, providers_xg=0.1).grade is None is judged("xg").grade


def test_the_model_that_the_docs_declare_gets_a_verdict(monkeypatch, tmp_path):
    [declared] = re.findall(
        r"```toml\n(name = .*?)```", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.DOTALL
    )
    for stage, file, text in (("tackling", "model.toml", declared), ("learning", "metrics.toml", "")):
        (tmp_path / stage).mkdir()
        (tmp_path / stage / file).write_text(text, encoding="utf-8")
    monkeypatch.setattr(declarations, "_FOLDER", tmp_path / "learning")
    monkeypatch.setattr(
        "xt_assets.questions.models.trust.declarations", declarations.declarations.__wrapped__
    )
    tackles = judged("xtackle", ("xtackle", "fitted", "auc", 0.7, None, None))
    assert tackles.grade == Grade.FAIR and "a won tackle and a lost one" in tackles.findings[0]


def test_the_page_of_scores_has_each_score_with_what_it_rests_on(simulated_home):
    page = scores_page([Home(simulated_home)])
    [auc] = (
        query(simulated_home, "from model_scores")
        .filter(model="xg", variant="fitted", metric="auc")
        .to_dicts()
    )
    section = page.split("## Expected goals")[1].split("\n## ")[0]
    [row] = (line for line in section.splitlines() if line.startswith("| simulated | Ours"))
    assert "{value:.3f} ({low:.3f} to {high:.3f})".format(**auc) in row and row.endswith(f"| {auc['n']:,} |")
    assert "224 matches" in section


def test_the_page_of_scores_refuses_a_home_that_has_none(small_home):
    with pytest.raises(XtError, match="Run xt evaluate"):
        scores_page([Home(small_home)])


def test_every_score_is_shown_and_explained(reader, home):
    scores = query(home.root, "from model_scores")
    reader.open(home, "scores.html")
    assert reader.page.locator(".scores td[title]").count() == scores.height > 0
    assert reader.page.locator(".scores th.number").count() == reader.page.locator(".metrics dd").count()
    auc = scores.filter(model="xg", variant="fitted", metric="auc")["value"].item()
    assert f"{auc:.0%} of the time" in reader.text("#trust-xg") and "224 matches" in reader.text("#trust-xg")
    assert f"{auc:.3f}" in reader.text("#xg table")
    assert (
        reader.page.locator(".verdicts .card").count() == 10 and reader.page.locator("#xg circle").count() > 0
    )
    assert not re.findall(r"\w+_\w+|calibrated-\w+", reader.text("main"))


def test_the_glossary_has_every_rating_and_every_term_that_a_page_links_to(reader, home):
    reader.open(home, "glossary.html")
    anchors = reader.page.locator("[id]").evaluate_all("nodes => nodes.map((node) => node.id)")
    folder = Path(xt_assets.report.__file__).parent
    sources = "".join(
        file.read_text("utf-8") for file in (*folder.glob("static/*/*.js"), *folder.glob("templates/*"))
    )
    linked = re.findall(r'(?:glossary\.html#|termLink\(")(\w+)', sources)
    assert len(anchors) == len(set(anchors)) and set(anchors) >= {*linked, *(each.name for each in RATINGS)}
    assert RATINGS[0].meaning in reader.text("#xt")
    assert not re.findall(r"\w+_\w+", reader.text("main"))
