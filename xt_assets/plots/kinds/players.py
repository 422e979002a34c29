"""The kinds that draw a player."""

from dataclasses import field
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import (
    MatchOption,
    NameArgument,
    in_match_or_season,
)
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.facts import ShowOption, in_a_line, player_facts
from xt_assets.questions.lookup.phases import PhaseRequest
from xt_assets.questions.lookup.subjects import Subject, find_subject
from xt_assets.questions.players import moves
from xt_assets.questions.players.player import PlayerRequest
from xt_assets.questions.players.player import player as read_player
from xt_assets.questions.recruitment.compare import CompareRequest
from xt_assets.questions.recruitment.compare import compare as read_comparison
from xt_assets.questions.recruitment.dossier import dossier as read_dossier
from xt_assets.questions.request import (
    LeagueOption,
    Names,
    Option,
    Request,
    SeasonOption,
    as_list,
)
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import BY_METRIC, find_metric

_FEWEST_SLICES, _MOST_SLICES = 3, 18


class PlayerSeasonPlot(Request):
    player: NameArgument
    league: LeagueOption = None
    season: SeasonOption = None


def _ranked(database: Database, asked: "PlayerSeasonPlot | PizzaPlot") -> tuple[Subject, Answer]:
    subject = find_subject(database, "player", asked.player, asked.league, asked.season)
    answer = read_player(database, PlayerRequest(subject.id, subject.league, subject.season))
    if not answer.records("seasons")[0]["is_qualified"]:
        raise XtError(
            f"{subject.name} has too few minutes to be ranked in {subject.season}, so no percentiles. "
            "Try another --season."
        )
    return subject, answer


class PlayerPlot(PhaseRequest):
    player: NameArgument
    match: MatchOption = None
    league: LeagueOption = None
    season: SeasonOption = None
    limit: Annotated[int, Option("How many to draw.", (1, 1000))] = 40


@kind(PlayerPlot)
def player(database: Database, asked: PlayerPlot) -> Drawing:
    """A player's most threatening passes and carries, in a season or a match."""
    subject, notices = in_match_or_season(
        database, "player", asked.player, asked.match, asked.league, asked.season, asked
    )
    answer = moves.threatening_moves(database, subject)
    from xt_assets.plots.pictures.player import threat_map

    return Drawing(lambda: threat_map(database, subject, answer, asked.limit), notices)


class ProfilePlot(PlayerSeasonPlot):
    all: Annotated[bool, Option("Every rating, and not only those of the role.")] = False
    show: ShowOption = None


@kind(ProfilePlot)
def profile(database: Database, asked: ProfilePlot) -> Drawing:
    """A player's percentiles among those in the same role, in what matters for that role."""
    subject, answer = _ranked(database, asked)
    from xt_assets.plots.pictures.player import profile

    facts = in_a_line(player_facts(database, subject.season).as_rows(subject.id, asked.show))
    return Drawing(lambda: profile(database, subject, answer, everything=asked.all, facts=facts))


class PizzaPlot(Request):
    player: NameArgument
    metric: Annotated[Names | None, Option("A rating. May be repeated.")] = None
    league: LeagueOption = None
    season: SeasonOption = None


@kind(PizzaPlot)
def pizza(database: Database, asked: PizzaPlot) -> Drawing:
    """A pizza chart of a player's percentiles in the role."""
    typed = [each for words in as_list(asked.metric) for each in words.split(",")]
    slices = list(dict.fromkeys(BY_METRIC[find_metric(each)].per90 for each in typed))
    if slices and not _FEWEST_SLICES <= len(slices) <= _MOST_SLICES:
        raise UsageError(f"A pizza has {_FEWEST_SLICES} to {_MOST_SLICES} slices. Give --metric for each.")
    subject, answer = _ranked(database, asked)
    placed = {row["metric"]: row for row in answer.records("profile") if row["percentile"] is not None}
    if lacking := [each for each in slices if each not in placed]:
        raise XtError(f"{subject.name} has no percentile in {', '.join(lacking)}. Choose another --metric.")
    rows = [placed[each] for each in slices] or [row for row in placed.values() if row["in_profile"]]
    if len(rows) < _FEWEST_SLICES:
        raise XtError(f"{subject.name} has too few percentiles for a pizza. Try xt plot profile.")
    from xt_assets.plots.pictures.pizza import pizza

    return Drawing(lambda: pizza(database, subject, answer, rows))


class DossierPlot(PlayerSeasonPlot):
    show: ShowOption = None


@kind(DossierPlot)
def dossier(database: Database, asked: DossierPlot) -> Drawing:
    """A player on one page: facts, profile, estimates, trend, map and nearest players."""
    found = read_dossier(database, asked.player, asked.league, asked.season, asked.show or "all")
    from xt_assets.plots.pictures.dossier import dossier

    return Drawing(lambda: dossier(database, found))


class ComparePlot(CompareRequest):
    section: None = field(default=None, init=False)


@kind(ComparePlot)
def compare(database: Database, asked: ComparePlot) -> Drawing:
    """Two to five players or seasons side by side, as in xt compare."""
    answer = read_comparison(database, asked)
    from xt_assets.plots.pictures.compare import side_by_side

    return Drawing(lambda: side_by_side(database, answer))
