import polars as pl

from xt_assets.stages.results.combining import ACTION_COLUMNS, combine_sources
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.chains import POSSESSION_CHAINS
from xt_resources.tables.competitions import MATCH_STAGES, UNDERSTAT_STAGES
from xt_resources.tables.contexg import CONTEXG_FEATURES
from xt_resources.tables.matches import APPEARANCES, HOLDINGS, MATCH_TEXT_IDS, MATCHES
from xt_resources.tables.ratings import TEAM_MATCH_RATINGS
from xt_resources.tables.results import ALL_DISMISSALS, ALL_MATCHES, ALL_SHOTS, TEAM_MATCHES, TEAM_RESTARTS
from xt_resources.tables.schema import Table
from xt_resources.tables.scouting import ACTION_MINUTES, APPEARANCE_MINUTES, TEAM_THREAT
from xt_resources.tables.shots import SHOT_VALUES, TEAM_MATCH_SHOOTING
from xt_resources.tables.understat import UNDERSTAT_APPEARANCES, UNDERSTAT_MATCHES, UNDERSTAT_SHOTS

SOURCE_TABLES = (
    *(HOLDINGS, MATCHES, APPEARANCES, ACTIONS, TEAM_MATCH_RATINGS, POSSESSION_CHAINS, TEAM_THREAT),
    *(UNDERSTAT_MATCHES, UNDERSTAT_SHOTS, UNDERSTAT_APPEARANCES, CONTEXG_FEATURES),
)
_EXTENSIONS = (
    *(MATCH_STAGES, MATCH_TEXT_IDS, APPEARANCE_MINUTES, ACTION_MINUTES, SHOT_VALUES, TEAM_MATCH_SHOOTING),
    UNDERSTAT_STAGES,
)


def _with_extensions(inputs: Inputs, table: Table) -> pl.DataFrame:
    rows = inputs.read(table, ACTION_COLUMNS if table is ACTIONS else None)
    for extension in _EXTENSIONS:
        if extension.extends is table:
            rows = rows.join(inputs.read(extension), on=table.key, how="left", maintain_order="left")
    return rows


@step(
    ALL_MATCHES, ALL_SHOTS, ALL_DISMISSALS, TEAM_RESTARTS, TEAM_MATCHES, reads=(*SOURCE_TABLES, *_EXTENSIONS)
)
def all_matches(inputs: Inputs) -> Output:
    """Put each source's matches and shots into the same tables, and count what each team did."""
    return list(
        combine_sources({table.name: _with_extensions(inputs, table) for table in SOURCE_TABLES}).values()
    )
