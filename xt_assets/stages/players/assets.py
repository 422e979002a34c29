from xt_assets.stages.players.facts import all_facts, described, players_of
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.frames import empty
from xt_resources.tables.players import LISTED_BIRTHS, PLAYER_FACTS, PLAYERS, SEASON_SQUADS, UNPLACED_PLAYERS


@step(PLAYERS, PLAYER_FACTS, UNPLACED_PLAYERS, LISTED_BIRTHS, reads=(SEASON_SQUADS,))
def players(inputs: Inputs) -> Output:
    people = described(inputs.read(SEASON_SQUADS))
    facts = all_facts(people, empty(PLAYER_FACTS), ())
    return players_of(people, facts), facts, empty(UNPLACED_PLAYERS), empty(LISTED_BIRTHS)
