"""The facts about each player, from every origin, and the one row that sums them up."""

from collections.abc import Collection

import polars as pl

from xt_assets.stages.players.feet import learnt_foot
from xt_resources.frames import polars_schema
from xt_resources.tables.players import PLAYERS, USUAL_FACTS

_PROVIDED = ("birth_date", "foot", "height", "nationality")
FACT_COLUMNS = ("player_id", "fact", "origin", "season", "kind", "value")
AS_DAY = pl.col("value").str.to_date("%Y-%m-%d")


def described(squads: pl.DataFrame) -> pl.DataFrame:
    """Give a row for each player, with the latest that the provider says and the foot that they use."""
    return (
        squads.sort("last_kickoff", "team_id")
        .group_by("player_id")
        .agg(
            pl.col("player", "full_name", *_PROVIDED).drop_nulls().last(),
            pl.col("left_kicks", "right_kicks").sum(),
        )
        .with_columns(learnt=learnt_foot(pl.col("left_kicks"), pl.col("right_kicks")))
    )


def all_facts(people: pl.DataFrame, listed: pl.DataFrame, public: Collection[str]) -> pl.DataFrame:
    """Give the rows of `player_facts`. `listed` has those from the user's lists, of which `public` names some."""
    fact = pl.col("fact")
    provided = people.select("player_id", pl.col(_PROVIDED).cast(pl.String)).unpivot(
        index="player_id", variable_name="fact"
    )
    learnt = people.filter(pl.col("foot").is_null()).select("player_id", fact=pl.lit("foot"), value="learnt")
    ours = pl.concat(
        rows.drop_nulls("value").with_columns(origin=pl.lit(origin))
        for origin, rows in (("provider", provided), ("events", learnt))
    ).with_columns(season=pl.lit(""), kind=fact.replace_strict(USUAL_FACTS, return_dtype=pl.String))
    is_listed = pl.col("origin") == "list"
    # A list outranks the provider, and a later season an earlier.
    precedence = pl.struct(is_listed, "season").rank("ordinal", descending=True).over("player_id", "fact")
    return pl.concat(each.select(FACT_COLUMNS) for each in (ours, listed)).with_columns(
        is_public=~is_listed | fact.is_in(list(public)), precedence=precedence.cast(pl.Int32)
    )


def players_of(people: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `players`."""
    latest, types = facts.filter(precedence=1), polars_schema(PLAYERS)
    rows = people.select("player_id", "player", "full_name")
    for name in USUAL_FACTS:
        columns = [(AS_DAY if types[name] == pl.Date else pl.col("value").cast(types[name])).alias(name)]
        if name == "foot":
            columns.append((pl.col("origin") == "events").alias("is_foot_learnt"))
        rows = rows.join(latest.filter(fact=name).select("player_id", *columns), on="player_id", how="left")
    return rows
