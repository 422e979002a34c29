"""Wyscout's files to an xT value for each action with silly-kicks. It has no loader of its own."""

import json
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from silly_kicks.spadl import wyscout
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


if __name__ == "__main__":
    began, folder = time.perf_counter(), Path(sys.argv[1])
    for country in sys.argv[2:]:
        actions = pd.concat([each for _, _, each in spadl_matches(folder, country)], ignore_index=True)
        ExpectedThreat(l=16, w=12).fit(actions).rate(actions)
    print(json.dumps({"xt_wall": round(time.perf_counter() - began, 2)}))
