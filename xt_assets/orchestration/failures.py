"""What went wrong in the last build, kept for `xt status` until it goes right."""

from dataclasses import dataclass

from xt_resources.competitions import Partition
from xt_resources.storage.files import Location, children, replace_file
from xt_resources.storage.home import Home


@dataclass(frozen=True)
class Failures:
    """One file for each league-season and task. The empty partition stands for the build as a whole."""

    home: Home

    def _folder(self, partition: Partition) -> Location:
        return self.home.lake.root / "failures" / ("_".join(filter(None, partition)) or "build")

    def record(self, partition: Partition, task: str, message: str) -> None:
        replace_file(self._folder(partition) / task, message.encode(), durable=False)

    def clear(self, partition: Partition, task: str) -> None:
        (self._folder(partition) / task).unlink(missing_ok=True)

    def forget(self, task: str) -> None:
        for folder in children(self.home.lake.root / "failures"):
            (folder / task).unlink(missing_ok=True)

    def all(self) -> dict[Partition, list[str]]:
        return {
            Partition() if folder.name == "build" else Partition(*folder.name.split("_")): messages
            for folder in children(self.home.lake.root / "failures")
            if (messages := [file.read_text(encoding="utf-8") for file in children(folder)])
        }
