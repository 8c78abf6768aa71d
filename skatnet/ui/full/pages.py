"""Lists, entries, texts and their questions on the full screen, for any presenter."""

from collections.abc import Iterable, Sequence
from functools import partial

from ...present import _
from ...present.page import BACK, Offer, Page, Question, Stage, TextField
from ...present.presenter import Presenter
from .toolkit.canvas import Area, Canvas
from .toolkit.line_editor import LineEditor
from .toolkit.terminal import Terminal, has_unicode

_WIDTH = 76
_NOTES_BEGIN = 32
_MAX_LINE = 500


def show_pages(presenter: Presenter) -> None:
    """Until the page is `CLOSED`.

    Ctrl-C raises `KeyboardInterrupt`, and a terminal that has gone raises `EOFError`.
    """
    if presenter.page().stage is not Stage.CLOSED:
        _Drawer(presenter).run()


class _Drawer:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._terminal = Terminal(self._draw, lambda: None)
        self._focus = self._scroll = 0
        self._page = presenter.page()
        self._editor = _editor_for(self._page)

    def run(self) -> None:
        self._terminal.app.output.set_title("skatnet")
        try:
            self._terminal.app.run(set_exception_handler=False)
        except OSError as error:
            raise EOFError from error

    def _choose(self, offer: str, value: str = "") -> None:
        if self._terminal.app.is_done:
            return
        self._presenter.choose(offer, value)
        page = self._presenter.page()
        if page.stage is Stage.CLOSED:
            self._terminal.app.exit()
            return
        if _choices(page) != _choices(self._page):  # a switch keeps the focus
            self._focus = self._scroll = 0
        self._page, self._editor = page, _editor_for(page)

    def _draw(self, width: int, height: int) -> Canvas:
        page, canvas = self._page, Canvas(width, height, unicode=has_unicode())
        canvas.fill(Area(0, 0, width), "class:bar")
        canvas.put(1, 0, " · ".join(filter(None, ("skatnet", *page.heading))), "class:bar bold")
        used = max(8, min(width - 2, _WIDTH))
        area = Area(max(0, width - used) // 2, 2, used, max(1, height - 4))
        area = _draw_above(canvas, area, (line.text for line in page.matters), "class:turn")
        with self._presenter.reader.reading():
            if page.question is not None:
                self._draw_question(canvas, area, page.question)
            elif page.stage is Stage.LIST:
                self._draw_list(canvas, area, page)
            elif page.entry is not None:
                self._draw_entry(canvas, area, page, page.entry)
            else:
                self._draw_text(canvas, area, page)
        canvas.bind(["ctrl-c"], partial(self._terminal.app.exit, exception=KeyboardInterrupt))
        canvas.draw_key_bar()
        return canvas

    def _draw_question(self, canvas: Canvas, area: Area, question: Question) -> None:
        area = _draw_above(canvas, area, [question.text], "class:turn")
        rows = self._page.rows
        self._draw_rows(canvas, area, rows, ["", *(each.id for each in rows)])
        self._offer_focused(canvas, rows)
        if question.otherwise:
            canvas.offer("Esc q", _("back"), partial(self._choose, question.otherwise))

    def _draw_list(self, canvas: Canvas, area: Area, page: Page) -> None:
        area = _draw_above(canvas, area, (line.text for line in page.lines), "class:turn")
        rows, entry = page.rows, page.entry
        if entry is None:
            self._draw_rows(canvas, area, rows, page.digits)
        else:
            self._draw_rows(
                canvas, Area(area.x, area.y, area.width, area.height - 3), rows, page.digits
            )
            picks = {key: action for key, action in canvas.keys.items() if key.isdigit()}
            canvas.wants_mouse = False  # so that the right button pastes
            canvas.box(Area(area.x, area.bottom - 2, area.width, 3), "class:faint", entry.label)
            self._editor.draw(canvas, Area(area.x + 2, area.bottom - 1, area.width - 4), picks)
        if entry is not None and self._editor.text.strip():
            self._offer_line(canvas, page, entry)
            canvas.offer("Esc", _("cancel"), self._editor.clear)
        else:
            self._offer_focused(canvas, rows)
            self._offer(canvas, "Esc q", page.offer(BACK))

    def _draw_entry(self, canvas: Canvas, area: Area, page: Page, entry: TextField) -> None:
        area = _draw_above(canvas, area, (line.text for line in page.lines), "class:title")
        canvas.wants_mouse = False
        canvas.box(Area(area.x, area.y, area.width, 3), "class:key", entry.label)
        self._editor.draw(canvas, Area(area.x + 2, area.y + 1, area.width - 4))
        if not self._editor.text:
            canvas.put(area.x + 4, area.y + 1, entry.default, "class:faint", area.width - 6)
        self._offer_line(canvas, page, entry)
        self._offer(canvas, "Tab", next(iter(page.rows), None))
        self._offer(canvas, "Esc", page.offer(BACK))

    def _draw_text(self, canvas: Canvas, area: Area, page: Page) -> None:
        def scroll(by: int) -> None:
            self._scroll += by

        lines = [part for line in page.lines for part in canvas.wrap(line.text, area.width)]
        self._scroll = max(0, min(self._scroll, len(lines) - area.height))
        canvas.wants_mouse = False  # so that it can be copied
        for y, text in enumerate(lines[self._scroll : self._scroll + area.height], area.y):
            canvas.put(area.x, y, text)
        steps = {"up": -1, "down": 1, "pageup": -area.height, "pagedown": area.height}
        canvas.keys |= {key: partial(scroll, by) for key, by in steps.items()}
        if len(lines) > area.height:
            canvas.explain("↑↓", _("scroll"))
        self._offer(canvas, "Esc enter space q", page.offer(BACK))

    def _draw_rows(
        self, canvas: Canvas, area: Area, rows: Sequence[Offer], digits: Sequence[str]
    ) -> None:
        def move(by: int) -> None:
            self._focus = (self._focus + by) % len(rows)

        keys = {offer: str(digit) for digit, offer in enumerate(digits[:10]) if offer}
        room = max(1, area.height)
        step = 2 if 2 * len(rows) <= room + 1 else 1
        first = max(0, self._focus - room + 1)
        for index, row in enumerate(rows[first : first + room], first):
            y, is_focused = area.y + step * (index - first), index == self._focus
            style = "class:focus" if is_focused and not self._editor.text else ""
            canvas.put(area.x, y, keys.get(row.id, ""), "class:key")
            end = canvas.put(area.x + 2, y, f" {row.label} ", style, area.width - 2)
            x = max(end + 1, area.x + _NOTES_BEGIN)
            canvas.put(x, y, row.note, "class:faint", area.right - x)
            canvas.on_click(Area(area.x, y, area.width), partial(self._choose, row.id))
        canvas.keys |= {key: partial(self._choose, offer) for offer, key in keys.items()}
        if rows:
            canvas.bind(["up"], partial(move, -1))
            canvas.bind(["down", "tab"], partial(move, 1))

    def _offer_focused(self, canvas: Canvas, rows: Sequence[Offer]) -> None:
        if rows:
            canvas.explain("↑↓", _("choose"))
            canvas.offer("Enter", _("go on"), partial(self._choose, rows[self._focus].id))

    def _offer_line(self, canvas: Canvas, page: Page, entry: TextField) -> None:
        self._offer(canvas, "Enter", page.offer(entry.offer), self._editor.text)

    def _offer(self, canvas: Canvas, keys: str, offer: Offer | None, value: str = "") -> None:
        if offer is not None:
            canvas.offer(keys, offer.label, partial(self._choose, offer.id, value))


def _editor_for(page: Page) -> LineEditor:
    return LineEditor(_MAX_LINE, page.entry.text if page.entry else "")


def _choices(page: Page) -> list[str]:
    return [each.id for each in (page.question.answers if page.question else page.offers)]


def _draw_above(canvas: Canvas, area: Area, texts: Iterable[str], style: str) -> Area:
    """In a third of the area at most. Returns what is left of it."""
    lines = [line for text in texts for line in canvas.wrap(text, area.width)]
    lines = lines[: area.height // 3 + 1]
    for y, line in enumerate(lines, area.y):
        canvas.put(area.x, y, line, style)
    taken = len(lines) + 1 if lines else 0
    return Area(area.x, area.y + taken, area.width, max(1, area.height - taken))
