"""The held-out scores, arranged and put into words."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.scores import verdict
from xt_assets.questions.surfaces import read_recipe

# A model's scores, by variant and metric.
Scores = Mapping[str, Mapping[str, dict[str, Any]]]


def _figure(value: float, metric: str) -> str:
    places = 4 if metric in ("rps", "brier", "log_loss") else 3 if "zone" not in metric else 1
    return f"{value:.{places}f}".replace("-", "\N{MINUS SIGN}")


def _threat_finding(scores: Scores, recipe: str | None) -> str:
    if not (ratio := scores.get(recipe or "", {}).get("predicted_over_observed")):
        return ""
    return (
        f"The leaderboards use the recipe “{recipe}”. Over {ratio['n']:,} actions, it expected "
        f"{100 * ratio['value']:.0f} goals for every 100 that came."
    )


def _auc_finding(scores: Scores, variant: str, pair: str, cases: str) -> str:
    if not (auc := scores.get(variant, {}).get("auc")):
        return ""
    return f"Shown {pair}, the model tells which is which {auc['value']:.0%} of the time, over {auc['n']:,} {cases}."


def _contexg_finding(scores: Scores) -> str:
    verdicts = []
    for rival, name in (("xg", "xG"), ("goals", "goals")):
        if not (gap := scores.get(f"contexg - {rival}", {}).get("rps")):
            return ""
        verdicts.append(f"{verdict(gap)} than {name}")
    return (
        f"Over {scores['contexg']['rps']['n']:,} matches, contexG forecast results {', and '.join(verdicts)}."
    )


def _finding(model: str, scores: Scores, recipe: str | None) -> str:
    match model:
        case "xt":
            return _threat_finding(scores, recipe)
        case "xg":
            return _auc_finding(scores, "fitted", "a goal and a miss", "shots")
        case "xpass":
            return _auc_finding(scores, "trees", "a completed pass and a failed one", "passes")
    return _contexg_finding(scores)


def explained_scores(database: Database, words: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each model, in the order of `words`."""
    matrix_id = database.ranking_matrix()
    recipe = matrix_id and read_recipe(database, matrix_id)["recipe"]
    models: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    taken = {metric: name for name, about in words["models"].items() for metric in about.get("takes", ())}
    for row in database.query("from model_scores order by model, variant like '% - %', variant").records():
        value, low, high = (
            row[end] is not None and _figure(row[end], row["metric"]) for end in ("value", "low", "high")
        )
        shown = {"shown": value, "interval": low and f"{low} to {high}"}
        model = taken.get(row["metric"], "xt") if row["model"] == "xt" else row["model"]
        models[model][row["variant"]][row["metric"]] = row | shown

    def in_order(known: Mapping[str, Any], held: Mapping[str, Any] | set[str]) -> list[str]:
        return [*(name for name in known if name in held), *sorted(set(held) - set(known))]

    explained = []
    for name in in_order(words["models"], models):
        scores, about = (
            models[name],
            words["models"].get(name, {"title": name, "variant": "Variant", "question": ""}),
        )
        if name.startswith("contexg_"):
            about = words["models"]["contexg"] | {
                "title": f"contexG, from {name.removeprefix('contexg_').title()}"
            }
        metrics = in_order(words["scores"], {metric for each in scores.values() for metric in each})
        explained.append(
            about
            | {
                "name": name,
                "finding": _finding(name, scores, recipe),
                "variants": scores,
                "metrics": {
                    each: words["scores"].get(each, [each.replace("_", " "), ""]) for each in metrics
                },
            }
        )
    return explained
