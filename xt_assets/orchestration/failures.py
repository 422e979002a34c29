"""What went wrong in the last build, kept for `xt status` until it goes right."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from xt_resources.competitions import Partition
from xt_resources.errors import explain
from xt_resources.files import Location, children, replace_file
from xt_resources.storage.home import Home

_WHOLE_HOME = "build"


@dataclass(frozen=True)
class Failures:
    """One file for each partition and task: a step's name, or `fetch-` and a source's."""

    home: Home

    def _file(self, partition: Partition, task: str) -> Location:
        return self.home.lake.root / "failures" / ("_".join(filter(None, partition)) or _WHOLE_HOME) / task

    def record(self, partition: Partition, task: str, message: str) -> None:
        replace_file(self._file(partition, task), message.encode(), durable=False)

    def get(self, partition: Partition, task: str) -> str | None:
        file = self._file(partition, task)
        return file.read_text(encoding="utf-8") if file.exists() else None

    def clear(self, partition: Partition, task: str) -> None:
        self._file(partition, task).unlink(missing_ok=True)

    @contextmanager
    def of(self, partition: Partition, task: str) -> Iterator[None]:
        """Records an error in the block, or else clears the last one."""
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
        """Each message, by partition and task."""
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
