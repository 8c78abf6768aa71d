"""The system's own Chromium, driven by Playwright, and a tab of skatnet's page in it."""

import importlib.util
import json
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from .processes import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
AXE = Path(__file__).parent.parent / "tests/web/node_modules/axe-core/axe.min.js"
_PROGRAMS = (
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
_ONLY_LOOPBACK = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *("--no-proxy-server", "--disable-quic", "--disable-features=MediaRouter"),
)


def _chromium():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def why_no_browser():
    if not (_chromium() and importlib.util.find_spec("playwright") and AXE.exists()):
        return "it needs Chromium, Playwright and axe-core: see docs/contributing.md"
    return None


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_chromium(), args=_ONLY_LOOPBACK)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def chromium_with_profile(folder, device):
    """A context whose storage and caches are on the disk, as a real browser's are."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = {"executable_path": _chromium(), "args": _ONLY_LOOPBACK, **device}
        with playwright.chromium.launch_persistent_context(folder, **options) as context:
            context.set_default_timeout(1000 * PATIENCE)
            yield context


def address_of(process):
    return process.expect_line("http://127.0.0.1:")


class Tab:
    """It acts only through what is drawn. `frames` and `sent` are what went over its WebSocket."""

    def __init__(self, browser, address, device=DESKTOP):
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(1000 * PATIENCE)
        self.has_touch = device.get("has_touch", False)
        self.frames, self.sent, self.faults, self.address = [], [], [], address
        self.open()

    def open(self):
        self.view = self.context.new_page()
        self.view.on("websocket", self._listen)
        self.view.on("pageerror", lambda error: self.faults.append(error.stack))
        self.view.on("console", self._hear_console)
        self.view.goto(self.address)
        self.view.locator("main").wait_for()

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self.frames.append(json.loads(text)))
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def _hear_console(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    @property
    def page(self):
        return self.frames[-1]["page"]

    def allows(self, offer):
        return any(each["id"] == offer and each["enabled"] for each in self.page["offers"])

    def until(self, condition):
        """Of the latest page, which is also drawn by then."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            assert not self.faults, self.faults
            if self.frames and (found := condition(self.page)):
                self.view.evaluate("0")
                return found
            self.view.wait_for_timeout(20)  # only this lets Playwright deliver events
        raise AssertionError(f"waited in vain, at {json.dumps(self.page)[:2000]}")

    def at(self, *stages):
        self.until(lambda page: page["stage"] in stages)
        return self

    def press(self, selector, **where):
        """In a dialog, if one is open."""
        has_dialog = self.view.locator("dialog[open]").count()
        found = self.view.locator(f"{'dialog' if has_dialog else 'body'} {selector}").first
        (found.tap if self.has_touch else found.click)(**where)
        return self

    def _end_gesture(self):
        """Or a quick tap on the same spot would be a double tap, which a menu ignores."""
        session = self.context.new_cdp_session(self.view)
        for kind, points in (("touchStart", [{"x": 0, "y": 0}]), ("touchCancel", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.detach()

    def choose(self, offer):
        """Presses its button, wherever that is, and waits for the answer."""

        def is_offered(page):
            answers = page["question"]["answers"] if page["question"] else ()
            return any(each["id"] == offer for each in (*page["offers"], *answers))

        self.until(is_offered)  # the last answer may only have been "One moment…"
        if not self.view.locator(f'[data-offer="{offer}"]').count():
            self.press('[data-opens="more"]')
        if self.has_touch:
            self._end_gesture()
        return self.answered(lambda: self.press(f'[data-offer="{offer}"]'))

    def answered(self, action):
        count = len(self.sent)
        action()
        self.until(lambda _: self.sent[count:] and self.frames[-1]["step"] > self.sent[-1]["step"])
        return self

    def type(self, text):
        field = self.view.locator("input:visible").last
        field.fill(text)
        return self.answered(lambda: field.press("Enter"))

    def touch_card(self, code):
        """On its corner, since the next card covers the rest."""
        self.press(f'.held[data-card="{code}"]', position={"x": 15, "y": 35}, force=True)

    def play_card(self, code):
        card = self.view.locator(f'.held[data-card="{code}"]')
        self.at_rest()
        if card.get_attribute("aria-pressed") != "true":
            self.touch_card(code)
        return self.answered(lambda: self.press("[data-plays]"))

    def at_a_decision(self):
        """Waits for a turn, a result or the final table, and returns the stage."""
        self.until(lambda page: page["stage"] in ("result", "final") or self._is_due)
        return self.page["stage"]

    @property
    def _is_due(self):
        """The next deal's turn may come while the last trick of this one is still shown."""
        return self.page["turn"] and self.allows("move")

    def decide(self, *, bids):
        """One step of a simple player, who picks up the skat for a Grand."""
        page = self.page
        if page["question"]:
            return self.choose("yes")
        bidding = ("move:18", "move:y") if bids else ()
        for offer in ("go_on", "bury", "move:s", *bidding, "move:p"):
            if self.allows(offer):
                return self.choose(offer)
        if page["board"]["games"]:
            self.press('[data-game="move:G"]')
            return self.answered(lambda: self.press("[data-declares]"))
        hand = filter(None, page["hand"])
        free = next(each for each in hand if not (each["is_barred"] or each["is_marked"]))
        if free["offer"].startswith("mark:"):
            return self.answered(lambda: self.touch_card(free["face"]["code"]))
        return self.play_card(free["face"]["code"])

    def at_rest(self):
        """Until no card is moving."""
        self.view.evaluate(
            """Promise.allSettled(document.getAnimations()
                .filter((each) => each.effect.getComputedTiming().endTime < 2000)
                .map((each) => each.finished))"""
        )

    def faults_for_axe(self):
        """What axe-core calls serious or critical."""
        self.at_rest()
        if not self.view.evaluate("Boolean(window.axe?.run)"):
            self.view.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.view.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [
            (each["id"], node["html"][:120], node["failureSummary"][:300])
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
