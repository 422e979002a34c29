"""The Models page: how far each number can be trusted, and then the held-out scores, put into words."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from xt_assets.questions.answer import Caption, Held
from xt_assets.questions.charts.calibration import variant_words
from xt_assets.questions.database import Database
from xt_assets.questions.models.scores import model_scores, scored_on
from xt_assets.questions.models.trust import BARS, trust
from xt_assets.questions.words import counted, covered, league_name
from xt_assets.stages.learning.declarations import Metric, declaration_of, score_tables


def _in_order(known: Collection[str], held: Collection[str]) -> list[str]:
    return [*(name for name in known if name in held), *sorted(set(held) - set(known))]


def _metric(model: str, name: str) -> Metric:
    return declaration_of(model).metrics.get(name, Metric(name.replace("_", " "), ""))


def _shown(score: dict[str, Any]) -> dict[str, Any]:
    decimals = _metric(score["model"], score["metric"]).decimals
    value, low, high = (
        score[end] is not None and f"{score[end]:z.{decimals}f}".replace("-", "\N{MINUS SIGN}")
        for end in ("value", "low", "high")
    )
    return score | {"shown": value, "interval": low and f"{low} to {high}"}


def _table_of(score: dict[str, Any]) -> str:
    tables = declaration_of(score["model"]).scores
    taking = (name for name, table in tables.items() if score["metric"].startswith(tuple(table.takes)))
    return next(taking, str(score["model"]))


def explained_scores(database: Database) -> list[dict[str, Any]]:
    """Return each table of scores that the home has, with its words, in the order of the declarations."""
    tables: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for score in database.query("from model_scores order by all").records():
        tables[_table_of(score)][score["variant"]][score["metric"]] = _shown(score)

    explained = []
    for name in _in_order(score_tables(), tables):
        scores, model = tables[name], declaration_of(name)
        about = dict(vars(model.scores.get(name) or model.scores[model.name]))
        if name not in model.scores:
            about["title"] += f", from {name.partition('_')[2].title()}"
        variants = sorted(_in_order(model.variants, scores), key=lambda each: (" - " in each, each != name))
        metrics = _in_order(model.metrics, {metric for each in scores.values() for metric in each})
        about["variants"] = [(*variant_words(name, each), scores[each]) for each in variants]
        explained.append(about | {"name": name, "metrics": {each: _metric(name, each) for each in metrics}})
    return explained


def _matches(held: Sequence[Held]) -> str:
    """Name the matches, as in `605 matches: Premier League 2020-21 to 2022-23`."""
    seasons: dict[str, list[str]] = defaultdict(list)
    for each in held:
        seasons[league_name(each.league)].append(each.season)
    spans = [
        f"{league} {' to '.join(dict.fromkeys((min(own), max(own))))}"
        for league, own in sorted(seasons.items())
    ]
    named = ", ".join(spans) if len(spans) <= 7 else counted(len(spans), "competition")
    return f"{counted(sum(each.matches_used for each in held), 'match', 'matches')}: {named}"


def how_tested(database: Database, model: str) -> str:
    """Say how a model was tested, and on which matches."""
    by_source: dict[str, list[Held]] = defaultdict(list)
    declared = declaration_of(model)
    for each in scored_on(database, [model]):
        by_source[each.credit if declared.scored_on == "contexg" else ""].append(each)
    # Of two sources, the one with more matches is scored under the model's own name.
    sources = sorted(by_source.values(), key=lambda own: sum(each.matches_used for each in own)) or [[]]
    return f"{declared.how} {_matches(sources[-1 if model in declared.scores else 0])}."


def models_page(database: Database) -> dict[str, Any]:
    numbers = [
        vars(each.about) | each._asdict() | {"how": each.model and how_tested(database, each.model)}
        for each in trust(database)
    ]
    basis = Caption("Scores", scored_on(database, database.column("select distinct model from model_scores")))
    return {
        "scored": {"covers": covered(basis.held), "credit": basis.credit},
        "models": explained_scores(database),
        "numbers": numbers,
        "bars": BARS,
        "fitted_on": database.models_credit(),
        "score_notes": model_scores(database).caption.notes,
    }
