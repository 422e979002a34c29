"""One Wyscout season to a value for each action, with minutes played, with socceraction.

Leaves its moves and shots, and its converged surface, in a folder for `solver_agreement`.
"""

import json
import sys
import time
import warnings
from pathlib import Path

import pandas as pd
from socceraction import spadl, xthreat
from socceraction.data.wyscout import PublicWyscoutLoader

warnings.simplefilter("ignore")
PREMIER_LEAGUE = (364, 181150)

began, loader, converted = time.process_time(), PublicWyscoutLoader(root=sys.argv[1], download=False), []
for game in loader.games(*PREMIER_LEAGUE).itertuples():
    loader.players(game.game_id)
    actions = spadl.wyscout.convert_to_actions(loader.events(game.game_id), game.home_team_id)
    converted.append(spadl.play_left_to_right(actions, game.home_team_id))
actions = pd.concat(converted, ignore_index=True)
xthreat.ExpectedThreat(l=16, w=12).fit(actions).rate(actions)
seconds = time.process_time() - began

folder = Path(sys.argv[2])
spadl.add_names(actions).to_csv(folder / "actions.csv", index=False)
xthreat.ExpectedThreat(l=16, w=12, eps=1e-8).fit(actions).save_model(str(folder / "surface.json"))
# What it makes of a matrix that `xt matrix export` wrote.
rated = xthreat.load_model(str(folder / "exported.json")).rate(actions)
pd.Series(rated, name="xt").to_csv(folder / "rated.csv", index_label="row")
print(json.dumps({"total": round(seconds, 2)}))
