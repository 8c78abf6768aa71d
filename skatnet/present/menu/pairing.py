"""The pages that pair a second computer, for the menu and for `skatnet pair`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from ...app.pairing.request import PairingRequest
from ...app.profile import as_preferred
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _, ngettext
from ..page import BACK, Line, Page, Stage, TextField, Tone
from ..presenter import Action, Offers
from .menu import MakePage, Menu, MenuPage, entry_page, list_page

if TYPE_CHECKING:  # it loads the routes
    from ...app.pairing.belongings import Copying
    from ...app.pairing.computers import NewComputer, OldComputer, Paired

_PROGRESS_PAUSE = 5.0


def pair_page(menu: Menu) -> MenuPage:
    pages, offers = PairingPages(PairingRequest()), Offers()
    show, enter = partial(pages.show_words, menu), menu.link(pages.words_page)
    offers.add(
        "old", _("This is my old computer"), show, note=_("begin here: it shows seven words")
    )
    offers.add("new", _("This is my new computer"), enter, note=_("type the seven words"))
    about = _("Play as the same person on two computers, with your matches, circles and friends.")
    return list_page(_("A second computer"), offers, [about])


class PairingPages:
    def __init__(self, request: PairingRequest) -> None:
        self.has_paired = False
        self._request = request
        self._computer: OldComputer | NewComputer | None = None
        self._typed = ""
        """With a slip in them, to be corrected and not typed again."""

    def close(self) -> None:
        if self._computer is not None:
            self._computer.close()
            self._computer = None

    def of_command(self, words: str) -> MakePage:
        """It is never seen. It begins the pairing, and leaves when that is over."""
        steps: list[Callable[[Menu], None]] = [Menu.back]
        steps.append(partial(self._take_words, words) if words else self.show_words)

        def page(menu: Menu) -> MenuPage:
            steps.pop()(menu)
            return MenuPage(Page(Stage.CLOSED), Offers())

        return page

    # On the old computer

    def show_words(self, menu: Menu) -> None:
        from ...app.pairing.computers import OldComputer

        self._computer = old = OldComputer(menu.stored, self._request)
        menu.open(partial(self._number_page, old))

    def _number_page(self, old: OldComputer, menu: Menu) -> MenuPage:
        offers = Offers().add_with_value("number", _("pair"), partial(self._confirm, old, menu))
        if not old.internet.agreed:
            agree = partial(_ask_about_relay, old, menu, lambda: None, lambda: None)
            offers.add("internet", _("the new one is on another network"), agree)
        offers.add(BACK, _("cancel"), partial(_leave_for, menu, partial(self._cancel, menu)))
        how = _("Enter this on the new computer (Settings, “A second computer”):")
        trust = _(
            "The words work once, for ten minutes. The new computer then shows a number: type it "
            "here. It will be {name} in every circle, so take the number only from your own screen."
        )
        command = "" if menu.is_in_browser else "skatnet pair "
        lines = (
            Line(how),
            Line(""),
            Line(f"{command}{old.words}", Tone.TO_COPY),
            Line(""),
            Line(trust.format(name=old.person.name)),
        )
        entry = TextField("number", _("The number"))
        page = Page(Stage.ENTRY, (_("A second computer"),), lines=lines, entry=entry)
        return MenuPage(page, offers)

    def _confirm(self, old: OldComputer, menu: Menu, typed: str) -> None:
        menu.back()
        with self._closing_on_failure():
            slip = old.confirm(typed)
        if slip is not None:
            menu.open(partial(self._number_page, old))
            raise slip
        waiting = _("The number is right. If the new computer has a question, answer it there.")
        self._slowly(menu, partial(self._exchange, menu, old.exchange()), waiting)

    def _cancel(self, menu: Menu) -> None:
        self.close()
        menu.say(_("Nothing was paired."))

    # On the new computer

    def words_page(self, menu: Menu) -> MenuPage:
        def answer(typed: str) -> None:
            self._typed = typed
            self._take_words(typed, menu)
            self._typed = ""
            menu.back()

        question = _(
            "Type the seven words that your old computer shows. To see them, choose Settings, "
            "“A second computer” there, or run skatnet pair."
        )
        offers = Offers().add_with_value("words", _("go on"), answer)
        entry = TextField("words", text=safe(self._typed))
        return entry_page(_("A second computer"), question, offers, entry)

    def _take_words(self, typed: str, menu: Menu) -> None:
        from ...app.pairing.computers import NewComputer

        self._computer = new = NewComputer(menu.stored, self._request, typed)
        self._look(new, menu)

    def _look(self, new: NewComputer, menu: Menu) -> None:
        self._slowly(menu, partial(self._call, new, menu), _("Looking for your old computer…"))

    def _call(self, new: NewComputer, menu: Menu) -> None:
        if (failure := new.call()) is None:
            number = f"{new.number[:3]} {new.number[3:]}"
            text = _("Now type this number on your old computer: {number}  (Ctrl-C cancels)")
            self._slowly(menu, partial(self._await_number, new, menu), text.format(number=number))
        elif new.internet.agreed is None:
            menu.say(_("Your old computer was not found on this network."))
            again = partial(self._look, new, menu)
            _ask_about_relay(new, menu, again, partial(self._give_up, failure))
        else:
            raise failure

    def _await_number(self, new: NewComputer, menu: Menu) -> None:
        def go_on_as(name: str) -> None:
            new.name = name
            text = _("The number is right. Fetching what is yours…")
            self._slowly(menu, partial(self._exchange, menu, new.exchange()), text)

        new.await_number()
        if (earlier := new.earlier_player) is None:
            go_on_as(new.name)
            return
        question = _(
            "Someone has played on this computer as {name} before. Was that you? If so, those "
            "matches will count as yours."
        )
        yes, no = partial(go_on_as, earlier), partial(go_on_as, new.name)
        _ask(menu, question.format(name=earlier), yes=yes, no=no, back=partial(self._cancel, menu))

    # On both

    def _exchange(self, menu: Menu, steps: Iterator[Copying | Paired]) -> None:
        """It returns now and then, so that its progress can be shown."""
        from ...app.pairing.computers import Paired

        due = time.monotonic() + _PROGRESS_PAUSE
        for step in steps:
            if isinstance(step, Paired):
                self.has_paired = True
                self.close()
                menu.reader = as_preferred(menu.data_dir, menu.reader)
                with menu.reader.reading():
                    menu.say(*_tell_paired(step))
            elif time.monotonic() > due:
                text = _("Copying matches: {done} of {total}…")
                progress = text.format(done=step.done, total=step.total)
                self._slowly(menu, partial(self._exchange, menu, steps), progress)
                return

    def _slowly(self, menu: Menu, work: Action, meanwhile: str) -> None:
        def guarded() -> None:
            with self._closing_on_failure():
                work()

        menu.slowly(guarded, meanwhile)

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _give_up(self, failure: Failure) -> None:
        self.close()
        raise failure


def _ask(menu: Menu, question: str, *, yes: Action, no: Action, back: Action) -> None:
    """On a page of its own: a pairing that waits must also hear that there is no answer."""
    offers = Offers()
    for id, label, action in (("no", _("no"), no), ("yes", _("yes"), yes), (BACK, _("back"), back)):
        offers.add(id, label, partial(_leave_for, menu, action))
    menu.open(lambda _menu: list_page(_("A second computer"), offers, [question]))


def _leave_for(menu: Menu, action: Action) -> None:
    menu.back()
    action()


def _ask_about_relay(
    computer: OldComputer | NewComputer, menu: Menu, then: Action, otherwise: Action
) -> None:
    from ..wording.connecting import ask_internet  # it loads the routes and the bots

    def agree() -> None:
        computer.agree_to_relay()
        then()

    _ask(menu, ask_internet(computer.internet), yes=agree, no=otherwise, back=otherwise)


def _tell_paired(paired: Paired) -> Iterator[str]:
    yield _("Paired. You are {name} here, and the same person on both computers.").format(
        name=paired.name
    )
    if count := paired.matches:
        text = ngettext("{count} match has been added.", "{count} matches have been added.", count)
        yield text.format(count=count)
    if count := paired.friends:
        yield ngettext(
            "You will find the table of {count} more friend under Join.",
            "You will find the tables of {count} more friends under Join.",
            count,
        ).format(count=count)
    if paired.relays:
        text = _("As on your old computer, the internet is on, through {relay}.")
        yield text.format(relay=", ".join(map(str, paired.relays)))
    if count := len(paired.refused):
        yield ngettext(
            "{count} file did not pass the checks, and does not count. It is kept in {folder}.",
            "{count} files did not pass the checks, and do not count. They are kept in {folder}.",
            count,
        ).format(count=count, folder=safe(str(paired.refused[0].path.parent)))
