"""How a rating is declared."""

from dataclasses import dataclass
from typing import Any

PER_90 = "_per90"


@dataclass(frozen=True)
class Rating:
    name: str  # The column of its total. Its rate is that with `_per90`.
    label: str
    meaning: str
    family: str
    # The lake tables that hold it: see `player_tally_tables`. None if it is only a rate, worked out from others.
    tally: str | None
    unit: str = "goals"
    decimals: int = 3  # Of the rate.
    total_decimals: int = 2
    is_lower_better: bool = False
    caution: str = ""  # Shown wherever it is ranked.
    # Its total is a fact, shown whole and with no error bar. Its rate stands for a habit, and has one.
    is_count: bool = False
    # Only goalkeepers are ranked by it and have it in their profiles, even if an outfielder once went in goal.
    is_keepers_only: bool = False
    # A few saves outweigh what outfield players can do, so goalkeepers are listed only when they are asked for.
    ranks_keepers_apart: bool = False
    why_empty: str = "the home lacks what it needs. See xt status"  # Ends "No player here has it, as ...".
    # A season may record it in only some matches. It is null in the others, and its rate leaves their minutes out.
    skips_matches: bool = False
    # A share is one count over another, and no one has it with fewer than `min_attempts`. It has no `tally`.
    successes: str = ""
    attempts: str = ""
    min_attempts: int = 0

    @property
    def is_share(self) -> bool:
        return bool(self.attempts)

    @property
    def per90(self) -> str:
        """Name the metric that does not grow with time played. For a share, that is the share itself."""
        return self.name if self.is_share else self.name + PER_90

    @property
    def metrics(self) -> tuple[str, ...]:
        """What it can be ranked by."""
        return (self.per90, self.name) if self.tally else (self.per90,)

    def label_of(self, metric: str) -> str:
        return f"{self.label} per 90" if metric != self.name else self.label

    def decimals_of(self, metric: str) -> int:
        if metric == self.per90:
            return self.decimals
        return 0 if self.is_count else self.total_decimals

    def has_interval(self, metric: str) -> bool:
        return metric == self.per90 or not self.is_count


def not_recorded(what: str) -> str:
    """Word a `why_empty` for something that only some providers record."""
    return f"the provider of these matches does not record {what}"


def count(
    name: str, label: str, meaning: str, family: str, unit: str = "", needs: str = "", **rest: Any
) -> Rating:
    """Declare how often a player did something. It is empty where the provider lacks what it `needs`."""
    unit = unit or label.lower()
    why_empty = not_recorded(needs or unit)
    return Rating(
        name, label, meaning, family, "counts", unit, decimals=2, is_count=True, why_empty=why_empty, **rest
    )


def share(
    name: str, label: str, family: str, successes: str, attempts: str, what: str, fewest: int, needs: str = ""
) -> Rating:
    """Declare one count over another, which ranks those with the `fewest` attempts or more."""
    return Rating(
        name,
        label,
        f"The share of {what} that came off, from 0 to 1.",
        family,
        None,
        unit="share",
        successes=successes,
        attempts=attempts,
        min_attempts=fewest,
        caution=f"It takes {fewest} attempts to be ranked by it.",
        why_empty=not_recorded(needs or what),
    )
