"""What all presenters share: the reader, offers with their actions, and asking first."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ..base.errors import Failure
from ..language.i18n import Reader, _
from .page import Line, Offer, Page, Question, Tone

Action = Callable[[], object]
Clock = Callable[[], float]
Remember = Callable[[dict[str, str]], None]
"""Stores preferences."""


class Offers:
    """Made afresh for each page and each choice, so that nothing stale can be chosen."""

    def __init__(self) -> None:
        self._offers: dict[str, tuple[Offer, Callable[[str], object]]] = {}

    def __contains__(self, offer: str) -> bool:
        return offer in self._offers

    @property
    def listed(self) -> tuple[Offer, ...]:
        return tuple(offer for offer, _action in self._offers.values())

    def add(
        self,
        id: str,
        label: str,
        action: Action,
        *,
        why_not: str | None = None,
        note: str = "",
        key: str = "",
        is_on: bool | None = None,
    ) -> "Offers":
        offer = Offer(id, label, not why_not, why_not or "", note, key, is_on)
        self._offers[id] = offer, lambda _value: action()
        return self

    def add_with_value(
        self,
        id: str,
        label: str,
        action: Callable[[str], object],
        *,
        why_not: str | None = None,
        note: str = "",
    ) -> "Offers":
        self._offers[id] = Offer(id, label, not why_not, why_not or "", note), action
        return self

    def remove(self, ids: Iterable[str]) -> None:
        for id in ids:
            self._offers.pop(id, None)

    def take(self, id: str, value: str) -> None:
        """Raises `Failure`."""
        if id not in self._offers:
            raise Failure(_("that cannot be done now"))
        offer, action = self._offers[id]
        if not offer.enabled:
            raise Failure(offer.why_not)
        action(value)


@dataclass(frozen=True, slots=True)
class Ask:
    """A `Question` with the actions of its answers."""

    id: str
    text: str
    answers: Offers
    otherwise: str = ""

    @property
    def question(self) -> Question:
        return Question(self.id, self.text, self.answers.listed, self.otherwise)


class Presenter(ABC):
    def __init__(self, reader: Reader, remember: Remember, now: Clock = time.monotonic) -> None:
        self.reader = reader
        self.now = now
        self.on_change: Action = lambda: None
        """For the interface to set. Another thread may call it."""
        self._remember = remember
        self._asked: Ask | None = None
        self._closed_question = ""
        self._told: list[Line] = []

    def page(self) -> Page:
        with self.reader.reading():
            offers, ask = self._offers(), self._ask
            question = None if ask is None else ask.question
            return replace(self._page(offers), offers=offers.listed, question=question)

    def choose(self, offer: str, value: str = "") -> list[Line]:
        """Never raises: a refusal is among the lines. Any choice closes a question we have put."""
        with self.reader.reading():
            ask, self._asked = self._ask, None
            self._closed_question = "" if ask is None else ask.id
            try:
                offers = ask.answers if ask and offer in ask.answers else self._offers()
                offers.take(offer, value)
            except Failure as refusal:
                self._refuse(str(refusal))
        return self._take_told()

    def next_change(self) -> float:
        """In how many seconds the page changes by itself."""
        return math.inf

    def ask(self, ask: Ask) -> None:
        self._asked = ask

    def was_asking(self, question: str) -> bool:
        """When the choice that is being carried out was made."""
        return self._closed_question == question

    def confirm(self, id: str, text: str, action: Action) -> None:
        answers = Offers().add("yes", _("yes"), action).add("no", _("no"), self.do_nothing)
        self.ask(Ask(id, text, answers, otherwise="no"))

    def do_nothing(self) -> None:
        self.tell(Line(_("Nothing was done."), is_pictured=True))

    def tell(self, *lines: Line) -> None:
        self._told += lines

    def prefer(self, reader: Reader) -> None:
        """Change the reader, and remember what has changed."""
        before, after, self.reader = _as_stored(self.reader), _as_stored(reader), reader
        self._remember({key: value for key, value in after.items() if value != before[key]})

    @abstractmethod
    def _offers(self) -> Offers: ...

    @abstractmethod
    def _page(self, offers: Offers) -> Page:
        """Its offers and its question are filled in afterwards."""

    @property
    def _ask(self) -> Ask | None:
        return self._asked

    def _refuse(self, reason: str) -> None:
        self.tell(Line(reason, Tone.REFUSAL, is_pictured=True))

    def _take_told(self) -> list[Line]:
        told, self._told = self._told, []
        return told


def _as_stored(reader: Reader) -> dict[str, str]:
    return {
        "lang": reader.language,
        "suits": "german" if reader.german_suits else "french",
        "order": reader.order,
        "counts": "on" if reader.counts else "off",
    }
