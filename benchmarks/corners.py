"""Exporting, importing tables, reading with no home and drawing, each beside the least that it could cost.

Two need a built home. They use `$XT_HOME` if it is set, and otherwise build a season of WhoScored's.
"""

import os
import sys
from pathlib import Path

from benchmarks.measure import fastest, measure, python, ratio, real, xt

_SEASON = "from actions where league = 'premier-league' and season = '2022-23'"
_EXPORTS = (
    ("a season", _SEASON, "csv"),
    ("a season", _SEASON, "json"),
    ("every action", "from actions", "csv"),
    ("every chain, with a list", "from possession_chains", "json"),
)
_COPY = """
import duckdb, sys
duckdb.connect(sys.argv[1], read_only=True).execute(f"copy ({sys.argv[2]}) to '{sys.argv[3]}' ({sys.argv[4]})")
"""
_READ_CSV = """
import pandas, sys
for file in sys.argv[1:]:
    pandas.read_csv(file)
"""
_READ_AND_PACK = """
import msgspec, pathlib, sys, zstandard
for file in pathlib.Path(sys.argv[1]).rglob("*.json"):
    msgspec.json.decode(content := file.read_bytes(), type=msgspec.Raw)
    zstandard.compress(content, 1)
"""


def built_home(scratch: Path) -> Path:
    if "XT_HOME" in os.environ:
        return Path(os.environ["XT_HOME"]).resolve()
    xt("", home := scratch / "home", "import", real("whoscored/premier-league/2022-23"), quiet=True)
    xt("", home, "build", "--offline", quiet=True)
    return home


def sql_export(scratch: Path) -> None:
    home, file = built_home(scratch), scratch / "rows"
    for rows, query, form in _EXPORTS:
        options = "format json, array" if form == "json" else "format csv"
        theirs = python(f"{rows}: DuckDB's own {form}", "-c", _COPY, home / "xt.duckdb", query, file, options)
        command = (sys.executable, "-m", "xt_assets", "sql", query, "--format", form, "--home", home)
        printed = measure(f"xt sql --format {form}", "sh", "-c", '"$@" > "$0"', file, *command)
        ratio(f"{rows} printed as {form}, over DuckDB's own export, CPU", printed.cpu / theirs.cpu, 1.5)
        if query == _SEASON:
            saved = xt(f"xt sql --out rows.{form}", home, "sql", query, "--out", scratch / f"rows.{form}")
            ratio(f"{rows} saved as {form}, over DuckDB's own export, CPU", saved.cpu / theirs.cpu, 1.5)


def table_import(home: Path) -> None:
    folder = real("world-cup-2026")
    theirs = python("pandas.read_csv", "-c", _READ_CSV, *folder.glob("*.csv"))
    ours = xt("Import of the tables", home, "import", folder, "--league", "world-cup", "--season", "2026")
    ratio("importing the 2026 World Cup's tables, over pandas.read_csv, CPU", ours.cpu / theirs.cpu, 3)


def json_import(scratch: Path) -> None:
    for name in ("whoscored/premier-league/2022-23", "statsbomb", "wyscout", "understat"):
        least = python("", "-c", _READ_AND_PACK, real(name), quiet=True)
        ours = xt(f"Import of {name}", scratch / name, "import", real(name))
        print(f"That is {ours.cpu / least.cpu:.1f} times the CPU of reading, checking and packing its files.")


def read_one_match(_: Path) -> None:
    code = "import expected_threat as xt, sys; xt.read(sys.argv[1])"
    imports = fastest(lambda: python("", "-c", "import polars, duckdb, xgboost", quiet=True))
    ours = fastest(lambda: python("", "-c", code, real("whoscored/la-liga/2023-24"), quiet=True))
    ratio(f"one match read and valued ({ours:.2f} s), over importing its libraries", ours / imports, 2)


def dossier(scratch: Path) -> None:
    home, file = built_home(scratch), scratch / "dossier.png"
    imports = fastest(lambda: python("", "-c", "import duckdb, matplotlib.figure", quiet=True))
    ours = fastest(lambda: xt("", home, "plot", "dossier", "Bukayo Saka", "-o", file, quiet=True))
    ratio(f"a dossier ({ours:.2f} s), over importing DuckDB and Matplotlib", ours / imports, 4)
