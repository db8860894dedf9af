"""Opens each HTML file given in headless Firefox, and prints what it saw as a JSON list.

Run it with the Python of this folder's environment.yml. The browser's proxy is a server on loopback
that has the page and nothing else, so it sees every request, and none leaves the machine.
"""

import json
import os
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from selenium import webdriver

PREFIX = Path(sys.prefix)
WIDTHS = (1400, 380)

CONTENT = """
const all = [...document.querySelectorAll("*")];
const distinct = names => [...new Set(names)].sort();
return {
  heading: document.querySelector("h1").textContent,
  text: document.body.innerText,
  elements: distinct(all.map(element => element.localName)),
  attributes: distinct(all.flatMap(element => element.getAttributeNames())),
};
"""

LAYOUT = """
const isPainted = mark => {
  const box = mark.getBoundingClientRect();
  const style = getComputedStyle(mark);
  const isColored = style.fill.startsWith("rgb") && style.fill != "rgb(0, 0, 0)";
  return box.width > 0 && box.height > 0 && (isColored || style.stroke != "none");
};
const marks = section => [...section.querySelectorAll("circle, rect, path, polyline, polygon")];
return {
  width: innerWidth,
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  charts: [...document.querySelectorAll("section")]
    .filter(section => marks(section).some(isPainted)).map(section => section.id),
};
"""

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


def start_firefox(recorder: Recorder, home: str) -> webdriver.Firefox:
    options = webdriver.FirefoxOptions()
    options.binary_location = str(PREFIX / "bin/FirefoxApp/firefox")
    options.add_argument("--headless")
    options.enable_bidi = True  # A window cannot be as narrow as a phone, but a viewport can.
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.allow_hijacking_localhost": True,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = recorder.server_port
    for name, value in preferences.items():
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


def look(browser: webdriver.Firefox, recorder: Recorder, page: Path) -> dict[str, Any]:
    recorder.page = page.read_bytes()
    browser.get(recorder.page_url)
    seen = browser.execute_script(CONTENT)
    seen["layouts"] = []
    for width in WIDTHS:
        browser.browsing_context.set_viewport(
            context=browser.current_window_handle, viewport={"width": width, "height": 900}
        )
        seen["layouts"].append(browser.execute_script(LAYOUT))
    with browser.context(browser.CONTEXT_CHROME):
        seen["errors"] = browser.execute_script(TAKE_CONSOLE, recorder.address)
    seen["requests"], recorder.requests = recorder.requests, []
    return seen


def main() -> None:
    # The driver is on loopback, whatever proxy this machine has.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", no_proxy="*")
    with Recorder() as recorder, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=recorder.serve_forever, daemon=True).start()
        with start_firefox(recorder, home) as browser:
            print(json.dumps([look(browser, recorder, Path(page)) for page in sys.argv[1:]]))
        recorder.shutdown()


if __name__ == "__main__":
    main()
