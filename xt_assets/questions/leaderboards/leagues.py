"""How strong the leagues are."""

from dataclasses import dataclass
from typing import Annotated

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import Option, Request
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import BY_METRIC, ESTIMATED, find_metric
from xt_resources.tables.leagues import FEWEST_MOVES, FULL_MOVE

TOO_FEW = f"That takes {FEWEST_MOVES} moves with {FULL_MOVE} minutes on each side, or more with fewer."


def find_compared_league(database: Database, typed: str) -> str:
    league = str(database.league(typed))
    if database.column("select 1 from coverage where is_tournament and league = $league", {"league": league}):
        raise UsageError(
            f"{league} is a tournament. Only leagues are compared, as no one moves to a tournament."
        )
    return league


class LeaguesRequest(Request):
    """Set each league's strength against one league's, as `xt leagues` does. It is null where too few have moved."""

    metric: Annotated[str, Option("A rating, such as goals_added_per90.")] = "xt_per90"
    against: Annotated[
        str | None, Option("The league to compare with. Default: the one best linked to the others.")
    ] = None
    keepers: Annotated[bool, Option("For goalkeepers, not the outfield.")] = False


@dataclass(frozen=True)
class LeagueStrengths(Answer):
    places: int  # How many decimals a strength deserves.


def leagues(database: Database, asked: LeaguesRequest) -> LeagueStrengths:
    """Compare each league with one other, and list the strongest first."""
    rating = BY_METRIC[find_metric(asked.metric)]
    if rating not in ESTIMATED:
        raise UsageError(f"{rating.per90} has no estimates, so leagues are not compared by it. Try xt_per90.")
    keepers = asked.keepers or rating.is_keepers_only
    chosen = {"metric": rating.per90, "is_keepers": keepers}
    linked = database.column(
        "select against from league_strengths where metric = $metric and is_keepers = $is_keepers "
        "group by against order by count(strength) desc, sum(full_moves) desc, against",
        chosen,
    )
    if not linked:
        if database.column("from league_strengths limit 1"):
            raise XtError(f"No player here has {rating.per90}, as {rating.why_empty}.")
        raise XtError("Comparing leagues takes the events of two or more, tournaments aside. See xt status.")
    against = linked[0] if asked.against is None else find_compared_league(database, asked.against)
    rows = run(database, read("league_strengths"), **chosen, against=against)
    records = rows.records()
    if not records:
        raise XtError(f"No player of {against} has ratings yet. See xt status.")
    unknown = [record["league"] for record in records if record["strength"] is None]
    is_ratio = records[0]["is_ratio"]
    notes = (
        len(unknown) < len(records)
        and f"Above {1 if is_ratio else 0}, a league is stronger than {against}: its players would stand "
        f"{'that many times as well' if is_ratio else 'that much better'} against the average there.",
        unknown
        and f"Too few {'keepers' if keepers else 'players'} have moved to compare {', '.join(unknown)} with "
        f"{against}. {TOO_FEW}",
    )
    caption = Caption(
        f"League strength in {rating.per90}{' of goalkeepers' * keepers}, against {against}",
        held(database, "(league, season) in (select (league, season) from coverage where not is_tournament)"),
        matrix_id=database.ranking_matrix(),
        has_intervals=len(unknown) < len(records),
        notes=[note for note in notes if isinstance(note, str)],
    )
    return LeagueStrengths(caption, {"leagues": Section("", rows)}, 2 if is_ratio else rating.decimals)
