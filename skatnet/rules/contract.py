"""The six games, how cards rank in each, and what a declarer may declare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from .cards import DECK, Card, Rank, Suit
from .errors import NotationError
from .rule_set import RuleSet

_JACKS = tuple(card for card in DECK if card.rank is Rank.JACK)
_NULL_RANKS = "AKQJT987"
_BASES = {"G": 24, "C": 12, "S": 11, "H": 10, "D": 9, "N": 0}
_NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}


class Game(Enum):
    GRAND = "G"
    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    NULL = "N"

    trump_suit: Suit | None
    trumps: tuple[Card, ...]
    """Highest first."""
    order: tuple[Card, ...]
    """The whole pack: trumps first, then suit by suit, each from its highest card."""

    def __init__(self, letter: str) -> None:
        self.trump_suit = Suit("CSHD".index(letter)) if letter in "CSHD" else None
        if letter == "N":
            self.trumps = ()
            plain = sorted(DECK, key=lambda card: (card.suit, _NULL_RANKS.index(card.name[1])))
        else:
            suited = (c for c in DECK if c.suit is self.trump_suit and c not in _JACKS)
            self.trumps = (*_JACKS, *suited)
            plain = [card for card in DECK if card not in self.trumps]
        self.order = (*self.trumps, *plain)
        self._place = tuple(self.order.index(card) for card in DECK)
        self._suit = tuple(None if card in self.trumps else card.suit for card in DECK)
        self._followers = tuple(
            frozenset(other for other in DECK if self._suit[other] is suit) for suit in self._suit
        )

    def base(self, rules: RuleSet) -> int:
        """The base value at a table with these rules; Null has fixed values instead."""
        return _BASES[self.value]

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that the card belongs to in this game; None for a trump."""
        return self._suit[card]

    def followers(self, lead: Card) -> frozenset[Card]:
        """Every card of the pack that follows this lead."""
        return self._followers[lead]

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes a trick that `best` has held so far."""
        if self._suit[card] is self._suit[best]:
            return self._place[card] < self._place[best]
        return self._suit[card] is None

    def best(self, cards: Sequence[Card]) -> int:
        """The index of the card that holds a trick, finished or not."""
        best = 0
        for index in range(1, len(cards)):
            if self.beats(cards[index], cards[best]):
                best = index
        return best

    def sort(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self._place.__getitem__)


@dataclass(frozen=True, slots=True)
class Contract:
    """A declared game. `schneider`, `schwarz` and `spitze` are announcements.

    Whatever an announcement implies is filled in, so equal contracts compare equal.
    """

    game: Game
    hand: bool = False
    schneider: bool = False
    schwarz: bool = False
    ouvert: bool = False
    spitze: bool = False
    """The lowest trump is to take the last trick."""

    def __post_init__(self) -> None:
        if self.game is Game.NULL:
            if self.schneider or self.schwarz or self.spitze:
                raise ValueError("Null has no announcements")
            return
        object.__setattr__(self, "schwarz", self.schwarz or self.ouvert)
        object.__setattr__(self, "schneider", self.schneider or self.schwarz)
        object.__setattr__(self, "hand", self.hand or self.schneider)

    @classmethod
    def parse(cls, text: str) -> Contract:
        """A game's letter followed by any of H, S, Z, O and P, in any order."""
        flags = set(text[1:])
        if len(flags) != len(text) - 1 or not flags <= set("HSZOP"):
            raise NotationError(text)
        try:
            return cls(Game(text[0]), *(letter in flags for letter in "HSZOP"))
        except ValueError:
            raise NotationError(text) from None

    @property
    def null_value(self) -> int | None:
        return _NULL_VALUES[self.hand, self.ouvert] if self.game is Game.NULL else None

    @property
    def spitze_card(self) -> Card | None:
        return self.game.trumps[-1] if self.spitze else None

    def __str__(self) -> str:
        if self.game is Game.NULL:
            return "N" + ("O" if self.ouvert else "") + ("H" if self.hand else "")
        flags = "O" if self.ouvert else "HZ" if self.schwarz else "HS" if self.schneider else "H"
        return str(self.game.value) + (flags if self.hand else "") + ("P" if self.spitze else "")


TRUMP_GAMES = tuple(game for game in Game if game is not Game.NULL)
HAND_CONTRACTS = (
    *(Contract.parse(g.value + flags) for g in TRUMP_GAMES for flags in ("H", "HS", "HZ", "O")),
    Contract.parse("NH"),
    Contract.parse("NOH"),
)
PICK_UP_CONTRACTS = (*(Contract(game) for game in Game), Contract.parse("NO"))
