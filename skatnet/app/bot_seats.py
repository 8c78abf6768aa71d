"""Bots at a table: a host's own, and the one that plays a seat for `--auto`."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from .. import bots
from ..base.background import background
from ..base.errors import Failure
from ..crypto.identity import Identity
from ..net.link.links import LocalLink
from ..net.node import Node, now
from ..net.tasks import Tasks
from ..rules import Move, Phase, SeatView
from ..store.journal import Journal
from ..table import events
from ..table.lobby.guest import Guest
from ..table.seat.occupant import Occupant
from ..table.seat.seated import SeatedSession

BOT_NAMES = ("Robo", "Chip", "Bit", "Byte")
PAUSE = 0.7
TRICK_PAUSE = 1.5
"""Before leading, so that the finished trick can be seen."""
_NO_PAUSE_BELOW = 60.0
_NO_SEARCH_BELOW = 30.0


def pause_for(view: SeatView, seconds_left: float | None) -> float:
    if seconds_left is not None and seconds_left < _NO_PAUSE_BELOW:
        return 0.0
    return TRICK_PAUSE if view.deal.phase is Phase.PLAYING and not view.deal.trick.cards else PAUSE


def is_hurried(seconds_left: float | None) -> bool:
    return seconds_left is not None and seconds_left < _NO_SEARCH_BELOW


async def think_of_move(view: SeatView, level: str, *, hurried: bool = False) -> Move:
    """In the background, so that it holds up neither beacons nor other peers' messages."""
    hurried = hurried or not background().is_quick
    return await background().think(partial(_move, view, level, hurried))


def _move(view: SeatView, level: str, hurried: bool) -> Move:
    return bots.player(level, hurried=hurried)(view)


async def think_of_aside(view: SeatView, level: str) -> Move | None:
    return await background().think(partial(bots.aside, view, level))


async def answer(node: Node, event: events.Event, level: str, *, paced: bool) -> None:
    """For an event that `concerns_bot`."""
    if not isinstance(event, events.Turn):
        await asyncio.sleep(PAUSE if paced else 0)
        await _speak(node, level)
        return
    ready_at = now()
    if paced:
        ready_at += pause_for(event.view, event.seconds_left)
    move = await think_of_move(event.view, level, hurried=is_hurried(event.seconds_left))
    await asyncio.sleep(ready_at - now())
    await _speak(node, level)
    node.act(lambda: node.peer.move(move, event.serial))


def concerns_bot(event: events.Event) -> bool:
    return isinstance(event, events.Turn | events.HandOpened)


async def _speak(node: Node, level: str) -> None:
    """By the deal as it stands now: a Kontra may have come since the turn began."""
    session = node.peer.playing
    if session is None or (view := session.view) is None or not view.asides():
        return
    said = await think_of_aside(view, level)
    if said is not None and session.view == view:
        node.act(partial(_try, session, said))


def _try(session: SeatedSession, move: Move) -> None:
    with suppress(Failure):  # its own last card may just have made it too late
        session.move(move)


class BotSeat:
    """A guest like any other, with its own key and journal, linked to its host in memory."""

    def __init__(
        self, journal: Journal, level: str, is_watched: Callable[[], bool], tasks: Tasks
    ) -> None:
        header = journal.header
        me = Occupant(header.name, Identity(header.secret), os.urandom, bot=True)
        self._guest = Guest(me, now(), journal.saved)
        self._journal = journal
        self._level = level
        self._is_watched = is_watched
        self._tasks = tasks
        self.node = Node(self._guest, journal, self._on_event, tasks)
        self.has_arrived = asyncio.Event()
        """Set once the host has seated it or turned it away."""

    def link_to(self, host_key: bytes) -> LocalLink:
        """Returns the host's end."""
        near, far = LocalLink.pair(host_key, self._guest.me.identity.key)
        self._tasks.spawn(self.node.carry(far, self._guest.host_link_up))
        self._tasks.spawn(self.node.keep_time())
        return near

    def _on_event(self, event: events.Event) -> None:
        if concerns_bot(event):
            self._tasks.spawn(answer(self.node, event, self._level, paced=self._is_watched()))
        elif isinstance(event, events.MatchEnded) and event.is_final:
            self._journal.finish()
        elif isinstance(event, events.LobbyChanged | events.TurnedAway):
            self.has_arrived.set()
