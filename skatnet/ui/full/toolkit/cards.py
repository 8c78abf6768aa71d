"""Cards as pictures, and as chips within a line."""

from collections.abc import Iterable

from ....language.i18n import pgettext
from ....language.terms import german_suits, suit_name
from ....rules import Card, Rank, Suit
from .canvas import DOTTED, DOUBLE, ROUND, Area, Canvas

_GERMAN_PICTURES = {
    Suit.CLUBS: (" ▄█▄ ", " ███ ", "▒▒▒▒▒"),
    Suit.SPADES: (" ▄█▄ ", "█████", "▀ █ ▀"),
    Suit.HEARTS: ("▄█▄█▄", "▀███▀", "  ▀  "),
    Suit.DIAMONDS: ("▄███▄", "▒▒▒▒▒", "▀███▀"),
}
"""An acorn in its cup, a leaf, a heart, and a bell with its band."""


def rank_sign(rank: Rank) -> str:
    queen, jack = "OU" if german_suits() else (pgettext("queen", "Q"), pgettext("jack", "J"))
    return ("A", "10", "K", queen, jack, "9", "8", "7")[rank]


def suit_sign(canvas: Canvas, suit: Suit, room: int = 2) -> str:
    """Unicode has no German suits. A leaf has a spade's shape, and a bell is a ball."""
    if canvas.unicode:
        return ("♣♠♥●" if german_suits() else "♣♠♥♦")[suit]
    name = suit_name(suit).capitalize()
    while canvas.measure(name) > room:
        name = name[:-1]
    return name


def _ink(suit: Suit) -> str:
    return "class:acorns" if german_suits() and suit is Suit.CLUBS else f"class:{suit}"


def draw_card(
    canvas: Canvas, area: Area, card: Card, *, chosen: bool = False, dim: bool = False
) -> None:
    """Choosing and dimming also change the border, so that colour is never the only signal."""
    paper = "class:card-dim" if dim else "class:card-chosen" if chosen else "class:card"
    ink = paper if dim else f"{paper} {_ink(card.suit)}"
    canvas.box(area, paper, lines=DOUBLE if chosen else DOTTED if dim else ROUND)
    inner = Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
    rank, suit = rank_sign(card.rank), suit_sign(canvas, card.suit, inner.width)
    if inner.height < 3:
        canvas.centre(inner, inner.y, rank, ink)
        canvas.centre(inner, inner.y + 1, suit, ink)
    elif german_suits() and canvas.unicode:
        canvas.put(inner.x, inner.y, rank, ink)
        for y, line in enumerate(_GERMAN_PICTURES[card.suit], inner.y + 1):
            canvas.put(inner.x, y, line, ink)
    else:
        canvas.put(inner.x, inner.y, rank + suit * (len(suit) == 1), ink)
        canvas.centre(inner, inner.y + 1, suit if len(suit) > 1 else "", ink)
        canvas.put_right(inner.right, inner.bottom - 1, rank + suit * (len(suit) == 1), ink)


def draw_back(canvas: Canvas, area: Area) -> None:
    canvas.box(area, "class:back")
    for y in range(area.y + 1, area.bottom - 1):
        canvas.put(area.x + 1, y, "▒" * (area.width - 2), "class:back")


def draw_suit(canvas: Canvas, x: int, y: int, suit: Suit) -> None:
    """To stand beside its name, and so explain the sign. In ASCII the name is the sign."""
    if canvas.unicode:
        canvas.put(x, y, suit_sign(canvas, suit), f"class:card {_ink(suit)}")


def draw_chips(canvas: Canvas, x: int, y: int, cards: Iterable[Card | None]) -> int:
    """Returns the next free column."""
    for card in cards:
        if card is None:
            x = canvas.put(x, y, "??", "class:faint") + 1
        else:
            sign = suit_sign(canvas, card.suit) + rank_sign(card.rank)
            x = canvas.put(x, y, sign, f"class:card {_ink(card.suit)}") + 1
    return x
