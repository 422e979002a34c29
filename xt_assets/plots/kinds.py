"""Every kind of picture, from names as they are typed. The command line and notebooks both come here.

Each imports its drawing only once the names are known to be good, as Matplotlib is slow to start.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from xt_assets.questions import chain as chains
from xt_assets.questions import moves, scores
from xt_assets.questions.compare import compare as read_comparison
from xt_assets.questions.contexg import against_xg
from xt_assets.questions.database import Database
from xt_assets.questions.dossier import dossier as read_dossier
from xt_assets.questions.matrices import find_matrix
from xt_assets.questions.names import find_match
from xt_assets.questions.network import network as read_network
from xt_assets.questions.player import player as read_player
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.subjects import Named, find_subject
from xt_assets.questions.timeline import timeline as read_timeline
from xt_assets.questions.top import top
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import find_metric, spell_metric

if TYPE_CHECKING:
    from xt_assets.plots.sheet import Sheet

KINDS: dict[str, Callable[..., "Sheet"]] = {}
_Draw = TypeVar("_Draw", bound=Callable[..., "Sheet"])


def _kind(draw: _Draw) -> _Draw:
    KINDS[draw.__name__] = draw
    return draw


def _one_match(
    database: Database, match: Named | None, season: str | None
) -> tuple[int | None, Sequence[str]]:
    return (None, ()) if match is None else find_match(database, match, season)


def _zone_or_point(typed: str | int | tuple[float, float]) -> int | tuple[float, float]:
    if re.fullmatch(r"\d{1,9}", text := str(typed).strip()):
        return int(text)
    point = re.fullmatch(r"[\s(\[]*(\d+(?:\.\d*)?)[\s,;]+(\d+(?:\.\d*)?)[\s)\]]*", text)
    if not point or float(point[1]) > 105 or float(point[2]) > 68:
        raise UsageError(
            f"--zone {typed!r} is neither a zone's number nor X,Y on a 105 x 68 m pitch, such as 80,20."
        )
    return float(point[1]), float(point[2])


def _listed(typed: str | int | Sequence[str | int] | None) -> list[str]:
    if typed is None:
        return []
    return [str(typed)] if isinstance(typed, str | int) else list(map(str, typed))


def _check_limit(limit: int, most: int) -> None:
    if not 1 <= limit <= most:
        raise UsageError(f"--limit must be from 1 to {most}.")


@_kind
def matrix(database: Database, matrix: str | None = None) -> "Sheet":
    """A matrix, with its values."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.values(database, matrix_id)


@_kind
def leagues(database: Database, recipe: str | None = None) -> "Sheet":
    """Each league's matrix, side by side."""
    matrix_id = find_matrix(database, recipe)
    from xt_assets.plots import matrices

    return matrices.leagues(database, matrix_id)


@_kind
def difference(database: Database, a: str, b: str) -> "Sheet":
    """Matrix B less matrix A, and that as a percentage of A."""
    ids = find_matrix(database, a), find_matrix(database, b)
    from xt_assets.plots import matrices

    return matrices.difference(database, *ids)


@_kind
def threat_against(database: Database, matrix: str | None = None) -> "Sheet":
    """The xT that a team risks handing its opponent from each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.threat_against(database, matrix_id)


@_kind
def probabilities(database: Database, matrix: str | None = None) -> "Sheet":
    """Move, shot and goal probability in each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.probabilities(database, matrix_id)


@_kind
def transitions(
    database: Database, matrix: str | None = None, zone: str | int | tuple[float, float] = "80,20"
) -> "Sheet":
    """Where the ball goes from one zone."""
    matrix_id, start = find_matrix(database, matrix), _zone_or_point(zone)
    from xt_assets.plots import matrices

    return matrices.transitions(database, matrix_id, start)


@_kind
def horizons(database: Database, matrix: str | None = None) -> "Sheet":
    """The surface at each horizon."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.horizons(database, matrix_id)


@_kind
def timeline(database: Database, match: Named, season: str | None = None) -> "Sheet":
    """A match's cumulative xT and xG, with goals and dismissals."""
    match_id, notices = find_match(database, match, season)
    from xt_assets.plots.match import timeline

    return timeline(database, read_timeline(database, match_id)).noting(notices)


@_kind
def shots(database: Database, match: Named, season: str | None = None) -> "Sheet":
    """A match's shot map."""
    match_id, notices = find_match(database, match, season)
    from xt_assets.plots.match import shot_map

    return shot_map(read_timeline(database, match_id)).noting(notices)


@_kind
def chain(
    database: Database,
    match: Named,
    goal: int | None = None,
    team: str | int | None = None,
    possession: int | None = None,
    season: str | None = None,
) -> "Sheet":
    """A possession, with each action's xT. Default: the match's best, as in xt match."""
    if possession is not None and (goal is not None or team is not None):
        raise UsageError("--possession names one chain, so leave out --goal and --team.")
    match_id, notices = find_match(database, match, season)
    if possession is None:
        team_id = None if team is None else find_subject(database, "team", team, match_id=match_id).id
        possession = chains.find_possession(database, match_id, goal, team_id)
    answer = chains.chain(database, match_id, possession)
    from xt_assets.plots.chain import possession_chain

    return possession_chain(database, answer).noting(notices)


@_kind
def network(
    database: Database,
    team: Named,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
) -> "Sheet":
    """A team's passing network with xT, in a season or a match."""
    match_id, notices = _one_match(database, match, season)
    subject = find_subject(database, "team", team, league, season, match_id)
    from xt_assets.plots.network import passing_network

    return passing_network(database, subject, read_network(database, subject)).noting(notices)


@_kind
def player(
    database: Database,
    player: Named,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
    limit: int = 40,
) -> "Sheet":
    """A player's most threatening passes and carries, in a season or a match."""
    _check_limit(limit, 1000)
    match_id, notices = _one_match(database, match, season)
    subject = find_subject(database, "player", player, league, season, match_id)
    from xt_assets.plots.player import threat_map

    return threat_map(database, subject, moves.threatening_moves(database, subject), limit).noting(notices)


@_kind
def profile(
    database: Database, player: Named, league: str | None = None, season: str | None = None, all: bool = False
) -> "Sheet":
    """A player's percentiles among those in the same role, in what matters for that role."""
    subject = find_subject(database, "player", player, league, season)
    answer = read_player(database, subject.id, subject.league, subject.season)
    if not answer.records("seasons")[0]["is_qualified"]:
        raise XtError(
            f"{subject.name} has too few minutes to be ranked in {subject.season}, so no percentiles. "
            "Try another --season."
        )
    from xt_assets.plots.player import profile

    return profile(database, subject, answer, everything=all)


@_kind
def dossier(
    database: Database, player: Named, league: str | None = None, season: str | None = None
) -> "Sheet":
    """A player on one page: profile, estimates, trend, map and nearest players."""
    found = read_dossier(
        database, player if isinstance(player, str | int) else " ".join(player), league, season
    )
    from xt_assets.plots.dossier import dossier

    return dossier(database, found)


@_kind
def compare(
    database: Database,
    players: Sequence[str | int],
    metric: str | Sequence[str] | None = None,
    league: str | None = None,
    season: str | Sequence[str] | None = None,
    estimate: bool = False,
    all: bool = False,
    in_league: str | None = None,
) -> "Sheet":
    """Two to five players or seasons side by side, as in xt compare."""
    answer = read_comparison(
        database, _listed(players), _listed(metric), league, _listed(season), estimate, all, in_league
    )
    from xt_assets.plots.compare import side_by_side

    return side_by_side(database, answer)


@_kind
def leaderboard(
    database: Database,
    metric: str = "xt_per90",
    league: str | Sequence[str] | None = None,
    season: str | None = None,
    min_minutes: float | None = None,
    position: str | None = None,
    team: str | int | None = None,
    limit: int = 15,
    estimate: bool = False,
) -> "Sheet":
    """A leaderboard with error bars. xT is split into passes, carries and take-ons."""
    _check_limit(limit, 100)
    asked = Ranking(
        find_metric(metric), league, season, min_minutes, position, team, limit=limit, estimate=estimate
    )
    answer = top(database, asked)
    if not answer.rows.rows:
        raise XtError(answer.caption.notes[0])
    from xt_assets.plots.leaderboard import leaderboard

    return leaderboard(database, asked, answer)


@_kind
def passing(
    database: Database,
    team: str | int | None = None,
    player: str | int | None = None,
    league: str | None = None,
    season: str | None = None,
    held_out: bool = False,
) -> "Sheet":
    """Passes completed against those expected, by zone."""
    if sum((team is not None, player is not None, held_out)) > 1 or (held_out and (league or season)):
        raise UsageError("Give one of --team, --player and --held-out, which covers all leagues and seasons.")
    club = None if team is None else find_subject(database, "team", team, league, season)
    passer = None if player is None else find_subject(database, "player", player, league, season)
    from xt_assets.plots import passing

    if held_out:
        return passing.held_out(scores.passing_error(database))
    return passing.against_expectation(moves.passing_by_zone(database, league, season, club, passer))


@_kind
def contexg(database: Database, league: str | None = None, season: str | None = None) -> "Sheet":
    """A league's teams by contexG against xG."""
    answer = against_xg(database, league, season)
    from xt_assets.plots.contexg import scatter

    return scatter(answer)


@_kind
def calibration(database: Database, model: str | None = None) -> "Sheet":
    """Held-out predictions against what happened. Needs xt evaluate."""
    answer = scores.calibration(database, model and spell_metric(model))
    from xt_assets.plots.calibration import calibration

    return calibration(answer)
