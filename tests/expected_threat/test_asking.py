"""A home answers as the commands do."""

import inspect
import pickle
import subprocess
import sys
from datetime import datetime, timedelta

import duckdb
import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure
from polars.testing import assert_frame_equal

import expected_threat as xt
from tests.command import ROOT, rows_in_process
from xt_assets.plots.kinds import KINDS

NORTH, SOUTH = "simulated-north", "simulated-south"


def assert_as_printed(frame, printed):
    assert isinstance(frame, pl.DataFrame) and printed
    assert frame.columns == list(printed[0])
    assert_frame_equal(frame, pl.DataFrame(printed, frame.schema), rel_tol=1e-12)


def test_importing_it_loads_nothing_slow():
    code = "import sys, expected_threat; expected_threat.open(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True
    ).stdout.split()
    assert "expected_threat" in loaded
    assert not {"dagster", "matplotlib", "polars", "pandas", "numpy", "duckdb", "pydantic"} & set(loaded)


@pytest.mark.parametrize(
    ("typed", "ask"),
    [
        (
            f"top --metric goals --league {NORTH} --league {SOUTH} --position winger --min-minutes 100 --under 31 "
            "--min-age 20 --since 2023-09-01 --until 2024-05-01 --last 9 --limit 7",
            lambda home: home.top(
                "goals",
                league=[NORTH, SOUTH],
                position="winger",
                min_minutes=np.float64(100),
                under=31,
                min_age=20,
                since="1 Sep 2023",
                until=datetime(2024, 5, 1, 12),
                last=9,
                limit=np.int64(7),
            ),
        ),
        ("top --change --max-age 26", lambda home: home.top(change=True, max_age=26)),
        ("top --metric contexg --season 22/23", lambda home: home.top("contexg", season="22/23")),
        (f"leagues --metric npxg --against {SOUTH}", lambda home: home.leagues("npxg", against=SOUTH)),
        (f"top --in-league {NORTH}", lambda home: home.top(in_league=NORTH)),
        ("matrix list", lambda home: home.matrices()),
        ("matrix show singh", lambda home: home.matrix("singh")),
        (
            "matrix compare singh calibrated --zones",
            lambda h: h.compare_matrices("singh", "calibrated", zones=True),
        ),
        ("status", lambda home: home.status()),
    ],
)
def test_the_rows_are_the_commands(home, typed, ask):
    assert_as_printed(ask(home), rows_in_process(home.path, *typed.split()))


def test_players_teams_and_matches_have_every_section_of_the_commands(home, match_id):
    player_id = home.top()["player_id"].to_numpy()[0]
    assert_as_printed(home.player(player_id), rows_in_process(home.path, "player", player_id))
    nearest = rows_in_process(home.path, "player", player_id, "--similar", "--limit", 3)
    assert_as_printed(home.player(player_id, similar=True, limit=3), nearest)

    match = home.match(match_id)
    hosts, visitors = match["team"]
    for answer, typed in ((match, ("match", match_id)), (home.team(hosts), ("team", hosts))):
        printed = rows_in_process(home.path, *typed)
        assert list(answer.sections) == list(printed)
        assert answer.equals(next(iter(answer.sections.values())))
        for name, rows in printed.items():
            if name in ("shoot-out", "next", "formations") or (name in ("traits", "sent-off") and not rows):
                assert answer.sections[name].to_dicts() == rows == []
            else:
                assert_as_printed(answer.sections[name], rows)
    season = match.caption.held[0].season
    assert home.match(hosts, visitors, season=season, section="Goals").equals(match.sections["goals"])


def test_scores_and_competitions(home, tmp_path):
    assert home.scores().equals(home.sql("from model_scores order by model, metric, variant"))
    assert home.scores().height
    offered = xt.open(tmp_path).competitions("wyscout")
    assert_as_printed(offered, rows_in_process(tmp_path, "competitions", "--source", "wyscout"))


def test_a_caption_is_shown_as_text_and_stays_only_with_the_whole_answer(home):
    top = home.top(league=NORTH)
    assert "56 of 56 matches" in repr(top) and "Simulated data" in top._repr_html_()
    assert pickle.loads(pickle.dumps(top)).caption == top.caption
    assert type(top.head()) is type(top.filter(rank=1)) is pl.DataFrame
    assert "<script>" not in xt.Frame.captioned(top, xt.Caption("<script>"))._repr_html_()


def test_actions_are_those_named_in_order_of_play(home, match_id):
    actions = home.actions(match=match_id)
    assert actions.drop("team", "player", "source").equals(
        home.sql(f"from actions where match_id = {match_id} order by action_no")
    )
    first = actions.row(0, named=True)
    assert home.actions(match=[match_id], player=first["player"]).equals(
        actions.filter(player=first["player"])
    )
    own = home.actions(season=first["season"], team=first["team"])
    assert own["team_id"].unique().item() == first["team_id"]
    assert own["match_id"].n_unique() == own.caption.held[0].matches_used == 14


def test_sql_gives_whatever_duckdb_can(home):
    found = home.sql("select interval 2 day as rest, $n as n, 2 as n", {"n": np.int64(1)})
    assert found.to_dicts() == [{"rest": timedelta(2), "n": 1, "n_1": 2}]


def test_every_kind_of_plot_is_a_method_with_the_commands_arguments(home, match_id):
    for name, kind in KINDS.items():
        assert list(inspect.signature(getattr(home.plot, name)).parameters) == [
            *inspect.signature(kind.request).parameters,
            "title",
            "subtitle",
            "shape",
            "theme",
        ]
    assert isinstance(home.plot.shots(np.int64(match_id)), Figure)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda home: home.top("xt_per9"), "Unknown metric"),
        (lambda home: home.top(since="01/02/2023"), "Unknown day"),
        (lambda home: home.team("any", limit=0), "limit must be"),
        (lambda home: home.actions(match=[]), "match is empty"),
        (lambda home: home.actions(season=1999), "Unknown season"),
        (lambda home: home.spadl(match=1), "Unknown match 1"),
        (lambda home: home.sql("select nothing\nfrom matches"), "nothing"),
        (lambda home: home.sql("drop table matches"), "read-only"),
        (lambda home: xt.open(home.path / "none").top(), "Nothing is published"),
    ],
)
def test_a_mistake_gets_one_line(home, ask, message):
    with pytest.raises(xt.XtError, match=message) as raised:
        ask(home)
    assert "\n" not in str(raised.value)


def test_a_kept_home_sees_the_next_database_and_holds_none_open(tmp_path):
    folder = tmp_path / "o'clock"
    folder.mkdir()
    for version in (1, 2):
        with duckdb.connect(folder / f"{version}.duckdb") as database:
            database.execute(f"create table coverage as select '' as credit, {version} as version")
    (link := folder / "xt.duckdb").symlink_to("1.duckdb")
    home, asked = xt.open(folder), "select version from coverage"
    with duckdb.connect(link, read_only=True):  # The notebook's own.
        assert home.sql(asked).item() == 1
        link.unlink()
        link.symlink_to("2.duckdb")
        assert home.sql(asked).item() == 2
    with duckdb.connect(link), pytest.raises(xt.XtError, match=r"This program has .* open for writing"):
        home.sql(asked)
