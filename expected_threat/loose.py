"""Reading matches and fitting matrices with no home."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from expected_threat.frames import Frame, Matrix

if TYPE_CHECKING:
    from xt_assets.questions.own_data.own_moves import Coordinates


def read(
    matches: Any,
    *,
    values: bool = True,
    source: str | None = None,
    league: str | None = None,
    season: str | int | None = None,
) -> Frame:
    """Read matches into the columns of `home.actions()`: named, with carries and possessions, and valued.

    `matches` is anything that `xt import` takes, a statsbombpy or soccerdata frame, a kloppy dataset, or a list of
    those. The values are the reference models'; `values=False` leaves them out and is quicker. `sections` has the
    `matches`, each player's `minutes` in each, and any matches `rejected`. Nothing is left on disk.
    """
    from xt_assets.questions.own_data.loose_actions import loose_actions
    from xt_resources.sources.loose import read_loosely

    given = list(matches) if isinstance(matches, list | tuple | Iterator) else [matches]
    with read_loosely(given, source, league, None if season is None else str(season)) as found:
        actions, sections, caption = loose_actions(found.seasons, values, found.problems)
    caption = replace(caption, notes=[*found.notices, *caption.notes])
    for caution in caption.cautions:
        warnings.warn(caution, stacklevel=2)
    frame = Frame.captioned(actions, caption)
    frame.sections = {name: Frame.captioned(rows, caption) for name, rows in sections.items()}
    return frame


def fit(
    actions: Any,
    recipe: str = "calibrated",
    *,
    reference: bool = True,
    coordinates: "Coordinates" = "metres",
    clip: bool = False,
    **choices: Any,
) -> Matrix:
    """Fit an xT matrix on any actions: those of `read` or a home, a selection of them, or SPADL played left to right.

    `choices` change the recipe as in `xt.toml`, such as `zones="16x12"` or `horizon=10`. With few actions it borrows
    from the reference and its caption says so, unless `reference` is false.
    """
    from xt_assets.questions.matrices.matrix import Found
    from xt_assets.questions.own_data.own_frames import providers_credit
    from xt_assets.questions.own_data.own_matrix import fit_to_frame
    from xt_resources.tables.reference import REFERENCE_CREDIT

    parts, notes = fit_to_frame(actions, recipe, choices, reference, coordinates, clip)
    borrowed = REFERENCE_CREDIT if parts.recipes["reference_share"].item() else ""
    matrix = Matrix.of_found(Found(parts, f"{providers_credit(actions)} {borrowed}".strip()))
    matrix.caption = replace(matrix.caption, notes=notes)
    return matrix
