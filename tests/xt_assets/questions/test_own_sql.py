"""A user's query reads files and writes none, and `--out` saves its rows."""

import csv
import json

import polars as pl
import pytest

import expected_threat
from tests.command import rows_in_process, xt
from xt_assets.questions.own_data.sql import export
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

AWKWARD = "select ' =1+1' as \"=sum\", -1.5::double as n, 'nan'::double as n, '@é'::enum('@é') as e"


@pytest.fixture
def home(own_small_home, tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    return Home(own_small_home)


@pytest.mark.parametrize(
    "query",
    [
        "copy matches to 'a.csv'",
        "select 'é'; /* then */ COPY matches to 'a.csv'",
        "with saved as (/* é */ copy matches to 'a.csv') select 1",
        "explain analyze copy matches to 'a.csv'",
        "use memory; detach xt; attach '{database}' as again; delete from again.matches",
        "attach 'a.duckdb'",
        "export database 'a'",
        "set profiling_output = 'a.json'; pragma enable_profiling = 'json'; select 1",
        "from enable_logging(storage = 'file', storage_path = 'a')",
        "from query('from enable_' || 'logging(storage = ''file'', storage_path = ''a'')')",
        "create temp table a as with saved as (copy matches to 'a.csv') select 1",
    ],
)
def test_a_query_that_could_write_is_refused(home, tmp_path, query):
    before = home.database.read_bytes()
    for ask in (
        expected_threat.open(home.root).sql,
        lambda text: export(home, text, tmp_path / "here/b.csv"),
    ):
        with pytest.raises(XtError, match="read-only"):
            ask(query.format(database=home.database))
    assert home.database.read_bytes() == before and not list((tmp_path / "here").iterdir())


@pytest.mark.parametrize(
    "query",
    [
        "from 'mine.csv'",
        "-- copy it to a file\n(select 'copy a to b; attach' as \"copy\");",
        "pivot matches on league using count(*) group by season",
        "create temp table mine as from read_csv('mine.csv'); set variable n = 1; from mine",
        "show tables",
        "summarize matches",
        "pragma table_info('matches')",
        "explain analyze select 1",
    ],
)
def test_a_query_that_only_reads_is_answered(home, tmp_path, query):
    (tmp_path / "here/mine.csv").write_text("player\nAda\n")
    assert expected_threat.open(home.root).sql(query).height


def test_an_export_holds_what_the_command_would_print(home, tmp_path):
    for form, read in (("csv", lambda text: list(csv.reader(text.splitlines()))[1]), ("json", json.loads)):
        file = tmp_path / f"it's.{form}"
        assert "Saved 1 row" in xt(home.root, "sql", AWKWARD, "--out", file).stderr
        assert read(file.read_text("utf-8")) == read(xt(home.root, "sql", AWKWARD, "--format", form).stdout)
    assert (tmp_path / "it's.csv").read_text("utf-8").startswith("'=sum,n,n_1,e\n' =1+1,-1.5,")
    export(home, asked := "from actions order by match_id desc, action_no", tmp_path / "a.PARQUET")
    assert pl.read_parquet(tmp_path / "a.PARQUET").equals(expected_threat.open(home.root).sql(asked))


def test_only_an_unchanged_export_is_replaced(home, tmp_path):
    file = tmp_path / "here/a.csv"
    for number in (1, 2):
        export(home, f"select {number} as n", file)
    with pytest.raises(XtError, match="late"):
        export(home, "select if(range < 5000, 1, error('late')) from range(9000)", file)
    assert file.read_text(encoding="utf-8") == "n\n2\n" and list(file.parent.iterdir()) == [file]
    file.write_text("my notes")
    with pytest.raises(XtError, match="left alone"):
        export(home, "select 3", file)
    assert file.read_text(encoding="utf-8") == "my notes"
    with pytest.raises(XtError, match=r"must end in \.csv"):
        export(home, "select 3", home.settings_file)


@pytest.mark.parametrize("library", ["polars", "pandas"])
def test_a_users_frame_is_joined_by_the_name_that_it_is_passed_under(small_home, library):
    home = expected_threat.open(small_home)
    wages = home.sql("select distinct player_id, 100 as wage from appearances order by all limit 3").clone()
    wages = wages.to_pandas() if library == "pandas" else wages
    joined = home.sql(
        "select distinct player, wage from named_actions join wages using (player_id)", wages=wages
    )
    assert joined["wage"].to_list() == [100] * 3
    with pytest.raises(expected_threat.UsageError, match="already a table Matches"):
        home.sql("select 1", Matches=wages)


def test_the_view_names_every_action_as_python_does(small_home):
    home, names = expected_threat.open(small_home), ["match_id", "action_no", "team", "player"]
    viewed = home.sql("from named_actions order by kickoff, match_id, action_no")
    assert viewed.select(names).equals(home.actions().select(names))
    assert viewed["receiver"].null_count() == viewed["receiver_id"].null_count()


@pytest.mark.parametrize("query", ["", " ;", "-- nothing yet"])
def test_an_empty_query_is_named(small_home, query):
    with pytest.raises(expected_threat.UsageError, match="query is empty"):
        expected_threat.open(small_home).sql(query)


def test_json_has_no_bare_nan_at_any_depth(small_home):
    query = "select 'nan'::double as a, ['inf'::double, 1] as b, {'c': 'nan'::double} as d"
    assert rows_in_process(small_home, "sql", query) == [{"a": None, "b": [None, 1], "d": {"c": None}}]


def test_nested_text_that_looks_like_nan_stays_text(small_home, tmp_path):
    query = r"""select {'NaN': ['NaN', 'a "NaN", \', chr(1)], 'n': [map {'k': '-inf'::float}]} as a"""
    expected = [{"a": {"NaN": ["NaN", 'a "NaN", \\', "\x01"], "n": [{"k": None}]}}]
    assert rows_in_process(small_home, "sql", query) == expected
    export(Home(small_home), query, tmp_path / "rows.json")
    assert json.loads((tmp_path / "rows.json").read_text("utf-8")) == expected
