"""The whole picture: the screen of the page's stage, and the heading and key bar around it."""

from functools import partial

from ....base.safe_text import MAX_CHAT
from ....present import _
from ....present.page import Page, Stage, Tone
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import LEAST_HEIGHT, LEAST_WIDTH, UNUSABLE_COLUMNS, Layout
from ..toolkit.line_editor import LineEditor
from .dialogs import PANEL_KEYS, draw_entry, draw_panel, draw_question
from .feed import draw_chat_line, draw_feed
from .final import draw_final
from .finding import draw_finding
from .lobby import draw_lobby
from .replay import draw_replay
from .result import draw_result
from .table import draw_dealing, draw_table
from .widgets import bind_quietly, put_in_bar, wrapped

_SCREENS = {
    Stage.FINDING: draw_finding,
    Stage.LOBBY: draw_lobby,
    Stage.DEALING: draw_dealing,
    Stage.TABLE: draw_table,
    Stage.RESULT: draw_result,
    Stage.FINAL: draw_final,
    Stage.REPLAY: draw_replay,
}


def draw_screen(state: ScreenState, width: int, height: int, *, unicode: bool) -> Canvas:
    page, canvas = state.refresh(), Canvas(width, height, unicode=unicode)
    with state.presenter.reader.reading():
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            _draw_too_small(canvas, state)
        elif page.stage is not Stage.CLOSED:
            _draw_page(canvas, state, page)
    return canvas


def _draw_page(canvas: Canvas, state: ScreenState, page: Page) -> None:
    layout, question = Layout.of(canvas.width, canvas.height), page.question
    _SCREENS.get(page.stage, _draw_lines)(canvas, state, layout)
    if page.stage not in (Stage.FINDING, Stage.REPLAY):
        _offer_everywhere(canvas, state)
    _draw_heading(canvas, state)
    draw_feed(canvas, state, layout)
    if page.panel is not None:
        draw_panel(canvas, state, page.panel)
    elif state.chat is not None and not (question and question.otherwise):
        draw_chat_line(canvas, state, layout, state.chat)
    elif question is not None:
        draw_question(canvas, state, question)
        if question.id == "break":
            _offer_everywhere(canvas, state)
    elif page.entry is not None and page.stage is not Stage.FINDING:
        draw_entry(canvas, state, page.entry)
    canvas.draw_key_bar()
    canvas.bind(["ctrl-c"], state.choosing("exit", "interrupt"))


def _draw_lines(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    for y, line in enumerate(wrapped(canvas, state.page.lines, 60), layout.stage.y + 8):
        canvas.centre(layout.stage, y, *line)


def _offer_everywhere(canvas: Canvas, state: ScreenState) -> None:
    page = state.page
    if page.allows("admit"):
        _offer_door(canvas, state)
    if page.stage not in (Stage.CONNECTING, Stage.LOBBY) and page.allows("chat"):
        put_in_bar(canvas, state, {"sheet": PANEL_KEYS["sheet"]})
    if page.question is None:
        put_in_bar(canvas, state, {"wish": "z"})
    if not page.allows("admit"):
        put_in_bar(canvas, state, {"send_away": "k"})
    if (chat := page.offer("chat")) is not None and chat.enabled:
        canvas.offer("t", chat.label, partial(setattr, state, "chat", LineEditor(MAX_CHAT)))
    put_in_bar(canvas, state, {"help": PANEL_KEYS["help"], "exit": "q"})
    bind_quietly(canvas, state, PANEL_KEYS)


def _offer_door(canvas: Canvas, state: ScreenState) -> None:
    """First in the bar, where nothing is dropped. No card, bid or game has a key near f."""
    others, canvas.key_bar = canvas.key_bar, []
    knock = next(line for line in state.page.matters if line.offer == "admit")
    if admit := state.page.offer("admit"):
        canvas.offer("f", admit.label, state.choosing(admit.id, knock.about))
    put_in_bar(canvas, state, {"send_away": "k"})
    canvas.key_bar += others


def _draw_heading(canvas: Canvas, state: ScreenState) -> None:
    badge, parts = state.page.badge, list(state.page.heading)
    canvas.fill(Area(0, 0, canvas.width), "class:bar")
    right = canvas.width
    if badge.tone is Tone.BAD:
        right = canvas.put_right(right, 0, f" {badge.text} ", "class:alarm")
    elif badge.text:
        right = canvas.put_right(
            right - 1, 0, f"{badge.text} ({PANEL_KEYS[badge.offer]})", "class:bar"
        )
        canvas.on_click(Area(right, 0, canvas.width), state.choosing(badge.offer))
    for index in (-2, -1):  # the declarer first, whose seat is marked anyway
        if len(parts) > 2 and canvas.measure(" · ".join(parts)) > right - 3:
            del parts[index]
    canvas.put(1, 0, " · ".join(parts), "class:bar bold", right - 3)


def _draw_too_small(canvas: Canvas, state: ScreenState) -> None:
    text = _(
        "The window is too small: {width}×{height}, and skatnet needs 80×24. The match goes on."
    ).format(width=canvas.width + UNUSABLE_COLUMNS, height=canvas.height)
    if state.page.stage is Stage.REPLAY:
        text = _("The window is too small.")
        bind_quietly(canvas, state, {"exit": "q esc"})
    for y, line in enumerate(canvas.wrap(text, max(canvas.width, 4))):
        canvas.put(0, y, line)
    canvas.bind(["ctrl-c"], state.choosing("exit", "now"))
