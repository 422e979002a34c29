"""Which match each row of a table belongs to, which two teams play it, and which of them is at home."""

from collections.abc import Callable
from contextlib import suppress

import polars as pl

from xt_resources.errors import XtError, nearest
from xt_resources.names.spelling import are_alike, word_key
from xt_resources.sources.table import pitch
from xt_resources.sources.table.events import is_spadl, read_names
from xt_resources.sources.table.identity import id_of_name
from xt_resources.sources.tabular import flags, layouts
from xt_resources.sources.tabular.cells import Cells, as_id
from xt_resources.sources.tabular.dates import read_date

ID = ("match_id", "game_id")
LABEL = ("match", "game", *ID)
DATE = ("date", "match_date", "game_date", "kickoff")
HOME = ("home_team", "home", "home_team_name")
AWAY = ("away_team", "away", "away_team_name")
OPPONENT = ("opponent", "opposition", "opponent_name")
_VENUE = ("venue", "home_away", "h_a", "is_home")
_AT_HOME = {
    **dict.fromkeys(("home", "h", "true", "yes", "1"), True),
    **dict.fromkeys(("away", "a", "false", "no", "0"), False),
}
_THE_OTHER_TEAM = ("opponent", "opposition")


def _day(text: str) -> str:
    with suppress(XtError):
        return str(read_date(text, day_first=True).date())
    return text


def _keys(text: pl.Series, plain: Callable[[str], str] = word_key) -> pl.Series:
    keys = {each: plain(each) for each in text.drop_nulls().unique()}
    return text.replace_strict(keys, default="", return_dtype=pl.String).fill_null("")


class MatchKeys:
    """Gives each row a text that is the same for all the rows of a match. Use one for a sheet's batches, in order.

    An `opponent` may be that of the row's team, so that it changes with the ball, or that of the club which
    coded the match. Either way the match is the pair of teams.
    """

    def __init__(self) -> None:
        self._last_pair: dict[tuple[str, str], str] = {}
        self._last_team = ""

    def __call__(self, rows: Cells) -> pl.Series:
        parts = [_keys(as_id(rows.text(*LABEL))), _keys(rows.text(*DATE), _day)]
        parts += [_keys(rows.text(*side)) for side in (HOME, AWAY)]
        keys = pl.select(pl.concat_str(parts, separator="/")).to_series()
        if not rows.find(*OPPONENT) or rows.find(*AWAY):
            return keys
        teams, opponents = _keys(rows.text(*layouts.TEAM[:-1])), _keys(rows.text(*OPPONENT))
        named = list(zip(keys, teams, opponents, strict=True))
        # A row that names only one of the teams belongs with the pair above it, or else with the first below.
        for key, team, opponent in dict.fromkeys(named):
            if self._names_both(team, opponent):
                self._last_pair.setdefault((key, opponent), "/".join(sorted((team, opponent))))
        return pl.Series([f"{key}/{self._pair(key, team, opponent)}" for key, team, opponent in named])

    @staticmethod
    def _names_both(team: str, opponent: str) -> bool:
        return bool(team and opponent) and team not in (opponent, *_THE_OTHER_TEAM)

    def _pair(self, key: str, team: str, opponent: str) -> str:
        if self._names_both(team, opponent):
            self._last_team = team
            self._last_pair[key, team] = self._last_pair[key, opponent] = "/".join(sorted((team, opponent)))
        return self._last_pair.get((key, opponent)) or "/".join(sorted((self._last_team, opponent)))


def _without_shared_id(events: pl.DataFrame) -> pl.DataFrame:
    """Set aside a `team_id` that is the same for both teams."""
    pairs = events.drop_nulls(["team", "team_name"]).select("team", "team_name").unique()
    first, *others = [*pairs["team_name"], ""]
    if pairs["team"].n_unique() == 1 and not all(are_alike(first, other) for other in others[:-1]):
        return events.with_columns(team=pl.lit(None, pl.String))
    return events


def _home_by_venue(rows: Cells, events: pl.DataFrame, playing: list[str]) -> str | None:
    """Read a column such as `venue`, which goes with the row's `opponent` if it has one and else with its team."""
    for venue, team, name, opponent in zip(
        _keys(rows.text(*_VENUE)),
        events["team"],
        _keys(events["team_name"]),
        _keys(rows.text(*OPPONENT)),
        strict=True,
    ):
        if venue in _AT_HOME and team in playing and not (opponent and name in (opponent, *_THE_OTHER_TEAM)):
            return team if _AT_HOME[venue] else next(each for each in playing if each != team)
    return None


def with_teams(rows: Cells, events: pl.DataFrame, inferred: list[str]) -> tuple[pl.DataFrame, dict[str, str]]:
    """Give each event its `team`, and return the teams' names by id. The home team is first, if it is known."""
    events = _without_shared_id(events)
    home, away, opponent = (
        next(iter(read_names(rows, *side).drop_nulls()), None) for side in (HOME, AWAY, OPPONENT)
    )
    if home and opponent and word_key(home) != word_key(opponent):
        away = away or opponent
    stated = {"home": home, "away": away} | dict.fromkeys(_THE_OTHER_TEAM, opponent or away)
    pairs = (
        events.group_by("team_name", "team", maintain_order=True)
        .len()
        .sort("len", descending=True, maintain_order=True)
    )
    teams: dict[str, str] = {}
    ids = {}
    for typed, given, _ in pairs.rows():
        if name := stated.get(word_key(typed or "")) or typed or (given and f"Team {given}"):
            ids[typed] = given or id_of_name(name)
            teams.setdefault(ids[typed], name)
    ids.pop(None, None)
    events = events.with_columns(
        team=pl.coalesce(
            "team", pl.col("team_name").replace_strict(ids, default=None, return_dtype=pl.String)
        )
    )

    def known(name: str | None) -> str | None:
        return name and next(
            (each for each in teams if word_key(teams[each]) == word_key(name)), id_of_name(name)
        )

    sides = {known(name): name for name in (home, away or opponent) if name} if ids else {}
    # Where the match's teams are not stated, they are the two with the most rows.
    in_order = [each for each in events["team"].drop_nulls().unique(maintain_order=True) if each not in sides]
    others = set([each for each in teams if each not in sides][: 2 - len(sides)])
    playing = {str(each): name for each, name in sides.items()} | {
        each: teams[each] for each in in_order if each in others
    }
    hint = (
        ""
        if len(sides) == 2
        else " If the file holds several matches, give each its date, home_team and away_team."
    )
    for stranger in list(set(teams) - set(playing))[:5]:
        name = teams[stranger][:40]
        cause = f"its team is {name!r}, which is not playing. {nearest(name, playing.values())}{hint}"
        rows.fault(events["team"] == stranger, cause.rstrip("."))
    if len(playing) < 2:
        playing[id_of_name("Opponent", *playing)] = "Opponent"
    first = known(home) if ids else None
    first = first or next(iter(as_id(rows.text("home_team_id")).drop_nulls()), None)
    first = first or _home_by_venue(rows, events, list(playing))
    first = first or (pitch.spadl_home_team(events) if is_spadl(rows) else None)
    if first not in playing and not away:
        first = pitch.home_team_by_direction(rows, events, list(playing))
    if first not in playing:
        first = next((each for each in playing if each not in sides), next(iter(playing)))
        if not away:
            inferred.append(flags.NO_HOME_SIDE)
    return events, dict(sorted(playing.items(), key=lambda team: team[0] != first))
