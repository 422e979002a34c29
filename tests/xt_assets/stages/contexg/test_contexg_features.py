import polars as pl
import pytest

from xt_assets.stages.contexg.from_events import ACTION_COLUMNS, EVENT_COLUMNS, deep_and_ppda, event_features
from xt_resources.frames import polars_schema
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES
from xt_resources.tables.shots import SHOT_VALUES


def frame(table, rows, columns=None):
    return pl.DataFrame([{"match_id": 1} | row for row in rows], polars_schema(table)).select(
        columns or table.names
    )


def event(team_id, type="pass", start_x=70.0, **more):
    usual = {"success": True, "is_cross": False, "end_x": 60.0, "end_y": 34.0}
    return usual | {"team_id": team_id, "type": type, "start_x": start_x} | more


def test_what_counts_as_deep_and_as_pressing():
    events = [
        event(1, end_x=90.0),
        event(1, end_x=90.0, is_cross=True),
        event(1, end_x=90.0, success=False),
        event(1, end_x=90.0, restart="throw_in"),
        event(1, end_x=100.0, end_y=5.0),
        *[event(2, start_x=30.0)] * 6,
        event(2, start_x=80.0),
        event(1, "tackle", 60.0),
        event(1, "foul", 90.0),
        event(1, "interception", 20.0),
    ]
    counts = deep_and_ppda(frame(EVENTS, events)).filter(team_id=1)
    assert counts.select("deep", "ppda").row(0) == (1, 3.0)


def test_features_follow_shots_own_goals_and_dismissals():
    teams = {"home_team_id": 1, "away_team_id": 2, "home_team": "A", "away_team": "B"}
    actions = [
        {"team_id": 1, "type": "shot", "match_second": 300, "shot_result": "post", "situation": "fast_break"},
        {"team_id": 1, "type": "own_goal", "match_second": 600},
        {"team_id": 1, "type": "shot", "match_second": 3000, "success": True, "situation": "penalty"},
    ]

    def features(values):
        return event_features(
            "some",
            frame(MATCHES, [teams | {"home_goals": 1, "away_goals": 1, "minutes": 96}]),
            frame(EVENTS, [event(1), event(2)], EVENT_COLUMNS),
            frame(
                ACTIONS,
                [{"action_no": at, "success": False} | row for at, row in enumerate(actions)],
                ACTION_COLUMNS,
            ),
            frame(SHOT_VALUES, [{"action_no": at, "xg": xg} for at, xg in values.items()]),
            frame(APPEARANCES, [{"team_id": 2, "sent_off": True, "off_second": 2940}]),
        )

    home, away = features({0: 0.1, 2: 0.76}).sort("team_id").to_dicts()
    assert (home["xg"], away["xg"]) == (pytest.approx(0.86), 0)
    assert (home["shot_situation"], home["shot_result"]) == (["open_play", "penalty"], ["off_target", "goal"])
    states = ("level_even", "trailing_even", "trailing_up", "level_up")
    assert [home[f"minutes_{state}"] for state in states] == pytest.approx([10, 39, 1, 46])
    assert away["minutes_level_down"] == pytest.approx(46)
    assert features({0: 0.1}).is_empty()
