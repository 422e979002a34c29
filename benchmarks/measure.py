"""Timing a process and all that it starts."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parent.parent


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    said: str

    @property
    def work(self) -> dict[str, float]:
        """What a script reports of its own CPU time, start-up aside, on its last line."""
        return json.loads(self.said.splitlines()[-1])

    @property
    def took(self) -> dict[str, float]:
        """The seconds that a build says each stage took."""
        [line] = (line for line in self.said.splitlines() if line.startswith("Took"))
        return {stage: float(seconds) for stage, seconds in re.findall(r"(\w+) ([\d.]+) s", line)}


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    return 0


def measure(label: str, *command: object, quiet: bool = False) -> Cost:
    began, together, ended = time.perf_counter(), [0], threading.Event()
    process = subprocess.Popen(
        list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )

    def watch(family: psutil.Process) -> None:
        # The system reports only the largest single process, and dbt runs beside the build.
        while not ended.wait(0.5):
            together.append(_resident(family))

    threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
    said = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    ended.set()
    if status:
        raise SystemExit(f"{label} failed:\n{said}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost = Cost(
        time.perf_counter() - began, usage.ru_utime + usage.ru_stime, max(largest, *together) / 1e6, said
    )
    if not quiet:
        print(
            f"{label:<52} {cost.wall:7.1f} s wall {cost.cpu:7.1f} s CPU {cost.megabytes:6.0f} MB", flush=True
        )
        for line in said.splitlines():
            if line.startswith(("Took", "{")):
                print(f"    {line}", flush=True)
    return cost


def xt(label: str, home: Path, *arguments: object, quiet: bool = False) -> Cost:
    return measure(label, sys.executable, "-m", "xt_assets", *arguments, "--home", home, quiet=quiet)


def python(label: str, *arguments: object, quiet: bool = False) -> Cost:
    return measure(label, sys.executable, *arguments, quiet=quiet)


def ratio(label: str, value: float, target: float) -> None:
    print(
        f"=> {label}: {value:.3g} (target at most {target:g}{'' if value <= target else ', MISSED'})",
        flush=True,
    )


def real(folder: str) -> Path:
    return Path(os.environ["XT_REAL_DATA"], folder)


def peer(name: str, *requirements: str) -> tuple[Path, Path]:
    """The Python of an environment of the peer's own, and our script for it."""
    folder, uv = ROOT / ".tools" / name, os.environ.get("UV", "uv")
    subprocess.run(
        [uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, folder], check=True
    )
    subprocess.run([uv, "pip", "install", "--quiet", "--python", folder, *requirements], check=True)
    return folder / "bin/python", ROOT / "benchmarks/peers" / f"run_{name}.py"


def fastest(run) -> float:
    return min(run().wall for _ in range(5))
