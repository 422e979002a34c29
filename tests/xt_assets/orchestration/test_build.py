"""A build recomputes exactly what has changed."""

import shutil

import pytest

from tests.command import query, xt, xt_rows
from tests.homes import assert_same_tables, configure, lake_files, publish_anew, tables, update_lake
from tests.reader import site_files
from xt_assets.orchestration.launch import build_home
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps, writer
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.status import home_status
from xt_assets.report.folder import Folder
from xt_assets.report.site import write_report
from xt_resources import code_version as code
from xt_resources.competitions import Partition
from xt_resources.sources.simulated.source import Simulated, fill_home
from xt_resources.storage.home import Home
from xt_resources.tables.matches import MATCHES
from xt_resources.tables.players import PLAYERS
from xt_resources.tables.ratings import PLAYER_RATINGS

NORTH = Partition("simulated-north", "2023-24")


def test_a_moved_home_has_nothing_to_do(own_home):
    before = lake_files(own_home)
    shutil.rmtree(own_home / "dagster")
    assert "Up to date" in xt(own_home, "build").stderr
    assert lake_files(own_home) == before
    assert not (own_home / "dagster").exists()
    assert {row["state"] for row in xt_rows(own_home, "status")} == {"up to date"}


def test_a_build_with_nothing_to_do_removes_the_draft_that_a_killed_one_left(own_small_home):
    (draft := own_small_home / "published/.draft-20240102T030405000000/logs").mkdir(parents=True)
    assert "Up to date" in xt(own_small_home, "build").stderr
    assert not draft.parent.exists()


@pytest.mark.slow
def test_a_match_outside_the_training_set_touches_only_its_partition(own_small_home):
    home = own_small_home
    before, site = lake_files(home), site_files(home / "report")
    parts = Folder(home / "report").record()["parts"]
    fill_home(Home(home), ["simulated-north"], ["2023-24"], teams=4, rounds=3)
    assert [line.state for line in home_status(Home(home))[0]].count("stale") == 1

    configure(home, "[shortlists.best]\nlimit = 1\nmin_minutes = 1\n[shortlists.misspelt]\nlimt = 1")
    said = []
    build_home(Home(home), Listener(said.append), offline=True)

    assert said[-2].startswith("Shortlist best: 1 player. Entered") and "Nearest: limit" in said[-1]
    changed = {name for name, written in lake_files(home).items() if before.get(name) != written}
    assert "player_ratings/simulated-north/2023-24.parquet" in changed
    elsewhere = {name for name in changed if not name.endswith("simulated-north/2023-24.parquet")}
    # contexG's running ratings walk through a league's seasons, so they are held by league.
    by_league = {f"contexg_{name}/simulated-north.parquet" for name in ("ratings", "forecasts")}
    # So do the forecasts.
    by_league |= {f"{name}_forecasts/simulated-north.parquet" for name in ("match", "season")}
    # These choose among every season's rows, so they look again. They find the same, and no model is fitted.
    chosen_again = {f"{table.name}.parquet" for step in all_steps() if step.volatile for table in step.writes}
    # Estimates follow players from season to season and from league to league.
    across = {f"{name}.parquet" for name in ("player_estimates", "league_strengths", "league_translations")}
    # So does who a player is.
    across |= {f"{table.name}.parquet" for table in writer(PLAYERS).writes}
    assert elsewhere - across <= by_league | chosen_again
    assert query(
        home, "select matches_held, is_training from coverage where season = '2023-24' order by league"
    ).row(0) == (6, False)
    assert query(home, "select distinct matrix_id from player_ratings").height == 1

    updated = site_files(home / "report")
    pages = {name for name in updated if name.endswith(".html") and updated[name] != site.get(name)}
    assert len(pages) == 2 and not pages & set(site)
    now = Folder(home / "report").record()["parts"]
    redone = [name for name in now if now[name]["digest"] != parts[name]["digest"]]
    assert redone and not [name for name in redone if "season='2022-23'" in name]
    assert not [name for name in redone if "leagues=('simulated-south',)" in name]
    write_report(Home(home), anew=True)
    assert site_files(home / "report").items() <= updated.items()

    # The marts kept the season before, and are as if they had not.
    assert query(home, "from staging.changed_seasons").rows() == [("2023-24",)]
    updated = tables(home)
    publish_anew(home)
    assert_same_tables(updated, tables(home))


def test_a_setting_recomputes_only_what_depends_on_it(own_small_home):
    configure(own_small_home, '[ratings]\nrecipe = "Athletic"\n[http]\npause_seconds = 9')
    build, ran = update_lake(own_small_home)
    assert {"rating_matrices", "action_values", "ratings"} <= ran.keys()
    assert not {"clean_matches", "actions", "xg_model", "zone_counts", "pooled_matrix"} & ran.keys()
    assert build.home.lake.read(PLAYER_RATINGS, NORTH)["matrix_id"].str.starts_with("athletic-").all()


@pytest.mark.parametrize(
    ("edited", "changes"),
    [
        ("xt_assets/stages/actions/carries.sql", [False, True]),
        ("xt_resources/tables/matches.py", [True, True]),  # It has the size of the pitch.
        ("xt_assets/plots/style.py", [False, False]),
        ("site/polars-99.0.dist-info", [True, True]),
        ("site/matplotlib-99.0.dist-info", [False, False]),
    ],
)
def test_new_code_or_a_new_library_changes_the_version_of_what_uses_it(
    tmp_path, monkeypatch, edited, changes
):
    def versions():
        for cached in (code.code_version, code._file, code._imports, code._folder_digest, code._installed):
            cached.cache_clear()
        return [code.code_version(f"xt_assets.stages.{stage}.assets") for stage in ("ingest", "actions")]

    before = versions()
    for package in ("xt_assets", "xt_resources"):
        shutil.copytree(code._ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "site").mkdir()
    with (tmp_path / edited).open("a") as file:
        file.write(" ")
    with monkeypatch.context() as patch:
        patch.setattr(code, "_ROOT", tmp_path)
        patch.syspath_prepend(tmp_path / "site")
        after = versions()
    assert versions() == before
    assert [old != new for old, new in zip(before, after, strict=True)] == changes


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["deleted", "cut short", "a flipped bit"])
def test_a_damaged_lake_file_is_rebuilt(own_home, damage):
    file = own_home / "lake/actions/simulated-north/2023-24.parquet"
    whole = file.read_bytes()
    file.unlink()
    if damage != "deleted":
        file.write_bytes(
            whole[:5000] + (b"" if damage == "cut short" else bytes([whole[5000] ^ 1]) + whole[5001:])
        )
    assert update_lake(own_home)[1] == {"actions": [str(NORTH)]}
    assert file.read_bytes() == whole


@pytest.mark.slow
def test_a_league_that_cannot_be_read_keeps_its_last_good_rows(own_home, monkeypatch):
    read = Simulated.read
    monkeypatch.setattr(
        Simulated, "read", lambda self, home, of: 1 / 0 if of == NORTH else read(self, home, of)
    )
    configure(own_home, '[training]\nseasons = ["2022-23", "2023-24"]')
    fill_home(Home(own_home), ["simulated-south"], ["2024-25"], teams=8, rounds=1)
    max((own_home / "raw/simulated/simulated-north/2023-24").iterdir()).unlink()

    build, ran = update_lake(own_home)

    assert ran["ratings"] == ["simulated-south 2024-25"]
    assert build.files(MATCHES)[NORTH].rows == 56
    (failed,) = (line for line in home_status(Home(own_home))[0] if line.state == "failed")
    assert failed[:2] == NORTH and "ZeroDivisionError" in failed.problems[0]


@pytest.mark.slow
def test_one_match_and_a_season_of_rejected_matches_break_nothing(tmp_path):
    home = Home(tmp_path)
    fill_home(home, ["simulated-north"], ["2022-23"], teams=2, rounds=1)
    home.raw("simulated").write(NORTH, "7.json", b"null")
    built = xt(tmp_path, "evaluate").stderr
    assert "1 rejected match" in built and "xG model" in built
    assert query(tmp_path, "select match_id, season from rejected_matches").rows() == [(7, "2023-24")]
    assert "match 7 is rejected: the file holds no match data" in xt(tmp_path, "status").stdout
    assert len(xt_rows(tmp_path, "top", "--min-minutes", "0")) == 20
    assert not Freshness(home).stale()


def test_an_empty_home_says_what_to_do(tmp_path):
    assert "xt import" in xt(tmp_path, "build", status=1).stderr
