"""Making any drawing fill a shape.

A draft, with every part at its smallest, finds how much room there is. Its parts then stretch to fill that, and
if there is too little the sheet grows, so that its text is smaller in the picture.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from xt_assets.plots.request import Presentation
from xt_assets.plots.sheet import PAGE, Page, Sheet
from xt_assets.plots.style import LIGHT, Look, styled
from xt_resources.errors import UsageError

_MOST_GROWTH = 2.4  # Past this, the text could not be read.
_STEP = 1.3  # A wider sheet may hold a list in more columns, so it need not grow as much as it seems to.
_STRETCHES = np.linspace(0, 3, 601)


def _drawn(draw: Callable[[], Sheet], page: Page) -> Sheet:
    before = PAGE.set(page)
    try:
        return draw()
    finally:
        PAGE.reset(before)


def fitted(draw: Callable[[], Sheet], look: Look = LIGHT, request: Presentation | None = None) -> Sheet:
    page = Page(request or Presentation())
    with styled(look):
        if not page.request.shape:
            return _drawn(draw, page)
        page = replace(page, stretch=0, is_draft=True)
        while (lacking := (draft := _drawn(draw, page)).lacking) > 0:
            page = replace(page, growth=page.growth * min(1.005 + lacking / draft.height, _STEP))
            if page.growth > _MOST_GROWTH:
                raise UsageError(
                    f"This is too much to read in a {page.request.shape} picture. Leave out --shape, or draw less."
                )
        usual, least, most = np.reshape(draft.stretchy, (-1, 3)).T
        gains = (np.clip(np.outer(_STRETCHES, usual), least, most) - least).sum(axis=1)
        at = np.flatnonzero(gains <= draft.spare)[-1]
        lead = (draft.spare - gains[at]) / 2
        return _drawn(draw, replace(page, stretch=_STRETCHES[at], lead=lead, is_draft=False))
