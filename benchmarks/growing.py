"""A home that grows: by a round, and to many seasons."""

import json
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from pathlib import Path

from benchmarks.measure import fastest, python, ratio, real, xt
from xt_resources.competitions import running_season, split_season
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home

FINISHED = ("2020-21", "2021-22", "2022-23")


def week(home: Path) -> None:
    """La Liga 2024-25 stands for a running season, so it is kept out of the training."""
    running = sorted(real("whoscored/la-liga/2024-25").iterdir())
    xt(
        "",
        home,
        "import",
        real("whoscored/premier-league"),
        real("whoscored-more"),
        *running[:-10],
        quiet=True,
    )
    with (home / "xt.toml").open("a") as settings:
        settings.write(f"\n[training]\nseasons = {json.dumps(FINISHED)}\n")
    xt("Three seasons and a running one: first build", home, "build", "--offline")
    xt("", home, "import", *running[-10:], quiet=True)
    built = xt("One more round", home, "build", "--offline")
    imports = fastest(lambda: python("", "-c", "import dagster, dbt.cli.main", quiet=True))
    ratio(f"one more round, over importing Dagster and dbt ({imports:.1f} s)", built.wall / imports, 5)


def _simulate(home: Path, leagues: list[str], seasons: list[str], **options: int) -> None:
    Home(home).create()
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(fill_home, Home(home), [one], [season], **options)
            for one in leagues
            for season in seasons
        ]
        for job in jobs:
            job.result()


def scale(folder: Path) -> None:
    leagues, running = [f"simulated-{letter}" for letter in "abcde"], running_season(date.today())
    seasons = [split_season(int(running[:4]) - back) for back in range(5, 0, -1)]
    large, tenth, young = folder / "large", folder / "tenth", folder / "young"
    _simulate(large, leagues, seasons)
    _simulate(tenth, leagues[:2], seasons[-1:])
    _simulate(tenth, leagues[2:3], seasons[-1:], rounds=19)
    small, big = (
        xt("950 matches: first build", tenth, "build"),
        xt("9,500 matches: first build", large, "build"),
    )
    ratio("ten times the matches, wall time", big.wall / small.wall, 11)
    ratio("ten times the matches, peak memory", big.megabytes / small.megabytes, 1.25)
    ratio("the site, over the first build", big.took["report"] / big.wall, 0.1)
    rounds = []
    for home, label in ((young, "alone"), (large, "beside 25 league-seasons")):
        _simulate(home, leagues[:1], [running], rounds=18)
        xt("", home, "build", quiet=True)
        _simulate(home, leagues[:1], [running], rounds=19)
        rounds.append(xt(f"One more round, {label}", home, "build"))
    alone, beside = (each.took["publish"] for each in rounds)
    ratio("publishing a round beside 25 league-seasons, over beside none", beside / alone, 1.2)
