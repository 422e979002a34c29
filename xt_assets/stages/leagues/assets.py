from xt_assets.stages.estimates.assets import PLACED
from xt_assets.stages.estimates.model import load
from xt_assets.stages.leagues.comparing import compare_leagues
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.tables.estimates import ESTIMATE_EVIDENCE, ESTIMATE_WEIGHTS
from xt_resources.tables.leagues import LEAGUE_STRENGTHS, LEAGUE_TRANSLATIONS
from xt_resources.tables.matches import HOLDINGS


@step(LEAGUE_STRENGTHS, LEAGUE_TRANSLATIONS, reads=(ESTIMATE_EVIDENCE, ESTIMATE_WEIGHTS, HOLDINGS))
def league_strengths(inputs: Inputs) -> Output:
    """Tournaments link no leagues: a player is picked for one on merit, and plays there in quite another team."""
    cups = inputs.read(HOLDINGS, ["league", "season", "is_tournament"]).filter("is_tournament")
    in_cups = {Partition(league, season) for league, season, _ in cups.rows()}
    seasons = [
        each
        for each, file in inputs.files[ESTIMATE_EVIDENCE.name].items()
        if file.rows and each not in in_cups
    ]
    if not seasons or not (weights := load(inputs.read(ESTIMATE_WEIGHTS))):
        return None
    return compare_leagues(
        lambda: (inputs.read(ESTIMATE_EVIDENCE, PLACED, each) for each in seasons), weights
    )
