"""How tables are printed."""

from xt_assets.cli.options import Format
from xt_assets.cli.output import print_rows

COLUMNS, ROWS = ["rank", "player", "first", "second", "third"], [[1, "Saka", "a" * 20, "b" * 20, "c" * 20]]


def headers(capsys, **options):
    print_rows(COLUMNS, ROWS, Format.TABLE, **options)
    return [table.splitlines()[0].split() for table in capsys.readouterr().out.split("\n\n")]


def test_columns_that_do_not_fit_go_on_beneath_with_the_names(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "56")
    assert headers(capsys, repeated=2) == [COLUMNS[:4], ["rank", "player", "third"]]


def test_a_table_stays_whole_if_it_fits_or_has_no_columns_to_repeat(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "78")
    assert headers(capsys, repeated=2) == [COLUMNS]
    monkeypatch.setenv("COLUMNS", "40")
    assert headers(capsys) == [COLUMNS]


def test_long_text_in_the_last_column_goes_on_beneath_itself(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    scorers = "Xhaka 11', Xhaka 14', Saka 27', Jesus 58'"
    print_rows(["home", "scorers"], [["Arsenal", scorers], ["Leeds", None]], Format.TABLE, repeated=1)
    assert capsys.readouterr().out.splitlines() == [
        "home     scorers",
        "-------  -------------------------------",
        "Arsenal  Xhaka 11', Xhaka 14', Saka 27',",
        "         Jesus 58'",
        "Leeds",
    ]
