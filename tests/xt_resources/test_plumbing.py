import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xt_resources.errors import XtError
from xt_resources.frames import SchemaError, conform
from xt_resources.sources.json_text import MAX_JSON_DEPTH, json_bytes
from xt_resources.sql import connect
from xt_resources.tables.schema import Column, Table

KEYED = Table("keyed", "", (Column("a", "BIGINT", ""), Column("b", "VARCHAR", "", nullable=True)), ("a", "b"))


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["x", "y", None])), max_size=5), st.booleans())
def test_rows_are_sorted_by_key_and_a_repeat_is_refused(rows, is_sorted):
    ordered = sorted(rows, key=lambda row: (row[0], row[1] or ""))
    frame = pl.DataFrame(ordered if is_sorted else rows, {"a": pl.Int64, "b": pl.String}, orient="row")
    if len(set(rows)) == len(rows):
        assert conform(KEYED, frame).rows() == ordered
    else:
        with pytest.raises(SchemaError, match="repeats the key"):
            conform(KEYED, frame)


@given(st.text('[]{}"\\a', min_size=1, max_size=9), st.sampled_from([1, 50_000]))
def test_brackets_and_quotes_in_text_do_not_count_as_nesting(text, repeats):
    def nested(depth):
        return b"[" * 50 + json.dumps(text * repeats).encode() + b"," + b"[" * (depth - 50) + b"]" * depth

    assert json_bytes(nested(MAX_JSON_DEPTH)) == nested(MAX_JSON_DEPTH)
    with pytest.raises(XtError, match="nested over"):
        json_bytes(nested(MAX_JSON_DEPTH + 1))


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_plain_json_is_read_in_any_encoding(encoding):
    assert json_bytes('{"a": 1}'.encode(encoding)) == b'{"a": 1}'


def test_connections_that_are_open_together_each_see_their_own_frames():
    with connect(rows=pl.DataFrame({"a": [1]})) as one, connect(rows=pl.DataFrame({"a": [2]})) as other:
        assert [each.sql("from rows").fetchall() for each in (one, other)] == [[(1,)], [(2,)]]
