"""What a player can do. `str(move)` and `parse_move` use and extend the notation of the ISS."""

from dataclasses import dataclass

from .cards import DECK, Card, format_cards, parse_card
from .contract import Contract
from .errors import NotationError


@dataclass(frozen=True, slots=True)
class Bid:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Hold:
    def __str__(self) -> str:
        return "y"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "p"


@dataclass(frozen=True, slots=True)
class PickUp:
    def __str__(self) -> str:
        return "s"


@dataclass(frozen=True, slots=True)
class Bury:
    cards: frozenset[Card] | None = None
    """None for the other players, who do not see the cards."""

    def __post_init__(self) -> None:
        if self.cards is not None:  # a program may hand in any collection
            object.__setattr__(self, "cards", frozenset(self.cards))

    def __str__(self) -> str:
        return format_cards((None, None) if self.cards is None else sorted(self.cards))


@dataclass(frozen=True, slots=True)
class Declare:
    contract: Contract

    def __str__(self) -> str:
        return str(self.contract)


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return self.card.name


@dataclass(frozen=True, slots=True)
class Concede:
    def __str__(self) -> str:
        return "RE"


@dataclass(frozen=True, slots=True)
class ShowCards:
    def __str__(self) -> str:
        return "SC"


@dataclass(frozen=True, slots=True)
class Kontra:
    def __str__(self) -> str:
        return "X"


@dataclass(frozen=True, slots=True)
class Re:
    def __str__(self) -> str:
        return "XX"


@dataclass(frozen=True, slots=True)
class Claim:
    """The rest is mine."""

    def __str__(self) -> str:
        return "CL"


AsideMove = Concede | ShowCards | Kontra | Re | Claim
Move = Bid | Hold | Pass | PickUp | Bury | Declare | Play | AsideMove

ASIDES: tuple[Move, ...] = (Concede(), ShowCards(), Kontra(), Re(), Claim())
_FIXED: tuple[Move, ...] = (Hold(), Pass(), PickUp(), Bury(), *ASIDES)
_BY_NAME: dict[str, Move] = {str(move): move for move in (*_FIXED, *map(Play, DECK))}


def is_aside(move: Move) -> bool:
    """Whether the move may be made out of turn, and uses no turn up."""
    return isinstance(move, AsideMove)


def parse_move(text: str) -> Move:
    """The move that the text spells, legal or not. Raises `NotationError`."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    if text.isascii() and text.isdigit() and len(text) <= 4:
        return Bid(int(text))
    if len(text) == 5 and text[2] == ".":
        return Bury(frozenset((parse_card(text[:2]), parse_card(text[3:]))))
    if not text:
        raise NotationError(text)
    return Declare(Contract.parse(text))


def as_move(move: Move | Card | str) -> Move:
    """A move, a card or a text as a `Move`. Raises `NotationError` or `TypeError`."""
    if isinstance(move, str):
        return parse_move(move)
    if isinstance(move, Card):
        return Play(move)
    if not isinstance(move, Move):
        raise TypeError(f"expected a move, its text or a Card, not {move!r:.40}")
    return move
