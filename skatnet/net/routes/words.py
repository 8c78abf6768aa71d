"""A table's seven words: six that are random, and one that checks them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Self
from unicodedata import normalize

from ...base.errors import Code, Failure
from ...base.word_list import WORDS
from ...crypto.hashing import LASTING
from ...language.i18n import N_

COUNT = 7
_NUMBERS = {word: number for number, word in enumerate(WORDS)}
_WORD = "|".join(WORDS)  # no word begins another, so they need no separator
_LIKE_AN_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+){1,3}|\S*:\d+|.*/\w{28,}")
_SIMILAR, _MISHEARD = 0.5, 0.6
"""How alike two words must be for a guess. To doubt a word of the list takes more."""
_FITS_THE_CHECK = 0.25
"""Counts as that much likeness, for a word that is surely wrong."""


class BadWords(Code):
    WORD_MISTYPED = N_("“{word}” does not fit. Did you mean “{meant}”?")
    WORD_UNKNOWN = N_("“{word}” cannot be one of the words. Ask the host to read all seven again.")
    WORDS_MISSING = N_("A table has seven words, and these are only {count}. Ask the host again.")
    WORDS_WRONG = N_("A word is wrong, or the order is. Ask the host to read all seven again.")


def check_number(numbers: Sequence[int]) -> int:
    """CRC-7 with x^7 + x + 1. It catches any one wrong word, and any two that are swapped."""
    remainder = 0
    for number in numbers:
        remainder ^= number
        for _bit in range(7):
            remainder = remainder << 1 ^ (0b10000011 if remainder & 64 else 0)
    return remainder


@dataclass(frozen=True, slots=True)
class Words:
    numbers: tuple[int, ...] = field(repr=False)
    """Without the check word."""

    @classmethod
    def of_host(cls, journal_secret: bytes) -> Self:
        """Made from the journal, so that they still work after a restart."""
        random = LASTING.digest("words", journal_secret)[: COUNT - 1]
        return cls(tuple(byte % len(WORDS) for byte in random))

    def __str__(self) -> str:
        return "-".join(WORDS[number] for number in (*self.numbers, check_number(self.numbers)))


def find_words(text: str) -> Words | None:
    """The words anywhere in a line. Raises `Failure` if it looks like an attempt at them."""
    text = re.split(r"\bjoin\s+(?=\S)", normalize("NFKC", text[:1000]).casefold())[-1]
    typed = re.findall(r"[^\W\d_]+", text)
    # Whole words first, and the last run first: what stands before may end in a word by chance.
    runs = [typed[end - COUNT : end] for end in range(len(typed), COUNT - 1, -1)]
    unspaced = re.findall(rf"(?=((?:{_WORD}){{{COUNT}}}))", "".join(typed))
    for words in (*runs, *(re.findall(_WORD, run) for run in reversed(unspaced))):
        if _fit(words):
            return Words(tuple(_NUMBERS[word] for word in words[:-1]))
    if sum(word in _NUMBERS for word in typed) < 4 or _LIKE_AN_ADDRESS.fullmatch(text.strip()):
        return None
    raise _what_is_wrong(typed)


def _fit(words: Sequence[str]) -> bool:
    numbers = [_NUMBERS.get(word, -1) for word in words]
    return -1 not in numbers and check_number(numbers[:-1]) == numbers[-1]


def _likeness(typed: str, word: str) -> float:
    return SequenceMatcher(None, typed[:20], word).ratio()


def _repairs(words: list[str]) -> Iterator[tuple[float, str, str]]:
    """For each place, the one word that would make the check hold."""
    for place, typed in enumerate(words):
        for word in WORDS:
            if _fit([*words[:place], word, *words[place + 1 :]]):
                yield _likeness(typed, word), typed, word


def _what_is_wrong(typed: list[str]) -> Failure:
    nearest = {each: max((_likeness(each, word), word) for word in WORDS) for each in set(typed)}
    runs = (typed[start : start + COUNT] for start in range(max(1, len(typed) - COUNT + 1)))
    words = max(runs, key=lambda run: sum(nearest[each][0] for each in run))
    unknown = [word for word in words if word not in _NUMBERS]
    if len(words) < COUNT:
        return Failure(BadWords.WORDS_MISSING, count=len(words))
    bonus = _FITS_THE_CHECK * bool(unknown)
    guesses = [(likeness + bonus, word, meant) for likeness, word, meant in _repairs(words)]
    guesses += [(nearest[word][0], word, nearest[word][1]) for word in unknown]
    likeness, word, meant = max(guesses, key=lambda guess: guess[0])
    if likeness >= (_SIMILAR if unknown else _MISHEARD):
        return Failure(BadWords.WORD_MISTYPED, word=word[:20], meant=meant)
    if unknown:
        return Failure(BadWords.WORD_UNKNOWN, word=unknown[0][:20])
    return Failure(BadWords.WORDS_WRONG)
