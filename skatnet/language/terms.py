"""Cards, games and refusals as players say them, in the reader's language."""

from collections.abc import Iterable
from itertools import groupby

from ..base.errors import Remark
from ..base.safe_text import safe
from ..rules import (
    Bid,
    Bury,
    Card,
    Claim,
    Concede,
    Contract,
    Deal,
    Declare,
    Game,
    Hold,
    IllegalMove,
    Kontra,
    Move,
    Pass,
    PickUp,
    Play,
    Position,
    Rank,
    Re,
    RuleSet,
    SeatView,
    ShowCards,
    Suit,
)
from .i18n import _, pgettext, reader

ORDERS = ("falling", "rising", "alternating")


def german_suits() -> bool:
    return reader().german_suits


def order_after(order: str) -> str:
    """The next way of sorting a hand."""
    index = ORDERS.index(order) if order in ORDERS else 0
    return ORDERS[(index + 1) % len(ORDERS)]


def order_name() -> str:
    names = {"rising": _("trumps on the right"), "alternating": _("black and red in turn")}
    return names.get(reader().order, _("trumps on the left"))


def in_order(game: Game, cards: Iterable[Card]) -> list[Card]:
    """As the reader likes to hold them."""
    cards = game.sort(cards)
    if reader().order == "rising":
        return cards[::-1]
    if reader().order != "alternating":
        return cards
    suits = [list(group) for _suit, group in groupby(cards, game.suit_of)]
    ordered = suits.pop(0) if suits else []
    while suits:
        is_red = ordered[-1].suit >= Suit.HEARTS
        other = next((s for s in suits if (s[0].suit >= Suit.HEARTS) != is_red), suits[0])
        suits.remove(other)
        ordered += other
    return ordered


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def suit_name(suit: Suit) -> str:
    return reader().card_names.suit(suit)


def rank_name(rank: Rank) -> str:
    return reader().card_names.rank(rank)


def card_name(card: Card) -> str:
    return reader().card_names.card(card)


def game_name(game: Game) -> str:
    if game.trump_suit is not None:
        return suit_name(game.trump_suit)
    return _("Grand") if game is Game.GRAND else _("Null")


def contract_name(contract: Contract) -> str:
    """The game with its highest announcement; the others are implied."""
    if contract.game is Game.NULL and contract.ouvert and contract.hand:
        phrase = _("{game} Ouvert Hand")
    elif contract.ouvert:
        phrase = _("{game} Ouvert")
    elif contract.schwarz:
        phrase = _("{game} Hand, Schwarz announced")
    elif contract.schneider:
        phrase = _("{game} Hand, Schneider announced")
    elif contract.hand:
        phrase = _("{game} Hand")
    else:
        phrase = "{game}"
    name = phrase.format(game=game_name(contract.game))
    return _("{game} with Spitze").format(game=name) if contract.spitze else name


def deal_name(deal: Deal) -> str:
    """What is being played; empty until that is known."""
    if deal.variant.name:
        return deal.variant.name
    return "" if deal.contract is None else contract_name(deal.contract)


def position_name(position: Position) -> str:
    return (_("forehand"), _("middlehand"), _("rearhand"))[position]


def doublings(deal: Deal) -> list[str]:
    """What has doubled the deal so far."""
    words = ["Kontra", "Re"][: deal.kontra] + [_("pushed unseen")] * deal.unseen_pushes
    if RuleSet.IN_BOCK in deal.rules:
        words.append("Bock")
    return words


def move_name(move: Move, deal: Deal | None = None) -> str:
    """Where the skat is pushed, a pass has another name."""
    match move:
        case Pass() if deal is not None and deal.variant.pushes_skat:
            return pgettext("move", "push on unseen")
        case Bid(value):
            return str(value)
        case Hold():
            return pgettext("move", "hold")
        case Pass():
            return pgettext("move", "pass")
        case PickUp():
            return pgettext("move", "pick up the skat")
        case Bury(cards):
            if cards is None or len(cards) != 2:
                return pgettext("move", "bury two cards")
            first, second = map(card_name, sorted(cards))
            return pgettext("move", "bury {first} and {second}").format(first=first, second=second)
        case Declare(contract):
            return contract_name(contract)
        case Play(card):
            return card_name(card)
        case Concede():
            return pgettext("move", "concede")
        case ShowCards():
            return pgettext("move", "show the cards")
        case Kontra():
            return "Kontra"
        case Re():
            return "Re"
        case Claim():
            return _("the rest is mine")


def refusal(error: IllegalMove, player: str | None) -> str:
    """The rule that `player` broke. With None it addresses the reader."""
    named = {} if player is None else {"player": safe(player)}
    return reader().sentence(Remark(error.rule, **error.details, **named))


def objection(view: SeatView, move: Move) -> str | None:
    """Why the move is not allowed, addressed to the player; None if it is allowed."""
    assert view.position is not None
    try:
        view.deal.after(view.position, move, view.hand)
    except IllegalMove as error:
        return refusal(error, None)
    return None
