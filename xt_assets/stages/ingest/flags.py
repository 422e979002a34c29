"""The words of `matches.flag`, for what was mended and what is still in doubt."""

import polars as pl

from xt_resources.sources.tabular.flags import GUESSED_HOME, NO_HOME_SIDE

STRAY = "events that the ball could not have reached have been given no place or value"
IS_HOME_KNOWN = ~pl.col("flag").cast(pl.String).str.contains(NO_HOME_SIDE).fill_null(False)
HALF_NAME = pl.col("period").replace_strict(
    {1: "first half", 2: "second half", 3: "first half of extra time", 4: "second half of extra time"},
    default="play",
    return_dtype=pl.String,
)


def _with_team(rows: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    team = pl.when(pl.col("team_id") == pl.col("home_team_id")).then("home_team").otherwise("away_team")
    return rows.join(matches, on="match_id", maintain_order="left").with_columns(team=team)


def in_words(rows: pl.DataFrame, matches: pl.DataFrame, words: str, *values: str | pl.Expr) -> pl.DataFrame:
    """A `flag` for each row, which has a `team_id`. The values may name its `team`."""
    return _with_team(rows, matches).select("match_id", flag=pl.format(words, *values))


def turned_round(spells: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    first, last = ((pl.col(name) // 60 + 1).cast(pl.Int32) for name in ("from_second", "to_second"))
    from_start, to_end = pl.col("after").is_null(), pl.col("before").is_null()
    part = (
        pl.when(from_start & to_end)
        .then(pl.lit(""))
        .otherwise(pl.format("minutes {} to {} of ", pl.when(from_start).then(1).otherwise(first), last))
    )
    words = "the events of {} in {}the {} were mirrored, and have been turned round"
    return in_words(spells, matches, words, "team", part, HALF_NAME)


def stray_points(counts: pl.DataFrame) -> pl.DataFrame:
    words = f"{STRAY} ({{}} in all)"
    # Many a match has a stray touch or a few, which says nothing about the rest of it.
    return counts.filter(pl.col("by_keeper") | (pl.col("stray_points") >= 20)).select(
        "match_id", flag=pl.format(words, "stray_points")
    )


def unlisted(substitutes: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    return in_words(substitutes, matches, "{} comes on for {} but is not in its line-up", "player", "team")


def played_on(cards: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    named = cards.join(lineups, on=["match_id", "player_id"], maintain_order="left")
    return named.select(
        "match_id", flag=pl.format("{} plays on after a red card, which is left out", "player")
    )


def off_the_pitch(players: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    words = "{} has {} actions for {} in the {} while not on the pitch"
    return in_words(players, matches, words, "player", "actions", "team", HALF_NAME)


def with_flags(matches: pl.DataFrame, *more: pl.DataFrame) -> pl.DataFrame:
    flags = pl.concat([matches.select("match_id", "flag").drop_nulls(), *more], how="vertical_relaxed")
    joined = flags.group_by("match_id").agg(pl.col("flag").str.join("; "))
    flagged = matches.drop("flag").join(joined, on="match_id", how="left", maintain_order="left")
    return flagged.with_columns(pl.col("flag").str.replace(GUESSED_HOME, NO_HOME_SIDE)).with_columns(
        is_home_known=IS_HOME_KNOWN
    )


def notes(matches: pl.DataFrame) -> list[str]:
    """What a build says. Stray points are too common and too slight for a line each."""
    flagged = matches.drop_nulls("flag").select("match_id", "flag").sort("match_id")
    is_slight = pl.col("flag").str.starts_with(STRAY) & ~pl.col("flag").str.contains(";")
    said = []
    for flag, ids in flagged.filter(~is_slight).group_by("flag", maintain_order=True).agg("match_id").rows():
        if len(ids) > 3:  # As when a whole season came without its dates.
            said.append(f"{len(ids)} matches are each kept and flagged: {flag}.")
        else:
            said += (f"Match {match_id} is kept and flagged: {flag}." for match_id in ids)
    if slight := flagged.filter(is_slight).height:
        said.append(f"In {slight} of the matches, {STRAY}. See matches.flag.")
    return said


def remarks(said: pl.DataFrame | None) -> list[str]:
    """Put into sentences what a source remarked on, naming the first few matches."""
    lines = [] if said is None else [f"Match {each}: {remark}." for each, remark in said.rows()]
    return [*lines[:10], f"The same goes for {len(lines) - 10} more."] if len(lines) > 10 else lines
