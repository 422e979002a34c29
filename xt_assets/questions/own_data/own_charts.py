"""What to draw from a frame of actions that a user brings. The rules are those of a home's charts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import duckdb
import polars as pl

from xt_assets.questions.answer import Answer, Caption
from xt_assets.questions.charts.match import told
from xt_assets.questions.charts.player import MOVE_NAMES
from xt_assets.questions.charts.shots import shot_circles
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.matches.network import network_sections
from xt_assets.questions.own_data.own_frames import (
    column_names,
    column_of,
    flags,
    numbers,
    providers_credit,
    words,
)
from xt_assets.questions.queries import read
from xt_assets.questions.words import counted, league_name, listed
from xt_resources.errors import UsageError, unknown
from xt_resources.names.typed import fitting_teams
from xt_resources.quiet import hide_progress_bar
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

_START, _END = ("start_x", "start_y"), ("end_x", "end_y")
_IDS = ("match_id", "team_id", "player_id", "receiver_id")
_FLAGS = ("success", "is_open_play", "is_home")
_TEXTS = ("league", "season", "team", "player", "minute")
_MOST_NAMED = 2


def _column(frame: Any, name: str) -> pl.Series:
    if name in _TEXTS:
        return column_of(frame, name).cast(pl.String)
    if name in _FLAGS:
        return flags(frame, name)
    if name in ("type", "restart"):
        return words(frame, name)
    return numbers(frame, name, kind=pl.Int64 if name in _IDS else pl.Float64).to_series()


def _actions(frame: Any, needed: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    """Read the columns that a chart uses. An optional one that the frame lacks is empty."""
    given = column_names(frame)
    if missing := [name for name in needed if name not in given]:
        raise UsageError(f"The frame has no {listed(missing)}. This plot needs {listed(needed)}.")
    names = list(dict.fromkeys((*needed, *optional, "match_id", *_TEXTS)))
    blank = pl.DataFrame({name: [None] for name in names if name not in given})
    actions = pl.DataFrame({name: _column(frame, name) for name in names if name in given})
    actions = actions.with_columns(
        pl.lit(None, _column(blank, name).dtype).alias(name) for name in blank.columns
    )
    for name in {*_START, *_END} & set(needed):
        if not actions[name].is_between(0, PITCH_LENGTH if name.endswith("x") else PITCH_WIDTH).all():
            raise UsageError(f"{name} is off the pitch. Give metres on a pitch of 105 x 68, as xt.read does.")
    return actions


class ChosenActions(NamedTuple):
    """Says whose actions were drawn, and from which matches."""

    whose: str
    covers: str
    credit: str

    @classmethod
    def of(cls, frame: Any, actions: pl.DataFrame) -> "ChosenActions":
        players, teams = (
            actions[name].drop_nulls().unique(maintain_order=True).to_list() for name in ("player", "team")
        )
        whose = players if len(players) == 1 else teams if len(teams) <= _MOST_NAMED else []
        seasons = [
            f"{league_name(a)} {b}"
            for a, b in sorted(actions["league", "season"].drop_nulls().unique().rows())
        ]
        covers = seasons if len(seasons) <= _MOST_NAMED else [counted(len(seasons), "league-season")]
        if matches := actions["match_id"].drop_nulls().n_unique():
            covers.append(f"actions from {counted(matches, 'match', 'matches')}")
        # A frame's own caption also credits the models, and knows open data from licensed.
        caption = getattr(frame, "caption", None)
        credit = caption.credit if isinstance(caption, Caption) else ""
        return cls(" and ".join(whose), ", ".join(covers), credit or providers_credit(frame))


def own_moves(frame: Any, value: str) -> tuple[pl.DataFrame, ChosenActions]:
    """Find the moves whose `value` is above 0, and give it as their `worth`."""
    actions = _actions(frame, ("type", *_START, *_END))
    moves = actions.with_columns(worth=numbers(frame, value).to_series()).drop_nulls([*_START, *_END])
    moves = moves.filter(pl.col("type").is_in(list(MOVE_NAMES)), pl.col("worth") > 0)
    if moves.is_empty():
        advice = (
            " It leaves out crosses and restarts, and value='xt' has them." if value == "rated_xt" else ""
        )
        raise UsageError(f"No pass, carry or take-on there has a {value} above 0.{advice}")
    return moves, ChosenActions.of(frame, actions)


def own_shots(frame: Any) -> tuple[pl.DataFrame, dict[str, str] | None, ChosenActions]:
    """Give the shots their circles. If they are both teams' in one match, also name its `home_team` and `away_team`."""
    actions = _actions(frame, ("type", "success", *_START), ("xg", "restart", "is_home"))
    is_shot, is_penalty = pl.col("type") == "shot", pl.col("restart").eq_missing("penalty")
    shots = actions.filter(pl.col("type").is_in(["shot", "own_goal"])).with_columns(
        is_goal=is_shot & pl.col("success"),
        is_penalty=is_penalty,
        side=pl.when("is_home").then(pl.lit("home")).otherwise(pl.lit("away")),
        kind=pl.when(is_shot & is_penalty).then("restart").otherwise("type"),
    )
    if shots.filter(is_shot).is_empty():
        raise UsageError("The frame has no shots.")
    selection = ChosenActions.of(frame, actions)
    sides = actions["is_home", "team"].drop_nulls().unique().sort("is_home", descending=True)
    is_one_match = actions["match_id"].n_unique() == 1 and sides["is_home"].to_list() == [True, False]
    if not is_one_match or shots["minute"].has_nulls():
        return shot_circles(shots.filter(is_shot)), None, selection
    labels = told(shots.to_dicts(), actions["player"].drop_nulls().unique().to_list())
    shots = shots.with_columns(label=pl.Series(labels), result="type")
    teams = dict(zip(("home_team", "away_team"), sides["team"], strict=True))
    return shot_circles(shots, is_drawn=is_shot), teams, selection


def _team_id(actions: pl.DataFrame, team: str | int | None) -> int:
    named = (
        actions.drop_nulls("team_id")
        .group_by("team_id", maintain_order=True)
        .agg(pl.col("team").drop_nulls().unique())
    )
    teams = {team_id: names or [str(team_id)] for team_id, names in named.rows()}
    if not teams:
        raise UsageError("The frame has no actions.")
    found = list(teams) if team is None else [team] if team in teams else fitting_teams(str(team), teams)
    if not found:
        raise unknown("team", str(team), [names[0] for names in teams.values()])
    if len(found) > 1:
        first, second = (teams[each][0] for each in found[:2])
        raise UsageError(f"A network is one team's. Name it with team=, such as {first!r} or {second!r}.")
    return int(found[0])


def own_network(frame: Any, team: str | int | None) -> tuple[Answer, ChosenActions]:
    """Work out a team's network as a home does, but for its eleven, which `own_squads.sql` infers."""
    needed = (*_IDS, "player", "match_second", "type", "success", "is_open_play", *_START, *_END, "rated_xt")
    actions = _actions(frame, needed)
    actions = actions.filter(team_id=_team_id(actions, team))
    arrivals = (
        actions.drop_nulls("player_id").group_by("player_id").agg(pl.min("match_second"))["match_second"]
    )
    if actions["match_id"].n_unique() == 1 and len(arrivals) > 11:  # A twelfth player ends the first eleven.
        actions = actions.filter(pl.col("match_second") < arrivals.sort()[11])
    with duckdb.connect() as connection:
        hide_progress_bar(connection)
        database = Database(connection)
        with database.lent(actions=actions):
            played, parts = Matches(database, "true", {}), {"match_squads": read("own_squads")}
            sections = network_sections(played, actions["match_id"].n_unique(), parts)
    return Answer(Caption(""), sections), ChosenActions.of(frame, actions)
