"""A player on one page, in the proportions of A4."""

import re
from typing import Any

from matplotlib.axes import Axes

from xt_assets.plots.pictures.player import percentile_bars
from xt_assets.plots.pictures.role_map import role_map
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import INNER, WIDTH, theme
from xt_assets.plots.text import fixed, inches, shorten
from xt_assets.questions.charts.player import cost_note
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.players.player import Career, Rated, rated_in
from xt_assets.questions.players.player_seasons import FEWEST_MINUTES, age_of, standing
from xt_assets.questions.recruitment.dossier import Dossier
from xt_assets.questions.words import counted, covered, league_name
from xt_resources.ratings import BY_METRIC, Rating

# In inches, and the size of the small print in points.
_PAGE, _MAP, _FINE = WIDTH * 297 / 210, 3.55, 7.5
_PROFILE_ENDS = 3.9
_MOST_SEASONS, _MOST_FACT_LINES = 6, 2


def _section(sheet: Sheet, heading: str, left: float = 0, width: float | None = None) -> None:
    sheet.squeeze(left, 0.17, heading, width or sheet.inner, 9.5, weight="bold")
    sheet.rule(0.23, left, width)


def _figure(rating: Rating, value: float) -> str:
    return f"{value:.0%}" if rating.is_share else fixed(value, rating.decimals)


def _profile(sheet: Sheet, answer: Career, height: float) -> None:
    first = {metric: at for at, metric in enumerate(answer.headline)}
    shown = sorted(answer.shown, key=lambda row: first.get(row["metric"], len(first)))
    estimates = answer.estimates
    _section(sheet, f"Profile, {answer.main['season']}")
    sheet.advance(0.26)
    right: dict[str, Any] = {"ha": "right", "va": "center", "size": 8}
    more = sheet.inner - INNER  # A wider sheet has longer bars.
    titles = {2.35: "Total", 2.9: "Rate", 4.75 + more: "Percentile: played, estimate"}
    for left, title in (titles | ({sheet.inner: "Estimate (90% interval)"} if estimates else {})).items():
        sheet.write(left, 0.07, title, **right | {"color": theme.muted, "size": _FINE})
    sheet.advance(0.15)
    step = sheet.rows(len(shown), min(0.28, height / max(len(shown), 1)), 0.14)
    percentile_bars(bars := sheet.axes(3.05, 0, 1.15 + more, step * len(shown)), shown)
    for at, row in enumerate(shown):
        rating, down = BY_METRIC[row["metric"]], step / 2
        weight = "bold" if row["metric"] in first else "normal"
        label = shorten(rating.label, 1.95, 8, weight) + "*" * rating.is_lower_better
        sheet.write(0, down, label, size=8, va="center", weight=weight)
        if row["total"] is not None:
            sheet.write(
                2.35,
                down,
                fixed(row["total"], min(rating.decimals_of(rating.name), 1)),
                color=theme.muted,
                **right,
            )
        sheet.write(2.9, down, _figure(rating, row["value"]), **right)
        if row["percentile"] is not None:
            sheet.write(4.48 + more, down, str(row["percentile"]), weight="bold", **right)
        if (place := row["estimate_percentile"]) is not None:
            bars.plot(place, at, "D", color=theme.series[1], ms=3.5, clip_on=False)
            sheet.write(4.75 + more, down, str(place), **right)
        if expected := estimates.get(row["metric"]):
            middle, low, high = (_figure(rating, expected[f"estimate{end}"]) for end in ("", "_low", "_high"))
            sheet.write(5.38 + more, down, middle, **right)
            sheet.write(
                sheet.inner, down, f"({low} to {high})", **right | {"color": theme.muted, "size": _FINE}
            )
        sheet.advance(step)


def _trend_of(axes: Axes, metric: str, rows: list[Rated], expected: Rated | None) -> None:
    points = [(row["season"][2:], row["value"], row["low"], row["high"], theme.main) for row in rows]
    if expected:
        points.append(
            (
                "Est.",
                expected["estimate"],
                expected["estimate_low"],
                expected["estimate_high"],
                theme.series[1],
            )
        )
    axes.plot([row["value"] for row in rows], color=theme.main, lw=1)
    for at, (_, value, low, high, colour) in enumerate(points):
        if low is not None:
            axes.vlines(at, low, high, color=colour, lw=3, alpha=0.3)
        axes.plot(at, value, "o" if at < len(rows) else "D", color=colour, ms=3.5)
        if len(points) <= 3:
            figure = fixed(value, BY_METRIC[metric].decimals)
            axes.annotate(figure, (at, value), (3, 3), textcoords="offset points", size=6)
    axes.axhline(0, color=theme.faint, lw=0.8, zorder=0)
    axes.set_xticks(range(len(points)), [label for label, *_ in points], rotation=45 * (len(points) > 4))
    axes.set(xlim=(-0.4, len(points) - 0.2))
    axes.margins(y=0.15)
    axes.locator_params(axis="y", nbins=3)
    axes.tick_params(labelsize=6, length=2, pad=1.5)
    axes.set_title(shorten(BY_METRIC[metric].label, 1.3, 8), size=8, pad=3)


def _trend(sheet: Sheet, found: Dossier) -> None:
    answer = found.player
    profile, seasons = answer.records(), answer.records("seasons")
    rated = [rated_in(profile, each) for each in seasons[-_MOST_SEASONS:]]
    then = f", and the estimate after {answer.latest['season']}" if answer.estimates else ""
    _section(sheet, f"Per 90 by season{then}")
    width = sheet.inner / max(len(answer.headline), 1)
    for at, metric in enumerate(answer.headline):
        rows = [each[metric] for each in rated if metric in each]
        axes = sheet.axes(at * width + 0.35, 0.46, width - 0.42, 0.72)
        if metric in found.medians:
            axes.axhline(found.medians[metric], color=theme.muted, lw=0.6, ls=(0, (2, 2)))
        _trend_of(axes, metric, rows, answer.estimates.get(metric))
    sheet.advance(1.42 + 0.1 * (len(rated) > 3))
    if len(seasons) > 1:
        spells = (
            f"{each['season']} {each['team'][:24]}, {each['minutes']:,.0f}"
            for each in seasons[-_MOST_SEASONS:]
        )
        sheet.paragraph(f"Minutes: {'; '.join(spells)}.", 7)


def _nearest(sheet: Sheet, nearest: Rows | None, left: float) -> None:
    width = sheet.inner - left
    _section(sheet, "Nearest players", left, width)
    sheet.write(sheet.inner, 0.17, "Distance", size=_FINE, ha="right", color=theme.muted)
    if not (nearest and nearest.rows):
        why = (
            "No one else has enough minutes." if nearest else f"It takes {FEWEST_MINUTES} minutes to compare."
        )
        sheet.write(left, 0.42, why, size=8, color=theme.muted)
    for at, row in enumerate(nearest.records() if nearest else ()):
        down = 0.4 + 0.43 * at
        sheet.squeeze(left, down, row["player"], width - 0.45, 8.5, weight="bold")
        sheet.write(sheet.inner, down, fixed(row["distance"], 2), size=8.5, ha="right")
        where = f"{shorten(row['latest_team'], width - 1.5, 7)} \N{MIDDLE DOT} {row['role']}, {row['season']}"
        alike, unlike = ((row[way] or "").split(", ")[0] for way in ("alike", "unlike"))
        how = ". ".join(filter(None, (alike and f"Alike in {alike}", unlike)))
        if inches(how, 7) > width:
            how = unlike
        for line, text in enumerate((where, how), 1):
            sheet.squeeze(left, down + 0.125 * line, text, width, 7, color=theme.muted)


def _who(found: Dossier) -> list[str]:
    main = found.player.main
    [line] = (
        each
        for each, season in zip(found.player.records("trend"), found.player.records("seasons"), strict=True)
        if season == main
    )
    played = [f"{main['minutes']:,.0f} minutes in {counted(main['matches'], 'match', 'matches')}"]
    played += [counted(line[f"{one}s"], one) for one in ("goal", "assist") if line.get(f"{one}s") is not None]
    role = f"{main['role_side']} {main['role']}" if main["role_side"] in ("left", "right") else main["role"]
    who = ", ".join(filter(None, (role.capitalize(), age_of(main), main["team"][:70])))
    leagues = " and ".join(map(league_name, main["leagues"].split(",")))
    moved = f" Last played for {found.latest_team[:40]}." * (found.latest_team != main["team"])
    return [f"{who}.{moved}", f"{leagues} {main['season']}: {', '.join(played)}."]


def _facts_that_fit(line: str, width: float) -> str:
    """Keep whole facts, and say how many had no room."""
    facts, kept = re.split(r"(?<=\.) (?=[^.:]+: )", line), line
    for count in range(len(facts) - 1, 0, -1):
        if inches(kept, 9) <= width:
            break
        kept = f"{' '.join(facts[:count])} And {len(facts) - count} more."
    return kept if inches(kept, 9) <= width else shorten(kept, width, 9)


def dossier(database: Database, found: Dossier) -> Sheet:
    answer, main = found.player, found.player.main
    name = shorten(main["player"], INNER, 15.5, "bold")
    sheet = Sheet(f"dossier {main['player'][:40]} {main['season']}", name, "")
    sheet.advance(-0.1)
    for line in _who(found):
        sheet.paragraph(shorten(line, sheet.inner, 9), 9)
    sheet.paragraph(_facts_that_fit(found.facts, _MOST_FACT_LINES * 0.9 * sheet.inner), 9)
    sheet.paragraph(answer.verdict, 9, theme.ink)
    sheet.advance(0.05)
    # A long heading takes its room from the profile's rows, so that the page keeps its shape.
    _profile(sheet, answer, min(2.6, _PROFILE_ENDS - sheet.top))
    sheet.advance(0.05)
    _trend(sheet, found)
    _nearest(sheet, found.nearest, _MAP + 0.2)
    row = sheet.top
    _section(sheet, "Shots on target faced" if main["role"] == "goalkeeper" else "Actions", width=_MAP)
    sheet.advance(0.26)
    drawn = role_map(sheet, found.actions, main["role"], _MAP)
    sheet.advance(max(row + 2.85 - sheet.top, 0))
    is_below_zero = found.medians.get("goals_added_per90", 0) < -0.01
    notes = (
        standing(main),
        cost_note(row["metric"] for row in answer.shown),
        "An estimate (diamond) is the rate to expect from here on, allowing for luck."
        * bool(answer.estimates),
        "A rate is per 90 minutes, stoppage time included.",
        "Most in this role are below 0 in goals added, so go by the percentile." if is_below_zero else "",
        "Bands are 90% intervals, and dashed lines the role's median.",
        drawn,
        "Distance is in standard deviations, over what matters in the role." * bool(found.nearest),
        "A listed age is an upper limit." * (main["is_age_exact"] is False),
    )
    caption = found.caption
    return sheet.end(
        [*notes, f"Covers {covered(caption.held, most=5)}"],
        caption,
        matrix_note(database, caption.matrix_id),
        size=6.5,
        least=_PAGE,
    )
