"""silly-kicks' VAEP with its defaults, trained on Wyscout's Serie A, for each player and match in England and Spain.

python run_silly_kicks_vaep.py WYSCOUT_FOLDER OUT.parquet
"""

import json
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from run_silly_kicks import spadl_matches
from silly_kicks.vaep import VAEP

warnings.simplefilter("ignore")


def games(folder: Path, country: str) -> Iterator[tuple[pd.Series, pd.DataFrame]]:
    for match_id, home_team_id, actions in spadl_matches(folder, country):
        yield pd.Series({"game_id": match_id, "home_team_id": home_team_id}), actions


def trained(folder: Path) -> VAEP:
    model, training = VAEP(), list(games(folder, "Italy"))
    features = pd.concat([model.compute_features(*each) for each in training], ignore_index=True)
    labels = pd.concat([model.compute_labels(*each) for each in training], ignore_index=True)
    return model.fit(features, labels, fit_params={"verbose": False}, random_state=0)


def rated(model: VAEP, game: pd.Series, actions: pd.DataFrame) -> pd.DataFrame:
    values = actions.assign(match_id=game["game_id"], vaep=model.rate(game, actions)["vaep_value"].to_numpy())
    return values.groupby(["match_id", "player_id"], as_index=False)["vaep"].sum()


began, folder = time.process_time(), Path(sys.argv[1])
model = trained(folder)
sums = pd.concat([rated(model, *each) for country in ("England", "Spain") for each in games(folder, country)])
sums.astype({"match_id": "int64", "player_id": "int64"}).to_parquet(sys.argv[2], index=False)
print(json.dumps({"total": round(time.process_time() - began, 2)}))
