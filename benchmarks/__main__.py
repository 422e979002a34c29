"""python -m benchmarks [whoscored] [wyscout] [socceraction] [scale]

All but `scale` read $XT_REAL_DATA. Run them on an idle machine.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import expected_threat
from benchmarks.measure import ROOT, measure, python, ratio, xt
from benchmarks.solver_agreement import differences
from benchmarks.spadl_agreement import check_spadl
from xt_assets.stages.threat.matrix import Matrix
from xt_assets.stages.threat.store import Store
from xt_resources.competitions import running_season, split_season
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home

COUNTRIES = ("England", "Spain", "Germany", "Italy", "France")
STAGES = ("-m", "benchmarks.stages")


def real(folder: str) -> Path:
    return Path(os.environ["XT_REAL_DATA"], folder)


def peer(name: str, *requirements: str) -> tuple[Path, Path]:
    """The Python of an environment of the peer's own, and our script for it."""
    folder, uv = ROOT / ".tools" / name, os.environ.get("UV", "uv")
    subprocess.run(
        [uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, folder], check=True
    )
    subprocess.run([uv, "pip", "install", "--quiet", "--python", folder, *requirements], check=True)
    return folder / "bin/python", ROOT / "benchmarks/peers" / f"run_{name}.py"


def fastest(run) -> float:
    return min(run().wall for _ in range(5))


def whoscored(home: Path) -> None:
    xt("WhoScored: import", home, "import", "--source", "whoscored", real("whoscored"))
    parse = python(
        "orjson.loads, 2022-23", "benchmarks/peers/run_orjson.py", real("whoscored/premier-league/2022-23")
    )
    ours = python(
        "raw/ to actions, 2022-23", *STAGES, "lake_up_to", home, "actions", "premier-league", "2022-23"
    )
    ratio("raw/ to actions, over the parse", ours.work["total"] / parse.work["total"], 1.5)
    shutil.rmtree(home / "lake")
    ratio("peak GB of the whole build", xt("WhoScored: first build", home, "build").megabytes / 1000, 2)
    definitions = fastest(lambda: python("", "-c", "import xt_assets.definitions", quiet=True))
    idle = fastest(lambda: xt("", home, "build", quiet=True))
    ratio(f"nothing to do ({idle:.2f} s), over importing the definitions", idle / definitions, 2)
    imports = fastest(lambda: python("", "-c", "import duckdb, typer", quiet=True))
    for command in (["top"], ["sql", "select count(*) from actions"]):
        seconds = fastest(lambda command=command: xt("", home, *command, quiet=True))
        ratio(f"xt {command[0]} ({seconds:.2f} s), over importing DuckDB and Typer", seconds / imports, 2)


def wyscout(home: Path) -> None:
    events, matches = (
        [real(f"wyscout/{kind}_{each}.json") for each in COUNTRIES] for kind in ("events", "matches")
    )
    names = [real(f"wyscout/{name}.json") for name in ("players", "teams", "competitions")]
    theirs = measure(
        "silly-kicks, five leagues", *peer("silly_kicks", "silly-kicks"), real("wyscout"), *COUNTRIES
    )
    python("DuckDB's bare scan", *STAGES, "duckdb_scan", *events)
    imported = xt("Wyscout: import", home, "import", "--source", "wyscout", *events, *matches, *names)
    alike = python("The work that the peers do", *STAGES, "like_the_peers", home)
    ratio("the same work, over silly-kicks' CPU", alike.work["total"] / theirs.work["total"], 0.1)
    lake = python(
        "The pipeline to actions.xt: xG, 5 recipes, intervals", *STAGES, "lake_up_to", home, "action_values"
    )
    ratio("the pipeline to actions.xt, over silly-kicks' CPU", lake.work["total"] / theirs.work["total"], 0.1)
    shutil.rmtree(home / "lake")
    built = xt("Wyscout: first build", home, "build")
    ratio(
        "import and whole build, over silly-kicks' wall time", (imported.wall + built.wall) / theirs.wall, 0.5
    )


def socceraction(home: Path) -> None:
    xt(
        "",
        home,
        "matrix",
        "import",
        real("matrices/twelve_21x17_transcribed.csv"),
        "--name",
        "twelve",
        quiet=True,
    )
    xt("", home, "matrix", "export", "twelve", "-o", home / "exported.json", quiet=True)
    its_python, script = peer("socceraction", "socceraction", "multimethod<2")
    measure("socceraction, one league", its_python, script, real("wyscout"), home)
    surface, values = differences(home, Matrix.of(Store(Home(home)).find("twelve")))
    ratio("largest difference from its converged surface", surface, 1e-4)
    ratio("largest difference in its values under our export", values, 1e-9)
    built = expected_threat.open(home / "whoscored")
    built.import_files(real("whoscored"), "whoscored")
    built.build(offline=True)
    check_spadl(built, home, its_python)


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
    ratio("peak GB", big.megabytes / 1000, 3)
    rounds = {}
    for home, label in ((young, "alone"), (large, "after 25 finished seasons")):
        _simulate(home, leagues, [running], rounds=18)
        xt("", home, "build", quiet=True)
        _simulate(home, leagues, [running], rounds=19)
        rounds[home] = xt(f"A round of five running seasons, {label}", home, "build").wall
    ratio("a round with history, over a round without", rounds[large] / rounds[young], 2)


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (whoscored, wyscout, socceraction, scale)}
    for name in sys.argv[1:] or benchmarks:
        with TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
