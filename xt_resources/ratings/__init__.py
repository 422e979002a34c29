"""Every player rating, declared once. The tables, the commands, the plots and the report all read this.

To add one, add it to its family's module and have the stage that fills its `tally` add it up.
"""

from xt_resources.errors import unknown
from xt_resources.ratings import chances, counts, everyday, goals_added, keeping, pressure, threat
from xt_resources.ratings.rating import PER_90 as PER_90
from xt_resources.ratings.rating import Rating as Rating
from xt_resources.text import slug

_DECLARED = (
    *threat.RATINGS,
    *chances.RATINGS,
    *goals_added.RATINGS,
    *counts.RATINGS,
    *everyday.RATINGS,
    *pressure.RATINGS,
    *keeping.RATINGS,
)
_READ_LAST = ("Defending", "Fouls and cards", "Goalkeeping")
_FAMILIES = [*(rating.family for rating in _DECLARED if rating.family not in _READ_LAST), *_READ_LAST]
# In reading order, a family at a time.
RATINGS = tuple(sorted(_DECLARED, key=lambda rating: _FAMILIES.index(rating.family)))
# A metric is a rating's total or its rate.
BY_METRIC = {metric: rating for rating in RATINGS for metric in rating.metrics}
# Those that add up over matches, which `player_estimates` forecasts.
ESTIMATED = tuple(rating for rating in RATINGS if rating.tally)
# One count over another. These are forecast too, from their counts.
SHARES = tuple(rating for rating in RATINGS if rating.is_share)
# The totals that are null in a match which does not record them.
SKIPPING = tuple(rating.name for rating in RATINGS if rating.skips_matches)


def meanings(tally: str) -> dict[str, str]:
    """The totals that one stage adds up."""
    return {rating.name: rating.meaning for rating in RATINGS if rating.tally == tally}


def spell_metric(typed: str) -> str:
    """`xT per 90` is `xt_per90`."""
    return slug(typed).replace("-", "_").replace("per_90", "per90")


def find_metric(typed: str) -> str:
    if (metric := spell_metric(typed)) not in BY_METRIC:
        raise unknown("metric", metric, BY_METRIC)
    return metric
