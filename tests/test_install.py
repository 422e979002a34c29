"""The wheel runs the demo from another folder, with no checkout."""

import os
import shutil
import subprocess

import pytest

from tests.command import ROOT

pytestmark = pytest.mark.slow

UV = os.environ.get("UV") or shutil.which("uv")
SMALL_DEMO = "from xt_assets.cli import main; from xt_assets.cli.commands import demo; demo.TEAMS = 4; main()"


@pytest.mark.skipif(not os.environ.get("XT_REQUIRE_ALL"), reason="installs every dependency afresh")
def test_the_installed_wheel_runs_the_demo(tmp_path):
    places = {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin"}
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    env |= {name: str(tmp_path / folder) for name, folder in places.items()}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run(UV, "tool", "install", *tmp_path.glob("*.whl"))
    python = tmp_path / "tools/expected-threat/bin/python"
    shown = run(python, "-c", SMALL_DEMO, "demo")
    assert "up to date" in run(tmp_path / "bin/xt", "status", "--home", "xt-demo")

    assert "xt_per90" in shown and "Simulated data" in shown
    assert shown.splitlines()[-1].endswith(str(tmp_path / "xt-demo/report/index.html"))
    assert (tmp_path / "xt-demo/report/index.html").exists()

    asked = "import expected_threat as xt; print(xt.open('xt-demo').top().caption, xt.__path__[0], sep='\\n')"
    *caption, package = run(python, "-c", asked).splitlines()
    assert "Simulated data" in caption[-1] and (tmp_path / package / "py.typed").exists()
