"""Importing, removing and building from Python."""

import pytest

import expected_threat as xt


def test_files_are_imported_removed_and_put_back(tmp_path):
    home, options = xt.open(tmp_path / "home"), {"source": "whoscored", "league": "EPL", "season": "2022-23"}
    first, second = xt.simulate_season("simulated-north", "2022-23", teams=4, rounds=1)
    files = [tmp_path / f"{match.id}.json" for match in (first, second)]
    files[0].write_bytes(first.json)
    files[1].write_bytes(second.json[:5000])
    with pytest.raises(xt.XtError, match=files[1].name):
        home.import_files(files, **options)
    files[1].write_bytes(second.json)
    assert home.import_files(str(files[1]), **options).added == 1

    def held():
        return home.remove(league="EPL", dry_run=True)["match_id"].sort().to_list()

    assert held() == [first.id, second.id]
    with pytest.raises(xt.UsageError, match="empty"):
        home.remove(match=[], league="EPL")
    removed = home.remove(match=first.id)
    assert removed["removal", "match_id", "home_team"].rows() == [(1, first.id, first.home.name)]
    assert held() == [second.id] and home.removals().equals(removed)
    assert home.undo_removal().equals(removed)
    assert held() == [first.id, second.id] and home.removals().is_empty()
    with pytest.raises(xt.XtError, match="cannot also hold simulated"):
        home.simulate(teams=2)


def test_a_build_says_what_the_command_says(own_small_home, tmp_path, capsys):
    xt.open(own_small_home).build(offline=True)
    assert "Up to date: 4 league-seasons" in capsys.readouterr().err
    with pytest.raises(xt.UsageError, match=r"^Unknown season 'last'[^\n]*$"):
        xt.open(tmp_path / "new").build(season=["2022-23", "last"], offline=True)
