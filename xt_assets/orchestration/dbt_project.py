"""The dbt project: where it is, parsing it, and running it."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from xt_assets.orchestration.code import digest_files
from xt_resources.errors import XtError

_HERE = Path(__file__).parent
# A wheel carries the project inside this package.
SOURCE = _HERE / "dbt_models" if (_HERE / "dbt_models").is_dir() else _HERE.parent.parent / "dbt_models"
_DBT = str(Path(sys.executable).with_name("dbt"))


def project_files() -> list[Path]:
    files = (file for file in SOURCE.rglob("[!.]*") if file.suffix in (".sql", ".yml"))
    return sorted(file for file in files if file.relative_to(SOURCE).parts[0] not in ("target", "logs"))


@cache
def project_digest() -> str:
    return digest_files(project_files())


def _dbt(command: str, folder: Path, *options: str) -> None:
    """dagster-dbt's own launcher would first spend two seconds loading an adapter for metadata that we have."""
    here = [
        "--project-dir",
        ".",
        "--profiles-dir",
        ".",
        "--target-path",
        "target",
        "--log-level-file",
        "none",
    ]
    done = subprocess.run(
        [_DBT, command, *options, "--quiet", *here], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        reason = " ".join(re.sub(r"(?m)^\d\d:\d\d:\d\d", "", done.stdout + done.stderr[-400:]).split())[:600]
        raise XtError(f"Nothing was published, and the last good database stays. dbt reports: {reason}")


def parsed_project() -> Path:
    """A copy of the project with its manifest, parsed once for each version of it and of dbt."""
    from importlib.metadata import version

    cache_folder = user_cache_path("expected-threat", ensure_exists=True)
    parsed = cache_folder / f"dbt-{version('dbt-core')}-{project_digest()}"
    with FileLock(cache_folder / "dbt.lock"):
        if not (parsed / "target" / "manifest.json").exists():
            with TemporaryDirectory(dir=cache_folder) as scratch:
                draft = Path(scratch) / "project"
                for file in project_files():
                    (draft / file.relative_to(SOURCE)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, draft / file.relative_to(SOURCE))
                _dbt("parse", draft)
                shutil.rmtree(parsed, ignore_errors=True)
                draft.rename(parsed)
    return parsed


def build_marts(folder: Path) -> list[dict[str, Any]]:
    """Runs on the folder's `xt.duckdb`. Always the whole project, so that no mart is left behind the tables."""
    shutil.copytree(parsed_project(), folder, dirs_exist_ok=True)
    _dbt("build", folder, "--exclude-resource-type", "unit_test")
    return list(json.loads((folder / "target" / "run_results.json").read_bytes())["results"])
