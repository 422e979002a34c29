"""Real matches, written in forms of which no real season is public."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

import expected_threat as xt
from benchmarks.measure import real


def _listed(name: str) -> dict[int, dict]:
    return {each["wyId"]: each for each in json.loads(real(f"wyscout/{name}.json").read_bytes())}


def wyscout_api_files(folder: Path, competition: str, matches: int) -> list[Path]:
    """Write an open competition's first matches as Wyscout's API sends them, a year later and in order of play."""
    teams, players, events = _listed("teams"), _listed("players"), defaultdict(list)
    for event in json.loads(real(f"wyscout/events_{competition}.json").read_bytes()):
        events[event["matchId"]].append(event)
    folder.mkdir()
    files = []
    for match in sorted(_listed(f"matches_{competition}").values(), key=lambda each: each["dateutc"])[
        :matches
    ]:
        squads = {
            team: [*side["formation"]["lineup"], *side["formation"]["bench"]]
            for team, side in match["teamsData"].items()
        }
        reply = {
            "events": events[match["wyId"]],
            "match": match | {"dateutc": f"{int(match['dateutc'][:4]) + 1}{match['dateutc'][4:]}"},
            "teams": {team: {"team": teams[int(team)]} for team in squads},
            "players": {
                team: [{"player": players[each["playerId"]]} for each in squad if each["playerId"] in players]
                for team, squad in squads.items()
            },
        }
        files.append(folder / f"{match['wyId']}.json")
        files[-1].write_text(json.dumps(reply))
    return files


def own_tables(folder: Path, matches: Sequence[Path]) -> list[Path]:
    """Write each of a provider's matches as a table that someone coded, in order of play."""
    actions = xt.read(matches, values=False)
    about = actions.sections["matches"].select("match_id", "home_team", "away_team", date="kickoff")
    rows = actions.join(about, on="match_id", maintain_order="left").select(
        *(about.columns),
        *("league", "season", "period", "team_id", "team", "player_id", "player", "type"),
        pl.col("start_x", "start_y", "end_x", "end_y")
        .round(1)
        .name.map(lambda name: name.removeprefix("start_")),
        minute=(pl.col("seconds") // 60).cast(pl.Int32),
        second=(pl.col("seconds") % 60).cast(pl.Int32),
        outcome=pl.when("success").then(pl.lit("yes")).otherwise(pl.lit("no")),
        set_piece="restart",
    )
    coded = rows.filter(pl.col("type") != "carry").drop_nulls("x")
    folder.mkdir()
    files = []
    for (match_id,), own in coded.group_by("match_id", maintain_order=True):
        files.append(folder / f"{match_id}.csv")
        own.write_csv(files[-1], datetime_format="%Y-%m-%d")
    return files
