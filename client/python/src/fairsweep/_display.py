"""Progress and reports, in a notebook or a terminal."""

import html
import sys
from collections.abc import Iterable
from typing import Any

from fairsweep._progress import Progress


def _notebook_handle() -> Any:
    ipython = sys.modules.get("IPython")
    if ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
        return None
    return sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)


def show_progress(updates: Iterable[Progress]) -> Progress:
    """Redraws one line, or in a log adds one at each tenth. Returns the last update."""
    handle, tenths, troubles = _notebook_handle(), -1, set[str]()
    for progress in updates:
        if handle is not None:
            bar = f'<progress value="{progress.share}"></progress> {html.escape(str(progress))}'
            handle.update({"text/html": bar, "text/plain": str(progress)}, raw=True)
        elif sys.stderr.isatty():
            print(f"\r{progress}\x1b[K", end="\n" * progress.ended, file=sys.stderr, flush=True)
        elif int(10 * progress.share) > tenths or progress.ended:
            tenths = int(10 * progress.share)
            print(progress, file=sys.stderr)
        for trouble in sorted(set(progress.message.troubles) - troubles):
            troubles.add(trouble)
            print(trouble, file=sys.stderr)
    return progress


def framed(page: str) -> str:
    """A page in a frame of its own, which keeps its style and the notebook's apart."""
    # Otherwise a link within it would load the notebook into the frame.
    page = page.replace('<a href="#', '<a href="about:srcdoc#')
    fit = (
        "const page = this.contentDocument.documentElement;"
        "new ResizeObserver(() => this.style.height = page.offsetHeight + 4 + 'px').observe(page)"
    )
    return (
        f'<iframe title="fairsweep report" srcdoc="{html.escape(page)}" onload="{fit}" '
        'style="width: 100%; height: 60em; border: 0"></iframe>'
    )
