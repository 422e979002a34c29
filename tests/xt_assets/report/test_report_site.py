"""Writing the report: when, and what survives."""

from itertools import count

import pytest

from tests.command import query, xt
from tests.dagster_runs import materialize, materialized
from tests.reader import missing_files, only_parts
from xt_assets.questions.database import open_database
from xt_assets.report import folder
from xt_assets.report.catalogue import catalogue
from xt_assets.report.parts import LEAGUE_SEASON, PARTS, RANKING, scopes
from xt_assets.report.reading import OFF_LIMITS
from xt_assets.report.site import is_current, write_report
from xt_resources.errors import XtError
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


@pytest.fixture
def few_parts():
    """Pages of their own, and data that a new name changes."""
    with only_parts("matches", "search"):
        yield


@pytest.fixture(scope="module")
def renamed(edited):
    """A later database, in which the teams have other names and the first match is gone."""
    return edited(
        ("update {table} set home_team = 'New ' || home_team", "home_team"),
        ("update {table} set team = 'New ' || team", "team"),
        "create table gone as select min(match_id) as id from matches",
        ("delete from {table} where match_id = (from gone)", "match_id"),
    ).database


def test_the_asset_writes_a_report_that_is_current_until_the_next_database(home, renamed, few_parts):
    assert not is_current(home)
    assert list(materialized(materialize(home.root, "report"))) == [("report", None)]
    assert is_current(home)
    (home.root / "report" / "teams.html").unlink()
    assert not is_current(home)
    write_report(home)
    assert is_current(home)
    publish(home, renamed, "second")
    assert not is_current(home)


@pytest.mark.slow
def test_the_users_files_survive_and_old_data_goes(home, renamed, few_parts):
    gone, kept = query(home.root, "from matches order by match_id limit 2").iter_rows(named=True)
    named = f"{kept['home_team']} v {kept['away_team']}"
    write_report(home)
    printed = xt(
        home.root, "report", "--match", gone["match_id"], "--match", named, "--season", kept["season"]
    )
    report = home.root / "report"
    pages = [report / f"match-{match['match_id']}.html" for match in (gone, kept)]
    assert printed.stdout.splitlines() == list(map(str, pages))
    own = [report / name for name in ("CNAME", "match-1.html", "match-of-the-day.html")]
    for file, content in zip(own, (b"example.org", b"My preview", pages[0].read_bytes()), strict=True):
        file.write_bytes(content)
    before = set((report / "files").iterdir())

    publish(home, renamed, "second")
    write_report(home)
    assert not pages[0].exists()
    assert f"New {kept['home_team']}" in pages[1].read_text("utf-8")
    assert not before <= set((report / "files").iterdir())  # The old data names the match that has gone.
    assert all(file.exists() for file in own) and not missing_files(report)

    pages[1].write_text("My own words")
    with pytest.raises(XtError, match=f"leaves .*{pages[1].name} alone"):
        write_report(home)
    assert pages[1].read_text(encoding="utf-8") == "My own words"


@pytest.mark.slow
def test_the_last_reports_data_stays_once_for_a_page_that_is_still_open(home, edited, few_parts):
    files = write_report(home).parent / "files"
    before = set(files.iterdir())
    publish(home, edited(("update {table} set team = 'New ' || team", "team")).database, "second")
    write_report(home)
    assert before < set(files.iterdir())
    write_report(home)
    assert not before <= set(files.iterdir())


@pytest.mark.parametrize("span", [LEAGUE_SEASON, RANKING])
def test_a_part_reads_no_table_that_its_digest_leaves_out(edited, span):
    ranked = (
        "careers leaderboards league_comparisons player_changes player_metrics player_profiles player_seasons"
    )
    dropped = [*OFF_LIMITS[span], *(ranked.split() if span is LEAGUE_SEASON else ["careers"])]
    with open_database(edited()) as database:
        scope = scopes(span, catalogue(database)["held"])[0]
    with open_database(edited(*(f"drop table {table}" for table in dropped))) as database:
        assert all(list(write(database, scope)) for write, each, _ in PARTS if each is span)


@pytest.mark.slow
def test_every_page_is_whole_at_every_moment_and_a_broken_write_is_made_good(
    home, renamed, few_parts, monkeypatch
):
    report = write_report(home).parent
    publish(home, renamed, "second")
    replace_file, pages = folder.replace_file, count(1)

    def watched(path, *content, **options):
        if path.suffix == ".html" and next(pages) == 4:
            raise OSError("No space left on device")
        replace_file(path, *content, **options)
        assert path.suffix != ".html" or not missing_files(report, path.name)
        assert path.name != "catalogue.js" or not missing_files(report)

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
