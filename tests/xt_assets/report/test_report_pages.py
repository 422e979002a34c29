"""The report in a real browser, checked against the database."""

import csv

import duckdb
import polars as pl
import pytest
from pytest import approx

from tests.command import query, xt_rows
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.match import match as read_match
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.top import top as read_top
from xt_assets.report.scores import explained_scores
from xt_assets.report.site import write_report
from xt_resources.ratings import BY_METRIC

PAGES = ("index.html", "passing.html", "teams.html", "round.html", "matrix.html", "scores.html")
LATEST = "(select max(season) from coverage)"
NAMES = ("<script>alert(1)</script>", "=1+1", "$x^$", '"><img src=x onerror=alert(1)>$$')


def last_match(home):
    return query(home.root, "from matches order by kickoff desc, match_id limit 1").row(0, named=True)


def with_report(home):
    write_report(home, [last_match(home)["match_id"]])
    return home


@pytest.fixture(scope="module")
def home(edited):
    return with_report(edited())


def test_the_leaderboard_is_the_databases_and_counts_each_leagues_top_25(reader, home):
    board = query(
        home.root, f"from leaderboards where metric = 'xt_per90' and season = {LATEST} order by rank"
    )
    reader.open(home, "index.html")
    assert reader.column("Player") == board["player"][:25].to_list()
    assert reader.numbers("xT per 90") == approx(board["value"][:25].to_list(), abs=0.00051)
    assert f"{board.height} players over {board['min_minutes'][0]} minutes" in reader.text(".caption")
    assert board["matrix_id"][0] in reader.text(".caption")
    counts = query(
        home.root, f"from league_comparisons where season = {LATEST} order by players_in_top_25 desc"
    )
    assert (
        list(map(int, reader.page.locator(".chip b").all_inner_texts()))
        == counts["players_in_top_25"].to_list()
    )

    saved = pl.read_csv(reader.download())
    assert saved["rank", "player_id"].rows() == board["rank", "player_id"].rows()
    assert saved["xt_per90"].to_list() == approx(board["value"].to_list(), abs=1e-9)
    assert "Simulated" in saved["credit"][0]


def test_filters_agree_with_xt_top_and_sorting_and_links_keep_them(reader, home):
    league, season = query(home.root, "select league, season from coverage order by season, league").row(0)
    options = ("--league", league, "--season", season, "--metric", "carry_xt_per90", "--min-minutes", 300)
    top = pl.DataFrame(xt_rows(home.root, "top", *options, "--limit", 999))
    reader.open(home, "index.html").set(season=season, league=league, metric="carry_xt_per90", minutes=300)
    assert reader.column("Player") == top["player"][:25].to_list()

    reader.page.click("th:has-text('Mins')")
    wingers = top.filter(role="winger").sort("minutes", descending=True)
    reader.set(position="winger")
    assert reader.numbers("Mins") == approx(wingers["minutes"][:25].to_list(), abs=0.51)

    team = wingers["team"][0]
    reader.page.select_option("[name=team]", label=team)
    expected = set(wingers.filter(pl.col("team").str.contains(team, literal=True))["player"])
    assert set(reader.settled().column("Player")) == expected
    assert set(reader.open(home, reader.page.url.rsplit("/", 1)[1]).column("Player")) == expected


def test_a_players_line_in_a_league_or_a_team_counts_what_was_done_there_as_in_xt_top(reader, edited):
    # Two teams' busiest players become one, who has changed league.
    spells = f"from player_ratings where season = {LATEST} group by league"
    busiest = f"select arg_max(player_id, minutes) as player_id {spells}"
    home = edited(
        f"create table moved as select min(player_id) as mover, max(player_id) as other from ({busiest})",
        *(
            f"update {table} set player_id = mover from moved where player_id = other"
            for table in ("player_ratings", "rating_sums", "player_league_metrics")
        ),
        *(
            f"delete from {table} using moved where player_id = other"
            for table in ("player_seasons", "player_metrics")
        ),
    )
    write_report(home)
    spells = query(home.root, f"from player_ratings, moved where player_id = mover and season = {LATEST}")
    assert spells["league"].n_unique() == 2
    for spell in spells.iter_rows(named=True):
        for name, value in (("league", spell["league"]), ("team", spell["team_id"])):
            with open_database(home) as database:
                expected = read_top(database, Ranking("shots", limit=None, **{name: value})).frame()
            saved = pl.read_csv(reader.open(home, f"index.html#metric=shots&{name}={value}").download())
            assert (
                saved["rank", "player_id", "team", "shots"].rows()
                == expected["rank", "player_id", "team", "value"].rows()
            )
            assert saved.filter(player_id=spell["player_id"])["shots"].item() == spell["shots"]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (-0.004, -0.001, "better"),
        (-0.004, 0.0001, "neither clearly"),
        ("null", "null", "neither clearly"),
        (0.001, 0.002, "worse"),
    ],
)
def test_contexg_is_said_to_beat_xg_only_if_the_whole_interval_shows_it(low, high, verdict):
    with duckdb.connect() as connection:
        connection.execute(
            "create table player_metrics (matrix_id text); create table model_scores as "
            "select 'contexg' as model, 'rps' as metric, -0.002 as value, "
            f"{low}::double as low, {high}::double as high, "
            "300 as n, unnest(['contexg', 'contexg - xg', 'contexg - goals']) as variant"
        )
        [model] = explained_scores(Database(connection), {"models": {}, "scores": {}})
    assert f"forecast results {verdict}" in model["finding"]


def test_a_page_says_what_it_covers_and_credits_only_that(reader, edited):
    home = edited(
        "update coverage set matches_expected = 380",
        "insert into staging.understat_holdings by name "
        "select * replace ('understat' as source, 'Data: Understat.' as credit) from staging.holdings",
        *(f"update {table} set source = 'understat'" for table in ("contexg_matches", "contexg_teams")),
    )
    write_report(home)
    match = last_match(home)
    footer = reader.open(home, f"index.html#league={match['league']}").text("footer")
    assert f"{match['season']}: 56 of 380 matches, up to {match['kickoff']:%Y-%m-%d}." in footer
    assert footer.count("of 380") == 1 and "Understat" not in reader.text()
    text = reader.open(home, "teams.html#table=contexg").text()
    assert "Data: Understat." in text and "Simulated data" not in text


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


def test_passing_filters_by_third(reader, home):
    expected = query(
        home.root,
        f"select sum(completed - expected_completed) as surplus from passing_ratings where season = {LATEST} "
        "and third = 'attacking' group by player_id having sum(passes) > 20 order by 1 desc limit 25",
    )
    reader.open(home, "passing.html").set(third="attacking", metric="over_expected", minutes=0, passes=20)
    assert reader.numbers("Over expected") == approx(expected["surplus"].to_list(), abs=0.051)


@pytest.mark.parametrize(
    ("controls", "title", "figure"),
    [
        ("table=threat", "xT difference", "xt_per90 - xt_conceded_per90 from team_ratings where true"),
        (
            "table=contexg",
            "contexG difference",
            "(contexg_for - contexg_against) / matches from contexg_teams where true",
        ),
        (
            "table=passing&third=middle",
            "Over expected per 100",
            "completed_over_expected_per100 from team_passing_ratings where third = 'middle'",
        ),
    ],
)
def test_team_tables(reader, home, controls, title, figure):
    expected = query(home.root, f"select team, {figure} and season = {LATEST} order by 2 desc")
    reader.open(home, f"teams.html#{controls}")
    assert reader.column("Team") == expected["team"].to_list()
    assert reader.numbers(title) == approx(expected[:, 1].to_list(), abs=0.051)


def test_the_round_has_every_team_once_with_its_figures(reader, home):
    match = last_match(home)
    reader.open(home, "round.html")
    teams = query(home.root, f"select team from team_ratings where season = {LATEST}")["team"]
    assert sorted(reader.page.locator(".score span").all_inner_texts()) == sorted(teams)
    card = reader.page.locator(".card", has_text=f"match {match['match_id']}")
    sides = query(
        home.root, "from team_match_ratings where match_id = ? order by not is_home", match["match_id"]
    )
    contexg = query(
        home.root,
        "select home_contexg, away_contexg from contexg_matches where match_id = ?",
        match["match_id"],
    )
    assert card.locator(".score b").inner_text() == f"{match['home_goals']}–{match['away_goals']}"
    shown = list(map(float, card.locator(".reading b").all_inner_texts()))
    assert shown == approx([*sides["xg"], *contexg.row(0), *sides["xt"]], abs=0.0051)
    card.get_by_text("Match report").click()
    reader.page.wait_for_selector(".chain")


@pytest.mark.parametrize("width", [1280, 375])
def test_the_slider_and_two_clicks_value_a_move_on_the_right_flank(reader, home, width):
    league = last_match(home)["league"]
    reader.page.set_viewport_size({"width": width, "height": 900})
    reader.open(home, "matrix.html").set(recipe="singh", scope=league)
    for x, y in ((68, 3), (95, 31)):
        pitch = reader.page.locator("#surface .lines > rect").first
        pitch.scroll_into_view_if_needed()
        box = pitch.bounding_box()
        # Attacking to the right, the right touchline is at the bottom; attacking up, it is on the right.
        across, down = (x / 105, 1 - y / 68) if width > 700 else (1 - y / 68, 1 - x / 105)
        reader.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        reader.settled()
    for horizon in (2, 5):
        start, end = query(
            home.root,
            "select xt_horizons.xt from xt_horizons inner join xt_matrices using (matrix_id, zone) "
            "where recipe = 'singh' and scope = ? and horizon = ? "
            "and (68 between x0 and x1 and 3 between y0 and y1 "
            "or 95 between x0 and x1 and 31 between y0 and y1) order by x0",
            *(league, horizon),
        )["xt"]
        shown = reader.set(horizon=horizon).page.locator("#move b, #move strong").all_inner_texts()
        assert list(map(float, shown)) == approx([start, end, end - start], abs=0.000051)


def test_a_match_page(reader, home):
    match_id = last_match(home)["match_id"]
    reader.open(home, f"match-{match_id}.html")
    sides = query(home.root, "from team_match_ratings where match_id = ? order by not is_home", match_id)
    ends = reader.page.evaluate(
        """Bokeh.documents.flatMap((doc) => doc.roots()[0].renderers)
            .filter((each) => each.glyph.type === "Line").map((each) => each.data_source.data.y.at(-1))"""
    )
    assert ends == approx([*sides["xt"], *sides["xg"]], abs=0.0001)

    away = query(
        home.root,
        "from player_match_ratings where match_id = ? and team_id = ?",
        match_id,
        sides["team_id"][1],
    )
    assert dict(
        zip(reader.column("Player", "#away"), reader.numbers("Carry xT", "#away"), strict=True)
    ) == approx(dict(away["player", "carry_xt"].rows()), abs=0.00051)
    with open_database(home) as database:
        chains = read_match(database, match_id).records("chains")
    drawn = reader.page.locator(".chain").evaluate_all(
        "all => all.map((each) => Number(each.dataset.possession))"
    )
    assert drawn == [chain["possession_no"] for chain in chains]
    assert f"xGChain {chains[0]['open_play_xg']:.2f}" in reader.text("#chains")
    assert "without crosses" in reader.text("#rated")
    assert f"1 match on {last_match(home)['kickoff']:%Y-%m-%d}" in reader.text("footer")

    backs = query(
        home.root, "from appearances where match_id = ? and position = 'full-back' and started", match_id
    )
    assert backs.height and reader.page.locator("#networks .spot").count() == 22
    for player_id, side in backs["player_id", "side"].rows():
        is_low = float(reader.page.get_attribute(f"[data-player='{player_id}']", "cy")) > 34
        assert is_low == (side == "right")


def test_every_score_is_shown_and_explained(reader, home):
    scores = query(home.root, "from model_scores")
    reader.open(home, "scores.html")
    assert reader.page.locator(".scores td[title]").count() == scores.height > 0
    assert reader.page.locator(".scores th.number").count() == reader.page.locator("dd").count()
    auc = scores.filter(model="xg", variant="fitted", metric="auc")["value"].item()
    assert f"{auc:.0%} of the time" in reader.text("#xg")
    assert f"{auc:.3f}" in reader.text("#xg table")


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
    player_id, player = query(home.root, "select player_id, player from player_seasons").row(0)
    reader.page.set_viewport_size({"width": 375, "height": 700})
    for page in (*PAGES, f"match-{match['match_id']}.html", f"player.html#id={player_id}"):
        reader.open(home, page)
        assert reader.page.locator("body script, img").count() == 0
        assert "Simulated data" in reader.text("header")
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 375, page
        if page not in ("matrix.html", "scores.html"):
            assert sum(name in reader.text() for name in NAMES) >= (1 if "#" in page else 3), page
    assert reader.text("h1") == player

    with reader.open(home, "index.html").download().open(encoding="utf-8-sig", newline="") as file:
        assert {row["player"] for row in csv.DictReader(file)} == {*NAMES, "'=1+1"} - {"=1+1"}


def test_a_league_with_two_matches_cannot_top_the_ranking(reader, edited):
    young = "league = (select min(league) from coverage)"
    home = edited(
        f"update coverage set min_minutes = 5, matches_held = 2 where {young}",
        f"update player_seasons set minutes = 95 where {young}",
        f"update team_ratings set matches = 1, xt_per90 = 9 where {young}",
    )
    write_report(home)
    assert reader.open(home, "index.html").page.locator(".chip b").all_inner_texts() == ["25", "0"]
    assert "2 of 56" in reader.text(".caption")
    assert reader.open(home, "teams.html").column("#") == [*"12345678", *"–" * 8]


def test_understat_alone_has_contexg_tables_and_a_credit(reader, edited):
    home = edited(
        "insert into staging.understat_holdings select * replace ('understat' as source, 'Data: Understat.' as credit) "
        "from staging.holdings",
        ("update {table} set source = 'understat'", "source"),
        ("delete from {table}", "matrix_id"),
        ("delete from {table}", "player_id"),
        *(f"delete from {table}" for table in ("coverage", "matches", "model_scores", "model_calibration")),
    )
    write_report(home)
    for page in (*PAGES, "player.html#id=1"):
        assert "Data: Understat." in reader.open(home, page).text("footer")
        assert reader.page.is_visible(".notice:visible") != page.startswith(("index", "teams", "round")), page
    assert len(reader.open(home, "index.html").numbers("contexG difference")) == 16
    assert (
        reader.open(home, "round.html").page.locator(".reading span").all_inner_texts()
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
        )
    )
    assert "xt evaluate" in reader.open(home, "scores.html").text()
    assert len(reader.open(home, "passing.html").numbers("Completed %")) == 25
    for page in ("teams.html#table=passing", "round.html", f"match-{last_match(home)['match_id']}.html"):
        text = reader.open(home, page).text()
        assert not any(word in text for word in ("NaN", "null", "undefined")), page
    assert reader.page.locator(".reading span").all_inner_texts() == ["xT"]


def test_an_imported_matrix_has_no_horizons_and_leagues_own_matrices_are_not_ranked_together(reader, edited):
    home = edited(
        "update xt_recipes set scope = 'imported', matches = null where recipe = 'singh' and scope = 'pooled'",
        "delete from xt_horizons where matrix_id like 'singh%'",
        "update team_ratings set matrix_id = league",
    )
    write_report(home)
    reader.open(home, "matrix.html#recipe=singh&scope=imported&horizon=2&from=95_31")
    zone = "from xt_matrices where 95 between x0 and x1 and 31 between y0 and y1"
    expected = query(home.root, f"{zone} and recipe = 'singh' and scope = 'pooled'")["xt"].item()
    assert float(reader.text("#move b")) == approx(expected, abs=0.000051)
    assert reader.page.is_disabled("[name=horizon]")

    assert set(reader.open(home, "teams.html").column("#")) == {"–"}
    assert reader.set(league=last_match(home)["league"]).column("#") == [*"12345678"]
