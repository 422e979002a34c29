"""How a rating is declared."""

from dataclasses import dataclass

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
    # Says how someone plays, so similar players are found by it. Sums of others would count twice, and goals are luck.
    is_style: bool = False
    caution: str = ""  # Shown wherever it is ranked.

    @property
    def per90(self) -> str:
        return self.name + PER_90

    @property
    def metrics(self) -> tuple[str, ...]:
        """What it can be ranked by."""
        return (self.per90, self.name) if self.tally else (self.per90,)

    def label_of(self, metric: str) -> str:
        return f"{self.label} per 90" if metric == self.per90 else self.label

    def decimals_of(self, metric: str) -> int:
        return self.decimals if metric == self.per90 else self.total_decimals
