"""The notebook and the manual's code run, on the demo's leagues."""

import ast
import json
import os
import re
import subprocess
import sys

import polars as pl
import pytest

from tests.command import ROOT
from xt_assets.plots.sheet import Picture


@pytest.fixture(autouse=True)
def beside_the_demo(simulated_home, tmp_path, monkeypatch):
    (tmp_path / "xt-demo").symlink_to(simulated_home)
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("notebook", ["tour", "one-file"])
def test_each_cell_of_a_notebook_shows_something(notebook):
    cells = json.loads((ROOT / f"examples/{notebook}.ipynb").read_text(encoding="utf-8"))["cells"]
    names, shown = {}, []
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        assert not cell["outputs"]
        *steps, last = ast.parse("".join(cell["source"])).body
        exec(compile(ast.Module(steps, []), cell["id"], "exec"), names)
        shown.append(eval(ast.unparse(last), names))
    assert len(shown) > 5
    for each in shown:
        if isinstance(each, pl.DataFrame):
            assert each.height and "<table" in each._repr_html_()
        else:
            # Jupyter draws a figure of pyplot's, and ours draw themselves.
            assert (
                each._repr_png_().startswith(b"\x89PNG")
                if isinstance(each, Picture)
                else each.axes[0].collections
            )


@pytest.mark.slow
def test_the_manuals_code_runs(tmp_path):
    """Blocks marked `py` need real files or socceraction."""
    names = {}
    for block in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(encoding="utf-8"), re.DOTALL
    ):
        exec(block, names)
    assert set(names["wingers"]["role"]) == {"winger"}
    assert "<svg" in (tmp_path / "timeline.svg").read_text(encoding="utf-8")
    assert pl.read_csv("spadl.csv")["game_id"].n_unique() == 56
    assert len(list(tmp_path.glob("my-home/raw/simulated/simulated-east/2024-25/*.zst"))) == 2


def test_it_answers_in_jupyter_without_ipywidgets():
    """DuckDB knows Jupyter by what `get_ipython` gives, and then refuses to touch its progress bar."""
    code = """
import sys, types
shell = types.SimpleNamespace(config={"IPKernelApp": {}})
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
sys.modules["ipywidgets"] = None
import expected_threat as xt, xt_resources.sql
xt_resources.sql.connect()
print(xt.open("xt-demo").sql("select count(*) from coverage").item())
"""
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert done.stdout == "4\n", done.stderr
