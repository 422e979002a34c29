"""The child process that runs one dbt command, in the folder in which it was started.

dbt keeps global state and reads its settings from the environment, so it stays out of the build's own process. This
script imports dbt and reads the project, waits for a line of JSON with the command, and answers with another.
"""

import gc
import json
import os
import sys
from pathlib import Path
from threading import Thread
from typing import Any

_HERE = ["--project-dir=.", "--profiles-dir=.", "--target-path=target"]
_QUIET = ["--log-level=none", "--log-level-file=none"]


def _take_standard_input() -> int:
    """Move the parent's pipe to a new descriptor. On Windows, a library can hang as it loads while stdin is read."""
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return pipe


def _end_with_parent(pipe: int) -> None:
    """Exit when the pipe closes, so that a killed build leaves nothing running."""
    os.read(pipe, 1)  # A buffered read would hold a lock that Python needs in order to exit.
    os._exit(1)


def main() -> None:
    gc.disable()  # Few of the objects that dbt makes ever die.
    # dbt would import its build task only once it has the command.
    import dbt.cli.main
    import dbt.task.build  # noqa: F401
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    writing = "--no-write-json" if Path("target/manifest.json").exists() else "--write-json"
    # If this fails, so does the command, which then says why.
    manifest: Any = dbtRunner().invoke(["parse", writing, *_HERE, *_QUIET]).result
    if not (command := sys.stdin.readline()):
        return
    Thread(target=_end_with_parent, args=[_take_standard_input()], daemon=True).start()
    events: list[Any] = []
    runner = dbtRunner(manifest, callbacks=[lambda event: events.append(event.info)])
    done = runner.invoke([*json.loads(command), *_HERE, *_QUIET])
    DuckDBConnectionManager.close_all_connections()
    results = [
        {
            "unique_id": each.node.unique_id,
            "status": str(each.status),
            "message": each.message,
            "execution_time": each.execution_time,
        }
        for each in getattr(done.result, "results", ())
    ]
    errors = " ".join(each.msg for each in events if each.level == "error") or str(done.exception)
    print("\n" + json.dumps({"results": results, "error": None if done.success else errors}), flush=True)
    os._exit(0)  # The database is closed, and the build would wait while Python took dbt apart.


if __name__ == "__main__":
    main()
