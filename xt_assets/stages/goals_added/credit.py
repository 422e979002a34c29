"""Who earns each turn's change in value.

An entry is an `amount` of one `part` of goals added, for a team and a player, in a `turn`. Its `row` is the action
that it counts towards, if any. An entry with no player is shared by those who look after that part of the pitch.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from xt_assets.stages.actions.possessions import SUCCESS, TYPE
from xt_assets.stages.goals_added.model import OWN_GOAL
from xt_assets.stages.goals_added.turns import NOBODY, Turns
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

READS = ("player_id", "receiver_id", "match_second", "keeper_action")
PARTS = ("passing", "carrying", "receiving", "shooting", "defending", "goalkeeping")
PASSING, CARRYING, RECEIVING, SHOOTING, DEFENDING, GOALKEEPING = range(len(PARTS))

# The receiver's share of the gain is this times the chance that the pass fails. It stops at a half because
# the passer alone pays for the passes that do fail.
RECEIVERS_SHARE = 0.5
USUAL_XPASS = 0.8
# Which of many like challenges turns out to be a penalty, or a clearance off the line, is largely luck, and so is
# where a rebound drops. So none counts more to one player than an own goal does, and the team shares the rest.
MOST_AT_ONCE = OWN_GOAL
# The xG by which ten players fall behind eleven in 90 minutes. Five real seasons gave 1.2 to 1.4.
ONE_SHORT = 1.25

_IS_KEEPER = pl.col("is_keeper")
_IS_OFFENCE = TYPE.is_in(["foul", "own_goal"])
# A ball that runs through to the keeper was stopped by nobody.
_IS_PICK_UP = _IS_KEEPER & TYPE.is_in(["claim", "recovery"]) & pl.col("keeper_action").is_null()
_IS_STOP = ~_IS_PICK_UP & (
    TYPE.is_in(["tackle", "interception", "block", "clearance", "save"])
    | (TYPE.is_in(["recovery", "claim"]) & SUCCESS)
)
_IS_DROP = (TYPE == "claim") & ~SUCCESS
_IS_LOSS = (TYPE.is_in(["pass", "take_on", "touch", "clearance"]) & ~SUCCESS) | (TYPE == "dispossessed")
_PART = (
    pl.when(TYPE == "pass")
    .then(PASSING)
    .when(TYPE == "shot")
    .then(SHOOTING)
    .when(TYPE.is_in(["carry", "take_on", "dispossessed", "touch"]))
    .then(CARRYING)
    .when(TYPE == "foul_won", pl.col("is_state") | (pl.col("start_x") > PITCH_LENGTH / 2))
    .then(CARRYING)
    .when(TYPE == "clearance", "is_state")
    .then(PASSING)
    .when(_IS_KEEPER, ~_IS_OFFENCE)
    .then(GOALKEEPING)
    .otherwise(DEFENDING)
)


def _entries(
    turn: np.ndarray, row: np.ndarray, amount: np.ndarray, part: np.ndarray | int, player: pl.Series | None
) -> pl.DataFrame:
    entries = pl.DataFrame(
        {"turn": turn, "row": row, "amount": amount, "part": np.broadcast_to(part, len(turn)).astype(np.int8)}
    )
    return entries.with_columns(player_id=pl.lit(player, pl.Int64))


class _Credit:
    def __init__(self, turns: Turns) -> None:
        self.turns = turns
        self.parts = turns.actions.select(_PART).to_series().to_numpy()
        self.players = turns.actions["player_id"]
        self.is_penalty_next = turns.goes_on & np.roll(turns.is_penalty, -1)

    def _to_actions(
        self, turn: np.ndarray, row: np.ndarray, amount: np.ndarray, part: np.ndarray | int | None = None
    ) -> pl.DataFrame:
        return _entries(
            turn, row, amount, self.parts[row] if part is None else part, self.players.gather(row)
        )

    def _fouls(self, by_defence: bool) -> np.ndarray:
        """The row of a foul, an own goal or a foul won, which settles a turn whatever else that side did."""
        offence = self.turns.last(_IS_OFFENCE, by_defence)
        return np.where(offence == NOBODY, self.turns.last(TYPE == "foul_won", by_defence), offence)

    def _to_team(self, turn: np.ndarray, amount: np.ndarray, part: np.ndarray | int) -> pl.DataFrame:
        return _entries(turn, np.full(len(turn), NOBODY), amount, part, None)

    def _receivers_share(self, turn: np.ndarray) -> np.ndarray:
        xpass = np.nan_to_num(self.turns.column("xpass")[self.turns.first[turn]], nan=USUAL_XPASS)
        return np.asarray(RECEIVERS_SHARE * (1 - xpass))

    def _loose_balls(self, turn: np.ndarray, worth: np.ndarray, earned: np.ndarray) -> Iterator[pl.DataFrame]:
        """Credit whoever got to each loose ball, given what the action of each turn `earned` by itself.

        A player who loses the ball at once gets no more than that cost, and so neither gains nor pays for the luck.
        """
        row = self.turns.next[turn]
        most = np.where(self.turns.where(_IS_LOSS)[row], 0, MOST_AT_ONCE)
        own = np.minimum(worth, np.maximum(most - earned[turn + 1], 0))
        yield self._to_actions(turn, row, own, RECEIVING)
        yield self._to_team(turn, worth - own, RECEIVING)

    def on_the_ball(self) -> Iterator[pl.DataFrame]:
        turns, first = self.turns, self.turns.first
        is_pass, is_loss = turns.where(TYPE == "pass")[first], turns.where(_IS_LOSS)[first]
        # A shot's xG is the shooter's, whatever comes of it.
        own = np.where(turns.is_shot, turns.xg - turns.before, 0)
        rest = turns.change - own

        # A foul gains its team nothing, and costs nothing if a player had the ball and had already lost it.
        foul = self._fouls(by_defence=False)
        is_moot = turns.where(TYPE == "foul")[foul] & ((rest > 0) | (is_loss & ~is_pass))
        at = np.flatnonzero((foul != NOBODY) & ~is_moot)
        yield self._to_actions(at, foul[at], rest[at])
        rest[at] = 0

        keeps_ball = turns.stays_in_play & turns.keeps_ball
        loose = np.where(turns.is_shot & keeps_ball, rest, 0)
        # A pass that is cut out may still drop to a team-mate, who then receives it.
        at = np.flatnonzero(is_pass & is_loss & keeps_ball & (rest > 0))
        loose[at] = self._receivers_share(at) * rest[at]
        rest -= loose

        # A handball, a missed penalty's corner, and a shot turned into an own goal are nobody's own work.
        # Nor is any good that comes of losing the ball.
        is_own_goal = turns.last(TYPE == "own_goal", by_defence=True) != NOBODY
        is_given = self.is_penalty_next & turns.where(TYPE != "foul_won")[first]
        is_luck = is_given | turns.is_penalty | (turns.is_shot & is_own_goal) | (is_loss & (rest > 0))
        at = np.flatnonzero(is_luck)
        yield self._to_team(at, rest[at], self.parts[first[at]])
        rest[at] = 0

        at = np.flatnonzero(is_pass & (rest > 0))
        next_player = self.players.gather(turns.next[at]).set(pl.Series(~keeps_ball[at]), None)
        receiver = turns.actions["receiver_id"].gather(first[at]).fill_null(next_player)
        share = self._receivers_share(at) * rest[at] * receiver.is_not_null().to_numpy()
        yield _entries(at, first[at], share, RECEIVING, receiver)
        rest[at] -= share

        yield self._to_actions(np.arange(len(first)), first, own + rest)
        at = np.flatnonzero(loose)
        yield from self._loose_balls(at, loose[at], own + rest)

    def in_defence(self) -> Iterator[pl.DataFrame]:
        turns = self.turns
        change = -turns.change
        rest = change.copy()

        # A shot's xG is conceded by the whole defence, even if a foul or a dropped ball follows it.
        foul, drop = self._fouls(by_defence=True), turns.last(_IS_DROP, by_defence=True)
        culprit = np.where((foul == NOBODY) & (change < 0), drop, foul)
        at = np.flatnonzero(culprit != NOBODY)
        amount = np.where(turns.is_shot, -turns.after, change)[at]
        yield self._to_actions(at, culprit[at], amount)
        rest[at] -= amount

        blocker = turns.last((TYPE == "block") & ~_IS_KEEPER, by_defence=True)
        at = np.flatnonzero(turns.is_shot & turns.where(~SUCCESS)[turns.first] & (blocker != NOBODY))
        yield self._to_actions(at, blocker[at], turns.xg[at])
        rest[at] -= turns.xg[at]

        # Whoever breaks a move up and whoever picks the ball up share it. Trying and failing costs no more
        # than standing by.
        is_stopped = (change > 0) & ~turns.is_shot & (culprit == NOBODY)
        rows, at = turns.during(_IS_STOP, by_defence=True)
        rows, at = rows[is_stopped[at]], at[is_stopped[at]]
        stoppers = np.bincount(at, minlength=len(change))
        yield self._to_actions(at, rows, change[at] / stoppers[at])
        rest[at] = 0

        # With no stop recorded, as when a long ball is headed back, it was won by whoever has it next.
        is_won = is_stopped & (stoppers == 0) & turns.stays_in_play & ~turns.keeps_ball
        is_won &= turns.where(TYPE != "touch")[turns.first]  # A bad touch gives the ball away.
        is_keeper = turns.where(_IS_KEEPER)[turns.next]
        at = np.flatnonzero(
            is_won & (~is_keeper | turns.where(pl.col("keeper_action").is_not_null())[turns.next])
        )
        # The stop is the player's even if they then lose the ball, but it is no part of that action's worth.
        row = np.where(turns.where(_IS_LOSS)[turns.next[at]], NOBODY, turns.next[at])
        part = np.where(is_keeper[at], GOALKEEPING, DEFENDING)
        yield _entries(at, row, change[at], part, self.players.gather(turns.next[at]))
        rest[at] = 0

        yield self._to_team(np.arange(len(rest)), rest, DEFENDING)


def credit(turns: Turns) -> pl.DataFrame:
    """Every entry. Those of a turn's two sides, told apart by `is_defence`, add up to its change and to minus that."""
    giving = _Credit(turns)
    sides = ((False, giving.on_the_ball()), (True, giving.in_defence()))
    entries = pl.concat(
        entries.filter(pl.col("amount") != 0).with_columns(is_defence=side)
        for side, each in sides
        for entries in each
    )
    amount = pl.col("amount")
    is_lucky = pl.col("is_defence") | pl.lit(pl.Series(giving.is_penalty_next[entries["turn"].to_numpy()]))
    own = pl.when(is_lucky).then(amount.clip(-MOST_AT_ONCE, MOST_AT_ONCE)).otherwise(amount)
    entries = entries.with_columns(amount=own, excess=amount - own)
    shared = entries.filter(pl.col("excess") != 0).with_columns(
        amount="excess", player_id=pl.lit(None, pl.Int64)
    )
    return pl.concat([entries, shared]).drop("excess")


def red_cards(appearances: pl.DataFrame) -> pl.DataFrame:
    """A player sent off makes up to the outfield team-mates left on for what playing one short costs them."""
    team = ["match_id", "team_id"]
    left = (pl.col("off_second").max().over("match_id") - pl.col("off_second")) / 60
    costs = (
        appearances.with_columns(cost=(left * ONE_SHORT / 90).clip(0, MOST_AT_ONCE))
        .filter("sent_off")
        .select(*team, "cost", culprit_id="player_id", sent_at="off_second")
    )
    short_for = pl.col("off_second") - pl.max_horizontal("on_second", "sent_at")
    owed = (
        costs.join(appearances, on=team, maintain_order="left_right")
        .filter(short_for > 0, pl.col("position").ne_missing("goalkeeper"))
        .with_columns(defending_added=pl.col("cost") * short_for / short_for.sum().over(*team, "culprit_id"))
    )
    paid = owed.select(*team, player_id="culprit_id", defending_added=-pl.col("defending_added"))
    return pl.concat([owed.select(paid.columns), paid])


def action_values(turns: Turns, entries: pl.DataFrame) -> pl.DataFrame:
    """Each action's `goals_added`. A save is worth the goal that it denied, which ratings take from goals prevented."""
    counted = entries.filter(pl.col("row") != NOBODY)
    values = np.bincount(counted["row"], counted["amount"], turns.actions.height).astype(np.float64)
    save = turns.last(TYPE == "save", by_defence=True)
    at = np.flatnonzero((save != NOBODY) & turns.where(~SUCCESS)[turns.first])
    values[save[at]] += np.nan_to_num(turns.column("psxg")[turns.first[at]])
    before = np.full(len(values), np.nan)
    before[turns.first] = turns.values
    return turns.actions.select("match_id", "action_no").with_columns(
        goals_added=pl.Series(values),
        goals_added_part=pl.Series(PARTS).gather(turns.actions.select(_PART).to_series()),
        state_value=pl.Series(before, nan_to_null=True),
    )


def places(turns: Turns) -> pl.DataFrame:
    """When each turn began, and where it took the ball, as the team on the ball sees the pitch."""
    is_move = TYPE.is_in(["pass", "carry", "take_on"])
    return (
        turns.actions.lazy()
        .filter("is_state")
        .select(
            "match_id",
            "is_home",
            "match_second",
            x=pl.coalesce(pl.when(is_move).then("end_x"), "start_x", PITCH_LENGTH - 15),
            y=pl.coalesce(pl.when(is_move).then("end_y"), "start_y", PITCH_WIDTH / 2),
        )
        .collect()
    )
