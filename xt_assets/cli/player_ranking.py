"""`xt top` for players: over a season, in recent matches, or by change since the season before."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

from xt_assets.cli.names import find_team
from xt_assets.cli.options import Format
from xt_assets.cli.output import notice, print_rows
from xt_assets.cli.positions import Position
from xt_assets.cli.queries import read, run
from xt_assets.questions.database import Database, Rows
from xt_resources.errors import UsageError, XtError, unknown

LISTED_AGES = (
    "Ages are those that the provider listed when the matches were saved, which can be years after they were "
    "played. A player was that age or younger at the time."
)


@dataclass(frozen=True)
class Ranking:
    """What was asked for."""

    metric: str
    league: str | None = None
    season: str | None = None
    min_minutes: float | None = None
    position: Position | None = None
    team: str | None = None
    min_age: int | None = None
    max_age: int | None = None
    last: int | None = None
    start: date | None = None
    end: date | None = None
    by_change: bool = False
    limit: int = 20
    team_id: int | None = None

    @property
    def has_dates(self) -> bool:
        return bool(self.start or self.end)

    @property
    def by_form(self) -> bool:
        return self.has_dates or self.last is not None

    @property
    def by_age(self) -> bool:
        return self.min_age is not None or self.max_age is not None


def _resolve(database: Database, asked: Ranking) -> Ranking:
    """With the league, season and team that were meant. A team's latest season is its own, not the home's."""
    league = database.league(asked.league)
    season = database.season(asked.season, league)
    if asked.team is not None:
        team_id = find_team(database, asked.team, league, season if asked.season else None)
        latest = run(
            database, read("team_season"), team_id=team_id, league=league, season=asked.season and season
        )
        for its in latest.records():
            season, league = its["season"], its["league"] if its["is_tournament"] else league
            asked = replace(asked, team_id=team_id, team=its["team"])
    return replace(asked, league=league, season=None if asked.has_dates and not asked.season else season)


def _check(database: Database, asked: Ranking) -> None:
    metrics = database.column(
        "select distinct metric from player_metrics where season = coalesce($s, season)", {"s": asked.season}
    )
    if asked.metric not in metrics:
        raise unknown("metric", asked.metric, metrics)
    if asked.by_change and not asked.metric.endswith("_per90"):
        raise UsageError(f"--change compares rates, as minutes differ. Try --metric {asked.metric}_per90.")
    if asked.by_age and not database.column("select 1 from player_seasons where age is not null limit 1"):
        raise XtError("This home's provider gives no ages, so players cannot be filtered by age.")
    if asked.position:
        held = database.column("select distinct unnest([position, role]) from player_seasons")
        if not set(asked.position.covers) & set(held):
            choices = ", ".join(sorted(filter(None, held)))
            raise UsageError(f"No player here is known as {asked.position.name!r}. Choose from: {choices}.")


def _amount(database: Database, metric: str) -> str:
    """The column behind a metric in `top_form.sql`. The metric is known to be one of ours."""
    name = metric.removesuffix("_per90").removeprefix("possession_adjusted_")
    under_a_matrix = name in database.query("from ranking_match_ratings limit 0").columns
    return f'coalesce(ranking."{name}", own."{name}")' if under_a_matrix else f'own."{name}"'


def _rank(database: Database, asked: Ranking) -> Rows:
    if asked.by_form:
        rated = read("top_form").format(amount=_amount(database, asked.metric))
    else:
        rated = read("top_change" if asked.by_change else "top_season")
    return run(
        database,
        read("top").format(rated=rated, ranked_by="change" if asked.by_change else "value"),
        **asdict(asked),
        positions=asked.position and ",".join(asked.position.covers),
        side=asked.position and asked.position.side,
    )


def _title(asked: Ranking, records: list[dict[str, Any]], age: str) -> str:
    previous = sorted({record["previous_season"] for record in records if asked.by_change})
    parts = [
        f"Change in {asked.metric}" if asked.by_change else asked.metric,
        f"{asked.league or 'all leagues'} {asked.season or ''}".strip(),
        previous and f"against {' or '.join(previous)}",
        asked.last and f"each team's last {asked.last} matches",
        asked.start and f"from {asked.start}",
        asked.end and f"to {asked.end}",
        asked.team,
        asked.position,
        asked.min_age is not None and f"{age} {asked.min_age} or over",
        asked.max_age is not None and f"{age} under {asked.max_age + 1}",
    ]
    title = ", ".join(str(part) for part in parts if part)
    if not records:
        return title
    return f"{title}: over {records[0]['min_minutes']:g} minutes, matrix {records[0]['matrix_id']}, 90% intervals"


def _why_empty(asked: Ranking) -> str:
    if asked.by_change:
        return "No such player qualified both in this season and in the one held before it. See xt status."
    if asked.has_dates:
        return "No such player has enough minutes between those dates. Widen them, or lower --min-minutes."
    return "No player has enough minutes. Lower --min-minutes."


def find_ranking(database: Database, asked: Ranking) -> tuple[Ranking, Rows]:
    """What was meant, and its rows."""
    asked = _resolve(database, asked)
    _check(database, asked)
    return asked, _rank(database, asked)


def rank_players(database: Database, asked: Ranking, form: Format) -> None:
    asked, ranking = find_ranking(database, asked)
    records = ranking.records()
    is_listed = asked.by_age and bool(
        database.column("select 1 from player_seasons where not is_age_exact limit 1")
    )
    age = "listed_age" if is_listed else "age"
    columns = [name for name in ranking.columns if name != "ageless"]
    if form is Format.TABLE:
        columns = ["rank", "player", "team", "league", "position", *[age] * asked.by_age, "minutes"]
        columns += ["previous_value", "value", "change"] if asked.by_change else ["value"]
        columns += ["low", "high", *["exceeds_noise"] * asked.by_change]
        for record in records:
            record |= {age: record["age"], "exceeds_noise": "yes" if record.get("exceeds_noise") else ""}
    rows = [[record[name] for name in columns] for record in records]
    print_rows(columns, rows, form, _title(asked, records, age.replace("_", " ")), database.credit())
    if not records:
        notice(_why_empty(asked))
    elif asked.by_age and records[0]["ageless"]:
        notice(f"Players left out because their age is unknown: {records[0]['ageless']}.")
    if is_listed:
        notice(LISTED_AGES)
    if asked.metric.startswith("action_xt"):
        notice("Action-based xT is a level, not a gain: never add it to xT.")
