"""Builds on machines that are not set up as ours are."""

import shutil

import dagster as dg
import pytest
import yaml

from tests.command import ROOT, query, xt
from tests.homes import configure
from tests.site import Site
from xt_assets.orchestration.history.instance import dagster_home, open_instance
from xt_assets.orchestration.launch import build_home
from xt_assets.orchestration.publishing.dbt_project import parsed_project
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.status import home_status
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.system import user_id


@pytest.mark.slow
def test_an_odd_path_a_dbt_target_and_nowhere_to_cache_stop_no_build(small_home, tmp_path):
    home = shutil.copytree(small_home, tmp_path / "my [new] home%20#", symlinks=True)
    for name in ("dagster", "published"):
        shutil.rmtree(home / name)
    (home / "xt.duckdb").unlink()
    (tmp_path / "file").touch()  # No one can make a folder in a file, not even root.
    spare = tmp_path / f"expected-threat-{user_id()}-dbt"  # Filled beforehand, only to save parsing it again.
    shutil.copytree(parsed_project(), spare / parsed_project().name)
    nowhere = str(tmp_path / "file" / "user")

    xt(
        home,
        "build",
        env={
            "DBT_TARGET": "prod",
            "DBT_PROFILES_DIR": nowhere,
            "HOME": nowhere,
            "XDG_CACHE_HOME": nowhere,
            "TMPDIR": str(tmp_path),
        },
    )

    assert query(home, "from matches").height == 32
    assert [path.name for path in tmp_path.glob("my*")] == [home.name]
    with dagster_home(Home(home)) as folder, dg.DagsterInstance.from_config(str(folder)) as instance:
        assert not instance.telemetry_enabled
        assert [run.is_success for run in instance.get_runs()] == [True]


def test_a_path_that_duckdb_would_misread_is_named_with_its_cure(own_small_home):
    home = own_small_home.rename(own_small_home.with_name("why?"))
    with pytest.raises(XtError, match=r"a path with a \? in it. Rename"):
        build_home(Home(home), Listener())


def test_telemetry_is_off_under_dagster_dev():
    assert yaml.safe_load((ROOT / "dagster.yaml").read_text(encoding="utf-8"))["telemetry"] == {
        "enabled": False
    }


@pytest.mark.slow
@pytest.mark.parametrize("file", ["history/runs.db", "history/event_log.db", "history"])
def test_a_damaged_history_is_named_with_its_cure(own_small_home, file):
    damaged = own_small_home / "dagster" / file
    shutil.rmtree(damaged, ignore_errors=True)
    damaged.write_bytes(b"not a database" * 999)
    with pytest.raises(XtError, match=r"dagster is damaged\. Delete that folder"):
        build_home(Home(own_small_home), Listener(), force=True)
    shutil.rmtree(own_small_home / "dagster")
    with open_instance(Home(own_small_home)) as instance:
        assert instance.get_runs() == []


def test_a_list_of_competitions_that_cannot_be_fetched_shows_in_the_status(tmp_path):
    with Site() as site:
        configure(tmp_path, f'[statsbomb]\nfetch = true\nleagues = ["world-cup"]\nbase_url = "{site.url}"')
        with pytest.raises(XtError) as failed:
            build_home(Home(tmp_path), Listener())
    assert f"The last build failed. {failed.value}" in home_status(Home(tmp_path))[1]
