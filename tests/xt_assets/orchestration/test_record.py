"""Dagster's record is true. XT_STEPS=100 makes the random test a long one, and XT_SEED another."""

import os
import random
import shutil
from collections import Counter
from contextlib import suppress

import dagster as dg
import pytest

from tests.dagster_runs import materialize, not_in_sync, watch
from tests.homes import lake_files
from xt_assets.orchestration.history.instance import open_instance
from xt_assets.orchestration.history.partitions import NAME, partition_key
from xt_assets.orchestration.launch import build_home
from xt_assets.orchestration.publishing.contents import is_published
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.status import home_status
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.simulated.source import Simulated, fill_home
from xt_resources.storage.home import Home

LEAGUES = ("simulated-north", "simulated-south")


def assets_of(steps):
    return {
        (table.name, partition_key(each))
        for step, partitions in steps
        for table in step.writes
        for each in partitions
    }


def written(home):
    files = {name.removesuffix(".parquet"): time for name, time in lake_files(home).items()}
    return files | {
        "database": (home / "xt.duckdb").resolve(),
        "report": (home / "report/.written.json").stat().st_mtime_ns,
    }


def recorded(instance, since):
    """The files that the materialisations since then are of. The marts are in the database's file."""
    names = [*(table.name for step in all_steps() for table in step.writes), "database", "report"]
    files = Counter()
    for name in names:
        found = instance.fetch_materializations(
            dg.AssetRecordsFilter(dg.AssetKey(name), after_storage_id=since), 99
        )
        for event in (record.asset_materialization for record in found.records):
            league = event.metadata["league"].value if "league" in event.metadata else None
            files["/".join(filter(None, (name, event.partition, league)))] += 1
    return files


def assert_dagster_agrees_with_status(home, instance):
    lake = Freshness(Home(home))
    due = assets_of((step, lake.due(step)) for step in all_steps())
    unsynced = not_in_sync(home, instance, due | {("database", None), ("report", None)})
    assert unsynced - {("database", None), ("report", None)} == assets_of(lake.stale().items())
    states = {f"{line.league}/{line.season}": line.state for line in home_status(Home(home))[0]}
    assert set(instance.get_dynamic_partitions(NAME)) == states.keys()
    assert all(states[key] in ("stale", "failed") for _, key in unsynced if key)
    assert (set(states.values()) == {"up to date"}) == (not unsynced)
    assert (("database", None) in unsynced) == (not is_published(lake))
    return unsynced


@pytest.mark.slow
def test_after_anything_at_all_the_record_matches_the_files_and_the_status(own_small_home, monkeypatch):
    home, chance = own_small_home, random.Random(int(os.environ.get("XT_SEED", 1)))
    settings, rounds, unreadable, read = (
        (home / "xt.toml").read_text(encoding="utf-8"),
        Counter(),
        set(),
        Simulated.read,
    )
    monkeypatch.setattr(
        Simulated, "read", lambda self, at, of: 1 / 0 if of in unreadable else read(self, at, of)
    )

    def add_a_round(season=None):
        season = season or Partition(chance.choice(LEAGUES), chance.choice(["2023-24", "2024-25"]))
        rounds[season] += 1
        fill_home(Home(home), [season.league], [season.season], teams=4, rounds=2 + rounds[season])

    def edit_a_setting():
        edits = [
            '[ratings]\nrecipe = "singh"',
            '[ratings]\nmatrix = "league"',
            '[recipes.mine]\nzones = "4x3"',
            "",
        ]
        (home / "xt.toml").write_text(
            f"{settings}\n{chance.choice(edits)}\n[http]\nretries = {chance.randrange(9)}", encoding="utf-8"
        )

    def materialize_some():
        stale = [step.writes[-1].name for step in Freshness(Home(home)).stale()]
        names = {
            *stale[:1],
            *(
                chance.choice(step.writes).name
                for step in chance.sample(all_steps(), 6)
                if not step.evaluation and step not in Freshness(Home(home)).unused_steps()
            ),
        }
        materialize(
            home,
            *sorted(names),
            partition=chance.choice([None, *map(partition_key, Freshness(Home(home)).seasons)]),
            job=chance.choice(["Build", "__ASSET_JOB"]),
        )

    def break_or_mend_a_league():
        unreadable.symmetric_difference_update({season := Partition(LEAGUES[0], "2023-24")})
        add_a_round(season)

    def build():
        with suppress(XtError):
            build_home(Home(home), Listener())
        assert {
            each for partitions in Freshness(Home(home)).stale().values() for each in partitions
        } <= unreadable

    actions = [add_a_round, edit_a_setting, materialize_some, materialize_some, break_or_mend_a_league]
    chance.shuffle(actions)
    actions += [build, *chance.choices([*actions, build], k=int(os.environ.get("XT_STEPS", 0)))]
    with open_instance(Home(home)) as instance:
        cursor, seen = watch(home, instance), []
        assert not assert_dagster_agrees_with_status(home, instance)
        for action in actions:
            before, since = written(home), instance.event_log_storage.get_maximum_record_id()
            action()
            cursor = watch(home, instance, cursor)
            changed = Counter(name for name, mark in written(home).items() if before.get(name) != mark)
            assert recorded(instance, since) == changed, action.__name__
            seen.append((len(changed), len(assert_dagster_agrees_with_status(home, instance))))
    assert any(files for files, _ in seen) and any(unsynced for _, unsynced in seen)


@pytest.mark.slow
def test_a_new_history_learns_what_is_there(own_small_home):
    home = own_small_home
    shutil.rmtree(home / "dagster")
    fill_home(Home(home), ["simulated-north"], ["2023-24"], teams=4, rounds=3)
    with open_instance(Home(home)) as instance:
        watch(home, instance)
        assert assert_dagster_agrees_with_status(home, instance) == {
            ("raw_matches", "simulated-north/2023-24"),
            ("database", None),
        }
