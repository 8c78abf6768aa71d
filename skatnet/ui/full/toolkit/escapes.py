"""Keeps escape sequences from acting as keys.

prompt_toolkit hands over a sequence that it does not know as Esc and then letters, so the keypad's
0 (ESC O p) would pass in the bidding. `Sieve` puts those pieces together again. It works on key
presses, not bytes, because that is the one thing that all of the library's inputs share.
"""

import re
import time
from collections.abc import Iterable, Iterator

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

_ESC = "\x1b"
_PATIENCE = 0.5
"""Seconds to wait for the rest of a sequence. Alt+[ looks like the start of one, but has none."""
_STRING = re.compile(r"\x1b[\]PX^_]")
"""A terminal's reply, which runs until BEL or the next escape."""
_UNFINISHED = re.compile(r"\x1b(\[\[|\[(?!\d+\$)[ -?]*|O[\d;]*)")
_EIGHT_BIT = {chr(ord(letter) + 0x40): _ESC + letter for letter in "[O]PX^_\\"}
_KEYPAD = {
    f"{_ESC}O{letter}": KeyPress(sign)
    for letter, sign in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)
} | {f"{_ESC}OM": KeyPress(Keys.Enter, "\r")}
_MOUSE = re.compile(r"\x1b\[(<\d{1,9};\d{1,9};\d{1,9}[mM]|\d{1,9};\d{1,9};\d{1,9}M)")
_NEVER_HELD = (Keys.ControlC, Keys.BracketedPaste, Keys.CPRResponse, Keys.WindowsMouseEvent)


def sieved_input() -> Input:
    source, sieve = create_input(), Sieve()
    read, flush = source.read_keys, source.flush_keys
    vars(source).update(
        read_keys=lambda: sieve.take(read(), time.monotonic()),
        flush_keys=lambda: sieve.take(flush(), time.monotonic()) + sieve.flush(),
    )
    return source


class Sieve:
    def __init__(self) -> None:
        self._held = ""
        self._heard_at = 0.0

    def take(self, presses: Iterable[KeyPress], now: float) -> list[KeyPress]:
        if self._held != _ESC and now - self._heard_at > _PATIENCE:
            self._held = ""
        self._heard_at = now
        return [each for press in presses for each in self._sift(press)]

    def flush(self) -> list[KeyPress]:
        """Nothing has followed at once, so an escape was the Esc key."""
        if self._held != _ESC:
            return []
        self._held = ""
        return [KeyPress(Keys.Escape, _ESC)]

    def _sift(self, press: KeyPress) -> Iterator[KeyPress]:
        held, self._held = self._held, ""
        if press.key is Keys.Vt100MouseEvent:
            if _is_mouse(press.data):
                yield press
        elif press.key in _NEVER_HELD:
            yield press
        elif press.key is Keys.Escape:
            self._held = _ESC
        elif press.data in _EIGHT_BIT:
            self._held = "" if press.data == "\x9c" else _EIGHT_BIT[press.data]
        elif not held or (held != _ESC and press.data.startswith(_ESC)):
            yield press
        elif _STRING.fullmatch(held):
            self._held = "" if press.data == "\a" else held
        elif _STRING.fullmatch(text := held + press.data) or _UNFINISHED.fullmatch(text):
            self._held = text[:100]
        elif text in _KEYPAD:
            yield _KEYPAD[text]


def _is_mouse(text: str) -> bool:
    """The library takes any ESC [ ... m for the mouse, and then fails on it."""
    return bool(_MOUSE.fullmatch(text)) or (text[2] == "M" and ord(text[3]) in typical_mouse_events)
