"""After a build, nothing that is published says anything of a removed match."""

import pytest

from tests.command import query, xt
from tests.open_data import save


def holding(home, *words):
    """List the files, among those that a build makes again, whose name or bytes have one of the words."""
    found = (path for folder in ("lake", "published", "report") for path in (home / folder).rglob("*"))
    return [
        path
        for path in found
        for content in [path.name.encode() + (path.read_bytes() if path.is_file() else b"")]
        if any(word.encode() in content for word in words)
    ]


@pytest.mark.slow
def test_a_removed_league_leaves_no_trace_and_nor_does_the_last(own_small_home):
    home = own_small_home
    north, south = (
        set(query(home, "select home_team from matches where league = ?", league)["home_team"])
        for league in ("simulated-north", "simulated-south")
    )
    assert {path.relative_to(home).parts[0] for path in holding(home, *south)} == {
        "lake",
        "published",
        "report",
    }
    xt(home, "remove", "--league", "simulated-south")
    xt(home, "build")
    assert not holding(home, "simulated-south", *south)

    mine = save(home, {"report/notes.html": b"mine"}) / "report/notes.html"
    xt(home, "remove", "--league", "simulated-north")
    xt(home, "build", status=1)
    assert not holding(home, "simulated-north", *north)
    assert list(home.glob("report/*.html")) == [mine] and not (home / "xt.duckdb").exists()
