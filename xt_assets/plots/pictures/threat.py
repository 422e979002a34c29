"""Where a team creates and concedes threat, beside the league's average team."""

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm, Normalize

from xt_assets.plots.colours import apart_from
from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.questions.charts.zones import threat_zones
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject, ZoneMap
from xt_assets.questions.matrices.surfaces import matrix_note

_WAYS = {"created": "Creates", "conceded": "Concedes"}


def threat_map(database: Database, team: Subject, answer: ZoneMap) -> Sheet:
    chart, totals = threat_zones(answer.records()), answer.frame().sum().row(0, named=True)
    has_league, reach = chart["has_league"], chart["reach"]
    sheet = Sheet(
        f"threat {team.name[:40]} {answer.occasion}",
        f"{team.name}: threat created and conceded",
        f"{answer.when}. xT with crosses, per 90, from each zone" + ", against the league" * has_league + ".",
    )
    if has_league:
        colour = theme.colour_of(team.name)
        other = apart_from([colour], [theme.accent, theme.main, theme.muted])
        scale = theme.opposed(other, colour) if theme.kit(team.name) else theme.differences
        colours = ScalarMappable(CenteredNorm(0, reach), scale)
    else:
        colours = ScalarMappable(Normalize(0, reach), theme.amounts_of(team.name))
    headings = [
        f"{verb} {totals[f'{way}_per90']:.2f}"
        + (f" (league {totals[f'league_{way}_per90']:.2f})" if has_league else "")
        for way, verb in _WAYS.items()
    ]
    for way, panel in zip(_WAYS, pitches(sheet, headings, 2, upright=True, least=0.85), strict=True):
        zones = pl.DataFrame(chart[way])
        faces = panel.fill(zones, zones["shade"].to_numpy(), colours)
        panel.number(zones, zones["label"].to_list(), faces, most=SMALL)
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
