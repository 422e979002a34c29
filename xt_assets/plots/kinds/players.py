"""The kinds that draw a player."""

from collections.abc import Sequence

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import check_limit, listed, one_match
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Named, Subject, find_subject
from xt_assets.questions.players import moves
from xt_assets.questions.players.player import player as read_player
from xt_assets.questions.recruitment.compare import compare as read_comparison
from xt_assets.questions.recruitment.dossier import dossier as read_dossier
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import BY_METRIC, find_metric

_FEWEST_SLICES, _MOST_SLICES = 3, 18


def _ranked(
    database: Database, player: Named, league: str | None, season: str | None
) -> tuple[Subject, Answer]:
    subject = find_subject(database, "player", player, league, season)
    answer = read_player(database, subject.id, subject.league, subject.season)
    if not answer.records("seasons")[0]["is_qualified"]:
        raise XtError(
            f"{subject.name} has too few minutes to be ranked in {subject.season}, so no percentiles. "
            "Try another --season."
        )
    return subject, answer


@kind
def player(
    database: Database,
    player: Named,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
    limit: int = 40,
) -> Drawing:
    """A player's most threatening passes and carries, in a season or a match."""
    check_limit(limit, 1000)
    match_id, notices = one_match(database, match, season)
    subject = find_subject(database, "player", player, league, season, match_id)
    answer = moves.threatening_moves(database, subject)
    from xt_assets.plots.player import threat_map

    return Drawing(lambda: threat_map(database, subject, answer, limit), notices)


@kind
def profile(
    database: Database, player: Named, league: str | None = None, season: str | None = None, all: bool = False
) -> Drawing:
    """A player's percentiles among those in the same role, in what matters for that role."""
    subject, answer = _ranked(database, player, league, season)
    from xt_assets.plots.player import profile

    return Drawing(lambda: profile(database, subject, answer, everything=all))


@kind
def pizza(
    database: Database,
    player: Named,
    metric: str | Sequence[str] | None = None,
    league: str | None = None,
    season: str | None = None,
) -> Drawing:
    """A pizza chart of a player's percentiles in the role."""
    typed = [each for words in listed(metric) for each in words.split(",")]
    asked = list(dict.fromkeys(BY_METRIC[find_metric(each)].per90 for each in typed))
    if asked and not _FEWEST_SLICES <= len(asked) <= _MOST_SLICES:
        raise UsageError(f"A pizza has {_FEWEST_SLICES} to {_MOST_SLICES} slices. Give --metric for each.")
    subject, answer = _ranked(database, player, league, season)
    placed = {row["metric"]: row for row in answer.records("profile") if row["percentile"] is not None}
    if lacking := [each for each in asked if each not in placed]:
        raise XtError(f"{subject.name} has no percentile in {', '.join(lacking)}. Choose another --metric.")
    rows = [placed[each] for each in asked] or [row for row in placed.values() if row["in_profile"]]
    if len(rows) < _FEWEST_SLICES:
        raise XtError(f"{subject.name} has too few percentiles for a pizza. Try xt plot profile.")
    from xt_assets.plots.pizza import pizza

    return Drawing(lambda: pizza(database, subject, answer, rows))


@kind
def dossier(
    database: Database, player: Named, league: str | None = None, season: str | None = None
) -> Drawing:
    """A player on one page: profile, estimates, trend, map and nearest players."""
    found = read_dossier(
        database, player if isinstance(player, str | int) else " ".join(player), league, season
    )
    from xt_assets.plots.dossier import dossier

    return Drawing(lambda: dossier(database, found))


@kind
def compare(
    database: Database,
    players: Sequence[str | int],
    metric: str | Sequence[str] | None = None,
    league: str | None = None,
    season: str | Sequence[str] | None = None,
    estimate: bool = False,
    all: bool = False,
    in_league: str | None = None,
) -> Drawing:
    """Two to five players or seasons side by side, as in xt compare."""
    answer = read_comparison(
        database, listed(players), listed(metric), league, listed(season), estimate, all, in_league
    )
    from xt_assets.plots.compare import side_by_side

    return Drawing(lambda: side_by_side(database, answer))
