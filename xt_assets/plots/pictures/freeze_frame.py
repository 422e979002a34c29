"""One action, with the players around it and what the camera saw."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon

from xt_assets.plots.pitch import Panel, direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.pressure.freeze_frames import FramedAction
from xt_assets.questions.words import counted
from xt_resources.tables.matches import GOAL_WIDTH, PITCH_LENGTH, PITCH_WIDTH

_POSTS = [(PITCH_LENGTH, (PITCH_WIDTH + way * GOAL_WIDTH) / 2) for way in (-1, 1)]
_RESULTS = {"goal": "Goal", "post": "Hit the woodwork", "off_target": "Off target"}


def _looks(ours: str, theirs: str) -> dict[str, dict[str, Any]]:
    plain = {"ls": "", "ms": 8, "mec": theme.paper, "mew": 0.6}
    return {
        "actor": plain | {"marker": "o", "color": ours, "ms": 10, "mec": theme.ink, "mew": 1.5},
        "teammates": plain | {"marker": "o", "color": ours},
        "opponents": plain | {"marker": "s", "color": theirs, "ms": 7.5},
        "keeper": plain | {"marker": "D", "color": theirs, "mec": theme.ink, "mew": 1},
    }


def draw_frame(panel: Panel, action: dict[str, Any], ours: str, theirs: str) -> None:
    """Draw a row of `framed_actions.sql`, with the acting team in the first colour."""
    start, end = (action["start_x"], action["start_y"]), (action["end_x"], action["end_y"])
    areas = [
        (action["visible"], theme.ink, 0.08),
        ([start, *_POSTS] if action["type"] == "shot" else [], ours, 0.14),
    ]
    for corners, colour, alpha in areas:
        if corners:
            points = [panel.at(*each) for each in corners]
            panel.axes.add_artist(Polygon(points, color=colour, alpha=alpha, lw=0, zorder=1))
    if None not in end:
        panel.arrow(
            start, end, 1.6, color=theme.ink, linestyle="solid" if action["success"] else (0, (3, 1.5))
        )
    places = action | {"actor": [start], "keeper": [action["keeper"]] if action["keeper"] else []}
    for name, look in reversed(_looks(ours, theirs).items()):
        x, y = np.reshape(places[name], (-1, 2)).T
        panel.axes.plot(*panel.at(x, y), zorder=4, scalex=False, scaley=False, **look)


def _in_words(action: dict[str, Any]) -> str:
    if action["type"] == "shot":
        result = _RESULTS.get(action["shot_result"], str(action["shot_result"] or "shot").capitalize())
        said: list[Any] = [result, action["xg"] is not None and f"{action['xg']:.2f} xG"]
    else:
        said = [
            ("Completed" if action["success"] else "Failed")
            + (f" to {action['receiver']}" if action["receiver"] else ""),
            action["xpass"] is not None and f"with a {action['xpass']:.0%} chance",
            action["is_line_breaking"] and "breaking a line",
            action["opponents_taken_out"] and f"past {counted(action['opponents_taken_out'], 'opponent')}",
        ]
    return ", ".join(filter(None, [*said, action["under_pressure"] and "under pressure"]))


def freeze_frame(answer: FramedAction) -> Sheet:
    match, [action] = answer.match, answer.records()
    colours = theme.sides(match["home_team"], match["away_team"])
    ours, theirs = colours if action["is_home"] else reversed(colours)
    player = action["player"] or action["team"]
    sheet = Sheet(
        f"frame {match['occasion']} {action['action_no']}",
        f"{player}: {action['type'].replace('_', '-')}, {action['minute']}'",
        f"{match['result']}, {match['when']}. {_in_words(action)}.",
    )
    names = (player, action["team"], action["opponent"], "Their goalkeeper")
    sheet.key(list(zip(names, _looks(ours, theirs).values(), strict=True)))
    is_shot = action["type"] == "shot"
    deepest = min(action["start_x"], *(x for x, _ in action["teammates"] + action["opponents"]), PITCH_LENGTH)
    (panel,) = pitches(sheet, upright=is_shot, from_x=max(deepest - 3, 0))
    draw_frame(panel, action, ours, theirs)
    direction(sheet, upright=is_shot)
    return sheet.finish(
        answer.caption,
        "The players are where they stood as the action began.",
        "Grey is what the camera saw, and others may have stood outside it." if action["visible"] else "",
    )
