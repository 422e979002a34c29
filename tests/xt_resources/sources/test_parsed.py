"""A new round parses only its own matches, whatever the source, and the season reads as if it were parsed afresh."""

import pytest

from tests.feeds import needs_kloppy
from tests.match_copies import FORMS, IDS, NEED_KLOPPY, table_rows
from tests.open_data import make_home, save
from tests.tables import bring
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

# Wyscout's open data and Understat keep a whole season in one file.
MATCH_BY_MATCH = [
    pytest.param(form, marks=[needs_kloppy] * (form in NEED_KLOPPY))
    for form in sorted(FORMS.keys() - {"wyscout", "understat"})
]


@pytest.mark.parametrize("form", MATCH_BY_MATCH)
def test_a_new_or_corrected_match_is_parsed_alone(form, tmp_path, monkeypatch):
    (name, copy), home, opened, read = FORMS[form], make_home(tmp_path), [], Raw.read
    monkeypatch.setattr(Raw, "read", lambda self, of, name: opened.append(name) or read(self, of, name))

    def take(number, version):
        files = save(tmp_path / f"{number}-{version}", copy(number, 1, version))
        assert not import_files(home, name, [files], replace=True).problems

    def frames(home):
        opened.clear()
        reading = get_source(name).read(home, *home.raw(name).partitions())
        return {
            name: sorted(frame.rows(), key=str) for name, frame in reading.frames.items()
        }, reading.text_ids

    take(1, 0)
    before = frames(home)
    for version in (0, 1):
        take(0, version)
        updated = frames(home)
        assert {each for each in IDS if any(str(each) in file for file in opened)} == {IDS[0]}
        assert updated == frames(Home(home.root, is_scratch=True)) != before
        before = updated
    assert frames(home) == before


@pytest.mark.parametrize(("player", "is_read_again"), [("Ash 1", False), ("Noor Aziz", True)])
def test_a_table_of_one_season_affects_another_only_by_an_id_that_they_dispute(
    tmp_path, player, is_read_again
):
    def take(number, day, first_player):
        rows = table_rows(number, date=day)
        rows = [row | {"player_id": row["player"]} for row in rows]
        rows = [row | {"player": first_player} if row["player"] == "Ash 1" else row for row in rows]
        assert not bring(tmp_path, [row | {"match_id": day} for row in rows], name=f"{day}.csv").problems

    home, source = Home(tmp_path / "home"), get_source("table")
    take(0, "2023-09-07", "Ash 1")
    take(0, "2024-09-07", "Ash 1")
    finished, _ = home.raw("table").partitions()
    checksums, ids = source.checksums(home, finished), set(source.read(home, finished).lineups["player_id"])

    take(1, "2024-09-14", player)

    assert (source.checksums(home, finished) != checksums) == is_read_again
    assert (set(source.read(home, finished).lineups["player_id"]) != ids) == is_read_again
