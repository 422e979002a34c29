"""Wyscout's files to a value for each action with silly-kicks: xT, then VAEP. It has no loader of its own."""

import json
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from silly_kicks.spadl import wyscout
from silly_kicks.vaep import VAEP
from silly_kicks.xthreat import ExpectedThreat

warnings.simplefilter("ignore")
NAMES = {
    "matchId": "game_id",
    "id": "event_id",
    "teamId": "team_id",
    "playerId": "player_id",
    "eventId": "type_id",
}
PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "P": 5}


def spadl_matches(folder: Path, country: str) -> Iterator[tuple[int, int, pd.DataFrame]]:
    """Each match's id, its home team's id and its actions."""
    home_teams = {
        match["wyId"]: next(team["teamId"] for team in match["teamsData"].values() if team["side"] == "home")
        for match in json.loads((folder / f"matches_{country}.json").read_bytes())
    }
    events = pd.DataFrame(json.loads((folder / f"events_{country}.json").read_bytes())).rename(columns=NAMES)
    events = events.assign(
        period_id=events["matchPeriod"].map(PERIODS),
        milliseconds=events["eventSec"] * 1000,
        subtype_id=pd.to_numeric(events["subEventId"], errors="coerce").fillna(0).astype(int),
    )
    for match_id, match in events.groupby("game_id"):
        home = home_teams[match_id]
        yield match_id, home, wyscout.convert_to_actions(match.reset_index(drop=True), home)[0]


def rate_by_vaep(seasons: list[list[tuple[int, int, pd.DataFrame]]]) -> None:
    """With its least work: it trains on the first league alone, and works out each match's features once."""
    model = VAEP()
    for season in seasons:
        games = [
            (pd.Series({"game_id": match, "home_team_id": home}), actions) for match, home, actions in season
        ]
        features = [model.compute_features(*game) for game in games]
        if season is seasons[0]:
            labels = pd.concat([model.compute_labels(*game) for game in games], ignore_index=True)
            model.fit(
                pd.concat(features, ignore_index=True), labels, fit_params={"verbose": False}, random_state=0
            )
        for game, states in zip(games, features, strict=True):
            model.rate(*game, states)


if __name__ == "__main__":
    began, clock, folder, seasons = time.process_time(), time.perf_counter(), Path(sys.argv[1]), []
    for country in sys.argv[2:]:
        seasons.append(list(spadl_matches(folder, country)))
        actions = pd.concat([each for _, _, each in seasons[-1]], ignore_index=True)
        ExpectedThreat(l=16, w=12).fit(actions).rate(actions)
    spent = {"xt_cpu": time.process_time() - began, "xt_wall": time.perf_counter() - clock}
    rate_by_vaep(seasons)
    print(json.dumps({name: round(seconds, 2) for name, seconds in spent.items()}))
