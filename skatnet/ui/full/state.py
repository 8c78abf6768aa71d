"""All that the screen keeps for itself: the cursor, the focus, and lines being typed."""

from dataclasses import dataclass
from functools import partial

from ...present.page import Page, Stage
from ...present.presenter import Presenter
from .toolkit.canvas import Action
from .toolkit.line_editor import LineEditor

_MAX_ENTRY = 500


@dataclass(slots=True)
class Focus:
    """Within one decision. Nothing is preselected, so a stray Enter decides nothing."""

    index: int | None = None
    bid: str = ""
    digits: str = ""
    shows_games: bool = False
    announcement: int = 0


class ScreenState:
    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.page = Page(Stage.CONNECTING)
        self.cursor = ""
        """The offer of the chosen card."""
        self.focus = Focus()
        self.scroll = self.setting = 0
        self.chat: LineEditor | None = None
        self.entry = LineEditor(_MAX_ENTRY)
        self._suggested = ""

    def refresh(self) -> Page:
        old, page = self.page, self.presenter.page()
        cards = [held for held in page.hand if held and held.offer]
        if page.turn != old.turn:
            self.focus = Focus()
            cards = [held for held in cards if not held.is_barred]
        if not any(held.offer == self.cursor for held in cards):
            self.cursor = ""
        suggested = next((held.offer for held in cards if held.is_suggested), "")
        if suggested and suggested != self._suggested:
            self.cursor = suggested
        if (page.panel and page.panel.id) != (old.panel and old.panel.id):
            self.scroll = 0
        if old.entry is not None and page.entry is None:
            self.entry.clear()
        self.page, self._suggested = page, suggested
        return page

    def choosing(self, offer: str, value: str = "") -> Action:
        return partial(self.presenter.choose, offer, value)
