"""A player: their most threatening moves, and how they compare with others in their position."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib import colormaps

from xt_assets.plots.pitch import LINES, direction, pitches
from xt_assets.plots.reading import frame, matrix_note, rated_actions, read_matrix
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import AMOUNTS, INK, INNER, MOVE_NAMES, MUTED, styled
from xt_assets.plots.text import counted, league_name, metric_name, plural
from xt_assets.questions.database import Database
from xt_resources.errors import XtError

PROFILE = {
    "Creating threat": ("xt", "pass_xt", "carry_xt", "take_on_xt", "cross_xt", "possession_adjusted_xt"),
    "Keeping the ball": ("net_xt", "risk", "completed_over_expected"),
    "Chances": ("received_xt", "npxg", "xa", "xg_chain", "xg_buildup"),
}
_NAMES = {
    "risk": "Cost of lost balls*",
    "received_xt": "xT received",
    "npxg": "Non-penalty xG",
    "completed_over_expected": "Passes over expected",
}
_ROW = 0.28  # Inches.


@styled()
def threat_map(database: Database, player_id: int, spell: dict[str, Any], limit: int) -> Sheet:
    matrix = read_matrix(database, spell["matrix_id"])
    moves = rated_actions(database, spell["match_ids"], matrix).filter(
        pl.col("gain") > 0, player_id=player_id
    )
    best = moves.sort("gain", maintain_order=True).tail(limit)
    total, shown = moves["gain"].sum(), best["gain"].to_numpy()
    which = (
        f"The {best.height} moves that added most threat, worth {shown.sum():.2f} of {total:.2f} xT."
        if best.height < moves.height
        else f"{counted(best.height, 'move')} added threat, worth {total:.2f} xT."
    )
    sheet = Sheet(
        f"player {spell['name']}",
        f"{spell['who']}: threatening passes and carries",
        f"{spell['teams']}. {spell['when']}, {counted(round(spell['minutes']), 'minute')}. {which}",
    )
    sheet.key(
        [
            (f"{name} ({best.filter(type=kind).height})", LINES[kind] | {"lw": 2})
            for kind, name in MOVE_NAMES.items()
            if kind in best["type"]
        ]
    )
    (panel,) = pitches(sheet, upright=True, from_x=best["start_x", "end_x"].to_numpy().min(initial=105))
    for kind, x0, y0, x1, y1, gain in best["type", "start_x", "start_y", "end_x", "end_y", "gain"].rows():
        share = gain / shown.max()
        panel.arrow((x0, y0), (x1, y1), 0.9 + 2 * share, alpha=0.65 + 0.35 * share, **LINES[kind])
    direction(sheet, upright=True)
    return sheet.finish(
        f"A heavier arrow added more, from {shown.min():.3f} to {shown.max():.3f} xT. "
        "These are the moves that the rating xT counts."
        if best.height
        else "",
        matrix_note(matrix),
        database.credit(),
    )


@styled()
def profile(database: Database, player_id: int, spell: dict[str, Any]) -> Sheet:
    rows = frame(
        database,
        "from player_profiles where player_id = $id and season = $season "
        "and ranked_with = (select if(is_tournament, league, 'leagues') from coverage where league = $league limit 1)",
        id=player_id,
        season=spell["season"],
        league=spell["league"],
    )
    placed = rows.drop_nulls("percentile")
    if placed.is_empty():
        is_short = rows.is_empty() or not rows["is_qualified"][0]
        why = "too few minutes to be ranked" if is_short else "no known position"
        raise XtError(
            f"{spell['who']} has {why} in {spell['season']}, so no percentiles. Try another --season."
        )
    player = placed.row(0, named=True)
    position = plural(player["position"])
    among = "in all leagues held" if player["ranked_with"] == "leagues" else "at the tournament"
    sheet = Sheet(
        f"profile {spell['name']}",
        f"{player['player']}: percentile profile",
        f"{player['team']}, {league_name(player['league'])} {player['season']}, {player['minutes']:,.0f} minutes. "
        f"Among the {counted(player['peers'], player['position'], position)} with enough minutes {among}.",
    )
    # Where most peers have next to nothing too, as with a goalkeeper's take-ons, a percentile is only noise.
    telling = placed.filter((pl.col("value").abs() >= 0.0005) | (pl.col("percentile") < 33))
    by_metric = {row["metric"].removesuffix("_per90"): row for row in telling.iter_rows(named=True)}
    sheet.write(2.6, 0.17, "Per 90", ha="right", color=MUTED, size=9.5)
    sheet.write(2.8, 0.17, "Percentile", color=MUTED, size=9.5)
    for group, names in PROFILE.items():
        names = tuple(name for name in names if name in by_metric)
        if not names:
            continue
        sheet.heading(group)
        sheet.advance(0.27)
        axes = sheet.axes(2.8, 0, INNER - 3.15, _ROW * len(names))
        ranks = np.array([by_metric[n]["percentile"] for n in names])
        at = np.arange(len(names))
        axes.barh(at, 100, height=0.64, color="#eef0f3")
        axes.barh(at, ranks, height=0.64, color=colormaps[AMOUNTS](0.28 + 0.004 * ranks))
        axes.axvline(50, color=INK, lw=0.7, ls=(0, (2, 2)))
        axes.set(xlim=(0, 100), ylim=(len(names) - 0.5, -0.5))
        axes.set_axis_off()
        for name, rank in zip(names, ranks, strict=True):
            value = by_metric[name]["value"]
            sheet.write(0, _ROW / 2, _NAMES.get(name) or metric_name(name), va="center")
            sheet.write(2.6, _ROW / 2, f"{value:.3f}".replace("-", "−"), ha="right", va="center", color=MUTED)
            sheet.write(INNER, _ROW / 2, f"{min(rank, 99):.0f}", ha="right", va="center", weight="bold")
            sheet.advance(_ROW)
        sheet.advance(0.08)
    return sheet.finish(
        "The dashed line is the median player."
        + " * Lower is better, so its percentile is reversed." * ("risk" in by_metric),
        matrix_note(read_matrix(database, player["matrix_id"])),
        database.credit(),
    )
