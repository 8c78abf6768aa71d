"""What is known of a table, made from its news. The presenter and the JSON lines both read it."""

import time
from collections.abc import Callable, Mapping

from ..app.news import (
    KEPT_OUT,
    Chances,
    CircleNews,
    Closed,
    Coached,
    Dialling,
    Hint,
    Knocks,
    Looking,
    News,
    PlayerRoute,
    Practice,
    Routes,
    SheetSoFar,
    TableOpen,
    Teaching,
    WatchQuestion,
)
from ..base.errors import Remark
from ..language.i18n import reader
from ..ledger.takeover import takeover_in
from ..records.summary import Summary
from ..records.sync_news import Synced, Syncing
from ..rules import Game, Match, Move, SeatView, is_aside
from ..table import events
from ..table.codes import Alert, Denial
from ..wire.messages import Lobby
from ..wire.statements import Feature, Takeover


class TableModel:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.now = clock
        self.listening: TableOpen | None = None
        self.looking: Looking | None = None
        self.knocks: tuple[str, ...] = ()
        self.new_knocks: list[str] = []
        self.ended_knocks: list[str] = []
        """What the last `Knocks` changed."""
        self.kept_out: Remark | None = None
        """Why a guest is still at the host's door."""
        self.routes: tuple[PlayerRoute, ...] = ()
        self.lobby: Lobby | None = None
        self.lobby_seat: int | None = 0
        """None for a watcher for whom no seat is free."""
        self._lobby_name = ""
        self.followable: Takeover | None = None
        self.takeover: Takeover | None = None
        """What the match has taken over from one that it follows."""
        self.earlier: tuple[Summary, ...] = ()
        """The stored matches whose sheet this one goes on with."""
        self.host_up = True
        self.started: events.MatchStarted | None = None
        self.situation: events.Situation | None = None
        self.turn: events.Turn | None = None
        self.hint: Hint | None = None
        self.scored: list[events.Scored] = []
        self.opened: dict[int, events.DealOpened] = {}
        self.coached: Coached | None = None
        self.absences = events.Absences((), stuck=False)
        self.awaited: events.WaitQuestion | None = None
        self.go_on: events.GoOnQuestion | None = None
        self.fingerprint: bytes | None = None
        self.ended: events.MatchEnded | None = None
        self.closed: Closed | None = None
        self.company = events.CompanyChanged()
        self.proposals = events.Proposals()
        self.requests: tuple[events.Request, ...] = ()
        self.barred: dict[str, Denial] = {}
        """Why a request cannot be made again, by its word."""
        self.circle = CircleNews()
        self.watch_question: WatchQuestion | None = None
        self.lacks_a_seat = False
        """Someone has found this lobby full."""
        self.practice: Practice | None = None
        self.teaching: Teaching | None = None
        self.chances: Mapping[Game, float] = {}
        self.syncing: Syncing | None = None
        self.is_old_news = False
        """The last news was a move that had been announced already."""
        self._announced: set[tuple[str, Move]] = set()
        self._paused_at: float | None = None
        self._situation_at = 0.0

    @property
    def is_host(self) -> bool:
        return self.lobby is not None and self.lobby_seat == 0

    @property
    def in_match(self) -> bool:
        return self.started is not None and self.ended is None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.started.root.roster) if self.started else ()

    @property
    def me(self) -> str:
        if self.started is not None and self.started.seat is not None and self.in_match:
            return self.names[self.started.seat]
        return self._lobby_name

    def on_sheet(self, number: int) -> int:
        """A deal's number, counted through the matches that share a sheet."""
        return number + (self.takeover.deals_before if self.takeover else 0)

    @property
    def match(self) -> Match | None:
        if self.ended is not None:
            return self.ended.outcome.match
        return self.situation.match if self.situation else None

    @property
    def view(self) -> SeatView | None:
        return self.situation.view if self.situation and self.in_match else None

    @property
    def has_seat(self) -> bool:
        """Whether there is a seat to give up or to come back to."""
        started, match = self.started, self.match
        is_seated = started and match and started.seat in match.seated
        return self.in_match and self.practice is None and bool(is_seated)

    def why_barred(self, word: str) -> str | None:
        return Remark(self.barred[word]).text if word in self.barred else None

    @property
    def allows_hints(self) -> bool:
        return self.started is not None and self.started.root.settings.allows_hints

    def has_feature(self, feature: Feature) -> bool:
        return self.started is not None and feature in self.started.root.settings.features

    @property
    def shows_count(self) -> bool:
        """Whether running points and trumps are shown. In a lesson they always are."""
        is_lesson = self.practice is not None and self.practice.number > 0
        return is_lesson or (reader().counts and self.allows_hints)

    @property
    def is_watching(self) -> bool:
        """As a latecomer."""
        return self.in_match and self.started is not None and self.started.seat is None

    @property
    def knows_who_is_away(self) -> bool:
        """A watcher hears the players only through the host."""
        return self.host_up or not self.is_watching

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    @property
    def link(self) -> str | None:
        """A host's, for tablets."""
        return self.listening.link if self.listening else None

    @property
    def owes_readiness(self) -> bool:
        return not self.in_match and self.me in self.company.unready

    @property
    def own_seconds_left(self) -> float | None:
        seat = self.started.seat if self.started else None
        return None if seat is None else self.seconds_left(seat)

    def seconds_left(self, seat: int) -> float | None:
        """A seat's clock as it runs on screen; None at a table without one."""
        if self.situation is None or self.situation.clocks is None:
            return None
        clocks = self.situation.clocks
        now = self.now() if self._paused_at is None else self._paused_at
        running = max(0.0, now - self._situation_at) if seat == self.situation.deciding else 0.0
        return clocks.seconds_left(seat, running)

    def apply(self, news: News) -> None:
        self.is_old_news = False
        match news:
            case TableOpen():
                self.listening = news
            case Looking():
                self.looking = news
            case Knocks():
                self.new_knocks = [name for name in news.players if name not in self.knocks]
                self.ended_knocks = [name for name in self.knocks if name not in news.players]
                self.knocks = news.players
            case events.Notice() if news.code in KEPT_OUT:
                self.kept_out = news
            case Dialling():
                self.looking = None
            case Syncing() | Synced():
                self.syncing = news if isinstance(news, Syncing) else None
            case CircleNews():
                self.circle = news
            case WatchQuestion():
                self.watch_question = news
            case events.Notice() if news.code is Alert.CAME_TO_FULL_TABLE:
                self.lacks_a_seat = True
            case events.Barred():
                self.barred = dict(news.reasons)
            case events.CompanyChanged():
                self.company = news
            case events.Proposals():
                self.proposals = news
            case events.Requests():
                self.requests = news.open
            case events.TakenBack() | events.Redealt():
                self._announced.clear()
                self._end_turn()
            case events.Paused():
                if self._paused_at is not None:
                    self._situation_at += self.now() - max(self._paused_at, self._situation_at)
                self._paused_at = self.now() if news.paused else None
            case Practice():
                self.practice, self.teaching = news, None
            case Teaching():
                self.teaching, self.hint = news, None
            case Chances():
                self.chances = news.by_game
            case events.Dealt():
                self.chances, self.teaching = {}, None
                self._announced.clear()
            case events.Announced():
                self._announced.add((news.player, news.move))
            case Routes():
                self.routes = news.routes
            case events.LobbyChanged():
                self.lacks_a_seat &= len(news.lobby.players) >= news.lobby.seats
                self.watch_question = None
                self.lobby, self.lobby_seat, self._lobby_name = news.lobby, news.seat, news.name
            case events.Followable():
                self.followable = news.takeover
            case SheetSoFar():
                self.earlier = news.matches
            case events.HostLink():
                self.host_up, self.kept_out = news.up, None
                self.watch_question = None if news.up else self.watch_question
            case events.MatchStarted():
                self.started, self.ended, self.scored, self.opened = news, None, [], {}
                self.situation = self.coached = None
                self.lacks_a_seat, self.barred = False, {}
                self.takeover, self.earlier = takeover_in(news.root.settings, news.root.context), ()
                self.fingerprint = news.fingerprint
            case events.AllJoined():
                self.fingerprint = news.fingerprint
            case events.GoOnQuestion():
                self.go_on = news if news.root else None
            case events.Situation():
                self.situation, self._situation_at = news, self.now() - news.elapsed
                was_answering = self.turn is not None and self.turn.view.deal.awaits_re
                if news.view is None or (was_answering and not news.view.deal.awaits_re):
                    self._end_turn()
            case events.Turn():
                self.turn = news
            case Hint():
                self.hint = news if self.turn and self.turn.serial == news.serial else None
            case events.Moved():
                self.is_old_news = (news.player, news.move) in self._announced
                is_ours = news.player == self.me and not is_aside(news.move)
                if is_ours or news.deal.to_move is None:
                    self._end_turn()
            case events.Scored():
                self.scored.append(news)
                self.coached = None
            case Coached():
                self.coached = news
            case events.DealOpened():
                self.opened[news.number] = news
            case events.Absences():
                self.absences = news
            case events.WaitQuestion():
                self.awaited = news if news.player else None
            case events.MatchEnded():
                self.ended, self.awaited = news, None
                self.proposals, self.requests, self._paused_at = events.Proposals(), (), None
                if not (self.is_host or news.forgotten):  # a host is told what it can follow
                    self.followable = news.outcome.takeover(news.transcript.root)
                if news.forgotten:  # it has no final table: the lobby follows
                    self.started = self.ended = self.situation = None
                    self.scored, self.opened = [], {}
                self.absences = events.Absences((), stuck=False)
                self._end_turn()
            case Closed():
                self.closed = news

    def _end_turn(self) -> None:
        self.turn = self.hint = self.teaching = None
