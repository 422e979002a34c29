"""A competition's shape: the stage, round and group of each match, and how its table is made."""

from dataclasses import replace

from xt_resources.tables.matches import MATCH_ID, MATCHES
from xt_resources.tables.schema import Column, Table
from xt_resources.tables.understat import UNDERSTAT_MATCHES

_STAGE = Column(
    "stage",
    "VARCHAR",
    "Such as `Regular season`, `Group stage`, `Round of 16`, `Third-place match`, `Final` or `Play-off final`. "
    "Null if too few of a tournament's matches are held to tell.",
    nullable=True,
)
_ROUND = Column(
    "round",
    "INTEGER",
    "Counts through the season, as the provider has it or else inferred. Null where it cannot be known.",
    nullable=True,
)
_GROUP = Column(
    "group_name",
    "VARCHAR",
    "The letter of a group match's group, or a number where the letter is not known.",
    nullable=True,
)
_SETTLED = (
    Column("has_extra_time", "BOOLEAN", "It went to extra time."),
    Column("home_shoot_out", "INTEGER", "The home team's goals in a shoot-out, if there was one.", True),
    Column("away_shoot_out", "INTEGER", "The away team's goals in a shoot-out, if there was one.", True),
)
HAS_EVENTS = Column("has_events", "BOOLEAN", "It is from the home's event source, and not from Understat.")

MATCH_STAGES = MATCHES.extension(
    "match_stages", "Where a match stands in its competition.", _STAGE, _ROUND, _GROUP, *_SETTLED
)
UNDERSTAT_STAGES = UNDERSTAT_MATCHES.extension(
    "understat_stages", "Where a match of Understat's stands in its league.", _STAGE, _ROUND
)

SCHEDULE = Table(
    "schedule",
    "A match that is held or is on a fixture list, in its round.",
    (
        HAS_EVENTS,
        MATCH_ID,
        Column("kickoff", "TIMESTAMP", "When it began or is to begin. Null if it has no date.", True),
        *MATCHES.pick("home_team_id", "home_team", "away_team_id", "away_team"),
        *(replace(column, nullable=True) for column in MATCHES.pick("home_goals", "away_goals")),
        *_SETTLED,
        *MATCHES.pick("is_home_known"),
        _STAGE,
        Column("round", "INTEGER", "The place of its round among the season's, which `xt round` takes."),
        Column("round_name", "VARCHAR", "Such as `Round 7`, `Semi-finals` or `Matches from 3 May`."),
        Column("is_numbered", "BOOLEAN", "`round` is taken to be the competition's own number."),
        Column("is_stated", "BOOLEAN", "The provider states the round."),
        _GROUP,
        Column("is_in_table", "BOOLEAN", "It is played for points."),
        Column("is_moved", "BOOLEAN", "It is played outside its round's days."),
        Column("is_played", "BOOLEAN", "It is known to have been played."),
        Column("is_held", "BOOLEAN", "Its result is held."),
        Column("is_left_out", "BOOLEAN", "It is among `rejected_matches`."),
        Column("result_from", "VARCHAR", "Whose list gave its result, if the provider has none.", True),
        Column("list_differs", "VARCHAR", "What a list has otherwise than the provider, in words.", True),
        *(
            Column(f"{name}_odds", "DOUBLE", f"A list's decimal odds of {outcome}.", nullable=True)
            for name, outcome in (("home", "a home win"), ("draw", "a draw"), ("away", "an away win"))
        ),
    ),
    key=("has_events", "match_id"),
    published=True,
    schema="staging",
)

FORMATS = Table(
    "formats",
    "How a league-season's table is made.",
    (
        HAS_EVENTS,
        Column("is_cup", "BOOLEAN", "It is played in groups, or as a knockout."),
        Column("teams", "INTEGER", "How many teams are in its table, or in all its groups."),
        Column("meetings", "INTEGER", "How often two teams meet. Null if pairs differ.", nullable=True),
        Column("matches_per_team", "INTEGER", "How many matches each team plays for points."),
        Column("is_length_assumed", "BOOLEAN", "Nothing states or shows how many that is."),
        Column("matches_in_season", "INTEGER", "A league's matches with its play-offs. 0 for a cup."),
        Column("tie_breaks", "VARCHAR[]", "What parts teams that are level on points, in order."),
        Column("are_tie_breaks_assumed", "BOOLEAN", "They are neither built in nor stated."),
        Column("deducted_from", "BIGINT[]", "The ids of the teams that had points deducted."),
        Column("points_deducted", "INTEGER[]", "How many each of those lost."),
        Column("relegated", "INTEGER", "How many teams go straight down."),
        Column("relegation_play_off", "INTEGER", "How many above those play off to stay up."),
        Column("is_relegation_assumed", "BOOLEAN", "How many go down is neither built in nor stated."),
    ),
    key=("has_events",),
    published=True,
    schema="staging",
)

EVENT_SCHEDULE = SCHEDULE.part("event_schedule", "A match of the home's event source, in its round.")
UNDERSTAT_SCHEDULE = SCHEDULE.part("understat_schedule", "A match of Understat's, in its round.")
EVENT_FORMATS = FORMATS.part("event_formats", "How the table is made from the home's event source.")
UNDERSTAT_FORMATS = FORMATS.part("understat_formats", "How the table is made from Understat.")
