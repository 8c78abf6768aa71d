"""Other people's text, made harmless for a screen, a record or a file name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MAX_NAME = 20
MAX_CHAT = 300

# Listed by code point rather than by Unicode category, so that peers whose Pythons know
# different versions of Unicode still agree on which names are allowed.
_FORBIDDEN_RANGES = (
    (0x0000, 0x001F),  # controls, the escape character among them
    (0x007F, 0x009F),
    (0x00AD, 0x00AD),  # soft hyphen
    (0x061C, 0x061C),  # direction marks, overrides and invisible spaces
    (0x200B, 0x200B),
    (0x200E, 0x200F),
    (0x2028, 0x202E),
    (0x2060, 0x206F),
    (0xD800, 0xDFFF),  # lone surrogates cannot be encoded
    (0xFEFF, 0xFEFF),
    (0xFFF9, 0xFFFB),
)
_REMOVE: dict[int, str | None] = {
    point: None for first, last in _FORBIDDEN_RANGES for point in range(first, last + 1)
}
_CLEAN = _REMOVE | dict.fromkeys(map(ord, "\t\n\r"), " ")
_AS_SEEN: dict[int, int | str | None] = {
    # Cyrillic and Greek letters with a Latin twin, as capitals or in lower case.
    **str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx"),
    # Invisible, though not among Unicode's format characters: a joiner and variation selectors.
    **dict.fromkeys((0x034F, 0x17B4, 0x17B5, *range(0x180B, 0x1810), *range(0xFE00, 0xFE10))),
    **dict.fromkeys(range(0xE0100, 0xE01F0)),
    **dict.fromkeys((0x115F, 0x1160, 0x2800), " "),  # Hangul's fillers and Braille's blank
}


def is_safe(text: str) -> bool:
    """Whether the text holds nothing that could act on a terminal."""
    return text.translate(_REMOVE) == text


def safe(text: str, limit: int | None = None) -> str:
    """The text on one line, without anything that could act on a terminal."""
    return text.translate(_CLEAN)[:limit]


def is_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and is_safe(text) and text == text.strip(" ")


def clean_name(text: str) -> str:
    """The nearest allowed name, which is empty if nothing usable is left."""
    words = unicodedata.normalize("NFC", safe(text, 50 * MAX_NAME)).split()
    return " ".join(words)[:MAX_NAME].strip()


def numbered_name(name: str, number: int) -> str:
    """Anna, Anna2, Anna3, ..."""
    suffix = str(number) if number > 1 else ""
    return name[: MAX_NAME - len(suffix)] + suffix


@lru_cache(maxsize=1024)  # a season asks about the same few names for every match
def looks_like(name: str) -> str:
    """The same for names that a reader could take for each other. Only for comparing them.

    It depends on this Python's Unicode, so it must never decide whether a roster is valid.
    """
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_AS_SEEN)
    visible = "".join(each for each in letters if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one that is taken."""
    looks = set(map(looks_like, taken))
    number = 1
    while looks_like(numbered_name(name, number)) in looks:
        number += 1
    return numbered_name(name, number)
