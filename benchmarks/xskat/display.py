"""Just enough of an X server for XSkat: it reports what is drawn, and sends clicks."""

import socket
import struct
from dataclasses import dataclass, field

_ROOT, _COLORMAP, _VISUAL = 1, 2, 3
_CARD_SIZE = (64, 94)
_BUTTON_PRESS, _EXPOSE = 4, 12
_GET_INPUT_FOCUS = 43
_IDLE_POLLS = 3


class Stalled(Exception):
    """XSkat has stopped, or does something that we cannot follow."""


@dataclass(frozen=True)
class Drawn:
    """A card, by XSkat's number, or a text on the table."""

    x: int
    y: int
    what: int | str


@dataclass
class Dialog:
    labels: dict[int, str] = field(default_factory=dict)
    """By window, in the order of their making."""

    @property
    def texts(self):
        return [text for text in self.labels.values() if text]


def _greeting():
    formats = struct.pack("<BBB5xBBB5x", 1, 1, 32, 24, 32, 32)
    screen = struct.pack(
        "<5I6HI4B",
        _ROOT,
        _COLORMAP,
        0xFFFFFF,
        0,
        0,
        1280,
        1024,
        340,
        270,
        1,
        1,
        _VISUAL,
        0,
        0,
        24,
        1,
    )
    depth = struct.pack("<BxH4xIBBH3I4x", 24, 1, _VISUAL, 4, 8, 256, 0xFF0000, 0xFF00, 0xFF)
    server = struct.pack(
        "<4I2H8B4x", 1, 0x400000, 0x1FFFFF, 0, 4, 0xFFFF, 1, 2, 0, 0, 32, 32, 8, 255
    )
    body = server + b"skat" + formats + screen + depth
    return struct.pack("<BxHHH", 1, 11, 0, len(body) // 4) + body


def _font():
    bounds = struct.pack("<5hH4x", 0, 9, 9, 12, 3, 0)
    return bounds * 2 + struct.pack("<4H4B2hI", 0, 255, 32, 0, 0, 0, 0, 1, 12, 3, 0)


def _poly_text(items):
    text = b""
    while len(items) > 2:
        text, items = text + items[2 : 2 + items[0]], items[2 + items[0] :]
    return text


class Display:
    def __init__(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection = connection
        self._stream = connection.makefile("rb")
        self._sequence = 0
        self._waiting = False
        self._table = None
        self._pictures = {}
        self._dialogs = {}
        self._drawn = []
        name, data = struct.unpack_from("<HH", self._read(12), 6)
        self._read(-(-name // 4) * 4 + -(-data // 4) * 4)
        connection.sendall(_greeting())

    def close(self):
        self._stream.close()
        self._connection.close()

    @property
    def dialog(self):
        """The newest one that is open, or None."""
        return next(reversed(self._dialogs.values()), None)

    def until_idle(self):
        """Let XSkat run until it waits for input, and return what it drew on the table."""
        if self._waiting:
            self._reply()
        polls, self._drawn = 0, []
        while True:
            opcode, detail, words = struct.unpack("<BBH", self._read(4))
            body = self._read(words * 4 - 4)
            self._sequence = (self._sequence + 1) & 0xFFFF
            polls = polls + 1 if opcode == _GET_INPUT_FOCUS else 0
            # The last reply is held back, so that XSkat sleeps while the bot thinks.
            self._waiting = polls == _IDLE_POLLS
            if self._waiting:
                return self._drawn
            self._serve(opcode, detail, body)

    def click(self, x, y, window=None):
        window = window or self._table
        place = struct.pack("<4I4hHBx", 0, _ROOT, window, 0, x, y, x, y, 0, 1)
        self._send(_BUTTON_PRESS, 1, place)

    def press(self, label):
        for window, text in self.dialog.labels.items() if self.dialog else ():
            if text == label:
                self.click(1, 1, window)
                return
        raise Stalled(f"there is no button {label!r} in {self.dialog}")

    def _read(self, size):
        data = self._stream.read(size)
        if len(data) < size:
            raise Stalled("XSkat closed the connection")
        return data

    def _send(self, kind, detail, rest):
        head = struct.pack("<BBH", kind, detail, self._sequence)
        self._connection.sendall((head + rest).ljust(32, b"\0"))

    def _reply(self, body=b""):
        self._send(1, 0, struct.pack("<I", max(0, len(body) - 24) // 4) + body)

    def _serve(self, opcode, detail, body):
        match opcode:
            case 20 | 43 | 98:  # GetProperty, GetInputFocus, QueryExtension
                self._reply()
            case 47:  # QueryFont
                self._reply(_font())
            case 84:  # AllocColor
                pixel = bytes((body[9], body[7], body[5], 0))
                self._reply(body[4:10] + bytes(2) + pixel)
            case 91:  # QueryColors
                count = len(body) // 4 - 1
                self._reply(struct.pack("<H22x", count) + bytes(8 * count))
            case 1:  # CreateWindow
                self._create(*struct.unpack_from("<II", body))
            case 4:  # DestroyWindow
                self._dialogs.pop(struct.unpack_from("<I", body)[0], None)
            case 8:  # MapWindow
                (window,) = struct.unpack_from("<I", body)
                if any(window in dialog.labels for dialog in self._dialogs.values()):
                    self._send(_EXPOSE, 0, struct.pack("<I5H", window, 0, 0, 640, 400, 0))
            case 53:  # CreatePixmap: the back comes first, then the 32 cards
                pixmap, _, *size = struct.unpack_from("<IIHH", body)
                if tuple(size) == _CARD_SIZE and len(self._pictures) < 33:
                    self._pictures[pixmap] = len(self._pictures) - 1
            case 62:  # CopyArea
                source, target, x, y = struct.unpack_from("<II8xhh", body)
                if target == self._table and self._pictures.get(source, -1) >= 0:
                    self._drawn.append(Drawn(x, y, self._pictures[source]))
            case 74 | 76:  # PolyText8, ImageText8
                window, x, y = struct.unpack_from("<I4xhh", body)
                text = _poly_text(body[12:]) if opcode == 74 else body[12 : 12 + detail]
                self._write(window, x, y, text.decode("latin-1").strip())

    def _create(self, window, parent):
        if self._table is None:
            self._table = window
        elif parent == self._table:
            self._dialogs[window] = Dialog()
        elif parent in self._dialogs:
            self._dialogs[parent].labels[window] = ""

    def _write(self, window, x, y, text):
        if window == self._table:
            self._drawn.append(Drawn(x, y, text))
        for dialog in self._dialogs.values():
            if window in dialog.labels:
                dialog.labels[window] = text
