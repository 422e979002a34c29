"""Where the dbt project is, and its parsed manifest."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from xt_assets.pipeline.code import digest_files
from xt_resources.errors import XtError

_HERE = Path(__file__).parent
# A wheel carries the project inside this package.
SOURCE = _HERE / "dbt_models" if (_HERE / "dbt_models").is_dir() else _HERE.parent.parent / "dbt_models"
DBT = str(Path(sys.executable).with_name("dbt"))


def project_files() -> list[Path]:
    files = (file for file in SOURCE.rglob("[!.]*") if file.suffix in (".sql", ".yml"))
    return sorted(file for file in files if file.relative_to(SOURCE).parts[0] not in ("target", "logs"))


@cache
def project_digest() -> str:
    return digest_files(project_files())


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
                here = ["--project-dir", ".", "--profiles-dir", ".", "--target-path", "target"]
                done = subprocess.run(
                    [DBT, "parse", "--quiet", *here], cwd=draft, capture_output=True, text=True
                )
                if done.returncode:
                    raise XtError(
                        f"dbt cannot parse {SOURCE}: {' '.join((done.stdout + done.stderr).split())}"
                    )
                shutil.rmtree(parsed, ignore_errors=True)
                draft.rename(parsed)
    return parsed
