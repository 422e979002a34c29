"""Players' rates and percentiles, by estimate or as observed. The rule is in `standings.sql`."""

from collections.abc import Iterable, Sequence
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.queries import render, run

Standing = dict[str, Any]


def standings(
    database: Database, season: str, ranked_with: str, metrics: Sequence[str], estimated: bool, bar: float
) -> list[Standing]:
    sql = render("from ({{ placed_standings() }}) where ranked_with = $ranked_with")
    chosen = {"seasons": season, "ranked_with": ranked_with, "metrics": ",".join(metrics)}
    return run(database, sql, **chosen, estimated=estimated, bar=bar).records()


def observed_notes(rows: Iterable[Standing]) -> list[str]:
    """For an answer that is by estimate, the metrics in it that have none."""
    observed = dict.fromkeys(row["metric"] for row in rows if not row["is_estimate"])
    return [f"As observed, for want of an estimate: {', '.join(observed)}."] * bool(observed)
