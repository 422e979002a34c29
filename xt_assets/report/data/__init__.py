"""The figures behind each page. They are scripts, as a page opened from disk can load nothing else."""

from xt_assets.report.data import earlier, matches, matrices, players, profiles, rounds, scores, search, teams

__all__ = ["earlier", "matches", "matrices", "players", "profiles", "rounds", "scores", "search", "teams"]
