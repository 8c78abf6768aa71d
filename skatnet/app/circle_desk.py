"""The circles' part in a running table: the links for their notes, and the news for the player.

Notes are judged in the table's thread. During a match they are therefore taken a few messages at a
time, and not at all once that gets slow, so that a flood of them cannot run down anyone's clock.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from ..base.background import background
from ..base.errors import Failure
from ..ledger.signing import seats_allowed
from ..net.link.links import SecureLink
from ..net.node import Node, now
from ..records.circle.circle import Circle
from ..records.circle.folder import CircleFolder
from ..records.circle.matters import Matter
from ..records.circle.seat import CircleSeat, Lookalike, label_of
from ..records.circle.signing import as_context, label_in, stakes_of, wager_in
from ..records.results import MatchResult
from ..table import events
from ..table.lobby.guest import Guest
from ..table.lobby.host import Host
from ..wire.codec import MAX_ARRAY, MAX_SEATS, encode
from ..wire.notes import CircleLabel, CircleMessage, SamePerson, Somebody, Terms
from . import commands
from .circles import (
    CircleFault,
    circles_called,
    found,
    own_zone,
    read_circle_name,
    table_of,
    terms_of,
    with_seats,
    write_notes,
)
from .links import TabletSite
from .news import CircleNews, Show, Told
from .options import SeatOptions

_LOOK_AGAIN = 0.2
_REREAD_FOLDER = 2.0
"""For what the player has done in another window meanwhile."""
_MESSAGES_AT_ONCE = 4
_SLOW = 0.1
"""Seconds of work for those."""
_MOST_QUEUED = 200
"""Messages from one player. What does not fit comes again at the next meeting."""
_MOST_QUESTIONS = 12
"""In one run. The rest are in the menu, and come at the next table."""

Results = Callable[[], Sequence[MatchResult] | None]


class CircleDesk:
    def __init__(self, options: SeatOptions, node: Node, show: Show, results: Results) -> None:
        """`results` gives the stored matches, as the same list until they change, or None."""
        self._options, self._node, self._peer, self._show = options, node, node.peer, show
        self._results = results
        folder = CircleFolder(options.data_dir, [self._peer.me.identity.key])
        self.seat = CircleSeat(folder, self._peer.me.identity)
        self.on_change: Callable[[], object] = lambda: None
        """Called when the notes have changed, or what the other ends know of them."""
        self._links: dict[bytes, SecureLink] = {}
        self._matters: list[Matter] = []
        self._asked: set[str] = set()
        self._told = CircleNews()
        self._state: object = None
        self._news_state: object = None
        self._events = 0
        self._queue = deque[tuple[bytes, Callable[[], object]]]()
        self._queued = Counter[bytes]()
        self._ours = {each.id for each in self.seat.circles}
        if isinstance(self._peer, Guest):
            self._peer.objection_to = lambda context: self.seat.objection_to(label_in(context))

    async def run(self) -> None:
        for trouble in self.seat.folder.troubles:
            self._show(events.Notice.of(trouble))
        reread_at, is_slow = now(), False
        while True:
            if self._peer.live is None:
                if now() > reread_at + _REREAD_FOLDER:
                    reread_at = now()
                    self.seat.folder.refresh()
                self._work_off(len(self._queue))
                is_slow = False
            elif not is_slow:
                began = background().own_time()
                self._work_off(_MESSAGES_AT_ONCE)
                is_slow = background().own_time() - began > _SLOW
            await asyncio.sleep(_LOOK_AGAIN)

    def take(self, key: bytes, message: CircleMessage) -> None:
        def take() -> None:
            self._follow_links()
            self._events += 1
            try:
                self.seat.take(key, message)
            except Failure as failure:
                self._show(events.Notice.of(failure.remark))

        self._enqueue(key, take)

    def after_notes(self, key: bytes, action: Callable[[], object]) -> None:
        """A circle's match can be checked only once the notes that came before it are stored."""
        if self._queued[key]:
            self._enqueue(key, action)
        else:
            action()

    def _enqueue(self, key: bytes, action: Callable[[], object]) -> None:
        if self._peer.live is None and not self._queue:
            action()
        elif self._queued[key] < _MOST_QUEUED:
            self._queued[key] += 1
            self._queue.append((key, action))

    def _work_off(self, most: int) -> None:
        for _number in range(min(most, len(self._queue))):
            key, action = self._queue.popleft()
            self._queued[key] -= 1
            action()
        self.look()

    def answer(self, command: commands.AnswerMatter) -> None:
        """Raises `Failure`."""
        asked = (each for each in self._matters if each.may_answer)
        if (matter := next((each for each in asked if each.id == command.id), None)) is None:
            raise Failure(Told.NOTHING_TO_ANSWER)
        self.seat.answer(matter, agrees=command.agrees)
        self._events += 1
        self._send()  # the player may quit at once

    def look(self) -> None:
        self._follow_links()
        versions = [(each.id, each.version) for each in self.seat.folder.circles]
        state = versions, self._events, self._peer.players, self._peer.lobby
        if self._peer.live is None and self._news_state != (state, id(results := self._results())):
            self._news_state = state, id(results)
            if results is not None:
                self.seat.read(results)
            self._tell()
            self._state = None
        if self._state != state:
            self._state = None if self._send() else state
            self.on_change()
            if isinstance(self._peer, Guest):
                self._node.act(self._peer.reconsider)

    def _follow_links(self) -> None:
        links = (each for each in self._node.links if isinstance(each, SecureLink))
        linked = {each.key: each for each in links if self._peer.is_at_table(each.key)}
        for key in self._links.keys() | linked.keys() if self._options.sync else ():
            if key not in linked:
                self.seat.link_down(key)
            elif linked[key] is not self._links.get(key):
                self.seat.link_up(key)
                self._events += 1
        self._links = linked

    def _send(self) -> bool:
        messages = list(self.seat.messages(_MESSAGES_AT_ONCE))
        for key, message in messages:
            self._links[key].send(encode(message))
        return bool(messages)

    def _tell(self) -> None:
        earlier = self._matters
        self._matters = self.seat.matters({each.key: each.name for each in self._peer.players})
        for matter in self._matters:
            if matter.is_due and len(self._asked) < _MOST_QUESTIONS:
                self._asked.add(matter.id)
        due = tuple(each for each in self._matters if each.is_due and each.id in self._asked)
        agreed = tuple(each for each in earlier if not each.counts and self.seat.has_counted(each))
        for circle in self.seat.circles:
            if circle.id not in self._ours:
                self._ours.add(circle.id)
                self._show(events.Notice(Told.NOW_A_MEMBER, circle=circle.name))
        known = {each.id: each.objectors for each in earlier}
        opposed = (m for m in self._matters if m.is_own and m.objectors != known.get(m.id, ()))
        news = self._with_hosts_part(
            CircleNews(due, agreed, tuple(m for m in opposed if m.objectors))
        )
        if news != self._told and not self._options.mover.is_bot:
            self._told = replace(news, agreed=(), opposed=())
            self._show(news)

    def _with_hosts_part(self, news: CircleNews) -> CircleNews:
        return news

    def match_ended(self, ended: events.MatchEnded) -> None:
        self.seat.folder.refresh()  # storing its transcript may have founded a circle
        self.on_change()


class HostsCircleDesk(CircleDesk):
    """It also knows for which circle the table plays."""

    _peer: Host

    def __init__(self, options: SeatOptions, node: Node, show: Show, results: Results) -> None:
        super().__init__(options, node, show, results)
        self.on_site: Callable[[TabletSite | None], object] = lambda _site: None
        """Called when `site` has changed."""
        self._site = ""
        self._label: CircleLabel | None = None
        self._founds: CircleLabel | None = None
        """The label of the match that is on, if that founds the circle."""
        self._was_refused = False
        self._evening: list[events.MatchEnded] = []
        self._settled: set[tuple[bytes, bytes | None]] = set()
        """Lookalikes that the player has answered for."""

    def use(self, name: str, stake: Fraction | None = None, *, with_table: bool = True) -> None:
        """Play for that circle, or found it. No name means none. Raises `Failure`."""
        held, stakes = (
            circles_called(self.seat.folder.circles, name),
            stakes_of(stake or Fraction()),
        )
        ours = (each for each in held if each in self.seat.circles or self._is_proposed(each))
        if (circle := next(ours, None)) is not None:
            self._label = label_of(circle)
            if with_table and circle.is_founded:
                table = table_of(circle.roll.terms)
                has_five = seats_allowed(table) == MAX_SEATS
                self._peer.configure(MAX_SEATS if has_five else self._peer.wishes[0], table)
            if self._evening and circle.is_founded:
                self._evening = []
                self._show(events.Notice(Told.NOT_FOR_CIRCLE, circle=circle.name))
        elif any(each.is_founded for each in held):
            raise Failure(CircleFault.NOT_A_MEMBER, name=held[0].name)
        elif name and self._evening and self._options.sync:
            seats, table = self._peer.wishes
            terms = terms_of(stakes, with_seats(table, seats))
            self._label = label_of(self._found(read_circle_name(name), terms))
        else:
            self._label = (
                CircleLabel(None, read_circle_name(name), own_zone(), stakes) if name else None
            )
        if name and circle is None and (others := [each.name for each in self.seat.circles]):
            self._show(events.Notice(Told.OTHER_CIRCLES, names=", ".join(others)))
        self._events += 1
        self._peer.set_context(as_context(self._label))
        self._follow_site()

    @property
    def site(self) -> TabletSite | None:
        """That of the circle for which the table plays."""
        return TabletSite.stored(self._site)

    def _follow_site(self) -> None:
        circle = self.seat.folder.get(self._label.circle or b"") if self._label else None
        if (site := circle.roll.terms.site if circle else "") != self._site:
            self._site = site
            self.on_site(self.site)

    def _is_proposed(self, circle: Circle) -> bool:
        """By us or with our yes, and nobody is against it. A match for it counts once all agree."""
        is_open = not (circle.is_founded or circle.is_given_up)
        return is_open and self._peer.me.identity.key in circle.notes[0].agreed

    def _found(self, name: str, terms: Terms) -> Circle:
        people = [Somebody(each.name, each.key) for each in self._peer.players if not each.bot]
        keys = {each.key for each in people}
        # Someone who has gone home could not agree, and it is their money too.
        played = {
            ended.transcript.id: {each.key for each in ended.transcript.root.roster if not each.bot}
            for ended in self._evening
        }
        matches = [id for id, players in played.items() if len(players) > 1 and players <= keys]
        folder, identity = self.seat.folder, self._peer.me.identity
        return found(folder, identity, name, terms, people, matches[-MAX_ARRAY:])

    def answer_lookalike(self, command: commands.AnswerLookalike) -> None:
        """Raises `Failure`."""
        named = [each for each in self._lookalikes() if each.player.name == command.player]
        if not named:
            raise Failure(Told.NOTHING_TO_ANSWER)
        for each in named:
            self._settled.add((each.circle, each.player.key))
            if command.is_same and (circle := self.seat.folder.get(each.circle)):
                same = SamePerson(each.person, each.player)
                write_notes(self.seat.folder, circle, [same], self._peer.me.identity)
        self._events += 1

    def match_started(self, started: events.MatchStarted) -> None:
        """The next match is for the same circle, also after a restart without its name."""
        label, wager = label_in(started.root.context), wager_in(started.root, started.root.started)
        if label is not None and wager is not None:
            self._founds = label if label.circle is None else None
            self._label = replace(label, circle=bytes.fromhex(wager.circle))
            self._peer.set_context(as_context(self._label))

    def match_ended(self, ended: events.MatchEnded) -> None:
        super().match_ended(ended)
        if ended.outcome.match.rows and not (
            ended.forgotten or label_in(ended.transcript.root.context)
        ):
            self._evening.append(ended)
        if self._label is not None and self.seat.folder.get(self._label.circle or b"") is None:
            self._label = self._founds  # not everyone has joined it
        self._follow_terms()

    def look(self) -> None:
        super().look()
        self._follow_terms()

    def _follow_terms(self) -> None:
        circle = self.seat.folder.get(self._label.circle or b"") if self._label else None
        if circle is not None and (circle.is_founded or self._is_proposed(circle)):
            self._label = label_of(circle)
            taken_in = circle.founding.matches if circle.is_founded else ()
            self._evening = [each for each in self._evening if each.transcript.id not in taken_in]
        elif circle is not None:
            self._label, self._was_refused = None, True
            self._events += 1
            self._show(events.Notice(Told.FOUNDING_REFUSED, circle=circle.name))
        if as_context(self._label) != self._peer.context:
            self._node.act_soon(lambda: self._peer.set_context(as_context(self._label)))
        self._follow_site()

    def _lookalikes(self) -> list[Lookalike]:
        found = self.seat.lookalikes(self._peer.players)
        return [each for each in found if (each.circle, each.player.key) not in self._settled]

    def _with_hosts_part(self, news: CircleNews) -> CircleNews:
        keys = [each.key for each in self._peer.players if not each.bot]
        circles = self.seat.circles
        present = (c for c in circles if len({*map(c.roll.speaker, keys)} & c.roll.voices) > 1)
        likely = None if self._label else next(present, None)
        is_free = not (self._label or likely or self._was_refused)
        return replace(
            news,
            lookalikes=tuple(self._lookalikes()),
            circles=tuple(each.name for each in circles),
            likely=likely.name if likely else "",
            suggests_founding=is_free
            and self._options.sync
            and len(keys) > 1
            and bool(self._evening),
        )
