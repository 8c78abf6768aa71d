"""A canvas on a real terminal, through prompt_toolkit."""

import os
import sys
from collections.abc import Callable
from functools import lru_cache, partial

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from .canvas import BLANK, Canvas
from .escapes import sieved_input

_KEY_NAMES = {
    **{name: name for name in ("left", "right", "up", "down", "home", "end", "pageup", "pagedown")},
    **{name: name for name in ("enter", "tab", "backspace", "delete", "f1")},
    "escape": "esc",
    "c-j": "enter",
    "c-c": "ctrl-c",
    "<sigint>": "ctrl-c",
    "c-u": "ctrl-u",
    "c-w": "ctrl-w",
    "c-a": "home",
    "c-e": "end",
}
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
_char = lru_cache(maxsize=4096)(Char)

Draw = Callable[[int, int], Canvas]


def has_unicode() -> bool:
    """Python writes UTF-8 even in the C locale, so the locale is asked too."""
    names = (os.environ.get(key) for key in ("LC_ALL", "LC_CTYPE", "LANG"))
    if next(filter(None, names), "") in ("C", "POSIX"):
        return False
    return (sys.stdout.encoding or "").lower().startswith("utf")


def _output() -> Output | None:
    """Wine's console claims to know escape sequences, and garbles them."""
    if sys.platform == "win32":
        import ctypes

        from prompt_toolkit.output.win32 import Win32Output

        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            return Win32Output(sys.stdout)
    return None


class _CanvasWindow(Window):
    """Copies cells straight to the screen, which is several times as quick as text fragments."""

    def __init__(self, draw: Draw, on_mouse: Callable[[MouseEvent], object]) -> None:
        super().__init__()
        self._draw = draw
        self._on_mouse = on_mouse

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        for y, row in enumerate(self._draw(width, height).rows):
            screen.data_buffer[y].update(
                (x, _char(*cell)) for x, cell in enumerate(row) if cell != BLANK
            )
        screen.height, screen.show_cursor = height, False
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)


class Terminal:
    def __init__(self, draw: Draw, before_input: Callable[[], None]) -> None:
        self._draw = draw
        self._before_input = before_input
        self._wants_mouse = False
        self._picture: Canvas | None = None
        """The one on the screen, as long as nothing has happened since."""
        self._typed: Callable[[str], object] | None = None
        """Kept between letters, so that fast typing does not redraw the canvas for each one."""
        self.app: Application[None] = Application(
            layout=Layout(_CanvasWindow(self._render, self._click)),
            input=sieved_input(),
            output=_output(),
            key_bindings=self._bindings(),
            style=Style.from_dict(STYLES),
            include_default_pygments_style=False,
            full_screen=True,
            max_render_postpone_time=None,
            mouse_support=Condition(lambda: self._wants_mouse),
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
        )
        self.app.ttimeoutlen = 0.03  # or Escape would be slow

    def redraw(self) -> None:
        """Any thread may ask."""
        self._picture = None
        self.app.invalidate()

    def close(self) -> None:
        """Once the picture that is being drawn is done."""

        def exit_once() -> None:
            if self.app.is_running and not self.app.is_done:
                self.app.exit()

        if self.app.loop is not None:
            self.app.loop.call_soon(exit_once)

    def _render(self, width: int, height: int) -> Canvas:
        canvas = self._draw(width, height)
        self._picture, self._typed = canvas, None
        if canvas.wants_mouse != self._wants_mouse:
            self._wants_mouse = canvas.wants_mouse
            self.app.invalidate()
        return canvas

    def _current(self) -> Canvas:
        """A key means what the picture says. Only one that overtakes its picture has it drawn."""
        self._before_input()
        picture, self._picture, self._typed = self._picture, None, None
        size = self.app.output.get_size()
        return picture or self._draw(size.columns, size.rows)

    def _press(self, name: str) -> None:
        if action := self._current().keys.get(name):
            action()

    def _type(self, event: KeyPressEvent) -> None:
        key, text = event.key_sequence[0].key, event.data
        if isinstance(key, Keys) and key is not Keys.BracketedPaste:
            return
        if self._typed is not None:
            self._typed(text[:1000])
            self._picture = None
            return
        canvas = self._current()
        if canvas.typed is not None:
            self._typed = canvas.typed
            canvas.typed(text[:1000])
        elif key is not Keys.BracketedPaste:  # a paste must never play cards
            canvas.keys.get("space" if text == " " else text.lower(), lambda: None)()

    def _click(self, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            # Elsewhere the arrows change a bid or a game, which a wheel must not do by accident.
            canvas = self._current()
            if "pageup" in canvas.keys:
                canvas.keys[_WHEEL[event.event_type]]()
            return None
        if (
            event.event_type is not MouseEventType.MOUSE_DOWN
            or event.button is not MouseButton.LEFT
        ):
            return NotImplemented
        hits = [action for area, action in self._current().clicks if area.holds(*event.position)]
        if hits:
            hits[-1]()
        return None

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, name in _KEY_NAMES.items():
            bindings.add(key, eager=True)(partial(self._on_key, name))
        bindings.add(Keys.Any)(self._type)
        bindings.add(Keys.BracketedPaste)(self._type)
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        return bindings

    def _on_key(self, name: str, _event: KeyPressEvent) -> None:
        self._press(name)


STYLES = {
    "bar": "bg:#005f3f #ffffff",
    "title": "bold",
    "faint": "#808080",
    "key": "bold ansicyan",
    "turn": "bold ansiyellow",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "alarm": "bold bg:#d70000 #ffffff",
    "focus": "reverse bold",
    "card": "bg:#ffffff #808080",
    "card-chosen": "bg:#ffffd7 #000000",
    "card-dim": "bg:#a8a8a8 #444444",
    "back": "#5f87af",
    "qr": "bg:#000000 #ffffff",
    "qr-light": "bg:#ffffff #ffffff",
    # The four colours of the German tournament pack.
    "clubs": "bold #000000",
    "spades": "bold #008700",
    "hearts": "bold #d70000",
    "diamonds": "bold #d75f00",
    "acorns": "bold #875f00",
}
