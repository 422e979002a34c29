"""Who the players are: what providers say of them, what their events show, and what the user's own lists add."""

from xt_resources.tables.matches import APPEARANCES, FEET, LISTED_FACTS, PLAYER, PLAYER_ID, TEAM, TEAM_ID
from xt_resources.tables.schema import Column, Scope, Table

SEASON_SQUADS = Table(
    "season_squads",
    "A player at one team in a season, as the provider describes them.",
    (
        TEAM_ID,
        TEAM,
        PLAYER_ID,
        PLAYER,
        *APPEARANCES.pick("full_name", "birth_date"),
        Column("born_after", "DATE", "A day before the player's birth, by the ages that were listed.", True),
        *LISTED_FACTS,
        Column("left_kicks", "INTEGER", "Passes and shots that are recorded as left-footed."),
        Column("right_kicks", "INTEGER", "Passes and shots that are recorded as right-footed."),
        Column("last_kickoff", "TIMESTAMP", "The player's last match there."),
    ),
    key=("team_id", "player_id"),
    published=True,
    schema="staging",
)

PLAYERS = Table(
    "players",
    "A player. Your own lists outrank the provider, and each further column of theirs is a column here too.",
    (
        PLAYER_ID,
        PLAYER,
        *APPEARANCES.pick("full_name"),
        Column("birth_date", "DATE", "From your lists or the provider.", True),
        Column("foot", "VARCHAR", "The stronger foot, as listed or else as learnt.", True, (*FEET, "both")),
        Column("is_foot_learnt", "BOOLEAN", "`foot` is from the player's kicks, as no one lists it.", True),
        Column("height", "INTEGER", "In centimetres.", True),
        Column("nationality", "VARCHAR", "From your lists or the provider.", True),
        Column("market_value", "DOUBLE", "From your lists, in whole units of their currency.", True),
        Column("contract_until", "DATE", "From your lists.", True),
    ),
    key=("player_id",),
    scope=Scope.HOME,
    published=True,
)

# The facts that every home knows by name, and the kind of each.
USUAL_FACTS = {
    "birth_date": "date",
    "foot": "text",
    "height": "number",
    "nationality": "text",
    "market_value": "money",
    "contract_until": "date",
}
# A column of a list that is named like one of ours, such as `age`, gets this before its name.
LIST_PREFIX = "list_"
FACT_TYPES = {"text": "VARCHAR", "number": "DOUBLE", "money": "DOUBLE", "date": "DATE"}

PLAYER_FACTS = Table(
    "player_facts",
    "One fact about a player, as one origin gives it for one season.",
    (
        PLAYER_ID,
        Column("fact", "VARCHAR", "Its name, such as `market_value`."),
        Column("origin", "VARCHAR", "Who says so.", values=("list", "provider", "events")),
        Column("season", "VARCHAR", "The season that a list gives it for. Empty text if it names none."),
        Column("kind", "VARCHAR", "How the fact is compared and shown.", values=tuple(FACT_TYPES)),
        Column("value", "VARCHAR", "As text. A number is written in full, and a day as 2025-06-30."),
        Column(
            "is_public", "BOOLEAN", "It may go on the site. A list's fact may only if `xt.toml` names it."
        ),
        Column(
            "precedence",
            "INTEGER",
            "1 for the value that `players` has. A list outranks the provider, and a later season an earlier.",
        ),
    ),
    key=("player_id", "fact", "origin", "season"),
    scope=Scope.HOME,
    published=True,
)

UNPLACED_PLAYERS = Table(
    "unplaced_players",
    "A row of one of your lists of players that was joined to no one.",
    (
        Column("list_no", "INTEGER", "Counts the lists in the order of their import."),
        Column("file", "VARCHAR", "The list's file, and its sheet if it has several."),
        Column("row", "INTEGER", "The row, as a spreadsheet numbers it."),
        Column("player", "VARCHAR", "The name in the list.", True),
        Column("team", "VARCHAR", "The club in the list.", True),
        Column("why", "VARCHAR", "Why it was not joined."),
        Column(
            "nearest", "VARCHAR", "The players with the nearest names, each with their club and id.", True
        ),
    ),
    key=("list_no", "file", "row"),
    scope=Scope.HOME,
    published=True,
)

# Apart from `players`, which most new matches change, so that ages and estimates are redone only when they must be.
LISTED_BIRTHS = Table(
    "listed_births",
    "A player whose date of birth one of your lists gives.",
    (PLAYER_ID, Column("birth_date", "DATE", "That date.")),
    key=("player_id",),
    scope=Scope.HOME,
    published=True,
    schema="staging",
)
