"""Shortlists and facts on the site, in a real browser, against `xt shortlist` and `xt top`."""

import io
import random
from urllib.parse import urlencode

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.command import query
from tests.leaderboards import SAVED
from tests.reader import with_report
from xt_assets.questions.database import ask, open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.positions import every_position
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.recruitment.shortlist import shortlist
from xt_resources.errors import XtError
from xt_resources.settings.shortlists import read_terms

PARTS = ("players.seasons", "players.filters", "profiles", "shortlists")
IN_ADDRESS = {"min_minutes": "minutes", "sort": "metric"}
FACT_TESTS = (
    *("market_value <= 20m", "market_value > 5,000k", "contract_until < 2026", "contract_until >= 2025-06"),
    *("agent = nunez", "agent != Ash"),
)
SECRET = "Zzyzx"


def listed_fact(fact, kind, value, season="", is_public=True):
    """A statement that gives most players a fact, as a user's list would. `value` is SQL on their number `n`."""
    return f"""insert into player_facts by name
        select player_id, '{fact}' as fact, 'list' as origin, '{season}' as season, '{kind}' as kind,
            ({value})::text as value, {is_public} as is_public, -{season[:4] or 0} as precedence
        from (select player_id, (hash(player_id, '{fact}{season}') % 60)::integer as n from players) where n > 4"""


@pytest.fixture(scope="module")
def site(edited):
    home = edited(
        *(listed_fact("market_value", "money", "n * 1000000", season) for season in ("2022-23", "2023-24")),
        listed_fact("foot", "text", "['left', 'right', 'both'][n % 3 + 1]"),
        listed_fact("contract_until", "date", "make_date(2024 + n % 4, 6, 30)"),
        listed_fact("agent", "text", "['Núñez', 'Ash', 'Ash / Núñez'][n % 3 + 1]"),
        listed_fact("private_note", "text", f"'{SECRET}'", is_public=False),
    )
    return with_report(home, *PARTS)


def names_shown(reader):
    return reader.page.locator("td.name > a").all_inner_texts()


def draw(chance, players):
    """Options of `xt shortlist`, which it may refuse. Players who moved are the hard case, so they come first."""
    own = chance.choice(chance.choice([players[:6], players]))
    rate = chance.choice(["xt_per90", "risk_per90", "xa_per90", "possession_adjusted_xt_per90"])
    sometimes = {
        "like": (0.6, str(own["player_id"])),
        "season": (0.5, chance.choice(["2022-23", "2023-24"])),
        "league": (0.4, [own["league"]]),
        "team": (0.1, str(own["team_ids"][-1])),
        "position": (0.3, str(chance.choice(every_position()))),
        "min_minutes": (0.4, chance.choice([0, 90, 700])),
        "under": (0.3, chance.randint(24, 31)),
        "foot": (0.3, chance.choice(["left", "right,both"])),
        "where": (0.4, [chance.choice(FACT_TESTS)]),
        "observed": (0.4, True),
        "sort": (0.3, chance.choice([rate, "shots"])),
        chance.choice(["min_percentile", "max_percentile"]): (0.4, [f"{rate}={chance.randint(30, 70)}"]),
        chance.choice(["min_value", "max_value"]): (0.2, [chance.choice(["shots=5", "xt_per90=0.08"])]),
    }
    options = {name: value for name, (share, value) in sometimes.items() if chance.random() < share}
    if "like" in options:
        options |= {"like_season": own["season"]} if chance.random() < 0.5 else {}
        options |= {"max_distance": 1.3} if chance.random() < 0.3 else {}
    return options


def compare_with_shortlist(reader, home, options_drawn):
    """Gives the options of each list that had rows."""
    compared = []
    reader.open(home, "shortlist.html")
    with open_database(home) as database:
        for number, options in enumerate(options_drawn):
            terms = options | {"limit": None}
            if season := terms.pop("like_season", None):
                terms["like"] += f" {season}"
            try:
                expected = shortlist(database, read_terms(terms)).frame().drop("is_age_exact")
            except XtError:
                continue
            named = {
                IN_ADDRESS.get(name, name): 1 if value is True else value for name, value in options.items()
            }
            address = urlencode(named | {"draw": number}, doseq=True)
            saved = pl.read_csv(
                io.StringIO(reader.page.evaluate(SAVED, address)), infer_schema=False, null_values=""
            )
            try:
                assert saved.height == expected.height
                if expected.height:
                    expected = expected.cast({pl.Date: pl.String}).with_columns(
                        pl.col(pl.String).replace("", None)
                    )
                    saved = saved.select(expected.columns).cast(expected.schema)
                    assert_frame_equal(saved, expected, rel_tol=1e-5, abs_tol=1e-6)
                    compared.append(options)
            except AssertionError as error:
                error.add_note(f"At shortlist.html#{address}")
                raise
    return compared


def test_random_filters_give_the_rows_of_xt_shortlist(reader, site):
    players = query(
        site.root, "from player_seasons where minutes > 300 order by len(team_ids) desc, player_id, season"
    ).to_dicts()
    chance = random.Random(1)
    compared = compare_with_shortlist(reader, site, [draw(chance, players) for _ in range(36)])
    used = {name for options in compared for name in options}
    assert len(compared) > 22
    assert used >= {"like", "like_season", "league", "position", "under", "foot", "where", "observed", "sort"}
    assert used >= {"min_minutes", "max_distance", "min_percentile", "max_percentile"}


def test_a_scout_goes_from_a_profile_to_a_shortlist_with_the_controls_alone(reader, site):
    own = query(
        site.root, "from player_seasons where role = 'winger' order by season desc, minutes desc"
    ).row(0, named=True)
    reader.open(site, f"player.html#id={own['player_id']}")
    assert "Market value" in reader.text("#facts") or "Contract until" in reader.text("#facts")
    reader.page.click("#shortlist")
    reader.page.wait_for_url("**/shortlist.html*")
    reader.settled().set(max_age=30, foot="left,both")
    for subject, sign, value in (("market_value", "<=", "50m"), ("percentile xt_per90", ">=", "20")):
        reader.page.select_option("#test-subject", subject)
        reader.page.select_option("#test-sign", sign)
        reader.page.fill("#test-value", value)
        reader.page.press("#test-value", "Enter")
        reader.settled()
    terms = {"like": own["player_id"], "under": 31, "foot": "left,both", "min_percentile": {"xt": 20}}
    expected = ask(site, shortlist, read_terms(terms | {"where": "market_value <= 50m"})).frame()
    assert reader.text("h1") == f"Players like {own['player']}"
    assert names_shown(reader) == expected["player"].to_list() != []
    assert reader.numbers("Listed age") == expected["age"].to_list()

    reader.page.get_by_role("button", name="Market value at most 50m").click()
    assert (
        names_shown(reader.settled()) == ask(site, shortlist, read_terms(terms)).frame()["player"].to_list()
    )


def test_a_leaderboard_is_filtered_by_facts_as_xt_top_is(reader, site):
    saved = pl.read_csv(
        reader.open(site, "index.html#season=2022-23&foot=left&where=market_value+<+30m").download()
    )
    asked = TopRequest(season="2022-23", foot="left", where="market_value < 30m", limit=None)
    columns = ["rank", "player_id", "foot", "market_value"]
    assert saved[columns].rows() == ask(site, top, asked).frame()[columns].rows() != []
    assert "foot is unknown" in reader.text("#caution")
    said = reader.open(site, "index.html#where=private_note=x&where=market_value<cheap").text("#instead")
    assert said.count("cannot be made here") == 2 and "where" not in reader.page.url


def test_a_private_fact_is_nowhere_in_the_site_and_one_made_private_goes_at_once(edited):
    def holds(word):
        return any(
            word in file.read_text("utf-8") for file in (home.root / "report").rglob("*") if file.is_file()
        )

    home = edited(
        listed_fact("private_note", "text", f"'{SECRET}'", is_public=False),
        listed_fact("agent", "text", "'Quux'"),
    )
    with_report(home, "shortlists")
    assert holds("Quux") and not holds(SECRET) and not holds("private_note")
    with duckdb.connect(home.database) as connection:
        connection.execute("update player_facts set is_public = false where fact = 'agent'")
    with_report(home, "shortlists")
    assert not holds("Quux")
