"""The everyday numbers beside Opta's own, for every player in every match of a season."""

from collections import Counter

import orjson
import polars as pl
import pytest

from tests.played import played_from
from xt_assets.stages.counts.ratings import count_ratings
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.totals import sides
from xt_resources.sources.whoscored.read import read_matches

pytestmark = pytest.mark.slow

# The names in a page's `stats` for each player.
STATS = {
    "passes_attempted": "passesTotal",
    "passes_completed": "passesAccurate",
    "take_ons": "dribblesAttempted",
    "take_ons_won": "dribblesWon",
    "shots_on_target": "shotsOnTarget",
    "clearances": "clearances",
    "dribbled_past": "dribbledPast",
    "fouls": "foulsCommited",
}
# The codes in an event's `satisfiedEventsTypes`, for what `stats` lacks.
CODES = {
    "crosses": {125, 126},
    "crosses_completed": {125},
    "long_balls": {127, 128},
    "through_balls": {129, 130},
    "fouls_won": {63},
    "yellow_cards": {65, 66},  # Opta voids a first yellow card once there is a second.
    "red_cards": {68},
}


def optas_totals(match_id, page):
    flagged = Counter(
        (event.get("playerId"), name)
        for event in page["events"]
        for name, codes in CODES.items()
        if not codes.isdisjoint(event["satisfiedEventsTypes"])
    )
    return [
        {"match_id": match_id, "player_id": player["playerId"]}
        | {name: int(sum(player["stats"].get(stat, {}).values())) for name, stat in STATS.items()}
        | {name: flagged[player["playerId"], name] for name in CODES}
        for player in page["home"]["players"] + page["away"]["players"]
    ]


def test_each_count_is_optas_in_the_premier_league_2022_23(real_data):
    files = {int(file.stem): file for file in (real_data / "whoscored/premier-league/2022-23").iterdir()}
    cleaned = clean(read_matches((match_id, file.read_bytes()) for match_id, file in files.items()))
    matches, appearances, actions = played_from(cleaned)
    teams = sides(matches).select("match_id", "team_id", possession_share=0.5)
    ours, *_ = count_ratings(actions, cleaned.events, matches, appearances, teams)
    theirs = [
        row
        for match_id, file in files.items()
        for row in optas_totals(match_id, orjson.loads(file.read_bytes()))
    ]
    both = ours.join(pl.DataFrame(theirs), on=["match_id", "player_id"], suffix="_opta")
    assert both.height == ours.height > 11_000
    gaps = {name: both[name].ne_missing(both[f"{name}_opta"]).sum() for name in STATS | CODES}
    assert gaps == dict.fromkeys(gaps, 0)
    assert all(both[name].sum() for name in gaps)
