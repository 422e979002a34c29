import gzip
import os
import subprocess
import sys
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from tests.command import ROOT
from tests.site import BLOCK_PAGE, Reply, Site
from xt_resources.errors import Refused, XtError
from xt_resources.http import Client, NotFound, Unreachable
from xt_resources.http.browser import BrowserClient, find_browser
from xt_resources.settings.fetching import Http


@pytest.fixture
def site():
    with Site({"/page": b"content"}) as site:
        yield site


def get(site, path="/page", limit=1000, **settings):
    with Client(Http(**{"pause_seconds": 0, "retries": 2} | settings), site.url) as client:
        return client.get(path, limit=limit)


def gaps(site):
    return [later.time - earlier.time for earlier, later in pairwise(site.requests)]


def redirect(to):
    return Reply(status=302, headers={"Location": to})


def test_it_says_who_it_is(site):
    assert get(site) == b"content"
    assert site.asked() == ["/robots.txt", "/page"]
    assert all(request.headers["User-Agent"].startswith("expected-threat") for request in site.requests)


def test_passing_faults_are_retried_with_longer_and_longer_waits(site):
    site.fail("/page", Reply(status=500), Reply(b"content", cut_after=3), Reply(status=429))
    assert get(site, retries=3) == b"content"
    assert all(gap >= least for gap, least in zip(gaps(site)[1:], (0.1, 0.2, 0.4), strict=True))


@pytest.mark.parametrize(
    ("reply", "error", "requests"),
    [
        (Reply(status=403), Refused, 1),
        (Reply(status=401), Refused, 1),
        (Reply(BLOCK_PAGE), Refused, 1),
        (Reply(BLOCK_PAGE, status=503), Refused, 1),
        (Reply(status=429), Refused, 3),
        (Reply(status=429, headers={"Retry-After": 3600}), Refused, 1),
        (Reply(status=404), NotFound, 1),
        (Reply(status=500), Unreachable, 3),
        (Reply(b"content", cut_after=3), Unreachable, 3),
        (Reply(b"not gzip", headers={"Content-Encoding": "gzip"}), Unreachable, 3),
        (Reply(b"part", status=206), XtError, 1),
        (redirect("/page"), XtError, 6),
        (redirect("http://[broken"), XtError, 1),
        (redirect("nonsense:page"), XtError, 1),
    ],
)
def test_a_lasting_fault_ends_in_a_named_error(site, reply, error, requests):
    site.block("/page", reply)
    with pytest.raises(error):
        get(site)
    assert len(site.asked("/page")) == requests


@pytest.mark.parametrize("reply", [Reply(b"content", stall=30), Reply(b"x" * 500, drip=0.1)])
def test_a_stalled_or_dripping_reply_times_out(site, reply):
    site.block("/page", reply)
    with pytest.raises(Unreachable, match="timed out"):
        get(site, timeout_seconds=0.3, retries=0, obey_robots=False)


@pytest.mark.parametrize("when", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(site, when):
    site.fail("/page", lambda request: Reply(status=429, headers={"Retry-After": when()}))
    assert get(site) == b"content"
    assert gaps(site)[-1] >= 0.99


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b"x", headers={"Content-Length": 10**12}),
        Reply(b"x" * 1001, headers={"Content-Length": None}),
        Reply(gzip.compress(b"x" * 100_000), headers={"Content-Encoding": "gzip"}),
    ],
)
def test_a_reply_over_the_limit_is_refused_once(site, reply):
    site.block("/page", reply)
    with pytest.raises(XtError, match="over the limit"):
        get(site)
    assert len(site.asked("/page")) == 1


def test_robots_txt_rules_for_us_and_its_crawl_delay(site):
    site.routes["/robots.txt"] = "User-agent: expected-threat\nDisallow: /private\nCrawl-delay: 0.3\n"
    site.routes["/moved"] = redirect("/private")
    with pytest.raises(Refused, match=r"robots\.txt"):
        get(site, "/moved")
    assert site.asked() == ["/robots.txt", "/moved"]
    assert gaps(site)[0] >= 0.29


def test_nothing_is_fetched_while_robots_txt_is_unreachable(site):
    site.block("/robots.txt", Reply(status=503))
    with pytest.raises(Refused, match="--offline"):
        get(site, retries=0)
    assert site.asked("/page") == []


def test_a_download_follows_a_redirect_to_a_file_store(site):
    told = []
    with Site({"/file": b"x" * 200_000, "/robots.txt": Reply(status=403)}) as store:
        site.routes["/files/1"] = redirect(f"{store.url}/file")
        with Client(Http(), site.url, pause_seconds=0) as client:
            assert client.download("files/1", lambda *counts: told.append(counts)) == b"x" * 200_000
    assert told[-1] == (200_000, 200_000)


@pytest.mark.parametrize("fault", ["cut off", "slow robots.txt"])
def test_a_download_whose_signed_link_has_run_out_starts_again_from_its_first_address(site, fault):
    with Site({"/file?link=2": b"content"}) as store:
        site.routes["/files/1"] = lambda request: redirect(
            f"{store.url}/file?link={len(site.asked('files'))}"
        )
        store.block("link=1", Reply(status=403))
        if fault == "cut off":
            store.fail("link=1", Reply(b"content", cut_after=3))
        else:
            store.fail("robots", Reply(status=403, stall=1.1))
        with Client(Http(), site.url, pause_seconds=0) as client:
            assert client.download("files/1", lambda *_: None) == b"content"
    assert store.asked("file") == ["/file?link=1", "/file?link=2"]


def test_a_429_is_waited_out_for_minutes_and_then_we_go_more_slowly(site, monkeypatch, caplog):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    site.fail("/page", *[Reply(status=429)] * 3)
    with Client(Http(), site.url, pause_seconds=0.05) as client:
        assert client.get("/page") == b"content"
        assert client.pause_seconds == 4
    assert [wait for wait in waits if wait > 6] == [60, 120, 240]
    assert "again in 60 s" in caplog.text


def test_githubs_time_of_reset_is_believed(site):
    reset = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": round(time.time()) + 1800}
    site.block("/page", Reply(status=429, headers=reset))
    with pytest.raises(Refused, match="in 30 minutes"):
        get(site)
    assert len(site.asked("/page")) == 1


def test_it_works_where_the_users_cache_cannot_be_written(site, tmp_path, monkeypatch):
    (tmp_path / "no folder").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "no folder"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert get(site) == b"content"


def test_processes_take_turns_with_a_pause(site):
    site.routes["/page"] = Reply(b"content", stall=0.1)
    script = (
        "import sys; from xt_resources.http import Client; from xt_resources.settings.fetching import Http\n"
        "client = Client(Http(pause_seconds=0.1, obey_robots=False), sys.argv[1])\n"
        "print(flush=True); input(); [client.get('/page') for _ in range(3)]"
    )
    command = [sys.executable, "-c", script, site.url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen(command, cwd=ROOT, **pipes) as one,
        subprocess.Popen(command, cwd=ROOT, **pipes) as two,
    ):
        for process in (one, two):
            process.stdout.readline()
        for process in (one, two):
            os.write(process.stdin.fileno(), b"\n")
    assert len(site.requests) == 6
    assert min(gaps(site)) >= 0.19


def test_the_browser_keeps_the_limits_and_the_bytes(site):
    if not find_browser() and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("Chromium is not installed")
    text = "Fàbregas € ".encode() * 200_000
    site.routes |= {
        "/packed": Reply(
            gzip.compress(text), headers={"Content-Encoding": "gzip", "Content-Type": "text/html"}
        ),
        "/stalls": Reply(b"x" * 500, drip=1),
    }
    with BrowserClient(Http(pause_seconds=0, retries=0), site.url) as client:
        assert client.get("/packed") == text
        with pytest.raises(XtError, match="over the limit"):
            client.get("/packed", limit=1000)
        client.settings = Http(retries=0, timeout_seconds=1)
        with pytest.raises(Unreachable):
            client.get("/stalls")
