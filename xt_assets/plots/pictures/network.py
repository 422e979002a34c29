"""A team's passing network, coloured by the threat that the passes added."""

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize

from xt_assets.plots.labels import label_points
from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.plots.text import initials
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.words import counted, surnames
from xt_resources.errors import XtError

BUSIEST_LINKS, BEST_LINKS = 24, 8


def spread(centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Nudges overlapping circles apart. Two central midfielders often have nearly one position."""
    centres = centres + 1e-3 * np.arange(len(centres))[:, None]  # No two are exactly alike.
    for _ in range(50):
        apart = centres[:, None] - centres
        distance = np.linalg.norm(apart, axis=2) + np.eye(len(centres))
        overlap = (radii[:, None] + radii - distance).clip(min=0)
        centres = centres + (apart * (overlap / distance / 2)[..., None]).sum(axis=1)
    return centres


def passing_network(database: Database, team: Subject, answer: Answer) -> Sheet:
    nodes, links, match_ids = answer.frame("players"), answer.frame("links"), team.match_ids
    basis = matrix_note(database, team.matrix_id)
    if links.is_empty():
        raise XtError(f"{team.name} completed no open-play passes there, so there is no network.")
    # The busiest links are often the safest, so the most threatening join them, and each player's favourite.
    links = links.filter(
        (pl.int_range(pl.len()) < BUSIEST_LINKS)
        | (pl.col("xt").rank("ordinal", descending=True) <= BEST_LINKS)
        | pl.col("player_id").is_first_distinct()
    ).sort("xt", maintain_order=True)
    eleven = "starting eleven" if len(match_ids) == 1 else "eleven most used"
    sheet = Sheet(
        f"network {team.name[:40]} {team.occasion}",
        f"{team.name}: passing network",
        f"{team.when}. Completed open-play passes by the {eleven}.",
    )
    (panel,) = pitches(sheet, least=0.95)
    direction(sheet)
    areas = 190 + 400 * nodes["passes"].to_numpy() / nodes["passes"].max()
    radii = np.sqrt(areas) / 2
    centres = spread(nodes["x", "y"].to_numpy(), (radii + 4) / panel.scale)
    spots = dict(zip(nodes["player_id"], zip(centres, radii, strict=True), strict=True))
    # Without its faintest end, which would not show as a line.
    shades = ListedColormap(theme.amounts_of(team.name)(np.linspace(0.3, 1, 200)))
    colours = ScalarMappable(Normalize(0, max(links["xt"].to_numpy().max(), 0.001)), shades)
    busiest = links["passes"].to_numpy().max()
    for passer, receiver, count, xt in links.rows():
        (start, near), (end, far) = spots[passer], spots[receiver]
        along = end - start
        # Each way keeps to its own right, so that both show.
        aside = np.array([along[1], -along[0]]) / (np.hypot(*along) or 1) * 2.8 / panel.scale
        look = {"color": colours.to_rgba(xt), "shrinkA": near + 1, "shrinkB": far + 1}
        panel.arrow(start + aside, end + aside, 0.6 + 3.8 * count / busiest, **look)
    x, y = centres.T
    panel.axes.scatter(x, y, areas, color=theme.paper, ec=theme.ink, lw=1.3, zorder=5)
    names = surnames(nodes["player"].to_list())
    # A name may have to stand some way off, so its first letters tie it to its player.
    for at, name in zip(zip(x, y, strict=True), initials(names), strict=True):
        panel.axes.annotate(
            name, at, size=7.5 if len(name) < 3 else 6.5, ha="center", va="center_baseline", zorder=5.5
        )
    lines = [np.transpose([spots[a][0], spots[b][0]]) for a, b, *_ in links.rows()]
    places = 2 if len(match_ids) < 10 else 1
    label_points(
        sheet,
        panel.axes,
        x,
        y,
        areas,
        [f"{name} {xt:.{places}f}" for name, xt in zip(names, nodes["xt"], strict=True)],
        lines,
    )
    sheet.colour_key(colours, "xT added by passes from one player to the other", lambda value: f"{value:g}")
    return sheet.finish(
        answer.caption,
        "Players stand at the median of where they passed and received, nudged apart if they overlap. Size is "
        "passes made, and the figure is their pass xT, which leaves out carries and take-ons. "
        "Only the main links are drawn; "
        f"the widest is {counted(busiest, 'pass', 'passes')}.",
        basis=basis,
    )
