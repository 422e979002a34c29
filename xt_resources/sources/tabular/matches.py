"""A table's rows, gathered by match wherever in the file they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import polars as pl
import zstandard

from xt_resources.errors import XtError
from xt_resources.sources.kinds import Causes
from xt_resources.sources.tabular.cells import BadRows, Cells
from xt_resources.sources.tabular.layouts import WHOSE, lacking
from xt_resources.sources.tabular.sheets import ROW, Spreadsheet

MAX_MATCHES = 5_000
MAX_MATCH_ROWS = 20_000
MAX_MATCH_BYTES = 50_000_000
_MOSTLY = 0.5


def tried_first(batches: Iterable[pl.DataFrame], read: Callable[[Cells], object]) -> Iterator[pl.DataFrame]:
    """Pass the batches on, but refuse a long table at once if `read` fails on its header or most of its first rows."""
    first = None
    for number, batch in enumerate(batches):
        if number == 0:
            first = batch
        elif number == 1 and first is not None:
            try:
                read(Cells(first))
            except BadRows as error:
                if error.share > _MOSTLY:
                    raise XtError(f"most of its first rows cannot be read: {error}") from error
        yield batch


def _is_one_match(batch: pl.DataFrame, match_of: Callable[[Cells], pl.Series], most_rows: int) -> bool:
    """Tell whether the rows are of one match that is well within the limits."""
    is_small = batch.height <= most_rows and batch.estimated_size() < MAX_MATCH_BYTES / 3
    return is_small and match_of(Cells(batch)).n_unique() == 1


class PackedMatches:
    """Held packed, and unpacked one at a time. `match_of` gives each row a text that is the same for a match."""

    def __init__(
        self,
        batches: Iterable[pl.DataFrame],
        match_of: Callable[[Cells], pl.Series],
        most_rows: int | None = None,
    ) -> None:
        most_rows = most_rows or MAX_MATCH_ROWS
        self._pieces: dict[str, list[tuple[pl.Series, bytes]]] = defaultdict(list)
        self._header: list[str] = []
        rows: dict[str, int] = defaultdict(int)
        size: dict[str, int] = defaultdict(int)
        batches = iter(batches)
        first = list(islice(batches, 2))
        # A file of one match, as most are, has nothing to gather.
        self._only = first[0] if len(first) == 1 and _is_one_match(first[0], match_of, most_rows) else None
        if self._only is not None:
            return
        for batch in chain(first, batches):
            self._header = batch.drop(ROW).columns
            for (match,), piece in batch.group_by(
                match_of(Cells(batch)).alias("#match"), maintain_order=True
            ):
                text = piece.drop(ROW).write_csv(include_header=False).encode()
                self._pieces[match].append((piece[ROW].rechunk().clone(), zstandard.compress(text, 1)))
                rows[match] += piece.height
                size[match] += len(text)
                if rows[match] > most_rows or size[match] > MAX_MATCH_BYTES:
                    raise XtError(
                        f"one match in it has over {most_rows:,} rows or {MAX_MATCH_BYTES // 10**6} MB; "
                        "a table of several needs a column that tells them apart"
                    )
                if len(rows) > MAX_MATCHES:
                    raise XtError(f"it holds over {MAX_MATCHES:,} matches; save a season to a file")
        if not self._pieces:
            raise XtError("it has a header, but no rows")

    def __len__(self) -> int:
        return len(self._pieces) or 1

    def __iter__(self) -> Iterator[Cells]:
        if self._only is not None:
            yield Cells(self._only)
        schema = dict.fromkeys(self._header, pl.String)
        header = pl.DataFrame(schema=schema).write_csv()
        for pieces in self._pieces.values():
            text = b"".join(zstandard.decompress(packed) for _, packed in pieces)
            rows = pl.read_csv(text, has_header=False, schema=schema)
            yield Cells(
                rows.with_columns(pl.concat(numbers for numbers, _ in pieces)), header + text.decode()
            )


def own_sheets(
    found: list[Spreadsheet], source: str, notices: Causes, problems: Causes
) -> Iterator[Spreadsheet]:
    """Those that are for this source. Says what is passed over, in them and beside them."""
    for sheet in found:
        if sheet.source is None:
            notices.add(sheet.label, "passed over, as it has no header of a table of events")
        elif sheet.source == "table" != source and lacking(sheet.header):
            problems.add(sheet.label, f"it is a table, but not one of {WHOSE[source]} events")
        elif sheet.source != source:
            problems.add(
                sheet.label,
                f"it is a table of {WHOSE[sheet.source]} events; import it with --source {sheet.source}",
            )
        else:
            yield sheet
            if rows := sheet.passed_over:
                listed = ", ".join(map(str, rows[:10])) + ", and more" * (len(rows) > 10)
                notices.add(sheet.label, f"a note, a total or a row of units is passed over, in row {listed}")
