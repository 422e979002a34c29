"""`matrices/`: imported matrices by name, and by id every matrix that ever rated players."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import polars as pl

from xt_assets.stages.threat.matrix import Parts
from xt_resources.errors import XtError, unknown
from xt_resources.files import Location, children, replace_file
from xt_resources.storage.home import Home, is_stored_matrix
from xt_resources.tables.threat import BY_LEAGUE, BY_SEASON, POOLED

IMPORTED, KEPT = "imported", "kept"


def _is_someone_elses(file: Location) -> bool:
    """What is not even JSON may be a matrix of ours that is damaged, and that must be reported."""
    if not file.is_file():
        return True
    if is_stored_matrix(file):
        return False
    try:
        content = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    return not (isinstance(content, dict) and "matrix_id" in content)


@dataclass(frozen=True)
class Store:
    home: Home

    def files(self, kind: str) -> dict[str, Location]:
        return {
            file.stem: file
            for file in children(self.home.storage / "matrices" / kind)
            if file.suffix == ".json" and not _is_someone_elses(file)
        }

    def load(self, kind: str, name: str) -> Parts:
        file = self.files(kind)[name]
        try:
            return Parts.from_json(file.read_bytes())
        except (ValueError, KeyError, TypeError, XtError, pl.exceptions.PolarsError) as error:
            raise XtError(
                f"The matrix {file} is damaged. Restore it, or move it away and import it again."
            ) from error

    def imported(self) -> list[Parts]:
        return [self.load(IMPORTED, name) for name in self.files(IMPORTED)]

    def save(self, kind: str, name: str, matrix: Parts) -> None:
        file, content = self.home.storage / "matrices" / kind / f"{name}.json", matrix.to_json().encode()
        if file.exists() and _is_someone_elses(file):
            raise XtError(f"{file} is not a matrix that xt stored, so it is left alone. Move it away.")
        if not file.exists() or file.read_bytes() != content:
            replace_file(file, content)

    def keep(self, matrix: Parts) -> None:
        self.save(KEPT, matrix.about("matrix_id"), matrix)

    def find(self, name: str) -> Parts:
        """An imported matrix by its name, or by its id any that is kept, imported or in the lake."""
        for kind in (IMPORTED, KEPT):
            if name in self.files(kind):
                return self.load(kind, name)
        known = [*self.files(IMPORTED), *self.files(KEPT), "pooled", "league"]
        for matrices in chain(self.imported(), self._fitted()):
            if name in matrices.recipes["matrix_id"]:
                return matrices.only(name)
            known.extend(matrices.recipes["matrix_id"])
        raise unknown("matrix", name, known)

    def _fitted(self) -> Iterator[Parts]:
        lake = self.home.lake
        for tables in (POOLED, BY_LEAGUE, BY_SEASON):
            for partition in lake.partitions(tables[0]):
                if all(lake.stamp(table, partition) for table in tables):
                    yield Parts(*(lake.read(table, partition) for table in tables))
