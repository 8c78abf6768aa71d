"""Questions and panels. Each takes all input while it is there."""

from collections.abc import Sequence

from ....present import _
from ....present.page import Offer, Panel, Question, TextField, TrickShown
from ....present.qr import MARGIN, as_half_blocks
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_card
from .sheet import WIDTH, draw_sheet, sheet_height
from .widgets import Button, dialog_box, draw_buttons, put_in_bar, visible_part, yes_keys

PANEL_KEYS = {
    "help": "? f1",
    "sheet": "s",
    "last_trick": "l",
    "proofs": "v",
    "routes": "w",
    "messages": "m",
}
"""They work on every page of a table."""
_BESIDE_QR, _LEAST_QR_MARGIN = 26, 2
_ANSWER_KEYS = {
    "wait": {"yes": "w", "no": "x"},
    "request": {"yes": "u"},
    "exit": {"stop": "a", "quit": "b", "leave": "x", "no": "Esc n"},
    "watch": {"no": "n esc"},
    "break": {"resume": "z"},
    "wish": {
        "pause": "1",
        "finish": "2",
        "stop": "3",
        "redeal": "4",
        "resume": "5",
        "back": "Esc z",
    },
    "whom": {"back": "Esc k"},
    "seat": {"back": "Esc q"},
}
"""Where they are not the usual ones. Enter never answers, since it may still be held down."""


def draw_question(canvas: Canvas, state: ScreenState, question: Question) -> None:
    buttons = [
        Button(_keys_for(answer, question), answer.label, state.choosing(answer.id))
        for answer in question.answers
    ]
    width = sum(canvas.measure(f"[ {b.keys.split()[0]} {b.label} ]  ") for b in buttons)
    rows = [buttons] if width <= 72 else [[button] for button in buttons]
    lines = canvas.wrap(question.text, 68)
    inside = dialog_box(canvas, "", 70, len(lines) + 3 + len(rows))
    for y, line in enumerate(lines, inside.y + 1):
        canvas.centre(inside, y, line, "class:title")
    for y, row in enumerate(rows, inside.bottom - 1 - len(rows)):
        draw_buttons(canvas, Area(inside.x, y, inside.width), row)
    if question.otherwise:
        canvas.bind(["esc"], state.choosing(question.otherwise))


def draw_entry(canvas: Canvas, state: ScreenState, entry: TextField) -> None:
    inside, editor = dialog_box(canvas, "", 60, 5), state.entry
    canvas.put(inside.x, inside.y + 1, entry.label, "class:title")
    editor.draw(canvas, Area(inside.x, inside.y + 3, inside.width))
    if editor.text.strip():
        canvas.offer("Enter", _("go on"), lambda: state.presenter.choose(entry.offer, editor.text))
    put_in_bar(canvas, state, {"unname": "Esc"})


def _keys_for(answer: Offer, question: Question) -> str:
    yes = f"{yes_keys()} q" if question.id == "exit" else yes_keys()
    keys = {"yes": yes, "no": "n", "back": "Esc", "later": "Esc"} | _ANSWER_KEYS.get(
        question.id, {}
    )
    return keys.get(answer.id, answer.id)


def draw_panel(canvas: Canvas, state: ScreenState, panel: Panel) -> None:
    if panel.grid is not None:
        inside = _closable_box(canvas, state, panel, WIDTH, sheet_height(panel.grid))
        draw_sheet(canvas, state, inside, panel.grid)
    elif panel.trick is not None:
        _draw_trick(canvas, _closable_box(canvas, state, panel, 54, 8), panel.trick)
    elif panel.qr:
        _draw_qr(canvas, state, panel)
    elif panel.id == "help":
        _draw_text(canvas, state, panel, [*panel.lines, *_key_help(state)])
        put_in_bar(canvas, state, {"language": "e", "suits": "g"})
        if state.page.hand:
            put_in_bar(canvas, state, {"sort": "o", "count": "c"})
    else:
        _draw_text(canvas, state, panel, panel.lines)


def _closable_box(
    canvas: Canvas, state: ScreenState, panel: Panel, width: int, height: int
) -> Area:
    inside = dialog_box(canvas, panel.title, width, height)
    own_key = "c" if panel.id == "coach" else PANEL_KEYS.get(panel.id, "")
    put_in_bar(canvas, state, {"close": f"Esc enter space q {own_key}"})
    canvas.on_click(Area(0, 1, canvas.width, canvas.height - 2), state.choosing("close"))
    return inside


def _draw_text(canvas: Canvas, state: ScreenState, panel: Panel, texts: Sequence[str]) -> None:
    lines = [line for text in texts for line in canvas.wrap(text, 74)]
    inside = _closable_box(canvas, state, panel, 74, len(lines))
    for y, index in enumerate(visible_part(canvas, state, len(lines), inside.height), inside.y):
        canvas.put(inside.x, y, lines[index])


def _draw_qr(canvas: Canvas, state: ScreenState, panel: Panel) -> None:
    """It takes the whole window but the key bar, and gives up some margin if it must."""
    room = min(2 * (canvas.height - 1), canvas.width - _BESIDE_QR)
    margin = min(MARGIN, (room - len(panel.qr)) // 2)
    if margin < _LEAST_QR_MARGIN or not canvas.unicode:
        why = _("For the code, make this window larger.")
        why = why if canvas.unicode else _("This terminal cannot draw the code.")
        _draw_text(canvas, state, panel, (*panel.lines, "", why))
        return
    canvas.forget_bindings()
    canvas.fill(Area(0, 0, canvas.width, canvas.height))
    lines = as_half_blocks(panel.qr, margin)
    top, left = (canvas.height - 1 - len(lines)) // 2, len(lines[0]) + 2
    for y, line in enumerate(lines, top):
        for x, block in enumerate(line):
            # Some fonts leave a gap around a block, which the background then fills.
            canvas.put(x, y, block, "class:qr-light" if block == "█" else "class:qr")
    canvas.put(left, top + 2, panel.title, "class:title")
    beside = [row for text in panel.lines for row in (*canvas.wrap(text, canvas.width - left), "")]
    for y, row in enumerate(beside, top + 4):
        canvas.put(left, y, row)
    put_in_bar(canvas, state, {"close": "Esc enter space q p"})


def _draw_trick(canvas: Canvas, inside: Area, trick: TrickShown) -> None:
    for index, played in enumerate(trick.cards):
        column = Area(inside.x + 18 * index, inside.y, 17)
        draw_card(canvas, Area(column.x + 5, column.y + 1, 7, 6), played.face, chosen=played.wins)
        canvas.centre(column, column.y + 7, played.player, "class:good" if played.wins else "")


def _key_help(state: ScreenState) -> list[str]:
    page = state.page
    if page.settings or page.podium:
        return []
    picking = _(
        "A card's number, an arrow or a click chooses it; the same again, or Enter, plays it."
    )
    if page.board.picked_up is not None:
        picking = _("A card's key or a click marks it. Mark two, and press Enter.")
    elif page.board.worth is not None and not page.board.games:
        picking = _("The buttons show the keys to bid, hold and pass. Digits or ↑↓ change the bid.")
    return [
        *("", picking, ""),
        _("l last trick · s score sheet · t chat · m messages · h hint"),
        _("y why not this card? It is compared with the hint's"),
        _("c concede · o declarer shows cards · v what is proven · q leave"),
        _("a the rest is mine · x Kontra or Re · u take your last move back"),
        _("z break, stop early or deal again · w how everyone is connected"),
    ]
