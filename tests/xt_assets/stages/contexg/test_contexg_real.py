import polars as pl
import pytest

from tests.understat import features_of, readings, take
from xt_assets.stages.contexg.evaluation import held_out_forecasts, scores
from xt_assets.stages.contexg.features import by_team
from xt_assets.stages.contexg.from_events import deep_and_ppda
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.storage.home import Home


def test_all_of_understat_imports_and_contexg_beats_its_baselines_on_later_seasons(real_data, tmp_path):
    home = Home.locate(tmp_path).create()
    report = take(home, real_data / "understat")
    assert (report.added, report.problems) == (14885, [])
    features = features_of(home)
    assert set(features.drop_nulls("flag")["match_id"]) == {5274, 5615, 5894, 5959, 5999}

    matches, forecasts = held_out_forecasts(features)
    assert (matches["season"].min(), len(matches)) == ("2019-20", 5757)
    rps = dict(scores("contexg", matches, forecasts).filter(metric="rps").select("variant", "value").rows())
    assert rps["contexg"] < min(rps["xg"], rps["goals"])


@pytest.mark.parametrize(
    ("season", "league_file"),
    [("2022-23", "understat-samples/EPL_2022.json"), ("2020-21", "understat/league/EPL_2020.json")],
)
def test_deep_completions_and_ppda_from_events_agree_with_understats(
    real_data, tmp_path, season, league_file
):
    files = sorted((real_data / "whoscored/premier-league" / season).glob("*.json"))
    reading = read_matches((int(file.stem), file.read_bytes()) for file in files)
    home = Home.locate(tmp_path).create()
    take(home, real_data / league_file)
    (understat,) = readings(home).values()

    short = {
        "Manchester City": "Man City",
        "Manchester United": "Man Utd",
        "Wolverhampton Wanderers": "Wolves",
        "Sheffield United": "Sheff Utd",
    }
    keys = {"day": pl.col("kickoff").dt.date(), "club": pl.col("team").replace(short).str.head(6)}
    ours = by_team(reading.results).join(deep_and_ppda(reading.events), on=["match_id", "team_id"])
    theirs = by_team(understat.matches, "deep", "ppda")
    both = ours.with_columns(**keys).join(theirs.with_columns(**keys), on=list(keys))
    assert len(both) == 2 * len(files)
    deep = both.select(pl.corr("deep", "deep_right")).item()
    ppda = both.select(pl.corr(pl.col("ppda").log(), pl.col("ppda_right").log())).item()
    print(f"{season}: deep completions {deep:.3f}, log PPDA {ppda:.3f}, over {len(both)} team-matches")
    assert deep >= 0.9
    assert ppda >= 0.95
