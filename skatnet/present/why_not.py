"""The question "why not this one?", at a table and in a replay."""

from collections.abc import Callable
from functools import partial

from ..app.news import Told
from ..base.errors import Failure
from ..language.i18n import _
from ..language.terms import card_name, in_order
from ..rules import Card, Play, SeatView
from .presenter import Ask, Offers, Presenter
from .typed import read_move
from .wording.sentences import sorting_game


def offer_why_not(
    offers: Offers,
    asker: Presenter,
    view: SeatView | None,
    compare: Callable[[Card], object],
    barred: str | None = None,
) -> None:
    """The value is a card as people type it, and without one it asks which."""
    cards = [move.card for move in view.legal_moves() if isinstance(move, Play)] if view else []

    def choose(typed: str) -> None:
        assert view is not None
        if typed:
            move = read_move(typed, view)
            if not isinstance(move, Play) or move.card not in cards:
                raise Failure(Told.NOT_PLAYABLE)
            compare(move.card)
            return
        answers = Offers()
        for number, card in enumerate(in_order(sorting_game(view.deal), cards), 1):
            answers.add(str(number % 10), card_name(card), partial(compare, card))
        answers.add("back", _("back"), asker.do_nothing)
        asker.ask(Ask("why_not", _("Why not this one? Choose a card."), answers, otherwise="back"))

    no_choice = None if len(cards) > 1 else _("there is no choice of cards now")
    offers.add_with_value("why_not", _("why not…?"), choose, why_not=barred or no_choice)
