"""socceraction's schema and xT on the SPADL that `home.spadl` gives. Leaves its values in the folder."""

import json
import sys
import warnings
from pathlib import Path

import pandas as pd
from socceraction import spadl, xthreat

warnings.simplefilter("ignore")
folder = Path(sys.argv[1])
actions = pd.read_csv(folder / "spadl.csv", float_precision="round_trip")
spadl.SPADLSchema.validate(actions)
pd.testing.assert_frame_equal(spadl.add_names(actions), actions, check_like=True)

hosts = pd.read_csv(folder / "matches.csv", index_col="match_id")["home_team_id"]
turned = pd.concat(spadl.play_left_to_right(game, hosts[id_]) for id_, game in actions.groupby("game_id"))
turned["value"] = xthreat.ExpectedThreat(l=16, w=12).fit(turned).rate(turned)
turned.to_csv(folder / "theirs.csv", index=False)
print(json.dumps({"valid actions": len(actions), "valued": int(turned["value"].count())}))
