"""Stages, groups and rounds of invented competitions."""

import random
from collections import Counter

import pytest

from tests.seasons import league, result, schedule_of, table_of
from xt_assets.questions.competitions.league_table import method
from xt_assets.questions.competitions.missing_matches import missing_matches, table_cautions
from xt_assets.stages.competitions.stage_names import read_stated

GROUP_ROUNDS = ((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))
GROUPS = "abcd", "efgh", "ijkl", "mnop"
KNOCKOUTS = ["af", "in", "eb", "mj"], ["ai", "em"], ["im", "ae"]


def tournament():
    """The groups begin on different days, so that their rounds overlap. The first team named wins."""
    groups = [
        result(3 * at + 4 * number, group[one], group[other])
        for at, group in enumerate(GROUPS)
        for number, pairs in enumerate(GROUP_ROUNDS)
        for one, other in pairs
    ]
    later = [
        result(20 + 4 * n + at / 2, *pair)
        for n, pairs in enumerate(KNOCKOUTS)
        for at, pair in enumerate(pairs)
    ]
    return sorted(groups, key=lambda each: each["kickoff"]) + later


def stages(season):
    return Counter(match["stage"] for match in season.matches)


def names(season):
    return [each.name for each in season.rounds]


WHOLE = {"Group stage": 24, "Quarter-finals": 4, "Semi-finals": 2, "Third-place match": 1, "Final": 1}


def test_a_tournament_has_groups_and_then_named_rounds():
    season = schedule_of(tournament(), "euro", "2022")
    assert stages(season) == WHOLE and season.matches[-1]["stage"] == "Final"
    assert names(season)[2:] == [
        "Group round 3",
        "Quarter-finals",
        "Semi-finals",
        "Final and third-place match",
    ]
    assert [each.matches_held for each in season.rounds] == [8, 8, 8, 4, 2, 2]
    lines = table_of(season)
    assert "".join(line["team"] for line in lines) == "".join(GROUPS)
    assert [(line["points"], line["went_through"]) for line in lines] == [
        (9, True),
        (6, True),
        (3, False),
        (0, False),
    ] * 4


@pytest.mark.parametrize("seed", range(5))
def test_groups_follow_from_who_plays_whom_without_dates(seed):
    matches = [each | {"kickoff": None} for each in tournament()]
    random.Random(seed).shuffle(matches)
    season = schedule_of(matches, "undeclared-cup", "2022")
    assert stages(season) == WHOLE
    assert [line["points"] for line in table_of(season)] == [9, 6, 3, 0] * 4


@pytest.mark.parametrize("played", range(8, 33))
def test_a_running_tournament_has_the_stages_that_it_will_end_with(played):
    whole, so_far = (schedule_of(each, "euro", "2022") for each in (tournament(), tournament()[:played]))
    final = {match["match_id"]: (match["stage"], match["round"]) for match in whole.matches}
    assert all(final[match["match_id"]] == (match["stage"], match["round"]) for match in so_far.matches)


@pytest.mark.parametrize("lost", range(0, 24, 5))
def test_a_group_that_lacks_a_match_names_it(lost):
    matches = tournament()
    gone = matches.pop(lost)
    season = schedule_of(matches, "euro", "2022")
    assert stages(season) == WHOLE | {"Group stage": 23}
    [caution] = table_cautions(season, missing_matches(season))
    assert caution.endswith(f"Missing: {gone['home_team']} v {gone['away_team']}.")


def test_one_misspelt_team_spoils_only_its_own_group():
    matches = tournament()
    next(each for each in matches if (each["home_team"], each["away_team"]) == ("a", "d"))["away_team"] = "dd"
    assert stages(schedule_of(matches, "euro", "2022")) == WHOLE


def test_the_opening_matches_of_a_tournament_are_not_called_a_knockout():
    season = schedule_of(tournament()[:2], "euro", "2022")
    assert stages(season) == {None: 2} and names(season) == ["Matches from 6 August"]


def test_a_knockout_has_no_groups():
    season = schedule_of(tournament()[24:], "euro", "2022")
    assert not season.groups and names(season) == [
        "Quarter-finals",
        "Semi-finals",
        "Final and third-place match",
    ]


def test_a_rematch_in_the_final_earns_no_points():
    matches = [*tournament()[:24], result(20, "a", "f"), result(20, "b", "e"), result(25, "b", "a")]
    season = schedule_of(matches, "own", "2022", tournament=True)
    assert season.matches[-1]["stage"] == "Final" and table_of(season)[1]["points"] == 6


def test_two_legs_are_one_stage_and_the_aggregate_decides_nothing_else():
    legs = [(0, "ab"), (0, "cd"), (7, "ba"), (7, "dc"), (21, "ac")]
    season = schedule_of([result(day, *pair) for day, pair in legs], "copa-del-rey")
    assert names(season) == ["Semi-finals", "Semi-finals, second leg", "Final"]


def test_a_league_phase_is_one_table():
    teams = "abcdefghijkl"
    phase = league(teams)[:24]
    later = [result(40 + 7 * leg, *pair) for leg in (0, 1) for pair in ("ad", "bc")] + [result(70, "a", "b")]
    season = schedule_of(phase + later, "champions-league", "2024-25")
    assert stages(season) == {"League phase": 24, "Semi-finals": 4, "Final": 1}
    assert [line["played"] for line in table_of(season)] == [4] * 12


def test_letters_come_from_the_provider_or_from_the_settings():
    matches = tournament()
    matches[0] |= {"group_name": "Group c"}
    season = schedule_of(matches, "euro", "2022", seasons={"2022": {"groups": {"A": "H"}}})
    assert {line["team"]: line["group_name"] for line in table_of(season) if line["rank"] == 1} == {
        "a": "C",
        "e": "A",
        "i": "3",
        "m": "4",
    }


@pytest.mark.parametrize("cycles", [1, 2])
def test_play_offs_earn_no_points(cycles):
    regular = league("abcdefgh", cycles)
    later = [result(120, "d", "a"), result(120, "c", "b"), result(127, "d", "c")]
    season = schedule_of(regular + later)
    assert names(season)[-2:] == ["Play-off semi-finals", "Play-off final"]
    assert [line["points"] for line in table_of(season)] == [3 * cycles * wins for wins in reversed(range(8))]
    assert not table_cautions(season, missing_matches(season))
    assert "It leaves out 3 matches of the play-offs." in method(season)


def test_a_play_off_against_a_lower_division_adds_no_team():
    season = schedule_of([*league("abcdefghijkl"), result(170, "l", "z"), result(174, "z", "l")])
    assert [line["played"] for line in table_of(season)] == [22] * 12


@pytest.mark.parametrize("cycles", [3, 4])
def test_teams_may_meet_more_than_twice(cycles):
    season = schedule_of(league("abcdef", cycles))
    assert stages(season) == {"Regular season": 15 * cycles} and season.format.meetings == cycles
    assert not table_cautions(season, missing_matches(season))


def test_half_a_season_is_whole_once_the_settings_say_that_teams_meet_once():
    half, whole = (schedule_of(league("abcdef", 1), **stated) for stated in ({}, {"meetings": 1}))
    assert (missing_matches(half).total, missing_matches(whole).total) == (15, 0)


def test_stated_rounds_stand_whatever_the_dates():
    matches = [each | {"round": f"Matchday {10 - at // 3}"} for at, each in enumerate(league("abcdef"))]
    matches[4]["round"] = None
    assert [match["round"] for match in schedule_of(matches).matches] == [10 - at // 3 for at in range(30)]


def test_a_stage_that_counts_from_one_again_carries_on():
    matches = [
        each | {"stage": "Clausura" if at >= 6 else "Apertura", "round": str(at % 6 // 2 + 1)}
        for at, each in enumerate(league("abcd"))
    ]
    assert names(schedule_of(matches))[2:4] == ["Round 3", "Clausura, round 1"]


def test_rounds_go_by_dates_where_too_few_matches_are_held():
    season = schedule_of([each for at, each in enumerate(league("abcdefghijkl")) if at < 30 or at % 3 == 0])
    assert names(season)[0] == "Round 1" and names(season)[-1] == "Matches from 31 December"
    assert all(match["round"] <= 6 for match in season.matches if match["is_numbered"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (("8th Finals", "0", "Group F"), ("Round of 16", None, None)),
        (("3rd Place Final", "7", None), ("Third-place match", 7, None)),
        (("Play-offs - Semi-Finals", "23", None), ("Semi-finals", 23, None)),
        (("GROUP STAGE", "2.0", " group b"), ("Group stage", 2, "B")),
        (("Group 2", "MD3", None), ("Group stage", 3, "2")),
        ((None, "Quarter final", None), ("Quarter-finals", None, None)),
        ((None, "Round of 16", None), ("Round of 16", None, None)),
        ((None, "12. Spieltag", ""), (None, 12, None)),
        ((None, "Round12", ""), (None, 12, None)),
        (("Apertura", "2024-08-03", None), ("Apertura", None, None)),
        ((None, "99999999999", None), (None, None, None)),
    ],
)
def test_stages_and_rounds_are_read_however_they_are_written(typed, meant):
    assert read_stated(*typed) == meant


@pytest.mark.parametrize("seed", range(40))
def test_any_matches_at_all_are_each_placed_once_and_make_a_table(seed):
    rng = random.Random(seed)
    words = {
        "stage": ["Final", "Group A", "League", "x"],
        "round": ["1", "3", "QF"],
        "group_name": ["A", "B"],
    }
    matches = [
        result(
            rng.choice([None, *range(seed * 3)]) if seed % 3 else at,
            *rng.sample("abcdefghijkl"[: 2 + seed % 11], 2),
            (rng.randrange(3), rng.randrange(3)),
            has_extra_time=rng.random() < 0.03,
            **{
                name: rng.choice([None, None, *each]) if seed % 4 == 1 else None
                for name, each in words.items()
            },
        )
        for at in range(rng.randint(1, 40))
    ]
    season = schedule_of(matches, tournament=seed % 2 == 0)
    assert len(season.matches) == len(matches) == sum(each.matches_held for each in season.rounds)
    assert sum(line["played"] for line in table_of(season)) == 2 * len(season.for_points or matches)
    assert all(table_cautions(season, missing_matches(season))) and method(season)
