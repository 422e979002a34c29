"""The report at scale: `python -m benchmarks.report HOME`, on a built home.

Copies the home's largest league-season into many, then times writing the report and filtering its first page.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from playwright.sync_api import Browser, sync_playwright

from xt_assets.report.site import write_report
from xt_resources.http.browser import find_browser
from xt_resources.storage.home import Home

SHAPES = ((5, 1), (5, 6), (30, 1))  # Leagues and seasons.
FILTERS = ({"position": "winger"}, {"position": ""}, {"search": "sa"}, {"search": ""}, {"minutes": "0"})
# The report reads these only for a match's page, or not at all.
EMPTIED = ("actions", "possession_chains", "xt_transitions")
OWN_IN_A_COPY = {
    "league": "'league-' || league_no",
    "season": "printf('%d-%02d', 2020 + season_no, 21 + season_no)",
    "player_id": "player_id + league_no * 10000000",
    "team_id": "team_id + league_no * 10000000",
    "match_id": "match_id * 10000 + league_no * 100 + season_no",
}


def multiply(built: Home, copy: Home, leagues: int, seasons: int) -> None:
    with duckdb.connect(copy.database) as connection:
        path = str(built.database).replace("'", "''")
        connection.execute(f"attach '{path}' as built (read_only)")
        connection.execute("copy from database built to xt (schema)")  # For its macros.
        copies = f"range({leagues}) as leagues (league_no), range({seasons}) as seasons (season_no)"
        largest = "(select league, season from built.coverage order by matches_held desc, league limit 1)"
        for table, columns in connection.execute(
            "select schema_name || '.' || table_name, list(column_name) from duckdb_columns() "
            "semi join duckdb_tables() using (table_oid) where database_name = 'built' group by all"
        ).fetchall():
            rows = f"from built.{table}"
            if table.removeprefix("main.") in EMPTIED:
                rows += " limit 0"
            elif {"league", "season"} <= set(columns):
                own = ", ".join(f"{sql} as {name}" for name, sql in OWN_IN_A_COPY.items() if name in columns)
                kept = f"({rows} semi join {largest} using (league, season))"
                rows = f"select kept.* replace ({own}) from {kept} as kept, {copies}"
            connection.execute(f"create or replace table {table} as {rows}")


def first_page(browser: Browser, index: Path) -> tuple[float, float]:
    """Its megabytes with all that it loads, and the CPU seconds of its slowest filter."""
    page, addresses = browser.new_page(), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(index.as_uri())
    page.wait_for_selector("main[aria-busy=false]")
    size = sum(Path(address.removeprefix("file://")).stat().st_size for address in addresses)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    times = []
    for values in FILTERS:
        began = spent()
        page.evaluate("async (values) => { change(values); await drawing; }", values)
        times.append(spent() - began)
    return size / 1e6, max(times)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for leagues, seasons in SHAPES:
            with TemporaryDirectory() as folder:
                multiply(Home.locate(sys.argv[1]), home := Home(Path(folder)), leagues, seasons)
                began = time.process_time()
                index = write_report(home)
                writing = time.process_time() - began
                megabytes, filtering = first_page(browser, index)
                print(
                    f"{leagues} leagues x {seasons} seasons: written in {writing:.1f} CPU s, "
                    f"first page {megabytes:.1f} MB, slowest filter {1000 * filtering:.0f} ms"
                )


if __name__ == "__main__":
    main()
