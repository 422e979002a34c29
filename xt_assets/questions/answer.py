"""An answer: its rows, and a caption that says what they cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from xt_assets.questions.database import Rows
from xt_assets.questions.leaning import with_models
from xt_resources.errors import unknown
from xt_resources.text import slug

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Held:
    """A league-season that an answer draws on. The days are those of the matches used."""

    league: str
    season: str
    credit: str
    matches_used: int
    matches_held: int
    matches_expected: int
    first_day: date
    last_day: date
    followed_teams: Sequence[str] = ()  # If what is held is mostly their matches.
    models: str = ""  # Whose matches the models were fitted on.
    from_lists: int = 0  # Results that are used besides, and have only a score.

    @property
    def is_whole(self) -> bool:
        return self.matches_held >= self.matches_expected

    @property
    def whose(self) -> str:
        """Say whose matches these mostly are, such as `Arsenal's`, or nothing if they are spread evenly."""
        if len(self.followed_teams) > 3:
            return f"{len(self.followed_teams)} teams'"
        return " and ".join(f"{team}'s" for team in self.followed_teams)

    @property
    def extent(self) -> str:
        """Say how much is covered, such as `225 of 380 matches, up to 2021-02-08`."""
        if self.from_lists:
            scores = (
                f"{self.from_lists} {'result' if self.from_lists == 1 else 'results'} with only the score"
            )
            in_full = f"{self.matches_used} {'match' if self.matches_used == 1 else 'matches'} in full and "
            return f"{in_full if self.matches_used else ''}{scores}, up to {self.last_day}"
        if self.matches_expected == 1:
            return f"1 match, on {self.last_day}"
        mostly = f", mostly {self.whose}" if self.whose and self.matches_held > 1 else ""
        held = f"{self.matches_held} of {self.matches_expected} matches"
        if self.matches_used == self.matches_held:
            return f"{held}{mostly}, up to {self.last_day}"
        used = (
            f"{self.matches_used} matches from {self.first_day} to" if self.matches_used > 1 else "1 match on"
        )
        return f"{used} {self.last_day} ({held} are held{mostly})"

    def __str__(self) -> str:
        return f"{self.league} {self.season}: {self.extent}"


@dataclass(frozen=True)
class Caption:
    subject: str
    held: Sequence[Held] = ()
    min_minutes: float | None = None  # Players with no more than this are not ranked.
    matrix_id: str | None = None
    has_intervals: bool = False
    also_credits: Sequence[str] = ()  # For data that is used without being in `held`.
    notes: Sequence[str] = ()  # What else a reader must know, as sentences.
    cautions: Sequence[str] = ()  # What the figures lack. These go above them.

    @property
    def title(self) -> str:
        terms = (
            self.min_minutes is not None and f"over {self.min_minutes:g} minutes",
            self.matrix_id and f"matrix {self.matrix_id}",
            self.has_intervals and "90% intervals",
        )
        return ": ".join(filter(None, (self.subject, ", ".join(term for term in terms if term))))

    @property
    def coverage(self) -> list[str]:
        return [f"Covers {held}." for held in self.held]

    @property
    def data_credit(self) -> str:
        credits = {*(held.credit for held in self.held), *self.also_credits} - {""}
        return " ".join(
            sorted(each for each in credits if not any(each in other for other in credits - {each}))
        )

    @property
    def credit(self) -> str:
        return with_models(self.data_credit, max((held.models for held in self.held), default=""))

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.title, *self.cautions, *self.coverage, *self.notes, self.credit)))


class Listing(NamedTuple):
    """An answer for Python alone, which may have too many rows to make an object of each."""

    frame: "pl.DataFrame"
    caption: Caption


class Section(NamedTuple):
    heading: str
    rows: Rows
    if_empty: str = ""  # Why it has no rows, if it has none.
    notes: Sequence[str] = ()  # Those of the caption's notes that concern only the sections that list them.


@dataclass(frozen=True)
class Answer:
    """A question that has more to tell than rows and a caption returns a subclass with fields for it."""

    caption: Caption
    # By name. The first is the main one.
    sections: Mapping[str, Section]

    def section(self, name: str | None = None) -> Section:
        if name is None:
            return next(iter(self.sections.values()))
        if slug(name) not in self.sections:
            raise unknown("section", name, self.sections)
        return self.sections[slug(name)]

    def caption_of(self, name: str | None = None) -> Caption:
        """Return the caption for one section alone: without the others' notes, and saying why it is empty."""
        own = self.section(name)
        others = {note for each in self.sections.values() for note in each.notes} - set(own.notes)
        notes = [note for note in self.caption.notes if note not in others]
        return replace(
            self.caption, notes=[own.if_empty, *notes] if own.if_empty and not own.rows.rows else notes
        )

    @property
    def rows(self) -> Rows:
        return self.section().rows

    def records(self, section: str | None = None) -> list[dict[str, Any]]:
        return self.section(section).rows.records()

    def frame(self, section: str | None = None) -> "pl.DataFrame":
        return self.section(section).rows.frame()
