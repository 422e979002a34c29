"""`xt ui` with the real daemon, against a site on loopback."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import date

import psutil
import pytest
import requests

from tests.command import ROOT, free_port, query, wait_for, xt, xt_rows
from tests.homes import configure, lake_files
from tests.site import Reply
from tests.whoscored_site import NOT_STARTED, WhoScoredSite, simulated
from xt_resources.competitions import running_season, split_season

pytestmark = pytest.mark.slow

RUNNING = running_season(date.today())
FINISHED = split_season(int(RUNNING[:4]) - 2)
LEAGUES = {"north": (900, 1), "south": (900, 2)}
SCHEDULES = (
    "{ repositoriesOrError { ... on RepositoryConnection { nodes { schedules { scheduleState { id } } } } } }"
)


@contextmanager
def ui(home):
    """Yields a function that asks the UI a GraphQL query."""
    port = free_port()
    command = [sys.executable, "-m", "xt_assets", "ui", "--port", str(port), "--home", str(home)]
    server = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)
    try:
        assert any(f"127.0.0.1:{port}" in line for line in server.stderr)
        yield lambda text: requests.post(
            f"http://127.0.0.1:{port}/graphql", json={"query": text}, timeout=120
        ).json()["data"]
    finally:
        family = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGINT)
        status = server.wait(60)
    alive = psutil.wait_procs(family, timeout=15)[1]
    assert status == 0 and not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]


def test_the_schedule_adds_matches_outlasts_a_failing_league_and_crosses_the_end_of_a_season(tmp_path):
    def held():
        rows = query(tmp_path, "select league, season, matches_held, is_training from coverage").rows()
        return {(league, season): (matches, is_training) for league, season, matches, is_training in rows}

    def ended(ask, job):
        """The newest run that the daemon or the UI launched, once it has ended."""
        fields = "runId status tags { key value } stepStats { stepKey status }"
        runs = ask(
            f'{{ runsOrError(filter: {{pipelineName: "{job}"}}) {{ ... on Runs {{ results {{ {fields} }} }} }} }}'
        )
        for run in runs["runsOrError"]["results"][:1]:
            run["tags"] = {tag["key"]: tag["value"] for tag in run["tags"]}
            is_new = run["runId"] not in seen and run["tags"].get("xt/origin") != "command line"
            if is_new and run["status"] in ("SUCCESS", "FAILURE"):
                seen.add(run["runId"])
                return run
        return None

    def not_fetched(ask):
        found = ask(
            '{ assetNodeOrError(assetKey: {path: ["raw_matches"]}) { ... on AssetNode { assetChecksOrError {'
            " ... on AssetChecks { checks { name partitionStatuses {"
            " ... on AssetCheckDefaultPartitionStatuses { failedPartitions } } } } } } } }"
        )
        checks = found["assetNodeOrError"]["assetChecksOrError"]["checks"]
        (check,) = (check for check in checks if check["name"] == "fetched")
        return check["partitionStatuses"]["failedPartitions"]

    seen = set()

    def play(league, rounds):
        site.add(league, RUNNING, simulated(league, RUNNING), status=NOT_STARTED)
        site.add(league, RUNNING, simulated(league, RUNNING, rounds=rounds))

    with WhoScoredSite() as site:
        site.ids |= LEAGUES
        configure(
            tmp_path,
            site.settings({"retries": 0}, fetch=True, leagues=[*LEAGUES], seasons=[FINISHED, RUNNING]),
        )
        for league, (region, tournament) in LEAGUES.items():
            configure(
                tmp_path,
                f"[leagues.{league}]\nwhoscored_region = {region}\nwhoscored_tournament = {tournament}",
            )
            site.add(league, FINISHED, simulated(league, FINISHED))
        configure(tmp_path, '[schedule]\ncron = "* * * * *"\n[shortlists.best]\nlimit = 1')
        # So few matches would otherwise be topped up from the running season.
        usual = (tmp_path / "xt.toml").read_text(encoding="utf-8")
        configure(tmp_path, f'[training]\nseasons = ["{FINISHED}"]')
        play("south", 1)
        xt(tmp_path, "build", status=None)  # The north's new season is not on the site yet.
        before, matrix = (
            lake_files(tmp_path),
            query(tmp_path, "select distinct matrix_id from player_ratings").item(),
        )
        play("north", None)
        site.fail_league("south")
        site.block(rf"/tournaments/{site.seasons.index(('south', RUNNING)) + 1}00/", Reply(status=500))

        with ui(tmp_path) as ask:
            failed = wait_for(lambda: ended(ask, "Fetch"))
            # Or the next minute's run would mend it.
            (repository,) = ask(SCHEDULES)["repositoriesOrError"]["nodes"]
            schedule = repository["schedules"][0]["scheduleState"]["id"]
            ask(f'mutation {{ stopRunningSchedule(id: "{schedule}") {{ __typename }} }}')
            assert (failed["status"], failed["tags"]["dagster/schedule_name"]) == (
                "FAILURE",
                "weekly_rebuild",
            )
            assert failed["tags"]["xt/league"] == "north, south"
            built = wait_for(lambda: ended(ask, "Build"))
            assert (built["status"], built["tags"]["xt/origin"]) == ("SUCCESS", "schedule")
            messages = "... on EventConnection { events { ... on MessageEvent { message } } }"
            log = ask(f'{{ logsForRun(runId: "{built["runId"]}") {{ {messages} }} }}')
            assert "Shortlist best: 1 player." in str(log)
            assert not_fetched(ask) == [f"south/{RUNNING}"]
            assert held()["north", RUNNING] == (12, False)
            states = {(row["league"], row["season"]): row["state"] for row in xt_rows(tmp_path, "status")}
            assert [place for place, state in states.items() if state == "failed"] == [("south", RUNNING)]
            after = lake_files(tmp_path)
            lasting = [
                name
                for name in before
                if FINISHED in name or re.search("pooled|league_matrices|_model", name)
            ]
            assert {"xpass_model.parquet", "xg_model.parquet"} < set(lasting)
            assert [name for name in lasting if before[name] != after[name]] == []

            play("south", None)
            (tmp_path / "xt.toml").write_text(usual, encoding="utf-8")
            site.mend()
            again = f'reexecutionParams: {{parentRunId: "{failed["runId"]}", strategy: FROM_FAILURE}}'
            ask(f"mutation {{ launchRunReexecution({again}) {{ __typename }} }}")
            mended = wait_for(lambda: ended(ask, "Fetch"))
            step = f"fetch_season[whoscored_south_{RUNNING.replace('-', '_')}]"
            assert mended["stepStats"] == [{"stepKey": step, "status": "SUCCESS"}]
            assert wait_for(lambda: ended(ask, "Build"))["status"] == "SUCCESS"
            assert not_fetched(ask) == []

    assert set(held().values()) == {(12, True)}
    assert query(tmp_path, "select bool_and(is_finished) from training_set").item()
    assert query(tmp_path, "select distinct matrix_id from player_ratings").item() != matrix
    assert {row["state"] for row in xt_rows(tmp_path, "status")} == {"up to date"}
    assert {row["matrix_id"] for row in xt_rows(tmp_path, "matrix", "show", matrix)} == {matrix}


def test_a_mistake_in_the_schedule_is_one_line(tmp_path):
    configure(tmp_path, '[schedule]\ncron = "Tuesdays"')
    (line,) = xt(tmp_path, "ui", status=1).stderr.splitlines()
    assert "schedule.cron" in line
