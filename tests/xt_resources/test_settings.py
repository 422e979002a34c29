import re
from datetime import date

import pytest

from xt_resources.competitions import find_league, find_season, fits_season
from xt_resources.errors import XtError
from xt_resources.settings import Settings, load_settings, record_fetching
from xt_resources.settings.theme import Theme, read_theme
from xt_resources.storage.home import Home


def settings_of(tmp_path, text, encoding="utf-8"):
    (tmp_path / "xt.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "xt.toml")


def test_the_commented_settings_are_valid_and_show_the_defaults(tmp_path):
    written = Home(tmp_path).create().settings_file.read_text(encoding="utf-8")
    found = settings_of(tmp_path, re.sub(r"(?m)^# (?=\[|\w+ = )", "", written))
    assert found.recipes.pop("mine") == found.recipes["calibrated"]
    assert read_theme(found.theme) == Theme(mode="light", font="DejaVu Sans")
    assert found.model_copy(update={"leagues": {}, "shortlists": None, "theme": None}) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_save_and_type_them(tmp_path, encoding):
    text = '# é\r\n[Training]\r\nSeasons = ["2022/23", 2018]\r\n'
    text += '[recipes."My Own"]\r\nBased-On = "Singh"\r\nmoves = "Passes"'
    found = settings_of(tmp_path, text, encoding)
    assert found.training.seasons == ("2022-23", "2018")
    assert (found.recipes["my-own"].moves, found.recipes["my-own"].zones) == ({"pass"}, "16x12")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[trainig]", "Nearest: training"),
        ("[training]\nseason = []", "Nearest: seasons"),
        ('[training]\nseasons = ["2022-24"]', "Nearest: 2021-22, 2022-23"),
        ('[ratings]\nrecipe = "sing"', "Nearest: singh"),
        ('[recipes.a]\nfailed_move = "lose ball"', "Nearest: loses_ball"),
        ("[recipes.a]\nhorizon = 0", "from 1 to"),
        ("[recipes.singh]\nhorizon = 3", "is taken"),
        ("[recipes.a.zones]\nleft = [0, 105, 20, 68]\nright = [0, 105, 0, 20]", "mirrored = false"),
        ("[recipes.a.zones]\nleft = [0, 105, 20]", "left.*x0, x1, y0, y1"),
        ("[training", "not valid TOML"),
    ],
)
def test_a_mistake_gets_its_cause_and_the_nearest_choice(tmp_path, text, cause):
    with pytest.raises(XtError, match=cause):
        settings_of(tmp_path, text)


def test_recording_a_source_keeps_the_users_words(tmp_path):
    settings_of(tmp_path, "# Mine.\n[Wyscout]\nFetch = false  # Not yet.\n")
    record_fetching(tmp_path / "xt.toml", "wyscout", ["serie-a"], [])
    assert load_settings(tmp_path / "xt.toml").fetched_sources()["wyscout"].leagues == ("serie-a",)
    assert "# Not yet." in (tmp_path / "xt.toml").read_text(encoding="utf-8")


def test_leagues_and_seasons_as_people_type_them():
    assert {find_league(typed) for typed in ("EPL", "Premier League", "premier_league")} == {"premier-league"}
    assert {find_season(typed) for typed in ("2022/23", "2022-2023", "22/23", "2223")} == {"2022-23"}
    assert fits_season(date(2020, 8, 2), "2019-20") and not fits_season(date(2023, 8, 12), "2022-23")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rare_letter_in_the_settings_is_read_as_it_was_typed(tmp_path, encoding):
    (tmp_path / "xt.toml").write_text('[assets]\nfile = "武磊.py"\n', encoding=encoding)
    assert load_settings(tmp_path / "xt.toml").assets.file == "武磊.py"
