"""A review of a match, and the opposition report's sections for the day of one."""

import pytest
from pytest import approx

from tests.command import xt
from xt_assets.plots.review_page import review_with_files
from xt_assets.questions.teams.review import ReviewRequest, review
from xt_assets.questions.teams.team import TeamRequest, team
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

_SEASON = """
from team_matches
qualify dense_rank() over (order by season desc, league, team_id) = 1
order by kickoff
"""


@pytest.fixture(scope="module")
def played(database):
    """One team's matches of a season, in order."""
    return database.query(_SEASON).records()


def reviewed(database, match):
    return review(database, ReviewRequest(match["team_id"], match["match_id"]))


def test_what_was_expected_is_the_report_with_no_later_match(database, own_database, played):
    match = played[9]
    answer = reviewed(database, match)
    own_database.query(
        "delete from team_matches where kickoff::date >= $day", {"day": match["kickoff"].date()}
    )
    for team_id, column in ((match["team_id"], "usual"), (match["opponent_id"], "opponent_usual")):
        report = team(own_database, TeamRequest(team_id, season=match["season"]))
        figures = {row["figure"]: row["value"] for row in report.records("figures")}
        assert {row["figure"]: row[column] for row in answer.records("figures")} == approx(figures)
    traits = [row["figure"] for row in answer.records("expected") if row["verdict"] != "a surprise"]
    assert traits == [row["figure"] for row in report.records("traits")]


def test_a_freak_figure_is_the_first_difference_and_has_clips(own_database, played):
    match = played[-1]
    sql = "update team_matches set open_play_xg = 30 where match_id = $id and team_id = $team"
    own_database.query(sql, {"id": match["match_id"], "team": match["team_id"]})
    answer = review(own_database, ReviewRequest(match["team_id"], season=match["season"]))
    first = answer.records("differences")[0]
    assert (first["figure"], first["verdict"]) == ("open_play_xg", "better") and "the highest" in first[
        "sentence"
    ]
    clips = [row for row in answer.records("clips") if row["reason"] == first["topic"]]
    assert clips and all(row["team"] == match["team"] and "xG" in row["label"] for row in clips)


def test_every_goal_is_a_turning_point_with_a_clip(database, played):
    match = max(played, key=lambda each: each["goals"] + each["goals_against"])
    answer = reviewed(database, match)
    goals = [row for row in answer.records("turning-points") if "goal" in row["event"]]
    assert len(goals) == match["goals"] + match["goals_against"]
    assert goals[-1]["score"] == f"{match['goals']}-{match['goals_against']}"
    assert {row["topic"] for row in answer.records("turning-points")} <= set(answer.frame("clips")["reason"])


def test_a_seasons_first_match_says_why_nothing_is_compared(database, played):
    answer = reviewed(database, played[0])
    for section in ("differences", "expected"):
        assert not answer.records(section) and "0 earlier matches" in answer.caption_of(section).notes[0]


def test_home_and_away_come_to_the_record(database, played):
    report = team(database, TeamRequest(played[0]["team_id"], season=played[0]["season"]))
    venues, [record] = report.frame("venues"), report.records("record")
    assert venues["won"].sum() == record["won"]
    assert (venues["xg"] * venues["matches"]).sum() == approx(record["xg"])
    assert venues["goals"][0] == approx(
        sum(each["goals"] for each in played if each["is_home"]) / venues["matches"][0]
    )


def test_only_a_recent_red_card_is_listed(own_database, played):
    own_database.query("delete from staging.all_dismissals")
    asked = TeamRequest(played[0]["team_id"], season=played[0]["season"])
    assert "No red card" in team(own_database, asked).caption_of("sent-off").notes[0]
    for match, player in ((played[-2], "Recent"), (played[-4], "Served")):
        own_database.query(
            "insert into staging.all_dismissals by name select league, season, source, has_events, match_id, team, "
            "if(is_home, 'home', 'away') as side, $player as player, 1 as player_id, 60 as match_second, '2' as minute "
            "from team_matches where match_id = $id and team_id = $team",
            {"player": player, "id": match["match_id"], "team": match["team_id"]},
        )
    assert team(own_database, asked).frame("sent-off")["player", "matches_since"].rows() == [("Recent", 1)]


def test_a_reports_corner_clips_are_the_right_sides_shots_from_corners(database, played):
    report = team(database, TeamRequest(played[0]["team_id"], season=played[0]["season"]))
    sql = "select situation, team_id = $team from actions where match_id = $id and action_no = $no"
    for reason, is_own in (("Their corners", True), ("Corners against them", False)):
        clips = report.frame("clips").filter(reason=reason)["match_id", "last_action_no"].rows()
        found = [
            database.query(sql, {"team": played[0]["team_id"], "id": id_, "no": no}).rows[0]
            for id_, no in clips
        ]
        assert found == [("corner", is_own)] * 3


@pytest.mark.slow
def test_the_page_and_the_clips_are_written_and_no_one_elses_file_is(simulated_home, played, tmp_path):
    match, page = played[-1], tmp_path / "review.html"
    done = xt(simulated_home, "review", match["team"], "--out", page, "--clips", tmp_path / "clips.xml")
    text = page.read_text("utf-8")
    assert "Turning points" in done.stdout and match["opponent"] in text and text.count("<img ") == 3
    assert "<instance>" in (tmp_path / "clips.xml").read_text("utf-8")
    page.write_text("My notes")
    with pytest.raises(XtError, match="left alone"):
        review_with_files(Home(simulated_home), ReviewRequest(match["team"], out=page))
