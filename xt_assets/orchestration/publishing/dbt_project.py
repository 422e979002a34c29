"""The dbt project: where it is, parsing it, and running it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from xt_assets import DBT_MODELS
from xt_resources.code_version import digest, digest_files
from xt_resources.errors import XtError
from xt_resources.storage.cache import made_once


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


def start_process(folder: Path, env: dict[str, str]) -> "subprocess.Popen[str]":
    # -P keeps the script's neighbours from standing in for libraries.
    command = [sys.executable, "-P", str(Path(__file__).with_name("dbt_process.py"))]
    return subprocess.Popen(
        command,
        cwd=folder,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


class Dbt:
    """A child process that will run one dbt command in a project's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Variables such as DBT_TARGET are meant for the user's own projects.
        env = {name: value for name, value in os.environ.items() if not name.upper().startswith("DBT_")}
        self._process: Any = start_process(folder, env)

    def run(self, *command: str) -> list[dict[str, Any]]:
        """Run the command, and return what became of each model and test."""
        with suppress(OSError):  # If the process has died, its last line says why.
            print(json.dumps(command), file=self._process.stdin, flush=True)
        lines = self._process.stdout.read().strip().splitlines()
        answers = [json.loads(line) for line in lines if line.startswith('{"results"')]
        if not answers:
            raise DbtFailed(lines[-1] if lines else "Its process was killed, perhaps for want of memory.", [])
        (answer,) = answers
        if answer["error"]:
            raise DbtFailed(answer["error"], answer["results"])
        return list(answer["results"])

    def build_marts(self) -> list[dict[str, Any]]:
        """Run the whole project on the folder's `xt.duckdb`, so that no mart is left behind its tables."""
        return self.run("build", "--exclude-resource-type", "unit_test", "--no-write-json")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
        with suppress(OSError):
            self._process.stdin.close()


def _parse(folder: Path) -> None:
    for file in project_files():
        (folder / file.relative_to(DBT_MODELS)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / file.relative_to(DBT_MODELS))
    with closing(Dbt(folder)) as dbt:
        dbt.run("parse")


def parsed_project() -> Path:
    """Return a copy of the project with its manifest. It is parsed once for each version of it and of dbt."""
    return made_once("dbt", project_digest(), "target/manifest.json", _parse)


def start_dbt(folder: Path) -> Dbt:
    """Put the project in a folder, and start dbt there. Do this early, as dbt takes seconds to get ready."""
    shutil.copytree(parsed_project(), folder, dirs_exist_ok=True)
    return Dbt(folder)


def manifest() -> dict[str, Any]:
    return dict(json.loads((parsed_project() / "target" / "manifest.json").read_bytes()))
