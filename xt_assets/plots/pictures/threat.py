"""Where a team creates and concedes threat, beside the league's average team."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm, Normalize

from xt_assets.plots.colours import apart_from
from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.plots.text import signed
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matrices.surfaces import matrix_note

_WAYS = {"created": "Creates", "conceded": "Concedes"}
_LEAST_REACH = 0.04  # Of the colours, so that an average team looks average.
_SLIGHT = 0.005  # Under this, a percentage of the league's figure is noise.


def _label(own: float, usual: float) -> str:
    return f"{own:.2f}" + (f"\n{signed(100 * (own / usual - 1), 0)}%" if min(own, usual) >= _SLIGHT else "")


def threat_map(database: Database, team: Subject, answer: Answer) -> Sheet:
    zones = answer.frame().rename({"x_min": "x0", "x_max": "x1", "y_min": "y0", "y_max": "y1"})
    has_league = answer.about["has_league"]
    own, usual = (zones[[f"{whose}{way}_per90" for way in _WAYS]].to_numpy().T for whose in ("", "league_"))
    sheet = Sheet(
        f"threat {team.name[:40]} {answer.about['occasion']}",
        f"{team.name}: threat created and conceded",
        f"{answer.about['when']}. xT per 90 from each zone" + ", against the league" * has_league + ".",
    )
    if has_league:
        shaded, colour = (own - usual) * [[1], [-1]], theme.colour_of(team.name)
        other = apart_from([colour], [theme.accent, theme.main, theme.muted])
        scale = theme.opposed(other, colour) if theme.kit(team.name) else theme.differences
        colours = ScalarMappable(CenteredNorm(0, reach := max(np.abs(shaded).max(), _LEAST_REACH)), scale)
    else:
        shaded = own
        colours = ScalarMappable(Normalize(0, max(own.max(), _LEAST_REACH)), theme.amounts_of(team.name))
    headings = [
        f"{verb} {mine.sum():.2f}" + (f" (league {theirs.sum():.2f})" if has_league else "")
        for verb, mine, theirs in zip(_WAYS.values(), own, usual, strict=True)
    ]
    for at, panel in enumerate(pitches(sheet, headings, 2, upright=True, least=0.85)):
        labels = [_label(*pair) for pair in zip(own[at], np.nan_to_num(usual[at]), strict=True)]
        panel.number(zones, labels, panel.fill(zones, shaded[at], colours), most=SMALL)
    direction(sheet, upright=True)
    if has_league:
        how = f"The strongest colour is {reach:.2f} xT from the league's average team."
        words = {-reach: "Worse", 0: "As the league", reach: "Better"}
        sheet.colour_key(colours, "", lambda value: words[np.sign(value) * reach], ticks=list(words))
    else:
        how = ""
        sheet.colour_key(colours, "xT per 90", lambda value: f"{value:g}")
    return sheet.finish(
        answer.caption,
        "The team attacks upwards on both pitches.",
        how,
        basis=matrix_note(database, answer.caption.matrix_id),
    )
