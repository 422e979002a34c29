"""What the models are fitted on, and which of them rates the players."""

from xt_resources.settings.base import Seasons, Section


class Training(Section):
    seasons: Seasons = ()
    tournaments: bool = False
