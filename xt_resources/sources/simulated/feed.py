"""Writing a played match as WhoScored's `matchCentreData`."""

import json
from datetime import datetime
from functools import cache
from math import atan2, hypot, tau
from typing import Any

from xt_resources.sources.simulated.shots import BAR, POST
from xt_resources.sources.simulated.sides import SimulatedSide

# Type, success, qualifiers, period, seconds, team id, player id, x, y, and a detail: where the ball went,
# where a shot crossed the line, or the other player in a substitution. A plain tuple, because a season has
# half a million.
Event = tuple[str, bool, tuple[str, ...], int, float, int, int | None, float, float, Any]

# fmt: off
_TOUCHES = {
    "Pass": 1, "OffsidePass": 2, "TakeOn": 3, "Foul": 4, "Tackle": 7, "Interception": 8, "Save": 10,
    "Claim": 11, "Clearance": 12, "MissedShots": 13, "ShotOnPost": 14, "SavedShot": 15, "Goal": 16,
    "Punch": 41, "Dispossessed": 50, "BallTouch": 61, "BlockedPass": 74,
}
_TYPES = _TOUCHES | {
    "CornerAwarded": 6, "Card": 17, "SubstitutionOff": 18, "SubstitutionOn": 19, "End": 30, "Start": 32,
    "Aerial": 44, "Challenge": 45, "BallRecovery": 49, "KeeperPickup": 52, "OffsideProvoked": 55,
    "KeeperSweeper": 59,
}
_QUALIFIERS = {
    "Longball": 1, "Cross": 2, "HeadPass": 3, "Throughball": 4, "FreekickTaken": 5, "CornerTaken": 6,
    "Penalty": 9, "Foul": 13, "Head": 15, "RightFoot": 20, "RegularPlay": 22, "FastBreak": 23, "SetPiece": 24,
    "FromCorner": 25, "DirectFreekick": 26, "OwnGoal": 28, "Yellow": 31, "SecondYellow": 32, "Red": 33,
    "LeftFoot": 72, "Blocked": 82, "OutfielderBlock": 94, "ThrowIn": 107, "KeeperThrow": 123, "GoalKick": 124,
    "HighClaim": 88, "Defensive": 285, "Offensive": 286,
}
# fmt: on
_PERIODS = {1: {"value": 1, "displayName": "FirstHalf"}, 2: {"value": 2, "displayName": "SecondHalf"}}
_TENTHS = [f"{number / 10:.1f}" for number in range(1300)]  # Formatting floats would take most of the time.
_X, _Y = 1000 / 105, 1000 / 68


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@cache
def _shared(kind: str, success: bool, qualifiers: tuple[str, ...], period: int) -> str:
    """The fields that like events share, ending inside the list of qualifiers."""
    fields: dict[str, Any] = {
        "period": _PERIODS[period],
        "type": {"value": _TYPES[kind], "displayName": kind},
        "outcomeType": {"value": int(success), "displayName": "Successful" if success else "Unsuccessful"},
        "isTouch": kind in _TOUCHES and (success or kind != "Foul"),
        "satisfiedEventsTypes": [],
    }
    flags = {
        "isShot": 13 <= _TYPES[kind] <= 16,
        "isGoal": kind == "Goal",
        "isOwnGoal": "OwnGoal" in qualifiers,
    }
    fields |= {flag: True for flag, is_set in flags.items() if is_set}
    listed = [{"type": {"value": _QUALIFIERS[name], "displayName": name}} for name in qualifiers]
    if kind == "Card":
        fields["cardType"] = listed[0]["type"]
    return _json(fields | {"qualifiers": listed})[1:-2]


def _events(events: list[Event], first_half_minutes: int) -> str:
    written, counts = [], dict[int, int]()
    for number, event in enumerate(events, 2_500_000_000):
        kind, success, qualifiers, period, clock, team, player, x, y, detail = event
        counts[team] = count = counts.get(team, 0) + 1
        minute, second = divmod(int(clock), 60)
        if detail is None:
            rest = "]"
        elif isinstance(detail, int):
            rest = f'],"relatedPlayerId":{detail}'
        elif 13 <= _TYPES[kind] <= 16:
            # To Opta the posts are at 45.2 and 54.8, and the bar at 38.
            across, up = f"{50 + 4.8 * detail[0] / POST:.1f}", f"{38 * detail[1] / BAR:.1f}"
            rest = (
                f',{{"type":{{"value":102,"displayName":"GoalMouthY"}},"value":"{across}"}},'
                f'{{"type":{{"value":103,"displayName":"GoalMouthZ"}},"value":"{up}"}}],'
                f'"goalMouthY":{across},"goalMouthZ":{up}'
            )
        else:
            to_x, to_y = detail
            end_x, end_y = _TENTHS[int(to_x * _X + 0.5)], _TENTHS[int(to_y * _Y + 0.5)]
            length = _TENTHS[int(hypot(to_x - x, to_y - y) * 10 + 0.5)]
            angle = _TENTHS[int(atan2(to_y - y, to_x - x) % tau * 10 + 0.5)]
            rest = (
                f"{',' if qualifiers else ''}"
                f'{{"type":{{"value":140,"displayName":"PassEndX"}},"value":"{end_x}"}},'
                f'{{"type":{{"value":141,"displayName":"PassEndY"}},"value":"{end_y}"}},'
                f'{{"type":{{"value":212,"displayName":"Length"}},"value":"{length}"}},'
                f'{{"type":{{"value":213,"displayName":"Angle"}},"value":"{angle}"}}],'
                f'"endX":{end_x},"endY":{end_y}'
            )
        who = f',"playerId":{player}' if player else ""
        written.append(
            f'{{"id":{number},"eventId":{count},"minute":{minute + 45 * (period - 1)},"second":{second},'
            f'"expandedMinute":{minute + first_half_minutes * (period - 1)},"teamId":{team}{who},'
            f'"x":{_TENTHS[int(x * _X + 0.5)]},"y":{_TENTHS[int(y * _Y + 0.5)]},'
            f"{_shared(kind, success, qualifiers, period)}{rest}}}"
        )
    return ",".join(written)


def _team(side: SimulatedSide, field: str, year: int, changes: dict[int | None, dict]) -> dict:
    players = [
        {
            "playerId": player.id,
            "shirtNo": player.id % 100,
            "name": player.name,
            "age": player.age(year),
            "field": field,
            **({"position": player.position, "isFirstEleven": True} if starts else {"position": "Sub"}),
            **changes.get(player.id, {}),
        }
        for starts, group in ((True, side.starters), (False, side.bench))
        for player in group
    ]
    scores = {"halftime": side.goals[0], "fulltime": sum(side.goals), "running": sum(side.goals)}
    return {
        "teamId": side.team.id,
        "name": side.team.name,
        "field": field,
        "scores": scores,
        "players": players,
    }


def match_centre_data(
    home: SimulatedSide, away: SimulatedSide, events: list[Event], half_seconds: list[int], kickoff: datetime
) -> bytes:
    first, second = (seconds // 60 for seconds in half_seconds)
    changes = {}
    for kind, _, _, period, clock, _, player, _, _, partner in events:
        if kind in ("SubstitutionOff", "SubstitutionOn"):
            own, other = ("Out", "In") if kind == "SubstitutionOff" else ("In", "Out")
            changes[player] = {
                f"subbed{own}ExpandedMinute": first + 1 + int(clock / 60),
                f"subbed{own}Period": _PERIODS[period],
                f"subbed{other}PlayerId": partner,
            }
    score = f"{sum(home.goals)} : {sum(away.goals)}"
    match = {
        "playerIdNameDictionary": {player.id: player.name for player in home.team.squad + away.team.squad},
        "periodMinuteLimits": {1: 45, 2: 90, 3: 105, 4: 120},
        "startTime": kickoff.isoformat(),
        "startDate": f"{kickoff.date()}T00:00:00",
        "venueName": "Simulated",
        "score": score,
        "htScore": f"{home.goals[0]} : {away.goals[0]}",
        "ftScore": score,
        "etScore": "",
        "pkScore": "",
        "elapsed": "FT",
        "statusCode": 6,
        "periodCode": 7,
        "maxPeriod": 2,
        "maxMinute": 45 + second,
        "expandedMaxMinute": first + 1 + second,
        "periodEndMinutes": {1: first, 2: 45 + second},
        "home": _team(home, "home", kickoff.year, changes),
        "away": _team(away, "away", kickoff.year, changes),
    }
    return f'{_json(match)[:-1]},"events":[{_events(events, first + 1)}]}}'.encode()
