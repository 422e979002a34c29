"""Line-ups and substitutions, from the rows that state them and otherwise from who acts."""

from collections import defaultdict

import polars as pl

from xt_resources.errors import XtError
from xt_resources.names.spelling import is_slip, word_key
from xt_resources.sources.table import words
from xt_resources.sources.table.identity import accents, id_of_name, id_of_spelling, reused_ids
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.lineups import ELEVEN, lineup, positions, sent_off_unseen
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

TYPE, PLAYER, NAME = pl.col("type"), pl.col("player"), pl.col("player_name")
_SAME_BOOKING_SECONDS = 60
_FEWEST_SHARED_NUMBERS = 3
_CHANGES = {"substitution_on": "on", "substitution_off": "off"}


def _second_yellows(events: pl.DataFrame) -> pl.DataFrame:
    """Return the rows of second bookings, for players whose table does not say that they were sent off."""
    who = ("team", PLAYER.fill_null(pl.col("player_name")))
    is_booking = pl.col("outcome").eq_missing("yellow_card")
    is_red = (TYPE == "dismissal") | pl.col("outcome").eq_missing("red_card")
    # One booking may be on the foul's row and on a row of its own.
    is_another = pl.col("seconds").diff().abs().gt(_SAME_BOOKING_SECONDS) | pl.col("period").diff().ne(0)
    bookings = events.filter(is_booking, ~is_red.any().over(*who), who[1].is_not_null())
    return bookings.filter(is_another.over(*who))


def _without_reused_ids(events: pl.DataFrame) -> pl.DataFrame:
    """Set aside each `player_id` that several players have in this match, as shirt numbers do."""
    given = events.drop_nulls(["player", "team"]).group_by("team", "player").agg(NAME.drop_nulls().unique())
    reused = reused_ids((player, name) for _, player, names in given.rows() for name in names)
    nameless = given.filter(NAME.list.len() == 0)["player"]
    # One or two ids with no name under both teams are more likely rows that were given the wrong team.
    if nameless.is_duplicated().sum() >= 2 * _FEWEST_SHARED_NUMBERS:
        reused |= set(nameless)
    is_reused = PLAYER.is_in(list(reused))
    name = pl.coalesce(NAME, NAME.drop_nulls().first().over("team", "player"), PLAYER)
    return events.with_columns(
        player=pl.when(~is_reused).then(PLAYER), player_name=pl.when(is_reused).then(name).otherwise(NAME)
    )


def _are_two_players(own: pl.DataFrame, spellings: list[str]) -> bool:
    """Say whether names that differ only by their accents are team-mates, and not one name typed in two ways."""
    spelt = own.filter(NAME.is_in(spellings)).with_columns(
        spelling=NAME.replace_strict({name: accents(name) for name in spellings}, default=None)
    )
    if spelt.filter(TYPE.is_in([words.STARTER, "substitution_on"]))["spelling"].n_unique() > 1:
        return True
    if spelt.filter(TYPE.is_in(list(_CHANGES))).unique(["at", "spelling"])["at"].is_duplicated().any():
        return True
    if own.filter(TYPE == words.STARTER).height >= ELEVEN:
        return False
    places = ELEVEN + own.filter(TYPE == "substitution_on")["player_name"].n_unique()
    spare = places - len({word_key(name) for name in own["player_name"]})
    if spare in (0, 1):
        return spare == 1
    rarest = min(spelt["spelling"].unique_counts())
    return bool(5 * rarest >= spelt.height and spelt["spelling"].rle().len() > 3)


def _told_apart_by_accents(events: pl.DataFrame, inferred: list[str]) -> set[tuple[str, str]]:
    """Return the team and name of each player whose name differs from a team-mate's only by its accents."""
    apart: set[tuple[str, str]] = set()
    for (team,), own in events.drop_nulls(["team", "player_name"]).group_by("team", maintain_order=True):
        alike = defaultdict(list)
        for name in own.filter(PLAYER.is_null())["player_name"].unique(maintain_order=True):
            alike[word_key(name)].append(name)
        for names in alike.values():
            spellings = {accents(name): name for name in names}
            if len(spellings) > 1 and _are_two_players(own, names):
                apart |= {(team, name) for name in names}
                inferred.append(f"{' and '.join(spellings.values())} count as different players")
    return apart


def with_players(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """Give each row its `player`, and add the rows that a `replacement` or a card stands for.

    A name is known within its team.
    """
    events = _without_reused_ids(events).with_row_index("at")
    arrivals = events.filter(TYPE == "substitution_off", pl.col("replacement").is_not_null()).with_columns(
        type=pl.lit("substitution_on"), player=None, player_name="replacement", place=None
    )
    red_cards = events.filter(pl.col("outcome") == "red_card", TYPE != "dismissal")
    cards = pl.concat([red_cards, _second_yellows(events)]).with_columns(type=pl.lit("dismissal"))
    events = pl.concat([events, arrivals, cards], how="vertical_relaxed").sort("at", maintain_order=True)
    named = (
        events.group_by("team", "player_name")
        .agg(PLAYER.drop_nulls().first())
        .drop_nulls(["team", "player_name"])
    )
    apart = _told_apart_by_accents(events, inferred)
    ids = [
        given or (id_of_spelling if (team, name) in apart else id_of_name)(team, name)
        for team, name, given in named.rows()
    ]
    named = named.select("team", "player_name", by_name=pl.Series(ids, dtype=pl.String))
    events = events.join(named, on=["team", "player_name"], how="left", maintain_order="left")
    return events.with_columns(player=pl.coalesce("player", "by_name")).drop("at", "by_name")


def with_hidden_red_cards(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """Add the dismissals that the play shows. socceraction's SPADL from Opta and Wyscout has no cards."""
    if events["type"].is_in(list(_CHANGES)).any():
        return events
    numbered = events.with_row_index("at")
    acts = numbered.filter(PLAYER.is_not_null(), TYPE != words.OTHER)
    fouls: list[int] = []
    for _, own in acts.group_by("team", maintain_order=True):
        if "dismissal" not in own["type"]:
            seen = own.select("player", _match_second(events), TYPE == "foul").rows()
            fouls += (
                own.filter(PLAYER.is_in(sent_off_unseen(seen))).unique("player", keep="last")["at"].to_list()
            )
    if not fouls:
        return events
    inferred.append("a player is taken to be sent off, as their team plays on with ten after their last foul")
    cards = numbered[fouls].with_columns(type=pl.lit("dismissal"))
    return pl.concat([numbered, cards]).sort("at", maintain_order=True).drop("at")


def _began(events: pl.DataFrame) -> dict[int, float]:
    lengths = events.group_by("period").agg(pl.col("length").first()).sort("period")
    return dict(lengths.select("period", pl.col("length").cum_sum() - pl.col("length")).rows())


def _match_second(events: pl.DataFrame) -> pl.Expr:
    return pl.col("period").replace_strict(_began(events), return_dtype=pl.Float64) + pl.col("seconds")


def _unrecorded(changes: list[tuple[str, str, str, float]], began: dict[int, float]) -> pl.DataFrame:
    rows = [
        (team, player, kind, period, second - began[period])
        for team, leaving, arriving, second in changes
        for period in [max(each for each in began if began[each] <= second)]
        for kind, player in (("substitution_off", leaving), ("substitution_on", arriving))
    ]
    columns = {
        "team": pl.String,
        "player": pl.String,
        "type": pl.String,
        "period": pl.Int64,
        "seconds": pl.Float64,
    }
    return pl.DataFrame(rows, columns, orient="row").with_columns(success=True)


def _places(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    by_play = positions(
        events.select(
            "team",
            "player",
            x=pl.col("start_x") * 100 / PITCH_LENGTH,
            y=pl.col("start_y") * 100 / PITCH_WIDTH,
            in_goal=TYPE.is_in(["save", "claim"]) | pl.col("restart").eq_missing("goal_kick"),
            is_restart=pl.col("restart").is_not_null(),
        )
    )
    stated = events.group_by("team", "player").agg(
        pl.col("player_name").drop_nulls().first(), pl.col("place").drop_nulls().first().str.split(",")
    )
    players, place = by_play.join(stated, on=["team", "player"], maintain_order="left"), pl.col("place")
    inferred += [flags.POSITIONS] * players.select(
        (place.is_null() & pl.col("position").is_not_null()).any()
    ).item()
    return players.select(
        team_id="team",
        player_id="player",
        player=pl.coalesce("player_name", pl.format("Player {}", "player")),
        position=pl.coalesce(place.list.first(), "position"),
        side=pl.when(place.is_null()).then("side").otherwise(place.list.get(1, null_on_oob=True)),
    )


def likely_slips(events: pl.DataFrame) -> list[str]:
    """A name mistyped in a row or two would make another player, and cost a team-mate minutes."""
    counts = events.drop_nulls("player_name").group_by("team", "player", maintain_order=True)
    names = counts.agg(pl.first("player_name"), pl.first(ROW), pl.len()).rows()
    return [
        f"row {row} has {name!r}, who counts as another player than {other!r}"
        for team, _, name, row, rows in names[:100]
        for other_team, _, other, _, other_rows in names[:100]
        if team == other_team and rows <= 2 < other_rows and is_slip(name.lower(), other.lower())
    ]


def read_lineups(events: pl.DataFrame, inferred: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The line-ups, and the substitutions that there must have been beside those among the events."""
    # Cards go to the bench too.
    acts = events.filter(PLAYER.is_not_null(), ~TYPE.is_in([words.OTHER, "dismissal"]))
    second = _match_second(events)
    sent_off = set(events.filter(TYPE == "dismissal")["player"])
    starters, changes = [], []
    for (team,), own in acts.group_by("team", maintain_order=True):
        listed = own.filter(TYPE == words.STARTER).unique("player", keep="first", maintain_order=True)
        if len(named := listed["player"]) > ELEVEN:
            raise XtError(
                f"row {listed[ROW][ELEVEN]} makes a twelfth starter. A substitute needs no such row"
            )
        seen = own.filter(TYPE != words.STARTER).select(
            "player", second, TYPE.replace_strict(_CHANGES, default="")
        )
        found = lineup(seen.rows(), named, sent_off)
        starters += found.starters
        changes += [(team, *change) for change in found.unrecorded]
        inferred += [flags.LINEUPS] * (len(found.starters) > len(named))
    inferred += [flags.SUBSTITUTIONS] * bool(changes)
    players = _places(acts, inferred).with_columns(started=pl.col("player_id").is_in(starters))
    return players, _unrecorded(changes, _began(events))
