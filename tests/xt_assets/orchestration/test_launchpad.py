"""The job `Fetch`, launched with what its launchpad holds, against a site on loopback."""

import dagster as dg
import pytest

from tests.dagster_runs import QUIET, checked, failure
from tests.homes import configure
from tests.open_data import wyscout_routes
from tests.site import Reply, Site
from xt_assets.orchestration.history.instance import open_instance
from xt_assets.orchestration.history.partitions import NAME
from xt_assets.orchestration.history.runs import ORIGIN, SCHEDULE
from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.competitions import TOP_FIVE
from xt_resources.storage.home import Home


@pytest.fixture
def launch(tmp_path):
    """Gives a function that runs `Fetch` with some fields of its launchpad changed, and returns the run's events."""

    def run(tags=None, **changed):
        job = build_definitions(Home(tmp_path)).resolve_job_def("Fetch")
        config = job.run_config["resources"]["fetching"]["config"] | changed
        with open_instance(Home(tmp_path)) as instance:
            typed = QUIET | {"resources": {"fetching": {"config": config}}}
            run_id = job.execute_in_process(typed, instance, tags=tags, raise_on_error=False).run_id
            return [entry.dagster_event for entry in instance.all_logs(run_id) if entry.dagster_event]

    return run


def test_source_wyscout_fetches_the_five_leagues_and_a_build_follows(launch, tmp_path):
    with Site(wyscout_routes()) as site:
        configure(tmp_path, f'[wyscout]\nbase_url = "{site.url}"')
        run = launch(source="wyscout")

    home, seasons = Home(tmp_path), {f"{league}/2017-18" for league in TOP_FIVE}
    assert any(event.is_job_success for event in run)
    assert checked(run) == {("fetched", each): True for each in seasons} | {("all_fetched", None): True}
    assert {"/".join(each) for each in home.raw("wyscout").partitions()} == seasons
    assert "wyscout" in home.settings.fetched_sources()
    definitions = build_definitions(home)
    with (
        open_instance(home) as instance,
        dg.build_sensor_context(instance, definitions=definitions) as context,
    ):
        (request,) = definitions.resolve_sensor_def("build_after_fetch").evaluate_tick(context).run_requests
        assert set(instance.get_dynamic_partitions(NAME)) == seasons and request.tags[ORIGIN] == "UI"


def test_a_failed_fetch_is_a_red_check_of_the_whole_asset(launch, tmp_path):
    with Site(wyscout_routes()) as site:
        configure(tmp_path, f'[http]\nretries = 0\n[wyscout]\nbase_url = "{site.url}"')
        launch(source="wyscout", leagues=["la-liga"])
        site.block("/files/", Reply(status=500))
        run = launch(source="wyscout", leagues=["serie-a"])
    assert "500" in failure(run) and checked(run)["all_fetched", None] is False


def test_a_fetch_with_no_source_fails_unless_the_schedule_started_it(launch):
    assert "no source is switched on" in failure(launch())
    assert any(event.is_job_success for event in launch({ORIGIN: SCHEDULE}))
