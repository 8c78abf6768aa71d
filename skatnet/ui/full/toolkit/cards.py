"""Cards as pictures, and as chips within a line."""

from collections.abc import Iterable

from ....present.page import Face
from .canvas import DOTTED, DOUBLE, ROUND, Area, Canvas

_SIGNS = {"clubs": "♣", "spades": "♠", "hearts": "♥", "diamonds": "♦"}
_GERMAN_SIGNS = {"clubs": "E", "spades": "G", "hearts": "♥", "diamonds": "●"}
"""Unicode has no acorn or leaf of one column, so they are Eichel and Grün, as in print."""
_GERMAN_PICTURES = {
    "clubs": (" ▄█▄ ", " ███ ", "▒▒▒▒▒"),
    "spades": (" ▄█▄ ", "█████", "▀ █ ▀"),
    "hearts": ("▄█▄█▄", "▀███▀", "  ▀  "),
    "diamonds": ("▄███▄", "▒▒▒▒▒", "▀███▀"),
}
"""An acorn in its cup, a leaf, a heart, and a bell with its band."""


def suit_sign(canvas: Canvas, face: Face, room: int = 2) -> str:
    if canvas.unicode:
        return (_GERMAN_SIGNS if face.is_german else _SIGNS)[face.suit]
    name = face.suit_name.capitalize()
    while canvas.measure(name) > room:
        name = name[:-1]
    return name


def _ink(face: Face) -> str:
    return "class:acorns" if face.is_german and face.suit == "clubs" else f"class:{face.suit}"


def draw_card(
    canvas: Canvas, area: Area, card: Face, *, chosen: bool = False, dim: bool = False
) -> None:
    """Choosing and dimming also change the border, so that colour is never the only signal."""
    paper = "class:card-dim" if dim else "class:card-chosen" if chosen else "class:card"
    ink = paper if dim else f"{paper} {_ink(card)}"
    canvas.box(area, paper, lines=DOUBLE if chosen else DOTTED if dim else ROUND)
    inner = Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
    rank, suit = card.rank, suit_sign(canvas, card, inner.width)
    if inner.height < 3:
        canvas.centre(inner, inner.y, rank, ink)
        canvas.centre(inner, inner.y + 1, suit, ink)
    elif card.is_german and canvas.unicode:
        canvas.put(inner.x, inner.y, rank, ink)
        for y, line in enumerate(_GERMAN_PICTURES[card.suit], inner.y + 1):
            canvas.put(inner.x, y, line, ink)
    else:
        corner, middle = (rank + suit, "") if len(suit) == 1 else (rank, suit)
        canvas.put(inner.x, inner.y, corner, ink)
        canvas.centre(inner, inner.y + 1, middle, ink)
        canvas.put_right(inner.right, inner.bottom - 1, corner, ink)


def draw_back(canvas: Canvas, area: Area) -> None:
    canvas.box(area, "class:back")
    for y in range(area.y + 1, area.bottom - 1):
        canvas.put(area.x + 1, y, "▒" * (area.width - 2), "class:back")


def draw_suit(canvas: Canvas, x: int, y: int, card: Face) -> None:
    """To stand beside its name, and so explain the sign. In ASCII the name is the sign."""
    if canvas.unicode:
        canvas.put(x, y, suit_sign(canvas, card), f"class:card {_ink(card)}")


def draw_chips(canvas: Canvas, x: int, y: int, cards: Iterable[Face | None]) -> int:
    """Returns the next free column."""
    for card in cards:
        if card is None:
            x = canvas.put(x, y, "??", "class:faint") + 1
        else:
            sign = suit_sign(canvas, card) + card.rank
            x = canvas.put(x, y, sign, f"class:card {_ink(card)}") + 1
    return x
