"""Random filters, put both to `xt top` and to the Players page."""

import io
import random
from datetime import timedelta
from urllib.parse import urlencode

import polars as pl
from polars.testing import assert_frame_equal

from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.positions import every_position
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.errors import XtError
from xt_resources.ratings import BY_METRIC

IN_ADDRESS = {"min_minutes": "minutes", "since": "from", "until": "to"}
WHO = ["rank", "player_id", "player", "team", "league", "season", "role", "matches", "min_minutes"]
FIGURES = {
    "estimate": ["estimate", "estimate_low", "estimate_high"],
    "change": [
        "previous_value",
        "change",
        "expected_change",
        "over_expected",
        "exceeds_noise",
        "previous_season",
    ],
}
# Follows a link, and saves the list without the wait for a download.
SAVED = """async (address) => {
    location.hash = address;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    await drawing;
    let saved;
    saveFile = (name, blob) => (saved = blob);
    find("#leaderboard .save").click();
    return saved.text();
}"""


def draw(chance, database, number):
    """Options of `xt top`, which it may refuse. Players who moved are the hard case, so their teams are favoured."""
    held = database.query("from coverage where matches_held > 0 order by league, season").records()
    own = chance.choice(held + [each for each in held if not each["is_tournament"]] * 2)
    beside = [
        each["league"] for each in held if each["season"] == own["season"] and not each["is_tournament"]
    ]
    teams = database.column(
        "select team_id from player_ratings where season = $season "
        "qualify league = $league order by count(*) over (partition by player_id) desc, team_id limit 40",
        {name: own[name] for name in ("league", "season")},
    )

    def day():
        return chance.choice([own, own, chance.choice(held)])["last_held"].date() - timedelta(
            chance.randrange(200)
        )

    start, end = sorted([day(), day()])
    windows = [{"since": start}, {"until": end}, {"since": start, "until": end}, {"last": 4, "until": end}]
    outlooks = [{"estimate": True}, {"in_league": chance.choice(held)["league"]}, *[{"change": True}] * 2]
    views = [*[{}] * 3, {"last": chance.choice([1, 3, 6, 99])}, *windows, *outlooks]
    view = views[number % len(views)]
    is_rate = view.keys() & {"change", "estimate", "in_league"}
    metrics = [metric for metric, rating in BY_METRIC.items() if metric == rating.per90 or not is_rate]
    several = chance.sample(beside, chance.randint(1, len(beside))) if beside else []
    sometimes = {
        "league": (0.5, chance.choice([[own["league"]], several])),
        "season": (0.6, own["season"]),
        "min_minutes": (0.5, chance.choice([0, 0, 90, 300])),
        "position": (0.3, str(chance.choice(every_position()))),
        "team": (0.2, chance.choice(teams)),
        chance.choice(["under", "max_age"]): (0.15, chance.randint(21, 30)),
        "min_age": (0.2, chance.randint(19, 26)),
    }
    options = {name: value for name, (share, value) in sometimes.items() if chance.random() < share}
    return {"metric": chance.choice([*metrics, *["possession_adjusted_xt_per90"] * 3]), **view, **options}


def _compare(saved, answer, options):
    expected = answer.frame().rename({"value": options["metric"]})
    assert saved.height == expected.height
    if expected.height:
        view = "estimate" if "in_league" in options else next(iter(options.keys() & FIGURES), None)
        figures = [options["metric"], "minutes", "low", "high", *FIGURES.get(view, [])]
        figures += (
            [name for name in ("age", "estimate") if expected[name].count() and name not in figures]
            if view != "change"
            else []
        )
        expected = expected.select(*WHO, *figures)
        saved = saved.with_columns(pl.col("^exceeds_noise$") == "true").select(expected.columns)
        assert_frame_equal(saved.cast(expected.schema), expected, rel_tol=1e-5, abs_tol=1e-5)


def compare_with_top(reader, home, seed, count):
    """Gives the options of each list that had rows."""
    chance, compared = random.Random(seed), []
    reader.open(home, "index.html")
    with open_database(home) as database:
        for number in range(count):
            options = draw(chance, database, number)
            try:
                answer = top(database, TopRequest(**options, limit=None))
            except XtError:
                continue
            named = {IN_ADDRESS.get(name, name): value for name, value in options.items()}
            address = urlencode(named | {"draw": number}, doseq=True)
            saved = pl.read_csv(
                io.StringIO(reader.page.evaluate(SAVED, address)), infer_schema=False, null_values=""
            )
            if "change" in options and "no change is shown" in reader.text("#caution"):
                assert not answer.records()
                continue
            try:
                _compare(saved, answer, options)
            except AssertionError as error:
                error.add_note(f"At index.html#{address}")
                raise
            compared += [options] * bool(saved.height)
    return compared
