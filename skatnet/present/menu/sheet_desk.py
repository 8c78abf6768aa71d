"""What the pages of a list with real cards share: the list above each question, and saving."""

import re
from collections.abc import Callable, Iterable

from ...app.sheet_keeping import SheetKeeper
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...records.sheet import KeptSheet
from ..page import Line, Page, Stage, TextField, Tone
from ..presenter import Offers
from ..wording.season import day_name
from ..wording.sheet import sheet_grid
from .menu import MakePage, Menu, MenuPage


class SheetDesk:
    def __init__(
        self, menu: Menu, keeper: SheetKeeper, first: Callable[["SheetDesk"], MenuPage]
    ) -> None:
        self.menu, self.keeper = menu, keeper
        self.home: MakePage = lambda _menu: first(self)
        """The page that asks for the next deal."""

    @property
    def sheet(self) -> KeptSheet:
        return self.keeper.sheet

    @property
    def title(self) -> str:
        where = filter(None, (_("Real cards"), safe(self.sheet.circle), day_name(self.sheet.day)))
        return " · ".join(where)

    def name(self, seat: int) -> str:
        return self.sheet.people[seat].name

    def opening(self, page: Callable[..., MenuPage], *given: object) -> Callable[[], None]:
        """The action that opens `page(desk, *given)`."""
        return lambda: self.menu.open(lambda _menu: page(self, *given))

    def redrawing(self, page: Callable[..., MenuPage], *given: object) -> Callable[[], None]:
        """Likewise for a switch, after which going back leads to the question before."""
        return lambda: self.menu.instead(lambda _menu: page(self, *given))

    def change(self, sheet: KeptSheet, *said: str) -> None:
        """Back to the first page, even if it fails: another window may have moved the rows."""
        self.menu.back_to(self.home)
        self.keeper.change(sheet)
        self.menu.say(*said)

    def asking(
        self, question: str, offers: Offers, above: Iterable[str] = (), usual: str = ""
    ) -> MenuPage:
        lines = (*map(Line, above), Line(question, Tone.STRONG))
        grid = sheet_grid(self.sheet, self.keeper.cents)
        page = Page(Stage.LIST, (self.title,), lines=lines, usual=usual, sheet=grid)
        return MenuPage(page, offers)

    def asking_for_text(
        self, question: str, then: Callable[[str], object], default: str = ""
    ) -> MenuPage:
        """If `then` refuses the answer, the question stays."""
        offers = Offers()
        offers.add_with_value("answer", _("go on"), lambda text: then(text.strip() or default))
        page = Page(
            Stage.ENTRY,
            (self.title,),
            lines=(Line(question, Tone.STRONG),),
            entry=TextField("answer", default=default),
            sheet=sheet_grid(self.sheet, self.keeper.cents),
        )
        return MenuPage(page, offers)


def digit_for(number: int) -> str:
    """The key of the answer with that number, from 1."""
    return str(number) if number < 10 else ""


def read_number(text: str, allowed: range) -> int:
    """Raises `Failure`."""
    typed = re.sub("^([-+]) ", r"\1", text.replace("−", "-").replace("–", "-"))
    if re.fullmatch(r"[-+]?[0-9]{1,9}", typed) and int(typed) in allowed:
        return int(typed)
    raise Failure(
        _("Type a whole number from {least} to {most}.").format(least=allowed[0], most=allowed[-1])
    )
