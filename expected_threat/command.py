"""Running `xt` in a process of its own.

A notebook's event loop upsets Dagster and the browser that fetches, and a build's memory would stay with the notebook.
"""

import os
import subprocess
import sys
from pathlib import Path

import xt_assets
from xt_resources.errors import UsageError, XtError
from xt_resources.system import interrupt


def run_command(*arguments: str) -> None:
    """Passes its notices on as they come, and raises its last line if it fails."""
    ours = str(Path(xt_assets.__file__).parent.parent)
    start = f"import sys; sys.path.append({ours!r}); from xt_assets.cli import main; main()"
    # Jupyter forces colour, and each frame of a progress bar would then be a line.
    env = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"}
    # -P keeps the modules that lie beside a notebook from standing in for libraries.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", start, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=env | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        last = ""
        try:
            for line in process.stderr or ():
                print(line, end="", file=sys.stderr, flush=True)
                last = line.strip() or last
        except KeyboardInterrupt:
            interrupt(process)
            process.communicate()
            raise
    if process.returncode < 0:
        raise XtError(f"xt {arguments[0]} was killed, perhaps for want of memory. Run it again.")
    if process.returncode:
        raise (UsageError if process.returncode == 2 else XtError)(last)
