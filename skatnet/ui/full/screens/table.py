"""The screen on which a deal is played."""

from dataclasses import replace
from functools import partial

from ....app import commands
from ....language.i18n import _
from ....language.terms import in_order, move_name, objection
from ....present.wording.evening import cost_of_giving_up, may_give_up
from ....present.wording.sentences import sorting_game, tell_declaring, tell_task
from ....rules import Bury, Claim, Concede, Kontra, Move, Pass, Phase, Re, ShowCards
from ..state import Scene, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from . import seats
from .bidding import ask_for_bid, draw_worth
from .declaring import ask_burial, ask_game, ask_pick_up
from .hand import draw_hand, play_cards
from .widgets import Button, choose_among, confirm, draw_buttons


def draw_table(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    view, deal = scene.view, scene.view.deal
    seats.draw_seats(canvas, state, layout, scene)
    seats.draw_notes(canvas, state, layout, scene)
    seats.draw_totals(canvas, state, layout, scene)
    if deal.contract is not None:
        seats.draw_trick(canvas, state, layout, scene)
    elif (
        view.position is not None
        and not deal.is_ramsch
        and (deal.phase is Phase.BIDDING or view.is_to_move)
    ):
        draw_worth(canvas, layout, view, state.model.chances)
    elif deal.phase is not Phase.BURYING:
        seats.draw_skat(canvas, layout)

    if deal.phase is Phase.OVER:
        draw_hand(canvas, layout, in_order(sorting_game(deal), view.hand), view.hand)
        return

    names = [state.model.names[seat] for seat in scene.seats]
    if state.turn is not None:
        task = tell_declaring(deal) if state.choice.picking_game else tell_task(view, names)
        canvas.centre(layout.stage, layout.prompt_y, f"▶ {task}", "class:turn")
    else:
        canvas.centre(layout.stage, layout.prompt_y, _waiting_for(scene, names))

    if view.position is None:
        _draw_for_watcher(canvas, state, layout, scene)
    else:
        _draw_own_part(canvas, state, layout, scene)


def draw_dealing(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    seats.draw_skat(canvas, layout)
    seats.draw_totals(canvas, state, layout, None)
    match = state.model.match
    over = match is not None and match.over
    text = _("Closing the match…") if over else _("Shuffling, and checking each shuffle's proof…")
    canvas.centre(layout.stage, layout.prompt_y, text)


def _draw_own_part(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    view, phase, turn = scene.view, scene.view.deal.phase, state.turn
    row = Area(layout.stage.x, layout.buttons_y, layout.stage.width)
    if turn is not None and view.deal.awaits_re:
        draw_hand(canvas, layout, state.slots, view.hand)
        keys: dict[Move, str] = {Re(): "x", Pass(): "p"}
        buttons = [Button(key, move_name(m), partial(state.answer, m)) for m, key in keys.items()]
        choose_among(canvas, state, row, buttons)
    elif phase is Phase.PLAYING:
        play_cards(canvas, state, layout, scene)
        _offer_asides(canvas, state, row, scene)
    elif turn is not None and (phase is Phase.DECLARING or state.choice.picking_game):
        ask_game(canvas, state, layout, view)
    elif turn is not None and phase is Phase.BURYING:
        ask_burial(canvas, state, layout, view)
    else:
        draw_hand(canvas, layout, state.slots, view.hand)
        if turn is not None and phase is Phase.BIDDING:
            ask_for_bid(canvas, state, row, view)
        elif turn is not None:
            ask_pick_up(canvas, state, row, view)
    choice = state.choice
    is_buried = phase is Phase.BURYING and choice.picking_game
    ask = partial(
        state.send, commands.AskHint(Bury(frozenset(choice.marked)) if is_buried else None)
    )
    if not state.model.allows_hints:
        canvas.bind(["h"], ask)  # the table says why not
    elif turn is not None:
        canvas.offer("h", _("hint"), ask)


def _offer_asides(canvas: Canvas, state: ScreenState, row: Area, scene: Scene) -> None:
    view = scene.view

    def send(move: Move) -> None:
        # The question may have stood on the screen until the next deal.
        if state.slots is slots:
            state.send(commands.MakeMove(move))

    def ask(move: Move, text: str | None = None) -> None:
        if reason := objection(view, move):
            state.warn(reason)
        elif text is None:
            send(move)
        else:
            confirm(state, text, partial(send, move))

    slots = state.slots
    if view.position is view.deal.declarer:
        conceding = _("Concede? The defenders get this trick and all the rest.")
    else:
        conceding = f"{_('Concede?')} {cost_of_giving_up(view)}"
    canvas.bind(["c"], partial(ask, Concede(), conceding))
    canvas.bind(["o"], partial(ask, ShowCards(), _("Lay your cards open? Play goes on.")))
    doubling = Re() if view.position is view.deal.declarer else Kontra()
    question = _("Say {word}, and double the game?").format(word=move_name(doubling))
    offers = {
        doubling: Button("x", move_name(doubling), partial(ask, doubling, question)),
        Claim(): Button("a", move_name(Claim()), partial(ask, Claim())),
    }
    for button in offers.values():  # pressed at another time, it says why not
        canvas.bind([button.keys], button.action)
    buttons = [offers[move] for move in view.asides() if move in offers]
    if may_give_up(view) and not state.plays_on:
        yes = Button("c", _("the cards are open: give up"), partial(ask, Concede(), conceding))
        buttons += [yes, Button("n", _("play on"), partial(setattr, state, "plays_on", True))]
    draw_buttons(canvas, row, buttons)


def _draw_for_watcher(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    """The third player sits where our cards would be."""
    stage, width, near = layout.stage, layout.side_width, seats.nearest(scene)
    area = Area(stage.x + (stage.width - width) // 2, layout.prompt_y + 1, width)
    seats.draw_player(canvas, state, area, scene, near, None)
    cards = seats.open_cards(scene, near)
    if layout.is_large and cards:
        draw_hand(canvas, replace(layout, card_width=5, card_height=4), cards, cards)
    elif cards:
        draw_chips(canvas, stage.x + stage.width // 2 - 16, area.y + 5, cards)


def _waiting_for(scene: Scene, names: list[str]) -> str:
    deal, auction = scene.view.deal, scene.view.deal.auction
    if deal.to_move is None or scene.view.is_to_move:
        return ""
    player = names[deal.to_move]
    if deal.phase is Phase.BIDDING:
        if auction.listener is None or auction.bidder is None:
            return _("{player} may take 18.").format(player=player)
        text = (
            _("{bidder} bids {value} to {listener}.")
            if auction.answering
            else _("{bidder} is to bid to {listener}.")
        )
        return text.format(
            bidder=names[auction.bidder], listener=names[auction.listener], value=deal.bid
        )
    if deal.awaits_re:
        return _("{player} may answer the Kontra with Re.").format(player=player)
    if deal.phase is Phase.PLAYING:
        return _("{player} is to play.").format(player=player)
    if deal.is_ramsch:
        return _("{player} has the skat to push on.").format(player=player)
    return _("{player} has the game at {bid}, and is deciding.").format(player=player, bid=deal.bid)
