"""Reading the site in a browser."""

import re
from unittest.mock import patch

from tests.command import query
from xt_assets.report import writing
from xt_assets.report.site import write_report

OWN_PLACES = ("file:", "blob:", "data:", "http://127.0.0.1:")
LATEST = "(select max(season) from coverage)"


def last_match(home):
    return query(home.root, "from matches order by kickoff desc, match_id limit 1").row(0, named=True)


def only_parts(*names):
    """Such as `players` or `teams.lists`. A site with just the figures that a test reads is far quicker to write."""
    return patch.object(writing, "PARTS", [each for each in writing.PARTS if _is_among(each[0], names)])


def _is_among(write, names):
    module = write.__module__.rpartition(".")[2]
    return not names or module in names or f"{module}.{write.__name__}" in names


def with_report(home, *parts):
    with only_parts(*parts):
        write_report(home)
    return home


def site_files(report):
    """When each file was written."""
    return {str(file.relative_to(report)): file.stat().st_mtime_ns for file in report.rglob("[!.]*.*")}


def missing_files(report, pages="*.html"):
    """What the pages and the catalogue ask for in vain."""
    texts = (file.read_text("utf-8") for file in (*report.glob(pages), report / "catalogue.js"))
    asked = {name for text in texts for name in re.findall(r'"(files/.*?)"', text)}
    assert asked
    return [name for name in asked if not (report / name).exists()]


class Reader:
    """Someone with the report open from disk."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(60_000)
        page.on("console", lambda said: said.type in ("error", "warning") and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: (self.faults.append("a dialog opened"), dialog.dismiss()))
        page.on(
            "request",
            lambda asked: asked.url.startswith(OWN_PLACES) or self.faults.append(asked.url),
        )
        self.goto, self.evaluate = page.goto, page.evaluate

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
            self.page.locator(f"{table} .save").first.click()
        return download.value.path()
