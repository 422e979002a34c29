"""Made-up leagues in the shape of Understat's replies."""

import json
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from xt_assets.stages.contexg.from_understat import understat_features
from xt_resources.sources.contract import Selection
from xt_resources.sources.importing import take_files
from xt_resources.sources.understat.reading import read
from xt_resources.sources.understat.source import SOURCE
from xt_resources.sources.understat.store import UnderstatStore

SITUATIONS = ["OpenPlay"] * 6 + ["FromCorner", "SetPiece"]
MISSES = ["SavedShot", "MissedShots", "BlockedShot"]


def shot(minute, result="MissedShots", xg=0.1, situation="OpenPlay", **more):
    return {"minute": str(minute), "result": result, "xG": str(xg), "situation": situation, **more}


def player(row, time=90, team_id=1, **more):
    numbers = {"id": row, "player_id": row, "team_id": team_id, "time": time, **more}
    return {"player": f"Player {row}", **{name: str(value) for name, value in numbers.items()}}


def rounds(teams):
    order = list(teams)
    for turn in range(2 * len(order) - 2):
        yield [(order[at], order[-1 - at])[:: 1 if turn % 2 else -1] for at in range(len(order) // 2)]
        order.insert(1, order.pop())


def season(year=2020, teams=range(1, 5), played=None, first_id=None):
    """The league's reply, and each played match's by id. The lower a team's id, the stronger it is."""
    rng = np.random.default_rng([year, *teams])
    league = {
        "teams": {str(t): {"id": str(t), "title": f"Club {t}", "history": []} for t in teams},
        "dates": [],
    }
    matches = {}
    for week, pairs in enumerate(rounds(teams)):
        day = str(datetime(year, 8, 20, 15) + timedelta(weeks=week))
        for home, away in pairs:
            match_id = (first_id or year * 1000) + len(league["dates"])
            fixture = {
                "id": str(match_id),
                "isResult": played is None or len(matches) < played,
                "datetime": day,
            }
            fixture |= {"goals": {"h": None, "a": None}, "xG": {"h": None, "a": None}}
            league["dates"].append(fixture)
            shots = {}
            for side, own, other in (("h", home, away), ("a", away, home)):
                fixture[side] = {"id": str(own), "title": f"Club {own}"}
                if not fixture["isResult"]:
                    continue
                strength = np.exp((other - own) / len(teams) + (0.1 if side == "h" else -0.1))
                values = rng.beta(1, 8, 1 + rng.poisson(10 * strength)).round(4)
                shots[side] = [
                    shot(
                        rng.integers(94),
                        "Goal" if rng.random() < xg else MISSES[rng.integers(3)],
                        xg,
                        SITUATIONS[rng.integers(8)],
                    )
                    for xg in values
                ]
                fixture["goals"][side] = str(sum(each["result"] == "Goal" for each in shots[side]))
                fixture["xG"][side] = str(values.sum())
                history = {"date": day, "deep": int(rng.poisson(6 * strength))}
                history["ppda"] = {"att": int(rng.poisson(240)), "def": int(rng.poisson(24))}
                league["teams"][str(own)]["history"].append(history)
            if shots:
                about = {"match_id": str(match_id), "season": str(year), "date": day}
                about |= {f"{side}_goals": goals for side, goals in fixture["goals"].items()}
                shots = {side: [each | about for each in listed] for side, listed in shots.items()}
                matches[match_id] = {"rosters": {"h": [], "a": []}, "shots": shots}
    return league, matches


def save(folder, league, matches, name="EPL_2020.json"):
    folder.mkdir(parents=True, exist_ok=True)
    for file, reply in {name: league, **{f"{key}.json": match for key, match in matches.items()}}.items():
        if reply:
            (folder / file).write_text(json.dumps(reply))
    return folder


def take(home, *paths, leagues=(), seasons=()):
    return take_files(home, SOURCE, paths, Selection(leagues, seasons))


def readings(home):
    raw = home.raw("understat")
    return {partition: read(UnderstatStore(raw, partition)) for partition in raw.partitions()}


def features_of(home):
    return pl.concat(
        understat_features(*reading[:3]).with_columns(league=pl.lit(league), season=pl.lit(season))
        for (league, season), reading in readings(home).items()
    )
