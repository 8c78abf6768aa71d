"""The menu's presenter: a stack of pages, which comes back whatever happens."""

import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...app.arguments import BadRequest
from ...app.profile import as_preferred
from ...app.requests import Departure, Request
from ...base.errors import Failure, Remark
from ...base.safe_text import safe
from ...language.i18n import Reader, _
from ...language.terms import capitalised
from ...records.archive import Progress
from ...records.stored import StoredMatches
from ...store.files import make_folder, write_private
from ...store.preferences import preferences
from ..page import BACK, DOWNLOAD, Curve, Grid, Line, Page, Stage, TextField, Tone
from ..presenter import Action, Ask, Offers, Presenter
from ..wording.columns import Row

CarryOut = Callable[[Request], Departure]


@dataclass(frozen=True, slots=True)
class MenuPage:
    """A `Page`, with the actions of its offers. The way back is added if it has none."""

    page: Page
    offers: Offers

    def showing(self, podium: Grid, chart: tuple[Curve, ...] = ()) -> "MenuPage":
        """With figures for an interface that has room for them."""
        return MenuPage(replace(self.page, podium=podium, chart=chart), self.offers)


@dataclass(frozen=True, slots=True)
class _Work:
    run: Callable[[CarryOut], object]
    meanwhile: tuple[Line, ...] = ()
    request: Request | None = None


MakePage = Callable[["Menu"], MenuPage]


def list_page(
    title: str,
    offers: Offers,
    lines: Iterable[str] = (),
    *,
    digits: Sequence[str] | None = None,
    entry: TextField | None = None,
) -> MenuPage:
    """Unless `digits` says otherwise, the first nine offers are numbered from 1."""
    if digits is None:
        digits = ["", *(offer.id for offer in offers.listed[:9])]
    page = Page(Stage.LIST, (title,), lines=_plain(lines), entry=entry, digits=tuple(digits))
    return MenuPage(page, offers)


def entry_page(title: str, question: str, offers: Offers, entry: TextField) -> MenuPage:
    return MenuPage(Page(Stage.ENTRY, (title,), lines=_plain([question]), entry=entry), offers)


def text_page(title: str, lines: Iterable[str]) -> MenuPage:
    return MenuPage(Page(Stage.TEXT, (title,), lines=_plain(lines)), Offers())


def _plain(lines: Iterable[str]) -> tuple[Line, ...]:
    return tuple(
        Line(str(line), cells=line.cells if isinstance(line, Row) else ()) for line in lines
    )


class Menu(Presenter):
    """Its page is `CLOSED` once the player has quit, and while there is work for `work` to do."""

    def __init__(self, data_dir: Path, reader: Reader, first: MakePage, progress: Progress) -> None:
        super().__init__(replace(reader, is_in_menu=True), preferences(data_dir).update)
        self.data_dir = data_dir
        self.stored = StoredMatches(data_dir, self.say, progress)
        self.password = ""
        """For the tables of this run. It is never stored."""
        self.words = ""
        """With a slip in them, to be corrected and not typed again."""
        self.is_in_browser = False
        """The player can ask for that, and then the interface moves there."""
        self.lacks: Collection[str] = ()
        """The offers that this device cannot carry out, on whichever page."""
        self._stack = [first]
        self._made: MenuPage | None = None
        """Kept until the next choice, since making a page may read many files."""
        self._messages: list[Line] = []
        self._work: _Work | None = None

    @property
    def has_quit(self) -> bool:
        return not self._stack

    @property
    def is_at_start(self) -> bool:
        return len(self._stack) == 1 and self._work is None and self._asked is None

    @property
    def request(self) -> Request | None:
        """What `work` will hand over, for an interface that must carry it out beforehand."""
        return self._work.request if self._work else None

    def choose(self, offer: str, value: str = "") -> list[Line]:
        self._current()
        self._messages, self.words = [], ""
        lines: list[Line] = []
        with self.surviving():
            lines = super().choose(offer, value)
        self._made = None
        return lines + self._take_told()

    def prefer(self, reader: Reader) -> None:
        super().prefer(reader)
        self._made = None

    def work(self, carry_out: CarryOut) -> list[Line]:
        """Do what the last choice has left to do. `carry_out` has the terminal to itself."""
        work, self._work = self._work, None
        if work is not None:
            with self.surviving():
                work.run(carry_out)
        self._made = None
        return self._take_told()

    # For the pages

    def link(self, page: MakePage) -> Action:
        return partial(self.open, page)

    def open(self, page: MakePage) -> None:
        self._stack.append(page)

    def back(self) -> None:
        self._stack.pop()

    def back_to(self, page: MakePage) -> None:
        """Close every page above that one."""
        del self._stack[self._stack.index(page) + 1 :]

    def instead(self, page: MakePage) -> None:
        """In place of the current page, to which there is then no way back."""
        self._stack[-1] = page

    def quit(self) -> None:
        self._stack.clear()

    def say(self, *messages: str | Remark) -> None:
        """Above whichever page comes next."""
        self.tell(*(Line(str(each), Tone.NOTICE, is_pictured=True) for each in messages))

    def say_saved(self, path: Path, message: str) -> None:
        self.tell(Line(message, Tone.NOTICE, DOWNLOAD, str(path), is_pictured=True))

    def show_text(self, title: str, lines: Iterable[str]) -> None:
        page = text_page(title, lines)
        self.open(lambda _menu: page)

    def ask_line(
        self, title: str, question: str, then: Callable[[str], object], *, is_path: bool = False
    ) -> None:
        def answer(text: str) -> None:
            self.back()
            then(text.strip())

        offers = Offers().add_with_value("answer", _("go on"), answer)
        entry = TextField("answer", is_path=is_path)
        self.open(lambda _menu: entry_page(title, question, offers, entry))

    def ask_yes_or_no(self, id: str, text: str, then: Callable[[bool], object]) -> None:
        """No comes first, where Enter finds it. Going back is no answer."""
        answers = Offers().add("no", _("no"), partial(then, False))
        answers.add("yes", _("yes"), partial(then, True)).add(BACK, _("back"), lambda: None)
        self.ask(Ask(id, text, answers, otherwise=BACK))

    def confirm(self, id: str, text: str, action: Action) -> None:
        self.ask_yes_or_no(id, text, lambda agreed: action() if agreed else None)

    def slowly(self, work: Action, meanwhile: str = "") -> None:
        """For whatever may take a second or more."""
        self._work = _Work(lambda _carry_out: work(), _plain([meanwhile or _("One moment…")]))

    def hand_over(
        self, request: Request, then: Callable[[Departure], object] | None = None
    ) -> None:
        """Without `then`, the player is just told how it has ended."""

        def work(carry_out: CarryOut) -> None:
            try:
                departure = carry_out(request)
            finally:  # the language or the suits may have been switched meanwhile
                self.reader = as_preferred(self.data_dir, self.reader)
            with self.reader.reading():
                if departure.is_told_to_end:
                    self.quit()
                elif then is None:
                    self.say(*departure.remarks)
                else:
                    then(departure)

        self._work = _Work(work, request=request)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """After a double-click, an error that ended the program would close its window unread."""
        with self.reader.reading():
            try:
                yield
            except EOFError:  # the terminal has gone
                self.quit()
            except BadRequest as failure:
                self._refuse(capitalised(str(failure)))
            except Failure as failure:
                self._refuse(str(failure))
            except Exception as error:
                self._report_fault(error)

    # As a presenter

    def tell(self, *lines: Line) -> None:
        super().tell(*lines)
        self._messages += lines

    def _offers(self) -> Offers:
        return self._current().offers

    def _page(self, offers: Offers) -> Page:
        return replace(self._current().page, matters=tuple(self._messages))

    def _current(self) -> MenuPage:
        if self._work is not None:
            return MenuPage(Page(Stage.CLOSED, lines=self._work.meanwhile), Offers())
        while self._made is None and self._stack:
            with self.surviving():
                self._made = self._stack[-1](self)
            if self._made is None:
                self._stack = self._stack[:-1]
                continue
            self._made.offers.remove(self.lacks)
            if BACK not in self._made.offers:
                self._made.offers.add(BACK, _("back"), self.back)
        return self._made or MenuPage(Page(Stage.CLOSED), Offers())

    def _report_fault(self, error: Exception) -> None:
        path = self.data_dir / "last-error.txt"
        with suppress(Failure):
            make_folder(self.data_dir)
            write_private(path, traceback.format_exc().encode(errors="replace"))
        text = _("Something went wrong in skatnet ({cause}). The details are in {path}.")
        self._refuse(text.format(cause=type(error).__name__, path=safe(str(path))))
