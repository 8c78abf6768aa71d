"""One line of text that the player edits, on a prompt_toolkit `Buffer`."""

from collections.abc import Mapping

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ....base.safe_text import safe
from .canvas import Action, Area, Canvas


class LineEditor:
    def __init__(self, limit: int, text: str = "") -> None:
        self._buffer = Buffer(multiline=False, document=Document(text))
        self._limit = limit

    @property
    def text(self) -> str:
        return self._buffer.text

    def clear(self) -> None:
        self._buffer.reset()

    def draw(
        self, canvas: Canvas, area: Area, while_empty: Mapping[str, Action] | None = None
    ) -> None:
        """Also takes all typed text and the keys that edit it, but for those `while_empty`."""

        def take(text: str) -> None:
            if while_empty and text in while_empty and not self.text:
                while_empty[text]()
            else:
                buffer.insert_text(safe(text, self._limit - len(self.text)))

        buffer, document = self._buffer, self._buffer.document
        before, after = document.text_before_cursor, document.text_after_cursor
        word = -(document.find_start_of_previous_word(WORD=True) or -len(before))
        canvas.typed = take
        canvas.bind(["left"], buffer.cursor_left)
        canvas.bind(["right"], buffer.cursor_right)
        canvas.bind(["home"], lambda: buffer.cursor_left(len(before)))
        canvas.bind(["end"], lambda: buffer.cursor_right(len(after)))
        canvas.bind(["backspace"], buffer.delete_before_cursor)
        canvas.bind(["delete"], buffer.delete)
        canvas.bind(["ctrl-w"], lambda: buffer.delete_before_cursor(word))
        canvas.bind(["ctrl-u"], lambda: buffer.delete_before_cursor(len(before)))

        shown, cursor = before[-area.width :], after[:1] or "_"
        while canvas.measure(shown + cursor) > area.width:
            shown = shown[1:]
        x = canvas.put(canvas.put(area.x, area.y, shown), area.y, cursor, "class:focus")
        canvas.put(x, area.y, after[1:], room=area.right - x)
