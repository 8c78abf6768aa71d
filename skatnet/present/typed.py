"""Moves as people type them, in English or German. If in doubt, it asks and never guesses."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _
from ..language.terms import card_name, game_name, german_suits, in_order
from ..rules import (
    Bid,
    Bury,
    Card,
    Contract,
    Declare,
    Game,
    Hold,
    Move,
    NotationError,
    Pass,
    Phase,
    PickUp,
    Play,
    Rank,
    Re,
    SeatView,
    Suit,
)
from .wording.sentences import sorting_game

T = TypeVar("T")

_SUITS = {
    Suit.CLUBS: "c k ♣ ♧ club clubs kreuz treff eichel eicheln acorn acorns",
    Suit.SPADES: "s p ♠ ♤ spade spades pik grün gruen blatt laub leaf leaves",
    Suit.HEARTS: "h ♥ ♡ heart hearts herz rot",
    Suit.DIAMONDS: "d k ♦ ♢ diamond diamonds karo schelle schellen bell bells",
}
_GERMAN_LETTERS = {"e": Suit.CLUBS, "g": Suit.SPADES, "s": Suit.DIAMONDS}
_RANKS = {
    Rank.ACE: "a ace ass as daus sau",
    Rank.TEN: "10 t z ten zehn",
    Rank.KING: "k king könig koenig",
    Rank.QUEEN: "q d o queen dame ober",
    Rank.JACK: "j b u jack bube bauer unter wenzel",
    Rank.NINE: "9 nine neun",
    Rank.EIGHT: "8 eight acht",
    Rank.SEVEN: "7 seven sieben",
}
_RANK_BY_WORD = {word: rank for rank, words in _RANKS.items() for word in words.split()}
_FILLERS = {
    "of",
    "the",
    "and",
    "und",
    "play",
    "bury",
    "drücke",
    "drücken",
    "with",
    "mit",
    "announced",
    "angesagt",
    "bid",
    "up",
}
_PASS = {"p", "pass", "passe", "passen", "weg", "n", "no", "nein"}
_YES = {"y", "yes", "j", "ja", "hold", "halte", "halten"}
_PICK_UP = {"s", "skat", "pick", "pickup", "take", "aufnehmen", "nehmen"}
_PUSH = {*_PASS, "push", "on", "unseen", "schieben", "schiebe", "ungesehen", "blind"}
_FLAGS = {"hand": "H", "schneider": "S", "schwarz": "Z", "ouvert": "O", "offen": "O", "open": "O"}
_FLAGS |= {"spitze": "P"}
_MOST_WORDS = 8


def is_yes(text: str) -> bool:
    return text.casefold() in _YES


def is_no(text: str) -> bool:
    return text.casefold() in ("n", "no", "nein")


def choices(view: SeatView) -> list[Card] | list[Move]:
    """The numbered list that is offered. In bidding there is none: a number is the bid."""
    deal = view.deal
    if deal.phase is Phase.BIDDING:
        return []
    if deal.phase is Phase.BURYING:
        return in_order(sorting_game(deal), view.hand)
    if deal.phase is Phase.PLAYING:
        return in_order(sorting_game(deal), deal.playable(view.hand))
    return [move for move in view.legal_moves() if not announces(move)]


def announces(move: Move) -> bool:
    """Whether it adds to a plainer declaration."""
    return isinstance(move, Declare) and (move.contract.schneider or move.contract.spitze)


def read_move(text: str, view: SeatView) -> Move:
    """The move that is meant; the rules may still refuse it. Raises `Failure`."""
    folded = unicodedata.normalize("NFC", text[:200]).casefold().replace("\ufe0f", "")
    words = [word for word in re.split(r"[\s.,;+!-]+", folded) if word and word not in _FILLERS]
    move = None
    if 0 < len(words) <= _MOST_WORDS:
        match view.deal.phase:
            case Phase.BIDDING:
                move = _read_bid(words, view)
            case Phase.BURYING:
                move = _read_burial(words, choices(view))
            case Phase.PLAYING if view.deal.awaits_re and view.is_to_move:
                move = _read_answer_to_kontra(words)
            case Phase.PLAYING:
                cards = _cards_meant(words, choices(view))
                move = Play(_only_card(cards)) if cards else None
            case _:
                move = _read_declaration(words, view)
    if move is None:
        raise Failure(_("“{text}” was not understood; type ? for help").format(text=safe(text, 40)))
    return move


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,4}", word) else None


def _read_bid(words: list[str], view: SeatView) -> Move | None:
    word, auction = words[-1], view.deal.auction
    if len(words) > 1 and words[0] not in ("i", "ich"):
        return None
    if word in _PASS:
        return Pass()
    if word in _YES or (auction.answering and _number(word) == auction.bid):
        return Hold()
    value = _number(word)
    return None if value is None else Bid(value)


def _read_answer_to_kontra(words: list[str]) -> Move:
    if words[-1] in _PASS:
        return Pass()
    if words[-1] == "re":
        return Re()
    raise Failure(_("answer the Kontra first: type re or pass"))


def _suits_meant(word: str) -> list[Suit]:
    suits = [suit for suit, words in _SUITS.items() if word in words.split()]
    if german_suits() and word in _GERMAN_LETTERS:
        suits.append(_GERMAN_LETTERS[word])
    return suits


def _cards_meant(words: list[str], listed: Sequence[Card | Move]) -> list[Card]:
    joined = "".join(words)
    number = _number(joined) if len(words) == 1 else None
    if number is not None:
        return [card for card in listed[number - 1 : number] if isinstance(card, Card)]
    # "Ass" is a rank alone, and not "As" with the letter of spades.
    cuts = () if words == ["ass"] else range(1, len(joined))
    splits = [(joined[:cut], joined[cut:]) for cut in cuts]
    for pairs in (splits, [(suit, rank) for rank, suit in splits]):
        cards = [
            Card.of(suit, _RANK_BY_WORD[rank])
            for word, rank in pairs
            if rank in _RANK_BY_WORD
            for suit in _suits_meant(word)
        ]
        if cards:
            return cards
    suits, rank_alone = _suits_meant(joined), _RANK_BY_WORD.get(joined)
    near = [c for c in listed if isinstance(c, Card) and (c.suit in suits or c.rank is rank_alone)]
    if near or suits or rank_alone is not None:
        example = card_name(near[0] if near else Card.SA)
        raise Failure(_("which card? Give suit and rank, such as: {card}").format(card=example))
    return []


def _only(options: Sequence[T], names: Sequence[str]) -> T:
    if len(set(names)) > 1:
        raise Failure(_("do you mean {one} or {other}?").format(one=names[0], other=names[-1]))
    return options[0]


def _only_card(cards: list[Card]) -> Card:
    return _only(cards, [card_name(card) for card in cards])


def _read_burial(words: list[str], listed: Sequence[Card | Move]) -> Move:
    question = Failure(_("name two cards, or give their two numbers from the list"))
    for cut in range(1, len(words)):
        whole, halves = [], []
        for part in (words[:cut], words[cut:]):
            try:
                whole.append(_cards_meant(part, listed))
            except Failure as half_a_card:
                halves.append(half_a_card)
        if whole and all(whole):
            if not halves:
                return Bury(frozenset(map(_only_card, whole)))
            if not _is_one_card(words):
                question = halves[0]
    raise question


def _is_one_card(words: list[str]) -> bool:
    with suppress(Failure):
        return bool(_cards_meant(words, ()))
    return False


def _read_declaration(words: list[str], view: SeatView) -> Move | None:
    number, listed = _number(words[0]), choices(view)
    if number is not None and len(words) == 1:
        return next((m for m in listed[number - 1 : number] if not isinstance(m, Card)), None)
    if view.deal.phase is Phase.CHOOSING and set(words) <= _PICK_UP:
        return PickUp()
    if view.deal.variant.may_pass_on_game and set(words) <= _PASS:
        return Pass()
    if view.deal.variant.pushes_skat:
        return Pass() if set(words) <= _PUSH else None
    flags = "".join({_FLAGS[word] for word in words if word in _FLAGS})
    rest = [word for word in words if word not in _FLAGS]
    if not rest:
        raise Failure(_("which game? For example: grand hand"))
    if len(rest) > 1:
        return None
    word = rest[0]
    if not _games_meant(word) and set(word[1:]) <= set("hszop"):
        word, flags = word[0], flags + word[1:].upper()
    games = _games_meant(word)
    if not games:
        return None
    flags += "H" if view.deal.variant.may_pass_on_game and "H" not in flags else ""
    try:
        contract = Contract.parse(_only(games, list(map(game_name, games))).value + flags)
    except NotationError:
        return None
    if view.deal.phase is Phase.CHOOSING and not contract.hand:
        raise Failure(_("add “hand” to play without the skat, or type “skat” to pick it up first"))
    return Declare(contract)


def _games_meant(word: str) -> list[Game]:
    suits = _suits_meant(word)
    games = [game for game in Game if game.trump_suit in suits]
    return games + [
        game for game in (Game.GRAND, Game.NULL) if word in (game.value.lower(), game.name.lower())
    ]
