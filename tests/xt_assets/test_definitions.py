import dagster as dg
import pytest

from tests.command import query
from tests.homes import assert_same_tables, tables
from xt_assets.definitions import build_definitions
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.tables.matches import MATCHES


def materialize(home, *names, partition=None):
    definitions = build_definitions(Home(home))
    return dg.materialize(
        definitions.assets, selection=list(names), partition_key=partition, resources=definitions.resources
    )


def test_the_code_location_loads_for_a_home_that_does_not_exist(tmp_path):
    definitions = build_definitions(Home(tmp_path / "none"))
    dg.Definitions.validate_loadable(definitions)
    specs = {spec.key.path[0]: spec for spec in definitions.resolve_all_asset_specs()}
    assert {
        "raw_matches",
        "actions",
        "league_matrices",
        "pooled_matrix",
        "leaderboards",
        "report",
    } <= specs.keys()
    assert all(spec.description and spec.group_name for spec in specs.values())
    assert all(dep.asset_key.path[0] in specs for spec in specs.values() for dep in spec.deps)
    (schedule,) = definitions.schedules
    assert schedule.default_status is dg.DefaultScheduleStatus.RUNNING
    assert not (tmp_path / "none").exists()


def test_one_partition_materialises_with_its_checks_and_metadata(own_home):
    for table in ("events", "actions", "player_ratings"):
        (own_home / f"lake/{table}/simulated-north/2023-24.parquet").unlink()
    key = dg.MultiPartitionKey({"league": "simulated-north", "season": "2023-24"})

    result = materialize(own_home, "matches", "actions", "season_matrices", "player_ratings", partition=key)

    shown = {
        event.asset_key.path[0]: event.materialization.metadata
        for event in result.get_asset_materialization_events()
    }
    assert shown["matches"]["dagster/row_count"].value == 56
    assert shown["season_matrices"]["calibrated"].value.startswith("![calibrated-")
    assert len(shown["player_ratings"]["top_players"].value.splitlines()) == 7
    assert {
        check.check_name: check.passed for check in result.get_asset_check_evaluations()
    } == dict.fromkeys(
        (
            "possible_speeds",
            "goals_match_score",
            "direction_of_play",
            "minutes_add_up",
            "carries_per_match",
            "matrix_shape",
        ),
        True,
    )


def test_materialising_one_mart_drops_no_table(own_home):
    before, file = tables(own_home), (own_home / "xt.duckdb").resolve()
    materialize(own_home, "careers")
    assert (own_home / "xt.duckdb").resolve() != file
    assert_same_tables(tables(own_home), before)


def test_a_failed_dbt_test_leaves_the_last_good_database(own_home):
    lake, season = Home(own_home).lake, Partition("simulated-north", "2023-24")
    matches, file = lake.read(MATCHES, season), (own_home / "xt.duckdb").resolve()
    wrong_scores = matches.with_columns(home_goals=matches["home_goals"] + 1)
    lake.write(MATCHES, season, wrong_scores, lake.stamp(MATCHES, season).fingerprint)
    with pytest.raises(XtError, match=r"last good database stays.*goals_add_up_to_the_score"):
        materialize(own_home, "coverage")
    assert (own_home / "xt.duckdb").resolve() == file
    assert query(own_home, "from matches").height == 224


def test_checks_run_alone_over_every_partition(own_home):
    definitions = build_definitions(Home(own_home))
    checks = dg.AssetSelection.checks_for_assets("actions")
    result = dg.materialize(definitions.assets, selection=checks, resources=definitions.resources)
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True]
