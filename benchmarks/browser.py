"""The page in a headless Chromium that is running already."""

import statistics
import time
from tempfile import TemporaryDirectory

from harness.bare_tab import BareTab, fetch
from harness.browser import DESKTOP, Tab, address_of, chromium, why_no_browser
from harness.processes import Processes
from skatnet.ui.web.server import PAGE

from . import Row

STARTS = 7
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_STOPWATCH = f"""
window.waits = {{ card: [], button: [] }};
let click = null;
addEventListener("click", ({{ target, timeStamp }}) => {{
  click = {{ kind: target.closest(".held, [data-plays]") ? "card" : "button", timeStamp }};
}}, true);
new MutationObserver(async () => {{
  if (!click) return;
  const {{ kind, timeStamp }} = click;
  click = null;
  await {_PAINTED};
  waits[kind].push(performance.now() - timeStamp);
}}).observe(document.getElementById("screen"), {{
  subtree: true, childList: true, attributes: true, characterData: true,
}});
"""


def run():
    if reason := why_no_browser():
        yield Row("everything", f"not measured: {reason}", "", False)
        return
    with TemporaryDirectory() as folder, Processes(folder) as processes, chromium() as browser:
        yield _size_row(processes)
        seconds = [_time_to_menu(processes, browser) for _start in range(STARTS)]
        measured = f"{statistics.median(seconds):.2f} s (slowest {max(seconds):.2f} s)"
        what = f"from `skatnet web` to the start menu, median of {STARTS}"
        yield Row(what, measured, "1.5 s", max(seconds) <= 1.5)
        waits = _clicks_of_a_match(processes, browser)
        yield _click_row("choosing or playing a card", waits["card"])
        yield _click_row("any other button", waits["button"])


def _size_row(processes):
    """It also gives the player a name, so that each later start leads to the menu."""
    address = address_of(processes.run("web", "--no-browser", ui=None))
    files = [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*") if path.is_file()]
    size = sum(len(fetch(address, name).body) for name in files)
    with BareTab(address) as tab:
        tab.enter("Anna").choose("quit")
    return Row("the page with all three decks", f"{size / 1000:.0f} KB", "under 1 MB", size < 1e6)


def _time_to_menu(processes, browser):
    with browser.new_context(**DESKTOP) as context:  # with an empty cache
        view = context.new_page()
        began, menu = time.perf_counter(), processes.run("web", "--no-browser", ui=None)
        view.goto(address_of(menu), wait_until="commit")
        view.wait_for_function("""() => document.querySelector('[data-offer="play"]')""")
        view.evaluate(_PAINTED)
        seconds = time.perf_counter() - began
    menu.kill()
    return seconds


def _clicks_of_a_match(processes, browser):
    """In milliseconds. The bots think in the process that also answers the page."""
    play = processes.run("play", "--no-browser", "--bot-level", "strong", ui="web")
    tab = Tab(browser, address_of(play))
    tab.view.evaluate(_STOPWATCH)
    while tab.at_a_decision() != "final":
        tab.at_rest()
        tab.decide(bids=True)
    return tab.view.evaluate("waits")


def _click_row(what, waits):
    measured = f"{statistics.median(waits):.0f} ms (slowest {max(waits):.0f} ms)"
    return Row(
        f"click to drawn: {what}, median of {len(waits)}", measured, "50 ms", max(waits) <= 50
    )
