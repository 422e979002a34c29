"""A team's passing network, coloured by the threat that the passes added."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize

from xt_assets.plots.labels import label_points
from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.answer import Answer
from xt_assets.questions.charts.network import HOW_TO_READ
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matches.network import Network
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.words import counted
from xt_resources.errors import XtError

_AREA = 590  # Of the largest circle, in square points.


def spread(centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Nudge overlapping circles apart. Two central midfielders often have nearly one position."""
    centres = centres + 1e-3 * np.arange(len(centres))[:, None]  # No two are exactly alike.
    for _ in range(50):
        apart = centres[:, None] - centres
        distance = np.linalg.norm(apart, axis=2) + np.eye(len(centres))
        overlap = (radii[:, None] + radii - distance).clip(min=0)
        centres = centres + (apart * (overlap / distance / 2)[..., None]).sum(axis=1)
    return centres


def draw_network(sheet: Sheet, answer: Answer, team: str) -> str:
    """Draw the `players` and `links` of a network, and return a note on how to read them."""
    nodes, links = answer.frame("players"), answer.frame("links")
    if links.is_empty():
        raise XtError(f"{team} completed no open-play passes there, so there is no network.")
    (panel,) = pitches(sheet, least=0.95)
    direction(sheet)
    areas = _AREA * sheet.zoom * nodes["size"].to_numpy()
    radii = np.sqrt(areas) / 2
    centres = spread(nodes["x", "y"].to_numpy(), (radii + 4) / panel.scale)
    spots = dict(zip(nodes["player_id"], zip(centres, radii, strict=True), strict=True))
    # Without its faintest end, which would not show as a line.
    shades = ListedColormap(theme.amounts_of(team)(np.linspace(0.3, 1, 200)))
    lines = []
    for passer, receiver, width, strength in links["player_id", "receiver_id", "width", "strength"].rows():
        (start, near), (end, far) = spots[passer], spots[receiver]
        along = end - start
        # Each way keeps to its own right, so that both show.
        aside = np.array([along[1], -along[0]]) / (np.hypot(*along) or 1) * 2.8 / panel.scale
        look = {"color": shades(strength), "shrinkA": near + 1, "shrinkB": far + 1}
        panel.arrow(start + aside, end + aside, (0.6 + 3.8 * width) * sheet.zoom, **look)
        lines.append(np.transpose([start, end]))
    x, y = centres.T
    panel.axes.scatter(x, y, areas, color=theme.paper, ec=theme.ink, lw=1.3, zorder=5)
    for at, number in zip(zip(x, y, strict=True), nodes["shirt_number"], strict=True):
        if number is not None:
            panel.axes.annotate(
                str(number), at, size=7.5 * sheet.zoom**0.5, ha="center", va="center_baseline", zorder=5.5
            )
    label_points(sheet, panel.axes, x, y, areas, nodes["label"].to_list(), lines)
    colours = ScalarMappable(Normalize(0, max(*links["xt"], 0.001)), shades)
    sheet.colour_key(colours, "xT added by passes from one player to the other", lambda value: f"{value:g}")
    widest = counted(max(links["passes"]), "pass", "passes")
    return f"{HOW_TO_READ} The widest is {widest}. Circles that would overlap are nudged apart."


def passing_network(database: Database, team: Subject, answer: Network) -> Sheet:
    sheet = Sheet(
        f"network {team.name[:40]} {team.occasion}",
        f"{team.name}: passing network",
        f"{team.when}. Completed open-play passes by the {answer.eleven}.",
    )
    note = draw_network(sheet, answer, team.name)
    return sheet.finish(answer.caption, note, basis=matrix_note(database, team.matrix_id))
