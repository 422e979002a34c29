"""The manual's links lead somewhere, its index has every page, and its page of settings has every setting."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.command import ROOT
from xt_resources.settings import Settings
from xt_resources.settings.leagues import League, SeasonRules
from xt_resources.settings.models import Recipe
from xt_resources.settings.shortlists import Shortlist
from xt_resources.settings.theme import Theme

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    """Name each heading as GitHub does."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    """List the file and the anchor of each relative link or picture."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_index_links_to_every_page():
    index = ROOT / "docs/README.md"
    assert set(PAGES) - {file for file, _ in links(index)} == {index, ROOT / "README.md"}


def documented_defaults(section: str) -> list[tuple[str, str]]:
    """List each setting under a section's heading, with the text of its default."""
    parts = prose(ROOT / "docs/reference/settings.md").split("\n## ")[1:]
    [part] = (part for part in parts if f"`[{section}" in part.splitlines()[0])
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", part, re.MULTILINE)
    return [(name, default) for names, default in rows for name in re.findall(r"`(\w+)`", names)]


@pytest.mark.parametrize("section", Settings.model_fields)
def test_every_setting_is_documented_once_with_its_default(section):
    nested = {
        "recipes": [Recipe()],
        "leagues": [League(), SeasonRules()],
        "shortlists": [Shortlist()],
        "theme": [Theme()],
    }
    models = nested.get(section, [getattr(Settings(), section)])
    documented = documented_defaults(section)
    for model in models:
        for name in type(model).model_fields:
            default = getattr(model, name)
            [text] = (text for each, text in documented if each == name)
            if text.startswith("`"):
                stated = tomllib.loads(f"value = {text.strip('`')}")["value"]
                assert stated == (sorted(default) if isinstance(default, tuple | frozenset) else default), (
                    name
                )
