"""`skatnet advise`: the bot's move for each unfinished record on standard input."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace

from ... import bots
from ...base.decoding import decode_text
from ...base.errors import Failure
from ...base.safe_text import safe
from ...iss import MAX_RECORD, view_of_unfinished
from ...rules import Bury, SeatView


def run(args: argparse.Namespace) -> int:
    player = bots.player(args.bot_level)
    for line in _lines():
        try:
            answer = _answer(player, view_of_unfinished(line))
        except Failure as failure:
            answer = f"error: {safe(str(failure))}"
        print(answer, flush=True)
    return 0


def _lines() -> Iterator[str]:
    """An overlong line is cut, which leaves it long enough to be refused."""
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(5 * MAX_RECORD)):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(5 * MAX_RECORD)
        yield decode_text(line)


def _answer(player: bots.Player, view: SeatView) -> str:
    move = player(view)
    if not isinstance(move, Bury) or view.deal.is_ramsch:
        return str(move)
    assert view.position is not None and move.cards is not None
    deal = view.deal.after(view.position, move, view.hand)
    game = player(replace(view, deal=deal, hand=view.hand - move.cards, buried=move.cards))
    return f"{game}.{move}"
