"""Which folders become a home, and storage that is not mounted."""

import shutil

import pytest

from tests.command import xt
from tests.open_data import save
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings import record_fetching
from xt_resources.storage.home import Home

SEASON = Partition("premier-league", "2022-23")


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "theirs",
    [
        "report/index.html",
        "published/drafts/a.md",
        "lake/a.jpg",
        "dagster/dagster.yaml",
        "raw/a.csv",
        "xt.duckdb",
    ],
)
def test_a_folder_with_its_own_files_in_our_places_does_not_become_a_home(tmp_path, theirs):
    before = everything(save(tmp_path, {theirs: b"mine"}))
    with pytest.raises(XtError, match=f"has its own {theirs.split('/')[0]}, .* --home"):
        Home(tmp_path).create()
    with pytest.raises(XtError, match="no home"):
        Home(tmp_path).require()
    assert everything(tmp_path) == before


@pytest.mark.parametrize(
    "files",
    [
        {"notes.md": b"", "downloads/1.json": b"", "raw/.DS_Store": b""},
        {"raw/whoscored/la-liga/2022-23/1.json.zst": b"", "report/index.html": b""},
        {"matrices/imported/singh.json": b'{"matrix_id": "singh-1"}'},
    ],
)
def test_other_files_and_a_home_that_lost_its_settings_are_welcome(tmp_path, files):
    assert Home(save(tmp_path, files)).create().settings_file.exists()


def test_settings_that_are_private_or_linked_stay_so(tmp_path):
    save(tmp_path, {"mine.toml": b""})
    (tmp_path / "mine.toml").chmod(0o600)
    (tmp_path / "xt.toml").symlink_to("mine.toml")
    record_fetching(tmp_path / "xt.toml", "wyscout", [], [])
    assert "fetch = true" in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    assert (tmp_path / "xt.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("link", ["raw", "raw/whoscored", "raw/whoscored/la-liga/2022-23", "lake"])
def test_a_link_to_a_disk_that_is_gone_is_named(tmp_path, link):
    Home(tmp_path).create()
    (tmp_path / link).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / link).symlink_to(tmp_path / "usb")
    with pytest.raises(XtError, match=f"{link} is a link to .*usb, which is not there"):
        Home(tmp_path).raw("whoscored")


@pytest.mark.parametrize("mount", ["raw", "share"])
@pytest.mark.parametrize("leaves_a_folder", [True, False])
def test_storage_that_held_matches_is_never_taken_for_an_empty_home(tmp_path, mount, leaves_a_folder):
    settings = f'[storage]\nurl = "{(tmp_path / mount).as_posix()}"' if mount == "share" else ""
    save(tmp_path, {"xt.toml": settings.encode()})
    Home(tmp_path).raw("whoscored").write(SEASON, "1.json", b"{}")
    save(tmp_path, {"xt.duckdb": b"", "published/20260101T000000000000/contents.json": b"{}"})
    assert Home(tmp_path).raw("whoscored").partitions() == [SEASON]
    shutil.rmtree(tmp_path / mount)
    if leaves_a_folder:
        (tmp_path / mount).mkdir()
    with pytest.raises(XtError, match=r"has held matches\. Mount"):
        Home(tmp_path).raw("whoscored")
    (tmp_path / "xt.duckdb").unlink()
    assert Home(tmp_path).raw("whoscored").is_empty()


def test_one_sources_empty_mount_point_is_named(tmp_path):
    Home(tmp_path).create().raw("understat").write(SEASON, "league.json", b"{}")
    save(tmp_path, {"lake/matches/premier-league/2022-23.parquet": b""})
    (tmp_path / "raw/whoscored").mkdir()
    with pytest.raises(XtError, match=r"raw.whoscored is empty"):
        Home(tmp_path).raw("understat")


@pytest.mark.slow
def test_a_build_without_raw_changes_nothing(own_home):
    shutil.rmtree(own_home / "raw")
    (own_home / "raw").mkdir()
    before = everything(own_home)
    assert "Mount its disk" in xt(own_home, "build", status=1).stderr
    assert everything(own_home) == before
