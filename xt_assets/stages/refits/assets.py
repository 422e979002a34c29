import polars as pl

from xt_assets.stages.contexg.from_understat import SOURCE as UNDERSTAT
from xt_assets.stages.ingest import kept_training
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.tables.contexg import CONTEXG_TRAINING
from xt_resources.tables.matches import LAST_TRAINING, TRAINING_MATCHES


@step(LAST_TRAINING, reads=(TRAINING_MATCHES, CONTEXG_TRAINING))
def last_training(inputs: Inputs) -> Output:
    """Keeps the list of training matches, and says so when it has changed."""
    events = inputs.read(TRAINING_MATCHES).with_columns(is_understat=False)
    understat = inputs.read(CONTEXG_TRAINING).filter(source=UNDERSTAT).select(TRAINING_MATCHES.names).unique()
    matches = pl.concat([events, understat.with_columns(is_understat=True)])
    if matches.is_empty():
        return None
    now, lake = kept_training.keep(inputs.home, matches), inputs.home.lake
    events_id = kept_training.id_of(events)
    if lake.stamp(LAST_TRAINING, Partition()) and not inputs.settings.training.matches:
        for before, count, of_events in lake.read(LAST_TRAINING, Partition()).rows():
            if before != now:
                changed = (
                    "contexG from Understat" if of_events == events_id else "xT, xG and the other ratings"
                )
                inputs.note(
                    f"The last change of training matches (from {count:,} to {matches.height:,}) refitted the models, "
                    f"and so changed {changed} in earlier seasons too. For the numbers from before it, "
                    f'put matches = "{before}" under [training] in xt.toml, and run xt build.'
                )
    return pl.DataFrame({"training_id": [now], "matches": matches.height, "events_id": events_id})
