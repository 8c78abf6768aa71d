"""A bot making one seat's decisions."""

from __future__ import annotations

import asyncio

from .. import bots
from ..net.node import Node, now
from ..rules import Phase, SeatView
from ..table import events

PAUSE = 0.7
TRICK_PAUSE = 1.5
"""Before leading, so that the finished trick can be seen."""
_HURRY_BELOW = 60.0
_NO_SEARCH_BELOW = 30.0


def pause_for(view: SeatView, seconds_left: float | None) -> float:
    if seconds_left is not None and seconds_left < _HURRY_BELOW:
        return 0.0
    deal = view.deal
    return TRICK_PAUSE if deal.phase is Phase.PLAYING and not deal.trick.cards else PAUSE


def is_hurried(seconds_left: float | None) -> bool:
    return seconds_left is not None and seconds_left < _NO_SEARCH_BELOW


def seconds_left(node: Node) -> float | None:
    session = node.peer.live
    if session is None or session.ledger.state.clocks is None:
        return None
    return session.ledger.state.clocks.left_ms[session.seat] / 1000


async def take_turn(node: Node, turn: events.Turn, level: str, *, paced: bool) -> None:
    left = seconds_left(node)
    ready_at = now() + (pause_for(turn.view, left) if paced else 0.0)
    player = bots.player(level, hurried=is_hurried(left))
    # In a thread, so that thinking holds up neither beacons nor other peers' messages.
    move = await asyncio.to_thread(player, turn.view)
    await asyncio.sleep(ready_at - now())
    node.act(lambda: node.peer.move(move, turn.serial))
