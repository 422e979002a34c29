"""What publishing needs that does not wait for the steps, done on other threads while they compute."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from xt_assets.orchestration.publishing.dbt_project import import_dbt
from xt_assets.orchestration.publishing.loading import layout
from xt_assets.orchestration.state.freshness import Freshness
from xt_resources.storage.versions import Versions


class Draft:
    """The next database, as a copy of the current one. `close` removes whatever was not published."""

    def __init__(self, lake: Freshness) -> None:
        self._lake, self._stack = lake, ExitStack()
        self._layout: str | None = None
        self._folder: Path
        self._copied: Future[dict[str, Any]]

    def begin(self) -> None:
        if self._layout is None:
            versions, wanted = Versions(self._lake.home), layout(self._lake)
            self._folder = self._stack.enter_context(versions.draft())
            threads = self._stack.enter_context(ThreadPoolExecutor(2))
            self._copied = threads.submit(versions.copy_current, self._folder, wanted)
            threads.submit(import_dbt)
            self._layout = wanted

    def ready(self) -> tuple[Path, dict[str, Any]]:
        """Its folder, and what the database there holds: nothing, unless the current one could be copied."""
        if self._layout != layout(self._lake):  # A user's own asset has since written its first table.
            self.close()
        self.begin()
        return self._folder, self._copied.result()

    def start_empty(self) -> Path:
        """Throw the copy away, and return the folder of an empty database."""
        self.close()
        return self._stack.enter_context(Versions(self._lake.home).draft())

    def close(self) -> None:
        self._layout = None
        self._stack.close()
