"""socceraction on our SPADL, and `rate` on our own passes."""

from pathlib import Path

import polars as pl

import expected_threat as xt
from benchmarks.measure import measure, ratio

SEASON = {"league": "premier-league", "season": "2022-23"}
POINTS = ["start_x", "start_y", "end_x", "end_y"]


def check_spadl(home: xt.Home, folder: Path, python: Path) -> None:
    """`python` has socceraction."""
    home.spadl(**SEASON).write_csv(folder / "spadl.csv")
    home.sql("from matches").write_csv(folder / "matches.csv")
    script = Path(__file__).parent / "peers/run_socceraction_on_ours.py"
    measure("socceraction's schema and xT, on our SPADL", python, script, folder)

    order = ["game_id", "action_id"]
    theirs = pl.read_csv(folder / "theirs.csv", schema_overrides={"value": pl.Float64}).sort(order)
    ours = home.spadl(**SEASON, left_to_right=True).sort(order)
    ratio(
        "largest difference from its play_left_to_right",
        abs((theirs[POINTS] - ours[POINTS]).to_numpy()).max(),
        1e-9,
    )

    totals = (
        theirs.with_columns(singh=home.matrix("singh").rate(ours))
        .drop_nulls("value")
        .group_by("player_id")
        .agg(pl.col("value", "singh").sum())
    )
    alike = totals.select(pl.corr("value", "singh")).item()
    print(f"    Players' totals under its matrix and our singh correlate {alike:.3f}")

    passes = home.actions(**SEASON).filter(type="pass", success=True, is_open_play=True, body_part="foot")
    differ = home.matrix().rate(passes).ne_missing(passes["xt"]).sum()
    ratio(
        f"of {passes.height:,} open-play passes, those that rate and actions.xt value differently", differ, 0
    )
