"""What a home answers. A question's arguments are the fields of its request."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Protocol, cast, overload

from expected_threat.arguments import Arguments, Asked, checks_types, takes
from xt_assets.questions.answer import Answer, Caption, Listing
from xt_assets.questions.clips.choosing import ClipsRequest
from xt_assets.questions.competitions.forecast import ForecastRequest, forecast
from xt_assets.questions.competitions.league_table import TableRequest, league_table
from xt_assets.questions.competitions.rounds import RoundRequest, one_round
from xt_assets.questions.database import Database, ask, open_database
from xt_assets.questions.leaderboards.leagues import LeaguesRequest, leagues
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.competitions import competitions
from xt_assets.questions.lookup.ranking import OwnValuesRequest, TopRequest
from xt_assets.questions.matches.actions import ActionsRequest, SpadlRequest, actions, spadl
from xt_assets.questions.matches.match import MatchRequest, match
from xt_assets.questions.matrices.matrices import CompareMatricesRequest
from xt_assets.questions.models.scores import model_scores
from xt_assets.questions.own_data.sql import sql_frame
from xt_assets.questions.players.people import PlayersRequest, players
from xt_assets.questions.players.player import PlayerRequest
from xt_assets.questions.recruitment.compare import CompareRequest, compare
from xt_assets.questions.recruitment.likeness import player_or_similar
from xt_assets.questions.recruitment.shortlist import ShortlistRequest
from xt_assets.questions.request import Names, SeasonName, checked
from xt_assets.questions.teams.preview import PreviewRequest, preview
from xt_assets.questions.teams.review import ReviewRequest
from xt_assets.questions.teams.team import TeamRequest, team
from xt_assets.questions.teams.team_clips import placed_in_video
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from expected_threat.frames import Frame, Matrix
    from expected_threat.plots import Plots


def framed(answer: Answer | Listing, section: str | None = None) -> "Frame":
    from expected_threat.frames import Frame

    return Frame.of(answer, section) if isinstance(answer, Answer) else Frame.captioned(*answer)


def _method(
    request: Callable[Arguments, Asked], question: Callable[[Database, Asked], Answer | Listing]
) -> Callable[Concatenate["Asking", Arguments], "Frame"]:
    """Make a method that puts a question to the home's database. Its docstring is the request's."""

    def method(self: "Asking", asked: Asked) -> "Frame":
        return framed(ask(self._folder, question, asked), getattr(asked, "section", None))

    method.__name__ = method.__qualname__ = question.__name__
    return takes(request)(method)


class _OfPlayers(Protocol[Arguments]):
    @overload
    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> "Frame": ...

    @overload
    def __call__(self, *players: Names, **options: Any) -> "Frame": ...


def _of_players(method: Callable[Concatenate["Asking", Arguments], "Frame"]) -> _OfPlayers[Arguments]:
    """Let a method whose first argument is a list of players take them one by one."""

    def spread(self: "Asking", *players: Names, **options: Any) -> "Frame":
        named = [name for each in players for name in checked("players", Names, each)]
        return cast(Any, method)(self, *([named] if named else []), **options)

    itself, players, *options = inspect.signature(method).parameters.values()
    by_name = [option.replace(kind=option.KEYWORD_ONLY) for option in options]
    signature = inspect.Signature([itself, players.replace(kind=players.VAR_POSITIONAL), *by_name])
    vars(spread)["__signature__"], spread.__doc__ = signature, method.__doc__
    return cast("_OfPlayers[Arguments]", spread)


class Asking:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.path: Path = Home.locate(folder).root

    def __repr__(self) -> str:
        return f"expected_threat.open({str(self.path)!r})"

    @property
    def _folder(self) -> Home:
        """Open the folder afresh for each call, so that a change to `xt.toml` is seen."""
        return Home(self.path)

    top = _method(TopRequest, top)
    player = _method(PlayerRequest, player_or_similar)
    players = _method(PlayersRequest, players)
    compare = _of_players(_method(CompareRequest, compare))
    match = _method(MatchRequest, match)
    table = _method(TableRequest, league_table)
    round = _method(RoundRequest, one_round)
    forecast = _method(ForecastRequest, forecast)
    preview = _method(PreviewRequest, preview)
    leagues = _method(LeaguesRequest, leagues)
    actions = _method(ActionsRequest, actions)
    spadl = _method(SpadlRequest, spadl)

    # The questions below import something slow, such as Polars, so each is imported only when it is asked.

    @takes(TeamRequest)
    def team(self, asked: TeamRequest) -> "Frame":
        return framed(
            placed_in_video(self._folder, ask(self._folder, team, asked), asked.clips), asked.section
        )

    @takes(ReviewRequest)
    def review(self, asked: ReviewRequest) -> "Frame":
        from xt_assets.plots.review_page import review_with_files

        return framed(review_with_files(self._folder, asked), asked.section)

    @takes(OwnValuesRequest)
    def rate_players(self, asked: OwnValuesRequest) -> "Frame":
        from xt_assets.questions.own_data.own_values import rate_own_values

        return framed(ask(self._folder, rate_own_values, asked))

    @checks_types
    def join_players(
        self,
        frame: Any,
        *,
        player: str | None = None,
        team: str | None = None,
        birth_date: str | None = None,
        season: SeasonName | None = None,
    ) -> "Frame":
        """Add our `player_id` to each row of a Polars or pandas frame, by the rule that joins an imported list.

        A row that is no one's says `why`, and has the `nearest` names. `player`, `team` and `birth_date` name the
        frame's columns, if they are called something unusual. `season` is the one that its clubs are of.
        """
        from xt_assets.questions.own_data.own_people import join_players

        named = {"player": player, "team": team, "birth_date": birth_date}
        return framed(join_players(self._folder, frame, season and str(season), **named))

    @takes(ClipsRequest)
    def clips(self, asked: ClipsRequest) -> "Frame":
        from xt_assets.questions.clips.clips import clips

        return framed(clips(self._folder, asked), asked.section)

    @takes(ShortlistRequest)
    def shortlist(self, asked: ShortlistRequest) -> "Frame":
        from xt_assets.questions.recruitment.kept_shortlists import make_shortlist

        return framed(make_shortlist(self._folder, asked))

    @takes(CompareMatricesRequest)
    def compare_matrices(self, asked: CompareMatricesRequest) -> "Frame":
        from xt_assets.questions.matrices import matrix

        return framed(matrix.compare(self._folder, asked))

    @checks_types
    def matrix(self, name: str | None = None) -> "Matrix":
        """Find a matrix by its id, recipe, imported name or `recipe:league:season`, or the one that ranks players."""
        from expected_threat.frames import Matrix
        from xt_assets.questions.matrices.matrix import load

        return Matrix.of_found(load(self._folder, name))

    def matrices(self) -> "Frame":
        """List every matrix, as `xt matrix list` does."""
        from xt_assets.questions.matrices.matrix import all_matrices

        return framed(all_matrices(self._folder))

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None, **frames: Any) -> "Frame":
        """Run a read-only query in DuckDB's SQL, as `xt sql` does. `$name` stands for `parameters["name"]`.

        A Polars or pandas frame that is passed by a name, as in `wages=frame`, is a table of that name in the query.
        """
        return self._sql(query, parameters, frames)

    @checks_types
    def _sql(self, query: str, parameters: Mapping[str, Any] | None, frames: Mapping[str, Any]) -> "Frame":
        given = {
            name: each.tolist() if hasattr(each, "tolist") else each
            for name, each in (parameters or {}).items()
        }
        with open_database(self._folder, any_edition=True) as database:
            return framed(sql_frame(database, query, given, frames))

    def scores(self) -> "Frame":
        """List each model's held-out scores, as `xt evaluate` prints them. `evaluate` works them out."""
        return framed(ask(self._folder, model_scores))

    def status(self) -> "Frame":
        """Say of each league-season what is in your data and whether it is up to date, as `xt status` does."""
        import polars as pl

        from xt_assets.orchestration.status import Line, home_status

        lines, notes = home_status(self._folder.require())
        rows = pl.DataFrame(list(map(tuple, lines)), Line.__annotations__, orient="row")
        return framed(Listing(rows, Caption("", notes=notes)))

    @checks_types
    def competitions(self, source: str) -> "Frame":
        """List the leagues and seasons that a source offers, as `xt competitions` does. It may use the network."""
        return framed(competitions(self._folder, source))

    @property
    def plot(self) -> "Plots":
        """Draw the pictures of `xt plot` as Matplotlib figures: `home.plot.timeline("Arsenal v Chelsea")`."""
        from expected_threat.plots import Plots

        return Plots(self._folder)
