"""Pages, pictures and matrices of someone else's, among ours."""

import io

import pytest
from matplotlib.figure import Figure
from PIL import Image

from tests.open_data import save
from xt_assets.report.folder import Folder
from xt_assets.stages.threat import grids
from xt_assets.stages.threat.store import IMPORTED, Store
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.storage.seals import check_safe_to_overwrite, sealed


def write_report(root, text, matches=("one",)):
    folder = Folder(root)
    address = folder.add_file("data.js", text)
    for page in ("index.html", "teams.html"):
        folder.add_page(page, f"<p>{text}</p>")
    folder.finish(text, {}, matches)
    return root / address


def test_a_report_clears_away_its_own_old_files_and_no_others(tmp_path):
    first = write_report(tmp_path, "first")
    theirs = ["files/scouting.pdf", "files/app-0123456789abcdef.js", "files/a/b.png", ".a.unfinished"]
    theirs.append("match-7.html")
    save(tmp_path, dict.fromkeys(theirs, b"mine"))
    write_report(tmp_path, "second")
    write_report(tmp_path, "third")
    assert not first.exists()
    assert {(tmp_path / name).read_bytes() for name in theirs} == {b"mine"}


def test_the_last_reports_data_stays_for_open_pages_unless_a_match_was_removed(tmp_path):
    first = write_report(tmp_path, "first", ["one"])
    second = write_report(tmp_path, "second", ["one", "two"])
    assert first.exists()
    write_report(tmp_path, "third", ["one", "three"])
    assert not first.exists() and not second.exists()


@pytest.mark.parametrize("change", [lambda page: "<h1>My blog</h1>", lambda page: f"<h1>Mine</h1>{page}"])
def test_a_page_that_someone_replaced_or_edited_stays_and_is_named(tmp_path, change):
    write_report(tmp_path, "first")
    index = tmp_path / "index.html"
    index.write_text(theirs := change(index.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(XtError, match=r"index\.html alone"):
        write_report(tmp_path, "second")
    assert index.read_text(encoding="utf-8") == theirs and "second" in (tmp_path / "teams.html").read_text(
        encoding="utf-8"
    )


def test_a_page_of_the_first_release_is_replaced(tmp_path):
    page = b'<html><script defer src="files/catalogue-aba7c9a97fdae725.js"></script></html>'
    write_report(save(tmp_path, {"index.html": page}), "new")
    assert "new" in (tmp_path / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["png", "svg"])
def test_only_a_picture_that_is_as_we_drew_it_is_replaced(tmp_path, form):
    def drawn(inches):
        Figure((inches, 1)).savefig(picture := io.BytesIO(), format=form, dpi=200)
        return picture.getvalue()

    path = tmp_path / f"a.{form}"
    path.write_bytes(sealed(drawn(2)))
    assert check_safe_to_overwrite(path) == path
    if form == "png":
        Image.open(path).verify()
    for theirs in (drawn(2), drawn(7.2), sealed(drawn(2)).replace(b"Matplotlib", b"An editor.")):
        path.write_bytes(theirs)
        with pytest.raises(XtError, match="left alone"):
            check_safe_to_overwrite(path)


def test_other_json_among_the_matrices_is_neither_read_nor_replaced(tmp_path):
    store = Store(Home(save(tmp_path, {"matrices/imported/notes.json": b'{"to do": 1}'})))
    matrix = grids.imported_matrix("mine", grids.read_grid("0.1,0.2\n0.1,0.3"), "a.csv")
    store.save(IMPORTED, "mine", matrix)
    assert [each.about("recipe") for each in store.imported()] == ["mine"]
    with pytest.raises(XtError, match="left alone"):
        store.save(IMPORTED, "notes", matrix)
    assert (tmp_path / "matrices/imported/notes.json").read_bytes() == b'{"to do": 1}'
