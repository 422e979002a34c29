"""Where a player or a team has the ball."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from xt_assets.questions.answer import Caption
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.queries import read
from xt_resources.errors import XtError

if TYPE_CHECKING:
    import numpy as np

ALONG, ACROSS = 21, 14  # Cells of about 5 metres.


class TouchMap(NamedTuple):
    caption: Caption
    touches: "np.ndarray"


def touch_grids(
    database: Database,
    kind: str,
    league: str,
    season: str,
    match_ids: Sequence[int] | None = None,
    in_phase: str = "true",
) -> dict[int, "np.ndarray"]:
    """Count each player's or team's touches in a grid, whose last row is at the goal attacked."""
    import numpy as np

    chosen = {"league": league, "season": season, "match_ids": match_ids, "along": ALONG, "across": ACROSS}
    owners, along, across, touches = (
        database.frame(read("touches", kind=kind, in_phase=in_phase), chosen).to_numpy().T.astype(int)
    )
    ids, at = np.unique(owners, return_inverse=True)
    grids = np.zeros((len(ids), ALONG, ACROSS), int)
    grids[at, along, across] = touches
    return dict(zip(ids.tolist(), grids, strict=True))


def touch_map(database: Database, subject: Subject) -> TouchMap:
    grids = touch_grids(
        database, subject.kind, subject.league, subject.season, subject.match_ids, subject.in_phase
    )
    if subject.id not in grids:
        raise XtError(f"{subject.name} had no touch in open play in {subject.when}.")
    caption = subject.caption(database, "A touch is any action in open play, counted where it began.")
    return TouchMap(replace(caption, matrix_id=None), grids[subject.id])
