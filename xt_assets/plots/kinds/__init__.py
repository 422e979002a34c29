"""Every kind of picture, from names as they are typed.

Each imports its drawing only once the names are known to be good, as Matplotlib is slow to start.
"""

from xt_assets.plots.drawing import KINDS
from xt_assets.plots.kinds import matches, matrices, players, pressing, rankings, teams

__all__ = ["KINDS", "matches", "matrices", "players", "pressing", "rankings", "teams"]
