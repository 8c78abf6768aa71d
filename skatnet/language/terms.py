"""Cards, games and refusals as players say them, in the reader's language."""

from collections.abc import Iterable
from itertools import groupby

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
    Rule,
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
    if reader().german_suits:
        return (_("acorns"), pgettext("suit", "leaves"), _("hearts"), _("bells"))[suit]
    return (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[suit]


def rank_name(rank: Rank) -> str:
    queen, jack = (_("Ober"), _("Unter")) if reader().german_suits else (_("queen"), _("jack"))
    return (_("ace"), _("ten"), _("king"), queen, jack, _("nine"), _("eight"), _("seven"))[rank]


def card_name(card: Card) -> str:
    return _("{rank} of {suit}").format(rank=rank_name(card.rank), suit=suit_name(card.suit))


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
    return phrase.format(game=game_name(contract.game))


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
    details = {key: _detail(value) for key, value in error.details.items()}
    to_reader = {
        Rule.OUT_OF_TURN: _("it is not your turn"),
        Rule.BID_OR_PASS: _("you must bid or pass"),
        Rule.HOLD_OR_PASS: _("you must hold or pass"),
        Rule.PICK_UP_OR_HAND: _("you must pick up the skat or declare a Hand game"),
        Rule.BURY_FIRST: _("you must bury two cards first"),
        Rule.DECLARE: _("you must declare a game"),
        Rule.PLAY_A_CARD: _("you must play a card"),
        Rule.NOT_HELD: _("you do not hold {card}"),
        Rule.FOLLOW: _("you must follow {suit}"),
        Rule.ALREADY_CONCEDED: _("you have already conceded"),
    }
    if player is None and error.rule in to_reader:
        return to_reader[error.rule].format(**details)
    return _(error.rule.value).format(player=safe(player or ""), **details)


def objection(view: SeatView, move: Move) -> str | None:
    """Why the move is not allowed, addressed to the player; None if it is allowed."""
    assert view.position is not None
    try:
        view.deal.after(view.position, move, view.hand)
    except IllegalMove as error:
        return refusal(error, None)
    return None


def _detail(value: object) -> object:
    if isinstance(value, Card):
        return _("the {card}").format(card=card_name(value))
    if isinstance(value, Suit):
        return suit_name(value)
    return _("trumps") if value == "trumps" else value
