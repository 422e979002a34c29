"""A team during a match: who is on the pitch, who is booked and who comes on."""

from random import Random

from xt_resources.sources.simulated.pitch import DRAWS, MARKERS, SLOTS, cell_at
from xt_resources.sources.simulated.squads import FORMATION, KEEPER, Player, Team

HOME_EDGE = 0.08


class SimulatedSide:
    def __init__(self, team: Team, luck: Random, *, is_home: bool) -> None:
        self.team, self.random = team, luck.random
        choices = zip(team.squad[: len(FORMATION)], team.squad[len(FORMATION) :], strict=True)
        picked = [pair if luck.random() < 0.8 else pair[::-1] for pair in choices]
        self.starters = [pair[0] for pair in picked]
        self.bench = [pair[1] for pair in picked]
        self.eleven: list[Player | None] = list(self.starters)
        self.keeper = self.starters[KEEPER]
        self.booked: set[int] = set()
        self.goals = [0, 0]  # In each half.
        self.edge = 0.035 * team.strength + HOME_EDGE * is_home  # In log odds, against the other side's.
        # The substitutions planned, as (second of the second half, slot), the earliest last.
        slots = luck.sample(range(1, len(FORMATION)), luck.randint(3, 5))
        self.changes = sorted(((max(luck.uniform(-200, 2700), 0), slot) for slot in slots), reverse=True)

    def near(self, x: float, y: float, *, but: Player | None = None) -> Player:
        """Someone on the pitch who is likely to be there."""
        slots = SLOTS[cell_at(x, y)]
        while True:
            player = self.eleven[slots[int(self.random() * DRAWS)]]
            if player is not None and player is not but:
                return player

    def outfielder(self, x: float, y: float) -> Player:
        return self.near(x, y, but=self.keeper)

    def marker(self, cell: int) -> Player:
        """Who meets an attack that comes to this cell, which is as the attackers see the pitch."""
        while True:
            if player := self.eleven[MARKERS[cell][int(self.random() * DRAWS)]]:
                return player

    def send_off(self, player: Player) -> None:
        self.eleven[player.slot] = None
        self.edge -= 0.3

    def substitute(self, second: float) -> list[tuple[Player, Player]]:
        """Make the changes that are due by this second of the second half. Returns who goes off and on."""
        made = []
        while self.changes and self.changes[-1][0] <= second:
            _, slot = self.changes.pop()
            if leaving := self.eleven[slot]:
                self.eleven[slot] = self.bench[slot]
                made.append((leaving, self.bench[slot]))
        return made
