import polars as pl
import pytest

from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.teams.threat_map import threat_map


@pytest.mark.parametrize("last", [None, 3])
def test_the_zones_add_up_to_the_teams_threat_on_each_side_of_the_pitch(database, last):
    subject = find_subject(database, "team", database.column("select min(team_id) from team_ratings")[0])
    answer = threat_map(database, subject, last)
    zones = answer.frame()
    played = database.frame("from matches order by kickoff").filter(
        pl.col("match_id").is_in(subject.match_ids)
    )
    played = played.tail(last or played.height)
    threat = database.frame("from team_threat").filter(
        pl.col("match_id").is_in(played["match_id"].to_list()), team_id=subject.id, phase="open_play"
    )
    nineties = played["minutes"].sum() / 90
    assert zones.height == 30 and answer.caption.held[0].matches_used == played.height
    for zone, rating in (("created_per90", "xt"), ("conceded_per90", "xt_conceded")):
        by_flank = threat.group_by("flank").agg(
            xt=(pl.col(rating) + pl.col(f"cross_{rating}")).sum() / nineties
        )
        assert zones[zone].sum() == pytest.approx(by_flank["xt"].sum())
        # The map's outer lane lies within that flank, and the two outer lanes cover it.
        left = by_flank.filter(flank="left")["xt"].item()
        assert (
            zones.filter(pl.col("y_min") > 50)[zone].sum()
            <= left
            <= zones.filter(pl.col("y_min") > 40)[zone].sum()
        )
    assert zones["league_created_per90"].to_list() == zones["league_conceded_per90"].to_list()[::-1]
