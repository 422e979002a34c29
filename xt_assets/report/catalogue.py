"""What the pages need before they can ask for rows."""

from typing import Any

from xt_assets.questions.charts import match, network, player, zones
from xt_assets.questions.competitions.league_season import league_seasons
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.seasons import seasons_held
from xt_assets.questions.leaderboards.top import STOPPAGE_TIME
from xt_assets.questions.leaning import with_models
from xt_assets.questions.lookup.phases import PERIODS
from xt_assets.questions.matches.momentum import MEANING
from xt_assets.questions.matrices.surfaces import rated_moves
from xt_assets.questions.players.player_seasons import FEWEST_MINUTES
from xt_assets.report.glossary import in_words
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import GROUPS, PROFILES, group_of
from xt_resources.tables.roles import ROLES


def _ranking(held: dict[str, Any]) -> str:
    """Names the league-seasons that are ranked together, in a page's address and in the keys of its data."""
    return f"{held['league']}-{held['season']}" if held["is_tournament"] else str(held["season"])


def catalogue(database: Database) -> dict[str, Any]:
    seasons = seasons_held(database)
    matrix_id, models = database.ranking_matrix(), database.models_credit()
    return {
        "held": [each | {"ranking": _ranking(each)} for each in seasons],
        # What rests on events also says whose matches the models come from, as the commands do.
        "credits": {
            each["credit"]: with_models(each["credit"], models) for each in seasons if each["has_events"]
        },
        "leagues": {each["league"]: each["league_name"] for each in seasons},
        "league_order": list(dict.fromkeys(each.league for each in league_seasons(database))),
        "ranking_matrix": matrix_id,
        "rated_moves": rated_moves(database, matrix_id),
        "prior_weights": database.column(
            "select source from contexg_weights where weight = 'shots' and not is_fitted order by all"
        ),
        "metrics": {
            metric: vars(rating)
            | {
                "meaning": in_words(rating.meaning),
                "caution": in_words(rating.caution),
                "title": rating.label_of(metric),
                "places": rating.decimals_of(metric),
                "rate": rating.per90,
                "is_rate": metric == rating.per90,
                "slice_name": player.slice_name(metric),
                "group": group_of(metric),
            }
            for metric, rating in BY_METRIC.items()
        },
        "groups": [{"name": name, "series": series} for name, series, _ in GROUPS],
        "charts": {
            "network": network.HOW_TO_READ,
            "main_links": {"busiest": network.BUSIEST_LINKS, "best": network.BEST_LINKS},
            "periods": PERIODS,
            "momentum": MEANING,
            "least_momentum": match.LEAST_MOMENTUM,
            "best_moves": player.BEST_MOVES,
            "move_names": player.MOVE_NAMES,
            "slice_marks": player.SLICE_MARKS,
            "percent_places": zones.PERCENT_PLACES,
        },
        "fewest_minutes": FEWEST_MINUTES,
        "stoppage_time": STOPPAGE_TIME,
        "roles": ROLES,
        "profiles": {
            role: {
                "shown": each.metrics,
                "headline": each.headline,
                "akin": each.akin,
                "totals": each.totals,
                "mapped": each.mapped,
            }
            for role, each in PROFILES.items()
        },
    }
