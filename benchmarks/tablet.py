"""skatnet in a tab of a headless Chromium with a phone's screen. `dealing` has what a deal costs.

Linux only. Chromium's own throttle spares workers, so its renderers are stopped by signals for
three quarters of the time.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from harness.browser import PHONE, chromium_with_profile, why_no_browser
from harness.processes import Processes
from harness.tablet import Tablet

from . import Row

VISITS, SLOWDOWN, RUNS_FOR = 5, 4, 0.002
_STOPWATCH = """
window.seen = { own: [], lying: {}, longest: 0, menu: 0 };
let click = null;
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
addEventListener("click", ({ target, timeStamp }) => {
  click = target.closest("[data-plays]") && timeStamp;
}, true);
new MutationObserver(async () => {
  const [began, isMenu] = [click, document.querySelector('[data-offer="play"]')];
  const cards = [...document.querySelectorAll(".trick [data-card]")];
  click = null;
  await painted();
  if (began) seen.own.push(performance.now() - began);
  if (isMenu) seen.menu ||= performance.now();
  for (const each of cards) seen.lying[each.dataset.card] ??= Date.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
new PerformanceObserver((list) => {
  seen.longest = Math.max(seen.longest, ...list.getEntries().map((each) => each.duration));
}).observe({ type: "longtask" });
"""


def run():
    if reason := why_no_browser():
        yield Row("everything", f"not measured: {reason}", "", False)
        return
    with TemporaryDirectory() as name, Processes(folder := Path(name)) as processes:
        build = [sys.executable, "-m", "tools.site", "--into", folder / "site"]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        flags = "--site", folder / "site", "--bind", "127.0.0.1", "--port", 0
        place = f"127.0.0.1:{processes.run('relay', *flags).expect('listening')['port']}"
        with chromium_with_profile(folder / "profile", PHONE) as phone:
            yield from _at_a_table(processes, phone, place, folder / "site")
            yield _second_visits(phone, f"http://{place}/")
            yield from _with_bots(phone, f"http://{place}/")


def _at_a_table(processes, phone, place, site):
    anna = processes.host("--transit", place, "--seats", 3)
    words = anna.expect("listening")["words"]
    bruno = processes.run("join", words, "--transit", place, name="Bruno")
    bruno.expect("lobby")
    loaded = []
    phone.on("request", lambda request: loaded.append(urlsplit(request.url).path[1:]))
    tab = (
        Tablet(phone, f"http://{place}/#{words}", _STOPWATCH).at("entry").type("Clara").at("lobby")
    )
    before = loaded[: loaded.index("release.json")] if "release.json" in loaded else loaded
    yield _size_row("loaded before one is seated", site, before, 8)
    every = json.loads((site / "release.json").read_bytes())["files"]
    yield _size_row("the offline copy, with the bots and the readers of lists", site, every, 18)

    tab.until(lambda _page: tab.view.evaluate("async () => !!(await caches.match('in-use'))"))
    anna.send(command="start")
    tab.at("table")
    time.sleep(10)  # the second worker starts, on what is a core of its own in a tablet
    with _slowed(phone):
        sent = _play_a_deal(tab, [anna, bruno])
    seen = tab.view.evaluate("seen")
    others = [seen["lying"][card] - at for card, at in sent.items() if card in seen["lying"]]
    yield _wait_row(f"slowed {SLOWDOWN} times: one's own card, from the tap", seen["own"], 150)
    yield _wait_row(f"slowed {SLOWDOWN} times: another's card, from their move", others, 150)
    for each in (anna, bruno):
        each.send(command="leave")
    tab.at("result").choose("go_on").at("final").leave().view.close()


def _play_a_deal(tab, others):
    """Bruno plays a Grand. Returns when each of the others' cards was sent."""
    sent = {}
    while not others[0].all("result"):
        tab.until(lambda page: page["turn"] or any(p.turn or p.all("result") for p in others))
        time.sleep(2)  # as people do, so that the last trick has been cleared away
        if (page := tab.until(lambda page: page))["turn"]:
            if page["trick"]:
                playable = (held for held in page["hand"] if held and not held["is_barred"])
                tab.touch_card(next(playable)["face"]["code"])
                time.sleep(1)  # between the tap that raises it and the one that plays it
            tab.decide(bids=False)
        elif due := next((each for each in others if each.turn), None):
            legal, wanted = due.turn["legal"], ("18", "GH", "p") if due is others[1] else ("p",)
            move = next((each for each in wanted if each in legal), legal[0])
            sent[move] = time.time() * 1000
            due.move(move)
    return sent


@contextmanager
def _slowed(phone):
    found = phone.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    renderers = [each["id"] for each in found["processInfo"] if each["type"] == "renderer"]
    is_over = threading.Event()

    def throttle():
        while not is_over.is_set():
            for what, seconds in (signal.SIGSTOP, SLOWDOWN - 1), (signal.SIGCONT, 1):
                for each in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(each, what)
                time.sleep(seconds * RUNS_FOR)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _second_visits(phone, address):
    waits = []
    for _visit in range(VISITS):
        tab = Tablet(phone, address, _STOPWATCH).at("list")
        waits.append(tab.until(lambda _page, view=tab.view: view.evaluate("seen.menu")))
        tab.view.close()
    return _wait_row("a later visit, until the menu is drawn", waits, 2000)


def _with_bots(phone, address):
    """A hint is the same work as a bot's move, which also pauses as a person would."""
    tab, waits = Tablet(phone, address, _STOPWATCH).at("list").choose("play"), []
    tab.at("table").view.evaluate("seen.longest = 0")
    while tab.at_a_decision() != "final":
        if tab.page["stage"] == "table" and tab.page["trick"] and tab.allows("hint"):
            began = time.perf_counter()
            tab.choose("hint")
            tab.until(_has_hint)
            waits.append((time.perf_counter() - began) * 1000)
        if tab.page["turn"] or tab.page["stage"] == "result":
            tab.decide(bids=True)
    yield _wait_row("a hint for a card", waits, 2000)
    longest = tab.view.evaluate("seen.longest")
    yield Row("the page's longest task in that match", f"{longest:.0f} ms", "200 ms", longest < 200)


def _has_hint(page):
    """Or needs none, since the last card plays itself."""
    return not page["turn"] or any(held and held["is_suggested"] for held in page["hand"])


def _size_row(what, site, paths, most):
    """As the relay sends them."""
    files = [site / (path or "index.html") for path in paths]
    packed = (each.with_name(f"{each.name}.gz") for each in files)
    size = sum((p if p.exists() else f).stat().st_size for p, f in zip(packed, files, strict=True))
    return Row(what, f"{size / 1e6:.2f} MB", f"{most} MB", size <= most * 1e6)


def _wait_row(what, waits, most):
    measured = f"{statistics.median(waits):.0f} ms (slowest {max(waits):.0f} ms)"
    return Row(f"{what}, median of {len(waits)}", measured, f"{most} ms", max(waits) <= most)
