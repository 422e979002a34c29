"""The figures behind each page. They are scripts, as a page opened from disk can load nothing else."""

from xt_assets.report.data import (
    matches,
    matrices,
    players,
    profiles,
    rounds,
    scores,
    search,
    shortlists,
    teams,
)

__all__ = ["matches", "matrices", "players", "profiles", "rounds", "scores", "search", "shortlists", "teams"]
