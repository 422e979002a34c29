"""Where a match stands, and the record of how it got there."""

from random import Random
from typing import Any

from xt_resources.sources.simulated.feed import Event
from xt_resources.sources.simulated.pitch import LENGTH, WIDTH
from xt_resources.sources.simulated.sides import SimulatedSide
from xt_resources.sources.simulated.squads import Player, Team
from xt_resources.sources.simulated.truth import Truth

Qualifiers = tuple[str, ...]


class State:
    """`side` has the ball, at `x` and `y` as it sees the pitch."""

    def __init__(self, home: Team, away: Team, luck: Random) -> None:
        self.luck, self.random = luck, luck.random
        self.home = self.side = SimulatedSide(home, luck, is_home=True)
        self.away = self.other = SimulatedSide(away, luck, is_home=False)
        self.player = self.home.keeper
        self.marker = self.away.keeper  # The opponent who stood to stop the last pass.
        self.x = self.y = self.clock = 0.0
        self.in_air = False
        self.period = 1
        self.won_deep_at = -99.0  # When the ball was won, if that was in the side's own half.
        self.run = 0  # Counts unbroken runs of open play.
        self.events: list[Event] = []
        self.truth = Truth()

    def turn_over(self) -> None:
        self.side, self.other = self.other, self.side
        self.x, self.y = LENGTH - self.x, WIDTH - self.y

    def take(self, player: Player) -> None:
        """A new run of play begins."""
        self.player, self.in_air = player, False
        self.run += 1

    def attack(
        self, kind: str, success: bool = True, qualifiers: Qualifiers = (), detail: Any = None
    ) -> None:
        """Record an event of the player on the ball."""
        team, player = self.side.team.id, self.player.id
        self.events.append(
            (kind, success, qualifiers, self.period, self.clock, team, player, self.x, self.y, detail)
        )

    def defend(
        self,
        kind: str,
        success: bool = True,
        qualifiers: Qualifiers = (),
        detail: Any = None,
        by: Player | None = None,
    ) -> Player:
        """Record an event of an opponent, at the ball."""
        team, x, y = self.other.team.id, LENGTH - self.x, WIDTH - self.y
        by = by or self.other.outfielder(x, y)
        self.events.append((kind, success, qualifiers, self.period, self.clock, team, by.id, x, y, detail))
        return by

    def note(
        self,
        kind: str,
        side: SimulatedSide,
        player: Player | None = None,
        qualifiers: Qualifiers = (),
        detail: Any = None,
    ) -> None:
        """Record an event away from the ball."""
        who = player.id if player else None
        self.events.append((kind, True, qualifiers, self.period, self.clock, side.team.id, who, 0, 0, detail))

    def act(
        self, kind: str, success: bool, x: float, y: float, *, cross: bool = False, xg: float = 0
    ) -> None:
        """Record in the truth an open-play action that takes the ball from here to there."""
        when = self.run, self.period, self.clock
        self.truth.rows.append((*when, self.player.id, kind, success, cross, self.x, self.y, x, y, xg))
