"""A possession chain: xT credits each move for what it added, and xGChain credits every player alike."""

from typing import Any

import numpy as np
import polars as pl

from xt_assets.plots.labels import label_points
from xt_assets.plots.pitch import Panel, direction, line_of, pitches
from xt_assets.plots.sheet import NO_XG, Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.player import MOVE_NAMES
from xt_assets.questions.database import Database
from xt_assets.questions.matches.chain import PossessionChain
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.words import counted, signed
from xt_resources.errors import UsageError

MOST_LISTED, MOST_IN_A_SHAPE = 20, 10
_ROW = 0.2  # Inches.


def _look(action: str) -> dict[str, Any]:
    return {"color": theme.ink, "linestyle": "solid"} if action == "shot" else line_of(action)


def _gap() -> dict[str, Any]:
    return {"color": theme.tint(0.38), "lw": 0.8}


def _draw(sheet: Sheet, panel: Panel, actions: pl.DataFrame, listed: pl.DataFrame) -> None:
    lines, reached = [], None
    for action in actions.iter_rows(named=True):
        start, is_shot = (action["start_x"], action["start_y"]), action["type"] == "shot"
        if reached:
            panel.axes.plot(*np.transpose([reached, start]), zorder=2.5, **_gap())
        end = action["end_x"], action["end_y"]
        if None not in end:
            is_faint = action["number"] < listed["number"][0] or action["is_faint"]
            panel.arrow(
                start, end, 1.1 if is_shot else 1.8, alpha=0.3 if is_faint else 1, **_look(action["type"])
            )
            lines += [] if is_faint else [np.transpose([start, end])]
        reached = None if is_shot else start if None in end else end
    x, y = listed["start_x", "start_y"].to_numpy().T
    panel.axes.scatter(x, y, 16, color=theme.paper, ec=theme.ink, lw=0.9, zorder=4)
    label_points(
        sheet, panel.axes, x, y, np.full(len(x), 16), listed["number"].cast(pl.String).to_list(), lines
    )


def _list(sheet: Sheet, listed: pl.DataFrame, chain: dict[str, Any], credit: str) -> None:
    for left, heading, side in (
        (0.35, "Player", "left"),
        (2.03, "Action", "left"),
        (3.95, "xT", "right"),
        (sheet.inner, "xGChain", "right"),
    ):
        sheet.write(left, 0.2, heading, ha=side, weight="bold", size=9.5)
    sheet.advance(0.28)
    bars = sheet.axes(4.08, 0, sheet.inner - 4.95, _ROW * listed.height)
    colours = [theme.moves.get(kind, theme.ink) for kind in listed["type"]]
    bars.barh(np.arange(listed.height), listed["xt"].fill_null(0), height=0.62, color=colours)
    bars.axvline(0, color=theme.faint, lw=0.8, zorder=0)
    bars.set_ylim(listed.height - 0.5, -0.5)
    bars.set_axis_off()
    credited: set[int] = set()
    for action in listed.iter_rows(named=True):
        look = {"size": 9.5, "va": "center"}
        sheet.write(0.22, _ROW / 2, str(action["number"]), ha="right", color=theme.muted, **look)
        sheet.squeeze(0.35, _ROW / 2, action["player"] or "Unknown", 1.62, 9.5, va="center")
        sheet.squeeze(2.03, _ROW / 2, action["action"], 1.35, 9.5, va="center")
        if action["xt"] is not None:
            sheet.write(3.95, _ROW / 2, signed(action["xt"], 3), ha="right", **look)
        elif action["xg"] is not None:
            sheet.write(3.95, _ROW / 2, f"xG {action['xg']:.2f}", ha="right", color=theme.muted, **look)
        if action["player_id"] in set(chain["player_ids"]) - credited:
            sheet.write(sheet.inner, _ROW / 2, credit, ha="right", **look)
            credited.add(action["player_id"])
        sheet.advance(_ROW)


def possession_chain(database: Database, answer: PossessionChain) -> Sheet:
    match, chain, actions = answer.match, answer.chain, answer.frame()
    possession = chain["possession_no"]
    if actions.is_empty():
        raise UsageError(f"Possession {possession} has no pass, carry or shot to draw. Choose another.")
    ending = {
        "goal": "the move that scored",
        "own_goal": "the move before an own goal",
        "shot": "the move to a shot",
    }
    lacks_xg = actions.filter(type="shot")["xg"].has_nulls()
    credit = "unknown" if lacks_xg else f"{chain['open_play_xg'] or 0:.2f}"
    sheet = Sheet(
        f"chain {match['occasion']} {possession}",
        f"{chain['team']}: {ending.get(chain['ended_with'], 'a possession')}, {chain['minute']}'",
        f"{match['result']}, {match['when']}. {counted(chain['passes'], 'pass', 'passes')} in "
        f"{counted(round(chain['seconds']), 'second')}: "
        f"xT\N{NO-BREAK SPACE}{signed(chain['xt'] or 0, 3)}, "
        f"xGChain\N{NO-BREAK SPACE}{credit}.",
    )
    kinds = [kind for kind in (*MOVE_NAMES, "shot") if kind in actions["type"]]
    sheet.key(
        [(kind.replace("_", "-").capitalize(), _look(kind) | {"lw": 1.8}) for kind in kinds]
        + [("Touches and loose balls", _gap())]
    )
    most = MOST_IN_A_SHAPE if sheet.shape else MOST_LISTED
    listed, earlier = actions.tail(most), actions.head(max(actions.height - most, 0))
    _draw(sheet, pitches(sheet)[0], actions, listed)
    direction(sheet)
    _list(sheet, listed, chain, credit)
    return sheet.finish(
        answer.caption,
        f"Faint and not listed: {counted(earlier.height, 'earlier action')}, "
        f"with xT {signed(float(earlier['xt'].sum()), 3)}."
        if earlier.height
        else "",
        "The ball was cut out on the way and won straight back. xGChain is for those who took part after that."
        if chain["first_possession_no"] < possession
        else "",
        "xT is what each completed move added or lost, crosses and restarts included. "
        "xGChain is the chain's open-play xG, which each player gets once."
        + " Shots are drawn to the middle of the goal."
        * ("shot" in kinds),
        NO_XG if lacks_xg else "",
        basis=matrix_note(database, match["matrix_id"]),
    )
