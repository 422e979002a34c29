"""What an install is told is true, and a machine that lacks something is told what."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import metadata, packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.command import ROOT
from xt_resources.errors import explain

UV = os.environ.get("UV") or shutil.which("uv")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]


def test_we_claim_no_python_that_a_dependency_has_yet_to_reach():
    newest = max(minor for minor in range(11, 30) if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"]))
    for needed in NEEDED:
        if not needed.marker or needed.marker.evaluate():
            assert f"3.{newest}" in SpecifierSet(metadata(needed.name)["Requires-Python"] or ""), needed.name


def test_every_package_that_we_import_is_declared():
    extras = [Requirement(line) for lines in PROJECT["optional-dependencies"].values() for line in lines]
    declared = {canonicalize_name(each.name) for each in (*NEEDED, *extras)} | {"expected-threat"}
    code = "\n".join(file.read_text("utf-8") for file in ROOT.glob("xt_*/**/*.py"))
    imported = set(re.findall(r"(?m)^\s*(?:import|from(?= \S+ import)) (\w+)", code))
    for module, packages in packages_distributions().items():
        # Dask's scheduler is dagster-dask's own choice.
        if module in imported - {"distributed"}:
            assert declared & set(map(canonicalize_name, packages)), module


def test_the_systems_python_gives_a_scope_its_columns():
    """Debian 12's is 3.11.2, whose enums lose an empty tuple."""
    code = (
        "import sys; sys.version_info < (3, 11) and sys.exit(3)\n"
        "from xt_resources.tables.schema import Scope; assert Scope.HOME.value == ()"
    )
    python = shutil.which("python3", path="/usr/bin") or sys.executable
    env = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    done = subprocess.run([python, "-B", "-c", code], cwd=ROOT, env=env, capture_output=True, text=True)
    if done.returncode == 3:
        pytest.skip("the system's Python is older than 3.11")
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(not shutil.which("make") or not UV, reason="needs make and uv")
def test_make_says_what_to_install_where_no_python_will_do(tmp_path):
    nowhere = {"UV_PYTHON_PREFERENCE": "only-managed", "UV_PYTHON_INSTALL_DIR": str(tmp_path)}
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    env |= nowhere | {"UV_PYTHON_DOWNLOADS": "never"}
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(["make", "demo", f"UV={UV}"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode and done.stderr.startswith("Install Python 3.13")


def test_a_missing_openmp_is_named_and_no_message_is_empty():
    said = "\nXGBoost Library (libxgboost.dylib) could not be loaded.\n Run `brew install libomp` to install it.\n"
    assert "run brew install libomp" in explain(ValueError(said))
    assert explain(ValueError("\nIt broke.\nAt length.")).startswith("ValueError: It broke. Set")
