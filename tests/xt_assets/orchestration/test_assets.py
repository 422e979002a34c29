"""The assets, launched as the Dagster UI launches them."""

import re

import dagster as dg
import pytest

from tests.command import ROOT, query, xt_rows
from tests.dagster_runs import QUIET, checked, failure, materialize, materialized, not_in_sync, watch
from tests.homes import assert_same_tables, configure, lake_files, tables, update_lake
from xt_assets.orchestration.history.instance import open_instance
from xt_assets.orchestration.history.runs import NEEDS_BUILD
from xt_assets.orchestration.launch import build_home
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.status import home_status
from xt_assets.orchestration.ui.automation import remember_schedule
from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.simulated.source import Simulated, fill_home
from xt_resources.storage.home import Home
from xt_resources.tables.matches import MATCHES

NORTH, SOUTH = "simulated-north/2023-24", "simulated-south/2023-24"
OWN_ASSET = """
from __future__ import annotations
from dataclasses import dataclass
import dagster as dg
import polars as pl
from thresholds import GOALS

@dataclass
class Rule:
    least: int

@dg.asset
def high_scoring(context, matches):
    context.add_output_metadata({"by": "me"})
    return dg.Output(matches.filter(pl.col("home_goals") >= Rule(GOALS).least), metadata={"least": GOALS})
"""


def test_the_code_location_loads_for_a_home_that_does_not_exist(tmp_path):
    definitions = build_definitions(Home(tmp_path / "none"))
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    names = {node.key.to_user_string() for node in graph.asset_nodes}
    assert {"raw/matches", "actions", "league_matrices", "leaderboards", "database", "report"} <= names
    assert all(node.description and node.group_name != "default" for node in graph.asset_nodes)
    assert all(node.code_version or node.is_observable for node in graph.asset_nodes)
    # The UI's Materialize buttons take the first.
    assert sorted(job.name for job in definitions.resolve_all_job_defs()) == ["Build", "Fetch", "__ASSET_JOB"]
    (schedule,) = definitions.schedules
    assert schedule.default_status is dg.DefaultScheduleStatus.RUNNING
    assert not (tmp_path / "none").exists()


def test_an_empty_home_publishes_nothing(tmp_path):
    assert "no matches here yet" in failure(materialize(tmp_path, "database"))
    assert not (tmp_path / "xt.duckdb").exists()


@pytest.mark.slow
def test_one_partition_materialises_with_its_checks_and_previews(own_small_home):
    names = ("matches", "rejected_matches", "actions", "season_matrices")
    assert not materialized(materialize(own_small_home, *names, partition=NORTH))

    result = materialize(own_small_home, *names, partition=NORTH, force=True)

    shown = materialized(result)
    assert {partition for _, partition in shown} == {NORTH}
    assert shown["matches", NORTH]["dagster/row_count"].value == 4
    assert shown["actions", NORTH]["seconds"].value > 0
    assert shown["rejected_matches", NORTH]["rejected_matches"].value == 0
    assert shown["season_matrices", NORTH]["calibrated"].value.startswith("![calibrated-")
    steps = [step for step in all_steps() if step.writes[0].name in names]
    assert checked(result) == {
        (name, NORTH): True for name in ("readable", *(c.__name__ for s in steps for c in s.checks))
    }


def test_an_asset_computes_nothing_but_itself(own_small_home):
    (own_small_home / f"lake/events/{NORTH}.parquet").unlink()
    before = lake_files(own_small_home)
    assert "events simulated-north 2023-24, which has not been built" in failure(
        materialize(own_small_home, "actions")
    )
    assert "must be built first: matches simulated-north 2023-24" in failure(
        materialize(own_small_home, "database")
    )
    assert lake_files(own_small_home) == before


@pytest.mark.slow
def test_one_mart_publishes_every_table_and_shows_the_leaders_of_xt_top(own_home):
    before, file = tables(own_home), (own_home / "xt.duckdb").resolve()
    result = materialize(own_home, "careers", job="__ASSET_JOB")
    assert (own_home / "xt.duckdb").resolve() != file
    assert_same_tables(tables(own_home), before)
    preview = materialized(result)["leaderboards", None]["simulated-north"].value.replace("\\", "")
    leaders = xt_rows(own_home, "top", "--league", "simulated-north", "--limit", "5")
    assert [line.split(" | ")[1] for line in preview.splitlines()[-5:]] == [row["player"] for row in leaders]


@pytest.mark.slow
def test_a_failed_dbt_test_is_a_red_check_and_leaves_the_last_good_database(own_small_home):
    lake, season = Home(own_small_home).lake, Partition("simulated-north", "2023-24")
    matches, file = lake.read(MATCHES, season), (own_small_home / "xt.duckdb").resolve()
    wrong_scores = matches.with_columns(home_goals=matches["home_goals"] + 1)
    lake.write(MATCHES, season, wrong_scores, lake.stamp(MATCHES, season).fingerprint)
    update_lake(own_small_home)

    result = materialize(own_small_home, "database")

    assert re.search(r"last good database stays.*goals_add_up_to_the_score", failure(result))
    assert [name for (name, _), passed in checked(result).items() if not passed] == [
        "goals_add_up_to_the_score"
    ]
    assert not materialized(result) and (own_small_home / "xt.duckdb").resolve() == file
    assert any("goals_add_up_to_the_score" in note for note in home_status(Home(own_small_home))[1])


def test_checks_run_alone_over_every_partition(own_small_home):
    definitions = build_definitions(Home(own_small_home))
    checks = dg.AssetSelection.checks_for_assets("actions")
    result = dg.materialize(definitions.assets, selection=checks, resources=definitions.resources).all_events
    assert len({partition for _, partition in checked(result)}) == 4 and all(checked(result).values())


@pytest.mark.slow
def test_a_league_that_cannot_be_read_fails_alone_and_the_rest_are_published(own_small_home, monkeypatch):
    home, read = Home(own_small_home), Simulated.read
    broken = Partition(*NORTH.split("/"))
    monkeypatch.setattr(Simulated, "read", lambda self, at, of: 1 / 0 if of == broken else read(self, at, of))
    fill_home(home, seasons=["2023-24"], teams=4, rounds=3)

    with pytest.raises(XtError, match="simulated-north 2023-24 could not be read"):
        build_home(home, Listener())

    held = query(home.root, "select matches_held from coverage where season = '2023-24' order by league")
    assert held["matches_held"].to_list() == [4, 6]
    with open_instance(home) as instance:
        run = instance.get_runs(limit=1)[0]
        assert (run.job_name, run.is_failure, run.tags["xt/origin"]) == ("Build", True, "command line")
        assert run.tags["xt/league"] == "simulated-north, simulated-south"
        among = {("matches", NORTH), ("matches", SOUTH), ("xg_model", None), ("database", None)}
        assert not_in_sync(home.root, instance, among) == {("matches", NORTH)}


@pytest.mark.slow
def test_the_documented_asset_of_ones_own_is_published_and_follows_the_matches(own_small_home):
    home, page = own_small_home, (ROOT / "docs/reference/own-assets.md").read_text(encoding="utf-8")
    (home / "my_assets.py").write_text(
        re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8"
    )
    configure(home, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    fill_home(Home(home), ["simulated-north"], ["2023-24"], teams=4, rounds=3)

    build_home(Home(home), Listener())

    expected = """
        select count(*), round(sum(xt), 6) from actions
        where type = 'pass' and success and abs(end_y - start_y) > 30"""
    found = query(home, "select sum(switches)::bigint, round(sum(xt), 6) from switches_of_play").row(0)
    assert found == query(home, expected).row(0) and found[0] > 0
    with open_instance(Home(home)) as instance:
        watch(home, instance)
        own = {("switches_of_play", None), ("database", None)}
        assert not not_in_sync(home, instance, own)
        assert len(instance.fetch_materializations(dg.AssetKey("switches_of_play"), 9).records) == 1
        assert {line.state for line in home_status(Home(home))[0]} == {"up to date"}
        with (home / "my_assets.py").open("a") as file:
            file.write("# Edited.\n")
        assert ("switches_of_play", None) in not_in_sync(home, instance, own)
        assert {line.state for line in home_status(Home(home))[0]} == {"not published"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def (", "SyntaxError"),
        ("@dg.asset\ndef leaderboards(): ...", "leaderboards is taken"),
        ("@dg.asset\ndef mine(action): ...", "not a table of the lake. Nearest: actions"),
    ],
)
def test_a_mistake_in_ones_own_assets_is_one_line_and_leaves_the_schedule(tmp_path, text, said):
    (tmp_path / "mine.py").write_text(f"import dagster as dg\n{text}\n", encoding="utf-8")
    configure(tmp_path, '[assets]\nfile = "mine.py"')
    with pytest.raises(XtError, match=said):
        build_definitions(Home(tmp_path))

    definitions = build_definitions(Home(tmp_path), keep_going=True)
    assert [schedule.name for schedule in definitions.schedules] == ["weekly_rebuild"]
    assert said in definitions.sensors[-1].description


def test_a_mistake_in_the_cron_leaves_the_last_good_schedule(tmp_path):
    configure(tmp_path, '[schedule]\ncron = "30 7 * * 1"')
    remember_schedule(Home(tmp_path))
    (tmp_path / "xt.toml").write_text('[schedule]\ncron = "30 7 * *"')
    definitions = build_definitions(Home(tmp_path), keep_going=True)
    assert [schedule.cron_schedule for schedule in definitions.schedules] == ["30 7 * * 1"]
    with pytest.raises(XtError, match=r"schedule\.cron"):
        definitions.sensors[-1](dg.build_sensor_context())


def test_ones_own_asset_can_import_a_neighbour_use_a_dataclass_and_add_metadata(own_small_home):
    (own_small_home / "thresholds.py").write_text("GOALS = 1")
    (own_small_home / "mine.py").write_text(OWN_ASSET, encoding="utf-8")
    configure(own_small_home, '[assets]\nfile = "mine.py"')
    shown = materialized(materialize(own_small_home, "high_scoring"))["high_scoring", None]
    assert (shown["least"].value, shown["by"].value) == (1, "me")

    (own_small_home / "thresholds.py").write_text("GOALS = 100")
    with open_instance(Home(own_small_home)) as instance:
        assert not_in_sync(own_small_home, instance, {("high_scoring", None)})
    shown = materialized(materialize(own_small_home, "high_scoring"))["high_scoring", None]
    assert (shown["least"].value, shown["dagster/row_count"].value) == (100, 0)


def test_a_run_that_names_no_partition_covers_them_all(own_small_home):
    job = build_definitions(Home(own_small_home)).resolve_job_def("Build")
    with open_instance(Home(own_small_home)) as instance:
        config = QUIET | {"resources": {"building": {"config": {"force": True}}}}
        run = job.execute_in_process(config, instance, asset_selection=[dg.AssetKey("zone_counts")])
    assert len({partition for _, partition in materialized(run.all_events)}) == 4


def test_nothing_is_unsynced_after_a_build_though_no_model_has_been_scored(own_small_home):
    graph = build_definitions(Home(own_small_home)).resolve_asset_graph()
    offered = {(key.path[0], None) for key in graph.materializable_asset_keys}
    assert ("raw_understat", None) not in offered and ("raw_matches", None) in offered
    with open_instance(Home(own_small_home)) as instance:
        assert ("xt_scores", None) in offered and not not_in_sync(own_small_home, instance, offered)


def test_a_partitions_page_has_the_top_players_of_xt_top(own_small_home):
    asked = dg.AssetRecordsFilter(dg.AssetKey("player_ratings"), asset_partitions=["simulated-south/2022-23"])
    with open_instance(Home(own_small_home)) as instance:
        (found,) = instance.fetch_observations(asked, limit=1).records
    preview = found.asset_observation.metadata["top players"].value.replace("\\", "")
    leaders = xt_rows(
        own_small_home, "top", "--league", "simulated-south", "--season", "2022-23", "--limit", 5
    )
    assert [line.split(" | ")[1] for line in preview.splitlines()[-5:]] == [row["player"] for row in leaders]


def test_a_run_that_asked_for_the_database_too_early_is_followed_by_one_whole_build(own_small_home):
    home = Home(own_small_home)
    definitions = build_definitions(home)

    def tick(cursor=None):
        with dg.build_sensor_context(instance=instance, cursor=cursor, definitions=definitions) as context:
            return definitions.resolve_sensor_def("build_for_database").evaluate_tick(context)

    with open_instance(home) as instance:
        assert not tick().run_requests
        instance.add_run_tags(instance.get_runs(limit=1)[0].run_id, NEEDS_BUILD)
        (request,) = (asked := tick()).run_requests
        assert {"simulated-north/2022-23", SOUTH} < set(request.tags.values())
        assert not tick(asked.cursor).run_requests
