"""A site behind `skatnet relay`, and a phone's tab on it in which skatnet itself runs."""

import json
from base64 import b64decode
from contextlib import suppress

from skatnet.tab.mirror import Mirror
from skatnet.tab.storage import Storage

from .browser import PHONE, Tab

_LISTEN = """
const Real = Worker;
window.Worker = class extends Real {
  constructor(...given) {
    super(...given);
    this.onmessage = ({ data }) => data.frame && console.debug("frame " + data.frame);
  }
  postMessage(message) {
    if (message.chosen) console.debug("chosen " + message.chosen);
    super.postMessage(message);
  }
};
"""
_STORED = """async () => {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("skatnet");
  const read = async (name) => (await (await folder.getFileHandle(name)).getFile()).arrayBuffer();
  const contents = await Promise.all(["first", "second", "set aside"].map(read));
  return contents.map((each) => new Uint8Array(each).toBase64());
}"""


class _Copy(bytes):
    def size(self):
        return len(self)

    def read(self, at, size):
        return memoryview(self)[at : at + size]


class Tablet(Tab):
    """`frames` and `sent` are what went between the page and its worker.

    All tabs of one `context` have the same storage.
    """

    def __init__(self, context, address, before=""):
        """`before` is a script that runs ahead of the page's own."""
        self.context, self.address, self._before = context, address, before
        self.has_touch = True
        self.frames, self.sent, self.faults = [], [], []
        self.open()

    def open(self):
        self.frames.clear()
        self.view = self.context.new_page()
        self.view.add_init_script(_LISTEN + self._before)
        self.view.on("pageerror", lambda error: self.faults.append(error.stack))
        self.view.on("console", self._hear_console)
        self.view.goto(self.address)
        return self

    def _hear_console(self, message):
        kind, _space, text = message.text.partition(" ")
        if message.type == "debug" and kind in ("frame", "chosen"):
            (self.frames if kind == "frame" else self.sent).append(json.loads(text))
        elif "Failed to load resource" not in message.text:
            super()._hear_console(message)

    def leave(self):
        """The table, for the menu."""
        self.choose("exit")
        while question := self.page["question"]:
            self.choose("quit" if any(a["id"] == "quit" for a in question["answers"]) else "yes")
        return self.at("list")

    def kill(self):
        """Its process, with no warning."""
        from playwright.sync_api import Error

        with self.view.expect_event("crash"), suppress(Error):
            self.view.goto("chrome://kill")
        self.view.close()

    def stored_files(self, folder):
        """Puts what the browser has stored into that folder, as a tab does when it starts."""
        Mirror(folder, Storage(*(_Copy(b64decode(each)) for each in self.view.evaluate(_STORED))))
        return folder

    def curtain(self):
        """What it says, once skatnet has stopped or has failed to start."""
        return self.view.locator("#curtain [role=alert] p").inner_text()

    def told(self):
        page = self.page
        return " ".join(
            each["text"] for part in ("lines", "matters", "notes") for each in page[part]
        )


def new_phone(browser, patience, **options):
    """Without motion, which costs a machine with no graphics card more than all the rest."""
    context = browser.new_context(**PHONE, reduced_motion="reduce", **options)
    context.set_default_timeout(1000 * patience)
    return context
