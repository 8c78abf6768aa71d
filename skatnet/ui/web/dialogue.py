"""Between a presenter and the page, whatever carries the messages. It waits for nothing.

The page keeps nothing that a reload could lose. A choice names the *step* at which it was made.
The step rises with each choice that is answered, and whenever the player is asked something
else. So a late click, a double click or a second tab makes no second move.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...base.safe_text import safe
from ...present import Reader, _
from ...present.page import DOWNLOAD, Line, Page, Stage, Tone
from ...present.presenter import Presenter, Remember
from .choices import Choice, store_files
from .frames import DECKS, Frame, Looks


class Update(NamedTuple):
    frame: str
    for_latecomers: Callable[[], str]
    """Without what a screen reader is to say."""
    document: Path | None
    """The one file of the player's that can be downloaded now."""


def waiting_page(texts: Iterable[str]) -> Page:
    return Page(Stage.CONNECTING, lines=tuple(map(Line, texts)))


class Dialogue:
    def __init__(self, preferred: Mapping[str, str], remember: Remember, uploads: Path) -> None:
        self.frame: Frame | None = None
        self._remember = remember
        self._uploads = uploads
        self._looks = Looks(preferred.get("colours") == "four", preferred.get("sound") != "off")
        self._asked: object = None
        self._step, self._taken = 0, (0, "")
        self._told: list[str] = []

    def begin_anew(self) -> None:
        """For another presenter, to which nothing that was chosen so far applies."""
        self._asked = None

    def tell(self, lines: Iterable[Line]) -> None:
        """For a screen reader. An indented line lists what to type, and the page has buttons."""
        self._told += (line.text for line in lines if line.text[:1].strip())

    def update_for(self, page: Page, reader: Reader) -> Update | None:
        """None if there is nothing new to send."""
        asked = page.stage, page.heading[:1], page.turn, page.question
        if asked != self._asked:
            self._asked, self._step = asked, self._step + 1
        frame, told = Frame(page, reader, self._looks, self._step, *self._taken), self._told
        if frame == self.frame and not told:
            return None
        self.frame, self._told = frame, []
        saved = (Path(line.about) for line in page.matters if line.offer == DOWNLOAD)
        return Update(frame.as_json(told), frame.as_json, next(saved, None))

    def take(self, choice: Choice, presenter: Presenter) -> None:
        """A stale or unknown choice changes nothing."""
        if self.frame is None or choice.step != self._step:
            return
        page = self.frame.page
        answers = page.question.answers if page.question else ()
        if choice.offer == "prefer":
            self._prefer(choice.value, presenter)
        elif any(offer.id == choice.offer for offer in (*page.offers, *answers)):
            self._choose(choice, page, presenter)
        else:
            self._step += 1  # the tab takes no other choice until it has an answer
            return
        self._taken, self._step = (self._step, choice.offer), self._step + 1

    def _choose(self, choice: Choice, page: Page, presenter: Presenter) -> None:
        value = safe(choice.value)
        if page.entry is not None and page.entry.is_path and choice.offer == page.entry.offer:
            try:
                value = str(store_files(choice.files, self._uploads)) if choice.files else ""
            except OSError as error:
                with presenter.reader.reading():
                    text = _("The file could not be taken in: {cause}.")
                presenter.tell(Line(text.format(cause=error.strerror), Tone.REFUSAL))
                return
        self.tell(presenter.choose(choice.offer, value))

    def _prefer(self, wish: str, presenter: Presenter) -> None:
        if wish in DECKS:
            presenter.prefer(replace(presenter.reader, german_suits=wish == "german"))
            self._looks = replace(self._looks, four_colours=wish == "tournament")
            self._remember({"colours": "four" if self._looks.four_colours else "two"})
        elif wish in ("en", "de"):
            presenter.prefer(replace(presenter.reader, language=wish))
        elif wish == "sound":
            self._looks = replace(self._looks, has_sound=not self._looks.has_sound)
            self._remember({"sound": "on" if self._looks.has_sound else "off"})
