"""What all pages share: the templates, the scripts and styles, the navigation and the credit."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from xt_assets.questions.database import Database
from xt_assets.report.folder import Folder
from xt_resources.code_version import digest

_HERE = Path(__file__).parent
NAVIGATION = {
    "index.html": "Players",
    "shortlist.html": "Shortlist",
    "round.html": "Matches",
    "table.html": "Tables",
    "teams.html": "Teams",
    "passing.html": "Passing",
    "matrix.html": "Matrix",
    "scores.html": "Models",
    "glossary.html": "Glossary",
}
# With Understat alone there are no players or matrices, so the teams come first.
WITHOUT_EVENTS = {"index.html": "Teams"} | {
    page: NAVIGATION[page] for page in ("round.html", "table.html", "scores.html", "glossary.html")
}
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TITLE, _OWN = "\0title", "\0own"


class SiteFrame:
    """It holds nothing that a new round changes, or every match's page would be written again."""

    def __init__(self, database: Database, folder: Folder, has_events: bool) -> None:
        self._blanks: dict[str, str] = {}
        self._shared = {
            # A page's script narrows this to the data that it shows.
            "credit": database.credit(with_understat=not has_events),
            "files": {
                file.name: folder.add_file(file.name, file.read_text(encoding="utf-8"))
                for file in sorted((_HERE / "static").glob("*/[a-z]*"))
            },
            "has_events": has_events,
            "navigation": NAVIGATION if has_events else WITHOUT_EVENTS,
        }
        self.digest = digest(self._shared)

    def page(self, name: str, template: str, **values: Any) -> str:
        return _TEMPLATES.get_template(template).render(self._shared, page=name, **values)

    def one_of_many(self, template: str, title: str, own: str) -> str:
        """Thousands of pages differ only in their title and their own data, so the rest is rendered once."""
        if template not in self._blanks:
            self._blanks[template] = self.page(template, template, title=_TITLE, own=_OWN)
        before, _, after = self._blanks[template].partition(_OWN)
        escaped = _TEMPLATES.call_filter("escape", title)
        return own.join(each.replace(_TITLE, escaped) for each in (before, after))
