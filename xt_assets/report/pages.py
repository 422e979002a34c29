"""Filling the report's folder: first the data and scripts, then the pages that ask for them."""

from collections.abc import Mapping
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.report.catalogue import catalogue
from xt_assets.report.folder import Folder
from xt_assets.report.frame import NAVIGATION, SiteFrame
from xt_assets.report.glossary import glossary
from xt_assets.report.packing import as_json
from xt_assets.report.reading import Digests
from xt_assets.report.scores import models_page
from xt_assets.report.writing import Writer

# Reached by a name, not from the navigation.
PROFILES = ("player.html", "compare.html", "team.html")


def write_pages(
    database: Database,
    folder: Folder,
    code: str,
    published: Mapping[str, Any],
    before: Mapping[str, Any],
    imprint: Mapping[str, str],
) -> dict[str, Any]:
    """`before` is what this returned for the last report."""
    known = catalogue(database)
    has_events = any(held["has_events"] for held in known["held"])
    frame = SiteFrame(database, folder, has_events)
    parts = Writer(database, folder, frame, Digests(database, published), code).write(known["held"], before)
    files = {key: address for part in parts.values() for key, address in part["keys"].items()}
    # The one script whose name stays, so that a page need not change when another page's data does.
    folder.add_page("catalogue.js", f"const xt = {as_json(known | {'files': files, 'imprint': imprint})};\n")
    values = known | models_page(database) | {"glossary": glossary()}
    for page in (*PROFILES, *reversed(NAVIGATION)):
        template = "teams.html" if page == "index.html" and not has_events else page
        folder.add_page(page, frame.page(page, template, **values))
    return parts
