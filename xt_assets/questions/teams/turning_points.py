"""Where a match turned for one team: goals, red cards, big misses, and the changes after which the play swung."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from xt_assets.questions.clips.moments import Moment
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.phases import SIDES, Phase

WINDOW, SHORTEST = 15, 5  # In minutes, either side of a moment.
BIG_CHANCE = 0.35  # In xG.
# A change is listed if the balance of xT moved by this much in a window. A team makes about 0.25 in one.
BIG_SWING = 0.3
MOST_SWINGS = 2
MEANING = (
    f"Before and after are the {WINDOW} minutes either side, scaled up where the match leaves fewer. "
    "A swing after a change need not be its effect."
)
_BUILD_UP = 15  # Seconds shown before a shot.
_LATE_CARD = 180  # A card may be shown this many seconds after its foul.
_COLUMNS = (
    dict.fromkeys(("minute", "event", "score"), "VARCHAR")
    | dict.fromkeys(("xt_before", "xt_against_before", "xt_after", "xt_against_after"), "DOUBLE")
    | {"topic": "VARCHAR"}
)
_PLAY = """
select action_no, period, match_second, minute, is_home, player_id, type, greatest(xg, rated_xt) as danger
from actions where match_id = $match_id order by action_no
"""

Record = Mapping[str, Any]


class TurningPoint(NamedTuple):
    second: float
    minute: str
    event: str
    spans: Sequence[tuple[int, int]]  # The first and last `action_no` of each moment to watch.

    @property
    def label(self) -> str:
        return f"Turning point at {self.minute}'"


def _threat(whole: Phase, side: str, second: float) -> dict[str, float | None]:
    """Return both sides' xT in the windows before and after a moment."""
    found = {}
    for when, start in (("before", second - 60 * WINDOW), ("after", second)):
        # A stretch that begins with a goal is timed to the thousandth of a second.
        part = whole.where(lambda each, start=start: 0 <= each["start_second"] + 0.001 - start < 60 * WINDOW)  # type: ignore[misc]
        for name, whose in (("xt", side), ("xt_against", SIDES[side == "home"])):
            is_long = part.minutes >= SHORTEST
            found[f"{name}_{when}"] = part.figures(whose)["xt"] * WINDOW / part.minutes if is_long else None
    return found


def _leading_to(play: Sequence[Record], action_no: int) -> tuple[int, int]:
    last = play[action_no - 1]
    near = (
        each
        for each in play[:action_no]
        if each["period"] == last["period"] and last["match_second"] - each["match_second"] <= _BUILD_UP
    )
    return next(near)["action_no"], action_no


def _offence(play: Sequence[Record], card: Record) -> list[tuple[int, int]]:
    """Find the foul behind a red card, or else the last action before it."""
    near = [each for each in play if 0 <= card["match_second"] - each["match_second"] <= _LATE_CARD]
    fouls = [each for each in near if each["type"] == "foul" and each["player_id"] == card["player_id"]]
    return [_leading_to(play, each["action_no"]) for each in (fouls or near)[-1:]]


def _incidents(one: Matches, play: Sequence[Record]) -> list[TurningPoint]:
    incidents = one.rows("match_goals").records()
    told = {each["action_no"] for each in incidents}
    misses = [
        shot | {"event": f"big chance missed, {shot['xg']:.2f} xG"}
        for shot in one.rows("match_shots").records()
        if (shot["xg"] or 0) >= BIG_CHANCE and shot["action_no"] not in told
    ]
    return [
        TurningPoint(
            each["match_second"],
            each["minute"],
            f"{each['player'] or 'Unknown'} ({each['team']}): {each['event']}",
            _offence(play, each) if each["action_no"] is None else [_leading_to(play, each["action_no"])],
        )
        for each in (*incidents, *misses)
    ]


def _swings(one: Matches, whole: Phase, play: Sequence[Record], taken: Sequence[float]) -> list[TurningPoint]:
    """Find the breaks and substitutions after which the balance moved most, away from the moments `taken`."""

    def start(column: str, value: int) -> float:
        return float(next(each["start_second"] for each in whole.stretches if each[column] == value))

    changes = [
        (
            start("home_eleven" if each["is_home"] else "away_eleven", each["eleven"]),
            each["from_minute"],
            f"{each['team']} bring on {each['came_on']}",
        )
        for each in one.rows("match_elevens", step=1).records()
        if each["came_on"]
    ]
    periods = {each["period"] for each in whole.stretches}
    breaks = ((2, "46", "Half-time"), (3, "91", "Extra time"))
    changes += [
        (start("period", period), minute, name) for period, minute, name in breaks if period in periods
    ]
    sized = []
    for second, minute, event in changes:
        threat: Record = _threat(whole, "home", second)
        if None not in threat.values():
            swing = (
                threat["xt_after"]
                - threat["xt_against_after"]
                - threat["xt_before"]
                + threat["xt_against_before"]
            )
            sized.append((swing, second, minute, event))
    found: list[TurningPoint] = []
    for swing, second, minute, event in sorted(sized, key=lambda each: -abs(each[0])):
        is_told = any(abs(second - each) < 60 * SHORTEST for each in taken) or any(
            abs(second - each.second) < 60 * WINDOW for each in found
        )
        if abs(swing) < BIG_SWING or is_told:
            continue
        after = [
            each
            for each in play
            if 0 <= each["match_second"] - second < 60 * WINDOW
            and each["is_home"] == (swing > 0)
            and each["danger"]
        ]
        best = sorted(after, key=lambda each: -each["danger"])[:2]
        gainers = whole.match["home_team" if swing > 0 else "away_team"]
        spans = [_leading_to(play, each["action_no"]) for each in best]
        found.append(TurningPoint(second, minute, f"{event}, and the play swings to {gainers}", spans))
    return found[:MOST_SWINGS]


def turning_points(database: Database, whole: Phase, side: str) -> tuple[Rows, list[Moment]]:
    """List a match's turning points in order, with the score and the threat from one side's view, and their moments."""
    match_id, other = whole.match["match_id"], SIDES[side == "home"]
    one, play = Matches.one(database, match_id), database.query(_PLAY, {"match_id": match_id}).records()
    incidents = _incidents(one, play)
    decisive = [each.second for each in incidents if "missed" not in each.event]
    points = sorted(incidents + _swings(one, whole, play, decisive))
    records = []
    for point in points:
        then = [each for each in whole.stretches if each["start_second"] <= point.second + 0.001][-1]
        score = f"{then[f'{side}_score']}-{then[f'{other}_score']}"
        threat = _threat(whole, side, point.second) if whole.match["matrix_id"] else {}
        records.append(point._asdict() | {"score": score, "topic": point.label} | threat)
    moments = [Moment(match_id, *span, point.label) for point in points for span in point.spans]
    return Rows.of_records(_COLUMNS, records), moments
