"""The marts' rules, as dbt's own unit tests. A user's build leaves them out."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from xt_assets import DBT_MODELS
from xt_assets.orchestration.publishing.dbt_project import parsed_project


@pytest.mark.slow
def test_the_marts_unit_tests_pass(simulated_home, tmp_path):
    """They bring their own rows, and need the database only for its columns and macros."""
    shutil.copytree(parsed_project(), tmp_path, dirs_exist_ok=True)
    shutil.copyfile(simulated_home / "xt.duckdb", tmp_path / "xt.duckdb")
    command = [
        Path(sys.executable).with_name("dbt"),
        "test",
        "--select",
        "test_type:unit",
        "--profiles-dir",
        ".",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    results = json.loads((tmp_path / "target" / "run_results.json").read_bytes())["results"]
    declared = sum(
        file.read_text(encoding="utf-8").count("\n  - name:")
        for file in DBT_MODELS.glob("models/unit_tests/*.yml")
    )
    assert [result["status"] for result in results] == ["pass"] * declared != []
