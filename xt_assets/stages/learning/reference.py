"""Models that ship with the package, and how far a home with few matches leans on them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import zstandard

from xt_assets.stages.learning.allowances import Allowance, allowance_for
from xt_assets.stages.learning.declarations import ShippedReference, declarations
from xt_assets.stages.learning.model import Model
from xt_assets.stages.step import Inputs
from xt_resources.storage.home import Home
from xt_resources.tables.matches import TRAINING_MATCHES

SHIPPED = Path(__file__).parent / "shipped"
# From this many training matches, a home owes nothing to the reference.
STANDS_ALONE = 200


def uses_reference(home: Home) -> bool:
    """A step that leans `depends_on` this, and reads `training_matches`."""
    return home.settings.training.reference


@dataclass(frozen=True)
class Reference(ShippedReference):
    name: str = ""

    @classmethod
    def of(cls, name: str) -> "Reference":
        """Return the reference that a model declares."""
        return cls(**vars(declarations()[name].reference), name=name)

    def share_at(self, matches: int) -> float:
        """Return the reference's share, which is 1 with no matches and falls smoothly to 0."""
        lent = self.prior_matches * max(1 - matches / STANDS_ALONE, 0) ** 2
        return lent / (lent + max(matches - self.min_matches, 0))

    def share(self, inputs: Inputs) -> float:
        matches = inputs.rows(TRAINING_MATCHES)
        return self.share_at(matches) if matches and uses_reference(inputs.home) else 0.0

    @property
    def file(self) -> Path:
        return SHIPPED / f"{self.name}.json.zst"

    def read(self) -> Any:
        return json.loads(zstandard.decompress(self.file.read_bytes()))

    def write(self, content: Any) -> None:
        self.file.write_bytes(zstandard.compress(json.dumps(content, separators=(",", ":")).encode(), 19))

    def parts(self, allowance: Allowance | None = None) -> dict[str, Model]:
        """Load the shipped model, adjusted for a provider if their allowance is given."""
        added = allowance.log_odds if allowance else {}
        return {
            part: Model.of(fields).plus(added.get((self.name, part), Model(0.0)))
            for part, fields in self.read().items()
        }

    def lean(self, inputs: Inputs, own: Mapping[str, Model]) -> dict[str, Model]:
        """Blend each of the home's own parts with the reference's. Where it has none, the reference's stands alone.

        Held-out scores must not use this: the reference may have seen the matches that they score.
        """
        if not (share := self.share(inputs)):
            return dict(own)
        shipped = self.parts(allowance_for(inputs.home))
        if len(shipped) == 1:  # It stands behind each of a model's folds.
            shipped = dict.fromkeys(own or shipped, *shipped.values())
        return dict(own) | {
            part: replace(own[part], reference=model, share=share)
            if part in own and share < 1
            else Model(0.0, reference=model, share=1.0)
            for part, model in shipped.items()
        }
