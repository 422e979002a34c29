"""The home's matrices: which there are, their zones, and how two differ. Imported and kept ones need no build."""

from functools import cache
from typing import NamedTuple

import polars as pl

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows, open_database
from xt_assets.questions.leaning import percent, with_models
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.matrices.matrices import CompareMatricesRequest, find_matrix
from xt_assets.questions.queries import read, run
from xt_assets.stages.ratings.threat import COLUMNS, ThreatSeason
from xt_assets.stages.threat import compare as comparing
from xt_assets.stages.threat.fitting import reference_matrix
from xt_assets.stages.threat.matrix import TABLES, Parts, XtMatrix
from xt_assets.stages.threat.store import IMPORTED, KEPT, Store
from xt_resources.errors import unknown
from xt_resources.settings.models import BUILT_IN_RECIPES
from xt_resources.storage.home import Home
from xt_resources.tables.reference import REFERENCE_CREDIT
from xt_resources.text import slug

TOP = 20
_LISTED = ["matrix_id", "recipe", "scope", "matches", "trained_on"]


class Found(NamedTuple):
    parts: Parts
    credit: str  # An imported matrix owes nothing to the home's data.

    @property
    def values(self) -> XtMatrix:
        return XtMatrix.of(self.parts)

    @property
    def title(self) -> str:
        about = self.parts.about
        share = self.parts.recipes["reference_share"].item()
        leaning = f"; {percent(share)} the reference" if share else ""
        return f"{about('matrix_id')} ({about('scope')}: {about('trained_on')}{leaning})"


@cache
def reference(recipe: str = "calibrated") -> Found:
    """It needs no home."""
    if slug(recipe) not in BUILT_IN_RECIPES:
        raise unknown("recipe", recipe, BUILT_IN_RECIPES)
    return Found(reference_matrix(slug(recipe)), REFERENCE_CREDIT)


def load(home: Home, typed: str | None = None) -> Found:
    """As `find_matrix` names them."""
    store = Store(home.require())
    if typed and slug(typed) in store.files(IMPORTED):
        return Found(store.find(slug(typed)), "")
    with open_database(home) as database:
        if typed and slug(typed) in store.files(KEPT):
            parts = store.find(slug(typed))
        else:
            chosen = {"id": find_matrix(database, typed)}
            parts = Parts(
                *(database.frame(f"from {table.name} where matrix_id = $id", chosen) for table in TABLES)
            )
        credit = "" if parts.about("scope") == IMPORTED else database.credit()
        # A kept matrix may date from when the home was small.
        leans = parts.recipes["reference_share"].item()
        return Found(parts, with_models(credit, REFERENCE_CREDIT) if leans else credit)


def all_matrices(home: Home) -> Answer:
    """Those fitted now, those imported, and those kept from earlier ratings."""
    store, rows, credits = Store(home.require()), {}, []
    if home.database.exists():
        with open_database(home) as database:
            published = database.query(f"select {', '.join(_LISTED)} from xt_recipes order by recipe, scope")
            rows, credits = {row[0]: row for row in published.rows}, [database.credit()]
    for kind in (IMPORTED, KEPT):
        for name in sorted(store.files(kind).keys() - rows.keys()):
            matrix_id, recipe, _, *about = store.load(kind, name).recipes.select(_LISTED).row(0)
            rows.setdefault(matrix_id, (matrix_id, recipe, kind, *about))
    listed = Rows(_LISTED, list(rows.values()), ["VARCHAR", "VARCHAR", "VARCHAR", "INTEGER", "VARCHAR"])
    return Answer(Caption("", also_credits=credits), {"matrices": Section("", listed)})


def _leaders(database: Database, matrices: list[XtMatrix], scope: dict[str, object]) -> list[set[int]]:
    """The top players by xT per 90 under each matrix."""
    ratings: list[list[pl.DataFrame]] = [[] for _ in matrices]
    for each in run(database, f"select league, season from ({read('scope')})", **scope).records():
        where = "where league = $league and season = $season"
        played = ThreatSeason(
            database.frame(f"from matches {where}", each),
            database.frame(f"from appearances {where}", each),
            database.frame(
                f"select {', '.join(COLUMNS)} from actions {where} order by match_id, action_no", each
            ),
        )
        for rated, matrix in zip(ratings, matrices, strict=True):
            rated.append(played.player_ratings(matrix, played.tallies(matrix))[1])
    [(bar,)] = run(database, read("season_bar"), **scope).rows
    return [
        set(
            pl.concat(rated)
            .group_by("player_id")
            .agg(pl.col("xt", "minutes").sum())
            .filter(pl.col("minutes") > bar)
            .top_k(TOP, by=[pl.col("xt") / pl.col("minutes"), "player_id"])["player_id"]
        )
        for rated in ratings
    ]


def compare(home: Home, asked: CompareMatricesRequest) -> Answer:
    """Give one row on how far two matrices and their top players differ, or else a row for each zone."""
    a, b, zones = load(home, asked.first), load(home, asked.second), asked.zones
    compared, used = comparing.compare(a.parts.zones, b.parts.zones), []
    if not zones:
        summary = {
            "a": a.parts.about("matrix_id"),
            "b": b.parts.about("matrix_id"),
            **comparing.summarise(compared),
        }
        if home.database.exists():
            with open_database(home) as database:
                league = database.league(asked.league)
                season = database.season(asked.season, league)
                scope = {"leagues": league, "season": season, "team_id": None, "since": None, "until": None}
                ours, theirs = _leaders(database, [a.values, b.values], dict(scope))
                used = held(database, read("in_scope"), **scope)
            summary |= {"season": season, "top_players": len(ours), "top_players_shared": len(ours & theirs)}
        compared = pl.DataFrame([summary])
    caption = Caption(f"a: {a.title}; b: {b.title}", used, also_credits=[a.credit, b.credit])
    return Answer(caption, {"zones" if zones else "summary": Section("", Rows.of(compared))})
