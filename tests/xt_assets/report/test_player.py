"""A player's profile and a comparison, in a real browser, say what the commands say."""

import csv

import duckdb
import pytest
from pytest import approx

from xt_assets.questions.database import Database, open_database
from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.recruitment.compare import CompareRequest, beyond_noise, by_metric, compare
from xt_assets.questions.recruitment.likeness import similar
from xt_assets.report.data import profiles
from xt_assets.report.parts import PARTS, PartScope
from xt_assets.report.reading import Digests
from xt_resources.ratings import BY_METRIC


@pytest.fixture(scope="module")
def database(home):
    with open_database(home) as opened:
        yield opened


def chosen(database, order):
    return database.query(f"from player_seasons order by {order}, player_id, season limit 1").records()[0]


def as_shown(value, metric):
    return approx(value, abs=0.51 / 10 ** BY_METRIC[metric].decimals)


def saved(reader, table):
    with reader.download(table).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_search_ignores_accents_and_leads_to_the_profile(reader, home, database):
    own = chosen(database, "season desc, player <> strip_accents(player) desc, minutes desc")
    [typed] = database.column("select lower(strip_accents($player))", {"player": own["player"]})
    assert typed != own["player"].lower()
    reader.open(home, "index.html").set(search=" ".join(reversed(typed.split())))
    reader.page.click(f"td >> text={own['player']}")
    reader.page.wait_for_selector(".rating")
    assert reader.text("h1") == own["player"]


def test_a_movers_profile_is_the_commands(reader, home, database):
    own = chosen(database, "len(team_ids) desc, minutes desc")
    answer = player(database, PlayerRequest(own["player_id"], season=own["season"]))
    reader.open(home, "player.html#id={player_id}&season={season}".format(**own))
    assert (reader.text("h1"), reader.text("#verdict")) == (own["player"], answer.verdict)
    assert ", then ".join(answer.frame("clubs")["team"]) in reader.text(".subject")

    ratings = reader.page.locator(".rating").evaluate_all(
        """rows => rows.map(row =>
            [row.dataset.metric, [...row.querySelectorAll("b, .estimate, em")].map(each => each.textContent)])"""
    )
    published = {row["metric"]: row for row in answer.records() if row["value"] is not None}
    assert len(ratings) == len(published)
    for metric, texts in ratings:
        row = published[metric]
        assert [None if text == "\N{EN DASH}" else float(text.replace("−", "-")) for text in texts] == [
            as_shown(row[name], metric) for name in ("value", "percentile", "estimate", "estimate_percentile")
        ]
    slices = reader.page.locator(".pizza circle + text").all_text_contents()
    assert sorted(map(int, slices)) == sorted(row["percentile"] for row in answer.shown)

    log, [totals] = saved(reader, "#matches")[::-1], answer.records("totals")
    for shown, match in zip(log, answer.records("matches"), strict=True):
        assert all(shown[name] == str(match[name]) for name in ("match_id", "team", "opponent", "result"))
        assert float(shown["xt"]) == approx(match["xt"], abs=0.00051)
    assert reader.text("#totals b >> nth=0") == str(totals["matches"])
    assert reader.page.locator("#shots .shot").count() == totals["shots"]
    assert reader.numbers("Passes", "#passing") == answer.frame("passing")["passes"].to_list()
    nearest = similar(database, PlayerRequest(own["player_id"], season=own["season"])).frame()
    assert reader.column("Player", "#similar") == nearest["player"].to_list()


def test_a_keeper_has_the_shots_faced_and_a_substitute_a_page(reader, home, database):
    answer = player(
        database, PlayerRequest(chosen(database, "role = 'goalkeeper' desc, minutes desc")["player_id"])
    )
    main = answer.main
    totals = answer.frame("totals").filter(season=main["season"]).row(0, named=True)
    reader.open(home, f"player.html#id={main['player_id']}")
    assert reader.page.input_value("[name=season]") == main["season"]
    assert reader.page.locator("#faced .shot").count() == totals["saves"] + totals["goals_conceded"]
    assert reader.page.locator("#faced .goal").count() == totals["goals_conceded"]

    own = chosen(database, "minutes")
    text = reader.open(home, "player.html#id={player_id}&season={season}".format(**own)).text("main")
    assert "Percentiles need over" in text and "Similar players" not in text and "NaN" not in text
    assert len(reader.column("Date", "#matches")) == own["matches"]
    assert "No such player" in reader.open(home, "player.html#id=nobody").text("#problem")


def test_a_comparison_is_the_commands(reader, home, database):
    own, keeper = (chosen(database, order) for order in ("role = 'winger' desc", "role = 'goalkeeper' desc"))
    nearest = similar(database, PlayerRequest(own["player_id"], season=own["season"])).records()[0]
    reader.open(home, "player.html#id={player_id}&season={season}".format(**own))
    reader.page.click("#similar >> text=Compare")
    reader.page.wait_for_selector("#rates table")
    reader.page.fill("#add input", f"{keeper['player']} {keeper['season']}")
    reader.page.press("#add input", "Enter")
    reader.page.wait_for_selector(".side >> nth=2")

    named = ["{player_id} {season}".format(**each) for each in (own, nearest, keeper)]
    for view, options in (("estimate", {"estimate": True}), ("all", {"all": True}), ("", {})):
        reader.page.click(f"#view [value='{view}']")
        rows, shown = (
            by_metric(compare(database, CompareRequest(named, **options))),
            saved(reader.settled(), "#rates"),
        )
        assert {row["metric"]: row["exceeds_noise"] for row in shown} == {
            metric: beyond_noise(sides) for metric, sides in rows.items()
        }
        values = [float(cell) for row in shown for cell in list(row.values())[1:4] if cell]
        assert values == approx([row["value"] for sides in rows.values() for row in sides.values()], abs=1e-5)
        bars = reader.page.locator("#figures rect + text").all_text_contents()
        percentiles = [row["percentile"] for sides in rows.values() for row in sides.values()]
        assert list(map(int, bars)) == [each for each in percentiles if each is not None]

    reader.page.click(".side >> nth=1 >> button")
    assert reader.settled().text("h1") == f"{own['player']} v {keeper['player']}"
    assert reader.page.url.count("id=") == 2


def test_similar_players_are_found_again_when_another_season_searched_changes(edited):
    home = edited("delete from player_seasons where league = 'simulated-south' and season = '2022-23'")
    [(span, widen)] = [(span, widen) for write, span, widen in PARTS if write is profiles.similar]
    with duckdb.connect(home.database) as connection:
        database = Database(connection)
        scope = PartScope("2022-23", "2022-23", ("simulated-north",), True)
        scopes = scope, widen(database, scope)
        before, after = (
            [Digests(database, {"layout": "one", "tables": tables}).of(span, each) for each in scopes]
            for tables in ({"player_ratings": {"simulated-south 2023-24": [rows]}} for rows in ("old", "new"))
        )
    assert before[0] == after[0] and before[1] != after[1]
