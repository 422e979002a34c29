import polars as pl
import pytest

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import SchemaError
from xt_resources.storage.lake import Lake
from xt_resources.tables.schema import Column, Table

GOALS = Table(
    "goals",
    "A goal.",
    (
        Column("id", "BIGINT", ""),
        Column("foot", "VARCHAR", "", values=("left", "right")),
        Column("xg", "DOUBLE", ""),
    ),
    key=("id",),
)
ROWS = {"id": [2, 1], "foot": ["left", "right"], "xg": [0.1, 0.2]}
SEASON = Partition("serie-a", "2022-23")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": [1, 1]}, "repeats the key"),
        ({"id": [1, None]}, "missing values"),
        ({"foot": ["left", "head"]}, "unknown 'head'"),
        ({"xg": [0.1, float("nan")]}, "not finite"),
    ],
)
def test_the_declaration_is_enforced(tmp_path, change, cause):
    with pytest.raises(SchemaError, match=cause):
        Lake(tmp_path).write(GOALS, SEASON, pl.DataFrame(ROWS | change), "")
    assert not list(tmp_path.iterdir())


def test_a_file_that_changed_under_a_reader_is_noticed(tmp_path):
    lake = Lake(tmp_path)
    first = lake.write(GOALS, SEASON, pl.DataFrame(ROWS), "a")
    assert lake.write(GOALS, SEASON, pl.DataFrame(ROWS).reverse(), "b").digest == first.digest
    assert lake.read(GOALS, SEASON, ["league", "id"], expect=first).rows() == [("serie-a", 1), ("serie-a", 2)]
    lake.write(GOALS, SEASON, pl.DataFrame(ROWS).head(1), "c")
    with pytest.raises(XtError, match="changed while"):
        lake.read(GOALS, SEASON, expect=first)
