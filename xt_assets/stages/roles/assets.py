from collections import defaultdict

import polars as pl

from xt_assets.stages.roles.roles import READS, places, roles
from xt_assets.stages.roles.scores import CHOSEN_ON, compare, score
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES
from xt_resources.tables.roles import PLAYER_ROLES, ROLE_SCORES


@step(PLAYER_ROLES, reads=(APPEARANCES, ACTIONS))
def player_roles(inputs: Inputs) -> Output:
    appearances = inputs.read(APPEARANCES)
    return roles(appearances, places(appearances, inputs.read(ACTIONS, READS)))


@step(ROLE_SCORES, reads=(APPEARANCES, ACTIONS), evaluation=True)
def role_scores(inputs: Inputs) -> Output:
    leagues = defaultdict(list)
    for season, appearances in inputs.each(APPEARANCES):
        if season not in CHOSEN_ON and appearances["side"].count():
            regulars = compare(appearances, places(appearances, inputs.read(ACTIONS, READS, of=season)))
            if regulars.height:
                leagues[season.league].append(regulars)
    return pl.DataFrame([score(league, pl.concat(seasons)) for league, seasons in leagues.items()])
