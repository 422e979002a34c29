"""A leaderboard with error bars. xT is split into passes, carries and take-ons."""

import numpy as np
import polars as pl

from xt_assets.plots.reading import frame, leagues_named, matrix_note, read_matrix
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import INK, INNER, MOVE_NAMES, MOVES, MUTED, PAPER, SKY, styled
from xt_assets.plots.text import metric_name, plural, shorten
from xt_assets.questions.database import Database
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.top import top
from xt_resources.errors import XtError

_SPLIT = ("xt", "xt_per90", "possession_adjusted_xt_per90")
_ROW, _NAMES = 0.34, 2.3  # Inches.

# Shares, so that the parts add up to a total, a rate or an adjusted rate alike.
_SHARES = """
select player_id, metric, value / nullif(sum(value) over (partition by player_id), 0) as share
from player_metrics
where season = $season and metric in ('pass_xt', 'carry_xt', 'take_on_xt')
    and (league, player_id) in (select (unnest($leagues), unnest($players)))
"""


@styled()
def leaderboard(database: Database, asked: Ranking) -> Sheet:
    """A season's ranking, as `xt top` gives it."""
    answer = top(database, asked)
    asked, ranking = answer.about["asked"], answer.rows
    if not ranking.rows:
        raise XtError("No player has enough minutes. Lower --min-minutes.")
    rows = pl.DataFrame(ranking.records(), schema_overrides={"low": pl.Float64, "high": pl.Float64})
    metric, season = asked.metric, rows["season"][0]
    league = min(asked.leagues, default=None)
    where = f"{asked.team or leagues_named(database, league, season).replace('All ', 'all ')} {season}"
    players = plural(str(asked.position or "player"))
    sheet = Sheet(
        f"leaderboard {metric} {where} {asked.position or ''}",
        f"{metric_name(metric)}: {where}",
        f"The top {rows.height} of the {players} with over {rows['min_minutes'][0]:,g} minutes.",
    )
    values, low, high = rows["value", "low", "high"].to_numpy().T
    parts = {metric_name(metric): (values, SKY)}
    if metric in _SPLIT:
        shares = frame(
            database,
            _SHARES,
            season=season,
            leagues=rows["league"].to_list(),
            players=rows["player_id"].to_list(),
        )
        parts = {}
        for kind, name in MOVE_NAMES.items():
            own = rows.join(
                shares.filter(metric=f"{kind}_xt"), on="player_id", how="left", maintain_order="left"
            )
            if (share := own["share"].fill_null(0).to_numpy()).any():
                parts[name] = (share * values, MOVES[kind])
    sheet.key(
        [(name, {"color": colour, "lw": 8, "solid_capstyle": "butt"}) for name, (_, colour) in parts.items()]
        + [("90% interval", {"color": INK, "lw": 1.2})]
    )
    sheet.advance(0.06)
    axes = sheet.axes(_NAMES, 0, INNER - _NAMES - 0.6, _ROW * rows.height)
    at, left = np.arange(rows.height), np.zeros(rows.height)
    for widths, colour in parts.values():
        axes.barh(at, widths, 0.64, left, color=colour, edgecolor=PAPER, lw=0.6)
        left = left + widths
    axes.hlines(at, low, high, color=INK, lw=1.2)
    axes.plot(np.r_[low, high], np.r_[at, at], "|", color=INK, ms=6, mew=1.2)
    axes.set(ylim=(rows.height - 0.5, -0.5), yticks=[], xlabel=metric_name(metric))
    axes.spines["left"].set_position("zero")
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=6)
    places = 3 if np.abs(values).max() < 1 else 2 if np.abs(values).max() < 100 else 0
    for row in rows.iter_rows(named=True):
        sheet.write(0.22, 0.155, str(row["rank"]), ha="right", color=MUTED, size=9.5)
        sheet.write(0.32, 0.155, shorten(row["player"], _NAMES - 0.4, 10), size=10)
        sheet.write(0.32, 0.29, shorten(row["team"], _NAMES - 0.4, 8), size=8, color=MUTED)
        sheet.write(
            INNER,
            _ROW / 2,
            f"{row['value']:.{places}f}".replace("-", "−"),
            ha="right",
            va="center",
            weight="bold",
            size=10,
        )
        sheet.advance(_ROW)
    sheet.advance(0.45)
    return sheet.finish(
        "Intervals come from resampling each player's matches. Where they overlap much, the order is uncertain.",
        "Action-based xT is a level, not a gain: never add it to xT." if "action_xt" in metric else "",
        matrix_note(read_matrix(database, rows["matrix_id"][0])),
        database.credit(),
    )
