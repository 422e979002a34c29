"""Writing the report: when, and what survives."""

import re
from itertools import count

import pytest

from tests.command import query, xt
from tests.dagster_runs import materialize, materialized
from xt_assets.report import folder
from xt_assets.report.site import is_current, write_report
from xt_resources.storage.home import Home


def publish(home, database, version):
    (home.root / "published" / version).mkdir(parents=True)
    (home.root / "published" / version / "xt.duckdb").hardlink_to(database)
    home.database.unlink(missing_ok=True)
    home.database.symlink_to(f"published/{version}/xt.duckdb")


@pytest.fixture
def home(simulated_home, tmp_path):
    publish(Home(tmp_path).create(), (simulated_home / "xt.duckdb").resolve(), "first")
    return Home(tmp_path)


@pytest.fixture(scope="module")
def renamed(edited):
    """A later database, in which the teams have other names and the first match is gone."""
    return edited(
        ("update {table} set home_team = 'New ' || home_team", "home_team"),
        ("update {table} set team = 'New ' || team", "team"),
        "delete from matches where match_id = (select min(match_id) from matches)",
    ).database


def missing_files(report):
    """What the pages, and the catalogues that they load, ask for in vain."""
    asked = {
        name
        for page in report.glob("*.html")
        for name in re.findall(r'"(files/.*?)"', page.read_text("utf-8"))
    }
    for catalogue in [name for name in asked if "catalogue" in name]:
        asked.update(re.findall(r'"(files/.*?)"', (report / catalogue).read_text("utf-8")))
    assert asked
    return [name for name in asked if not (report / name).exists()]


def test_the_asset_writes_a_report_that_is_current_until_the_next_database(home, renamed):
    assert not is_current(home)
    assert list(materialized(materialize(home.root, "report"))) == [("report", None)]
    assert is_current(home)
    (home.root / "report" / "teams.html").unlink()
    assert not is_current(home)
    write_report(home)
    assert is_current(home)
    publish(home, renamed, "second")
    assert not is_current(home)


def test_added_matches_and_the_users_files_survive_and_old_data_goes(home, renamed):
    gone, kept = query(home.root, "from matches order by match_id limit 2").iter_rows(named=True)
    named = f"{kept['home_team']} v {kept['away_team']}"
    printed = xt(
        home.root, "report", "--match", gone["match_id"], "--match", named, "--season", kept["season"]
    )
    report = home.root / "report"
    pages = [report / f"match-{match['match_id']}.html" for match in (gone, kept)]
    assert printed.stdout.splitlines() == list(map(str, pages))
    (report / "CNAME").write_text("example.org")
    before = set((report / "files").iterdir())

    publish(home, renamed, "second")
    write_report(home)
    assert "no longer in the database" in pages[0].read_text("utf-8")
    assert f"New {kept['home_team']}" in pages[1].read_text("utf-8")
    assert before < set((report / "files").iterdir())
    write_report(home)
    assert not before < set((report / "files").iterdir())
    assert (report / "CNAME").exists() and not missing_files(report)


def test_every_page_is_whole_at_every_moment_and_a_broken_write_is_made_good(home, renamed, monkeypatch):
    report = write_report(home).parent
    publish(home, renamed, "second")
    replace_file, pages = folder.replace_file, count(1)

    def watched(path, *content, **options):
        if path.suffix == ".html" and next(pages) == 4:
            raise OSError("No space left on device")
        replace_file(path, *content, **options)
        assert not missing_files(report)

    monkeypatch.setattr(folder, "replace_file", watched)
    with pytest.raises(OSError, match="No space"):
        write_report(home)
    assert not is_current(home)
    write_report(home)
    assert is_current(home) and not missing_files(report)


def test_the_command_says_what_is_wrong_in_one_line(home, tmp_path):
    assert "Unknown match 404" in xt(home.root, "report", "--match", 404, status=2).stderr
    assert "Run xt build" in xt(tmp_path / "nowhere", "report", status=1).stderr
    assert not (tmp_path / "nowhere").exists() and not (home.root / "report").exists()
