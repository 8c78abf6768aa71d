"""`skatnet advise`: the bot's move for each unfinished record on standard input."""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from json import detect_encoding
from typing import cast

from ... import bots
from ...base.errors import Failure
from ...base.safe_text import safe
from ...iss import MAX_RECORD, RawRecord, scan_records, view_in_turn
from ...language.i18n import _
from ...rules import Bury, SeatView

_MAX_LINE = 5 * MAX_RECORD


def run(args: argparse.Namespace) -> int:
    if sys.stdin is None:
        return 0
    player = bots.player(args.bot_level)
    for number, line in enumerate(_lines(cast(io.BufferedIOBase, sys.stdin.buffer)), 1):
        for answer in _answers(player, line):
            if isinstance(answer, Failure):
                answer = f"error: {safe(str(answer))} " + _("(line {line})").format(line=number)
            print(answer, flush=True)
    return 0


def _lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """Each as soon as it ends. An overlong one is cut, which leaves it long enough to be refused.

    `io.TextIOWrapper` would hold a line that ends in CR back, until it knows whether LF follows.
    """
    data, pending, after_cr = stream.read1(), "", False
    encoding = detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while data:
        if text := decoder.decode(data):
            rest = text.removeprefix("\n") if after_cr else text
            *lines, pending = re.split(r"\r\n?|\n", pending + rest)
            pending, after_cr = pending[: _MAX_LINE + 1], text.endswith("\r")
            yield from lines
        data = stream.read1()
    if pending:
        yield pending


def _answers(player: bots.Player, line: str) -> Iterator[str | Failure]:
    """At least one, since a program waits for it."""
    if len(line) > _MAX_LINE:
        yield Failure(_("the record is longer than {limit} characters").format(limit=MAX_RECORD))
        return
    records: list[RawRecord | None] = [*scan_records([line])]
    for record in records or [None]:
        try:
            yield _answer(player, view_in_turn(record))
        except Failure as failure:
            yield failure


def _answer(player: bots.Player, view: SeatView) -> str:
    move = player(view)
    if not isinstance(move, Bury) or not view.deal.variant.declares_after_burial:
        return str(move)
    assert view.position is not None and move.cards is not None
    deal = view.deal.after(view.position, move, view.hand)
    game = player(replace(view, deal=deal, hand=view.hand - move.cards, buried=move.cards))
    return f"{game}.{move}"
