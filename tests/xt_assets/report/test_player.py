"""A player's profile, in a real browser."""

from pytest import approx

from tests.command import query
from tests.reader import LATEST
from xt_assets.report.site import write_report
from xt_resources.ratings import BY_METRIC


def test_search_ignores_accents_and_leads_to_the_profile(reader, edited):
    chosen = f"(select arg_max(player_id, minutes) from player_seasons where season = {LATEST})"
    home = edited((f"update {{table}} set player = 'Martín Ødegaard' where player_id = {chosen}", "player"))
    write_report(home)
    assert reader.open(home, "index.html").set(search="odegaard martin").column("Player") == [
        "Martín Ødegaard"
    ]
    reader.page.click("text=Martín Ødegaard")
    reader.page.wait_for_selector(".rating")
    profile = query(home.root, f"from player_profiles where player_id = {chosen} and season = {LATEST}")
    assert reader.text("h1") == "Martín Ødegaard"
    reader.page.click("summary")
    for metric, value, percentile in profile["metric", "value", "percentile"].drop_nulls("value").rows():
        *_, shown, placed = reader.text(f"[data-metric={metric}]").replace("−", "-").split()
        assert (float(shown), float(placed)) == (
            approx(value, abs=0.51 / 10 ** BY_METRIC[metric].decimals),
            percentile,
        )
