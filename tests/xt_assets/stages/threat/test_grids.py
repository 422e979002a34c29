import json

import numpy as np
import pytest

from tests.command import xt, xt_rows
from tests.homes import configure, update_lake
from xt_assets.stages.threat.compare import compare, summarise
from xt_assets.stages.threat.grids import check_direction, imported_matrix, read_grid
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.tables.ratings import PLAYER_RATINGS, RATING_SUMS
from xt_resources.tables.threat import STORED
from xt_resources.text import decode

GRID = [[0.0, 0.0125, 0.03], [0.004, 0.02, 0.25], [0.005, 0.015, 0.04]]
CLEAN = "0,0.0125,0.03\n0.004,0.02,0.25\n0.005,0.015,0.04\n"
SAVED = {
    "a byte-order mark": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "an old Mac": CLEAN.replace("\n", "\r").encode(),
    "decimal commas": ("sep=;\n" + CLEAN.replace(",", ";").replace(".", ",")).encode(),
    "quoted decimal commas": b'0,"0,0125","0,03"\n"0,004","0,02","0,25"\n"0,005","0,015","0,04"',
    "a title and empty rows": f"Menace attendue é 12x8,,\n,,\n{CLEAN}\n,,\nSource: a blog\n".encode("cp1252"),
    "pandas' index": b",0,1,2\n0,0.0,0.0125,0.03\n1,0.004,0.02,0.25\n2,0.005,0.015,0.04\n",
    "labels": b"y,own,middle,final\nright,0,0.0125,0.03\ncentre,0.004,0.02,0.25\nleft,0.005,0.015,0.04\n",
    "an empty first column": "".join(f",{line}\n" for line in CLEAN.split()).encode(),
    "percentages": b"0%,1.25%,3%\n0.4%,2%,25%\n0.5%,1.5%,4%\n",
    "NumPy's text": b"0.0e+00 1.25e-02  3E-2\n4.0e-03 2.0e-02 2.5e-01\n5.0e-03 1.5e-02 4.0e-02\n",
    "JSON": json.dumps(GRID, indent=1).encode("utf-8-sig"),
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_gives_the_same_grid(how):
    assert read_grid(decode(SAVED[how])).tolist() == GRID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("0.0125", "0.0l25"), "row 1 has '0.0l25'"),
        (CLEAN.replace("0.02,", ","), "row 2 has 2 values"),
        (CLEAN.replace("0.25", "25"), "row 2 has '25'"),
        ("0.1,0.2\n" * 700, "the most is 1200"),
        ("[[0.1, 0.2], [0.1", "cannot be read as JSON"),
        ("[" * 100_000, "cannot be read as JSON"),
        ("", "no grid"),
        (CLEAN.replace("\n", ",\n"), "last column with no xT values, which leaves 3 x 3"),
        (CLEAN.replace("\n", ",NaN\n"), "row 1 has 'NaN'"),
        (CLEAN + "#DIV/0!,#DIV/0!,#DIV/0!", "row 4 has '#DIV/0!'"),
    ],
    ids=range(10),
)
def test_a_bad_grid_is_refused_with_its_cause(text, cause):
    with pytest.raises(XtError, match=cause):
        read_grid(text)


def as_csv(cells):
    return "\n".join(map(",".join, cells))


@pytest.mark.parametrize("shape", [(8, 12), (12, 16)])
@pytest.mark.parametrize("blank", [np.s_[:, -1], np.s_[:, 0], np.s_[0], np.s_[3], np.s_[-1]])
def test_a_grid_with_a_blank_column_or_row_is_refused_but_a_blank_margin_is_not(shape, blank):
    cells = np.random.default_rng(0).uniform(0.01, 0.3, shape).astype(str)
    assert read_grid(as_csv(np.pad(cells, 1, constant_values=""))).shape == shape
    cells[blank] = ""
    with pytest.raises(XtError, match="with no xT values"):
        read_grid(as_csv(cells))


@pytest.mark.parametrize(("turn", "cause"), [(np.transpose, "Transpose"), (np.fliplr, "Reverse")])
def test_a_grid_that_faces_the_wrong_way_is_refused(turn, cause):
    with pytest.raises(XtError, match=cause):
        check_direction(turn(np.array(GRID)))


def test_matrices_on_different_zones_compare_where_they_overlap():
    halves, thirds = (
        imported_matrix("m", np.array([row]), "").zones for row in ([0.1, 0.2], [0.1, 0.1, 0.5])
    )
    compared = compare(halves, thirds)
    assert compared.select("x0", "percent").rows() == [(0, 0), (35, 0), (52.5, -50), (70, pytest.approx(150))]
    assert summarise(compared)["mean_absolute_difference"] == pytest.approx(0.1 / 6 + 0.3 / 3)


@pytest.mark.slow
def test_an_imported_matrix_exports_compares_and_rates_players(own_home, tmp_path):
    (tmp_path / "My Grid.csv").write_text(CLEAN, encoding="utf-8")
    matrix_id = xt(own_home, "matrix", "import", tmp_path / "My Grid.csv").stdout.split()[1].rstrip(":")
    xt(own_home, "matrix", "export", "my-grid", "-o", tmp_path / "my-grid.json")
    assert json.loads((tmp_path / "my-grid.json").read_text(encoding="utf-8")) == GRID[::-1]
    assert matrix_id in xt(own_home, "matrix", "import", tmp_path / "my-grid.json").stdout
    (compared,) = xt_rows(own_home, "matrix", "compare", "singh:simulated-north:2022/23", "my-grid")
    assert compared["b"] == matrix_id and 0 < compared["top_players_shared"] < compared["top_players"] == 20

    configure(own_home, '[ratings]\nmatrix = "My Grid"')
    ratings = update_lake(own_home)[0].home.lake.read(PLAYER_RATINGS, Partition("simulated-north", "2022-23"))
    assert set(ratings["matrix_id"]) == {matrix_id}
    assert ratings["xt"].sum() > 0 and ratings["net_xt"].is_null().all()


@pytest.mark.slow
def test_leagues_rated_by_their_own_matrices_are_ranked_under_one(own_home):
    configure(own_home, '[ratings]\nmatrix = "league"')
    build = update_lake(own_home)[0]
    rated, ranked = (
        {
            id_
            for season in build.seasons
            for id_ in build.home.lake.read(table, season).filter(rows)["matrix_id"]
        }
        for table, rows in ((PLAYER_RATINGS, True), (RATING_SUMS, "is_ranked"))
    )
    assert (len(rated), len(ranked), len(rated | ranked)) == (2, 1, 3)


@pytest.mark.slow
def test_a_pinned_matrix_outlives_its_training_set(own_small_home):
    home = own_small_home
    season, settings = Partition("simulated-south", "2023-24"), home / "xt.toml"
    before = Home(home).lake.read(PLAYER_RATINGS, season)
    settings.write_text(
        f'[training]\nseasons = "2023-24"\n[ratings]\nmatrix = "{before["matrix_id"][0]}"', encoding="utf-8"
    )
    build = update_lake(home)[0]
    assert build.home.lake.read(PLAYER_RATINGS, season)["xt"].to_list() == pytest.approx(
        before["xt"].to_list()
    )
    assert build.stamp(STORED[-1], Partition()).rows == 1

    settings.write_text('[ratings]\nmatrix = "leage"')
    with pytest.raises(XtError, match="Nearest: league"):
        update_lake(home)
