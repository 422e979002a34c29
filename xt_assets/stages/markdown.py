"""Markdown for the Dagster UI, in which a provider's text stays text."""

import re

import polars as pl


def markdown_text(value: object) -> str:
    text = f"{value:.3f}" if isinstance(value, float) else " ".join(str(value).split())
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def markdown_table(frame: pl.DataFrame) -> str:
    lines = [
        map(markdown_text, frame.columns),
        ["---"] * frame.width,
        *(map(markdown_text, row) for row in frame.rows()),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
