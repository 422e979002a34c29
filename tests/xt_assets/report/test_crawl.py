"""No dead link, script error or empty panel, in either browser, from disk or from a host."""

import os
from contextlib import nullcontext

import pytest

from tests.crawl import crawl, served
from tests.firefox import FIREFOX, firefox_tab
from tests.reader import Reader

KINDS = {"index", "shortlist", "round", "table", "teams", "passing", "matrix", "scores", "glossary"}
PROFILES = {"match", "team", "player", "compare"}


@pytest.fixture(scope="module")
def site(request):
    """Of the real matches, if there are any."""
    return (
        request.getfixturevalue("whoscored_home" if os.environ.get("XT_REAL_DATA") else "simulated_home")
        / "report"
    )


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not FIREFOX and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("Firefox is not installed")
    with firefox_tab(tmp_path_factory.mktemp("firefox") / "profile") as tab:
        yield tab


def assert_whole(tab, site, is_hosted, **options):
    with served(site) if is_hosted else nullcontext(site.as_uri()) as base:
        faults, opened = crawl(tab, site, base, **options)
    assert faults == []
    assert set(opened) == KINDS | PROFILES


@pytest.mark.parametrize(("is_hosted", "width"), [(False, 1280), (True, 375)])
def test_in_chromium(browser, site, is_hosted, width):
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        assert_whole(Reader(context.new_page()), site, is_hosted, each=3, seed=width)


@pytest.mark.slow
@pytest.mark.parametrize("is_hosted", [False, True])
def test_in_firefox(firefox, site, is_hosted):
    assert_whole(firefox, site, is_hosted, each=2, seed=is_hosted)
