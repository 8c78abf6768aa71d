"""Seven words, of a table or of a pairing: six that are random, and one that checks them.

The check differs between the two, so whoever mixes them up is told so before anything is sent.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple, Self
from unicodedata import category, normalize

from ...base.errors import Code, Failure
from ...base.word_list import WORDS
from ...crypto.hashing import LASTING
from ...crypto.meeting import Meeting, Occasion
from ...language.i18n import N_

COUNT = 7
_CHECK_MASKS: dict[Occasion, int] = {"table": 0, "pairing": 0b1010101}
_NUMBERS = {word: number for number, word in enumerate(WORDS)}
_MEANT = {word[:end]: word for word in WORDS for end in (*range(4, len(word)), len(word))}
"""A word may be cut short after four letters, since no two share those."""
_FILLERS = {
    *("und", "dann", "noch", "also", "äh", "ähm", "hm", "ja", "so", "zuletzt", "dies", "diese"),
    *("and", "then", "next", "last", "finally", "uh", "um", "er", "ok", "okay", "moment", "pause"),
    *("bindestrich", "strich", "minus", "komma", "dash", "hyphen", "comma"),
}
"""Any other word is skipped too. These are also skipped if they are, or begin, one of the list,
and are never taken for a slip."""
_WORD = "|".join(WORDS)  # no word begins another, so they need no separator
_LETTERS = re.compile(r"[^\W\d_]+")
_LIKE_AN_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+){1,3}|\S*:\d+|.*/\w{28,}")
_SIMILAR, _MISHEARD = 0.5, 0.6
"""How alike two words must be for a guess. To doubt a word of the list takes more."""
_NEARLY = 0.75
"""Among many other words, only one that is this alike counts as a slip."""
_FITS_THE_CHECK = 0.25
"""Counts as that much likeness, for a word that is surely wrong."""


class BadWords(Code):
    WORD_MISTYPED = N_("“{word}” does not fit. Did you mean “{meant}”?")
    WORD_UNKNOWN = N_("“{word}” cannot be one of the words. Ask the host to read all seven again.")
    WORDS_MISSING = N_("A table has seven words, and these are only {count}. Ask the host again.")
    WORDS_WRONG = N_("A word is wrong, or the order is. Ask the host to read all seven again.")
    WORDS_AMBIGUOUS = N_("That could be {first} or {second}. Enter just the seven words you mean.")
    WORDS_OF_A_PAIRING = N_(
        "These words pair a second computer, and open no table. Enter them under “A second "
        "computer” in the settings, or give them to skatnet pair. If they were a host's, one is "
        "wrong."
    )
    WORDS_OF_A_TABLE = N_(
        "These are a table's words: use them to join that table. For the words that pair two "
        "computers, choose “A second computer” on the old one, or run skatnet pair there."
    )
    WORDS_NOT_AS_SHOWN = N_(
        "These are not the seven words. Compare them, and their order, with those that your old "
        "computer shows."
    )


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
    occasion: Occasion = "table"

    @classmethod
    def of_host(cls, journal_secret: bytes) -> Self:
        """Made from the journal, so that they still work after a restart."""
        random = LASTING.digest("words", journal_secret)[: COUNT - 1]
        return cls(tuple(byte % len(WORDS) for byte in random))

    @classmethod
    def for_pairing(cls) -> Self:
        """Never those that could be taken for a table's words with one of them misheard."""
        while True:
            words = cls(tuple(secrets.randbelow(len(WORDS)) for _ in range(COUNT - 1)), "pairing")
            if not _names_a_word(_what_is_wrong(_attempt(str(words)) or [], "table")):
                return words

    @property
    def meeting(self) -> Meeting:
        return Meeting.by_words(self.numbers, self.occasion)

    @property
    def check(self) -> int:
        return check_number(self.numbers) ^ _CHECK_MASKS[self.occasion]

    def __str__(self) -> str:
        return "-".join(WORDS[number] for number in (*self.numbers, self.check))


class _Reading(NamedTuple):
    words: tuple[str, ...]
    places: frozenset[int]
    """Among all the words of the text."""
    looseness: int
    """0 if the same sign stands between all seven, 1 if no other word does, and otherwise 2."""


def find_words(text: str) -> Words | None:
    """A table's words anywhere in a text. Raises `Failure` if it looks like an attempt at them."""
    if words := _found(text, "table"):
        return words
    typed = _attempt(text)
    if typed is None:
        return None
    slip = _what_is_wrong(typed, "table")
    if not _names_a_word(slip) and _readings_of(text, "pairing"):
        raise Failure(BadWords.WORDS_OF_A_PAIRING)
    raise slip


def read_pairing_words(text: str) -> Words:
    """Raises `Failure`."""
    if words := _found(text, "pairing"):
        return words
    if _readings_of(text, "table"):
        raise Failure(BadWords.WORDS_OF_A_TABLE)
    slip = _what_is_wrong(_attempt(text) or [], "pairing")
    # The other causes send their reader to a host.
    raise slip if _names_a_word(slip) else Failure(BadWords.WORDS_NOT_AS_SHOWN)


def _names_a_word(slip: Failure) -> bool:
    return slip.remark.code is BadWords.WORD_MISTYPED


def _folded(text: str) -> str:
    text = normalize("NFKC", text[:2000]).casefold()
    return "".join(each for each in text if category(each) != "Cf")  # such as soft hyphens


def _readings_of(text: str, occasion: Occasion) -> list[tuple[str, ...]]:
    text = _folded(text)
    return list(dict.fromkeys(_spaced(text, occasion) or _unspaced(text, occasion)))


def _found(text: str, occasion: Occasion) -> Words | None:
    found = _readings_of(text, occasion)
    if len(found) > 1:
        raise Failure(BadWords.WORDS_AMBIGUOUS, first="-".join(found[0]), second="-".join(found[1]))
    return Words(tuple(_NUMBERS[word] for word in found[0][:-1]), occasion) if found else None


def _attempt(text: str) -> list[str] | None:
    """What may have been meant as the words. None if the text is something else."""
    text = re.split(r"skatnet\S*\s+(?:join|pair)\s+(?=\S)", _folded(text))[-1]
    typed = _LETTERS.findall(text)
    if sum(each in _MEANT for each in typed) < 4 or _LIKE_AN_ADDRESS.fullmatch(text.strip()):
        return None
    return [_MEANT.get(each, each) for each in typed if each in _NUMBERS or each not in _FILLERS]


def _spaced(text: str, occasion: Occasion) -> list[tuple[str, ...]]:
    """One run in 128 passes the check by chance, so a tighter one beats any that it overlaps."""
    readings = list(_readings(text, occasion))
    return [
        each.words
        for each in readings
        if not any(r.looseness < each.looseness and r.places & each.places for r in readings)
    ]


def _readings(text: str, occasion: Occasion) -> Iterator[_Reading]:
    typed = _LETTERS.findall(text)
    gaps_before = _LETTERS.split(re.sub(r"\d", "0", text))  # so that a list's numbers are alike
    known = [place for place, each in enumerate(typed) if each in _MEANT]
    for start, first in enumerate(known):
        following = known[start + 1 : start + COUNT + 2]
        for rest in combinations(following, COUNT - 1):
            places = (first, *rest)
            skipped = {typed[each] for each in following if each < rest[-1] and each not in rest}
            words = tuple(_MEANT[typed[place]] for place in places)
            if skipped <= _FILLERS and _fit(words, occasion):
                is_even = len({gaps_before[place] for place in rest}) == 1
                is_unbroken = rest[-1] - first == COUNT - 1
                looseness = 2 if not is_unbroken else 0 if is_even else 1
                yield _Reading(words, frozenset(places), looseness)


def _unspaced(text: str, occasion: Occasion) -> list[tuple[str, ...]]:
    runs = re.findall(rf"(?=((?:{_WORD}){{{COUNT}}}))", "".join(_LETTERS.findall(text)))
    return [words for run in runs if _fit(words := tuple(re.findall(_WORD, run)), occasion)]


def _fit(words: Sequence[str], occasion: Occasion) -> bool:
    numbers = [_NUMBERS.get(word, -1) for word in words]
    return -1 not in numbers and Words(tuple(numbers[:-1]), occasion).check == numbers[-1]


def _likeness(typed: str, word: str) -> float:
    return SequenceMatcher(None, typed[:20], word).ratio()


def _repairs(words: list[str], occasion: Occasion) -> Iterator[tuple[float, str, str]]:
    """For each place, the one word that would make the check hold."""
    for place, typed in enumerate(words):
        for word in WORDS:
            if _fit([*words[:place], word, *words[place + 1 :]], occasion):
                yield _likeness(typed, word), typed, word


def _what_is_wrong(typed: list[str], occasion: Occasion) -> Failure:
    nearest = {each: max((_likeness(each, word), word) for word in WORDS) for each in set(typed)}

    def likeliest_run(among: list[str]) -> list[str]:
        runs = (among[start : start + COUNT] for start in range(max(1, len(among) - COUNT + 1)))
        return max(runs, key=lambda run: sum(nearest[each][0] for each in run))

    words = likeliest_run(typed)
    if len(typed) > COUNT and sum(nearest[each][0] < _NEARLY for each in words) > 1:
        words = likeliest_run([each for each in typed if nearest[each][0] >= _NEARLY])
    unknown = [word for word in words if word not in _NUMBERS]
    if len(words) < COUNT:
        return Failure(BadWords.WORDS_MISSING, count=len(words))
    bonus = _FITS_THE_CHECK if unknown else 0
    guesses = [
        (likeness + bonus, word, meant) for likeness, word, meant in _repairs(words, occasion)
    ]
    guesses += [(nearest[word][0], word, nearest[word][1]) for word in unknown]
    likeness, word, meant = max(guesses, key=lambda guess: guess[0])
    if likeness >= (_SIMILAR if unknown else _MISHEARD):
        return Failure(BadWords.WORD_MISTYPED, word=word[:20], meant=meant)
    if unknown:
        return Failure(BadWords.WORD_UNKNOWN, word=unknown[0][:20])
    return Failure(BadWords.WORDS_WRONG)
