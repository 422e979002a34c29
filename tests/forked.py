"""`xt` in a process of its own, forked from one that has already imported the slow libraries.

Windows cannot fork, so there each command starts afresh.
"""

import multiprocessing.forkserver
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import CompletedProcess, Popen, TimeoutExpired

from xt_assets.orchestration.publishing import dbt_process, dbt_project
from xt_resources.files import scratch_folder
from xt_resources.system import IS_WINDOWS


def _move_to(cwd, env):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)


def _run_dbt(folder, env, commands, answers):
    _move_to(folder, env)
    sys.stdin = open(commands.fileno())  # noqa: PTH123, SIM115
    for number in (1, 2):
        os.dup2(answers.fileno(), number)
    dbt_process.main()


class ForkedDbt:
    """dbt's child process, forked instead of started afresh. A command that is given `env` starts the real one."""

    def __init__(self, folder, env):
        (commands, to_child), (from_child, answers) = _FORKS.Pipe(False), _FORKS.Pipe(False)
        with commands, to_child, from_child, answers:
            self._process = _FORKS.Process(target=_run_dbt, args=(folder, env, commands, answers))
            self._process.start()
            self.stdin = os.fdopen(os.dup(to_child.fileno()), "w")
            self.stdout = os.fdopen(os.dup(from_child.fileno()))
        self.kill = self._process.kill

    def wait(self):
        self._process.join()
        return self._process.exitcode


if not IS_WINDOWS:
    _FORKS = multiprocessing.get_context("forkserver")
    _FORKS.set_forkserver_preload(["tests.preloaded"])
    dbt_project.start_process = ForkedDbt


def _run(typed, cwd, env, said):
    _move_to(cwd, env)
    # So that dbt is forked from the same server as this process was.
    multiprocessing.forkserver._forkserver.ensure_running = lambda: None
    for number in (1, 2):
        os.dup2(os.open(said / str(number), os.O_WRONLY | os.O_APPEND), number)
    sys.argv = ["xt", *typed]
    from xt_assets.cli import main

    main()


class _Fresh:
    """A command that is started afresh, with the methods of a forked process."""

    def __init__(self, typed, cwd, streams):
        with streams[0].open("ab") as out, streams[1].open("ab") as err:
            self._process = Popen(
                [sys.executable, "-m", "xt_assets", *typed], cwd=cwd, stdout=out, stderr=err
            )
        self.kill = self._process.kill

    @property
    def exitcode(self):
        return self._process.poll()

    def is_alive(self):
        return self.exitcode is None

    def join(self, seconds=None):
        with suppress(TimeoutExpired):
            self._process.wait(seconds)


class Forked:
    def __init__(self, typed, cwd):
        self._typed, self._folder = typed, scratch_folder()
        said = Path(self._folder.name)
        self._streams = [said / "1", said / "2"]
        for stream in self._streams:
            stream.touch()
        if IS_WINDOWS:
            self._process = _Fresh(typed, cwd, self._streams)
        else:
            self._process = _FORKS.Process(target=_run, args=(typed, cwd, dict(os.environ), said))
            self._process.start()

    def wait_until(self, condition):
        """Or until it ends."""
        while self._process.is_alive() and not condition():
            time.sleep(0.0005)
        return self

    def finish(self, kill_after=None):
        """Waits for it, and sends SIGKILL after so many seconds."""
        with self._folder:
            self._process.join(kill_after)
            self._process.kill()
            self._process.join()
            said = (stream.read_text(encoding="utf-8") for stream in self._streams)
            return CompletedProcess(self._typed, self._process.exitcode, *said)
