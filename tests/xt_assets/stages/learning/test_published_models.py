"""The fitted models, as a built home publishes them."""

import re

import pytest

from tests.command import ROOT, query


def test_every_shot_and_every_pass_is_valued_and_nothing_else(simulated_home):
    wrong = "(type = 'shot') = (xg is null) or (type = 'pass') = (xpass is null)"
    assert query(simulated_home, f"select count(*) from actions where {wrong}").item() == 0


def test_chains_hold_all_the_xt(simulated_home):
    chains, actions = (
        query(simulated_home, f"select sum(xt) from {table}").item()
        for table in ("possession_chains", "actions")
    )
    assert chains == pytest.approx(actions, rel=0.01)


def test_each_model_is_scored(simulated_home):
    scored = query(simulated_home, "select model, variant, metric from model_scores where low < high").rows()
    assert {
        ("xg", "fitted", "auc"),
        ("xg", "fitted", "brier"),
        ("xpass", "trees", "worst_zone_error"),
        ("xpass", "logistic", "auc"),
        ("action_xt", "value", "predicted_over_observed"),
    } <= set(scored)
    assert query(simulated_home, "from xpass_by_zone").height == 18


@pytest.mark.parametrize("page", ["chains.md", "passing.md"])
def test_the_documented_queries_find_rows(simulated_home, page):
    queries = re.findall(
        r"```sql\n(.*?)```", (ROOT / "docs/reference/models" / page).read_text(encoding="utf-8"), re.S
    )
    assert queries
    assert all(query(simulated_home, sql).height for sql in queries)
