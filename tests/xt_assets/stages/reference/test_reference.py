"""The shipped models, and homes that lean on them."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest

import expected_threat as xt
from benchmarks import small_homes
from tests.command import query
from tests.homes import configure, update_lake
from tests.open_data import import_into, make_home
from tests.played import move
from xt_assets.orchestration.ship_reference import check
from xt_assets.stages.learning.allowances import ALLOWANCES
from xt_assets.stages.learning.model import Model, load, store
from xt_assets.stages.learning.reference import SHIPPED, STANDS_ALONE, Reference
from xt_assets.stages.passing.features import PRESSURE_TERMS
from xt_assets.stages.reference.assets import share_of_shots_modelled
from xt_assets.stages.reference.models import MODEL_TABLES
from xt_assets.stages.shots import features
from xt_assets.stages.shots.model import value_shots
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.arrivals import count_arrivals, total_arrivals
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.reference import reference_counts, shipped
from xt_assets.stages.threat.solver import Chain, prepared
from xt_assets.stages.threat.values import with_values
from xt_resources import code_version
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings import Settings
from xt_resources.settings.models import Recipe
from xt_resources.source_names import source_names
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home
from xt_resources.tables.threat import ARRIVALS

XG, XT = Reference.of("xg"), Reference.of("xt")

REFIT = "Fit the reference again: see docs/reference/models/reference-models.md."
REFERENCES = [XT, *MODEL_TABLES]


def inputs_of(model):
    return list(model.weights), model.tree_inputs


@pytest.mark.parametrize("reference", MODEL_TABLES, ids=lambda each: each.name)
def test_a_shipped_model_has_the_inputs_that_the_code_fits(simulated_home, reference):
    parts = reference.parts()
    own = load(Home(simulated_home).lake.read(MODEL_TABLES[reference], Partition()))
    if reference == XG:  # Each home picks its own design.
        own["shots"] = Model(0.0, dict.fromkeys(features.TERMS, 0.0), features.INPUTS)
    assert parts.keys() == {part for part in own if part not in ("fold 1", "fold 2")}, REFIT
    assert all(inputs_of(model) == inputs_of(own[part]) for part, model in parts.items()), REFIT


def test_the_shipped_counts_are_of_the_recipes_that_the_code_has():
    recipes = Settings().recipes
    assert shipped().keys() == recipes.keys(), REFIT
    for name, (recipe, zones, _) in shipped().items():
        assert recipe.choices() == recipes[name].choices() and zones == recipes[name].layout, REFIT
    assert shipped()["calibrated"][2].arrivals.shape[1] == len(ARRIVALS), REFIT


def test_the_shipped_files_are_small_credited_and_fingerprinted():
    files = {each.file for each in REFERENCES} | {SHIPPED / "README.md"}
    assert set(SHIPPED.iterdir()) == files <= set(code_version._data_files(SHIPPED.parent))
    assert sum(file.stat().st_size for file in files) < 2_000_000
    assert "CC BY 4.0" in (SHIPPED / "README.md").read_text(encoding="utf-8")


def test_only_the_public_data_can_become_the_reference(simulated_home):
    with pytest.raises(XtError, match="Wyscout's public data alone"):
        check(Home(simulated_home))


@pytest.mark.parametrize("reference", REFERENCES, ids=lambda each: each.name)
def test_the_share_falls_to_nothing_without_a_jump(reference):
    shares = [reference.share_at(matches) for matches in range(2 * STANDS_ALONE)]
    assert shares[1] > 0.98 and 0 < shares[STANDS_ALONE - 1] < 1e-4 and not any(shares[STANDS_ALONE:])
    assert all(0 <= before - after < 0.2 for before, after in pairwise(shares))


def test_a_stored_model_blends_its_log_odds_with_the_references():
    blend = Model(1.0, {"x": 2.0}, reference=Model(-3.0), share=0.25)
    assert load(store({"": blend}))[""].log_odds(pl.DataFrame({"x": [2.0]})) == pytest.approx([3.0])


@pytest.mark.parametrize(
    "choices",
    [{"zones": "juego-de-posicion"}, {"zones": "21x17", "horizon": 9}, {"failed_move": "moves_ball"}],
    ids=str,
)
def test_a_recipe_of_ones_own_gets_the_reference_on_its_zones(choices):
    recipe = Recipe.model_validate(choices)
    lent = reference_counts(recipe)
    surface = Chain(prepared(lent.counts, recipe), recipe).xt()[:, 0]
    own_half, midfield, box = surface[recipe.layout.locate(np.array([20.0, 65, 97]), np.full(3, 34.0))]
    assert 0 < own_half < midfield < 0.08 < box < 0.4
    assert (lent.arrivals is not None) == recipe.knows_arrivals


def published(home, table):
    return pl.read_parquet(next(home.glob(f"lake/{table}/**/*.parquet"), home / f"lake/{table}.parquet"))


@pytest.mark.slow
def test_one_match_is_valued_by_the_reference_unless_that_is_switched_off(tmp_path):
    fill_home(Home(tmp_path), ["simulated-north"], ["2022-23"], teams=4, rounds=1)
    max(tmp_path.glob("raw/**/[0-9]*.zst")).unlink()
    lake, _ = update_lake(tmp_path)
    assert not [note for note in lake.notes() if "Too few shots" in note]
    shares = published(tmp_path, "reference_shares")
    assert set(shares["model"]) == {each.name for each in REFERENCES} and shares["share"].min() > 0.98

    actions = published(tmp_path, "actions")
    with_no_home = xt.value_actions(actions)
    assert with_no_home["xg"].drop_nulls().to_list() == pytest.approx(
        published(tmp_path, "shot_values")["xg"].to_list()
    )
    for name, table in (("xt", "action_values"), ("goals_added", "goals_added_values")):
        both = pl.DataFrame({"a": with_no_home[name], "b": published(tmp_path, table)[name]}).filter(
            actions["type"] != "save"
        )
        assert both.select(pl.corr("a", "b")).item() > 0.95
    matrices = published(tmp_path, "pooled_recipes").drop_nulls("reference_share")
    assert matrices["recipe"].to_list() == ["calibrated"]

    configure(tmp_path, "[training]\nreference = false")
    update_lake(tmp_path)
    assert published(tmp_path, "reference_shares").rows() == [("xt", 1, 0.0)]
    assert published(tmp_path, "shot_values").is_empty()


def test_an_answer_says_whose_matches_its_models_come_from(small_home, simulated_home):
    small, large = xt.open(small_home), xt.open(simulated_home)
    for answer in (small.top(), small.sql("select 1"), small.matrix(), small.actions()):
        assert answer.caption.credit.count("Wyscout") == 1
        assert "own 24 matches, the models lean on the reference: xT 76%" in answer.caption.credit
    assert large.top().caption.credit.endswith("invented. Models: fitted on this home's own 224 matches.")


@pytest.mark.parametrize(("recorded", "share"), [([0.1, 0.2], 0), ([0.1, None], 0.5), ([None, None], 1)])
def test_a_providers_own_xg_owes_the_reference_nothing(recorded, share):
    actions = move(*((1, "shot", {"recorded_xg": xg}) for xg in recorded), (1, "pass"))
    assert share_of_shots_modelled(actions) == share


@pytest.mark.parametrize("matches", [1, 10, 40])
def test_few_real_matches_are_valued_as_the_whole_home_values_them(whoscored_home, matches):
    some = f"select match_id from matches where season = '2022-23' order by kickoff desc, 1 limit {matches}"
    held = query(whoscored_home, f"from actions where match_id in ({some}) order by match_id, action_no")
    actions, recipe = moves.with_outcomes(held), Recipe()
    xg = held.select("match_id", "action_no", xg=xt.value_actions(held)["xg"])
    by_match, shots = count_zones(actions, recipe)
    tally = Tally().add(
        "few",
        MatchCounts.of(by_match, shots.join(xg, on=["match_id", "action_no"]), recipe),
        total_arrivals(count_arrivals(actions, recipe), xg, recipe),
    )
    reference = reference_counts(recipe).beside(matches, XT.share_at(matches))
    matrix = XtMatrix.of(fit_matrix("few", "pooled", recipe, tally, reference=reference))
    both = with_values(actions, matrix).select("xt", whole=held["xt"])
    assert both.select(pl.corr("xt", "whole")).item() > 0.95


def test_an_allowance_adjusts_only_inputs_that_the_reference_has():
    references = {each.name: each for each in MODEL_TABLES}
    for source, allowance in ALLOWANCES.items():
        assert source in source_names()
        for (name, part), added in allowance.log_odds.items():
            # Expected passing's reference is trees, beside which these terms are worked out.
            inputs = PRESSURE_TERMS if name == "xpass" else references[name].parts()[part].weights
            assert added.weights.keys() <= set(inputs), REFIT


def test_a_small_home_allows_for_its_provider(tmp_path, real_data):
    home = make_home(tmp_path)
    import_into(home, "whoscored", real_data / "whoscored/la-liga/2023-24")
    update_lake(home.root)
    shots = features.shot_features(published(home.root, "actions"))
    allowed, plain = (
        value_shots(XG.parts(each), shots)["xg"].sum() for each in (ALLOWANCES["whoscored"], None)
    )
    assert (
        published(home.root, "shot_values")["xg"].sum() == pytest.approx(allowed) and allowed < 0.95 * plain
    )


@pytest.mark.parametrize("season", ["2022-23", "2024-25"])
def test_homes_of_ten_opta_matches_get_the_large_homes_totals(whoscored_home, season):
    assert season not in small_homes.FITTED_ON
    some = "select match_id from matches where season = ? order by kickoff, 1 limit 50"
    held = query(
        whoscored_home, f"from actions where match_id in ({some}) order by match_id, action_no", season
    )
    ratios = small_homes.judge(held, ALLOWANCES["whoscored"]).mean().row(0, named=True)
    assert [ratios["xg"], ratios["psxg"]] == pytest.approx([1, 1], abs=0.05)
    assert ratios["through_ball_xt"] == pytest.approx(1, abs=0.15)
