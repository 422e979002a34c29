import polars as pl

from xt_assets.stages.learning.model import load
from xt_assets.stages.reference.models import MODEL_TABLES
from xt_assets.stages.step import Inputs, Output, step
from xt_assets.stages.threat.choosing import RatingMatrices
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import TRAINING_MATCHES
from xt_resources.tables.reference import REFERENCE_SHARES
from xt_resources.tables.threat import RATING_MATRICES


def share_of_shots_modelled(actions: pl.DataFrame) -> float:
    """Return the share of shots that our model values, which is those without the provider's own xG."""
    shots = actions.filter(type="shot")
    return shots["recorded_xg"].null_count() / shots.height if shots.height else 1.0


@step(
    REFERENCE_SHARES, reads=(TRAINING_MATCHES, RATING_MATRICES, *MODEL_TABLES.values()), trains_on=(ACTIONS,)
)
def reference_shares(inputs: Inputs) -> Output:
    """Read from the models themselves, so that it cannot differ from what they do."""
    shares = {}
    if matrices := RatingMatrices(inputs.read(RATING_MATRICES)):
        shares["xt"] = matrices.ranking().reference_share
    for reference, table in MODEL_TABLES.items():
        if parts := load(inputs.read(table)).values():
            # A part that the home cannot fit at all is one that its data has no use for.
            shares[reference.name] = min(part.share for part in parts)
    if shares.get("xg"):
        shares["xg"] *= share_of_shots_modelled(inputs.read(ACTIONS, ["type", "recorded_xg"]))
    rows = [(name, inputs.rows(TRAINING_MATCHES), share) for name, share in shares.items()]
    return pl.DataFrame(rows, REFERENCE_SHARES.names, orient="row")
