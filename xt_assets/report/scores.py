"""The Models page: how far each number can be trusted, and then the held-out scores, put into words."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from xt_assets.questions.answer import Caption, Held
from xt_assets.questions.database import Database
from xt_assets.questions.models.scores import model_scores, scored_on
from xt_assets.questions.models.trust import BARS, trust
from xt_assets.questions.words import counted, covered, league_name
from xt_resources.ratings import BY_METRIC


@cache
def words() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


def _figure(value: float, metric: str) -> str:
    places = 4 if metric == "rps" else 1 if "zone" in metric else 2
    if metric in ("brier", "log_loss", "auc") or metric.startswith(("skill", "r_squared")):
        places = 3
    return f"{value:z.{places}f}".replace("-", "\N{MINUS SIGN}")


def _in_order(known: Mapping[str, Any], held: Mapping[str, Any] | set[str]) -> list[str]:
    return [*(name for name in known if name in held), *sorted(set(held) - set(known))]


def _variants(model: str) -> dict[str, list[str]]:
    family = model.split("_")[0] if model.startswith(("contexg", "xt")) else model
    return dict(words()["variants"].get(family, {}))


def variant_words(model: str, variant: str) -> list[str]:
    """Its label, and what it is if that needs saying."""
    if " - " in variant:
        return [" less ".join(variant_words(model, each)[0] for each in variant.split(" - ")), ""]
    if known := _variants(model).get(variant):
        return list(known)
    return [BY_METRIC[variant].label if variant in BY_METRIC else league_name(variant.replace("_", "-")), ""]


def explained_scores(database: Database) -> list[dict[str, Any]]:
    """Each model, in the order of `words.toml`."""
    known, meanings = words()["models"], words()["scores"]
    models: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    taken = {metric: name for name, about in known.items() for metric in about.get("takes", ())}
    for row in database.query("from model_scores order by all").records():
        value, low, high = (
            row[end] is not None and _figure(row[end], row["metric"]) for end in ("value", "low", "high")
        )
        shown = {"shown": value, "interval": low and f"{low} to {high}"}
        model = taken.get(row["metric"], "xt") if row["model"] == "xt" else row["model"]
        models[model][row["variant"]][row["metric"]] = row | shown

    explained = []
    for name in _in_order(known, models):
        scores, about = models[name], known.get(name, {"title": name, "variant": "Variant", "question": ""})
        if name.startswith("contexg_"):
            about = known["contexg"] | {"title": f"contexG, from {name.removeprefix('contexg_').title()}"}
        variants = sorted(_in_order(_variants(name), scores), key=lambda each: (" - " in each, each != name))
        metrics = _in_order(meanings, {metric for each in scores.values() for metric in each})
        explained.append(
            about
            | {
                "name": name,
                "variants": [(*variant_words(name, each), scores[each]) for each in variants],
                "metrics": {each: meanings.get(each, [each.replace("_", " "), ""]) for each in metrics},
            }
        )
    return explained


def _matches(held: Sequence[Held]) -> str:
    """Such as `605 matches: Premier League 2020-21 to 2022-23`."""
    seasons: dict[str, list[str]] = defaultdict(list)
    for each in held:
        seasons[league_name(each.league)].append(each.season)
    spans = [
        f"{league} {' to '.join(dict.fromkeys((min(own), max(own))))}"
        for league, own in sorted(seasons.items())
    ]
    named = ", ".join(spans) if len(spans) <= 7 else counted(len(spans), "competition")
    return f"{counted(sum(each.matches_used for each in held), 'match', 'matches')}: {named}"


def models_page(database: Database) -> dict[str, Any]:
    models = explained_scores(database)
    names = database.column("select distinct model from model_scores")

    @cache
    def tested_on(model: str) -> str:
        # Of two sources, `contexg` is the one with more matches.
        by_source: dict[str, list[Held]] = defaultdict(list)
        for each in scored_on(database, [model]):
            by_source[each.credit if model == "contexg" else ""].append(each)
        return _matches(max(by_source.values(), key=lambda own: sum(e.matches_used for e in own), default=[]))

    numbers = []
    for each in trust(database):
        scored = [model for model in each.models if model in names and each.grade is not None]
        numbers.append(
            words()["numbers"][each.number]
            | each._asdict()
            | {
                "scores": scored[0] if scored else "",
                "how": words()["models"][scored[0]]["how"] if scored else "",
                "matches": scored and tested_on("contexg" if scored[0] == "contexg" else "xt"),
            }
        )
    basis = Caption("Scores", scored_on(database, names))
    return {
        "scored": {"covers": covered(basis.held), "credit": basis.credit},
        "models": models,
        "numbers": numbers,
        "bars": BARS,
        "fitted_on": database.models_credit(),
        "score_notes": model_scores(database).caption.notes,
    }
