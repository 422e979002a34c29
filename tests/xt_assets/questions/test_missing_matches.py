"""What a table says of the matches that it lacks, its form, and its rules."""

from datetime import date

import polars as pl
import pytest
from pydantic import ValidationError

from tests.seasons import league, result, schedule_of, table_of
from xt_assets.questions.competitions.league_table import method
from xt_assets.questions.competitions.missing_matches import (
    missing_matches,
    results_in_order,
    since_last,
    table_cautions,
    team_cautions,
)
from xt_assets.stages.competitions.rules import rules_of
from xt_resources.competitions import Partition
from xt_resources.settings.leagues import League

RUNNING = str(date.today().year + 1)


def cautions(season):
    return " ".join(table_cautions(season, missing_matches(season)))


def column(season, name):
    return {line["team"]: line[name] for line in table_of(season)}


def test_a_finished_season_that_stops_early_is_not_the_final_table():
    season = schedule_of(league("abcdef")[:21])
    assert cautions(season).startswith("This is not the final table: 9 of the season's 30 matches")
    assert cautions(season).endswith("Every team lacks 3.")


def test_a_running_season_lacks_nothing_that_is_still_to_come():
    assert not cautions(schedule_of(league("abcdef")[:21], season=RUNNING))


def test_the_teams_are_named_with_what_each_lacks():
    season = schedule_of([each for each in league("abcdefgh") if each["home_team"] != "a"])
    assert cautions(season).endswith("Missing: 7 for a; 1 for b, c, d, e, f, g and h.")


@pytest.mark.parametrize("name", ["2022-23", RUNNING])
@pytest.mark.parametrize("is_listed", [True, False])
def test_form_marks_a_missing_defeat(name, is_listed):
    matches = league("abcdef")
    [defeat] = [each for each in matches[21:24] if "a" in (each["home_team"], each["away_team"])]
    defeat |= {"is_held": False, "home_goals": None, "away_goals": None}
    season = schedule_of([each for each in matches if is_listed or each is not defeat], season=name)
    assert column(season, "form")["a"] == "WW?WW" and column(season, "missing")["a"] == 1
    missing = missing_matches(season)
    results = results_in_order(season, missing, season.matches)[0]
    assert team_cautions(missing, 0, since_last(results, 5), 5)
    assert not team_cautions(missing, 0, since_last(results, 2), 2)


def test_undated_matches_have_a_form_only_if_their_rounds_give_an_order():
    matches = [result(None, "a", other, (1, 0) if other > "c" else (0, 1)) for other in "bcde"]
    assert column(schedule_of(matches), "form")["a"] is None
    numbered = [each | {"round": f"Round {at}"} for at, each in enumerate(matches, 1)]
    assert column(schedule_of(numbered[::-1]), "form")["a"] == "LLWW"


def test_points_are_deducted_as_the_settings_state():
    season = schedule_of(league("abcd"), seasons={"22/23": {"deductions": {"A": -7}}})
    assert list(column(season, "points").items())[:2] == [("b", 12), ("a", 11)]
    assert "Points deducted: a 7." in method(season)


def test_a_deduction_needs_its_season():
    with pytest.raises(ValidationError, match="under one season"):
        League(deductions={"a": 3})


def test_a_deduction_for_no_team_is_reported():
    stated = League(seasons={"2023-24": {"deductions": {"Evertn": 6, "Forest": 0}}})
    rules = rules_of(Partition("premier-league", "2023-24"), stated, {1: "Everton", 2: "Nottingham Forest"})
    assert rules.deductions == {1: 8} and "Everton" in rules.problems[0]


# a and b are level on points. a has more wins, and b the better goal difference.
LEVEL = [
    result(0, "a", "c"),
    *(result(7 * at, "b", each, (0, 0)) for at, each in enumerate("def")),
    result(7, "c", "a", (5, 0)),
]


def test_tie_breaks_are_stated_or_known_or_said_to_be_assumed():
    assumed, stated, known = (
        schedule_of(LEVEL),
        schedule_of(LEVEL, tie_breaks="Wins"),
        schedule_of(LEVEL, "mls"),
    )
    order = [[team for team in column(each, "rank") if team in "ab"] for each in (assumed, stated, known)]
    assert order == [["b", "a"], ["a", "b"], ["a", "b"]]
    assert ["assumed" in method(each)[0] for each in (assumed, stated, known)] == [True, False, False]
    with pytest.raises(ValidationError):
        League(tie_breaks=["corners"])


def test_python_shows_what_is_lacking_above_the_rows():
    from expected_threat.frames import Frame
    from xt_assets.questions.answer import Caption

    frame = Frame.captioned(pl.DataFrame({"points": [3]}), Caption("A table", cautions=["a lacks <2>."]))
    assert str(frame).startswith("a lacks <2>.") and str(frame).count("lacks") == 1
    assert frame._repr_html_().startswith("<p><b>a lacks &lt;2&gt;.")
