"""From a reading whose ids are text to one whose ids are numbers."""

from dataclasses import replace
from typing import Any

import polars as pl

from xt_resources.frames import polars_schema
from xt_resources.ids import number_of
from xt_resources.sources.contract import Reading
from xt_resources.tables.schema import Table

_IDS = (
    "match_id",
    "team_id",
    "home_team_id",
    "away_team_id",
    "player_id",
    "assister_id",
    "intended_receiver_id",
)


def with_text_ids(table: Table) -> dict[str, Any]:
    """Give a table's schema, with its ids as text."""
    return {name: pl.String if name.endswith("_id") else kind for name, kind in polars_schema(table).items()}


def numbered(reading: Reading) -> Reading:
    """Any id column may be text. The text is published beside the number, as `provider_match_id` and the like."""
    texts = {
        name: [column for column in frame.columns if column in _IDS and frame.schema[column] == pl.String]
        for name, frame in reading.frames.items()
    }
    numbers = {
        text: number_of(text)
        for name, columns in texts.items()
        for column in columns
        for text in reading.frames[name][column].drop_nulls().unique()
    }
    frames = {
        name: frame.with_columns(pl.col(texts[name]).replace_strict(numbers, return_dtype=pl.Int64))
        for name, frame in reading.frames.items()
        if texts[name]
    }
    own = {number: text.strip() for text, number in numbers.items() if text.strip() != str(number)}
    return replace(reading, **frames, text_ids={**reading.text_ids, **own})
