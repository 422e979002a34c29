"""What went wrong in the last build, kept for `xt status` until it goes right."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

from xt_resources.competitions import Partition
from xt_resources.errors import explain
from xt_resources.files import Location, children, delete, replace_file
from xt_resources.storage.home import Home

_WHOLE_HOME = "build"


@dataclass(frozen=True)
class Failures:
    """One file for each partition and task: a step's name, or `fetch-` and a source's.

    They are listed once, since on object storage every look is a request.
    """

    home: Home

    def _file(self, partition: Partition, task: str) -> Location:
        return self.home.lake.root / "failures" / ("_".join(filter(None, partition)) or _WHOLE_HOME) / task

    def record(self, partition: Partition, task: str, message: str) -> None:
        replace_file(self._file(partition, task), message.encode(), durable=False)
        self._messages.setdefault(partition, {})[task] = message

    def get(self, partition: Partition, task: str) -> str | None:
        return self._messages.get(partition, {}).get(task)

    def clear(self, partition: Partition, task: str) -> None:
        if self._messages.get(partition, {}).pop(task, None) is not None:
            delete(self._file(partition, task))

    @contextmanager
    def of(self, partition: Partition, task: str) -> Iterator[None]:
        """Record an error that the block raises, or else clear the last one."""
        try:
            yield
        except Exception as error:
            with suppress(OSError):  # The disk may be full.
                self.record(partition, task, explain(error))
            raise
        self.clear(partition, task)

    def forget(self, task: str, but_for: Collection[Partition] = ()) -> None:
        for partition, tasks in self.all().items():
            if task in tasks and partition not in but_for:
                self.clear(partition, task)

    def all(self) -> dict[Partition, dict[str, str]]:
        """Return every message, by partition and task."""
        return {partition: dict(tasks) for partition, tasks in self._messages.items() if tasks}

    @cached_property
    def _messages(self) -> dict[Partition, dict[str, str]]:
        return {
            Partition() if folder.name == _WHOLE_HOME else Partition(*folder.name.split("_", 1)): messages
            for folder in children(self.home.lake.root / "failures")
            if (
                messages := {
                    file.name: file.read_text(encoding="utf-8")
                    for file in children(folder)
                    if re.fullmatch(r"[\w-]+", file.name) and file.is_file()
                }
            )
        }
