"""How much of a match a copy covers, and which of two copies is the more whole."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Files

if TYPE_CHECKING:
    from xt_resources.sources.contract import Reading

# A correction may delete this many events, or this share of them if that is more, and still be as whole.
FEW_EVENTS = 2
FEW_SHARE = 0.02
# A reader may add or move these by itself, so they do not show what was recorded.
_NOT_PLAY = ("period_end", "substitution_on", "substitution_off")

# One team's events in one period: the period, and the team's id.
Part = tuple[int, int]


@dataclass(frozen=True)
class Cover:
    times: Mapping[Part, list[float]] = field(default_factory=dict)  # Of the events, in seconds.
    goals: Mapping[Part, list[float]] = field(default_factory=dict)
    teams: tuple[int, ...] = ()
    players: Mapping[int, frozenset[str]] = field(default_factory=dict)  # By team.
    # The events by when and by whom, and by where. A correction seldom changes both.
    plays: tuple[frozenset[object], ...] = ()
    # How many of anything else it has, such as players in its line-ups.
    extras: tuple[int, ...] = ()
    # As in `Facts`, for a source that can tell only by reading the copy.
    gaps: int = 0
    # Gives the reason that a build would reject it, if there is one.
    fault: Callable[[], str | None] = lambda: None

    @property
    def events(self) -> int:
        return sum(map(len, self.times.values()))

    def team_in(self, other: "Cover", team: int) -> int:
        """Find a team in the other copy, which may have another id or name for it."""
        own, theirs = (
            [each for each in a.teams if each not in b.teams] for a, b in ((self, other), (other, self))
        )
        return dict(zip(own, theirs, strict=False)).get(team, team)

    def part_in(self, other: "Cover", part: Part) -> Part:
        return part[0], self.team_in(other, part[1])

    def within(self, other: "Cover") -> int:
        """Count the events that fall where the other copy has events of the same team."""
        count = 0
        for part, times in self.times.items():
            if theirs := other.times.get(self.part_in(other, part)):
                first, last = min(theirs), max(theirs)
                count += sum(first <= time <= last for time in times)
        return count

    def lacks_some_of(self, other: "Cover") -> bool:
        """Tell whether the other copy has a part of the match that this one lacks, or is plainly fuller."""
        few, lost = min(FEW_EVENTS, other.events // 10), 0
        if other.events - self.events > max(few, FEW_SHARE * other.events):
            return True
        if other.events and not other.within(self):
            return True
        for part, theirs in other.times.items():
            own_part = other.part_in(self, part)
            own, goals = self.times.get(own_part, []), other.goals.get(part, [])
            first, last = min(own, default=float("inf")), max(own, default=0)
            fewer = max(len(theirs) - len(own), 0)
            # A corrected clock moves events without losing any, so only those that are also fewer are lost.
            outside = sum(not first <= time <= last for time in theirs)
            lost += fewer if fewer > len(own) else min(fewer, outside)
            has_lost_goal = any(not first <= time <= last for time in goals)
            if fewer and has_lost_goal and len(self.goals.get(own_part, [])) < len(goals):
                return True
        return lost > few

    def is_same_play(self, other: "Cover") -> bool:
        pairs = zip(self.plays, other.plays, strict=False)
        return any(2 * len(own & theirs) > min(len(own), len(theirs)) for own, theirs in pairs)

    def has_other_players(self, other: "Cover") -> bool:
        """Tell whether a team fields mostly different players, as a club's under-18s do."""
        pairs = (
            (own, other.players.get(self.team_in(other, team), ())) for team, own in self.players.items()
        )
        return any(
            (fewest := min(len(own), len(theirs))) >= 7 and 3 * len(own.intersection(theirs)) < fewest
            for own, theirs in pairs
        )

    def has_other_goals(self, other: "Cover") -> bool:
        """Tell whether both record the same stretch of play about as closely, and disagree on who scored when."""
        sizes = self.within(other), other.within(self)
        if min(sizes) < 10 or 2 * min(sizes) < max(sizes):
            return False
        for part, times in self.times.items():
            if theirs := other.times.get(other_part := self.part_in(other, part)):
                first, last = max(min(times), min(theirs)), min(max(times), max(theirs))
                own_goals, their_goals = (
                    sorted(time for time in goals if first <= time <= last)
                    for goals in (self.goals.get(part, []), other.goals.get(other_part, []))
                )
                if len(own_goals) != len(their_goals):
                    return True
                if any(abs(a - b) > 300 for a, b in zip(own_goals, their_goals, strict=True)):
                    return True
        return False


def cover_of(reading: "Reading") -> Cover:
    """Measure the one match of a reading."""
    import polars as pl

    from xt_resources.goals import IS_GOAL

    def fault() -> str | None:
        # A build turns round a team that is drawn the wrong way, so where the shots are is not judged here.
        unplaced = replace(reading, events=reading.events.with_columns(start_x=pl.lit(None, pl.Float64)))
        return next(iter(unplaced.rejections()["reason"]), None)

    kind, seconds = pl.col("type"), pl.col("seconds").fill_null(0)
    events = reading.events.filter(~kind.is_in(_NOT_PLAY), pl.col("team_id").is_not_null())
    parts = events.group_by("period", "team_id").agg(times=seconds, goals=seconds.filter(IS_GOAL)).rows()
    names = reading.lineups.unique("player_id").select(
        "player_id", pl.col("player").cast(pl.String).str.to_lowercase()
    )
    by_time = events.join(names, on="player_id", how="left").select(
        "period", seconds.round(), "type", "player"
    )
    by_place = events.drop_nulls("start_x").select(
        "period", "type", pl.col("start_x", "start_y").round(1), next_x=pl.col("start_x").shift(-1).round(1)
    )
    players = reading.lineups.group_by("team_id").agg(pl.col("player").cast(pl.String).str.to_lowercase())
    return Cover(
        times={(period, team): times for period, team, times, _ in parts},
        goals={(period, team): goals for period, team, _, goals in parts},
        teams=next(iter(reading.results.select("home_team_id", "away_team_id").rows()), ()),
        players={team: frozenset(names) for team, names in players.rows()},
        plays=tuple(frozenset(each.rows()) for each in (by_time, by_place)),
        fault=fault,
    )


class Examined:
    """A copy, of which no more is read than a comparison asks for."""

    def __init__(self, facts: Facts, read: Callable[[], Files], measure: Callable[[Copy], Cover]) -> None:
        self.facts, self._read, self._measure = facts, read, measure

    @cached_property
    def copy(self) -> Copy:
        return Copy(self.facts, self._read())

    @cached_property
    def cover(self) -> Cover:
        return self._measure(self.copy) if EVENTS in self.copy.files else Cover(fault=lambda: "it is damaged")

    @property
    def gaps(self) -> int:
        return self.facts.gaps + self.cover.gaps

    @cached_property
    def fault(self) -> str | None:
        return self.cover.fault()


Verdict = Literal["better", "as whole", "worse", "another part"]


def compare(new: Examined, old: Examined) -> tuple[Verdict, str]:
    """Judge a new copy of a match against the one that is held. The text says what is wrong with a worse one."""
    if EVENTS not in old.copy.files:
        return "better", ""
    if bool(new.fault) != bool(old.fault):
        return ("worse", f"a build would reject this one, as {new.fault}") if new.fault else ("better", "")
    if not new.fault and bool(new.gaps) != bool(old.gaps):
        return (
            ("worse", "this one is further from what the provider recorded") if new.gaps else ("better", "")
        )
    counts = f"this one has {new.cover.events:,} events to its {old.cover.events:,}"
    is_lacking, is_adding = new.cover.lacks_some_of(old.cover), old.cover.lacks_some_of(new.cover)
    if is_lacking:
        return ("another part" if is_adding else "worse"), counts
    if is_adding:
        return "better", ""
    is_listed = bool(new.facts.numbering) and new.facts.competition.is_firm  # Then the list gives them.
    tests: dict[str, Callable[[Examined], object]] = {
        "this one lacks the date or the teams": lambda each: is_listed or each.facts.match.is_known,
        "this one leaves more to be inferred": lambda each: -each.gaps,
        "this one has less beside its events": lambda each: each.cover.extras,
        # Of two that cannot be read at all, the larger is the likelier to be mended.
        "this one is shorter": lambda each: 0 if each.cover.events else len(each.copy.files[EVENTS]),
        "this one is an earlier revision": lambda each: each.facts.revised if new.facts.revised else "",
    }
    for cause, measure in tests.items():
        own, theirs = measure(new), measure(old)
        if own != theirs:
            return ("worse", cause) if own < theirs else ("better", "")  # type: ignore[operator]
    return "as whole", ""
