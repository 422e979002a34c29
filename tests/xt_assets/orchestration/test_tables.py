import pytest

from tests.command import ROOT, query
from xt_assets.orchestration.assets.marts import mart_specs
from xt_assets.orchestration.publishing.dbt_project import manifest
from xt_assets.orchestration.reference import reference
from xt_resources.tables import all_tables
from xt_resources.tables.schema import Scope

PROMISED = {
    "coverage": "league season matches_held matches_expected is_training",
    "actions": "match_id action_no period seconds team_id player_id receiver_id type success is_open_play is_cross "
    "is_recovered start_x start_y end_x end_y possession_no xt xg xpass",
    "xt_matrices": "matrix_id recipe scope zone x0 x1 y0 y1 xt",
    "player_ratings": "team player position minutes matrix_id xt xt_per90 pass_xt_per90 carry_xt_per90 "
    "take_on_xt_per90 possession_adjusted_xt_per90 xg_chain xg_buildup",
    "leaderboards": "league season metric rank league_rank player_id player value",
    "passing_ratings": "player_id player position third passes completed expected_completed",
    "contexg_matches": "source match_id home_team away_team home_xg away_xg home_contexg away_contexg",
    "contexg_teams": "source team xg_for xg_against contexg_for contexg_against",
    "model_scores": "model variant metric value low high n",
}


@pytest.mark.parametrize("table", PROMISED)
def test_the_promised_columns_are_filled(simulated_home, table):
    assert all(
        query(simulated_home, f"select {', '.join(PROMISED[table].split())} from {table}").count().row(0)
    )


def test_every_table_and_column_has_a_comment(simulated_home):
    bare = query(
        simulated_home,
        "select table_name, null from duckdb_tables() where comment is null union all "
        "select table_name, column_name from duckdb_columns() "
        "where not internal and schema_name = 'main' and coalesce(comment, '') = ''",
    )
    assert bare.rows() == []


def test_a_mart_that_keeps_other_seasons_reads_only_what_marks_a_season_as_changed():
    """Loading marks one for a table held by season, for `metrics` and for `player_estimates`."""
    project = manifest()
    specs = mart_specs(project)
    reads = {spec.key.path[0]: {dep.asset_key.path[0] for dep in spec.deps} for spec in specs.values()}
    in_part = {project["nodes"][id_]["name"] for id_ in specs if project["nodes"][id_]["config"]["meta"]}
    marking = {table.name for table in all_tables() if table.scope is Scope.SEASON} | {
        "metrics",
        "player_estimates",
    }
    # Of these two, only `age` and `is_training` depend on another season.
    assert set().union(*(reads[name] for name in in_part)) - in_part - marking == {
        "coverage",
        "player_seasons",
    }


def test_the_docs_are_as_the_declarations_write_them():
    assert (ROOT / "docs/tables.md").read_text(encoding="utf-8").strip() == reference(), "run make docs"


def test_a_whole_season_of_actions_is_published_in_the_order_of_play(whoscored_home):
    actions = query(whoscored_home, "select match_id, action_no from actions where season = '2022-23'")
    assert actions.height > 500_000 and actions.equals(actions.sort("match_id", "action_no"))
