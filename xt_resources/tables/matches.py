"""The provider-neutral tables, where a source's job ends."""

from dataclasses import replace

from xt_resources.tables.schema import LEAGUE, SEASON, Column, Scope, Table, if_recorded

PITCH_LENGTH = 105.0
PITCH_WIDTH = 68.0
GOAL_WIDTH = 7.32
GOAL_HEIGHT = 2.44

MATCH_ID = Column("match_id", "BIGINT", "The provider's id of the match.")
TEAM_ID = Column("team_id", "BIGINT", "The provider's id of the team.")
TEAM = Column("team", "VARCHAR", "The team's name.")
PLAYER_ID = Column("player_id", "BIGINT", "The provider's id of the player.")
PLAYER = Column("player", "VARCHAR", "The player's name.")

# `defender` is for a provider that does not tell centre-backs from full-backs.
POSITIONS = (
    "goalkeeper",
    "centre-back",
    "full-back",
    "defender",
    "midfielder",
    "attacking midfielder or winger",
    "forward",
)
POSITION = Column("position", "VARCHAR", "The position started in most.", nullable=True, values=POSITIONS)
SIDE = Column(
    "side",
    "VARCHAR",
    "The side of that position, if known.",
    nullable=True,
    values=("left", "centre", "right"),
)

RAW_MATCHES = Table(
    "raw_matches",
    "A file that `raw/` holds from the home's event source.",
    (
        Column("source", "VARCHAR", "The provider."),
        Column("file", "VARCHAR", "The file's name."),
        Column("checksum", "VARCHAR", "Changes when the file does."),
    ),
    key=("file",),
)

MATCHES = Table(
    "matches",
    "A match.",
    (
        MATCH_ID,
        Column("kickoff", "TIMESTAMP", "When it began, on the provider's clock."),
        Column("home_team_id", "BIGINT", "The provider's id of the home team."),
        Column("home_team", "VARCHAR", "The home team's name."),
        Column("away_team_id", "BIGINT", "The provider's id of the away team."),
        Column("away_team", "VARCHAR", "The away team's name."),
        Column("home_goals", "INTEGER", "The home team's goals, with extra time and without a shoot-out."),
        Column("away_goals", "INTEGER", "The away team's goals, with extra time and without a shoot-out."),
        Column(
            "is_home_known",
            "BOOLEAN",
            "False if the file does not say who was at home. `home` and `away` then only tell the teams apart.",
        ),
        Column("minutes", "DOUBLE", "How long it lasted, with stoppage time."),
        Column("flag", "VARCHAR", "What is wrong with a match that was kept all the same.", nullable=True),
    ),
    key=("match_id",),
    published=True,
)

FIXTURES = Table(
    "fixtures",
    "A match on the provider's fixture list, played or not. Empty where no list is held.",
    (
        MATCH_ID,
        *(
            replace(column, nullable=True)
            for column in MATCHES.pick("kickoff", "home_team_id", "home_team", "away_team_id", "away_team")
        ),
        Column("is_played", "BOOLEAN", "Whether the list shows it as finished."),
    ),
    key=("match_id",),
    published=True,
)

STATED_ROUNDS = Table(
    "stated_rounds",
    "Where a match stands in its competition, in the provider's own words. Null is what it does not say.",
    (
        MATCH_ID,
        Column("stage", "VARCHAR", "Such as `Regular Season` or `8th Finals`.", nullable=True),
        Column("round", "VARCHAR", "Such as `7` or `Matchday 7`.", nullable=True),
        Column("group_name", "VARCHAR", "Such as `A` or `Group A`.", nullable=True),
    ),
    key=("match_id",),
)

REJECTED_MATCHES = Table(
    "rejected_matches",
    "A match that is held but left out.",
    (MATCH_ID, Column("reason", "VARCHAR", "Why it is left out.")),
    key=("match_id",),
    published=True,
)

ACTION_TYPES = (
    "pass",
    "carry",
    "take_on",
    "shot",
    "own_goal",  # Under the player and team that conceded it.
    "clearance",  # A goalkeeper's punch too.
    "interception",
    "block",  # Of a pass, or of a shot by an outfield player.
    "tackle",
    "recovery",  # Takes control of a loose ball.
    "touch",  # Shows no control: a deflection, or without success a bad touch.
    "dispossessed",
    "foul",
    "foul_won",
    "save",
    "claim",  # The goalkeeper takes the ball in hand.
)
EVENT_TYPES = (
    *ACTION_TYPES,
    "aerial",  # A row for each side; success for the winner.
    "duel",  # For a loose ball on the ground; a row for each side.
    "challenge",  # A defender is beaten by a take-on.
    "stoppage",  # The ball is out or the referee has stopped play.
    "substitution_off",  # Comes just before the `substitution_on` of the player's replacement.
    "substitution_on",
    "dismissal",
    "booking",  # A yellow card. Cleaning moves it to `appearances`, so that it never interrupts the play.
    "period_end",  # Every period played has one, which gives its length.
)
RESTARTS = ("kick_off", "throw_in", "goal_kick", "free_kick", "corner", "penalty")
SITUATIONS = ("open_play", "fast_break", "corner", "set_piece", "direct_free_kick", "penalty")
FEET = ("left", "right")
PASS_HEIGHTS = ("ground", "low", "high")
KEEPER_ACTIONS = (
    "high_claim",  # Goes to catch a cross or a high ball, and without success drops it. Not a pick-up.
    "punch",
    "sweep",  # Rushes out to reach the ball before an attacker. It marks what the keeper then does with it.
)

EVENTS = Table(
    "events",
    "Something that the provider recorded. Shoot-outs are left out.",
    (
        MATCH_ID,
        Column("event_no", "INTEGER", "Rises through the match."),
        Column("period", "INTEGER", "1 and 2 are the halves, 3 and 4 extra time."),
        Column("seconds", "DOUBLE", "Time since the period began."),
        replace(TEAM_ID, nullable=True),
        replace(PLAYER_ID, nullable=True),
        Column("assister_id", "BIGINT", "The player whom the provider names as setting a shot up.", True),
        Column(
            "is_unassisted", "BOOLEAN", "A shot for which the provider would have named one, and did not."
        ),
        if_recorded("overran", "BOOLEAN", "A take-on that Opta does not count, as the ball only ran away."),
        if_recorded("blocks_cross", "BOOLEAN", "A clearance that only blocked a cross."),
        if_recorded(
            "cleared_off_line", "BOOLEAN", "A shot that was blocked on its way in, with the keeper beaten."
        ),
        Column("type", "VARCHAR", "What happened.", values=EVENT_TYPES),
        Column("success", "BOOLEAN", "Whether it came off. On a shot, a goal."),
        Column("start_x", "DOUBLE", "Metres from the team's own goal line, up to 105.", nullable=True),
        Column("start_y", "DOUBLE", "Metres from the team's right touchline, up to 68.", nullable=True),
        Column("end_x", "DOUBLE", "As `start_x`, where the ball went. Null if unknown.", nullable=True),
        Column("end_y", "DOUBLE", "As `start_y`, where the ball went. Null if unknown.", nullable=True),
        Column("restart", "VARCHAR", "How it put a dead ball in play.", nullable=True, values=RESTARTS),
        Column("body_part", "VARCHAR", "If known.", nullable=True, values=("foot", "head", "hand", "other")),
        Column("is_cross", "BOOLEAN", "A cross."),
        Column("is_long_ball", "BOOLEAN", "The provider marks the pass as long, or as high."),
        Column("is_through_ball", "BOOLEAN", "A pass played behind the defence."),
        Column("is_launch", "BOOLEAN", "A long pass aimed at no one, where the provider marks those."),
        Column("is_first_time", "BOOLEAN", "Struck without a touch to control it, where the provider says."),
        Column("is_offside", "BOOLEAN", "A pass that failed through offside."),
        Column("situation", "VARCHAR", "How a shot came about.", nullable=True, values=SITUATIONS),
        Column(
            "shot_result",
            "VARCHAR",
            "How a shot ended.",
            nullable=True,
            values=("goal", "saved", "blocked", "off_target", "post"),
        ),
        Column("recorded_xg", "DOUBLE", "The provider's own xG for a shot.", nullable=True),
        Column(
            "goal_y",
            "DOUBLE",
            "Where a shot crossed the goal line, or would have if not saved: metres from the middle of the goal, "
            "positive to the shooter's left. Null if blocked or unknown.",
            nullable=True,
        ),
        Column("goal_z", "DOUBLE", "As `goal_y`, in metres above the ground.", nullable=True),
        Column(
            "keeper_action",
            "VARCHAR",
            "How a goalkeeper came for the ball, where the provider says.",
            nullable=True,
            values=KEEPER_ACTIONS,
        ),
        if_recorded("foot", "VARCHAR", "The foot that played the ball.", FEET),
        if_recorded(
            "pass_height",
            "VARCHAR",
            "Along the ground, off it but below the shoulder, or above that. Some providers mark only high passes.",
            PASS_HEIGHTS,
        ),
        if_recorded("under_pressure", "BOOLEAN", "An opponent was pressing the player."),
        if_recorded("intended_receiver_id", "BIGINT", "The team-mate that a pass was meant for."),
        if_recorded(
            "provider_event_id",
            "VARCHAR",
            "The provider's id of the event. An action that we infer has none.",
        ),
    ),
    key=("match_id", "event_no"),
)

APPEARANCES = Table(
    "appearances",
    "A player in a match.",
    (
        MATCH_ID,
        TEAM_ID,
        PLAYER_ID,
        PLAYER,
        replace(
            POSITION,
            description="Where the player lined up. A substitute whose position is not given has their usual one, "
            "or else that of the player replaced.",
        ),
        SIDE,
        Column("started", "BOOLEAN", "In the first eleven."),
        Column("listed_age", "INTEGER", "The age that the provider showed when the match was saved.", True),
        Column("full_name", "VARCHAR", "All the player's names, where the provider gives them.", True),
        Column("birth_date", "DATE", "Where the provider gives it.", nullable=True),
        if_recorded("shirt_number", "INTEGER", "The number that the player wore."),
        if_recorded(
            "formation",
            "VARCHAR",
            "The team's, such as `4-3-3`: at kick-off, or once a substitute had come on.",
        ),
        Column("minutes", "DOUBLE", "Time on the pitch, with stoppage time."),
        Column("on_second", "DOUBLE", "Seconds of the match played when the player first came on."),
        Column("off_second", "DOUBLE", "Seconds of the match played when the player last left, or it ended."),
        Column(
            "breaks",
            "DOUBLE[]",
            "With rolling substitutions, the seconds at which the player went off and came back, in turn.",
            nullable=True,
        ),
        Column("sent_off", "BOOLEAN", "Dismissed while on the pitch."),
        if_recorded("booked", "BOOLEAN", "Shown a yellow card."),
    ),
    key=("match_id", "player_id"),
    published=True,
)

SHOOT_OUTS = Table(
    "shoot_outs",
    "A kick in a penalty shoot-out. No rating counts it.",
    (
        MATCH_ID,
        Column("kick_no", "INTEGER", "Counts both teams' kicks from 1."),
        TEAM_ID,
        replace(PLAYER_ID, nullable=True),
        Column("scored", "BOOLEAN", "It went in."),
    ),
    key=("match_id", "kick_no"),
    published=True,
)


def _provider_id(name: str) -> Column:
    described = f"The provider's own id where it is text, for which `{name}` is a number of ours."
    return Column(f"provider_{name}", "VARCHAR", described, nullable=True)


MATCH_TEXT_IDS = MATCHES.extension(
    "match_text_ids",
    "A match whose provider writes ids as text.",
    *map(_provider_id, ("match_id", "home_team_id", "away_team_id")),
)
APPEARANCE_TEXT_IDS = APPEARANCES.extension(
    "appearance_text_ids",
    "A player in a match, whose provider writes ids as text.",
    _provider_id("player_id"),
)

# What a source hands over. The rest of `matches` and `appearances` follows from the events.
RESULTS = Table(
    "results",
    "A match as a source reads it.",
    tuple(column for column in MATCHES.columns if column.name not in ("is_home_known", "minutes", "flag")),
    key=("match_id",),
)
LISTED_FACTS = (
    if_recorded("foot", "VARCHAR", "The stronger foot.", (*FEET, "both")),
    if_recorded("height", "INTEGER", "In centimetres."),
    if_recorded("nationality", "VARCHAR", "The player's country."),
)
LINEUPS = Table(
    "lineups",
    "A player named for a match. Unused substitutes may be listed, and a substitute needs no position.",
    (*APPEARANCES.columns[: APPEARANCES.names.index("minutes")], *LISTED_FACTS),
    key=("match_id", "player_id"),
)

HOLDINGS = Table(
    "holdings",
    "How much of a league-season is held.",
    (
        Column("source", "VARCHAR", "The provider of its events."),
        Column("credit", "VARCHAR", "The line that credits the data."),
        Column("is_tournament", "BOOLEAN", "A cup or tournament, not a league."),
        Column("matches_held", "INTEGER", "Matches that were built."),
        Column("matches_expected", "INTEGER", "Matches in the whole season, by its fixtures or its teams."),
        Column("matches_rejected", "INTEGER", "Matches held but left out."),
        Column("last_kickoff", "TIMESTAMP", "The latest match known to have been played.", nullable=True),
        Column("last_scheduled", "TIMESTAMP", "The latest unplayed match on the fixture list.", True),
        Column("is_played_out", "BOOLEAN", "A league whose fixture list shows every match as finished."),
    ),
    key=(),
    published=True,
    schema="staging",
)

TRAINING_SET = Table(
    "training_set",
    "A league-season that models are fitted on.",
    (
        LEAGUE,
        SEASON,
        Column("is_pooled", "BOOLEAN", "It trains the pooled models, and not only its league's matrix."),
        Column("is_finished", "BOOLEAN", "The season is over in every league held."),
    ),
    key=("league", "season"),
    scope=Scope.HOME,
    published=True,
)

TRAINING_MATCHES = Table(
    "training_matches",
    "A match that the pooled models are fitted on.",
    (LEAGUE, SEASON, MATCH_ID),
    key=("league", "season", "match_id"),
    scope=Scope.HOME,
    published=True,
)

LAST_TRAINING = Table(
    "last_training",
    "What the models were last fitted on.",
    (
        Column(
            "training_id", "VARCHAR", "The value of `training.matches` in `xt.toml` that fits them so again."
        ),
        Column("matches", "INTEGER", "How many matches, with Understat's."),
        Column("events_id", "VARCHAR", "Changes only with the matches that have events."),
    ),
    key=("training_id",),
    scope=Scope.HOME,
    published=True,
)
