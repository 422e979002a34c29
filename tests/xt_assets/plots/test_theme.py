import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.font_manager import findfont

import expected_threat as xt
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.plots.colours import contrast, distance
from xt_assets.plots.style import DARK, LIGHT, Look
from xt_assets.plots.theming import look_of
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

COLOURS = st.integers(0, 0xFFFFFF).map("#{:06x}".format)


@pytest.fixture
def themed(tmp_path, database):
    def read(text, mode=None):
        (tmp_path / "xt.toml").write_text(f"[theme]\n{text}", encoding="utf-8")
        return look_of(Home(tmp_path), database, mode)

    return read


@pytest.fixture
def team(database):
    return database.column("select min(home_team) from matches")[0]


def test_no_theme_is_the_usual_look(tmp_path, database):
    look, notices = look_of(Home(tmp_path), database, None)
    assert (look.paper, list(look.series), notices) == (LIGHT.paper, list(LIGHT.series), [])


@pytest.mark.parametrize("typed", ['"#000080"', '"Navy"', '"000080"', '["rgb(0, 0, 128)"]', '"navy, red"'])
def test_a_colour_and_a_team_may_be_spelled_in_any_way(themed, team, typed):
    look, notices = themed(f'Colors = {typed}\n[theme.team-colours]\n"{team.upper()} FC" = {typed}')
    assert (look.main, look.colour_of(team), notices) == ("#000080", "#000080", [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('background = "#12345"', "theme.background: '#12345' is not a colour"),
        ("colours = [255]", "theme.colours: 255 is not a colour"),
        ('teams = {Ajax = "redd"}', "For 'Ajax', 'redd' is not a colour"),
        ('font = "DejaVu Serf"', "Unknown font 'DejaVu Serf'.*DejaVu Serif"),
        ('font = "xt.ttf"', "is not there, or is not a font"),
        ('mode = "drak"', "Nearest: dark"),
        ('bylin = "Me"', "Nearest: byline"),
    ],
)
def test_a_slip_gets_one_line_and_does_not_stop_a_build(themed, tmp_path, text, message):
    with pytest.raises(XtError, match=message) as raised:
        themed(text)
    assert "\n" not in str(raised.value) and Home(tmp_path).settings.ratings.recipe


def test_an_unknown_team_is_named_and_the_others_keep_their_colours(themed, team):
    look, [notice] = themed(f'teams = {{"{team}" = "navy", "x{team}" = "red"}}')
    assert look.colour_of(team) == "#000080" and f"is no team here (nearest: {team})" in notice


def test_a_font_may_be_a_file_in_the_home(themed, tmp_path):
    shutil.copy(findfont("DejaVu Sans Mono"), tmp_path / "Ours.TTF")
    assert themed('font = "Ours.TTF"')[0].font == "DejaVu Sans Mono"


def test_a_background_belongs_to_its_own_mode(themed):
    assert themed('background = "navy"')[0].ink == DARK.ink
    assert themed('background = "navy"\ntext = "white"', "light")[0].ink == LIGHT.ink
    look, [notice] = themed('mode = "dark"\nbackground = "ivory"')
    assert look.paper == DARK.paper and "not used" in notice


def test_the_away_team_changes_to_its_second_colour():
    look = Look(
        teams={"Reds": ["#c8102e"], "Devils": ["#da291c", "#000000"], "Whites": ["#ffffff", "#132257"]}
    )
    assert look.sides("Reds", "Devils") == ("#c8102e", "#000000")
    assert look.sides("Devils", "Whites") == ("#da291c", "#132257")


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from([LIGHT, DARK]), COLOURS, COLOURS | st.none())
def test_any_two_teams_stay_apart_and_show_on_the_background(usual, home, away):
    look = Look(usual.paper, usual.ink, teams={"A": [home], "B": [away or home]})
    sides = look.sides("A", "B")
    assert distance(*sides) >= 0.13
    for colour in sides:
        assert contrast(colour, look.paper) >= 2 and contrast(look.written(colour), look.paper) >= 4.5


def test_a_notebook_sees_a_change_of_theme(simulated_home, tmp_path):
    (tmp_path / "xt.duckdb").symlink_to(simulated_home / "xt.duckdb")
    plots = xt.open(tmp_path).plot
    for colour in ("#fffff0", "#000080"):
        (tmp_path / "xt.toml").write_text(f'[theme]\nbackground = "{colour}"', encoding="utf-8")
        assert to_hex(plots.leaderboard("goals", limit=1).get_facecolor()) == colour


def test_a_theme_leaves_every_step_up_to_date(simulated_home, tmp_path):
    for kept in simulated_home.iterdir():
        if kept.name != "xt.toml":
            (tmp_path / kept.name).symlink_to(kept)

    def fingerprints(theme):
        (tmp_path / "xt.toml").write_text(
            (simulated_home / "xt.toml").read_text(encoding="utf-8") + theme, encoding="utf-8"
        )
        return Freshness(Home(tmp_path)).inputs_version()

    assert fingerprints("") == fingerprints('\n[theme]\nmode = "dark"\ncolours = "redd"')
    assert fingerprints("") != fingerprints('\n[ratings]\nrecipe = "singh"')
