"""Following a site's links in a browser. XT_CRAWL=9999 opens every page, and not a few of each kind."""

import os
import random
import re
from collections import Counter
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs

LOOK = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").split("\n", 1)[1]
EVERYONE = """load('search/all')
.then((all) => all.names.map((row) => [row.kind, row.id, rankingOf(row.league, row.season)]))"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """Under a path, as a host would."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}"
        finally:
            server.shutdown()


def kind_of(link):
    return re.sub(r"-.*|\.html.*", "", link)


def crawl(tab, folder, base, each=3, seed=0):
    """Returns the faults, and how many pages of each kind were opened.

    Every link that is met must lead to a file, and to a player or team that is held. `each` of a kind are opened.
    """
    each, chance = int(os.environ.get("XT_CRAWL", each)), random.Random(seed)
    waiting, known, opened, faults, everyone = ["index.html"], {"index.html"}, Counter(), [], None
    while waiting:
        # First the pages in the navigation, then any.
        link = next(
            (link for link in waiting[:20] if re.fullmatch(r"\w+\.html", link)), None
        ) or chance.choice(waiting)
        waiting.remove(link)
        if opened[kind_of(link)] >= each:
            continue
        opened[kind_of(link)] += 1
        tab.goto(f"{base}/{link}")
        found = tab.evaluate(LOOK)
        everyone = everyone or {tuple(map(str, row)) for row in tab.evaluate(EVERYONE)}
        faults += [f"{link}: {fault}" for fault in (*found["faults"], *tab.faults)]
        tab.faults.clear()
        for target in found["links"]:
            target = link.partition("#")[0] + target if target.startswith("#") else target
            if target in known:
                continue
            known.add(target)
            page, _, view = target.partition("#")
            view, kind = {name: values[0] for name, values in parse_qs(view).items()}, kind_of(page)
            is_held = kind not in ("player", "team") or (kind, view.get("id"), view.get("season")) in everyone
            if (folder / page).is_file() and is_held:
                waiting.append(target)
            else:
                faults.append(f"{link}: dead link {target}")
    return faults, opened
