import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.command import query
from tests.played import move
from xt_assets.stages.counts.adjusting import USUAL_POWERS, fit_power
from xt_assets.stages.counts.progress import progress
from xt_assets.stages.counts.ratings import count_ratings
from xt_resources.frames import with_unrecorded
from xt_resources.tables.matches import EVENTS

MOVES = ("progressive_passes", "progressive_carries", "final_third_entries", "box_entries")


def go(kind, start, end, player=5, **more):
    return (player, kind, {"start_x": start, "start_y": 34.0, "end_x": end, "end_y": 34.0, **more})


def counted(*steps):
    counts = progress(move(*steps)).filter(player_id=5).select(MOVES).sum()
    return counts.row(0)


@pytest.mark.parametrize(
    ("step", "counts"),
    [
        (go("pass", 45.0, 60.0), (1, 0, 0, 0)),
        (go("pass", 45.0, 59.0), (0, 0, 0, 0)),
        (go("pass", 30.0, 75.0), (0, 0, 1, 0)),
        (go("pass", 60.0, 95.0), (1, 0, 1, 1)),
        (go("pass", 60.0, 95.0, success=False), (0, 0, 0, 0)),
        (go("pass", 60.0, 95.0, restart="free_kick"), (0, 0, 0, 0)),
        (go("pass", 60.0, None), (0, 0, 0, 0)),
        (go("pass", 80.0, 95.0, end_y=60.0), (0, 0, 0, 0)),
        (go("pass", 90.0, 100.0), (1, 0, 0, 0)),
        (go("carry", 45.0, 55.0), (0, 1, 0, 0)),
        (go("carry", 20.0, 50.0), (0, 0, 0, 0)),
        (go("carry", 85.0, 91.0), (0, 0, 0, 1)),
    ],
)
def test_what_is_progressive_and_what_is_an_entry(step, counts):
    assert counted(step) == counts


@given(cuts=st.lists(st.integers(61, 89), unique=True, max_size=4))
def test_a_run_counts_once_however_many_opponents_it_passes(cuts):
    places = [60.0, *map(float, sorted(cuts)), 90.0]
    legs = [go(("carry", "take_on")[at % 2], places[at], places[at + 1]) for at in range(len(cuts) + 1)]
    assert counted(*legs) == (0, 1, 1, 1)


def test_runs_with_a_pass_between_them_are_two():
    back_and_forth = (go("pass", 66.0, 66.0), go("pass", 66.0, 66.0, player=6))
    assert counted(go("carry", 60.0, 66.0), *back_and_forth, go("carry", 66.0, 72.0)) == (0, 0, 1, 0)


def test_defending_is_counted_and_what_is_not_recorded_is_empty():
    events = move(
        *[(5, "pass")] * 30,
        (5, "tackle"),
        (5, "tackle", {"success": False}),
        (25, "tackle"),
        (5, "aerial"),
        (25, "aerial", {"success": False}),
        (5, "recovery"),
        (6, "shot", {"assister_id": 5}),
    )
    sides = pl.DataFrame({"match_id": [1, 1], "team_id": [1, 2], "possession_share": [0.75, 0.25]})
    players = sides.drop("possession_share").with_columns(
        player_id=pl.Series([5, 25]), position=None, minutes=90.0, booked=None, sent_off=False
    )
    match = pl.DataFrame({"match_id": [1], "minutes": [90.0], "home_team_id": [1], "away_team_id": [2]})
    for table in count_ratings(events, with_unrecorded(EVENTS, events), match, players, sides):
        shown = table.sort("team_id").select(
            "key_passes", "tackles", "padj_tackles", "aerials_won", "aerial_duels"
        )
        assert shown.drop("padj_tackles").rows() == [(1, 2, 1, 1), (0, 1, 0, 1)]
        assert table.select(pl.col("^(padj_)?(recoveries|blocks).*$").count()).row(0) == (0,) * 8


@pytest.mark.parametrize("power", [-0.3, 0.0, 0.9])
def test_the_adjustment_is_as_strong_as_the_link_with_possession(power):
    luck, teams = np.random.default_rng(0), np.repeat(np.arange(20), 38)
    share = 0.35 + 0.3 * teams / 19 + luck.normal(0, 0.05, len(teams))
    tackles = luck.poisson(17 * (2 * (1 - share)) ** power)
    sides = pl.DataFrame({"team_id": teams, "minutes": 95.0, "possession_share": share, "tackles": tackles})
    assert fit_power(sides, "tackles") == pytest.approx(power, abs=0.12)
    assert fit_power(sides.head(1), "tackles") == pytest.approx(USUAL_POWERS["tackles"])


def test_on_real_matches_adjusted_counts_do_not_follow_possession(whoscored_home):
    links = query(
        whoscored_home,
        "select corr(columns('padj_.*_per90'), possession_share) from team_ratings "
        "where matches > 10 group by league, season",
    )
    assert links.shape == (4, 4) and np.abs(links.to_numpy()).max() < 0.2


def test_a_count_is_whole_and_only_its_rate_has_an_interval(simulated_home):
    found = query(
        simulated_home,
        """select metric, is_count, count(low) > 0 as has_interval, bool_and(value = round(value)) as is_whole
        from player_metrics join metrics using (metric) group by all""",
    )
    counts = found.filter("is_count")
    assert {"goals", "shots", "assists", "tackles", "saves"} <= set(counts["metric"])
    assert counts["is_whole"].all()
    assert (found["has_interval"] != found["is_count"]).all()


# Opta also counts the odd foul in the air as a duel, and the odd save of what was no shot on target.
@pytest.mark.parametrize(
    ("ours", "optas", "tolerance"),
    [
        ("tackles", "tackleSuccessful", 0),
        ("interceptions", "interceptionsMade", 0),
        ("claims", "claimsHigh", 0),
        ("key_passes", "passesKey", 0.02),
        ("aerials_won", "aerialsWon", 0.02),
        ("aerial_duels", "aerialsTotal", 0.02),
        ("saves", "totalSaves", 0.02),
    ],
)
def test_counts_are_optas(beside_opta, ours, optas, tolerance):
    gap = (beside_opta[ours] - beside_opta[optas]).abs().sum()
    assert gap <= tolerance * beside_opta[optas].sum() and beside_opta[ours].sum() > 0


@pytest.fixture(scope="module")
def beside_opta(real_data, whoscored_home):
    rows = [
        {"match_id": int(file.stem), "player_id": player["playerId"]}
        | {name: sum(by_minute.values()) for name, by_minute in player["stats"].items()}
        for file in sorted((real_data / "whoscored/premier-league/2022-23").iterdir())[::8]
        for match in [json.loads(file.read_bytes())]
        for player in match["home"]["players"] + match["away"]["players"]
    ]
    ours = query(whoscored_home, "from player_match_ratings where season = '2022-23'")
    theirs = pl.DataFrame(rows, infer_schema_length=None).rename({"interceptions": "interceptionsMade"})
    return ours.join(theirs, on=["match_id", "player_id"]).fill_null(0)
