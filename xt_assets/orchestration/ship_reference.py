"""Makes the models of a built Wyscout home the reference: `python -m xt_assets.orchestration.ship_reference HOME`."""

import sys
from dataclasses import asdict
from pathlib import Path

from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import writer
from xt_assets.stages.learning.model import load
from xt_assets.stages.learning.reference import SHIPPED, STANDS_ALONE, Reference
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.reference.models import MODEL_TABLES
from xt_assets.stages.threat.assets import tallies_of
from xt_assets.stages.threat.reference import Lent
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings.models import BUILT_IN_RECIPES
from xt_resources.sources.contract import event_source
from xt_resources.storage.home import Home
from xt_resources.tables.matches import HOLDINGS, TRAINING_MATCHES
from xt_resources.tables.threat import POOLED_MATRIX


def check(home: Home) -> None:
    source = event_source(home.require())
    credits = {home.lake.read(HOLDINGS, each)["credit"].item() for each in home.lake.partitions(HOLDINGS)}
    if source is None or source.name != "wyscout" or credits - {source.credit}:
        raise XtError(
            "The reference is fitted on Wyscout's public data alone, whose licence lets it be shipped."
        )
    lake = Freshness(home)
    if lake.stale():
        raise XtError(f"{home.root} is not up to date. Run xt build there first.")
    if lake.home.lake.read(TRAINING_MATCHES, Partition()).height < STANDS_ALONE:
        raise XtError(
            f"With under {STANDS_ALONE} training matches, its models would lean on the last reference."
        )


def ship(home: Home) -> None:
    inputs = in_training(Freshness(home).inputs(writer(POOLED_MATRIX), Partition()))
    tallies = tallies_of(inputs)
    lent = {name: Lent(each.counts, each.arrivals, each.matches) for name, each in tallies.items()}
    Reference.of("xt").write(
        {name: lent[name].to_ship(home.settings.recipes[name]) for name in BUILT_IN_RECIPES}
    )
    for reference, table in MODEL_TABLES.items():
        parts = list(load(home.lake.read(table, Partition())).items())
        # One fold's trees will do for matches that none of them has seen.
        reference.write(
            {part: asdict(model) for part, model in parts[: 1 if reference.name == "xpass" else None]}
        )


if __name__ == "__main__":
    try:
        if len(sys.argv) != 2:
            raise XtError(__doc__)
        check(fitted := Home(Path(sys.argv[1])))
    except XtError as error:
        sys.exit(str(error))
    ship(fitted)
    print(f"Wrote {sum(file.stat().st_size for file in SHIPPED.iterdir()):,} bytes to {SHIPPED}.")
