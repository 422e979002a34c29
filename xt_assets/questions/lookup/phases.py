"""The phases of a match: by half, minutes, score, red cards and eleven. Each is some of its `stretches.sql`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.request import Option, Request
from xt_assets.questions.words import counted, listed, ordinal
from xt_resources.errors import UsageError, unknown
from xt_resources.text import slug

Stretch = Mapping[str, Any]

SIDES = ("home", "away")
PERIODS = {1: "first half", 2: "second half", 3: "first half of extra time", 4: "second half of extra time"}
LEADS = {"leading": 1, "level": 0, "trailing": -1}
_ALSO_TYPED = {
    "winning": "leading",
    "ahead": "leading",
    "drawing": "level",
    "losing": "trailing",
    "behind": "trailing",
}
_PAIR = re.compile(r" *([0-9]{1,3})? *[-:\N{EN DASH}] *([0-9]{1,3})? *")
_LAST_MINUTE = 120
_QUARTER = 15
# The columns of `stretch_sums.sql` that are shown as they are added up.
_TOTALS = ("shots", "on_target", "passes", "corners", "tackles", "interceptions", "fouls")
_COMPARED = {"goals": "INTEGER", "shots": "INTEGER", "xg": "DOUBLE", "xt": "DOUBLE"}


class PhaseRequest(Request, kw_only=True):
    """These options choose a phase of a match. Several together choose what they have in common."""

    period: Annotated[
        int | None, Option("Only this half. 3 and 4 are extra time.", (1, 4), flags=("--period", "--half"))
    ] = None
    minutes: Annotated[str | None, Option("Only these, such as 60-75 or 75-.", metavar="FROM-TO")] = None
    score: Annotated[
        str | None, Option("Only while the team was leading, level or trailing, or at a score such as 1-0.")
    ] = None
    red_cards: Annotated[
        int | None,
        Option("Only while N players had been sent off. 0 is before the first.", (0, 22), metavar="N"),
    ] = None
    eleven: Annotated[
        int | None, Option("Only the team's Nth eleven. Each change makes another.", (1, 999), metavar="N")
    ] = None

    @property
    def chooses_phase(self) -> bool:
        return any(getattr(self, each.name) is not None for each in fields(PhaseRequest))


def _other(side: str) -> str:
    return SIDES[side == "home"]


def _lead(stretch: Stretch, side: str) -> int:
    goals = stretch[f"{side}_score"] - stretch[f"{_other(side)}_score"]
    return int(goals > 0) - int(goals < 0)


def _red_cards(stretch: Stretch) -> int:
    return int(stretch["home_red_cards"] + stretch["away_red_cards"])


@dataclass(frozen=True)
class Phase:
    """Some of a match's stretches, in order of play."""

    match: Mapping[str, Any]  # Its row of the query `match`.
    stretches: Sequence[Stretch]
    sums: Sequence[Mapping[str, Any]]  # The whole match's rows of `stretch_sums`.
    words: Sequence[str] = ()  # How it was chosen.

    @classmethod
    def whole(cls, database: Database, match_id: int) -> "Phase":
        one = Matches.one(database, match_id)
        [match], stretches, sums = (
            one.rows(query, step=1).records() for query in ("match", "stretches", "stretch_sums")
        )
        return cls(match, stretches, sums)

    def where(self, test: Callable[[Stretch], bool], words: str = "") -> "Phase":
        kept = list(filter(test, self.stretches))
        return replace(self, stretches=kept, words=[*self.words, words] if words else self.words)

    @property
    def minutes(self) -> float:
        return float(sum(each["seconds"] for each in self.stretches) / 60)

    @property
    def name(self) -> str:
        """Return such as `second half, while level (21 minutes)`."""
        return f"{', '.join(self.words)} ({counted(round(self.minutes), 'minute')})"

    @property
    def condition(self) -> str:
        """Return the test in SQL that the match's actions pass if they are in the phase."""
        spans: list[list[int]] = []
        for each in self.stretches:
            if spans and spans[-1][1] + 1 == each["first_no"]:
                spans[-1][1] = each["last_no"]
            else:
                spans.append([each["first_no"], each["last_no"]])
        tests = (f"action_no between {first:d} and {last:d}" for first, last in spans)
        return f"({' or '.join(tests) or 'false'})"

    @property
    def parts(self) -> dict[str, str]:
        """Return the parts that make a query on the match see only the phase's actions."""
        return {"match_play": "from actions where {{ chosen() }} and " + self.condition}

    def holds(self, row: Mapping[str, Any]) -> bool:
        """Tell whether a shot, a goal or a red card came in the phase."""
        if row["action_no"] is not None:
            return any(each["first_no"] <= row["action_no"] <= each["last_no"] for each in self.stretches)
        second = min(round(row["match_second"], 3), 60 * self.match["minutes"] - 0.001)
        return any(0 <= second - each["start_second"] < each["seconds"] for each in self.stretches)

    def side_of(self, team_id: int) -> str:
        return "home" if team_id == self.match["home_team_id"] else "away"

    def figures(self, side: str) -> dict[str, Any]:
        """Add up what one side did."""
        numbers = {each["stretch"] for each in self.stretches}

        def total(name: str, whose: str = side) -> Any:
            own = (each for each in self.sums if each["is_home"] == (whose == "home"))
            return sum(each[name] for each in own if each["stretch"] in numbers)

        touches = total("touches") + total("touches", _other(side))
        return {name: total(name) for name in _TOTALS} | {
            "xg": float(total("xg")),
            "xt": float(total("xt")),
            "goals": total("scored") + total("own_goals", _other(side)),
            "completion": total("completed") / total("passes") if total("passes") else None,
            "possession_share": total("touches") / touches if touches else None,
        }

    def main_eleven(self, side: str) -> tuple[int, "Phase"]:
        """Return the side's eleven that played longest in the phase, and the part that it played."""
        seconds: Counter[int] = Counter()
        for each in self.stretches:
            seconds[each[f"{side}_eleven"]] += round(each["seconds"] * 1000)
        [(number, _)] = seconds.most_common(1)
        return number, self.where(lambda each: each[f"{side}_eleven"] == number)


def _by_minutes(phase: Phase, typed: str) -> Phase:
    found = _PAIR.fullmatch(typed)
    first, last = (int(found[1] or 0), int(found[2] or _LAST_MINUTE)) if found else (0, 0)
    if first >= last:
        raise UsageError(
            "--minutes takes two minutes, the earlier first, such as 60-75, or 75- for the rest."
        )
    words = f"minutes {first}\N{EN DASH}{last}" if found and found[2] else f"from minute {first}"
    return phase.where(lambda each: first <= each["minute"] < last, words)


def _by_score(phase: Phase, typed: str, side: str) -> Phase:
    if (found := _PAIR.fullmatch(typed)) and all(found.groups()):
        score = int(found[1]), int(found[2])
        words = f"at {score[0]}\N{EN DASH}{score[1]}"
        return phase.where(lambda each: (each["home_score"], each["away_score"]) == score, words)
    state = _ALSO_TYPED.get(slug(typed), slug(typed))
    if state not in LEADS:
        raise unknown("score", typed, [*LEADS, "1-0"])
    words = "while level" if state == "level" else f"{phase.match[f'{side}_team']} {state}"
    return phase.where(lambda each: _lead(each, side) == LEADS[state], words)


def narrowed(phase: Phase, asked: PhaseRequest, side: str = "home") -> Phase:
    """Keep what the options choose, which may be nothing. The lead and the elevens are those of `side`."""
    if asked.period is not None:
        phase = phase.where(lambda each: each["period"] == asked.period, PERIODS[asked.period])
    if asked.minutes is not None:
        phase = _by_minutes(phase, asked.minutes)
    if asked.score is not None:
        phase = _by_score(phase, asked.score, side)
    if (cards := asked.red_cards) is not None:
        words = f"after {counted(cards, 'red card')}" if cards else "before any red card"
        phase = phase.where(lambda each: _red_cards(each) == cards, words)
    if (number := asked.eleven) is not None:
        words = f"{phase.match[f'{side}_team']}'s {ordinal(number)} eleven"
        phase = phase.where(lambda each: each[f"{side}_eleven"] == number, words)
    return phase


def find_phase(
    database: Database, match_id: int | None, asked: PhaseRequest, team_id: int | None = None
) -> Phase | None:
    """Find the phase that was asked for, if any was. The team is by default the home team."""
    if not asked.chooses_phase:
        return None
    if match_id is None:
        raise UsageError("A phase is part of one match. Name it with --match.")
    whole = Phase.whole(database, match_id)
    phase = narrowed(whole, asked, "home" if team_id is None else whole.side_of(team_id))
    if not phase.stretches:
        raise UsageError(
            f"That match has no phase that fits: {listed(phase.words)}. "
            f"xt match {match_id} --section phases lists those that it has."
        )
    return phase


def splits(whole: Phase, side: str = "home") -> Iterator[tuple[str, Phase]]:
    """Give each way to split a match, with each of its phases. Each way covers the whole match."""

    def seen(of: Callable[[Stretch], Any]) -> Iterable[Any]:
        return dict.fromkeys(map(of, whole.stretches))

    states = {lead: state for state, lead in LEADS.items()}
    quarters = seen(lambda each: each["minute"] // _QUARTER * _QUARTER)
    ways = {
        "half": ("period", side, seen(lambda each: each["period"])),
        "minutes": ("minutes", side, [f"{first}-{first + _QUARTER}" for first in quarters]),
        "score": ("score", side, seen(lambda each: states[_lead(each, side)])),
        "red cards": ("red_cards", side, seen(_red_cards)),
        "home eleven": ("eleven", "home", seen(lambda each: each["home_eleven"])),
        "away eleven": ("eleven", "away", seen(lambda each: each["away_eleven"])),
    }
    for split, (option, whose, values) in ways.items():
        for value in values if len(list(values)) > 1 else ():
            yield split, narrowed(whole, PhaseRequest(**{option: value}), whose)


def phase_table(whole: Phase, lacking: Iterable[str] = (), side: str = "home") -> Rows:
    """List the phases of every split, with both sides' figures. Those in `lacking` are unknown for the match."""
    types = {"split": "VARCHAR", "phase": "VARCHAR", "minutes": "DOUBLE"}
    types |= {f"{each}_{name}": kind for name, kind in _COMPARED.items() for each in SIDES}
    records = [
        {"split": split, "phase": phase.words[0], "minutes": phase.minutes}
        | {
            f"{each}_{name}": value
            for each in SIDES
            for name, value in phase.figures(each).items()
            if name not in lacking
        }
        for split, phase in splits(whole, side)
    ]
    return Rows.of_records(types | {"home_possession_share": "DOUBLE"}, records)
