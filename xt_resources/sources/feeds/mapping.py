"""From kloppy's model of a match to ours, whoever the provider."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from xt_resources.sources.feeds.feed import FeedMatch, FeedPlayer, Row
from xt_resources.sources.formations import as_formation, as_shirt_number
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# kloppy's objects. It is imported only by a provider's `convert`, so that builds do without it.
Dataset = Any
Event = Any
# Adds from the provider's own record what kloppy's model drops, and gives the rows that the event becomes.
Amend = Callable[[Row, Event], Iterable[Row]]

# Our type, and its success where that does not hang on the event's result.
_TYPES: dict[str, tuple[str, bool | None]] = {
    "PASS": ("pass", None),
    "SHOT": ("shot", None),
    "TAKE_ON": ("take_on", None),
    "DUEL": ("tackle", None),
    "INTERCEPTION": ("interception", None),
    "CARRY": ("carry", True),
    "CLEARANCE": ("clearance", True),
    "RECOVERY": ("recovery", True),
    "MISCONTROL": ("touch", False),
    "FOUL_COMMITTED": ("foul", False),
    "BALL_OUT": ("stoppage", True),
    "SUBSTITUTION": ("substitution_off", True),
    "PLAYER_OFF": ("substitution_off", True),
    "PLAYER_ON": ("substitution_on", True),
    # What kloppy has no class for goes by the provider's word.
    "ball touch": ("touch", True),
    "block": ("block", True),
    "challenge": ("challenge", False),
    "dispossessed": ("dispossessed", False),
    "foul": ("foul_won", True),
    "offside": ("offside", True),
    "offside provoked": ("stoppage", True),
    "referee drop ball": ("stoppage", True),
    "referee_interception": ("stoppage", True),
    "refereeball": ("stoppage", True),
    "game_interruption": ("stoppage", True),
    "final_whistle": ("period_end", True),
}
_SUCCESSES = {"COMPLETE", "GOAL", "WON", "SUCCESS"}
# What each of kloppy's qualifiers sets.
_QUALIFIERS: dict[str, dict[str, Any]] = {
    **{name: {"restart": name.lower()} for name in ("KICK_OFF", "GOAL_KICK", "FREE_KICK", "PENALTY")},
    "CORNER_KICK": {"restart": "corner"},
    "THROW_IN": {"restart": "throw_in", "body_part": "hand"},
    "LEFT_FOOT": {"body_part": "foot", "foot": "left"},
    "RIGHT_FOOT": {"body_part": "foot", "foot": "right"},
    "DROP_KICK": {"body_part": "foot"},
    **{name: {"body_part": "head"} for name in ("HEAD", "HEAD_OTHER", "HEAD_PASS")},
    **{name: {"body_part": "hand"} for name in ("KEEPER_ARM", "HAND_PASS")},
    **{name: {"body_part": "other"} for name in ("OTHER", "CHEST")},
    "CROSS": {"is_cross": True},
    "LONG_BALL": {"is_long_ball": True},
    "HIGH_PASS": {"is_long_ball": True, "pass_height": "high"},
    "CHIPPED_PASS": {"pass_height": "high"},
    "LAUNCH": {"is_long_ball": True, "is_launch": True, "pass_height": "high"},
    "THROUGH_BALL": {"is_through_ball": True},
    "SHOT_ASSIST": {"is_key_pass": True},
    "ASSIST": {"is_assist": True},
}
_DUELS = {"AERIAL": "aerial", "LOOSE_BALL": "duel"}
# The type, and the `keeper_action`.
_KEEPING = {
    "SAVE": ("save", None),
    "CLAIM": ("claim", "high_claim"),
    "PUNCH": ("clearance", "punch"),
    "PICK_UP": ("claim", None),
    "SMOTHER": ("claim", None),
}
_SITUATIONS = {"penalty": "penalty", "free_kick": "direct_free_kick", "corner": "corner"}
_PIVOTS = {"CenterMidfield", "CenterDefensiveMidfield"}
WINGER = "attacking midfielder or winger"


def place_on(dataset: Dataset) -> Callable[[Any], tuple[float | None, float | None]]:
    """Turns a point of the dataset into our metres. kloppy's own transformation would double its loading time."""
    system = dataset.metadata.coordinate_system
    along, across = system.pitch_dimensions.x_dim, system.pitch_dimensions.y_dim
    right, left = across.min, across.max
    if system.vertical_orientation.name == "TOP_TO_BOTTOM":
        right, left = left, right
    length, width = PITCH_LENGTH / (along.max - along.min), PITCH_WIDTH / (left - right)

    def place(point: Any) -> tuple[float | None, float | None]:
        return (None, None) if point is None else ((point.x - along.min) * length, (point.y - right) * width)

    return place


def turn_round(row: Row) -> Row:
    """To the other team's view of the pitch."""
    if row.start_x is not None and row.start_y is not None:
        row.start_x, row.start_y = PITCH_LENGTH - row.start_x, PITCH_WIDTH - row.start_y
    if row.end_x is not None and row.end_y is not None:
        row.end_x, row.end_y = PITCH_LENGTH - row.end_x, PITCH_WIDTH - row.end_y
    return row


def beside(row: Row, kind: str, success: bool | None = True, opponent: tuple[Any, Any] | None = None) -> Row:
    """Another event at the same time and place: by the same player, or by an opponent's team and player."""
    other = Row(row.period, row.seconds, row.team_id, row.player_id, kind, success, row.start_x, row.start_y)
    if opponent:
        other.team_id, other.player_id = (str(each) if each else None for each in opponent)
        turn_round(other)
    return other


def as_shot(row: Row, result: str) -> None:
    row.type, row.success, row.shot_result = "shot", result == "goal", result
    row.end_x = row.end_y = None
    row.situation = _SITUATIONS.get(row.restart or "", row.situation)


def _provider_id(event: Event) -> str | None:
    """Return the id in the provider's file, as kloppy adds words to it where it makes several events of one."""
    given = event.raw_event.get("id") if isinstance(event.raw_event, dict) else None
    return str(given or event.event_id or "") or None


def _row(event: Event, place: Callable[[Any], tuple[float | None, float | None]]) -> Row:
    kind, result = event.event_type.name, event.result and event.result.name
    row = Row(
        event.period.id,
        event.timestamp.total_seconds(),
        event.team and event.team.team_id,
        event.player and event.player.player_id,
        provider_event_id=_provider_id(event),
    )
    row.type, row.success = _TYPES.get(event.event_name.lower() if kind == "GENERIC" else kind, (None, None))
    if row.success is None and result and result != "NEUTRAL":
        row.success = result in _SUCCESSES
    row.start_x, row.start_y = place(event.coordinates)
    qualifiers = event.qualifiers or ()
    marks = [each.value.name for each in qualifiers if hasattr(each.value, "name")]
    for mark in marks:
        for name, value in _QUALIFIERS.get(mark, {}).items():
            setattr(row, name, value)
    if kind == "PASS":
        row.end_x, row.end_y = place(event.receiver_coordinates)
        row.is_offside = result == "OFFSIDE"
    elif kind == "CARRY":
        row.end_x, row.end_y = place(event.end_coordinates)
    elif kind == "SHOT" and result == "OWN_GOAL":
        row.type = "own_goal"
    elif kind == "SHOT":
        if any(each.name == "counter_attack" and each.value for each in qualifiers):
            row.situation = "fast_break"
        as_shot(row, (result or "off_target").lower())
        row.recorded_xg = next((each.value for each in event.statistics or () if each.name == "xG"), None)
    elif kind == "DUEL":
        row.type = next((name for mark, name in _DUELS.items() if mark in marks), row.type)
    elif kind == "GOALKEEPER":
        row.type, row.keeper_action = next(
            (_KEEPING[mark] for mark in marks if mark in _KEEPING), (None, None)
        )
        row.success = True
    elif kind == "CARD" and event.card_type and event.card_type.name != "FIRST_YELLOW":
        row.type, row.success = "dismissal", True
    return row


def _rows(dataset: Dataset, amend: Amend) -> Iterator[Row]:
    place = place_on(dataset)
    for event in dataset.events:
        row = _row(event, place)
        yield from amend(row, event)
        if arriving := getattr(event, "replacement_player", None):
            yield Row(row.period, row.seconds, row.team_id, arriving.player_id, "substitution_on", True)


def _bookings(dataset: Dataset) -> list[Row]:
    """List the first yellow cards, which are events of their own or are marked on a foul. Their time is not kept."""
    return [
        Row(event.period.id, 0, event.team.team_id, event.player.player_id, "booking", True)
        for event in dataset.events
        if event.team and event.player
        if any(
            getattr(mark, "name", None) == "FIRST_YELLOW"
            for mark in (getattr(event, "card_type", None), *(each.value for each in event.qualifiers or ()))
        )
    ]


def _position(name: str, team: set[str]) -> tuple[str | None, str | None]:
    """From kloppy's name for it. How wide some of them play depends on the rest of the `team`."""
    flank = "left" if name.startswith("Left") else "right" if name.startswith("Right") else None
    line = name.removeprefix("Left").removeprefix("Right")
    has_full_backs = any(re.fullmatch("(Left|Right)(Wing)?Back", each) for each in team)
    if line in ("Back", "WingBack", "FullBack") or (line == "Midfield" and not has_full_backs):
        return "full-back", flank
    if line == "Midfield" and team & _PIVOTS and not team & {"LeftCentralMidfield", "LeftDefensiveMidfield"}:
        return "midfielder", "centre"  # In a three or a diamond.
    is_in_a_three = {"Forward": "Striker", "AttackingMidfield": "CenterAttackingMidfield"}.get(line) in team
    if line in ("Wing", "Midfield", "WideMidfield") or (flank and is_in_a_three and f"Right{line}" in team):
        return WINGER, flank
    for pattern, position in (
        ("Goalkeeper", "goalkeeper"),
        ("CenterBack", "centre-back"),
        ("Defender", "defender"),
        ("AttackingMidfield", WINGER),
        ("Midfield", "midfielder"),
        ("Forward|Striker|Attacker", "forward"),
    ):
        if re.search(pattern, name):
            return position, None if name in ("Defender", "Midfielder", "Attacker") else "centre"
    return None, None


def _players(team: Any, arrivals: dict[str, str]) -> Iterator[FeedPlayer]:
    spots = {each.player_id: each.starting_position for each in team.players if each.starting}
    names = {player_id: spot.name for player_id, spot in spots.items() if spot}
    for each in team.players:
        full_name = " ".join(filter(None, (each.first_name, each.last_name))) or None
        # A name such as Rodri is the one that people know, and one such as D. Kinsombi is not.
        name = each.name if each.name and not re.match(r"\S{1,4}\. ", each.name) else full_name or each.name
        position, side = _position((arrivals | names).get(each.player_id, ""), set(names.values()))
        yield FeedPlayer(
            team.team_id,
            each.player_id,
            name or None,
            full_name,
            None,
            position,
            side,
            bool(each.starting),
            shirt_number=as_shirt_number(each.jersey_no),
            formation=as_formation(team.starting_formation) if each.starting else None,
        )


def played(dataset: Dataset, amend: Amend = lambda row, event: [row]) -> FeedMatch:
    """The dataset must be in its provider's own coordinates."""
    teams = sorted(dataset.metadata.teams, key=lambda team: team.ground.name != "HOME")
    rows = [row for row in _rows(dataset, amend) if row.type]
    arrivals = {
        event.replacement_player.player_id: event.position.name
        for event in dataset.events
        if getattr(event, "replacement_player", None) and event.position
    }
    return FeedMatch(
        {team.team_id: team.name or "" for team in teams},
        [player for team in teams for player in _players(team, arrivals)],
        sorted(rows, key=lambda row: (row.period, row.seconds)),
        bookings=_bookings(dataset),
    )
