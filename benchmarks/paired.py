"""Compare the ratings of the same matches from two providers: `python -m benchmarks.paired HOME OTHER_HOME`.

Both homes must be built. Each rates under its own matrix, as its user would see it.
"""

import sys
from pathlib import Path

import polars as pl

from xt_resources.storage.home import Home
from xt_resources.tables.matches import APPEARANCES, MATCHES
from xt_resources.tables.ratings import PLAYER_MATCH_RATINGS

RATINGS = ("xt", "pass_xt", "carry_xt", "take_on_xt")
FEWEST_MINUTES = 270
_KEY = ["match_id", "player_id"]
_OTHERS_KEY = [f"{name}_other" for name in _KEY]


def rated_appearances(
    matches: pl.DataFrame, appearances: pl.DataFrame, ratings: pl.DataFrame
) -> pl.DataFrame:
    """Give each player's ratings in each match, with the day and the words of their names."""
    names = pl.concat_str("player", "full_name", separator=" ", ignore_nulls=True)
    plain = names.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()
    return (
        appearances.select(*_KEY, "minutes", words=plain.str.extract_all(r"\w{2,}").list.unique())
        .join(matches.select("match_id", day=pl.col("kickoff").dt.date()), on="match_id")
        .join(ratings.select(*_KEY, *RATINGS), on=_KEY)
    )


def pair(one: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """Join the `rated_appearances` of two providers by the day, the minutes played and the likest name."""
    words, others = pl.col("words"), pl.col("words_other")
    alike = (
        one.join(other, on="day", suffix="_other")
        .filter((pl.col("minutes") - pl.col("minutes_other")).abs() < 8)
        .with_columns(
            likeness=words.list.set_intersection(others).list.len() / words.list.set_union(others).list.len()
        )
        .filter(pl.col("likeness") > 0.15)
    )
    # Two matches of one day are the same match if most of their players are alike.
    return (
        alike.filter(pl.col("player_id").n_unique().over("match_id", "match_id_other") >= 18)
        .sort("likeness", *_KEY, *_OTHERS_KEY, descending=True)
        .unique(_KEY, keep="first", maintain_order=True)
        .unique(_OTHERS_KEY, keep="first", maintain_order=True)
    )


def agreement(pairs: pl.DataFrame) -> pl.DataFrame:
    """For each rating, give the first provider's total over the other's, and the correlation of players' rates."""
    totals = pairs.group_by("player_id").agg(pl.sum("^.*(xt|minutes)(_other)?$"))
    regulars = totals.filter(pl.col("minutes_other") >= FEWEST_MINUTES)
    return pl.concat(
        regulars.select(
            rating=pl.lit(name),
            ratio=pairs[name].sum() / pairs[f"{name}_other"].sum(),
            correlation=pl.corr(
                pl.col(name) / pl.col("minutes"), pl.col(f"{name}_other") / pl.col("minutes_other")
            ),
            matches=pairs["match_id"].n_unique(),
            players=pl.len(),
        )
        for name in RATINGS
    )


def _of_home(home: Home) -> pl.DataFrame:
    return pl.concat(
        rated_appearances(
            *(home.lake.read(table, each) for table in (MATCHES, APPEARANCES, PLAYER_MATCH_RATINGS))
        ).with_columns(competition=pl.lit(str(each)))
        for each in home.lake.partitions(PLAYER_MATCH_RATINGS)
    )


if __name__ == "__main__":
    both = pair(*(_of_home(Home(Path(folder))) for folder in sys.argv[1:3]))
    with pl.Config(float_precision=2):
        print("All", agreement(both))
        for (competition,), rows in both.sort("competition").group_by("competition", maintain_order=True):
            print(competition, agreement(rows))
