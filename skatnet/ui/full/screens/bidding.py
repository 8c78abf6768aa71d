"""The auction."""

from functools import partial

from ....present import _, pgettext
from ....present.page import Grid
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_suit
from ..toolkit.layout import Layout
from .widgets import Button, buttons_for, choose_among, styled, yes_keys


def draw_worth(canvas: Canvas, layout: Layout, worth: Grid) -> None:
    middle, (matadors, *columns) = layout.middle, worth.heading
    box = Area(middle.x + (middle.width - 28) // 2, middle.y, 28, 9)
    canvas.box(box, "class:faint", worth.title)
    canvas.put(box.x + 1, box.y + 1, matadors, "class:key")
    margins = (11, 6, 1) if columns[-1] else (8, 2, 1)
    for margin, text in zip(margins, columns, strict=True):
        canvas.put_right(box.right - margin, box.y + 1, text, "class:faint")
    for y, ((game, *figures), suit) in enumerate(
        zip(worth.rows, worth.suits, strict=True), box.y + 2
    ):
        if suit is not None:
            draw_suit(canvas, box.x + 1, y, suit)
        canvas.put(box.x + 3, y, game.text)
        for margin, figure in zip(margins, figures, strict=True):
            canvas.put_right(box.right - margin, y, *styled(figure))


def ask_for_bid(canvas: Canvas, state: ScreenState, row: Area) -> None:
    focus, page = state.focus, state.page
    bids = [offer.id for offer in page.offers if offer.id.removeprefix("move:").isdigit()]
    buttons = buttons_for(state, {"move:y": f"{yes_keys()} b space", "move:p": "p"})
    if bids:
        keys, bid = f"{pgettext('key for bid', 'b')} b r space", focus.bid or bids[0]
        if focus.digits and not focus.bid:  # it is refused, with the reason
            label = _("bid {value}").format(value=f"{focus.digits}_")
            buttons.insert(0, Button(keys, label, state.choosing("move", focus.digits)))
        else:
            buttons[:0] = buttons_for(state, {bid: keys})
        _bind_higher_bids(canvas, state, bids, bid)
    choose_among(canvas, state, row, buttons)


def _bind_higher_bids(canvas: Canvas, state: ScreenState, bids: list[str], bid: str) -> None:
    focus = state.focus

    def step(by: int) -> None:
        focus.bid = bids[max(0, min(bids.index(bid) + by, len(bids) - 1))]
        focus.digits, focus.index = "", 0

    def type_digit(digit: str) -> None:
        digits = focus.digits + digit
        goes_on = any(each.startswith(f"move:{digits}") for each in bids)
        # Two digits are kept even if no bid starts so. A digit that fits no bid then starts anew.
        focus.digits = digits if goes_on or len(digits) <= 2 else digit
        focus.bid = f"move:{focus.digits}" if f"move:{focus.digits}" in bids else ""
        focus.index = 0

    if len(bids) > 1:
        canvas.explain("↑↓", _("other bid"))
    canvas.bind(["up", "+"], partial(step, 1))
    canvas.bind(["down", "-"], partial(step, -1))
    canvas.bind(["backspace", "esc"], partial(step, -len(bids)))
    for digit in "0123456789":
        canvas.bind([digit], partial(type_digit, digit))
