"""Text as terminal cells, whatever it holds and whatever the terminal can show."""

import unicodedata
from functools import lru_cache

from wcwidth import wcwidth

from ....base.safe_text import safe

_ASCII = str.maketrans(
    dict(
        zip(
            "─│╭╮╰╯┌┐└┘═║╔╗╚╝┄┆▒·✓▶●←→↑↓…“”„–’×", '-|++++++++=#####.:/-*>*<>^v~"""-\'x', strict=True
        )
    )
    | {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_MOST_MARKS = 2


@lru_cache(maxsize=2048)
def cells(text: str, unicode: bool) -> tuple[str, ...]:
    """One item for each column; the second column of a wide character is empty.

    Joiners, variation selectors, skin tones and flags are simplified, because terminals
    disagree about their width.
    """
    text = unicodedata.normalize("NFC", safe(text, 1000))
    if not unicode:
        text = unicodedata.normalize("NFKD", text.translate(_ASCII))
        return tuple(c if c.isascii() else "?" for c in text if not unicodedata.combining(c))
    result: list[str] = []
    for character in text:
        code, category = ord(character), unicodedata.category(character)
        if code in _FLAG_LETTERS:
            result.append(chr(code - _FLAG_LETTERS.start + ord("A")))
        elif category == "Cf" or code in _SKIN_TONES or 0xFE00 <= code <= 0xFE0F:
            continue
        elif category in ("Cn", "Co") or wcwidth(character) < 0:
            result.append("?")
        elif wcwidth(character) > 0:
            result += [character, ""][: wcwidth(character)]
        elif category == "Mn" and result and 0 < len(result[-1]) <= _MOST_MARKS:
            result[-1] += character
    return tuple(result)
