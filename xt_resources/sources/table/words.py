"""What may be typed in a table's cells, and what it means in the neutral tables."""

from typing import Any

from xt_resources.tables.matches import EVENT_TYPES, POSITIONS, RESTARTS

# Rows that are no event: a line of the team sheet, the whistle that starts a half, and what is not rated.
STARTER, PERIOD_START, OTHER = "starter", "period_start", "other"

# In the order of their ids.
SPADL_TYPES = (
    *("pass", "cross", "throw_in", "freekick_crossed", "freekick_short", "corner_crossed", "corner_short"),
    *("take_on", "foul", "tackle", "interception", "shot", "shot_penalty", "shot_freekick", "keeper_save"),
    *("keeper_claim", "keeper_punch", "keeper_pick_up", "clearance", "bad_touch", "non_action", "dribble"),
    "goalkick",
)
SPADL_RESULTS = ("fail", "success", "offside", "owngoal", "yellow_card", "red_card")
SPADL_BODY_PARTS = ("foot", "head", "other", "head/other", "foot_left", "foot_right")


def _same(**others: str) -> dict[str, str]:
    return {word: meaning for meaning, words in others.items() for word in (meaning, *words.split())}


TYPES: dict[str, dict[str, Any]] = {
    **{name: {"type": name} for name in (*EVENT_TYPES, STARTER, PERIOD_START, OTHER)},
    **{name: {"type": "shot" if name == "penalty" else "pass", "restart": name} for name in RESTARTS},
    "cross": {"type": "pass", "is_cross": True},
    "long_ball": {"type": "pass", "is_long_ball": True},
    "through_ball": {"type": "pass", "is_through_ball": True},
    "freekick_crossed": {"type": "pass", "restart": "free_kick", "is_cross": True},
    "corner_crossed": {"type": "pass", "restart": "corner", "is_cross": True},
    "shot_freekick": {"type": "shot", "restart": "free_kick"},
    "goal": {"type": "shot", "outcome": "goal"},
    "bad_touch": {"type": "touch", "outcome": "fail"},
    "punch": {"type": "clearance", "body_part": "hand", "keeper_action": "punch"},
    "keeper_claim": {"type": "claim", "keeper_action": "high_claim"},
    **{name: {"type": OTHER, "outcome": "yellow_card"} for name in ("yellow_card", "booking")},
    "dribble": {"type": "dribble"},  # A carry if it has an end, and otherwise a take-on.
}
TYPE_WORDS = {name: name for name in TYPES} | _same(
    carry="run",
    corner="corner_short corner_kick",
    free_kick="freekick_short",
    penalty="shot_penalty",
    save="keeper_save",
    claim="keeper_pick_up catch",
    punch="keeper_punch",
    recovery="ball_recovery",
    bad_touch="miscontrol",
    stoppage="out offside",
    substitution_off="substitution sub sub_off",
    substitution_on="sub_on",
    dismissal="red_card second_yellow",
    period_end="half_time full_time",
    other="non_action",
)
OUTCOMES = _same(
    success="successful complete completed won yes y true 1",
    fail="failed failure unsuccessful incomplete lost out intercepted no n false 0",
    offside="",
    goal="scored",
    saved="on_target",
    blocked="",
    off_target="miss missed wide",
    post="bar woodwork",
    own_goal="",
    yellow_card="",
    red_card="",
)
SET_PIECES = {name: name for name in RESTARTS} | {"open_play": ""}
BODY_PARTS = _same(
    foot="",
    left="left_foot foot_left",
    right="right_foot foot_right",
    head="header head/other",
    hand="hands",
    other="",
)
HEIGHTS = _same(ground="ground_pass flat", low="low_pass", high="high_pass aerial lofted")
PERIODS = {
    word: number
    for number, words in enumerate(
        (
            "1 1st first first_half 1st_half 1H H1",
            "2 2nd second second_half 2nd_half 2H H2",
            "3 E1 ET1",
            "4 E2 ET2",
            "5 shoot_out",
        ),
        1,
    )
    for word in words.split()
}
DIRECTIONS = _same(
    right="left_to_right ltr", left="right_to_left rtl", home_starts_right="", home_starts_left=""
)
Y_FROM = _same(bottom="", top="")

_WINGER = "attacking midfielder or winger"
# A position, then its side if the word gives one.
PLACES = {name: name for name in POSITIONS} | {
    word: place
    for place, words in {
        "goalkeeper,centre": "GK keeper",
        "centre-back,centre": "CB LCB RCB center_back",
        "full-back,left": "LB LWB left_back",
        "full-back,right": "RB RWB right_back",
        "full-back": "FB wing_back",
        "defender": "D DF DEF",
        "midfielder,centre": "M MF MID CM DM CDM LCM RCM",
        f"{_WINGER},centre": "AM CAM attacking_midfielder",
        f"{_WINGER},left": "LW LM left_wing",
        f"{_WINGER},right": "RW RM right_wing",
        _WINGER: "W winger",
        "forward,centre": "F FW FWD CF ST striker",
    }.items()
    for word in words.split()
}
