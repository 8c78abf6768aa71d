"""Picking up, burying and declaring. The burial can be undone until the game is declared."""

from functools import partial

from ....language.i18n import _, pgettext
from ....language.terms import capitalised, contract_name, in_order, move_name
from ....present.wording.rules_help import value_note, value_of
from ....rules import (
    Bury,
    Card,
    Contract,
    Declare,
    Game,
    Pass,
    Phase,
    PickUp,
    Rule,
    SeatView,
    card_points,
)
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from .hand import bind_arrows, draw_hand
from .widgets import Button, choose_among, confirm, draw_buttons


def ask_pick_up(canvas: Canvas, state: ScreenState, row: Area, view: SeatView) -> None:
    # Not on s, the key for the score sheet: looking at it must never pick up the skat.
    pick_up = Button("a", pgettext("move", "pick up the skat"), partial(state.answer, PickUp()))
    other = Button("d", _("declare a Hand game"), partial(_pick_game, state, True))
    if view.deal.is_ramsch:  # not on p, which may still be pressed for the auction
        other = Button("d", move_name(Pass(), view.deal), partial(state.answer, Pass()))
    choose_among(canvas, state, row, [pick_up, other])


def ask_burial(canvas: Canvas, state: ScreenState, layout: Layout, view: SeatView) -> None:
    marked, row = state.choice.marked, Area(layout.stage.x, layout.buttons_y, layout.stage.width)
    barred = Game.GRAND.trumps if view.deal.is_ramsch else ()

    def toggle(card: Card) -> None:
        state.cursor = card
        if card in marked:
            marked.remove(card)
        elif card in barred:
            state.warn(_(Rule.JACK_PUSHED.value))
        else:
            marked[:] = [*marked[-1:], card]

    def mark() -> None:
        if state.cursor is None:
            state.cursor = state.slots[0]
        else:
            toggle(state.cursor)

    draw_hand(
        canvas,
        layout,
        state.slots,
        view.hand,
        cursor=state.cursor,
        raised=marked,
        dim=barred,
        pick=toggle,
    )
    bind_arrows(canvas, state, state.slots)
    canvas.explain("←→", _("choose"))
    canvas.offer(f"{_('Space')} space up down enter", _("mark"), mark)
    buttons = [Button("u backspace esc", _("undo"), marked.pop)] if marked else []
    if len(marked) == 2 and view.deal.is_ramsch:
        buttons.insert(
            0, Button("Enter", _("push these on"), partial(state.answer, _burial(state)))
        )
    elif len(marked) == 2:
        label = _("bury these ({points} points)").format(points=card_points(marked))
        buttons.insert(0, Button("Enter", label, partial(_pick_game, state, True)))
    if buttons:
        draw_buttons(canvas, row, buttons)
    else:
        x = canvas.put(row.x + row.width // 2 - 10, row.y, _("In the skat:"), "class:faint")
        draw_chips(canvas, x + 1, row.y, sorted(view.picked_up))


def ask_game(canvas: Canvas, state: ScreenState, layout: Layout, view: SeatView) -> None:
    choice, menu = state.choice, _menu(state, view)
    chosen = None if choice.focus is None else _variant(menu[choice.focus], choice.announcement)

    def focus(index: int) -> None:
        if index == choice.focus and chosen is not None:
            _declare(state, view, chosen)
        else:
            choice.focus, choice.announcement = index % len(menu), 0

    def announce(by: int) -> None:
        if choice.focus is not None:
            choice.announcement = (choice.announcement + by) % len(menu[choice.focus])

    width = 54
    box = Area(layout.stage.x + (layout.stage.width - width) // 2, layout.top, width, len(menu) + 2)
    canvas.fill(Area(layout.stage.x, layout.top, layout.stage.width, layout.own_y - layout.top))
    canvas.box(box, "class:key", _("Your game"))
    for index, variants in enumerate(menu):
        contract = chosen if chosen and index == choice.focus else variants[0]
        line = Area(box.x + 1, box.y + 1 + index, width - 2)
        value, style = value_of(contract, view), "class:focus" * (index == choice.focus)
        name = contract_name(contract)
        canvas.fill(line, style)
        canvas.put(line.x + 1, line.y, str(index + 1), style or "class:key")
        canvas.put(line.x + 4, line.y, capitalised(name), style)
        short = value < view.deal.bid
        worth = _("too low! {value}").format(value=value) if short else str(value)
        canvas.put_right(line.right - 1, line.y, worth, style or ("class:bad" if short else ""))
        canvas.bind([str(index + 1)], partial(focus, index))
        canvas.on_click(line, partial(focus, index))

    at = choice.focus
    canvas.bind(["up"], partial(focus, -1 if at is None else at - 1))
    canvas.bind(["down", "tab"], partial(focus, 0 if at is None else at + 1))
    canvas.bind(["left"], partial(announce, -1))
    canvas.explain("↑↓", _("choose"))
    buttons = [Button("Enter", _("declare"), partial(focus, at or 0), enabled=chosen is not None)]
    if at is not None and len(menu[at]) > 1:
        buttons.append(Button("→ right", _("announce"), partial(announce, 1)))
    if view.deal.phase is not Phase.DECLARING:
        buttons.append(Button("u esc backspace", _("undo"), partial(_pick_game, state, False)))
    draw_buttons(canvas, Area(layout.stage.x, layout.buttons_y, layout.stage.width), buttons)
    if chosen is not None:
        canvas.centre(layout.stage, box.bottom, value_note(chosen, view), "class:faint")
    if buried := sorted(choice.marked or view.buried):
        canvas.put(layout.stage.x + 1, box.y + 1, _("buried:"), "class:faint")
        draw_chips(canvas, layout.stage.x + 1, box.y + 2, buried)
    kept = view.hand.difference(choice.marked)
    order = (
        in_order(chosen.game, kept) if chosen else [card for card in state.slots if card in kept]
    )
    draw_hand(canvas, layout, order, kept)


def _pick_game(state: ScreenState, picking: bool) -> None:
    state.choice.picking_game, state.choice.focus, state.choice.announcement = picking, None, 0


def _burial(state: ScreenState) -> Bury:
    return Bury(frozenset(state.choice.marked))


def _menu(state: ScreenState, view: SeatView) -> list[list[Contract]]:
    """A line for each game; announcements are variants of their game's line."""
    deal = view.deal
    if deal.phase is Phase.BURYING and view.position is not None:
        deal = deal.after(view.position, _burial(state), view.hand)
    menu: list[list[Contract]] = []
    for move in deal.legal_moves(view.hand):
        if not isinstance(move, Declare):
            continue
        if move.contract.schneider:
            menu[-1].append(move.contract)
        else:
            menu.append([move.contract])
    return menu


def _variant(variants: list[Contract], index: int) -> Contract:
    return variants[index % len(variants)]


def _declare(state: ScreenState, view: SeatView, contract: Contract) -> None:
    turn = state.turn

    def send() -> None:
        if state.turn is not turn:
            return
        if view.deal.phase is Phase.BURYING:
            state.answer(_burial(state))
            state.declaration = Declare(contract)
        else:
            state.answer(Declare(contract))

    if value_of(contract, view) >= view.deal.bid:
        send()
    else:
        text = _("{game} is {note} Declare it all the same?")
        confirm(
            state,
            text.format(game=capitalised(contract_name(contract)), note=value_note(contract, view)),
            send,
        )
