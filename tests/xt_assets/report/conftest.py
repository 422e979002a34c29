import os
import shutil

import duckdb
import pytest

from xt_resources.http.browser import find_browser
from xt_resources.storage.home import Home


@pytest.fixture(scope="session")
def edited(simulated_home, tmp_path_factory):
    """Makes a home with only a copy of the simulated database, and runs statements on that.

    A statement paired with a column is run for every `{table}` that has that column.
    """

    def make(*statements):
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
        return home

    return make


@pytest.fixture(scope="module")
def browser():
    if not find_browser() and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


class Reader:
    """Someone with the report open from disk."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(60_000)
        page.on("console", lambda said: said.type in ("error", "warning") and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: (self.faults.append("a dialog opened"), dialog.dismiss()))
        page.on(
            "request", lambda asked: asked.url.startswith(("file:", "blob:")) or self.faults.append(asked.url)
        )

    def settled(self):
        self.page.wait_for_selector("main[aria-busy=false]")
        return self

    def open(self, home, address):
        self.page.goto("about:blank")
        self.page.goto(f"{(home.root / 'report').as_uri()}/{address}")
        return self.settled()

    def set(self, **controls):
        for name, value in controls.items():
            control = self.page.locator(f"[name={name}]")
            is_select = control.evaluate("control => control.tagName") == "SELECT"
            (control.select_option if is_select else control.fill)(str(value))
            self.settled()
        return self

    def text(self, selector="body"):
        return self.page.inner_text(selector)

    def column(self, title, table=".table"):
        return self.page.locator(table).first.evaluate(
            """(box, title) => {
                const at = [...box.querySelectorAll("th")].findIndex((th) => th.textContent === title);
                return [...box.querySelectorAll("tbody tr")].map((row) => row.cells[at].innerText.replace("−", "-"));
            }""",
            title,
        )

    def numbers(self, title, table=".table"):
        return [float(text.replace(",", "")) for text in self.column(title, table)]

    def download(self, table=".table"):
        with self.page.expect_download() as download:
            self.page.locator(f"{table} .caption button").first.click()
        return download.value.path()


@pytest.fixture
def reader(browser):
    """Any console error, dialog or network request fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 900}, offline=True) as context:
        reader = Reader(context.new_page())
        yield reader
    assert reader.faults == []
