"""The Models page, in a real browser."""

import duckdb
import pytest

from tests.command import query
from xt_assets.questions.database import Database
from xt_assets.report.scores import explained_scores


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (-0.004, -0.001, "better"),
        (-0.004, 0.0001, "neither clearly"),
        ("null", "null", "neither clearly"),
        (0.001, 0.002, "worse"),
    ],
)
def test_contexg_is_said_to_beat_xg_only_if_the_whole_interval_shows_it(low, high, verdict):
    with duckdb.connect() as connection:
        connection.execute(
            "create table player_metrics (matrix_id text); create table model_scores as "
            "select 'contexg' as model, 'rps' as metric, -0.002 as value, "
            f"{low}::double as low, {high}::double as high, "
            "300 as n, unnest(['contexg', 'contexg - xg', 'contexg - goals']) as variant"
        )
        [model] = explained_scores(Database(connection), {"models": {}, "scores": {}})
    assert f"forecast results {verdict}" in model["finding"]


def test_every_score_is_shown_and_explained(reader, home):
    scores = query(home.root, "from model_scores")
    reader.open(home, "scores.html")
    assert reader.page.locator(".scores td[title]").count() == scores.height > 0
    assert reader.page.locator(".scores th.number").count() == reader.page.locator("dd").count()
    auc = scores.filter(model="xg", variant="fitted", metric="auc")["value"].item()
    assert f"{auc:.0%} of the time" in reader.text("#xg")
    assert f"{auc:.3f}" in reader.text("#xg table")
