"""Two to five players, or seasons of players, side by side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import LISTED_AGES, STOPPAGE_TIME
from xt_assets.questions.leaderboards.translation import check_translated, translated, translation_notes
from xt_assets.questions.players.player import Rated
from xt_assets.questions.players.player_seasons import (
    FEWEST_MINUTES,
    Season,
    main_season,
    ranked_together,
    seasons_of,
    split_season,
)
from xt_assets.questions.queries import read, run
from xt_assets.questions.recruitment.standings import observed_notes
from xt_assets.questions.request import (
    InLeagueOption,
    LeagueOption,
    Names,
    Option,
    Request,
    Words,
    as_list,
    section_option,
)
from xt_resources.competitions import find_season
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import BY_METRIC, RATINGS, find_metric
from xt_resources.ratings.profiles import PROFILES

LETTERS = "ABCDE"
NOISE = (
    "A difference exceeds the noise if its 90% interval leaves out zero, "
    "which chance alone does for about one in ten."
)
SECTIONS = {"ratings": "Ratings per 90 minutes", "differences": "Differences", "players": "Players"}
_CHOSEN = "list_contains(string_split($chosen, ','), concat_ws(' ', player_id, season, ranked_with))"


class CompareRequest(Request):
    """Set two to five players or seasons side by side, as `xt compare` does."""

    players: Annotated[
        Words,
        Option(
            "Two to five. A season may follow a name: 'saka 2020-21'.", metavar="PLAYER...", is_argument=True
        ),
    ]
    metric: Annotated[Names | None, Option("A rating. May be repeated. Default: those of their roles.")] = (
        None
    )
    league: LeagueOption = None
    season: Annotated[
        Names | None, Option("Default: the latest that they share. Repeat it to compare seasons.")
    ] = None
    estimate: Annotated[bool, Option("The rates to expect from here on.")] = False
    all: Annotated[bool, Option("Every rating.")] = False
    in_league: InLeagueOption = None
    section: Annotated[str | None, section_option(SECTIONS)] = None


@dataclass(frozen=True)
class PlayerComparison(Answer):
    """`ratings` has a row for each metric and player, and `differences` one for each metric and pair."""

    seasons: list[Season]  # In the order of each player's `letter`.


def _names(typed: Sequence[str | int]) -> list[str]:
    """With `v` or commas between them, names need no quotes. A season by itself belongs to the name before it."""
    text = " ".join(map(str, typed))
    parts = re.split(r",|\s(?:vs?\.?|versus)\s", text, flags=re.IGNORECASE)
    names: list[str] = []
    for part in filter(None, map(str.strip, parts if len(parts) > 1 else map(str, typed))):
        # Four digits alone could as well be a player's id.
        if names and not part.isdecimal() and find_season(part):
            name, season = split_season(names[-1])
            names[len(names) - (season is None) :] = [f"{name} {part}"]
        else:
            names.append(part)
    return names


def _seasons(database: Database, names: list[str], league: str | None, typed: Sequence[str]) -> list[Season]:
    """Where no season is named, the latest that all have played much of, or else each one's own."""
    asked = [
        (name, season)
        for name in names
        for season in ([None] if split_season(name)[1] or not typed else typed)
    ]
    if not 2 <= len(asked) <= len(LETTERS):
        raise UsageError(
            f"Compare two to five players or seasons, not {len(asked)}. "
            "Quote a name of several words, or put v between names."
        )
    careers = [seasons_of(database, name, league, season).records() for name, season in asked]
    played = [
        {(each["season"], each["ranked_with"]) for each in career if each["is_qualified"]}
        for career in careers
    ]
    are_all_different = len({career[0]["player_id"] for career in careers}) == len(careers)
    shared = {key for key in set.intersection(*played) if key[1] == "leagues" and are_all_different}
    seasons = [
        main_season([each for each in career if (each["season"], each["ranked_with"]) in shared] or career)
        for career in careers
    ]
    for (at, one), (other_at, other) in product(enumerate(seasons), repeat=2):
        if at < other_at and one == other:
            raise UsageError(
                f"{one['player']} in {one['season']} is named twice. "
                f"For another season, put it after the name: '{one['player']} {one['season']}'."
            )
    return seasons


def _metrics(seasons: list[Season], typed: Sequence[str], everything: bool) -> list[str]:
    """Rates, as minutes differ."""
    if typed:
        return [BY_METRIC[find_metric(each)].per90 for each in typed]
    if everything:
        return [rating.per90 for rating in RATINGS]
    return [metric for season in seasons for metric in PROFILES[season["role"]].metrics]


def compare(database: Database, asked: CompareRequest) -> PlayerComparison:
    chosen = _seasons(
        database, _names(as_list(asked.players)), database.league(asked.league), as_list(asked.season)
    )
    estimate = asked.estimate or asked.in_league is not None
    parameters = {
        "chosen": ",".join("{player_id} {season} {ranked_with}".format(**each) for each in chosen),
        "seasons": ",".join(each["season"] for each in chosen),
        "metrics": ",".join(_metrics(chosen, as_list(asked.metric), asked.all)),
        "estimated": estimate,
        "bar": None,
    }
    with translated(database, asked.in_league) as in_league:
        check_translated(database, in_league, chosen)
        sections = {
            name: Section(heading, run(database, read(f"compare_{name}", chosen=_CHOSEN), **parameters))
            for name, heading in SECTIONS.items()
        }
    rated = sections["ratings"].rows.records()
    if not rated:
        raise XtError("None of those players has those ratings here. Leave out --metric, or see xt status.")
    notes = [
        *translation_notes(database, in_league, ()),
        NOISE,
        "Percentiles are among the qualified players of each one's role and season. High is good.",
        STOPPAGE_TIME,
    ]
    notes += [
        f"{each['player']} has only {each['minutes']:.0f} minutes in {each['season']}, so much of that is chance."
        for each in chosen
        if each["minutes"] < FEWEST_MINUTES or not each["is_qualified"]
    ]
    notes += [LISTED_AGES] * any(each["is_age_exact"] is False for each in chosen)
    is_one_season = len({each["season"] for each in chosen}) == 1
    named = [each["player"] if is_one_season else "{player} {season}".format(**each) for each in chosen]
    caption = Caption(
        " v ".join(named)
        + f", {chosen[0]['season']}" * is_one_season
        + ", estimated" * estimate
        + f" in {in_league}" * bool(in_league),
        ranked_together(database, chosen),
        matrix_id=database.ranking_matrix(),
        has_intervals=True,
        notes=[*observed_notes(rated if estimate else []), *notes],
    )
    return PlayerComparison(caption, sections, chosen)


def by_metric(answer: Answer) -> dict[str, dict[str, Rated]]:
    """The rows of `ratings`, by metric and then by letter."""
    rows: dict[str, dict[str, Rated]] = {}
    for row in answer.records("ratings"):
        rows.setdefault(row["metric"], {})[row["letter"]] = row
    return rows


def beyond_noise(rows: dict[str, Rated]) -> str:
    """For one metric, such as `A, B > D; C > A`."""
    higher: dict[str, list[str]] = {}
    for letter, row in rows.items():
        if row["clearly_above"]:
            higher.setdefault(row["clearly_above"], []).append(letter)
    return "; ".join(f"{', '.join(letters)} > {lower}" for lower, letters in higher.items())
