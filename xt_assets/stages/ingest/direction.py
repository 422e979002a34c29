"""Finding where a team's events were recorded towards its own goal, and turning them round.

Each function takes events in match order, `with_keepers`.
"""

import polars as pl

from xt_assets.stages.ingest.pitch import metres, placed, point, turned
from xt_resources.tables.matches import PITCH_LENGTH

HALF = ["match_id", "period", "team_id"]
# A long shot or a keeper who comes up for a corner is at the wrong end too, but not several times running.
FEWEST_WITNESSES = 4
DUELS = ("aerial", "duel", "take_on", "challenge", "tackle", "dispossessed", "recovery")

TYPE, TEAM, NUMBER = pl.col("type"), pl.col("team_id"), pl.col("event_no")


def _witnesses(events: pl.DataFrame) -> pl.DataFrame:
    """Events that belong at one end of the pitch. `vote` is 1 for one at the wrong end, and otherwise -1."""
    attacks = (TYPE == "shot") | pl.col("is_cross") | pl.col("restart").eq_missing("corner")
    # Some providers give every goal kick the same place.
    defends = (TYPE == "clearance") | (
        pl.col("by_keeper") & (TYPE == "pass") & pl.col("restart").ne_missing("goal_kick")
    )
    upfield = pl.col("start_x") - PITCH_LENGTH / 2
    return events.filter(attacks | defends, upfield.abs() > 15).select(
        *HALF, "event_no", "seconds", vote=pl.when(attacks == (upfield < 0)).then(1).otherwise(-1)
    )


def facing_backwards(events: pl.DataFrame) -> pl.DataFrame:
    """The teams and halves in which several witnesses, and over a third of them, are at the wrong end."""
    is_wrong = pl.col("vote") > 0
    votes = (
        _witnesses(events)
        .group_by(HALF, maintain_order=True)
        .agg(wrong=is_wrong.sum(), share=is_wrong.mean())
    )
    return votes.filter(pl.col("wrong") >= FEWEST_WITNESSES - 1, pl.col("share") > 1 / 3)


def backward_spells(events: pl.DataFrame) -> pl.DataFrame:
    """For each team and half, the spell in which its witnesses are most at the wrong end, if enough are.

    It surely covers the events `first` to `last`, and began after `after` and ended before `before`.
    These two are null where it reaches the start or the end of the half.
    """
    vote, tally = pl.col("vote"), pl.col("tally")
    witnesses = _witnesses(events)
    doubtful = witnesses.filter((vote > 0).sum().over(HALF) >= FEWEST_WITNESSES - 1)
    last = pl.col("lead").arg_max()
    first = (
        pl.int_range(pl.len()).filter(pl.col("lead") == 0, pl.int_range(pl.len()) < last).max().fill_null(-1)
        + 1
    )
    spells = (
        doubtful.with_columns(tally=vote.cum_sum().over(HALF))
        .with_columns(lead=tally - tally.cum_min().over(HALF).clip(upper_bound=0))
        .group_by(HALF, maintain_order=True)
        .agg(
            pl.col("lead").max(),
            after=NUMBER.shift().get(first),
            first=NUMBER.get(first),
            last=NUMBER.get(last),
            before=NUMBER.shift(-1).get(last),
            from_second=pl.col("seconds").get(first),
            to_second=pl.col("seconds").get(last),
            is_unanimous=(vote > 0).all(),
        )
        .filter((pl.col("lead") >= FEWEST_WITNESSES) | pl.col("is_unanimous"))
    )
    # A match that is backwards throughout was recorded in some other way, and is rejected.
    backwards = witnesses.group_by("match_id").agg(vote.mean()).filter(vote > 0.8)
    return spells.join(backwards, on="match_id", how="anti", maintain_order="left")


def turn_round(events: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """Events between a spell and its nearest witness outside could face either way, so they lose their places."""
    if spells.is_empty():
        return events
    after, before = pl.col("after"), pl.col("before")
    is_backward = (
        (after.is_null() | (pl.col("first") <= NUMBER)) & (before.is_null() | (pl.col("last") >= NUMBER))
    ) & pl.col("first").is_not_null()
    is_unsure = (
        NUMBER.is_between(after, "first", closed="none") | NUMBER.is_between("last", before, closed="none")
    ).fill_null(False)
    start, end = point("start"), point("end")
    is_in_place = pl.col("restart").eq_missing("goal_kick") & (start[0] < PITCH_LENGTH / 2)

    is_affected = pl.col("first").is_not_null().any().over("match_id", "period")
    # A nameless player in a duel is only the provider's copy of the opponent, and faces as they do.
    is_copy = pl.col("player_id").is_null() & TYPE.is_in(DUELS)
    opponent = TEAM.min().over("match_id") + TEAM.max().over("match_id") - TEAM
    # A foul won is where the foul is, and a move's end may have been taken from the next event.
    foul = turned((start[0].shift(-1), start[1].shift(-1)))
    copies_foul = (TYPE == "foul_won") & (TYPE.shift(-1) == "foul") & foul[0].is_not_null()
    ahead = pl.when(start[0].is_not_null()).then(pl.int_range(pl.len())).shift(-1).backward_fill()
    next_start = turned((start[0].gather(ahead), start[1].gather(ahead)), TEAM.gather(ahead) != TEAM)
    miss = metres(turned(end), next_start)
    return (
        events.with_columns(facing=pl.when(is_copy).then(opponent).otherwise(TEAM))
        .join(
            spells.rename({"team_id": "facing"}),
            on=["match_id", "period", "facing"],
            how="left",
            maintain_order="left",
        )
        .with_columns(
            *placed("start", turned(start, is_backward & ~is_in_place), ~is_unsure),
            *placed("end", turned(end, is_backward), ~is_unsure),
            is_affected=is_affected,
        )
        .with_columns(
            pl.when("is_affected", copies_foul).then(copied).otherwise(own).alias(name)
            for name, copied, own in zip(("start_x", "start_y"), foul, start, strict=True)
        )
        .with_columns(
            placed("end", turned(end, pl.col("is_affected") & (miss < 8) & (miss < metres(end, next_start))))
        )
        .select(events.columns)
    )
