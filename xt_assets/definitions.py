"""The Dagster code location, for the home in XT_HOME, or else ./xt-home."""

from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.storage.home import Home

defs = build_definitions(Home.locate(), keep_going=True)
