"""What a home answers."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Unpack

from expected_threat.arguments import Filters, Name, Names, plain, ranking, row_limit, several, text
from xt_assets.questions.answer import Answer, Caption, Listing
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards import top
from xt_assets.questions.lookup import competitions
from xt_assets.questions.matches import actions
from xt_assets.questions.matches.match import match as read_match
from xt_assets.questions.models import scores
from xt_assets.questions.own_data import sql
from xt_assets.questions.players import player
from xt_assets.questions.recruitment import compare, likeness
from xt_assets.questions.teams import team
from xt_resources.storage.home import Home as Folder

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from expected_threat.frames import Frame, Matrix
    from expected_threat.plots import Plots


def framed(answer: Answer | Listing, section: str | None = None) -> "Frame":
    from expected_threat.frames import Frame

    return Frame.of(answer, section) if isinstance(answer, Answer) else Frame.captioned(*answer)


class Asking:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.path: Path = Folder.locate(folder).root

    def __repr__(self) -> str:
        return f"expected_threat.open({str(self.path)!r})"

    @property
    def _folder(self) -> Folder:
        """Afresh for each call, so that a change to `xt.toml` is seen."""
        return Folder(self.path)

    def _ask(
        self, question: Callable[..., Answer | Listing], *args: Any, section: str | None = None
    ) -> "Frame":
        with open_database(self._folder) as database:
            return framed(question(database, *args), section)

    def top(
        self,
        metric: str = "xt_per90",
        *,
        league: Names | None = None,
        season: Name | None = None,
        min_minutes: float | None = None,
        position: str | None = None,
        team: Name | None = None,
        under: int | None = None,
        min_age: int | None = None,
        max_age: int | None = None,
        last: int | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        change: bool = False,
        estimate: bool = False,
        in_league: str | None = None,
        limit: int | None = 20,
    ) -> "Frame":
        """A leaderboard, as `xt top`: for the latest season unless you name one. `contexg` ranks teams.

        A league's or a team's list counts only what was done there. `last` rates each team's last matches, and
        `since` and `until` those between two days. `change` ranks by change since the season before, and
        `estimate` by the rate to expect from here on, which `in_league` puts in another league's terms.
        `limit=None` gives everyone over the bar.
        """
        who = {"position": position, "team": team, "under": under, "min_age": min_age, "max_age": max_age}
        how = {
            "min_minutes": min_minutes,
            "last": last,
            "change": change,
            "estimate": estimate,
            "in_league": in_league,
            "limit": limit,
        }
        return self._ask(top.top, ranking(metric, league, season, since, until, **who, **how))

    def rate_players(
        self,
        values: "pl.DataFrame | pl.LazyFrame | pd.DataFrame",
        column: str = "value",
        *,
        is_lower_better: bool = False,
        **filters: Unpack[Filters],
    ) -> "Frame":
        """Your own value for each action as a rating per 90, with the bar, intervals and percentiles of ours.

        `values` has that `column`, `match_id` (or `game_id`), and `player_id` or else `action_no`. Only its matches
        count, and whoever played in one with no row has 0 there. The filters are those of `top`.
        """
        from xt_assets.questions.own_data.own_values import rate_own_values

        return self._ask(rate_own_values, values, column, ranking(column, **filters), is_lower_better)

    def player(
        self,
        name: Name,
        *,
        league: str | None = None,
        season: Name | None = None,
        similar: bool = False,
        limit: int | None = 10,
    ) -> "Frame":
        """Ratings and percentiles season by season, as `xt player`. The sections are `profile`, `seasons`,
        `trend`, `totals`, `clubs`, `matches` and `passing`.

        `similar` gives instead the `limit` nearest profiles, and `league` is then where to search.
        """
        if similar:
            return self._ask(likeness.similar, name, league, text(season), row_limit(limit))
        return self._ask(player.player, name, league, text(season))

    def shortlist(
        self,
        name: str | None = None,
        *,
        metric: Names | None = None,
        league: Names | None = None,
        season: Name | None = None,
        min_minutes: float | None = None,
        position: Names | None = None,
        team: Name | None = None,
        under: int | None = None,
        min_age: int | None = None,
        max_age: int | None = None,
        min_value: Mapping[str, float] | None = None,
        max_value: Mapping[str, float] | None = None,
        min_percentile: Mapping[str, int] | None = None,
        max_percentile: Mapping[str, int] | None = None,
        like: Name | None = None,
        max_distance: float | None = None,
        sort: str | None = None,
        observed: bool | None = None,
        in_league: str | None = None,
        limit: int | EllipsisType | None = ...,
        keep: str | None = None,
    ) -> "Frame":
        """The players who pass every test, as `xt shortlist`: on their estimates, unless `observed`.

        `name` is a list kept in `xt.toml`, whose terms any others replace, and `keep` keeps this one there.
        A threshold is such as `min_percentile={"xt_per90": 80}`. The default `limit` is 20.
        """
        from xt_assets.questions.recruitment.kept_shortlists import ask

        lists = {"metric": metric, "league": league, "position": position}
        options: dict[str, Any] = {kind: several(kind, each) or None for kind, each in lists.items()}
        options |= {"season": season, "min_minutes": min_minutes, "team": team, "sort": sort}
        options |= {"under": under, "min_age": min_age, "max_age": max_age, "observed": observed}
        options |= {
            "min_value": min_value,
            "max_value": max_value,
            "like": like,
            "max_distance": max_distance,
        }
        options |= {
            "min_percentile": min_percentile,
            "max_percentile": max_percentile,
            "in_league": in_league,
        }
        given = {option: plain(each) for option, each in options.items() if each is not None}
        given |= {} if limit is ... else {"limit": row_limit(limit)}
        return framed(ask(self._folder, name, given, keep))

    def compare(
        self,
        *players: Names,
        metric: Names | None = None,
        league: str | None = None,
        season: Names | None = None,
        estimate: bool = False,
        in_league: str | None = None,
        all: bool = False,
        section: str | None = None,
    ) -> "Frame":
        """Two to five players side by side, as `xt compare`. A season may follow a name: `"Saka 2020-21"`.

        The sections are `ratings`, `differences` and `players`.
        """
        names = [name for each in players for name in several("players", each)]
        chosen = (several("metric", metric), league, several("season", season), estimate, all, in_league)
        return self._ask(compare.compare, names, *chosen, section=section)

    def team(
        self,
        name: Name,
        *,
        league: str | None = None,
        season: Name | None = None,
        section: str | None = None,
        limit: int | None = 10,
        last: int | None = None,
    ) -> "Frame":
        """The opposition report, as `xt team`, on a season or its `last` matches. Its tables are in `sections`."""
        chosen = (league, text(season), row_limit(limit), plain(last))
        return self._ask(team.team, name, *chosen, section=section)

    def match(
        self,
        match: Name,
        away: Name | None = None,
        *,
        season: Name | None = None,
        section: str | None = None,
        limit: int | None = 5,
    ) -> "Frame":
        """A match by its id, as `"HOME v AWAY"`, or by its two teams, as `xt match`.

        The sections are `teams`, `goals`, `shoot-out`, `counts`, `impact`, `players`, and the `limit` best `actions`
        and `chains`. A match known only from Understat has the first two.
        """
        named = [str(each) for each in (match, away) if each is not None]
        return self._ask(read_match, named, text(season), row_limit(limit), section=section)

    def table(
        self,
        league: str | None = None,
        *,
        season: Name | None = None,
        source: str | None = None,
        venue: str | None = None,
        section: str | None = None,
    ) -> "Frame":
        """A league table with expected points, as `xt table`. The sections are `table`, `matches` and `missing`."""
        from xt_assets.questions.competitions.league_table import league_table

        return self._ask(league_table, league, text(season), source, venue, section=section)

    def round(
        self,
        number: int | None = None,
        *,
        league: str | None = None,
        season: Name | None = None,
        source: str | None = None,
        metric: str | None = None,
        section: str | None = None,
        limit: int | None = 10,
    ) -> "Frame":
        """One round, as `xt round`: the latest unless you name one. `metric` ranks its `limit` best players.

        The sections are `results`, `goals`, `players`, `missing`, `highlights`, and `rounds`, which lists the season's.
        """
        from xt_assets.questions.competitions.rounds import one_round

        chosen = (plain(number), league, text(season), source, metric, row_limit(limit))
        return self._ask(one_round, *chosen, section=section)

    def leagues(
        self, metric: str = "xt_per90", *, against: str | None = None, keepers: bool = False
    ) -> "Frame":
        """Each league's strength against one, as `xt leagues`. It is null where too few players have moved."""
        from xt_assets.questions.leaderboards.leagues import leagues

        return self._ask(leagues, metric, against, keepers)

    def actions(
        self,
        *,
        league: Names | None = None,
        season: Names | None = None,
        match: Names | None = None,
        team: Name | None = None,
        player: Name | None = None,
    ) -> "Frame":
        """The rows of the table `actions` that fit all that is named, in order of play, with `team` and `player`."""
        return self._ask(actions.actions, _matches(league, season, match), team, player)

    def spadl(
        self,
        *,
        league: Names | None = None,
        season: Names | None = None,
        match: Names | None = None,
        left_to_right: bool = False,
    ) -> "Frame":
        """Actions in socceraction's columns. `original_event_id` is the `action_no` of `actions`.

        As from its converters, the home team plays left to right and the away team right to left. With
        `left_to_right` both do, as after its `play_left_to_right`, which xT needs.
        """
        return self._ask(actions.spadl, _matches(league, season, match), left_to_right)

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None) -> "Frame":
        """A query in DuckDB's SQL, read-only, as `xt sql`. `$name` in it stands for `parameters["name"]`."""
        return self._ask(
            sql.sql_frame, query, {name: plain(each) for name, each in (parameters or {}).items()}
        )

    def matrix(self, name: str | None = None) -> "Matrix":
        """By its id, a recipe, an imported name, or `recipe:league:season`. Default: the one that ranks players."""
        from expected_threat.frames import Matrix
        from xt_assets.questions.matrices.matrix import load

        return Matrix.of_found(load(self._folder, name))

    def matrices(self) -> "Frame":
        """Every matrix, as `xt matrix list`."""
        from xt_assets.questions.matrices.matrix import all_matrices

        return framed(all_matrices(self._folder))

    def compare_matrices(
        self,
        first: str,
        second: str,
        *,
        league: str | None = None,
        season: Name | None = None,
        zones: bool = False,
    ) -> "Frame":
        """The second less the first, in sum or by zone, and how their top players overlap, as `xt matrix compare`."""
        from xt_assets.questions.matrices import matrix

        return framed(matrix.compare(self._folder, first, second, league, text(season), zones))

    def scores(self) -> "Frame":
        """Each model's held-out scores, as `xt evaluate` prints them. `evaluate` works them out."""
        return self._ask(scores.model_scores)

    def status(self) -> "Frame":
        """A row for each league-season: what is held, and whether it is up to date, as `xt status`."""
        import polars as pl

        from xt_assets.orchestration.status import Line, home_status

        lines, notes = home_status(self._folder.require())
        rows = pl.DataFrame(list(map(tuple, lines)), Line.__annotations__, orient="row")
        return framed(Listing(rows, Caption("", notes=notes)))

    def competitions(self, source: str) -> "Frame":
        """The leagues and seasons that a source offers, as `xt competitions`. It may use the network."""
        return framed(competitions.competitions(self._folder, source))

    @property
    def plot(self) -> "Plots":
        """The pictures of `xt plot` as Matplotlib figures, such as `home.plot.timeline("Arsenal v Chelsea")`."""
        from expected_threat.plots import Plots

        return Plots(self._folder)


def _matches(league: Names | None, season: Names | None, match: Names | None) -> actions.Matches:
    return actions.Matches(several("league", league), several("season", season), several("match", match))
