"""Filling the report's folder: first the data and scripts, then the pages that ask for them."""

import json
import tomllib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from xt_assets.questions.answer import Caption
from xt_assets.questions.database import Database
from xt_assets.questions.scores import scored_on
from xt_assets.questions.words import covered
from xt_assets.report.data import catalogue, data_files, match_titles
from xt_assets.report.folder import Folder, match_page
from xt_assets.report.libraries import library_files
from xt_assets.report.scores import explained_scores

_HERE = Path(__file__).parent
NAVIGATION = {
    "index.html": "Players",
    "passing.html": "Passing",
    "teams.html": "Teams",
    "round.html": "Round",
    "matrix.html": "Matrix",
    "scores.html": "Models",
}
# With Understat alone there are no players or matrices, so the teams come first.
WITHOUT_EVENTS = {"index.html": "Teams", "round.html": "Round", "scores.html": "Models"}


def write_pages(database: Database, folder: Folder, match_ids: list[int]) -> None:
    words = tomllib.loads((_HERE / "words.toml").read_text(encoding="utf-8"))
    known = catalogue(database) | {"matches": match_titles(database, match_ids)}
    known["files"] = {
        key: folder.add_file(f"{key}.js", script)
        for key, script in data_files(database, list(known["matches"]))
    }
    static = {file.name: file.read_text(encoding="utf-8") for file in (_HERE / "static").glob("[a-z]*")}
    texts = static | library_files() | {"catalogue.js": f"const xt = {json.dumps(known)};\n"}

    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    has_events = any(held["has_events"] for held in known["held"])
    scored = Caption(
        "Scores", scored_on(database, database.column("select distinct model from model_scores"))
    )
    shared = known | {
        # A page's script narrows this to the data that it shows.
        "credit": database.credit(with_understat=not has_events),
        "scored": {"covers": covered(scored.held), "credit": scored.credit},
        "files": {name: folder.add_file(name, text) for name, text in texts.items()},
        "has_events": has_events,
        "navigation": NAVIGATION if has_events else WITHOUT_EVENTS,
        "models": explained_scores(database, words),
    }

    def write(page: str, template: str, **own: Any) -> None:
        folder.add_page(page, templates.get_template(template).render(shared, page=page, **own))

    for match_id in match_ids:
        write(match_page(match_id), "match.html", match_id=match_id, title=known["matches"].get(match_id))
    for page in ("player.html", *reversed(NAVIGATION)):
        write(page, "teams.html" if page == "index.html" and not has_events else page)
