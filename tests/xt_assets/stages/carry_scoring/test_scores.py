import numpy as np
import polars as pl
import pytest

from tests.command import xt_rows
from tests.open_data import cleaned, import_into, make_home, save, statsbomb_events, statsbomb_files
from tests.open_data import statsbomb_event as event
from xt_assets.stages.carry_scoring.matching import pair_carries
from xt_assets.stages.carry_scoring.scores import compare, score
from xt_resources.zones import grid


def runs(*rows):
    frame = pl.DataFrame(rows, ["player_id", "start_x", "end_x"], orient="row")
    return frame.with_columns(match_id=1, period=1, start_y=0, end_y=0)


def test_carries_pair_one_to_one_for_the_same_player_within_three_metres():
    recorded = runs((1, 10, 20), (1, 10, 20), (2, 10, 20), (3, 10, 20))
    pairs = pair_carries(recorded, runs((1, 13, 20), (2, 10, 23.1), (4, 10, 20)))
    assert sorted(pairs) == [-1, -1, -1, 0]


def test_the_figures_count_what_is_found_missed_and_invented(tmp_path):
    play = [
        event(3, 102, "Carry", (50, 40), end_location=[60, 40]),  # Found.
        event(6, 102, "Dribble", (60, 40), outcome="Complete"),
        event(6, 102, "Carry", (60, 40), end_location=[70, 40]),  # The take-on's run is no carry.
        event(9, 102, "Pass", (70, 40), end_location=[80, 40]),
        event(14, 103, "Pass", (90, 40), end_location=[95, 40]),  # No carry is recorded before this.
        event(15, 104, "Pass", (95, 40), end_location=[99, 40]),
        event(16, 105, "Carry", (99, 40), end_location=[99, 60]),  # Nothing else shows these two.
        event(19, 105, "Carry", (99, 60), end_location=[99, 70]),
    ]
    home = make_home(tmp_path)
    import_into(home, "statsbomb", save(tmp_path / "in", statsbomb_files({1: statsbomb_events(play)})))
    tables = cleaned(home, "statsbomb")
    scores = score("cup", [compare(tables.events, tables.matches, grid(4, 1), np.arange(4.0))])
    assert dict(scores.select("metric", "value").rows()) == pytest.approx(
        {"precision": 1 / 2, "recall": 1 / 3, "f1": 2 / 5}
    )


@pytest.mark.slow
def test_xt_evaluate_scores_each_league_with_recorded_carries(tmp_path):
    play = [
        event(3, 102, "Carry", (50, 40), end_location=[60, 40]),
        event(6, 102, "Pass", (60, 40), end_location=[90, 40]),
        event(8, 109, "Carry", (90, 40), end_location=[105, 40]),
        event(11, 109, "Shot", (105, 40), outcome="Goal", statsbomb_xg=0.2),
    ]
    files = statsbomb_files({1: statsbomb_events(play)}, home_score=1)
    home = make_home(tmp_path)
    import_into(home, "statsbomb", save(tmp_path / "in", files))
    scores = {(row["model"], row["variant"], row["metric"]): row for row in xt_rows(home.root, "evaluate")}
    assert [scores["carries", "world-cup", "f1"][name] for name in ("value", "n")] == [1, 2]
