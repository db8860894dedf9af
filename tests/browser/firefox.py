"""Headless Firefox, for the Python of this folder's environment.yml.

Its proxy is a server on loopback that has at most one page, and notes and refuses every other
request, so none leaves the machine.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from selenium import webdriver

PREFIX = Path(sys.prefix)

# Only the browser's own console has breaches of the policy, and attributes that do not parse.
TAKE_CONSOLE = """
const messages = Services.console.getMessageArray()
  .filter(entry => entry instanceof Ci.nsIScriptError && entry.sourceName.includes(arguments[0]))
  .map(entry => entry.errorMessage);
Services.console.reset();
return messages;
"""


class Recorder(ThreadingHTTPServer):
    """Serves `page` at `page_url`, and notes and refuses every other request."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.page = b""
        self.requests: list[str] = []
        self.address = f"127.0.0.1:{self.server_port}"
        self.page_url = f"http://{self.address}/report.html"


class Handler(BaseHTTPRequestHandler):
    server: Recorder

    def do_GET(self) -> None:
        # A request to a proxy names its whole URL.
        if self.path != self.server.page_url:
            self.server.requests.append(self.path)
            self.send_error(403)
            return
        self.send_response(200)
        # As for a file, the page must name its own encoding.
        self.send_header("Content-Type", "text/html")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(self.server.page)

    do_CONNECT = do_HEAD = do_POST = do_GET

    def log_message(self, *_: Any) -> None:
        pass


def start(recorder: Recorder, home: str, preferences: dict[str, Any]) -> webdriver.Firefox:
    options = webdriver.FirefoxOptions()
    options.binary_location = str(PREFIX / "bin/FirefoxApp/firefox")
    options.add_argument("--headless")
    options.unhandled_prompt_behavior = "accept"
    options.enable_bidi = True  # A window cannot be as narrow as a phone, but a viewport can.
    usual = {
        "network.proxy.type": 1,
        "network.proxy.allow_hijacking_localhost": True,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }
    for scheme in ("http", "ssl"):
        usual[f"network.proxy.{scheme}"] = "127.0.0.1"
        usual[f"network.proxy.{scheme}_port"] = recorder.server_port
    for name, value in (usual | preferences).items():
        options.set_preference(name, value)
    environment = {
        "HOME": home,
        "TMPDIR": home,
        "LD_LIBRARY_PATH": str(PREFIX / "lib"),
        "MOZ_CRASHREPORTER_DISABLE": "1",
        "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
    }
    # With both programs named, Selenium Manager, which downloads them, is never started.
    service = webdriver.FirefoxService(
        str(PREFIX / "bin/geckodriver"), service_args=["--allow-system-access"], env=environment
    )
    return webdriver.Firefox(options, service)


@contextmanager
def firefox(preferences: dict[str, Any]) -> Iterator[tuple[webdriver.Firefox, Recorder]]:
    # The driver is on loopback, whatever proxy this machine has.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", no_proxy="*")
    with Recorder() as recorder, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=recorder.serve_forever, daemon=True).start()
        with start(recorder, home, preferences) as browser:
            yield browser, recorder
        recorder.shutdown()


def take_errors(browser: webdriver.Firefox, source: str) -> list[str]:
    with browser.context(browser.CONTEXT_CHROME):
        return browser.execute_script(TAKE_CONSOLE, source)


def set_width(browser: webdriver.Firefox, width: int, height: int = 900) -> None:
    browser.browsing_context.set_viewport(
        context=browser.current_window_handle, viewport={"width": width, "height": height}
    )
