"""Each limit on files, archives and replies, tried in a process with little memory and little time."""

import bz2
import gzip
import io
import json
import struct
import subprocess
import sys
import tarfile
import zipfile

import pytest
import zstandard

from tests.command import ROOT
from tests.site import Reply, Site
from tests.xt_resources.sources.test_incoming import tarred, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory")

MB = 1_000_000
# The caps are on top of what Python and the libraries take to start.
CAPPED = """
import json, resource, sys, time
from pathlib import Path
import numpy, polars, psutil
from xt_resources.sources.importing import take_files
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.http import Client
from xt_resources.settings.fetching import Http
from xt_resources.sources.contract import Selection
from xt_resources.sources.whoscored.routes import Routes, Stage
from xt_resources.sources.whoscored.source import SOURCE

resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 450_000_000, -1))
said = {}
for name in sys.argv[3:]:
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 20, -1))
    path, start = Path(sys.argv[1], name), time.process_time()
    if path.exists():
        report = take_files(Home(path.parent / "home").create(), SOURCE, [path])
        said[name] = " ".join(report.problems)
    else:
        routes = Routes(Client(Http(pause_seconds=0, obey_robots=False), f"{sys.argv[2]}/{name}"), 1, 1)
        ask = {
            "match": lambda: routes.match(1),
            "season": lambda: routes.stages(1),
            "month": lambda: routes.months(Stage(1, {"202208": 1}), "2022-23"),
            "other": lambda: routes.client.get("/"),
        }[name.split("-")[0]]
        try:
            ask()
        except XtError as error:
            said[name] = str(error)
    print(name, round(time.process_time() - start, 2), file=sys.stderr)
print(json.dumps(said))
"""


def zeros(megabytes, compress=gzip.compress):
    return compress(bytes(MB)) * megabytes


def tar_header(size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo("1.json")
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


def claiming(size, archive):
    """The zip, with another size declared for its last file."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else b""


def zipped_zeros(name, megabytes, method):
    with (
        zipfile.ZipFile(buffer := io.BytesIO(), "w", method, compresslevel=1) as archive,
        archive.open(name, "w") as file,
    ):
        for _ in range(megabytes):
            file.write(bytes(MB))
    return buffer.getvalue()


def packed(body):
    return Reply(body, headers={"Content-Encoding": "gzip"})


MATCH = b'{"home": {}, "away": {}, "events": %s}'
FILES = {
    "large.json": (lambda: b" " * (20 * MB + 1), "over the limit of 20 MB"),
    "bomb.json.gz": (lambda: zeros(5000), "over the limit of 20 MB"),
    "bomb.json.bz2": (lambda: zeros(5000, bz2.compress), "over the limit of 20 MB"),
    "deep.json": (lambda: MATCH % (b"[" * 900_000), "nested over 100"),
    "deep.html": (lambda: b"<p>matchCentreData: " + b'{"a":' * (3 * MB), "nested over 100"),
    "wide.html": (lambda: b"<p>matchCentreData: " + MATCH % (b"[" + b"[]," * (6 * MB)), "1,000,000 values"),
    "long.json": (lambda: MATCH % (b"[" + b"{}," * 20_000 + b"{}]"), "20,000 events"),
    "repeats.html": (
        lambda: b"<p>" + b"matchId  matchCentreData: /matches/1/a/a-" * 450_000,
        "no match in it",
    ),
    "declared.zip": (lambda: claiming(4000 * MB, zipped({"1.json": b"{}"})), "unpacks to over 2,000 MB"),
    "lying.zip": (lambda: claiming(10, zipped_zeros("1.json", 50, zipfile.ZIP_BZIP2)), "damaged"),
    "inner.zip": (lambda: zipped({"a.zip.gz": zeros(1000)}), "over the limit of 300 MB"),
    "nested.zip": (lambda: nested(10), "nested over 3 deep"),
    "declared.tar.gz": (lambda: gzip.compress(tar_header(10**12)) + zeros(10), "unpacks to over 2,000 MB"),
    "padded.tar.zst": (
        lambda: zstandard.compress(tarred({"1.json": b""})) + zeros(5000, zstandard.compress),
        "unpacks to over 2,000 MB",
    ),
    "header.tar.gz": (
        lambda: gzip.compress(tar_header(10**9, tarfile.GNUTYPE_LONGNAME)) + zeros(1000),
        "header",
    ),
    "names.tar.gz": (
        lambda: gzip.compress(tarfile.TarInfo("." * MB).tobuf(tarfile.GNU_FORMAT)) * 1000,
        "headers are too large",
    ),
    "many.tar.gz": (
        lambda: gzip.compress(tar_header(0, tarfile.DIRTYPE) * 1000) * 1000,
        "over 100,000 files",
    ),
}
STAGES = "".join(f'<option value="/stages/{stage}/">' for stage in range(1, 102))
REPLIES = {
    "match-bomb": (lambda: packed(zeros(5000)), "over the limit of 20 MB"),
    "other-bomb": (lambda: packed(zeros(5000)), "over the limit of 30 MB"),
    "month-large": (
        lambda: Reply(b" " * (6 * MB), headers={"Content-Length": None}),
        "over the limit of 5 MB",
    ),
    "month-deep": (lambda: Reply(b'{"a":' * 900_000), "nested over 100"),
    "season-stages": (lambda: Reply(f'<select id="stages">{STAGES}</select>'), "over 100 stages"),
    "season-tags": (lambda: Reply('<a href="a"><b>' * 300_000), "over 50,000 tags"),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (make, _) in FILES.items():
        (folder / name).write_bytes(make())
    with Site() as site:
        for name, (make, _) in REPLIES.items():
            site.block(f"^/{name}/", make())
        command = [sys.executable, "-c", CAPPED, folder, site.url, *FILES, *REPLIES]
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES | REPLIES)
def test_what_is_past_a_limit_is_refused_with_the_reason(said, name):
    assert (FILES | REPLIES)[name][1] in said[name]
