"""What holds on every page, in a real browser."""

import csv

from PIL import Image

from tests.command import query
from tests.reader import last_match, with_report
from xt_assets.report.frame import NAVIGATION
from xt_assets.report.site import write_report

PAGES = tuple(NAVIGATION)
NAMES = ("<script>alert(1)</script>", "=1+1", "$x^$", '"><img src=x onerror=alert(1)>$$')


def test_a_page_says_what_it_covers_and_credits_only_that(reader, edited):
    home = edited(
        "update coverage set matches_expected = 380",
        "insert into staging.understat_holdings by name "
        "select * replace ('understat' as source, 'Data: Understat.' as credit) from staging.holdings",
        *(f"update {table} set source = 'understat'" for table in ("contexg_matches", "contexg_teams")),
    )
    with_report(home, "players", "teams.lists", "teams.who_has_a_report")
    match = last_match(home)
    footer = reader.open(home, f"index.html#league={match['league']}").text("footer")
    assert f"{match['season']}: 56 of 380 matches, up to {match['kickoff']:%Y-%m-%d}." in footer
    assert footer.count("of 380") == 1 and "Understat" not in reader.text()
    assert "Models: fitted on this home's own" in footer
    text = reader.open(home, "teams.html#table=contexg").text()
    assert "Data: Understat." in text and "Simulated data" not in text


def test_the_search_box_finds_a_player_in_an_earlier_season_and_the_theme_lasts(reader, home):
    player_id, player, season = query(
        home.root, "select player_id, player, season from player_seasons order by season, minutes desc"
    ).row(0)
    reader.open(home, "glossary.html").page.click("#theme")
    reader.page.fill("#finder input", f"{player.upper()} {season}")
    reader.page.keyboard.press("Enter")
    reader.page.wait_for_url(f"**/player.html#id={player_id}&season={season}")
    assert reader.settled().text("h1") == player
    assert reader.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_hostile_names_stay_text_and_fit_a_phone(reader, edited):
    names = ", ".join(f"'{name}'" for name in NAMES)
    home = with_report(
        edited(
            *(
                (f"update {{table}} set {column} = [{names}][(hash({column}) % 4)::int + 1]", column)
                for column in ("player", "team", "home_team", "away_team")
            )
        )
    )
    match = last_match(home)
    players = query(
        home.root, "select player_id, player from player_seasons order by minutes desc, player_id"
    )
    (player_id, player), other = players.row(0), players["player_id"][1]
    own = (
        f"team.html#id={match['home_team_id']}",
        f"compare.html#id={player_id}&id={other}",
        f"player.html#id={player_id}",
    )
    reader.page.set_viewport_size({"width": 375, "height": 700})
    for page in (*PAGES, f"match-{match['match_id']}.html", *own):
        reader.open(home, page)
        assert reader.page.locator("body script, img").count() == 0
        assert "Simulated data" in reader.text("footer")
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 375, page
        if page not in ("matrix.html", "scores.html", "glossary.html"):
            assert sum(name in reader.text() for name in NAMES) >= (1 if "#" in page else 3), page
    assert reader.text("h1") == player
    reader.page.fill("#finder input", "onerror")
    assert NAMES[3] in reader.page.locator("[role=option]").first.inner_text()
    with reader.page.expect_download() as saved:
        reader.page.locator("figure .save").first.click()
    assert Image.open(saved.value.path()).width == 1600 and "<" not in saved.value.suggested_filename

    with reader.open(home, "index.html").download().open(encoding="utf-8-sig", newline="") as file:
        assert {row["player"] for row in csv.DictReader(file)} == {*NAMES, "'=1+1"} - {"=1+1"}


def test_understat_alone_has_contexg_tables_and_a_credit(reader, edited):
    home = edited(
        "insert into staging.understat_holdings select * replace ('understat' as source, 'Data: Understat.' as credit) "
        "from staging.holdings",
        "insert into understat_matches by name select league, season, match_id, kickoff, true as is_played, "
        "false as has_shots, columns('^(home|away)_(team_id|team|goals|xg)$') from contexg_matches",
        ("update {table} set source = 'understat'", "source"),
        *(f"update staging.{table} set has_events = false" for table in ("schedule", "formats")),
        ("delete from {table}", "matrix_id"),
        ("delete from {table}", "player_id"),
        *(f"delete from {table}" for table in ("coverage", "matches", "model_scores", "model_calibration")),
        combine=True,
    )
    write_report(home)
    for page in (*PAGES, "player.html#id=1"):
        assert "Data: Understat." in reader.open(home, page).text("footer")
        assert reader.page.is_visible(".notice:visible") != page.startswith(
            ("index", "teams", "round", "table", "glossary")
        ), page
    assert len(reader.open(home, "index.html").numbers("contexG difference")) == 16
    assert (
        reader.open(home, "round.html").page.locator(".measure span").all_inner_texts()
        == ["xG", "contexG"] * 8
    )


def test_before_any_model_but_xt_is_fitted(reader, edited):
    home = with_report(
        edited(
            *((f"update {{table}} set {name} = null", name) for name in ("open_play_xg", "xg_chain")),
            *(
                f"update {table} set xg = null"
                for table in ("actions", "team_match_ratings", "player_match_ratings")
            ),
            *(
                f"update {table} set expected_completed = null"
                for table in ("passing_ratings", "team_passing_ratings")
            ),
            *(f"delete from {table}" for table in ("contexg_matches", "contexg_teams", "model_scores")),
            combine=True,
        )
    )
    assert "xt evaluate" in reader.open(home, "scores.html").text()
    assert len(reader.open(home, "passing.html").numbers("Completed %")) == 25
    for page in ("teams.html#table=passing", "round.html", f"match-{last_match(home)['match_id']}.html"):
        text = reader.open(home, page).text()
        assert not any(word in text for word in ("NaN", "null", "undefined")), page
    assert reader.page.locator("[data-figure$=xg], #xg").count() == 0 < reader.page.locator("#xt").count()
