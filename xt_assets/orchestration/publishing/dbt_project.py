"""The dbt project: where it is, parsing it, and running it."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any
from unittest.mock import patch

from filelock import FileLock

from xt_assets import DBT_MODELS
from xt_resources.code_version import digest, digest_files
from xt_resources.errors import XtError
from xt_resources.storage.cache import cache_folder

# Two threads that came at dbt's circles of imports from different sides could each get half a module.
_IMPORTING = Lock()
# To name itself in a warning that we never show, dbt would look up the file of every module that is loaded.
_NAMING_ITSELF = "dbt_common.behavior_flags.BehaviorFlagRendered._default_source"


def project_files() -> list[Path]:
    files = (file for file in DBT_MODELS.rglob("[!.]*") if file.suffix in (".sql", ".yml"))
    return sorted(file for file in files if file.relative_to(DBT_MODELS).parts[0] not in ("target", "logs"))


@cache
def project_digest() -> str:
    return digest(digest_files(project_files()), version("dbt-core"), version("dbt-duckdb"))


class DbtFailed(XtError):
    def __init__(self, said: str, results: list[dict[str, Any]]) -> None:
        reason = " ".join(said.split())[:600]
        super().__init__(f"Nothing was published, and the last good database stays. dbt reports: {reason}")
        self.results = results


def import_dbt() -> None:
    """It takes seconds, so a build does it on a thread while the steps compute."""
    with _IMPORTING:
        for module in ("dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb"):
            import_module(module)


def _dbt(folder: Path, *command: str) -> list[dict[str, Any]]:
    """What became of each model and test."""
    import_dbt()
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    said: list[Any] = []
    runner = dbtRunner(callbacks=[lambda event: said.append(event.info)])
    here = ("--project-dir=.", "--profiles-dir=.", "--target-path=target")
    # Variables such as DBT_TARGET are meant for the user's own projects.
    env = {name: value for name, value in os.environ.items() if not name.upper().startswith("DBT_")}

    def invoke() -> Any:
        with chdir(folder), patch.dict(os.environ, env, clear=True), patch(_NAMING_ITSELF, str, create=True):
            done = runner.invoke([*command, *here, "--log-level=none", "--log-level-file=none"])
            DuckDBConnectionManager.close_all_connections()
        return done

    # On a thread, so that Ctrl-C waits for it. dbt cannot cancel a DuckDB query, and the process dies if it tries.
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(invoke).result()
    results = [
        {
            "unique_id": each.node.unique_id,
            "status": str(each.status),
            "message": each.message,
            "execution_time": each.execution_time,
        }
        for each in getattr(done.result, "results", ())
    ]
    if not done.success:
        errors = " ".join(each.msg for each in said if each.level == "error")
        raise DbtFailed(errors or str(done.exception), results)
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
    return _dbt(folder, "build", "--exclude-resource-type", "unit_test", "--no-write-json")
