"""Choosing clips, and timing them in a video. `report/test_video.py` checks them against a video's own picture."""

import csv
import shutil
from io import BytesIO
from itertools import pairwise

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import expected_threat
from tests.command import query, xt
from xt_assets.questions.clips.moments import Moment, clips_of, merged
from xt_assets.questions.clips.videos import as_time, read_time
from xt_assets.questions.database import ask
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.home import Home

ODD_NAME = '=O\'Neil <b>&amp; "Sons"]]>\x01'


@pytest.fixture
def home(small_home, tmp_path):
    """A home with only the database, so that what it remembers is this test's."""
    shutil.copyfile(small_home / "xt.duckdb", tmp_path / "xt.duckdb")
    return expected_threat.open(tmp_path)


@pytest.fixture(scope="module")
def match(small_home):
    return query(small_home, "from matches order by home_goals + away_goals desc, match_id").row(
        0, named=True
    )


def edit(home, sql, *parameters):
    with duckdb.connect(home.path / "xt.duckdb") as connection:
        connection.execute(sql, parameters)


def codes(file):
    return pytest.importorskip("kloppy.sportscode").load(BytesIO(file.read_bytes())).codes


def test_each_key_pass_that_is_counted_has_a_clip_even_if_it_is_no_pass(home, match):
    shots = "from actions where match_id = ? and assister_id is not null"
    edit(
        home,
        "update actions set type = 'touch' "
        f"where match_id = ? and type = 'pass' and action_no + 1 in (select action_no {shots})",
        *[match["match_id"]] * 2,
    )
    counted = query(home.path, shots, match["match_id"])
    passes, assists = (
        home.clips(match=match["match_id"], type=each, section="moments") for each in ("key-pass", "assist")
    )
    assert len(passes) == len(counted) and len(assists) == counted["success"].sum() > 0
    assert "Touch" in passes["action"]


@given(st.lists(st.tuples(st.integers(1, 2), st.floats(0, 300), st.floats(0, 30))), st.floats(0, 9))
def test_every_moment_is_inside_one_clip_and_no_two_overlap(spans, margin):
    moments = [
        {
            "place": at,
            "action_no": at,
            "match_id": 1,
            "period": period,
            "seconds": start,
            "last_seconds": start + lasts,
        }
        for at, (period, start, lasts) in enumerate(spans)
    ]
    clips = merged(moments, margin, margin)
    assert sorted(each["place"] for clip in clips for each in clip.moments) == list(range(len(spans)))
    for clip in clips:
        for each in clip.moments:
            assert each["period"] == clip.period
            assert (
                clip.start - 1e-9 <= each["seconds"] - margin
                and each["last_seconds"] + margin <= clip.end + 1e-9
            )
    in_order = sorted(clips, key=lambda clip: (clip.period, clip.start))
    assert all(
        one.end < other.start + 0.02 for one, other in pairwise(in_order) if one.period == other.period
    )


@given(st.integers(-10_000, 2_000_000))
def test_a_time_that_is_written_reads_back(hundredths):
    assert read_time(as_time(hundredths / 100)) == approx(hundredths / 100)


@pytest.mark.parametrize("typed", ["1:4", "1:75", "1:70:00", "soon", "", "nan", "1e9", True, None])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(UsageError, match="Write it as 1:40"):
        read_time(typed)


@pytest.mark.parametrize(
    ("options", "test"),
    [
        ({}, "type in ('shot', 'own_goal')"),
        (
            {"type": ["Throw ins", "crosses"], "period": 2},
            "(restart = 'throw_in' or is_cross) and period = 2",
        ),
        (
            {"type": "pass", "outcome": "failed", "zone": ["middle", "left"]},
            "type = 'pass' and not success and start_x >= 35 and start_x < 70 and start_y >= 136 / 3",
        ),
        ({"type": "carry", "into": "final third"}, "type = 'carry' and start_x < 70 and end_x >= 70"),
        ({"type": "shot", "set_piece": "corner"}, "situation = 'corner'"),
        ({"action": [7, "20-22"]}, "action_no in (7, 20, 21, 22)"),
    ],
)
def test_the_options_choose_the_actions_that_they_name(home, match, options, test):
    expected = home.sql(f"from actions where match_id = {match['match_id']} and ({test}) order by action_no")
    found = home.clips(match["match_id"], section="moments", **options)
    assert expected.height and sorted(found["action_no"]) == expected["action_no"].to_list()
    assert set(found["provider_event_id"]) == set(expected["provider_event_id"])


def test_the_passes_that_hurt_most_are_the_opponents_in_the_last_matches(home, match):
    team = match["home_team_id"]
    expected = home.sql(
        f"""select xt from actions
        semi join (from matches where {team} in (home_team_id, away_team_id) order by kickoff desc limit 2)
            using (match_id)
        where team_id <> {team} and type = 'pass' order by xt desc nulls last limit 10"""
    )
    found = home.clips(opponent=team, type="pass", by="xT", last=2, section="moments")
    assert sorted(found["value"], reverse=True) == expected["xt"].to_list()
    assert found.filter(clip=1)["value"].max() == expected["xt"][0]


def test_an_own_goal_is_a_goal_of_the_team_that_it_counts_for(home, match):
    first_miss = (
        "select min(action_no) from actions where match_id = $1 and shot_result <> 'goal' and not is_home"
    )
    edit(
        home,
        f"update actions set type = 'own_goal' where match_id = $1 and action_no = ({first_miss})",
        match["match_id"],
    )
    goals = home.clips(match["match_id"], team=match["home_team"], type="goal", section="moments")
    assert goals.height == match["home_goals"] + 1 and "Own goal" in goals["action"]


def test_a_move_runs_from_its_possessions_first_action(home, match):
    [best] = home.clips(match["match_id"], moves=True, by="xg", limit=1).iter_rows(named=True)
    chain = home.sql(f"from possession_chains where match_id = {match['match_id']} order by xg desc").row(
        0, named=True
    )
    assert best["value"] == chain["xg"] and best["start_seconds"] <= max(chain["start_seconds"] - 5, 0)


def test_another_question_gets_clips_for_its_own_moments(home, match):
    moments = [Moment(match["match_id"], 300, 305, "Turning point"), Moment(match["match_id"], 5)]
    late, early = ask(Home(home.path), clips_of, moments)
    assert late.label.startswith("Turning point: ") and early.end < late.start
    assert ask(Home(home.path), clips_of, []) == []


def test_the_starts_are_remembered_for_the_match_whatever_its_id_becomes(home, match):
    match_id, file = match["match_id"], home.path / "videos.toml"
    assert home.clips(match_id)["video_start"].count() == 0
    home.clips(match_id, starts=["1:40", 3600.5])
    file.write_text(file.read_text() + "# My own note\n")
    other = home.sql(f"select min(match_id) from matches where match_id <> {match_id}").item()
    home.clips(other, starts="0:05, 50:00")
    for table in ("matches", "actions"):
        edit(home, f"delete from {table} where match_id = {other}")
        edit(home, f"update {table} set match_id = {other} where match_id = {match_id}")
    clips = home.clips(other)
    assert (clips["video_end"] - clips["end_seconds"]).round(2).unique().sort().to_list() == [100, 3600.5]
    home.clips(other, starts=["0:01", "55:00"])
    assert all(words in file.read_text() for words in ("My own note", "50:00", "55:00"))


def test_names_stay_text_in_the_xml_and_the_csv(home, match):
    edit(home, "update appearances set player = $1", ODD_NAME)
    edit(home, "update matches set home_team = $1, away_team = '../away'", ODD_NAME)
    clips = home.clips(match["match_id"], starts=[100, 4000], out=home.path / "timelines")
    [file] = (home.path / "timelines").iterdir()
    read = codes(file)
    assert [code.timestamp.total_seconds() for code in read] == clips["video_start"].to_list()
    assert {code.labels["Player"] for code in read} == {ODD_NAME.replace("\x01", " ")}
    home.clips(match["match_id"], out=home.path / "clips.csv")
    with (home.path / "clips.csv").open(encoding="utf-8") as saved:
        assert {row["player"] for row in csv.DictReader(saved)} == {f"'{ODD_NAME}"}


def test_without_starts_the_xml_says_that_it_takes_the_video_to_have_no_breaks(home, match):
    done = xt(home.path, "clips", "--match", match["match_id"], "--period", 2, "--format", "sportscode")
    (home.path / "printed.xml").write_text(done.stdout, encoding="utf-8")
    first = home.actions(match=match["match_id"]).filter(period=2, type="shot")["match_second"][0]
    assert codes(home.path / "printed.xml")[0].timestamp.total_seconds() == approx(first - 5, abs=0.011)
    assert "no breaks" in done.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"starts": ["50:00", "1:40"]}, "must start later"),
        ({"starts": [1, 3000, 6000]}, "has 2 periods"),
        ({"starts": 100, "out": "a.xml"}, "where period 2"),
        ({"video": "absent.mp4"}, "is not there"),
        ({"by": "xt; drop"}, "Unknown value"),
        ({"type": "gaol"}, "Nearest: goal"),
        ({"reel": "a.mp4"}, "winget install ffmpeg"),
        ({"out": "mine.csv"}, "left alone"),
        ({"match": None, "out": "a.xml"}, "of one video"),
        ({"match": None, "starts": 5}, "of one match"),
    ],
)
def test_a_mistake_names_its_cause(home, match, options, words, monkeypatch):
    monkeypatch.chdir(home.path)
    monkeypatch.setenv("PATH", "")
    (home.path / "mine.csv").write_text("mine")
    with pytest.raises(XtError, match=words):
        home.clips(**{"match": match["match_id"]} | options)


def test_a_damaged_file_of_starts_is_named_and_left_as_it_is(home, match):
    (file := home.path / "videos.toml").write_text("[1\n")
    with pytest.raises(XtError, match=r"videos\.toml cannot be read"):
        home.clips(match["match_id"], starts=[1, 3000])
    assert file.read_text() == "[1\n"
