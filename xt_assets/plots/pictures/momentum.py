"""Who was on top, minute by minute."""

import numpy as np

from xt_assets.plots.labels import label_points
from xt_assets.plots.pictures.match import ball, card, clock, marks_key, sides_of
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.match import LEAST_MOMENTUM
from xt_assets.questions.database import Database
from xt_assets.questions.matches.momentum import MEANING, MatchCharts
from xt_assets.questions.matrices.surfaces import matrix_note

# Inches beyond the longest bar: to where goals are marked, and to the end of their names.
_LANE, _NAMES = 0.2, 0.62
_MARK = 110  # A goal's area, in square points.


def momentum(database: Database, answer: MatchCharts) -> Sheet:
    match, minutes, sides = answer.match, answer.frame(), sides_of(answer.match)
    incidents = answer.frame("incidents").drop_nulls("label")
    sheet = Sheet(
        f"momentum {match['occasion']}",
        match["result"],
        f"{match['when']}. Who was on top, minute by minute.",
    )
    sheet.key(
        [
            (f"{team} {arrow}", {"color": colour, "lw": 8, "solid_capstyle": "butt"})
            for (_, team, colour), arrow in zip(sides, "↑↓", strict=True)
        ]
        + marks_key(incidents)
    )
    tall = sheet.tall(3.7, 3.2, 7)
    axes = sheet.axes(0.1, 0.08, sheet.inner - 0.2, tall)
    starts, lengths, lead = minutes["match_second", "seconds", "momentum"].to_numpy().T
    up, down = max(lead.max(), LEAST_MOMENTUM), max(-lead.min(), LEAST_MOMENTUM)
    above, below = (_NAMES if side in incidents["side"] else 0.1 for side in ("home", "away"))
    inch = (up + down) / (tall - above - below)
    colours = [sides[int(each < 0)][2] for each in lead]
    axes.bar(starts, lead, 0.84 * lengths, align="edge", color=colours, lw=0)
    axes.axhline(0, color=theme.muted, lw=0.7)
    axes.set(ylim=(-down - below * inch, up + above * inch), yticks=[])
    axes.spines[["left", "bottom"]].set_visible(False)
    clock(axes, answer.frame("clock"))
    when = incidents["match_second"].to_numpy()
    lanes = np.where(incidents["side"] == "home", up + _LANE * inch, -down - _LANE * inch)
    # Goals a minute apart would hide each other.
    near = 0.13 / sheet.inner * 60 * match["minutes"]
    for at, each in enumerate(incidents.iter_rows(named=True)):
        while (np.isclose(lanes[:at], lanes[at]) & (when[at] - when[:at] < near)).any():
            lanes[at] += np.sign(lanes[at]) * 0.14 * inch
        colour = sides[each["side"] == "away"][2]
        axes.plot([when[at]] * 2, [0, lanes[at]], color=theme.muted, lw=0.6, ls=(0, (1, 2)), zorder=0.5)
        axes.plot(
            when[at],
            lanes[at],
            zorder=4,
            clip_on=False,
            **(card() if each["kind"] == "dismissal" else ball(colour)),
        )
    sheet.advance(tall + 0.42)
    bars = [
        np.array([(start + 30,) * 2, (0, each)])
        for start, each in zip(starts, lead, strict=True)
        if abs(each) > 0.3 * inch
    ] + [np.array([(second,) * 2, (0, lane)]) for second, lane in zip(when, lanes, strict=True)]
    if incidents.height:
        label_points(sheet, axes, when, lanes, np.full(len(when), _MARK), incidents["label"].to_list(), bars)
    return sheet.finish(answer.caption, MEANING, basis=matrix_note(database, match["matrix_id"]))
