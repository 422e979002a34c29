"""Importing, building and asking, beside other libraries and the bare parse."""

import shutil
from pathlib import Path

import expected_threat
from benchmarks.measure import fastest, measure, peer, python, ratio, real, xt
from benchmarks.solver_agreement import differences
from benchmarks.spadl_agreement import check_spadl
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.store import Store
from xt_resources.storage.home import Home

COUNTRIES = ("England", "Spain", "Germany", "Italy", "France")
STAGES = ("-m", "benchmarks.stages")
_FIT_AND_RATE = """
import expected_threat as xt, sys
actions = xt.read(sys.argv[1:], values=False)
xt.fit(actions).rate(actions)
"""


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
    its_python, script = peer("silly_kicks", "silly-kicks", "xgboost")
    python("DuckDB's bare scan", *STAGES, "duckdb_scan", *events)
    imported = xt("Wyscout: import", home, "import", "--source", "wyscout", *events, *matches, *names)
    alike = python("xt.read, xt.fit and rate", "-c", _FIT_AND_RATE, *events, *matches, *names)
    built = xt("Wyscout: first build", home, "build")
    ratio("the site, over the first build", built.took["report"] / built.wall, 0.1)
    theirs = measure("silly-kicks' xT", its_python, script, real("wyscout"), *COUNTRIES).work["xt_wall"]
    ratio("xt.read, xt.fit and rate, over silly-kicks' xT, wall time", alike.wall / theirs, 1 / 12)
    ratio(
        "import and first build, over silly-kicks' xT, wall time",
        (imported.wall + built.wall) / theirs,
        1 / 2.5,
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
    surface, values = differences(home, XtMatrix.of(Store(Home(home)).find("twelve")))
    ratio("largest difference from its converged surface", surface, 1e-4)
    ratio("largest difference in its values under our export", values, 1e-9)
    built = expected_threat.open(home / "whoscored")
    built.import_files(real("whoscored"), "whoscored")
    built.build(offline=True)
    check_spadl(built, home, its_python)
