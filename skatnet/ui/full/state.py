"""What the screen remembers beside the view model: choices under way, dialogs and messages."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from ...app import commands
from ...app.commands import Sender
from ...app.news import Closed, Hint, Knocks, News, Practice, Practised
from ...language.terms import capitalised, in_order
from ...present.model import TableModel
from ...present.wording import evening, sentences, teaching
from ...rules import (
    BID_VALUES,
    Bid,
    Bury,
    Card,
    Declare,
    Hold,
    Kontra,
    Move,
    Pass,
    Phase,
    Play,
    Re,
    SeatView,
)
from ...table import events
from .toolkit.canvas import Action, Canvas
from .toolkit.line_editor import LineEditor

TRICK_STAYS = 1.4
HOLD_LOCK = 2.0
KNOCK_LOCK = 0.7
"""A key that was meant for one caller must not let in the next."""
ALERT_STAYS = 5.0
MAX_TARGET = 500
CHAT_STAYS = 20.0
CHAT = "class:title"
"""The style that marks a line of the feed as chat."""


@dataclass(frozen=True, slots=True)
class Scene:
    """A deal as it is drawn."""

    view: SeatView
    seats: tuple[int, ...]
    number: int


@dataclass(slots=True)
class Choice:
    """A decision under way. Nothing is preselected, so a stray Enter decides nothing."""

    focus: int | None = None
    bid: int | None = None
    digits: str = ""
    marked: list[Card] = field(default_factory=list)
    picking_game: bool = False
    announcement: int = 0
    locked_until: float = 0.0
    sent: bool = False


class ScreenState:
    def __init__(
        self,
        model: TableModel,
        send: Sender,
        remember: Callable[[dict[str, str]], None],
        *,
        auto: bool,
    ) -> None:
        self.model = model
        self.send = send
        self.remember = remember
        self.auto = auto
        self.scene: Scene | None = None
        self.last_scene: Scene | None = None
        """The end of the deal just scored, shown for a moment before its result."""
        self.slots: list[Card] = []
        """Cards keep their places here, played or not."""
        self.cursor: Card | None = None
        self.choice = Choice()
        self.declaration: Declare | None = None
        """Chosen together with the burial, and sent once that is final."""
        self.trick_until = 0.0
        self.result: events.Scored | None = None
        self.dialog: Callable[[Canvas, ScreenState], None] | None = None
        self.scroll = 0
        self.chat: LineEditor | None = None
        self.target = LineEditor(MAX_TARGET)
        self.feed: deque[tuple[str, str]] = deque(maxlen=100)
        self.chat_until = 0.0
        """Until then, newer messages do not push the last line of chat off a small screen."""
        self.replay: Callable[[int, int], Canvas] | None = None
        self.practice: ScreenState | None = None
        """Of a practice table, which takes the whole screen while it runs."""
        self.redraw: Action = lambda: None
        self.knock_locked_until = 0.0
        self.plays_on = False
        """A defender has declined to give up against the open hand."""
        self.setting = 0
        self.shows_lobby = False
        self.final_since: float | None = None
        self.exit: Action = lambda: None
        self._alert = ("", 0.0)
        self._bids = (0, 0)
        self._hint_note: tuple[str, str] | None = None

    @property
    def turn(self) -> events.Turn | None:
        """The decision that the person at the keyboard has to make now."""
        busy = self.auto or self.choice.sent or self.declaration is not None
        view = self.model.view
        is_interrupted = view is not None and view.deal.awaits_re and not view.is_to_move
        return None if busy or is_interrupted else self.model.turn

    @property
    def alert(self) -> str:
        return self._alert[0] if self.model.now() < self._alert[1] else ""

    @property
    def holds_trick(self) -> bool:
        return self.model.now() < self.trick_until

    def warn(self, text: str) -> None:
        self._alert = (capitalised(text), self.model.now() + ALERT_STAYS if text else 0.0)

    def answer(self, move: Move) -> None:
        if turn := self.turn:
            self.choice.sent = True
            self.send(commands.MakeMove(move, turn.serial))

    def open(self, dialog: Callable[[Canvas, ScreenState], None] | None) -> None:
        self.dialog, self.scroll = dialog, 0

    def next_change(self) -> float:
        """In how many seconds the picture changes by itself."""
        now, situation = self.model.now(), self.model.situation
        times = (self.trick_until, self._alert[1], self.choice.locked_until, self.chat_until)
        waits = [time - now for time in times if time > now]
        if self.model.in_match and situation is not None and situation.deciding is not None:
            left = self.model.seconds_left(situation.deciding)
            waits += [left % 1 or 1.0] if left and not self.model.is_paused else []
        waits += [self.practice.next_change()] if self.practice else []
        return min(waits, default=math.inf)

    def take(self, news: News) -> None:
        if isinstance(news, Practised):
            self._take_practice(news.news)
            return
        old_lobby, old_watchers = self.model.lobby, self.model.company.watchers
        self.model.apply(news)
        if self.model.hint is None:
            self._forget_hint()
        for line in evening.tell_event(news):
            self._note(line, "class:turn")
        match news:
            case events.LobbyChanged() if self.model.ended and old_lobby:
                # The final table does not list who would play next.
                if (line := sentences.tell_lobby(news.lobby)) != sentences.tell_lobby(old_lobby):
                    self._note(line, "class:turn")
            case events.MatchStarted():
                self.scene = self.last_scene = self.result = self.final_since = None
                self.shows_lobby, self.replay = False, None
                if self.model.practice is None:
                    self._note(sentences.tell_start(news))
            case Practice():
                self.feed.clear()
                self._note(teaching.open_cards_note())
            case events.CompanyChanged() if news.watchers != old_watchers:
                for line in evening.tell_watchers(self.model):
                    self._note(line, "class:turn")
            case events.Announced():
                self._note_move(news, "class:turn")
            case events.Restored():
                self.result, self.trick_until = None, 0.0
            case events.Dealt():
                self.slots, self.cursor, self.declaration, self._bids = [], None, None, (0, 0)
                self.choice, self.plays_on = Choice(), False
            case events.Situation():
                self._follow(news)
            case events.Turn():
                self._begin_turn(news)
            case events.Moved():
                self._see(news)
            case events.Scored():
                self.result = news
                self._note(sentences.tell_result(news))
            case events.DealOpened():
                for fault in sentences.seed_faults(news):
                    self._note(fault.text, "class:bad")
            case events.Left():
                self._note(sentences.tell_left(news), "class:bad")
                self.scene = None if news.redeal else self.scene
            case events.Said():
                self._note(f"{news.player}: {news.text}", CHAT)
                self.chat_until = self.model.now() + CHAT_STAYS
            case Knocks() if self.model.ended_knocks:
                self.knock_locked_until = self.model.now() + KNOCK_LOCK
            case events.Notice() if news is self.model.kept_out and self.model.lobby is None:
                pass  # it has the screen to itself
            case events.Notice() | events.TurnedAway():
                self._note(news.text, "class:turn")
            case events.Refused():
                if self.declaration is not None:  # it is the burial that was refused
                    self.choice = Choice()
                self.choice.sent, self.declaration = False, None
                self.warn(news.text)
            case Hint() if self.model.hint is not None:
                self.cursor = news.move.card if isinstance(news.move, Play) else self.cursor
                self._forget_hint()
                deal = self.scene.view.deal if self.scene else None
                self._note(teaching.tell_hint(news, deal), "class:good")
                self._hint_note = self.feed[-1]
            case Closed():
                self.practice = None
                if news.message:
                    self._note(news.message, "class:turn")

    def sort_again(self) -> None:
        if self.scene is not None:
            self.slots = in_order(sentences.sorting_game(self.scene.view.deal), self.slots)

    def _take_practice(self, news: News) -> None:
        def send(command: commands.Command) -> None:
            self.send(commands.AtPractice(command))

        if self.practice is None:
            self.practice = ScreenState(TableModel(self.model.now), send, self.remember, auto=False)
            self.practice.exit = partial(send, commands.Quit())
        self.practice.take(news)
        self.practice = None if isinstance(news, Closed) else self.practice

    def _note(self, text: str, style: str = "class:faint") -> None:
        self.feed.append((text, style))

    def _note_move(self, moved: events.Moved | events.Announced, style: str) -> None:
        is_doubling = isinstance(moved.move, Kontra | Re)
        self._note(sentences.tell_move(moved), "class:bad" if is_doubling else style)

    def _forget_hint(self) -> None:
        if self._hint_note is not None and self._hint_note in self.feed:
            self.feed.remove(self._hint_note)
        self._hint_note = None

    def _follow(self, situation: events.Situation) -> None:
        view, match = situation.view, situation.match
        if view is None:
            return
        self.scene = Scene(view, match.players, match.deal_number)
        self.slots += in_order(sentences.sorting_game(view.deal), view.hand - set(self.slots))
        if self.cursor not in view.hand:
            self.cursor = None

    def _see(self, moved: events.Moved) -> None:
        move, scene = moved.move, self.scene
        if moved.player == self.model.me:
            self.result = None  # only when a bot plays this seat
        if isinstance(move, Bid):
            self._bids = (self._bids[1], move.value)
        elif isinstance(move, Declare) or (isinstance(move, Bury) and moved.deal.is_ramsch):
            self.slots, self.cursor = [], None  # sorted anew, for the game
        if isinstance(move, Play) and not moved.deal.trick.cards:
            self.trick_until = self.model.now() + TRICK_STAYS
        if scene is not None and moved.deal.phase is Phase.OVER:
            view = replace(scene.view, deal=moved.deal, hand=scene.view.hand - moved.deal.played)
            self.scene = self.last_scene = replace(scene, view=view)
        is_quiet = isinstance(move, Bid | Hold | Pass) and not moved.deal.is_ramsch
        if not (is_quiet or isinstance(move, Play) or self.model.is_old_news):
            self._note_move(moved, "class:faint")

    def _begin_turn(self, turn: events.Turn) -> None:
        deal, self.choice = turn.view.deal, Choice()
        if self.declaration is not None:
            declaration, self.declaration = self.declaration, None
            self.answer(declaration)
        elif deal.phase is Phase.BIDDING and deal.auction.answering:
            if any(self._bids[0] < value < self._bids[1] for value in BID_VALUES):
                self.choice.locked_until = self.model.now() + HOLD_LOCK
        elif deal.phase is Phase.PLAYING and not deal.awaits_re:
            playable = deal.playable(turn.view.hand)
            if len(turn.view.hand) == 1:  # the last trick plays itself
                self.answer(Play(playable[0]))
                return
            if deal.trick.cards and self.result is None:
                self.trick_until = 0.0  # the cards to answer matter more than the last trick
            if self.cursor not in playable:
                self.cursor = playable[0] if len(playable) == 1 else None
