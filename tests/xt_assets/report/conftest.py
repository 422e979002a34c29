import os
import shutil

import duckdb
import pytest

from tests.combining import combine_again
from tests.reader import Reader
from xt_assets.report.site import write_report
from xt_resources.http.browser import find_browser
from xt_resources.storage.home import Home


@pytest.fixture(scope="session")
def edited(simulated_home, tmp_path_factory):
    """Makes a home with only a copy of the simulated database, and runs statements on that.

    A statement paired with a column is run for every `{table}` that has that column.
    With `combine`, the tables that name no source are then made again.
    """

    def make(*statements, combine=False):
        home = Home(tmp_path_factory.mktemp("report"))
        shutil.copyfile(simulated_home / "xt.duckdb", home.database)
        with duckdb.connect(home.database) as connection:
            for statement in statements:
                sql, column = statement if isinstance(statement, tuple) else (statement, None)
                tables = connection.execute(
                    "select schema_name || '.' || table_name from duckdb_columns() "
                    "semi join duckdb_tables() using (table_oid) where column_name = ?",
                    [column],
                ).fetchall()
                for (table,) in tables if column else [("",)]:
                    connection.execute(sql.replace("{table}", table))
            if combine:
                combine_again(connection)
        return home

    return make


@pytest.fixture(scope="session")
def home(simulated_home):
    """The simulated home with its site. To change its figures, use `edited`, which costs a whole site."""
    write_report(Home(simulated_home))
    return Home(simulated_home)


@pytest.fixture(scope="module")
def browser():
    # Chromium's headless shell draws the same pages in half the time.
    program = shutil.which("chromium-headless-shell") or find_browser()
    if not program and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def reader(browser):
    """Any console error, dialog or network request fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 900}, offline=True) as context:
        reader = Reader(context.new_page())
        yield reader
    assert reader.faults == []
