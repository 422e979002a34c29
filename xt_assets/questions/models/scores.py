"""Held-out scores: what they rest on, and what they show."""

from collections.abc import Collection, Mapping
from typing import Any

from xt_assets.questions.answer import Answer, Caption, Held, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held, held_of_contexg
from xt_assets.stages.learning.declarations import declaration_of, declarations
from xt_resources.errors import XtError, unknown
from xt_resources.tables.reference import REFERENCE_CREDIT


def scored_on(database: Database, models: Collection[str]) -> list[Held]:
    """Return the league-seasons from which these models' held-out matches were drawn."""
    drawn_from = {declaration_of(model).scored_on for model in models}
    where = "$everywhere or (league, season) in (select (league, season) from coverage where is_training)"
    used = (
        held(database, where, everywhere="all" in drawn_from) if drawn_from - {"contexg", "results"} else []
    )
    if drawn_from & {"contexg", "results"}:
        rated = "select source, season, list(distinct league) from contexg_teams group by all order by all"
        used += [each for row in database.query(rated).rows for each in held_of_contexg(database, *row)]
    return list({(each.league, each.season, each.credit): each for each in used}.values())


def model_scores(database: Database) -> Answer:
    rows = database.query("from model_scores order by model, metric, variant")
    notes = [] if rows.rows else ["There are none yet. They take enough matches, and xt evaluate."]
    if rows.rows and REFERENCE_CREDIT in database.models_credit():
        notes.append("These are scores of fits to the home's own matches alone, without the reference.")
    caption = Caption(
        "Held-out scores, with 90% intervals",
        also_credits=[database.credit(with_understat=True)],
        notes=notes,
    )
    return Answer(caption, {"scores": Section("", rows)})


def verdict(gap: Mapping[str, Any]) -> str:
    """Judge a row of `model_scores` that is one model's error less another's. Only its whole interval counts."""
    if gap["high"] is not None and gap["high"] < 0:
        return "better"
    return "worse" if gap["low"] is not None and gap["low"] > 0 else "neither clearly better nor worse"


def calibration(database: Database, model: str | None = None) -> Answer:
    """Groups of like predictions beside what happened, with the variant in use first."""
    models = database.column("select distinct model from model_calibration")
    if not models:
        raise XtError("There are no held-out predictions here. Run xt evaluate.")
    if model is not None and model not in models:
        raise unknown("model", model, models)
    bins = database.query(
        "from model_calibration where model = coalesce($model, model) "
        "order by not list_contains($in_use, variant), variant, bin",
        {"model": model, "in_use": [next(iter(each.variants), "") for each in declarations().values()]},
    )
    return Answer(
        Caption("Calibration", scored_on(database, [model] if model else models)), {"bins": Section("", bins)}
    )


def passing_error(database: Database) -> Answer:
    """Expected passing's error in each zone, on later matches."""
    zones = database.query("from xpass_by_zone order by zone")
    if not zones.rows:
        raise XtError("Expected passing has no held-out scores here. Run xt evaluate.")
    return Answer(Caption("Expected passing", scored_on(database, ["xpass"])), {"zones": Section("", zones)})
