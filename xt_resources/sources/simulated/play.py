"""One match, played as a Markov process on where the ball is, who has it and whether it is in the air.

Each phase of play records its events and returns the phase that follows.
"""

from collections.abc import Callable
from math import cos, exp, hypot, sin
from typing import Any

from xt_resources.sources.simulated import pitch
from xt_resources.sources.simulated.pitch import LENGTH, WIDTH, cell_at, goal_chance, in_box, on_pitch
from xt_resources.sources.simulated.shots import aim, goal_chance_against
from xt_resources.sources.simulated.squads import FORMATION, LEFT_BACK, RIGHT_BACK, STRIKER, Player
from xt_resources.sources.simulated.state import Qualifiers, State

Phase = Callable[[], Any]

PENALTY_CHANCE = 0.77
LONG_BALL = 32  # Metres.
MARKING = 0.28  # What a standard deviation of defending takes from the log odds of a pass to the man marked.


class Play(State):
    def match(self) -> "Play":
        for period, added in ((1, self.luck.uniform(40, 280)), (2, self.luck.uniform(170, 460))):
            self.side, self.other = (self.home, self.away) if period == 1 else (self.away, self.home)
            self.period, self.clock = period, 0.0
            for side in (self.home, self.away):
                self.note("Start", side)
            phase: Phase = self.kick_off
            while self.clock < 2700 + added:
                phase = phase()
            self.clock += 1
            for side in (self.home, self.away):
                self.note("End", side)
            self.truth.half_seconds.append(int(self.clock))
        self.truth.count_minutes(self.home.starters + self.away.starters)
        return self

    # Open play

    def on_ball(self) -> Phase:
        if self.in_air:
            return self.first_time()
        random, player = self.random, self.player
        cell, luck = cell_at(self.x, self.y), random()
        if luck < pitch.CARRY[cell] * (1 + 0.2 * player.carrying):
            self.carry()
        elif luck > 1 - pitch.MISCONTROL[cell]:
            self.attack("BallTouch", False)
            return self.loose(0.15)
        elif luck > 0.75:  # A touch or two, too short to be a carry.
            self.x, self.y = on_pitch(self.x + 5 * random() - 2.5, self.y + 5 * random() - 2.5)
            self.clock += 0.8
        dribbling = FORMATION[player.slot].dribbling
        while True:
            cell, luck = cell_at(self.x, self.y), random()
            if (luck := luck - pitch.SHOOT[cell]) < 0:
                return self.shoot()
            if (luck := luck - pitch.FOULED[cell]) < 0:
                return self.foul()
            if (luck := luck - pitch.PRESSED[cell]) < 0:
                marker = self.other.marker(cell)
                if random() > 0.5 + 0.16 * marker.defending:
                    return self.pass_on(cell)
                self.attack("Dispossessed", True, ("Offensive",))
                return self.tackle(marker)
            if luck > pitch.TAKE_ON[cell] * dribbling * (1 + 0.35 * player.take_ons):
                return self.pass_on(cell)
            if not self.take_on(marker := self.other.marker(cell)):
                return self.tackle(marker)

    def first_time(self) -> Phase:
        cell = cell_at(self.x, self.y)
        return self.shoot() if self.random() < pitch.SHOOT[cell] else self.pass_on(cell)

    def run_to(self, metres: float) -> tuple[float, float]:
        """Where a run ends: mostly forwards, and cutting inside near the goal line."""
        inside = (34 - self.y) / 34 * max(self.x - 70, 0) / 22
        heading = inside + 4.2 * (self.random() - self.random()) * self.random() ** 0.5
        return on_pitch(self.x + metres * cos(heading), self.y + metres * sin(heading))

    def carry(self) -> None:
        x, y = self.run_to(5.3 + self.luck.expovariate(1 / (5 + self.player.carrying)))
        metres = hypot(x - self.x, y - self.y)
        if metres > 5.2:  # Unless the touchline cut it short.
            self.act("carry", True, x, y)
            self.x, self.y = x, y
            self.clock += 1 + metres / 6

    def take_on(self, marker: Player) -> bool:
        won = self.comes_off(0.35 * (self.player.take_ons - marker.defending) - 0.1)
        x, y = self.run_to(3 + 7 * self.random()) if won else (self.x, self.y)
        self.act("take_on", won, x, y)
        self.attack("TakeOn", won, ("Offensive",))
        if won:
            self.defend("Challenge", False, ("Defensive",), by=marker)
            self.x, self.y = x, y
            self.clock += 2
        return won

    def comes_off(self, log_odds: float) -> bool:
        return self.random() * (1 + exp(self.other.edge - self.side.edge - log_odds)) < 1

    def finds_man(self, cell: int, log_odds: float) -> bool:
        """Whether a pass to this cell gets past whoever defends it."""
        self.marker = marker = self.other.marker(cell)
        return self.comes_off(log_odds - MARKING * marker.defending)

    def pass_on(self, cell: int, qualifiers: Qualifiers = (), *, is_open_play: bool = True) -> Phase:
        random, skill = self.random, self.player.passing
        targets, pick = pitch.PASS_TARGETS[cell], int(random() * pitch.DRAWS)
        if random() < 0.08 * abs(skill):  # Of two options, a good passer sees the more dangerous.
            second = int(random() * pitch.DRAWS)
            if (pitch.DANGER[targets[second]] > pitch.DANGER[targets[pick]]) == (skill > 0):
                pick = second
        x, y = pitch.CORNERS[targets[pick]]
        x, y = on_pitch(x + pitch.CELL_LENGTH * random(), y + pitch.CELL_WIDTH * random())
        odds = pitch.PASS_ODDS[cell][pick] + 0.17 * skill
        if self.in_air:
            qualifiers, odds = ("HeadPass",), odds - 1.2
        elif self.x > 72 and abs(self.y - 34) > 16 and x > 88.5 and abs(y - 34) < 12:
            qualifiers += ("Cross",)
        elif x > 80 and 12 < x - self.x < 28 and is_open_play and random() < 0.1:
            qualifiers += ("Throughball",)
        if hypot(x - self.x, y - self.y) > LONG_BALL:
            qualifiers += ("Longball",)
        completed = self.finds_man(targets[pick], odds)
        return self.play_ball(x, y, completed, qualifiers, is_open_play=is_open_play)

    def play_ball(
        self, x: float, y: float, completed: bool, qualifiers: Qualifiers, *, is_open_play: bool = False
    ) -> Phase:
        if not completed:
            return self.misplace(x, y, qualifiers, is_open_play)
        self.send("Pass", True, x, y, qualifiers, is_open_play)
        self.player = self.side.near(x, y, but=self.player)
        if qualifiers and self.player is not self.side.keeper:
            aerial = (
                0.6 if "Cross" in qualifiers or "HeadPass" in qualifiers else 0.5 * ("Longball" in qualifiers)
            )
            self.in_air = self.random() < aerial
            if self.in_air and self.random() < 0.4:
                self.attack("Aerial", True, ("Offensive",))
                self.defend("Aerial", False, ("Defensive",), by=self.marker)
        return self.on_ball

    def send(
        self, kind: str, success: bool, x: float, y: float, qualifiers: Qualifiers, is_open_play: bool
    ) -> None:
        """Record a pass, and move the ball to its end."""
        if is_open_play:
            self.act("pass", success and kind == "Pass", x, y, cross="Cross" in qualifiers)
        self.attack(kind, success, qualifiers, (x, y))
        self.clock += 0.8 + hypot(x - self.x, y - self.y) / 14
        self.x, self.y = on_pitch(x, y)
        self.in_air = False

    def shoot(self, situation: str | None = None) -> Phase:
        xg = PENALTY_CHANCE if situation == "Penalty" else goal_chance(self.x, self.y, header=self.in_air)
        keeper = self.other.keeper
        result, mouth, psxg = aim(xg, self.random, can_be_blocked=situation != "Penalty")
        if psxg:
            result = "goal" if self.random() < goal_chance_against(psxg, keeper) else "saved"
        self.truth.shot_rows.append(
            (self.period, self.clock, self.player.id, keeper.id, result, *mouth, xg, psxg)
        )
        if situation is None:
            self.act("shot", result == "goal", self.x, self.y, xg=xg)
            situation = "FastBreak" if self.clock - self.won_deep_at < 14 else "RegularPlay"
        foot = "LeftFoot" if self.player.id % 4 == 0 else "RightFoot"
        qualifiers = (situation, "Head" if self.in_air else foot)
        if result == "goal":
            self.attack("Goal", True, qualifiers, mouth)
            return self.goal()
        if result in ("post", "off_target"):
            self.attack("ShotOnPost" if result == "post" else "MissedShots", True, qualifiers, mouth)
            return self.goal_kick
        if result == "blocked":
            self.attack("SavedShot", True, (*qualifiers, "Blocked"), mouth)
            self.x, self.y = self.x + (LENGTH - self.x) / 5, self.y + (34 - self.y) / 5
            self.defend("Save", True, ("OutfielderBlock",))
            return self.corner if self.random() < 0.25 else self.loose(0.4)
        self.attack("SavedShot", True, qualifiers, mouth)
        self.x, self.y, self.clock = 103, 34 + 0.8 * mouth[0], self.clock + 1
        self.defend("Save", by=keeper)
        return self.corner if self.random() < 0.35 else self.gather("KeeperPickup")

    def goal(self) -> Phase:
        self.side.goals[self.period - 1] += 1
        self.turn_over()
        self.clock += 55
        return self.kick_off

    # Losing the ball

    def misplace(self, x: float, y: float, qualifiers: Qualifiers, is_open_play: bool) -> Phase:
        """A pass that fails. It is recorded as ending where it was stopped, not where it was aimed."""
        random, luck, marker = self.random, self.random(), self.marker
        if luck < 0.06 and is_open_play and x > max(self.x, 70):
            self.send("OffsidePass", True, x, y, qualifiers, is_open_play)
            self.defend("OffsideProvoked")
            self.turn_over()
            return self.free_kick
        if luck > 0.5 and abs(y - 34) > 23:
            self.send("Pass", False, x, WIDTH * (y > 34), qualifiers, is_open_play)
            self.turn_over()
            return self.throw_in
        if luck > 0.87 and x > 92:
            self.send("Pass", False, LENGTH, y, qualifiers, is_open_play)
            return self.goal_kick
        if 0.1 < luck < 0.32 and is_open_play:
            blocked = luck < 0.2
            share = 0.12 if blocked else 0.7
            self.send(
                "Pass", False, self.x + share * (x - self.x), self.y + share * (y - self.y), qualifiers, True
            )
            if blocked:
                self.defend("BlockedPass")
                return self.loose(0.4)
            return self.loose(0.1, self.defend("Interception", by=marker))
        self.send("Pass", False, x, y, qualifiers, is_open_play)
        if "Cross" in qualifiers and random() < 0.006:
            self.defend("Goal", True, ("OwnGoal", "RegularPlay", "RightFoot"))
            return self.goal()
        if x > 78 and (phase := self.keeper_comes(qualifiers)):
            return phase
        if ("Longball" in qualifiers or "Cross" in qualifiers) and random() < 0.35:
            self.player = self.side.near(x, y, but=self.player)
            self.attack("Aerial", False, ("Offensive",))
            return self.clear(self.defend("Aerial", True, ("Defensive",), by=marker), ("Head",))
        if random() < (x - 68) / 40:
            return self.clear(marker, ())
        if random() < 0.25:
            self.defend("BallTouch", by=marker)
            return self.loose(0.5)
        if random() < 0.3:
            return self.loose(0, marker)
        self.turn_over()  # Straight to an opponent, who plays it first time.
        self.take(marker)
        return self.first_time

    def keeper_comes(self, qualifiers: Qualifiers) -> Phase | None:
        """The keeper may take a stray ball in the box, or leave it to sweep up a long one."""
        keeper = self.other.keeper
        luck = self.random() / (1 + 0.25 * keeper.defending)
        if in_box(self.x, self.y):
            if luck > 0.25:
                return None
            if "Cross" not in qualifiers:
                return self.gather("KeeperPickup")
            return self.clear(keeper, (), "Punch") if luck < 0.06 else self.gather("Claim", ("HighClaim",))
        if luck < 0.2 and abs(self.y - 34) < 22 and ("Longball" in qualifiers or "Throughball" in qualifiers):
            self.note("KeeperSweeper", self.other, keeper)  # Opta gives it no place.
            return self.clear(keeper, ())
        return None

    def clear(self, by: Player, qualifiers: Qualifiers, kind: str = "Clearance") -> Phase:
        behind = self.x > 90 and self.random() < 0.25
        x = LENGTH if behind else max(self.x - 8 - 27 * self.random(), 1)
        y = min(max(self.y + 60 * self.random() - 30, 0), WIDTH)
        self.defend(kind, True, qualifiers, (LENGTH - x, WIDTH - y), by)
        self.x, self.y = on_pitch(x, y)
        self.clock += 1
        if behind:
            return self.corner
        return self.throw_in if y in (0, WIDTH) else self.loose(0.5)

    def tackle(self, tackler: Player) -> Phase:
        won = self.random() < 0.65
        self.defend("Tackle", won, ("Defensive",), by=tackler)
        return self.loose(0, tackler) if won else self.loose(0.7)

    def loose(self, kept: float, winner: Player | None = None) -> Phase:
        """The ball runs free. `kept` is the chance that the side which had it gets it back."""
        self.clock += 1.5
        x, y = self.x + 8 * self.random() - 5, self.y + 14 * self.random() - 7
        self.x, self.y = on_pitch(x, y)
        if self.random() >= kept:
            self.turn_over()
            self.won_deep_at = self.clock if self.x < 50 else -99
        else:
            winner = None
        if not 0 < y < WIDTH:
            return self.throw_in
        self.take(winner or self.side.near(self.x, self.y))
        self.attack("BallRecovery")
        self.clock += 0.5
        return self.on_ball

    def gather(self, kind: str, qualifiers: Qualifiers = ()) -> Phase:
        self.defend(kind, True, qualifiers, by=self.other.keeper)
        self.turn_over()
        self.take(self.side.keeper)
        self.clock += 8
        return lambda: self.pass_on(cell_at(self.x, self.y), ("KeeperThrow",))

    # Stoppages and restarts

    def foul(self) -> Phase:
        self.attack("Foul", True, ("Foul", "Offensive", *["Penalty"] * in_box(self.x, self.y)))
        culprit = self.defend("Foul", False, ("Foul", "Defensive", *["Penalty"] * in_box(self.x, self.y)))
        luck, booked = self.random(), culprit.id in self.other.booked
        if luck < (0.04 if booked else 0.18):
            card = "Red" if luck < 0.003 else "SecondYellow" if booked else "Yellow"
            self.clock += 8
            self.note("Card", self.other, culprit, (card,))
            self.other.booked.add(culprit.id)
            if card != "Yellow":
                self.other.send_off(culprit)
                self.truth.leaves(culprit, self.clock, sent_off=True)
        if not in_box(self.x, self.y):
            return self.free_kick
        self.restart(70, 94, 34, STRIKER)
        return self.shoot("Penalty")

    def restart(self, wait: float, x: float, y: float, slot: int | None = None) -> None:
        """The ball is dead: make any substitutions, then place it."""
        if self.period == 2:
            for side in (self.home, self.away):
                for off, on in side.substitute(self.clock):
                    self.note("SubstitutionOff", side, off, (), on.id)
                    self.note("SubstitutionOn", side, on, (), off.id)
                    self.truth.leaves(off, self.clock)
                    self.truth.enters(on, self.clock)
        self.clock += wait * (0.6 + 0.8 * self.random())
        self.x, self.y, self.won_deep_at = x, y, -99
        self.take((slot is not None and self.side.eleven[slot]) or self.side.near(x, y))

    def kick_off(self) -> Phase:
        self.restart(0, LENGTH / 2, WIDTH / 2, STRIKER)
        return self.play_ball(34 + 10 * self.random(), 24 + 20 * self.random(), True, ())

    def throw_in(self) -> Phase:
        left = self.y > 34
        self.restart(16, self.x, 67.9 if left else 0.1, LEFT_BACK if left else RIGHT_BACK)
        inside = 3 + 14 * self.random()
        x, y = on_pitch(self.x + 28 * self.random() - 11, WIDTH - inside if left else inside)
        return self.play_ball(x, y, self.finds_man(cell_at(x, y), 2 - 0.1 * (x - self.x)), ("ThrowIn",))

    def goal_kick(self) -> Phase:
        self.turn_over()
        self.restart(28, 5, 26 + 16 * self.random(), self.side.keeper.slot)
        return self.pass_on(cell_at(self.x, self.y), ("GoalKick",), is_open_play=False)

    def free_kick(self) -> Phase:
        self.restart(30, self.x, self.y)
        if hypot(LENGTH - self.x, self.y - 34) < 30 and abs(self.y - 34) < 18 and self.random() < 0.6:
            return self.shoot("DirectFreekick")
        if self.x > 68:
            return self.deliver("FreekickTaken", "SetPiece")
        return self.pass_on(cell_at(self.x, self.y), ("FreekickTaken",), is_open_play=False)

    def corner(self) -> Phase:
        self.player = self.side.outfielder(self.x, self.y)
        self.attack("CornerAwarded")
        self.defend("CornerAwarded", False)
        self.restart(32, 104.5, 67.6 if self.y > 34 else 0.4)
        return self.deliver("CornerTaken", "FromCorner")

    def deliver(self, restart: str, situation: str) -> Phase:
        """A dead ball is crossed into the box, where it is met with a shot or lost."""
        x, y = 91 + 10 * self.random(), 26 + 16 * self.random()
        if not self.finds_man(cell_at(x, y), -0.5):
            return self.misplace(x, y, (restart, "Cross"), False)
        self.send("Pass", True, x, y, (restart, "Cross"), False)
        # Centre-backs come up for these.
        self.player = self.side.near(self.luck.choice((35, x)), y, but=self.player)
        self.in_air = self.random() < 0.7
        return self.shoot(situation)
