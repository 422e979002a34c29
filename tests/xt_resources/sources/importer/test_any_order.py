"""Whatever comes in whatever order, each match is held once, as whole as its best copy, and no copy is lost."""

import itertools
import random
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.feeds import needs_kloppy
from tests.match_copies import FORMS, IDS, NEED_KLOPPY
from tests.open_data import make_home, save
from xt_resources.source_names import source_names
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.sources.removed import aside_of, removals
from xt_resources.sources.removing import finish_removals, plan_removal, remove, undo_removal

# How much of the match a copy has: all of it, all but the last minutes, or the first half.
WHOLE, CUT, PART = 1, 0.85, 0.5
EVERY_FORM = [pytest.param(form, marks=[needs_kloppy] * (form in NEED_KLOPPY)) for form in FORMS]


class Killed(BaseException):
    pass


@contextmanager
def killed_after(steps, home, monkeypatch):
    """Stop the work dead when it has changed so many of the home's files."""
    count = itertools.count()

    def mortal(change):
        def run(path, *arguments, **options):
            if path.is_relative_to(home.root) and next(count) >= steps:
                raise Killed
            return change(path, *arguments, **options)

        return run

    with monkeypatch.context() as patch, suppress(Killed):
        for name in ("rename", "replace", "unlink"):
            patch.setattr(Path, name, mortal(getattr(Path, name)))
        yield


class Club:
    """A home of one source, and what a user who kept notes would know about it."""

    def __init__(self, folder, form):
        self.folder, self.home = folder, make_home(folder)
        self.source, self.make = get_source(FORMS[form][0]), FORMS[form][1]
        self.shares = {}  # Of each copy that was ever held, by its events.

    def bring(self, number, share, version=0, **options):
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        self.offered = share
        report = import_files(
            self.home,
            self.source.name,
            [save(self.folder / "in", self.make(number, share, version))],
            **options,
        )
        assert report.problems == []
        return report

    def _copies(self, raw=None):
        shelf = self.source.shelf(self.home, raw)
        held = [
            (place, facts.match.match_id) for place in shelf.raw.partitions() for facts in shelf.held(place)
        ]
        return [(match_id, shelf.files(place, match_id)["events"]) for place, match_id in held]

    def held(self):
        """Give how whole each held match is, by its id."""
        copies = self._copies()
        assert len(dict(copies)) == len(copies)
        return {match_id: self.shares.setdefault(events, self.offered) for match_id, events in copies}

    def set_aside(self, removal):
        copies = self._copies(aside_of(self.home, removal, self.source.name))
        return {match_id: self.shares[events] for match_id, events in copies}

    def assert_nothing_is_lost(self):
        asides = [aside_of(self.home, each, self.source.name) for each in removals(self.home)]
        assert {events for raw in (None, *asides) for _, events in self._copies(raw)} >= self.shares.keys()


def test_every_source_that_imports_is_covered():
    assert {source for source, _ in FORMS.values()} == set(source_names()) - {"simulated"}


def step(club, luck, held):
    """Choose something to do, and give it with the least that each match should then be, and what may go."""
    number, share, version = luck.randrange(2), luck.choice([WHOLE, WHOLE, CUT, PART]), luck.randrange(3)
    match_id, kind = IDS[number], luck.choice(["import"] * 4 + ["insist", "remove", "undo", "undo"])
    last = [each for each in removals(club.home) if each.cause != "outranked"][-1:]
    if kind == "remove" and match_id in held:
        return lambda: remove(club.home, plan_removal(club.home, [match_id])), {match_id: None}
    if kind == "undo" and last:
        back = {each: max(share, held.get(each, 0)) for each, share in club.set_aside(last[0]).items()}
        return lambda: undo_removal(club.home), back
    if kind == "insist":
        return lambda: club.bring(number, share, version, replace=True), {match_id: share}
    return lambda: club.bring(number, share, version), {match_id: max(share, held.get(match_id, 0))}


@pytest.mark.slow
@pytest.mark.parametrize("form", EVERY_FORM)
def test_any_order_of_copies_removals_undos_and_kills(tmp_path, monkeypatch, form, seed=0):
    club, luck, held = Club(tmp_path, form), random.Random(f"{form} {seed}"), {}
    for _ in range(16):
        act, changes = step(club, luck, held)
        expected = {each: share for each, share in (held | changes).items() if share}
        is_killed = luck.random() < 0.3
        with killed_after(luck.randrange(12) if is_killed else 10**9, club.home, monkeypatch):
            act()
        finish_removals(club.home)
        assert club.held() == expected or (is_killed and club.held() == held)
        held = club.held()
        club.assert_nothing_is_lost()


@pytest.mark.parametrize("form", EVERY_FORM)
def test_a_cut_copy_needs_replace_and_that_can_be_undone(tmp_path, form):
    club = Club(tmp_path, form)
    assert club.bring(0, WHOLE).added == 1 and club.held() == {IDS[0]: WHOLE}
    report = club.bring(0, CUT)
    assert report.unchanged == 1 and any("--replace" in notice for notice in report.notices)
    assert club.bring(0, CUT, replace=True).updated == 1 and club.held() == {IDS[0]: CUT}
    undo_removal(club.home)
    assert club.held() == {IDS[0]: WHOLE}
    club.assert_nothing_is_lost()
