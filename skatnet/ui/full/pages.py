"""Lists, entries, texts and their questions on the full screen, for any presenter."""

from collections.abc import Iterable
from functools import partial

from ...present import _
from ...present.page import BACK, Grid, Line, Offer, Page, Question, Stage, TextField, Tone
from ...present.presenter import Presenter
from .screens.grid import draw_grid, grid_height
from .screens.widgets import wrapped
from .toolkit.canvas import Area, Canvas
from .toolkit.line_editor import LineEditor
from .toolkit.terminal import Terminal, has_unicode

_WIDTH = 76
_NOTES_BEGIN = 32
_MAX_LINE = 500
_TAB = 19
_BELOW_SHEET = 8
"""The lines that a sheet leaves free, so that it keeps its place from one question to the next."""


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
            self._focus = 0
            if not (page.sheet and page.sheet == self._page.sheet):
                self._scroll = 0
        self._page, self._editor = page, _editor_for(page)

    def _draw(self, width: int, height: int) -> Canvas:
        page, canvas = self._page, Canvas(width, height, unicode=has_unicode())
        canvas.fill(Area(0, 0, width), "class:bar")
        canvas.put(1, 0, " · ".join(filter(None, ("skatnet", *page.heading))), "class:bar bold")
        used = max(8, min(width - 2, _WIDTH))
        area = Area(max(0, width - used) // 2, 2, used, max(1, height - 4))
        with self._presenter.reader.reading():
            if page.sheet is not None:
                area = self._draw_sheet(canvas, area, page.sheet)
            else:
                area = _draw_above(canvas, area, (each.text for each in page.matters), "class:turn")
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

    def _draw_sheet(self, canvas: Canvas, area: Area, sheet: Grid) -> Area:
        """With the page's messages and lines below it. Returns what is left for the answers."""

        def scroll(by: int) -> None:
            self._scroll += by

        page, top = self._page, area.y - 1
        said = wrapped(canvas, page.matters, area.width) or [("", "")]
        asked = (Line(page.question.text, Tone.STRONG),) if page.question else page.lines
        said += wrapped(canvas, asked, area.width)
        answers = max(3, len(_flowed(canvas, page, area.width)))
        room = area.height + 1 - max(_BELOW_SHEET, len(said) + answers + 1)
        height = min(grid_height(canvas, sheet, area.width), room)
        self._scroll = draw_grid(canvas, Area(area.x, top, area.width, height), sheet, self._scroll)
        if height < grid_height(canvas, sheet, area.width):
            canvas.bind(["pageup"], partial(scroll, max(1, height - 5)))
            canvas.bind(["pagedown"], partial(scroll, -max(1, height - 5)))
            canvas.explain(_("PgUp"), _("earlier deals"))
        y = top + max(0, height)
        for line, (text, style) in enumerate(said, y):
            canvas.put(area.x, line, text, style)
        y += len(said) + 1
        return Area(area.x, y, area.width, max(1, area.bottom + 1 - y))

    def _draw_lines(self, canvas: Canvas, area: Area, texts: Iterable[str], style: str) -> Area:
        """Unless they stand below a sheet already."""
        return area if self._page.sheet else _draw_above(canvas, area, texts, style)

    def _draw_question(self, canvas: Canvas, area: Area, question: Question) -> None:
        self._draw_rows(canvas, self._draw_lines(canvas, area, [question.text], "class:turn"))
        self._offer_focused(canvas)
        if question.otherwise:
            canvas.offer("Esc q", _("back"), partial(self._choose, question.otherwise))

    def _draw_list(self, canvas: Canvas, area: Area, page: Page) -> None:
        area = self._draw_lines(canvas, area, (line.text for line in page.lines), "class:turn")
        if (entry := page.entry) is None:
            self._draw_rows(canvas, area)
        else:
            self._draw_rows(canvas, Area(area.x, area.y, area.width, area.height - 3))
            picks = {key: action for key, action in canvas.keys.items() if key.isdigit()}
            canvas.wants_mouse = False  # so that the right button pastes
            canvas.box(Area(area.x, area.bottom - 2, area.width, 3), "class:faint", entry.label)
            self._editor.draw(canvas, Area(area.x + 2, area.bottom - 1, area.width - 4), picks)
        if entry is not None and self._editor.text.strip():
            self._offer_line(canvas, page, entry)
            canvas.offer("Esc", _("cancel"), self._editor.clear)
        else:
            self._offer_focused(canvas)
            self._offer(canvas, "Esc q", page.offer(BACK))

    def _draw_entry(self, canvas: Canvas, area: Area, page: Page, entry: TextField) -> None:
        area = self._draw_lines(canvas, area, (line.text for line in page.lines), "class:title")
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

    def _draw_rows(self, canvas: Canvas, area: Area) -> None:
        """One below the other, or side by side where a sheet needs the room."""

        def move(by: int) -> None:
            self._focus = (self._focus + by) % len(rows)

        rows, keys = self._page.rows, self._page.keys
        if self._page.sheet is None:
            room = max(1, area.height)
            step = 2 if 2 * len(rows) <= room + 1 else 1
            first = max(0, self._focus - room + 1)
            for index, row in enumerate(rows[first : first + room]):
                place = Area(area.x, area.y + step * index, area.width)
                self._draw_row(canvas, place, row, _NOTES_BEGIN)
        else:
            for y, line in enumerate(_flowed(canvas, self._page, area.width), area.y):
                for x, width, row in line:
                    self._draw_row(canvas, Area(area.x + x, y, width), row, 0)
            canvas.bind(["left"], partial(move, -1))
            canvas.bind(["right"], partial(move, 1))
        canvas.keys |= {key: partial(self._choose, offer) for offer, key in keys.items()}
        if rows:
            canvas.bind(["up"], partial(move, -1))
            canvas.bind(["down", "tab"], partial(move, 1))

    def _draw_row(self, canvas: Canvas, area: Area, row: Offer, notes_begin: int) -> None:
        style = "" if row.enabled else "class:faint"
        if row is self._page.rows[self._focus] and not self._editor.text:
            style = "class:focus"
        canvas.put(area.x, area.y, self._page.keys.get(row.id, ""), "class:key")
        label = area.x + (2 if notes_begin else 1)
        end = canvas.put(label, area.y, f" {row.label} ", style, area.right - label)
        x = max(end + 1, area.x + notes_begin) if notes_begin else end
        stands_out = row.enabled and not notes_begin  # below a sheet, it says that a switch is on
        canvas.put(
            x, area.y, row.note, "class:turn" if stands_out else "class:faint", area.right - x
        )
        canvas.on_click(area, partial(self._choose, row.id))

    def _offer_focused(self, canvas: Canvas) -> None:
        if rows := self._page.rows:
            canvas.explain("↑↓", _("choose"))
            label = rows[self._focus].label if self._page.usual else _("go on")
            canvas.offer("Enter", label, partial(self._choose, rows[self._focus].id))

    def _offer_line(self, canvas: Canvas, page: Page, entry: TextField) -> None:
        self._offer(canvas, "Enter", page.offer(entry.offer), self._editor.text)

    def _offer(self, canvas: Canvas, keys: str, offer: Offer | None, value: str = "") -> None:
        if offer is not None:
            canvas.offer(keys, offer.label, partial(self._choose, offer.id, value))


def _editor_for(page: Page) -> LineEditor:
    return LineEditor(_MAX_LINE, page.entry.text if page.entry else "")


def _flowed(canvas: Canvas, page: Page, width: int) -> list[list[tuple[int, int, Offer]]]:
    """The rows in lines, each with its column and width. Those with letters begin a new line."""
    lines: list[list[tuple[int, int, Offer]]] = []
    x, was_letter = width, False
    for row in page.rows:
        needed = min(width, canvas.measure(f"1 {row.label} {row.note}".rstrip()) + 1)
        is_letter = page.keys.get(row.id, "").isalpha()
        if x + needed > width or is_letter > was_letter:
            lines.append([])
            x = 0
        lines[-1].append((x, needed, row))
        x, was_letter = (x + needed) // _TAB * _TAB + _TAB, was_letter or is_letter
    return lines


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
