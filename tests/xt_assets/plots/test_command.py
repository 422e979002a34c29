"""`xt plot`, run in this process, as Matplotlib is slow to start."""

import re
import shutil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import duckdb
import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from PIL import Image
from typer.main import get_command
from typer.testing import CliRunner

from tests.command import query, xt
from tests.xt_assets.plots.tidiness import faults
from xt_assets.cli import make_app
from xt_assets.cli.commands.plot import plot as plots
from xt_assets.plots.request import SHAPES
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import DARK, LIGHT
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.seals import is_ours

OF_A_LEAGUE = ("table", "points", "forecast", "race")
NO_MATRIX = (*OF_A_LEAGUE, "shots", "heatmap", "passing", "contexg", "calibration")
NO_PITCH = (
    *OF_A_LEAGUE,
    "scatter",
    "rolling",
    "timeline",
    "momentum",
    "pizza",
    "round",
    "profile",
    "compare",
    "leaderboard",
    "contexg",
    "calibration",
)
# Simulated matches have no pressure, so `stages/pressure/test_published.py` draws these.
OF_PRESSURE = ("frame", "pressure", "line-breaks")
KINDS = [command.name for command in plots.registered_commands if command.name not in OF_PRESSURE]
HOSTILE = ["<script>alert(1)</script>", "=1+1", "$x^$", "../../\\frac{&\x07"]


def plot(home, *arguments):
    done = CliRunner().invoke(plots, [*map(str, arguments), "--home", str(home)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return Path(done.stdout.strip())


def svg_text(path):
    tree = ElementTree.parse(path)
    assert not tree.findall(".//{*}script")
    return " ".join(text.text for text in tree.findall(".//{*}text"))


@pytest.fixture(scope="module")
def star(simulated_home):
    """The latest season's best player, and a match in which they started and scored."""
    return query(
        simulated_home,
        "from leaderboards inner join appearances using (league, season, player_id, player) "
        "semi join (from actions where shot_result = 'goal') using (match_id, player_id) "
        "where metric = 'xt_per90' and started order by season desc, rank, match_id",
    ).row(0, named=True)


def arguments(kind, star):
    match = [star["match_id"]]
    names = {
        "difference": ["singh", f"calibrated:{star['league']}"],
        "timeline": match,
        "shots": match,
        "chain": match,
        "momentum": match,
        "pizza": [star["player_id"]],
        "heatmap": ["--player", star["player_id"]],
        "threat": [star["team_id"]],
        "network": [star["team_id"], "--match", *match],
        "player": [star["player_id"]],
        "profile": [star["player_id"]],
        "dossier": [star["player_id"]],
        "compare": [star["player_id"], "--season", "2022-23", "--season", "2023-24"],
        "passing": ["--player", star["player_id"]],
        "scatter": ["xt_per90", "xg_per90"],
        "rolling": [star["team_id"]],
        "set-pieces": [star["team_id"]],
        "contexg": ["--league", star["league"]],
    }
    return [kind, *names.get(kind, [])]


def test_a_league_is_named_by_position_or_by_option(simulated_home, tmp_path):
    for league in ("simulated-north", "simulated-south"):
        assert league in plot(simulated_home, "race", league, "--out", tmp_path).name
    with pytest.raises(UsageError, match="Name the league once"):
        plot(simulated_home, "table", "simulated-north", "--league", "simulated-south")


@pytest.fixture
def saved(monkeypatch):
    """The sheets that were saved."""
    sheets, save = [], Sheet.save
    monkeypatch.setattr(Sheet, "save", lambda sheet, path: (sheets.append(sheet), save(sheet, path)))
    return sheets


@pytest.fixture(scope="module")
def themed_home(simulated_home, star, tmp_path_factory):
    home = tmp_path_factory.mktemp("themed")
    (home / "xt.duckdb").symlink_to(simulated_home / "xt.duckdb")
    Image.new("RGB", (30, 10), "gold").save(home / "logo.png")
    (home / "xt.toml").write_text(
        '[theme]\nbackground = "#fff1e5"\ncolours = "purple, teal, olive, navy, brown, gray"\n'
        'font = "serif"\nbyline = "$1 a $word"\ncredit = "Ours too"\nlogo = "logo.png"\n'
        f'teams = {{"{star["team"].upper()}" = "#c8102e"}}',
        encoding="utf-8",
    )
    return home


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_tidy_in_the_theme_and_says_what_it_rests_on(
    simulated_home, themed_home, star, saved, kind
):
    chance = Random(kind)
    shape, mode = chance.choice([None, *SHAPES]), chance.choice(["light", "dark"])
    asked = [
        "--theme",
        mode,
        "--title",
        "From $5 to $x^",
        "--subtitle",
        "Ours",
        *["--shape", shape] * bool(shape),
    ]
    path = plot(themed_home, *arguments(kind, star), *asked, "--format", "svg")
    text, figure = svg_text(path), saved[0].figure
    assert text.count("From $5 to $x^ Ours") == text.count("$1 a $word") == 1
    assert to_hex(figure.get_facecolor()) == {"light": "#fff1e5", "dark": DARK.paper}[mode]
    assert all("DejaVu Serif" in each.get("style") for each in ElementTree.parse(path).findall(".//{*}text"))
    colours = set(re.findall("#[0-9a-f]{6}", path.read_text(encoding="utf-8")))
    assert not colours & {*LIGHT.series, *DARK.series, DARK.bars}
    assert "#c8102e" in colours or kind not in ("timeline", "shots", "momentum", "round", "contexg")
    if shape:
        assert np.divide(*figure.get_size_inches()) == pytest.approx(np.divide(*SHAPES[shape].pixels))
    assert "Simulated data" in text
    assert re.search(r"(Covers|Fitted on|Held out from) .*56 of 56 matches", text)
    assert ("Direction of attack" in text) == (kind not in NO_PITCH)
    ids = query(simulated_home, "select matrix_id from xt_recipes")["matrix_id"]
    described = ElementTree.parse(path).findtext(".//{*}description")
    assert any(each in described for each in ids) == (kind not in NO_MATRIX)
    assert not any(each in text for each in (*ids, "this home's own"))
    assert "invented. Ours too." in text and "Ours too" in described
    assert any(image.get_array().shape == (10, 30, 4) for axes in figure.axes for image in axes.images)
    assert faults(figure) == []


def altered(simulated_home, folder, *statements):
    """A home with nothing but a changed copy of the database."""
    shutil.copyfile(simulated_home / "xt.duckdb", folder / "xt.duckdb")
    with duckdb.connect(folder / "xt.duckdb") as connection:
        for statement in statements:
            connection.execute(*([statement] if isinstance(statement, str) else statement))
    return folder


@pytest.fixture(scope="module")
def hostile_home(simulated_home, star, tmp_path_factory):
    named = query(
        simulated_home,
        "select schema_name || '.' || table_name, column_name from duckdb_columns() as names "
        "where column_name in ('player', 'team', 'home_team', 'away_team') "
        "and table_oid in (select table_oid from duckdb_tables()) "
        "and column_name || '_id' in (select column_name from duckdb_columns() where table_oid = names.table_oid)",
    )
    renames = []
    for table, column in named.rows():
        # The star and the star's team become $x^$.
        own = star["player_id" if column == "player" else "team_id"]
        name = f"$names[1 + ({column}_id + 6 - {own % 4}) % 4]"
        renames.append((f"update {table} set {column} = {name}", {"names": HOSTILE}))
    return altered(simulated_home, tmp_path_factory.mktemp("hostile"), *renames)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "kind",
    [
        "timeline",
        "shots",
        "chain",
        "network",
        "player",
        "profile",
        "dossier",
        "compare",
        "leaderboard",
        "passing",
        "contexg",
        "round",
    ],
)
def test_hostile_names_stay_text_in_the_picture_and_its_file_name(hostile_home, star, kind):
    with matplotlib.rc_context({"text.usetex": True}):
        path = plot(hostile_home, *arguments(kind, star), "--format", "svg")
    assert path.parent == hostile_home / "plots"
    assert path.stem.replace("-", "").isalnum()
    text = svg_text(path)
    assert "$x^$" in text
    if kind in ("network", "leaderboard", "contexg"):
        assert "<script>alert(1)" in text and "=1+1" in text


@pytest.mark.slow
def test_a_dossier_is_one_tidy_page_for_a_keeper_or_a_substitute_with_any_name(hostile_home, tmp_path, saved):
    keeper = query(hostile_home, "select max(player_id) from leaderboards where role = 'goalkeeper'").item()
    substitute = query(
        hostile_home, "select arg_min(player_id, minutes) from careers where minutes > 0"
    ).item()
    text = svg_text(plot(hostile_home, "dossier", keeper, "--format", "svg", "--out", tmp_path))
    assert "Goals prevented" in text and "Shots on target faced" in text and "Non-penalty xG" not in text
    page = plot(hostile_home, "dossier", substitute, "--format", "pdf", "--out", tmp_path)
    assert b"/Count 1" in page.read_bytes() and page.read_bytes().endswith(b"%%EOF\n") and is_ours(page)
    for sheet in saved:
        assert faults(sheet.figure) == []
        assert sheet.figure.get_figheight() / sheet.figure.get_figwidth() == pytest.approx(297 / 210)


def test_plain_words_name_a_match_and_the_same_data_gives_the_same_file(simulated_home, star, tmp_path):
    match = query(simulated_home, "from matches where match_id = ?", star["match_id"]).row(0, named=True)
    by_id = plot(simulated_home, "timeline", match["match_id"], "-o", tmp_path / "a.SVG")
    words = f"{match['home_team']} v {match['away_team']}".lower().split()
    assert (
        plot(simulated_home, "timeline", *words, "-o", tmp_path / "b.svg").read_bytes() == by_id.read_bytes()
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["matrix", "--out", "a.jpg"], "end in .png or .svg or .pdf"),
        (["matrix", "--out", "a.png", "--format", "svg"], "end in .svg"),
        (["matrix", "sing"], "Nearest: singh"),
        (["transitions", "--zone", "9999"], "no zone 9999"),
        (["transitions", "--zone", "80,70"], "105 x 68"),
        (["player", "a"], "Give a fuller name"),
        (["leaderboard", "--metric", "xt_per9"], "Nearest: xt_per90"),
        (["pizza", "a", "--metric", "xt"], "3 to 18 slices"),
        (["shots"], "Name a match, a player or a team"),
        (["heatmap", "a", "--team", "b"], "Give one name"),
        (["matrix", "--shape", "wid"], "Nearest: wide"),
        (["matrix", "--theme", "blue"], "light or dark"),
        (["matrix", "--title", "a" * 201], "over 200 characters"),
        (["contexg"], "Name a league"),
        (["calibration", "nothing"], "Unknown model"),
        (["chain", "1", "--possession", "1", "--goal", "1"], "leave out --goal"),
    ],
)
def test_wrong_usage_is_explained_and_writes_nothing(simulated_home, typed, message):
    with pytest.raises(UsageError, match=message):
        plot(simulated_home, *typed)
    assert not (simulated_home / "plots").exists()


def test_a_home_without_models_draws_what_it_can(simulated_home, star, tmp_path):
    home = altered(
        simulated_home,
        tmp_path,
        "update actions set xg = null, xpass = null",
        "update all_shots set xg = null",
        "update possession_chains set open_play_xg = null",
        "delete from model_calibration",
    )
    for kind in ("timeline", "shots", "chain"):
        assert "no xG yet" in svg_text(plot(home, *arguments(kind, star), "--format", "svg"))
    for kind, advice in (("calibration", "Run xt evaluate"), ("passing", "Add more matches")):
        with pytest.raises(XtError, match=advice):
            plot(home, kind)


def test_a_picture_of_part_of_a_season_says_so_and_credits_only_its_own_data(simulated_home, star, tmp_path):
    home = altered(
        simulated_home,
        tmp_path,
        "update coverage set matches_expected = 380",
        "insert into staging.understat_holdings by name "
        "select * replace ('understat' as source, 'Data: Understat.' as credit) from staging.holdings",
    )
    chosen = (star["league"], star["season"])
    last = query(
        home, "select max(kickoff)::date from matches where league = ? and season = ?", *chosen
    ).item()
    text = svg_text(plot(home, "leaderboard", "--league", star["league"], "--limit", 2, "--format", "svg"))
    assert f"{star['season']}: 56 of 380 matches, up to {last}." in text
    assert text.count("of 380") == 1 and "Understat" not in text


def test_the_command_writes_a_png_and_prints_only_its_path(simulated_home, tmp_path):
    done = xt(
        simulated_home,
        "plot",
        "matrix",
        "athletic",
        "--shape",
        "wide",
        "--out",
        tmp_path / "new" / "matrix.png",
    )
    with Image.open(done.stdout.strip()) as image:
        assert (image.format, image.size) == ("PNG", (1920, 1080))


def test_a_leaderboard_takes_every_option_of_xt_top():
    def options(command):
        return {name for option in command.params for name in option.opts}

    assert options(get_command(make_app("top")).commands["top"]) < options(
        get_command(plots).commands["leaderboard"]
    )
