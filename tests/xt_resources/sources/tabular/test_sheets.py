import csv
import gzip
import io
import zipfile

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import bring, tables_of
from xt_resources.errors import XtError
from xt_resources.sources.lists.kept import in_memory
from xt_resources.sources.table.template import TEMPLATE, write_template
from xt_resources.sources.tabular.cells import as_number
from xt_resources.sources.tabular.lineups import lineup
from xt_resources.sources.tabular.matches import tried_first
from xt_resources.sources.tabular.sheets import sheets

HEADER = "team,player,type,minute,x,y\n"
ROW = "Reds,Ann,pass,1,50,30\n"
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(folder, change):
    write_template(folder / "template.xlsx")
    with (
        zipfile.ZipFile(folder / "template.xlsx") as old,
        zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return content.getvalue()


def as_parquet(frame):
    frame.write_parquet(content := io.BytesIO())
    return content.getvalue()


def one_long_text_repeated():
    rows = pl.read_csv((HEADER + ROW).encode()).with_columns(note=pl.lit("a" * 100_000).cast(pl.Categorical))
    return as_parquet(rows[[0] * 3000])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlsx", lambda at: rewritten(at, lambda xml: xml + b" " * 9_000_000), "unpacks to over"),
        (
            "a.xlsx",
            lambda at: rewritten(at, lambda xml: b'<!DOCTYPE a [<!ENTITY e "x">]>' + xml),
            "declares entities",
        ),
        ("a.xlsx", lambda at: rewritten(at, lambda xml: xml[:-99]), "damaged or cut off"),
        ("a.parquet", lambda _: as_parquet(pl.read_csv(TEMPLATE))[:-50], "damaged or cut off"),
        ("a.parquet", lambda _: one_long_text_repeated(), "far more text"),
        ("a.csv.gz", lambda _: gzip.compress((HEADER + "a" * 2_000_000).encode()), "a line of over"),
        ("a.csv", lambda _: HEADER + ROW * 20_001, "over 20,000 rows"),
        ("a.csv", lambda _: HEADER.strip() + ",a" * 1000 + "\n" + ROW, "over 1,000 columns"),
        ("a.csv", lambda _: HEADER + "Reds,Lee, Ann,pass,1,50,30\n", "row 2 has more cells"),
        ("a.csv", lambda _: HEADER + ROW + 'Reds,"Ann,pass,1,50,30\n' + ROW, "row 3 has a quotation mark"),
    ],
)
def test_a_broken_or_oversize_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    report = bring(tmp_path, content(tmp_path), "table", name)
    assert report.matches == 0 and cause in report.problems[0]


def test_a_formula_gives_its_saved_value_and_is_never_computed(tmp_path):
    saved = rewritten(tmp_path, lambda xml: xml.replace(b"<v>52</v>", b"<f>1+1</f><v>52</v>"))
    bring(tmp_path, saved, name="saved.xlsx")
    assert tables_of(tmp_path, "table").events["start_x"][0] == 52
    book = openpyxl.load_workbook(tmp_path / "template.xlsx")
    book.active["K2"] = "=50+2"
    book.save(content := io.BytesIO())
    assert "row 2: x is '=50+2'" in bring(tmp_path, content.getvalue(), name="unsaved.xlsx").problems[0]


def rows_of(text):
    (sheet,) = sheets(in_memory("a.csv", text.encode()))
    return [row for batch in sheet.batches for row in batch.rows()], sheet.passed_over


@given(
    st.lists(st.lists(st.text('a1é,;" \n', max_size=4).map(str.strip), min_size=4, max_size=4), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_cells_are_read_as_they_were_written(cells, separator, quoting):
    rows = [["Reds", "7", *each] for each in cells]
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([HEADER.strip().split(","), *rows])
    expected = [(*(cell or None for cell in row), number) for number, row in enumerate(rows, 2)]
    assert rows_of(text.getvalue()) == (expected, [])


def test_untidy_lines_among_tidy_ones_are_mended_and_keep_their_numbers():
    lines = ['Reds, "Lee, Ann", pass,1,50,30,,', "", HEADER.strip(), "Total,,,9,,", 'Reds,A 5" nail,pass,2']
    assert rows_of(HEADER + "\n".join(lines) + "\n" + ROW) == (
        [
            ("Reds", "Lee, Ann", "pass", "1", "50", "30", 2),
            ("Reds", 'A 5" nail', "pass", "2", None, None, 6),
            ("Reds", "Ann", "pass", "1", "50", "30", 7),
        ],
        [5],
    )


@given(st.decimals(0, 9999, places=2))
def test_a_number_is_the_same_with_either_decimal_mark(number):
    english = f"{number:,}"
    written = [
        str(number),
        str(number).replace(".", ","),
        english,
        english.translate(str.maketrans(",.", ".,")),
    ]
    assert as_number(pl.Series(written)).to_list() == [float(number)] * 4


@given(st.lists(st.integers(1, 18), max_size=80))
def test_everyone_who_acts_plays_and_never_more_than_eleven_at_once(players):
    starters, changes = lineup((player, 60 * minute, "") for minute, player in enumerate(players))
    playing = set(starters)
    for leaving, arriving, second in changes:
        assert leaving in playing and second <= 60 * players.index(arriving)
        playing ^= {leaving, arriving}
    assert len(playing) == min(len(set(players)), 11)
    assert {*starters, *(change.arriving for change in changes)} == set(players)


def test_half_of_a_substitution_is_enough():
    eleven = [(player, 10.0 * player, "") for player in range(1, 12)]
    assert lineup([*eleven, (7, 3000, "off"), (12, 4000, "")]).unrecorded == [(7, 12, 3000)]
    assert lineup([*eleven, (12, 3000, "on")]).unrecorded == [(1, 12, 3000)]
    assert lineup([*eleven, (12, 3000, "on"), (7, 3000, "off")]).unrecorded == []


def test_a_long_table_whose_first_rows_are_bad_is_refused_before_the_rest_is_read():
    def batches():
        yield from [pl.DataFrame({"x": ["left", "left", "1"], "#row": [2, 3, 4]})] * 2
        raise AssertionError("The rest was read.")

    def read(rows):
        rows.number("x")
        rows.check()

    with pytest.raises(XtError, match="row 2: x is 'left'"):
        list(tried_first(batches(), read))
