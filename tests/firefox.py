"""A tab of the Firefox that users have. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.command import wait_for

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
# Firefox's own services go to a proxy that is not there. It never sends loopback through one.
NO_NETWORK = {
    "network.proxy.type": 1,
    "network.proxy.socks": "file:///nonexistent",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "fission.autostart": False,
}


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (said := json.loads(self._socket.recv(120))).get("id") != asked:
            if said["params"]["level"] in ("error", "warn"):
                self.faults.append(said["params"]["text"])
        assert said["type"] == "success", said
        return said["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        done = self._ask(
            "script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])


@contextmanager
def firefox_tab(profile):
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in NO_NETWORK.items()),
        encoding="utf-8",
    )
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as firefox:
        try:
            server = profile / "WebDriverBiDiServer.json"
            found = json.loads(
                wait_for(lambda: server.exists() and server.read_text(encoding="utf-8"), 120, 0.1)
            )
            with connect(f"ws://127.0.0.1:{found['ws_port']}/session", max_size=None, proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            firefox.kill()
