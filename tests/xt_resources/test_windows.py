"""Windows' rules, tried on any system: its refusals are imitated, since Wine and Linux allow more."""

import io
import os
import sys
from pathlib import Path, PureWindowsPath

import pytest

from tests.command import query
from tests.xt_resources.storage.test_versions import client, publish
from xt_assets.cli.options import Format
from xt_assets.cli.output import print_rows
from xt_assets.questions.database import open_database
from xt_resources import files, system
from xt_resources.errors import FileInUse, XtError
from xt_resources.storage.exports import exporting
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(system, "IS_WINDOWS", True)
    monkeypatch.setattr(files, "SECONDS_TO_WAIT", 0.1)


@pytest.fixture
def held(monkeypatch):
    """The files that can be neither renamed nor deleted, each with the number of times that it refuses."""
    refusals = {}

    def guarded(change):
        def attempt(*paths, **options):
            for path in map(Path, paths):
                if refusals.get(path):
                    refusals[path] -= 1
                    raise PermissionError(13, "Access is denied")
            return change(*paths, **options)

        return attempt

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    return refusals


def test_a_publish_waits_for_a_reader_that_soon_leaves(tmp_path, held):
    publish(tmp_path, 1)
    held[tmp_path / "xt.duckdb"] = 2
    assert publish(tmp_path, 2) == []
    assert query(tmp_path, "from version").item() == 2 and not (tmp_path / "xt.duckdb").is_symlink()


def test_a_publish_names_a_reader_that_stays_and_changes_nothing(tmp_path, held):
    publish(tmp_path, 1)
    before = sorted(tmp_path.rglob("*"))
    held[tmp_path / "xt.duckdb"] = 999
    with client(tmp_path, "read-only"), pytest.raises(FileInUse, match=r"xt\.duckdb is open in ") as refused:
        publish(tmp_path, 2)
    assert "(process " in str(refused.value)
    assert sorted(tmp_path.rglob("*")) == before and Versions(Home(tmp_path)).contents() == {"number": 1}
    held.clear()
    assert publish(tmp_path, 2) == [] and query(tmp_path, "from version").item() == 2


def test_a_users_table_stays_with_its_database_while_that_cannot_be_moved(tmp_path, held):
    publish(tmp_path, 1)
    with client(tmp_path, "read-write") as run:
        run("create table mine as select 42")
    held[tmp_path / "xt.duckdb"] = 999
    with pytest.raises(FileInUse):
        publish(tmp_path, 2)
    assert query(tmp_path, "from mine").item() == 42
    held.clear()
    assert "(mine)" in publish(tmp_path, 2)[0]


def test_an_old_version_that_is_open_is_cleared_by_a_later_build(tmp_path, held):
    publish(tmp_path, 1)
    (old,) = tmp_path.glob("published/*/xt.duckdb")
    held[old] = 999
    assert "still open" in publish(tmp_path, 2)[0]
    held.clear()
    assert Versions(Home(tmp_path)).retire_old() == [] and not old.parent.exists()


def test_a_database_that_a_writer_has_locked_is_not_called_damaged(tmp_path, monkeypatch):
    publish(tmp_path, 1)
    home, real_open = Home(tmp_path), Path.open
    home.database.write_bytes(b"DuckDB fails on this, and not in the words that Linux has for a lock.")

    def locked(path, *given, **options):
        if path == home.database:
            raise PermissionError(13, "Permission denied")
        return real_open(path, *given, **options)

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(XtError, match="open for writing"):
        publish(tmp_path, 2)
    with pytest.raises(XtError, match="open for writing"), open_database(home):
        pass


def test_an_export_that_a_spreadsheet_has_open_is_kept(tmp_path, held):
    file = tmp_path / "top.csv"
    with exporting(Home(tmp_path), file) as draft:
        draft.write_bytes(b"old")
    held[file] = 999
    with pytest.raises(FileInUse, match=r"top\.csv is open in"), exporting(Home(tmp_path), file) as draft:
        draft.write_bytes(b"new")
    assert file.read_bytes() == b"old" and not list(tmp_path.glob(files.DRAFTS))


def test_other_systems_do_not_take_a_refusal_for_an_open_file(tmp_path, held, monkeypatch):
    monkeypatch.setattr(system, "IS_WINDOWS", False)
    held[tmp_path / "file"] = 1
    with pytest.raises(PermissionError, match="denied"):
        files.replace_file(tmp_path / "file", b"")


@pytest.mark.parametrize("name", ["nul.json", "raw/CON/2024-25/1.zst", "xt:90.png", "who?.svg"])
def test_a_name_that_windows_forbids_is_refused(tmp_path, name):
    with pytest.raises(XtError, match="Windows allows no"):
        files.replace_file(tmp_path / "plots" / name, b"")
    assert not list(tmp_path.iterdir())


def test_a_drive_and_a_name_that_only_begins_like_a_devices_are_allowed():
    system.check_name(PureWindowsPath(r"C:\home\raw\conmebol\null.json"))
    assert system.as_typed(PureWindowsPath(r"C:\my home")) == r'"C:\my home"'


def test_redirected_csv_is_utf8_with_single_line_ends(monkeypatch):
    piped = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n", write_through=True)
    monkeypatch.setattr(sys, "stdout", piped)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    system.print_in_utf8()
    print_rows(["player"], [["Modrić"]], Format.CSV)
    assert piped.buffer.getvalue() == "player\r\nModrić\r\n".encode()
