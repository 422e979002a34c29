"""Values with no home, from the models that ship with the package."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from expected_threat.frames import Frame, Matrix
from xt_assets.questions.answer import Caption
from xt_assets.questions.own_data.own_frames import is_pandas
from xt_resources.errors import UsageError
from xt_resources.tables.reference import REFERENCE_CREDIT

if TYPE_CHECKING:
    from xt_assets.questions.own_data.own_moves import Coordinates


def matrix(recipe: str | Path = "calibrated") -> Matrix:
    """Give a built-in recipe's reference matrix, fitted on five leagues of Wyscout's public data, or a saved one."""
    from xt_assets.questions.matrices.matrix import Found, reference
    from xt_assets.stages.threat.importing import saved_matrix

    if not str(recipe).lower().endswith(".json"):
        return Matrix.of_found(reference(str(recipe)))
    if not (file := Path(recipe).expanduser()).is_file():
        raise UsageError(f"There is no file {file}.")
    parts = saved_matrix(file)
    return Matrix.of_found(Found(parts, REFERENCE_CREDIT if parts.recipes["reference_share"].item() else ""))


def value_actions(actions: Any, coordinates: "Coordinates" = "metres", clip: bool = False) -> Any:
    """`xt`, `xg` and `goals_added` for each row of a Polars or pandas frame, in a frame of the same library.

    The rows are both teams' actions in match order: SPADL played left to right, or columns of the table `actions`,
    at least `team_id`, `seconds`, `type`, `success` and the four coordinates. Those are read as by `Matrix.rate`.
    """
    from xt_assets.questions.own_data import own_actions

    values = own_actions.value_actions(actions, coordinates, clip)
    if is_pandas(actions):
        return values.to_pandas().set_axis(actions.index)
    return Frame.captioned(values, Caption("Valued by the reference models", also_credits=[REFERENCE_CREDIT]))
