"""The dbt project: where it is, parsing it, and running it."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock

from xt_assets import DBT_MODELS
from xt_resources.code_version import digest, digest_files
from xt_resources.errors import XtError
from xt_resources.storage.cache import cache_folder

# dbt is over too soon for collecting its garbage to pay.
_DBT = (sys.executable, "-P", "-c", "import gc; gc.disable(); from dbt.cli.main import cli; cli()")


def project_files() -> list[Path]:
    files = (file for file in DBT_MODELS.rglob("[!.]*") if file.suffix in (".sql", ".yml"))
    return sorted(file for file in files if file.relative_to(DBT_MODELS).parts[0] not in ("target", "logs"))


@cache
def project_digest() -> str:
    return digest(digest_files(project_files()), version("dbt-core"), version("dbt-duckdb"))


class DbtFailed(XtError):
    def __init__(self, said: str, results: list[dict[str, Any]]) -> None:
        reason = " ".join(re.sub(r"(?m)^\d\d:\d\d:\d\d", "", said).split())[:600]
        super().__init__(f"Nothing was published, and the last good database stays. dbt reports: {reason}")
        self.results = results


def _dbt(folder: Path, *command: str) -> list[dict[str, Any]]:
    """What became of each model and test."""
    here = ("--project-dir=.", "--profiles-dir=.", "--target-path=target", "--log-level-file=none")
    # Variables such as DBT_TARGET are meant for the user's own projects.
    env = {name: value for name, value in os.environ.items() if not name.upper().startswith("DBT_")}
    done = subprocess.run(
        [*_DBT, *command, "--quiet", *here], cwd=folder, env=env, capture_output=True, text=True
    )
    file = folder / "target" / "run_results.json"
    results = list(json.loads(file.read_bytes())["results"]) if file.exists() and file.stat().st_size else []
    if done.returncode:
        raise DbtFailed(done.stdout + done.stderr[-400:], results)
    return results


def parsed_project() -> Path:
    """A copy of the project with its manifest, parsed once for each version of it and of dbt."""
    kept = cache_folder("dbt")
    parsed = kept / f"dbt-{project_digest()}"
    with FileLock(kept / "dbt.lock"):
        if not (parsed / "target" / "manifest.json").exists():
            with TemporaryDirectory(dir=kept) as scratch:
                draft = Path(scratch) / "project"
                for file in project_files():
                    (draft / file.relative_to(DBT_MODELS)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, draft / file.relative_to(DBT_MODELS))
                _dbt(draft, "parse")
                shutil.rmtree(parsed, ignore_errors=True)
                draft.rename(parsed)
    return parsed


def manifest() -> dict[str, Any]:
    return dict(json.loads((parsed_project() / "target" / "manifest.json").read_bytes()))


def build_marts(folder: Path) -> list[dict[str, Any]]:
    """Runs on the folder's `xt.duckdb`. Always the whole project, so that no mart is left behind the tables."""
    shutil.copytree(parsed_project(), folder, dirs_exist_ok=True)
    return _dbt(folder, "build", "--exclude-resource-type", "unit_test")
