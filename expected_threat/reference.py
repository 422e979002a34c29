"""Values with no home, from the models that ship with the package."""

from typing import TYPE_CHECKING, Any

from expected_threat.frames import Frame, Matrix
from xt_assets.questions.answer import Caption
from xt_assets.questions.own_data.own_frames import is_pandas
from xt_resources.tables.reference import REFERENCE_CREDIT

if TYPE_CHECKING:
    from xt_assets.questions.own_data.own_moves import Coordinates


def matrix(recipe: str = "calibrated") -> Matrix:
    """A built-in recipe's reference matrix, fitted on five leagues of Wyscout's public data."""
    from xt_assets.questions.matrices.matrix import reference

    return Matrix.of_found(reference(recipe))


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
