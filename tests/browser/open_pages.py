"""Opens each HTML file given in headless Firefox, and prints what it saw as a JSON list.

The pages come through the browser's proxy, which therefore sees every request.
"""

import json
import sys
from pathlib import Path
from typing import Any

from firefox import Recorder, firefox, set_width, take_errors
from selenium import webdriver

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


def look(browser: webdriver.Firefox, recorder: Recorder, page: Path) -> dict[str, Any]:
    recorder.page = page.read_bytes()
    browser.get(recorder.page_url)
    seen = browser.execute_script(CONTENT)
    seen["layouts"] = []
    for width in WIDTHS:
        set_width(browser, width)
        seen["layouts"].append(browser.execute_script(LAYOUT))
    seen["errors"] = take_errors(browser, recorder.address)
    seen["requests"], recorder.requests = recorder.requests, []
    return seen


def main() -> None:
    with firefox({}) as (browser, recorder):
        print(json.dumps([look(browser, recorder, Path(page)) for page in sys.argv[1:]]))


if __name__ == "__main__":
    main()
