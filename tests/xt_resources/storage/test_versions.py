"""Clients of `xt.duckdb` can neither block a build nor spoil it, and lose nothing to it."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
import xxhash

from tests.command import query, xt
from tests.open_data import save
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions
from xt_resources.system import IS_WINDOWS

replaces_an_open_file = pytest.mark.skipif(IS_WINDOWS, reason="On Windows a client holds up publishing")

CLIENT = """
import duckdb, os, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read-only")
print("open", flush=True)
for statement in sys.stdin:
    print(connection.execute(statement).fetchall(), flush=True)
os._exit(0)  # As a crash would, leaving its log behind.
"""


@contextmanager
def client(home, mode):
    command = [sys.executable, "-c", CLIENT, str(home / "xt.duckdb"), mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def run(statement):
            print(statement, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        assert process.stdout.readline() == "open\n"
        yield run


def publish(home, number):
    versions = Versions(Home(home))
    with versions.draft() as folder:
        with duckdb.connect(folder / "xt.duckdb") as connection:
            connection.execute("create table version as select ? as number", [number])
        versions.publish(folder, {"number": number})
    return versions.retire_old()


def saved_table(home):
    (file,) = home.glob("saved/*/xt.duckdb")
    return query(file.parent, "from mine").item()


@replaces_an_open_file
def test_a_reader_keeps_the_old_database_while_the_new_one_appears(tmp_path):
    publish(tmp_path, 1)
    with client(tmp_path, "read-only") as run:
        assert publish(tmp_path, 2) == []
        assert run("from version") == "[(1,)]"
        assert query(tmp_path, "from version").item() == 2
    assert len(list((tmp_path / "published").iterdir())) == 1


@pytest.mark.slow
@replaces_an_open_file
def test_a_build_succeeds_beside_a_writer_whose_tables_are_saved(own_small_home):
    with client(own_small_home, "read-write") as run:
        run("delete from matches")
        assert "open for writing" in xt(own_small_home, "top", status=1).stderr
        assert "open for writing" in xt(own_small_home, "build").stderr
        run("create table mine as select 42")
        assert query(own_small_home, "from matches").height == 32
    assert "your own tables (mine)" in xt(own_small_home, "build").stderr
    assert saved_table(own_small_home) == 42
    assert "saved" in xt(own_small_home, "status").stdout


def test_a_copy_that_lost_its_link_keeps_the_users_tables(tmp_path):
    publish(tmp_path / "first", 1)
    home = shutil.copytree(tmp_path / "first", tmp_path / "copy")
    with client(home, "read-write") as run:
        run("create table mine as select 42")
    assert "mine" in publish(home, 2)[0]
    assert (query(home, "from version").item(), saved_table(home)) == (2, 42)


@pytest.mark.slow
@pytest.mark.parametrize("has_link", [True, False])
@pytest.mark.parametrize("statements", [[], ["checkpoint"]])
def test_a_database_whose_published_tables_were_edited_is_saved(tmp_path, has_link, statements):
    publish(tmp_path / "first", 1)
    home = shutil.copytree(tmp_path / "first", tmp_path / "copy", symlinks=has_link)
    with client(home, "read-write") as run:
        for statement in ("update version set number = 42", *statements):
            run(statement)
    (message,) = publish(home, 2)
    (file,) = home.glob("saved/*/xt.duckdb")
    assert "your changes" in message and query(file.parent, "from version").item() == 42


def test_a_database_that_was_only_opened_for_writing_is_not_saved(tmp_path):
    publish(tmp_path, 1)
    with client(tmp_path, "read-write") as run:
        run("from version")
    assert publish(tmp_path, 2) == []


def test_a_draft_that_fails_changes_nothing(tmp_path):
    publish(tmp_path, 1)
    versions = Versions(Home(tmp_path))
    with pytest.raises(ZeroDivisionError), versions.draft():
        _ = 1 / 0
    assert versions.contents() == {"number": 1}
    assert len(list(versions.folder.iterdir())) == 1


def storage_version(home):
    return query(home, "select tags['storage_version'] from duckdb_databases() where not internal").item()


def test_what_dbt_has_written_to_is_in_the_format_of_duckdb_1_2(simulated_home):
    assert storage_version(simulated_home) == "v1.2.0+"


def test_a_database_in_a_newer_format_is_neither_up_to_date_nor_copied(tmp_path):
    old = tmp_path / "published" / "20260101T000000000000"
    old.mkdir(parents=True)
    duckdb.connect(old / "xt.duckdb", config={"storage_compatibility_version": "latest"}).close()
    digest = xxhash.xxh3_128_hexdigest((old / "xt.duckdb").read_bytes())
    record = {"digest": digest, "objects": [], "contents": {"layout": "same"}}
    (old / "contents.json").write_text(json.dumps(record))
    (tmp_path / "xt.duckdb").symlink_to(old / "xt.duckdb")
    versions = Versions(Home(tmp_path))
    assert versions.contents() == {}
    for copied in ({}, {"layout": "same"}):
        with versions.draft() as folder:
            assert versions.copy_current(folder, "same") == copied
            versions.publish(folder, {"layout": "same"})
        assert storage_version(tmp_path) == "v1.2.0+"


def test_only_our_own_files_are_cleared_from_published(tmp_path):
    publish(tmp_path, 1)
    first = Versions(Home(tmp_path)).current()
    backup = shutil.copytree(first, first.with_name(f"{first.name}-backup"))
    theirs = ["published/drafts/post.md", "published/.draft-post/post.md", ".post.unfinished"]
    theirs = save(tmp_path, dict.fromkeys([*theirs, first / "notes.txt"], b"mine")).rglob("*")
    theirs = [file for file in theirs if file.is_file() and file.read_bytes() == b"mine"]
    killed = ["published/.draft-20260101T000000000000/xt.duckdb", f".{'a' * 32}.unfinished"]
    save(tmp_path, dict.fromkeys(killed, b"half"))

    assert publish(tmp_path, 2) == publish(tmp_path, 3) == []
    assert [file.read_bytes() for file in theirs] == [b"mine"] * 4
    assert query(backup, "from version").item() == 1
    assert not any((tmp_path / name).exists() for name in (*killed, first / "xt.duckdb"))


@pytest.mark.parametrize("kind", ["database", "link", "text"])
def test_someone_elses_xt_duckdb_is_left_where_it_is(tmp_path, kind):
    with duckdb.connect(tmp_path / "theirs.duckdb") as connection:
        connection.execute("create table scouting as select 42")
    content = b"notes" if kind == "text" else (tmp_path / "theirs.duckdb").read_bytes()
    if kind == "link":
        (tmp_path / "xt.duckdb").symlink_to("theirs.duckdb")
    else:
        (tmp_path / "xt.duckdb").write_bytes(content)
    with pytest.raises(XtError, match="left alone"):
        publish(tmp_path, 1)
    assert (tmp_path / "xt.duckdb").read_bytes() == content
    assert not list((tmp_path / "published").iterdir())


@replaces_an_open_file
def test_a_disk_without_links_gets_a_copy_and_loses_nothing(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    monkeypatch.setattr("os.link", refuse)
    versions = Versions(Home(tmp_path))
    publish(tmp_path, 1)
    with client(tmp_path, "read-only") as run:
        assert publish(tmp_path, 2) == []
        assert run("from version") == "[(1,)]"
    assert versions.contents() == {"number": 2} and not (tmp_path / "xt.duckdb").is_symlink()

    with client(tmp_path, "read-write") as run:
        with pytest.raises(XtError, match="open for writing"):
            publish(tmp_path, 3)
        run("create table mine as select 42")
    assert versions.contents() == {}
    assert "(mine)" in publish(tmp_path, 4)[0]
    assert (query(tmp_path, "from version").item(), saved_table(tmp_path)) == (4, 42)
    assert len(list(versions.folder.iterdir())) == len(versions.saved_databases()) == 1
