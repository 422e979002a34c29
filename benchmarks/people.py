"""Score the joining of lists and the learnt foot: `python -m benchmarks.people WHOSCORED STATSBOMB WYSCOUT`.

Each is a home with that provider's matches, which need not be built. `XT_REAL_DATA` must have the folder `people`.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.ingest.squads import season_squads
from xt_assets.stages.players.facts import described
from xt_resources.competitions import Partition
from xt_resources.frames import conform
from xt_resources.names.roster import Roster, Sought
from xt_resources.sources.contract import event_source
from xt_resources.storage.home import Home
from xt_resources.tables.players import SEASON_SQUADS

PAIRED = (Partition("la-liga", "2017-18"), Partition("world-cup", "2018"))
FEWEST_MINUTES = 270


def squads_of(home: Home, partitions: Sequence[Partition] = ()) -> pl.DataFrame:
    """Give the rows of `season_squads`, with their season and minutes."""
    source, found = event_source(home), []
    assert source
    for partition in partitions or home.raw(source.name).partitions():
        reading = source.read(home, partition)
        cleaned = clean(reading)
        minutes = cleaned.appearances.group_by(SEASON_SQUADS.key).agg(pl.col("minutes").sum())
        rows = conform(SEASON_SQUADS, season_squads(cleaned, reading.lineups))
        found.append(rows.join(minutes, on=SEASON_SQUADS.key).with_columns(season=pl.lit(partition.season)))
    return pl.concat(found)


def score_joining(squads: pl.DataFrame, answers: pl.DataFrame, season: str) -> str:
    roster = Roster(squads.to_dicts())
    rows = [Sought((name,), team, season=season) for name, team in answers["player", "team"].rows()]
    pairs = list(zip((each.player_id for each in roster.join(rows)), answers["whoscored_id"], strict=True))
    held = sum(right in roster.people for _, right in pairs)
    rightly = sum(found is not None and found == right for found, right in pairs)
    wrongly = sum(found not in (None, right) for found, right in pairs)
    return (
        f"Of {len(rows)} rows, {held} are of players whom the home has. "
        f"Joined rightly: {rightly} ({rightly / held:.1%}). Wrongly: {wrongly} ({wrongly / held:.2%})."
    )


def score_feet(squads: pl.DataFrame, wyscout: pl.DataFrame) -> str:
    """Compare the foot learnt from one provider's kicks with the one that Wyscout lists."""
    is_regular = pl.col("minutes").sum().over("player_id") >= FEWEST_MINUTES
    regulars = squads.filter(is_regular).unique("player_id", keep="last", maintain_order=True)
    rows = [
        Sought(tuple(filter(None, (name, full_name))), team, born)
        for name, full_name, team, born in regulars["player", "full_name", "team", "birth_date"].rows()
    ]
    joined = pl.Series([each.player_id for each in Roster(wyscout.to_dicts()).join(rows)], dtype=pl.Int64)
    feet = (
        regulars.select("player_id", listed_id=joined)
        .join(described(squads).select("player_id", "learnt"), on="player_id")
        .join(described(wyscout).select("foot", listed_id="player_id"), on="listed_id")
        .filter(pl.col("foot").is_in(["left", "right"]))
    )
    agreed, unknown = (feet["learnt"] == feet["foot"]).sum(), feet["learnt"].null_count()
    return f"{agreed} of {feet.height} one-footed regulars agree ({agreed / feet.height:.1%}); {unknown} get no foot."


def main(whoscored: Home, statsbomb: Home, wyscout: Home) -> None:
    answers = pl.read_csv(Path(os.environ["XT_REAL_DATA"], "people", "fantasy-2022-23-answers.csv"))
    opta, listed = squads_of(whoscored), squads_of(wyscout)
    print("One season held.", score_joining(opta.filter(season="2022-23"), answers, "2022-23"))
    print("Every season held.", score_joining(opta, answers, "2022-23"))
    print("StatsBomb, in the paired matches:", score_feet(squads_of(statsbomb, PAIRED), listed))
    print("WhoScored, from shots:", score_feet(opta, listed))


if __name__ == "__main__":
    main(*map(Home.locate, sys.argv[1:]))
