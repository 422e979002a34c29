"""Opta's feeds through kloppy. The codes are WhoScored's, and are read as they are there."""

from collections.abc import Iterator
from datetime import UTC, datetime

from lxml import etree

from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.documents import Document, for_kloppy, is_xml
from xt_resources.sources.feeds.feed import Feed, FeedFile, FeedMatch, Row
from xt_resources.sources.opta import feed_files, feed_forms, feed_sheet
from xt_resources.sources.tabular.flags import NO_HOME_SIDE
from xt_resources.tables.matches import GOAL_HEIGHT, GOAL_WIDTH, PITCH_LENGTH, PITCH_WIDTH

_FIRST_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, 5: 120}
_PERIODS = ("first_half", "second_half", "first_half_extra", "second_half_extra")
# By qualifier, and the first that a shot has decides.
_SITUATIONS = {
    9: "penalty",
    26: "direct_free_kick",
    25: "corner",
    24: "set_piece",
    160: "set_piece",
    23: "fast_break",
}
POST, INTERCEPTION, CLAIM, KEEPER_SWEEPER, BLOCKED_PASS = 14, 8, 11, 59, 74
ASSISTED, RELATED_EVENT, MOUTH_Y, MOUTH_Z, END_X, END_Y = 29, 55, 102, 103, 140, 141
CHIPPED, LAUNCH = 155, 157
VOLLEY, FIRST_TOUCH, DIRECT_CORNER = 108, 328, 263
OVERRUN, BLOCKED_CROSS, SAVED_OFF_LINE = 211, 185, 101
_FEET = {72: "left", 20: "right"}
_BODY_PARTS = {3: "head", 15: "head", 107: "hand", 123: "hand", 21: "other"}
_HANDLING = (CLAIM, 41, 52, 54)
PLAYER_OFF, PLAYER_ON, RETIRES, RETURNS, NEW_FORMATION = 18, 19, 20, 21, 40
# kloppy loses a substitute who is not listed straight after the player replaced, and fails on a formation that it does
# not know. It passes those events on untouched if this is added to their codes.
UNKNOWN_TO_KLOPPY = 1000


def _seconds(period: int, minute: int, second: int) -> float:
    """By the match clock. The timestamps that kloppy uses are when an event was typed in."""
    return max((minute - _FIRST_MINUTE.get(period, minute)) * 60 + second, 0)


def _place(x: float | str | None, y: float | str | None) -> tuple[float | None, float | None]:
    along, across = float(x or 0), float(y or 0)
    return (along * PITCH_LENGTH / 100, across * PITCH_WIDTH / 100) if along or across else (None, None)


def _body_part(row: Row, marks: dict[int, str], code: int) -> str | None:
    if marked := next((name for mark, name in _BODY_PARTS.items() if mark in marks), None):
        return marked
    if code in _HANDLING:
        return "hand"
    return "foot" if row.type in ("pass", "shot", "clearance", "take_on") else None


class _OptaAmender:
    def __init__(self, dataset: mapping.Dataset) -> None:
        events = [event.raw_event for event in dataset.events]
        self.marks_assists = any(ASSISTED in raw.qualifiers for raw in events)
        self.returning = {raw.player_id for raw in events if raw.type_id == RETURNS}
        self.players = {(raw.contestant_id, str(raw.event_id)): raw.player_id for raw in events}
        self.sweeps: list[Row] = []

    def _shot(self, row: Row, marks: dict[int, str], code: int) -> None:
        row.shot_result = "post" if code == POST else row.shot_result
        row.restart = "corner" if DIRECT_CORNER in marks else row.restart
        row.situation = next((name for mark, name in _SITUATIONS.items() if mark in marks), "open_play")
        row.is_unassisted = self.marks_assists and ASSISTED not in marks
        if ASSISTED in marks:
            row.assister_id = self.players.get((row.team_id, marks.get(RELATED_EVENT, "")))
        # The posts are at 45.2 and 54.8, and the bar at 38.
        row.goal_y = (float(marks[MOUTH_Y]) - 50) * GOAL_WIDTH / 9.6 if marks.get(MOUTH_Y) else None
        row.goal_z = float(marks[MOUTH_Z]) * GOAL_HEIGHT / 38 if marks.get(MOUTH_Z) else None

    def __call__(self, row: Row, event: mapping.Event) -> Iterator[Row]:
        raw = event.raw_event
        marks, code = raw.qualifiers, raw.type_id % UNKNOWN_TO_KLOPPY
        row.seconds = _seconds(row.period, raw.time_min, raw.time_sec)
        row.player_id = raw.player_id  # kloppy drops one whom the line-ups lack.
        row.start_x, row.start_y = _place(raw.x, raw.y)  # It also mirrors an own goal.
        row.is_first_time = VOLLEY in marks or FIRST_TOUCH in marks
        row.end_x, row.end_y = _place(marks.get(END_X), marks.get(END_Y))
        row.body_part = _body_part(row, marks, code)
        row.foot = next((name for mark, name in _FEET.items() if mark in marks), None)
        row.pass_height = "high" if CHIPPED in marks or LAUNCH in marks else None
        row.overran = row.type == "take_on" and not row.success and OVERRUN in marks
        row.blocks_cross = row.type == "clearance" and BLOCKED_CROSS in marks
        row.cleared_off_line = row.type == "shot" and SAVED_OFF_LINE in marks
        row.restart = row.restart if row.type in ("pass", "shot") else None
        if row.type == "pass":
            # kloppy completes a failed pass that is deflected to a team-mate.
            row.success = raw.outcome == 1 and not row.is_offside
        elif code == PLAYER_ON:
            row.type, row.success = "substitution_on", True
        elif code == PLAYER_OFF or (code == RETIRES and raw.player_id not in self.returning):
            row.type, row.success = "substitution_off", True
        elif row.type == "shot":
            self._shot(row, marks, code)
        elif code == BLOCKED_PASS:
            row.type, row.success = "block", True
        elif code in (INTERCEPTION, CLAIM) or row.type == "recovery":
            row.success = raw.outcome != 0
        elif code == KEEPER_SWEEPER:
            self.sweeps.append(row)
        yield row


def _mark_sweeps(sweeps: list[Row], rows: list[Row]) -> None:
    """A sweep touches no ball itself, so it marks what the keeper does at that moment."""
    for sweep in sweeps[:200]:
        near = [
            row
            for row in rows
            if (row.player_id, row.period) == (sweep.player_id, sweep.period)
            and row.type != "stoppage"
            and -2 <= row.seconds - sweep.seconds <= 5
        ]
        if near:
            nearest = min(near, key=lambda row: abs(row.seconds - sweep.seconds - 0.1))
            nearest.keeper_action = nearest.keeper_action or "sweep"


def _load_f24(events: Document, lineups: Document) -> mapping.Dataset:
    from kloppy import opta

    match = lineups.find("SoccerDocument/MatchData")
    for period in _PERIODS:
        # kloppy skips a period whose start the F7 lacks, though the F24 has it.
        if match.find(f"Stat[@Type='{period}_start']") is None:
            etree.SubElement(match, "Stat", Type=f"{period}_start").text = "20000101T000000+0000"
    for team in match.iterfind("TeamData"):
        team.set("Formation", "442")
        for player in team.iter("MatchPlayer"):
            player.attrib.update({"Formation_Place": "0", "ShirtNumber": "0"})
    return opta.load(for_kloppy(lineups), for_kloppy(events), coordinates="opta")


def _as_published(record: Document, times: tuple[str, ...], numbers: tuple[str, ...]) -> None:
    """kloppy knows one spelling of a time, and passes over an event whose codes are text."""
    fields = record.attrib if is_xml(record) else record
    for name in filter(fields.get, times):
        time = datetime.fromisoformat(fields[name])
        fields[name] = f"{(time.astimezone(UTC) if time.tzinfo else time).isoformat()[:19]}Z"
    for name in () if is_xml(record) else numbers:
        if isinstance(fields.get(name), str):
            fields[name] = float(fields[name]) if name in ("x", "y") else int(fields[name])


def _load_ma3(events: Document, lineups: Document) -> mapping.Dataset:
    from kloppy import statsperform

    feed_forms.ready_for_kloppy(lineups, events)
    for event in feed_files.ma_events(events):
        _as_published(
            event,
            ("timeStamp", "lastModified"),
            ("typeId", "periodId", "timeMin", "timeSec", "outcome", "x", "y"),
        )
        for qualifier in () if is_xml(event) else event.setdefault("qualifier", []):
            qualifier["qualifierId"] = int(qualifier["qualifierId"])
    return statsperform.load_event(for_kloppy(lineups), for_kloppy(events), coordinates="opta")


class OptaFeed(Feed):
    source = "opta"
    labels_two_years = True
    wanted = "an F24, F7, MA3 or MA1 with line-ups"

    def describe(self, document: Document) -> FeedFile | None:
        return feed_files.about(document)

    def matches_in(self, document: Document, file_name: str) -> list[Document] | None:
        return feed_forms.matches_in(document, file_name)

    def convert(self, events: Document, lineups: Document | None) -> FeedMatch:
        flags = []
        if lineups is None:
            events = feed_forms.as_ma3(events)
            lineups, is_home_known = feed_forms.own_sheet(events)
            flags = [] if is_home_known else [NO_HOME_SIDE]
        is_f24 = is_xml(events) and events.tag == "Games"
        if not is_f24:
            feed_forms.fill_sheet(lineups, events)
        positions, kind = feed_sheet.positions(lineups), "type_id" if is_f24 else "typeId"
        stated = feed_sheet.shirts_and_formations(lineups)
        for event in events.iterfind("Game/Event") if is_f24 else feed_files.ma_events(events):
            fields = event.attrib if is_xml(event) else event
            if (code := int(fields[kind])) in (PLAYER_OFF, PLAYER_ON, NEW_FORMATION):
                fields[kind] = str(code + UNKNOWN_TO_KLOPPY)
        dataset = (_load_f24 if is_f24 else _load_ma3)(events, lineups)
        played = mapping.played(dataset, amender := _OptaAmender(dataset))
        _mark_sweeps(amender.sweeps, played.rows)
        ends = {
            period: _seconds(period, minute, second) for period, minute, second in feed_files.whistles(events)
        }
        played.rows += (
            Row(period, seconds, type="period_end", success=True) for period, seconds in ends.items()
        )
        played.rows.sort(key=lambda row: row.period)
        for player in played.players:
            player.position, player.side = positions[player.player_id] if player.started else (None, None)
            player.shirt_number, formation = stated.get(player.player_id, (None, None))
            player.formation = formation if player.started else None
        played.flags += flags
        if is_f24:
            feed_sheet.name_from_f7(lineups, played.players)
        return played
