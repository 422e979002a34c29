"""What kloppy's model drops of Wyscout's events, so that they mean what they do in the open data."""

from collections.abc import Iterator
from math import dist
from typing import Any

from xt_resources.sources.feeds.feed import Row
from xt_resources.sources.feeds.mapping import Event, as_shot, beside
from xt_resources.sources.wyscout.play import GROUND_GAINED
from xt_resources.tables.matches import GOAL_HEIGHT, GOAL_WIDTH, PITCH_LENGTH, PITCH_WIDTH

GOAL, OWN_GOAL, KEY_PASS, HEADER, HIGH, INTERCEPTION = 101, 102, 302, 403, 801, 1401
BLOCKED, LOST, WON, INTO_SPACE, TAKE_ON = 2101, 701, 703, {501, 502}, {503, 504}
_FOOT_TAGS = {401: "left", 402: "right"}
_FOOT_WORDS = {"left_foot": "left", "right_foot": "right"}
DUEL, OPEN_PLAY = 1, (7, 8, 10)
# The ninths of the goal in v3's words, in the order of v2's tags from 1201: how far left, and how high.
_ZONES = {
    "gb": (0, 0),
    "gbr": (-1, 0),
    "gc": (0, 1),
    "gl": (1, 1),
    "glb": (1, 0),
    "gr": (-1, 1),
    "gt": (0, 2),
    "gtl": (1, 2),
    "gtr": (-1, 2),
}
_ZONE_TAGS = dict(enumerate(_ZONES, 1201))
_NO_PLACE = ((0, PITCH_WIDTH), (PITCH_LENGTH, 0))


def _aim(row: Row, zone: str | None) -> None:
    if zone in _ZONES:
        left, high = _ZONES[zone]
        row.goal_y, row.goal_z = left * GOAL_WIDTH / 3, (high + 0.5) * GOAL_HEIGHT / 3


def _place(point: Any) -> tuple[float, float]:
    return float(point["x"]) * PITCH_LENGTH / 100, (100 - float(point["y"])) * PITCH_WIDTH / 100


def _without_placeholders(row: Row) -> Row:
    """Two corners of the pitch stand for "no position", though a corner kick can start in one."""

    def is_none(x: float | None, y: float | None) -> bool:
        return x is not None and y is not None and (round(x, 3), round(y, 3)) in _NO_PLACE

    if row.restart == "goal_kick":
        row.start_x, row.start_y = 5.5, PITCH_WIDTH / 2
    elif row.type == "stoppage" or (is_none(row.start_x, row.start_y) and row.restart != "corner"):
        row.start_x = row.start_y = None
    if is_none(row.end_x, row.end_y):
        row.end_x = row.end_y = None
    return row


def _ground_duel(row: Row, is_attacking: bool, is_take_on: bool) -> None:
    if is_attacking:
        row.type = "take_on" if is_take_on else "holding"
    elif row.success is False or (is_take_on and not row.success):
        row.type, row.success = "challenge" if is_take_on else None, False
    else:
        row.type = "tackle"


def _tags(raw: Any) -> set[int]:
    return {tag["id"] for tag in raw["tags"]}


def _opponents_before(event: Event, steps: int) -> Iterator[Any]:
    """The other team's among that many events before this one, the latest first."""
    team = event.raw_event["teamId"]
    for _ in range(steps):
        if (event := event and event.prev_record) and event.raw_event["teamId"] != team:
            yield event.raw_event


def _is_take_on(event: Event) -> bool:
    """Tell a ground duel as `events.sql` does: a dribble into space counts if it is lost, or gains ground."""
    raw, tags = event.raw_event, _tags(event.raw_event)
    if tags & TAKE_ON or raw["subEventId"] != 11 or not tags & INTO_SPACE:
        return bool(tags & TAKE_ON)
    while event and event.raw_event["eventId"] == DUEL:
        event = event.next_record
    if not event or WON not in tags or event.raw_event["playerId"] != raw["playerId"]:
        return LOST in tags
    goal = PITCH_LENGTH, PITCH_WIDTH / 2
    before, after = (dist(_place(each["positions"][0]), goal) for each in (raw, event.raw_event))
    return event.raw_event["eventId"] in OPEN_PLAY and before - after >= GROUND_GAINED


def amend_v2(row: Row, event: Event) -> Iterator[Row]:
    raw = event.raw_event
    code, tags = raw["subEventId"], _tags(raw)
    if event.event_id.startswith("interception-"):  # kloppy puts one before each such pass and clearance.
        row.success = True
        yield from [_without_placeholders(row)] * (code not in (71, 81, 82))
        return
    if OWN_GOAL in tags:
        row.type, row.success = "own_goal", False
    elif row.type == "shot" or (GOAL in tags and code not in (90, 91)):
        as_shot(row, "goal" if GOAL in tags else row.shot_result or "")
        row.body_part = "head" if HEADER in tags else "foot"
        _aim(row, next((zone for tag, zone in _ZONE_TAGS.items() if tag in tags), None))
    elif code in (11, 12):
        _ground_duel(row, code == 11, _is_take_on(event))
        if row.type == "take_on":
            row.success = WON in tags
    elif code == 10:
        row.success = bool(row.success)
    elif code == 70:
        row.type, row.success = "carry", True
    elif code == 72 and row.type == "recovery":
        row.type, row.success = "contact", None
    elif row.type == "interception" and any(BLOCKED in _tags(each) for each in _opponents_before(event, 1)):
        row.type, row.success = "block", True
    elif code == 20 and row.type == "foul":
        duels = (each for each in _opponents_before(event, 2) if each["eventId"] == DUEL and each["playerId"])
        if (duel := next(duels, None)) and raw["eventSec"] - duel["eventSec"] < 5:
            yield beside(_without_placeholders(row), "foul_won", True, (duel["teamId"], duel["playerId"]))
    elif code == 40:
        row.type = "catch"
    elif code in (22, 23, 24, 26) and row.type == "foul":  # A card away from the play.
        row.type = None
    if row.type in ("pass", "carry", "clearance") and raw["positions"][1:]:
        row.end_x, row.end_y = _place(raw["positions"][1])
    if row.type == "pass":
        row.is_cross = code in (32, 80) or (code == 30 and HIGH in tags)
        row.is_long_ball = code in (83, 84)
        row.pass_height = "high" if row.is_long_ball or HIGH in tags else None
    if row.type in ("pass", "shot"):
        row.foot = next((foot for tag, foot in _FOOT_TAGS.items() if tag in tags), None)
    row.is_key_pass = KEY_PASS in tags
    row.is_first_time = INTERCEPTION in tags and row.type in ("pass", "shot", "clearance")
    yield _without_placeholders(row)


class V3Amender:
    def __init__(self, teams: list[str]) -> None:
        self.opponents = dict(zip(teams, reversed(teams), strict=True))
        self.bookings: dict[
            str | None, Row
        ] = {}  # By player. kloppy misses those that only `infraction` marks.
        self.last: Any = None

    def _pass(self, row: Row, raw: Any, marks: set[str]) -> None:
        is_high = raw["pass"].get("height") == "high"
        row.type, row.success = "pass", bool(raw["pass"]["accurate"]) and not row.is_offside
        if row.end_x is None and raw["pass"].get("endLocation"):
            row.end_x, row.end_y = _place(raw["pass"]["endLocation"])
        row.is_cross = bool(marks & {"cross", "free_kick_cross"}) or (row.restart == "corner" and is_high)
        row.is_long_ball = is_high and "long_pass" in marks
        row.pass_height = "high" if is_high else None
        row.is_through_ball = "through_pass" in marks
        row.body_part = "head" if "head_pass" in marks else "hand" if "hand_pass" in marks else row.body_part

    def _cards(self, row: Row, foul: Any) -> Iterator[Row]:
        if foul.get("redCard") or (foul.get("yellowCard") and row.player_id in self.bookings):
            yield Row(row.period, row.seconds, row.team_id, row.player_id, "dismissal", True)
        if foul.get("yellowCard"):
            self.bookings[row.player_id] = Row(row.period, 0, row.team_id, row.player_id, "booking", True)

    def __call__(self, row: Row, event: Event) -> Iterator[Row]:
        raw = event.raw_event
        # kloppy repeats the event before an infraction that is neither a foul nor a card.
        if raw is None or raw is self.last:
            return
        self.last, kind, marks = raw, raw["type"]["primary"], set(raw["type"]["secondary"])
        row.seconds += float("0." + (raw.get("matchTimestamp") or "").partition(".")[2] + "0")
        if kind == "interception" and raw["pass"]:  # kloppy keeps the interception, and drops the pass.
            if not marks & {"head_pass", "hand_pass"}:
                yield _without_placeholders(beside(row, "interception"))
            row.is_first_time = True
        if "own_goal" in {kind, *marks}:
            row.type, row.success = "own_goal", False
        elif raw["shot"]:
            shot, zone = raw["shot"], raw["shot"].get("goalZone") or ""
            missed = "blocked" if zone == "bc" else "post" if zone.startswith("p") else "off_target"
            as_shot(row, "goal" if shot["isGoal"] else "saved" if shot["onTarget"] else missed)
            row.body_part, row.recorded_xg = (
                "head" if shot["bodyPart"] == "head_or_other" else "foot",
                shot.get("xg"),
            )
            row.foot = _FOOT_WORDS.get(shot["bodyPart"])
            _aim(row, zone)
        elif raw["pass"] and kind != "clearance":
            self._pass(row, raw, marks)
        elif "shot_block" in marks:
            row.type, row.success = "block", True
        elif "loose_ball_duel" in marks:
            row.type, row.success = "duel", None
        elif raw["groundDuel"]:
            is_take_on = bool(raw["groundDuel"].get("takeOn")) or "dribbled_past_attempt" in marks
            _ground_duel(row, "offensive_duel" in marks, is_take_on)
        elif kind == "touch":
            row.type, row.success, row.end_x, row.end_y = "contact", None, None, None
        elif kind == "goalkeeper_exit":
            row.type = "catch"
        elif row.type == "foul" and (fouled := (raw["infraction"] or {}).get("opponent")):
            yield beside(row, "foul_won", True, (self.opponents[row.team_id or ""], fouled["id"]))
        row.is_key_pass, row.is_assist = bool(marks & {"shot_assist", "key_pass"}), "assist" in marks
        if row.type != "dismissal":
            yield _without_placeholders(row)
        yield from self._cards(row, raw["infraction"] or {"redCard": row.type == "dismissal"})


def attacker_first(rows: list[Row]) -> None:
    """In a duel the player on the ball comes before the defender, whichever was recorded first."""
    at = 0
    while at + 1 < len(rows):
        one, other = rows[at : at + 2]
        is_duel = {one.type, other.type} & {"tackle", "challenge"} and {one.type, other.type} & {
            "holding",
            "take_on",
        }
        if is_duel and one.team_id != other.team_id and abs(other.seconds - one.seconds) < 2:
            if one.type in ("tackle", "challenge"):
                one.seconds = other.seconds
                rows[at : at + 2] = other, one
            at += 1
        at += 1
