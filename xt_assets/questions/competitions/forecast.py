"""How a league's season is likely to end, how that has changed round by round, and who moved this week."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.competitions.league_season import LeagueSeason, find_league_season, league_seasons
from xt_assets.questions.competitions.missing_matches import Missing, missing_matches
from xt_assets.questions.competitions.schedule import Schedule, as_it_stood, schedule, teams_in
from xt_assets.questions.competitions.tie_breaks import in_words
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import run
from xt_assets.questions.request import (
    Day,
    LeagueOption,
    Option,
    Request,
    SeasonOption,
    SourceOption,
    as_day,
    section_option,
)
from xt_assets.questions.words import counted
from xt_resources.competitions import fits_season
from xt_resources.errors import UsageError, unknown
from xt_resources.text import slug

SECTIONS = ("forecast", "places", "movers", "race")
CHANCES = ("title", "top_four", "relegation", "relegation_play_off")
# A smaller change in a chance is nothing to talk about, and may be the runs' own noise.
CLEAR_MOVE = 0.03
# Each race's name, and what its chance is of.
RACES = {
    "title": ("the title race", "The chance of finishing top"),
    "top_four": ("the race for the top four", "The chance of finishing in the first four"),
    "relegation": ("the fight to stay up", "The chance of going straight down"),
}
MOST_CONTENDERS, IN_CONTENTION = 6, 0.1

Record = dict[str, Any]

_FIGURES = {
    "team": "VARCHAR",
    **{"played": "INTEGER", "points": "INTEGER"},
    **{"final_points": "DOUBLE", "final_low": "INTEGER", "final_high": "INTEGER"},
    **dict.fromkeys((*CHANCES, "average_place"), "DOUBLE"),
    "team_id": "BIGINT",
}
_TEAM = {"team_id": "BIGINT", "team": "VARCHAR"}
_PLACES = _TEAM | {"place": "INTEGER", "chance": "DOUBLE"}
_MOVERS = _TEAM | {"chance_of": "VARCHAR"} | dict.fromkeys(("before", "now", "change"), "DOUBLE")
_RACE = {"round": "INTEGER", "day": "DATE"} | _FIGURES
_NO_RESULTS = "No match of this season counts yet, so the forecast rests on any earlier seasons in your data."
_KEPT = """
from season_forecasts where league = $league and season = $season and has_events = $has_events
order by results, round, team_id
"""


class NoForecastError(UsageError):
    """The competition has no final table that can be forecast."""


class ForecastRequest(Request):
    """Give each team's final points and its chances of the title, the top four and the drop, as `xt forecast` does."""

    league: LeagueOption = None
    season: SeasonOption = None
    until: Annotated[Day | None, Option("As it stood at the end of this day.", flags=("--to", "--until"))] = (
        None
    )
    source: SourceOption = None
    section: Annotated[str | None, section_option(SECTIONS)] = None

    def check(self) -> None:
        if self.section is not None and slug(self.section) not in SECTIONS:
            raise unknown("section", self.section, SECTIONS)


@dataclass(frozen=True)
class SeasonForecast(Answer):
    of: LeagueSeason
    is_settled: bool  # Every result is in, so the chances are facts.


def is_settled(season: Schedule) -> bool:
    held = sum(match["is_held"] for match in season.for_points)
    return held >= max(season.format.matches_in_table, len(season.for_points))


def _forecasts(
    database: Database, of: LeagueSeason, day: date | None, rounds: int | None
) -> list[list[Record]]:
    """Return the last few rounds' forecasts up to a day, or all of them. Those that are not kept are made now."""
    kept: dict[int, list[Record]] = {}
    for row in run(database, _KEPT, **vars(of)).records():
        kept.setdefault(row["round"], []).append(row)
    if day is None and kept and (0 in kept or rounds == 1):
        return list(kept.values())

    # NumPy would slow the answers that are kept.
    from xt_assets.questions.competitions.forecasting import learned_season
    from xt_assets.stages.forecasts.outlook import outlook

    season, learned = learned_season(database, of)
    if season.obstacle:
        raise NoForecastError(f"{of} cannot be forecast: {season.obstacle}.")
    by_count = {own[0]["results"]: own for own in kept.values()}
    return [
        [
            team | {"round": number, "day": end}
            for team in by_count.get(count) or outlook(season, count, learned.after(count))
        ]
        for number, end, count in season.rounds(day)[-rounds if rounds else 0 :]
    ]


def _movers(before: Sequence[Record], now: Sequence[Record]) -> Rows:
    was = {team["team_id"]: team for team in before}
    moves = [
        team | {"chance_of": name, "before": old, "now": team[name], "change": round(team[name] - old, 9)}
        for team in now
        for name in CHANCES
        if abs(team[name] - (old := was[team["team_id"]][name])) >= CLEAR_MOVE
    ]
    return Rows.of_records(_MOVERS, sorted(moves, key=lambda move: -abs(move["change"])))


def contenders(race: Sequence[Record], chance: str) -> list[list[Record]]:
    """Return the forecasts of the teams that are in a race or have been, the likeliest now first."""
    teams: dict[int, list[Record]] = {}
    for row in race:
        teams.setdefault(row["team_id"], []).append(row)

    def part_in_it(own: list[Record]) -> float:
        return float(own[-1][chance] + max(row[chance] for row in own) / 2)

    running = (own for own in teams.values() if max(row[chance] for row in own) >= IN_CONTENTION)
    main = sorted(running, key=part_in_it, reverse=True)[:MOST_CONTENDERS]
    return sorted(main, key=lambda own: -own[-1][chance])


def kept_race(database: Database, of: LeagueSeason) -> list[Record]:
    """Return the forecast after every round, or nothing if only the last is kept."""
    rows = run(database, _KEPT, **vars(of)).records()
    return rows if rows and rows[0]["round"] == 0 and rows[-1]["round"] else []


def forecast_cautions(season: Schedule, missing: Missing) -> list[str]:
    """Say what the forecast had to make up."""
    format_, said = season.format, []
    if missing.total:
        said.append(
            f"Your data lacks {counted(missing.total, 'match', 'matches')} that may have been played. The forecast "
            "plays those out like matches to come, so they are in the final points but not in the points so far."
        )
    if season.has_ended and not is_settled(season):
        said.append(
            "The season is over, so this is how it might have ended with every match played, not how it did."
        )
    if (unseen := format_.teams - len(teams_in(season.for_points))) > 0:
        said.append(
            f"The league has {counted(unseen, 'more team')} than your data. Their chances are counted but not shown."
        )
    return said


def _method(season: Schedule, day: date | None) -> list[str]:
    format_ = season.format
    said = ["Every result is in, so this is the final table."]
    if not is_settled(season):
        said = ["The matches that are left are played many times over. Final points have a 90% interval."]
    if format_.is_length_assumed:
        said.append(f"Each team is assumed to play {format_.matches_per_team} matches.")
    down = counted(format_.relegated, "team goes", "teams go") if format_.relegated else "No team goes"
    play_off = (
        f", and the next {format_.relegation_play_off} to a play-off" if format_.relegation_play_off else ""
    )
    if format_.is_relegation_assumed:
        said.append(
            f"It is assumed that {down.lower()} down{play_off}. Set relegated under [leagues] in xt.toml."
        )
    else:
        said.append(f"{down} down{play_off}.")
    rule = "are assumed to go" if format_.are_tie_breaks_assumed else "go"
    said.append(f"Teams level on points {rule} by {in_words(format_.tie_breaks)}; then lots.")
    if len(season.for_points) < len(season.matches):
        said.append("The title is first place in the table, before any play-offs.")
    if format_.deductions:
        lost = ", ".join(f"{season.names[team]} {points}" for team, points in format_.deductions.items())
        said.append(f"Points deducted, counted from the season's start: {lost}.")
    if day and any(match["kickoff"] is None for match in season.matches):
        said.append("A match with no date could be later, so it counts as still to come.")
    if day and season.of.has_events:
        said.append("No later result is used, but the xG model may have been fitted on later shots.")
    return said


def forecast_of(
    database: Database, whole: Schedule, day: date | None = None, rounds: int | None = 1
) -> SeasonForecast:
    """Forecast a season from the end of a day. `rounds` is how many the race needs, and None is all of them."""
    of, season = whole.of, as_it_stood(whole, day) if day else whole
    race, missing = _forecasts(database, of, day, rounds), missing_matches(season)
    now = sorted(race[-1], key=lambda team: (team["average_place"], team["team"]))
    before = race[max(len(race) - 2, 0)]
    places = [
        team | {"place": place, "chance": chance}
        for team in now
        for place, chance in enumerate(team["places"], 1)
    ]
    lines = (team | {"missing": missing.by_team[team["team_id"]]} for team in now)
    since = f"round {before[0]['round']}" if before[0]["round"] else "the season began"
    sections = {
        "forecast": Section("", Rows.of_records(_FIGURES | {"missing": "INTEGER"}, lines)),
        "places": Section("The chance of each place", Rows.of_records(_PLACES, places)),
        "movers": Section(f"Chances that have moved since {since}", _movers(before, now)),
        "race": Section(
            "The forecast after each round", Rows.of_records(_RACE, (team for own in race for team in own))
        ),
    }
    results = [each for each in season.matches if each["is_held"]]
    caption = Caption(
        f"{of.league} {of.season}, forecast" + (f" at the end of {day}" if day else ""),
        of.held(database, results),
        also_credits=[of.credit],
        notes=[*_method(season, day), *of.notes],
        cautions=forecast_cautions(season, missing) if results else [_NO_RESULTS],
    )
    return SeasonForecast(caption, sections, of, is_settled(season))


def _find(database: Database, asked: ForecastRequest, day: date | None) -> LeagueSeason:
    """Find the season. With a day and no season, it is the one that the day falls in."""
    among = league_seasons(database, "listed_seasons")

    def among_these(held: list[LeagueSeason]) -> LeagueSeason:
        return find_league_season(
            database, asked.league, asked.season, asked.source, fullest=True, among=held
        )

    latest = among_these(among)
    if day is None or latest.is_tournament:
        return latest
    own = [each for each in among if each.league == latest.league or not asked.league]
    if asked.season is None and (running := [each for each in own if fits_season(day, each.season)]):
        return among_these(running)
    if day.year < int(latest.season[:4]) or (
        not fits_season(day, latest.season) and day < latest.last_held.date()
    ):
        seasons = ", ".join(sorted({each.season for each in own}))
        problem = f"{day} is before {latest}" if asked.season else f"No season in your data has the day {day}"
        raise UsageError(f"{problem}. The seasons are {seasons}.")
    return latest


def forecast(database: Database, asked: ForecastRequest) -> SeasonForecast:
    day = None if asked.until is None else as_day(asked.until)
    of = _find(database, asked, day)
    # Playing out every round of a season that is not kept takes a moment, so the race is given only on request.
    is_race = slug(asked.section or "") == "race"
    answer = forecast_of(database, schedule(database, of), day, None if is_race else 2)
    return replace(
        answer, sections={name: own for name, own in answer.sections.items() if is_race or name != "race"}
    )
