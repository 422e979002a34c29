"""A home that grows: from one match, by a round, by its models' scores, and to many seasons."""

import json
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measure import Cost, python, ratio, real, xt
from benchmarks.stand_ins import own_tables, wyscout_api_files
from xt_resources.competitions import running_season, split_season
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home


def _bare_imports() -> Cost:
    """What every build that has work to do must spend first."""
    return min(python("", "-c", "import dagster, dbt.cli.main", quiet=True) for _ in range(3))


def one_match(folder: Path) -> None:
    match = min(real("whoscored/premier-league/2022-23").iterdir())
    xt("", folder / "first", "import", match, quiet=True)
    shutil.copytree(folder / "first", folder / "second")
    xt("", folder / "first", "build", "--offline", quiet=True)  # This fills the cache that all homes share.
    built, imports = xt("A build of one match", folder / "second", "build", "--offline"), _bare_imports()
    ratio(f"one match, over importing Dagster and dbt ({imports.cpu:.1f} s), CPU", built.cpu / imports.cpu, 3)


def _one_more_round(
    home: Path, held: Sequence[Path], new: Sequence[Path], finished: Sequence[str], *options: str
) -> None:
    """Only the `finished` seasons train, so that the other stands for a running one. `options` are the imports'."""
    xt("", home, "import", *held, *options, quiet=True)
    with (home / "xt.toml").open("a") as settings:
        settings.write(f"\n[training]\nseasons = {json.dumps(finished)}\n")
    xt("Finished seasons and a running one: first build", home, "build", "--offline")
    xt("One more round: import", home, "import", *new, *options)
    built, imports = xt("One more round", home, "build", "--offline"), _bare_imports().wall
    ratio(f"one more round, over importing Dagster and dbt ({imports:.1f} s)", built.wall / imports, 5)


def week(home: Path) -> None:
    running = sorted(real("whoscored/la-liga/2024-25").iterdir())
    held = [real("whoscored/premier-league"), real("whoscored-more"), *running[:-10]]
    _one_more_round(home, held, running[-10:], ("2020-21", "2021-22", "2022-23"))


def week_statsbomb(home: Path) -> None:
    """The three finished seasons are held only in part."""
    running = sorted(real("statsbomb-more/indian-super-league-2021-22").rglob("*.json"))
    new = [file for file in running if file.parent.name == "events"][-5:]
    held = [real("statsbomb"), real("statsbomb-more/barcelona-2017-18"), *sorted({*running} - {*new})]
    _one_more_round(home, held, new, ("2015-16", "2017-18", "2018"))


def _apart(write: Callable[..., list[Path]], *arguments: object) -> list[Path]:
    """Write files in another process, as this one's memory would count in the peak of every command that it starts."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(write, *arguments).result()


def week_wyscout(folder: Path) -> None:
    """Half a season of the API's files, beside two tournaments of the open data."""
    running = _apart(wyscout_api_files, folder / "api", "England", 190)
    finished = [file for name in ("World_Cup", "European") for file in real("wyscout").glob(f"*_{name}*")]
    names = [real("wyscout/players.json"), real("wyscout/teams.json")]
    _one_more_round(folder / "home", [*names, *finished, *running[:-10]], running[-10:], ("2016", "2018"))


def week_understat(home: Path) -> None:
    """The running season's list of fixtures is whole from the start, and only the last round's shots are new."""
    leagues = [real(f"understat/league/EPL_{year}.json") for year in range(2018, 2022)]
    fixtures = [fixture for file in leagues for fixture in json.loads(file.read_bytes())["dates"]]
    matches = [real(f"understat/match/{fixture['id']}.json") for fixture in fixtures]
    _one_more_round(home, [*leagues, *matches[:-10]], matches[-10:], ("2018-19", "2019-20", "2020-21"))


def week_world_cup(home: Path) -> None:
    """The last eight matches of the 2026 World Cup's tables, beside a part of a finished season."""
    xt("", home, "import", real("whoscored/premier-league/2020-21"), quiet=True)
    running = sorted(real("world-cup-2026").glob("*.csv"), key=lambda file: file.name.split("_")[-2])
    named = ("--league", "world-cup", "--season", "2026")
    _one_more_round(home, running[:-8], running[-8:], ["2020-21"], *named)


def week_own_tables(folder: Path) -> None:
    """Half a season of one's own tables, beside parts of two finished ones."""
    seasons = {"premier-league/2020-21": 100, "premier-league/2022-23": 100, "la-liga/2024-25": 190}
    matches = [
        file
        for name, count in seasons.items()
        for file in sorted(real(f"whoscored/{name}").iterdir())[:count]
    ]
    tables = _apart(own_tables, folder / "tables", matches)
    _one_more_round(folder / "home", tables[:-10], tables[-10:], ("2020-21", "2022-23"))


def evaluate(home: Path) -> None:
    xt("", home, "import", "--source", "whoscored", real("whoscored"), real("whoscored-more"), quiet=True)
    built, scored = (
        xt("WhoScored: first build", home, "build", "--offline"),
        xt("xt evaluate", home, "evaluate"),
    )
    ratio("xt evaluate, over the first build, CPU", scored.cpu / built.cpu, 1)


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
