"""The report at scale: `python -m benchmarks.report HOME`, on a built home.

Copies the home's largest league-season into many, then weighs the first page and times its filters.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from playwright.sync_api import Browser, sync_playwright

from xt_assets.report.site import write_report
from xt_resources.http.browser import find_browser
from xt_resources.storage.home import Home

SHAPES = ((5, 5), (25, 1))  # Leagues and seasons.
# They are taken in this order, and each includes loading whatever that needs.
FILTERS = (
    "position=winger",
    "minutes=0",
    "minutes=0&search=sa",
    "minutes=0&sort=player",
    "league=league-1",
    "league=league-1&league=league-2",
    "max_age=23",
    "metric=padj_tackles_per90",
    "metric=goals",
    "column=shots&column=saves",
    "estimate=1",
    "in_league=league-1",
    "change=1",
    "season=2020-21",
    "last=5",
    "last=10",
    "last=10&position=centre-back",
    "from=2021-01-01&to=2021-03-31",
)
# The leaderboards do not read these.
EMPTIED = ("actions", "possession_chains", "xt_transitions")
OWN_IN_A_COPY = {
    "league": "'league-' || league_no",
    "in_league": "'league-' || (league_no + (in_league <> league)::integer) % {leagues}",
    "season": "printf('%d-%02d', 2020 + season_no, 21 + season_no)",
    "previous_season": "printf('%d-%02d', 2019 + season_no, 20 + season_no)",
    "kickoff": "kickoff + to_years((2020 + season_no - season[:4]::integer)::integer)",
    "match_id": "match_id * 10000 + league_no * 100 + season_no",
} | {
    name: f"{name} + league_no * 10000000"
    for name in ("player_id", "team_id", "home_team_id", "away_team_id", "opponent_id")
}
FOLLOW = """async (address) => {
    location.hash = address;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    await drawing;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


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
                rows = f"select kept.* replace ({own.format(leagues=leagues)}) from {kept} as kept, {copies}"
            connection.execute(f"create or replace table {table} as {rows}")


def first_page(browser: Browser, index: Path) -> tuple[float, dict[str, float]]:
    """Its megabytes with all that it loads, and the CPU seconds of each filter, drawing included."""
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

    times = {}
    for address in FILTERS:
        began = spent()
        page.evaluate(FOLLOW, address)
        times[address] = spent() - began
    return size / 1e6, times


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for leagues, seasons in SHAPES:
            with TemporaryDirectory() as folder:
                multiply(Home.locate(sys.argv[1]), home := Home(Path(folder)), leagues, seasons)
                megabytes, times = first_page(browser, write_report(home))
                print(f"{leagues} leagues x {seasons} seasons: the first page is {megabytes:.2f} MB")
                for address in sorted(times, key=times.__getitem__, reverse=True):
                    print(f"{1000 * times[address]:6.0f} ms  {address}")


if __name__ == "__main__":
    main()
