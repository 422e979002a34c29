"""Every player rating, declared once. The tables, the commands, the plots and the report all read this.

To add one, add it to its family's module and have the stage that fills its `tally` add it up.
"""

from xt_resources.errors import unknown
from xt_resources.ratings import chances, counts, goals_added, keeping, threat
from xt_resources.ratings.rating import PER_90 as PER_90
from xt_resources.ratings.rating import Rating as Rating
from xt_resources.text import slug

# In reading order.
RATINGS = (
    *threat.RATINGS,
    *chances.RATINGS,
    *goals_added.RATINGS,
    *counts.RATINGS,
    *keeping.RATINGS,
)
# A metric is a rating's total or its rate.
BY_METRIC = {metric: rating for rating in RATINGS for metric in rating.metrics}
# Those that add up over matches, which `player_estimates` forecasts.
ESTIMATED = tuple(rating for rating in RATINGS if rating.tally)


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
