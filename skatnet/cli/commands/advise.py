"""`skatnet advise`: the bot's move for each unfinished record on standard input."""

import argparse
import codecs
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from ... import bots
from ...base.errors import Failure
from ...base.safe_text import safe
from ...bots.advice import advise
from ...iss import MAX_RECORD, RawRecord, scan_records, view_in_turn
from ...language.i18n import _
from ...present.wording.teaching import advice_fields
from ...rules import Bury, Move, SeatView

_MAX_LINE = 5 * MAX_RECORD


def run(args: argparse.Namespace) -> int:
    if sys.stdin is None:
        return 0
    answering = partial(_with_reason if args.json else _plain, args.bot_level)
    for number, line in enumerate(_lines(cast(io.BufferedIOBase, sys.stdin.buffer)), 1):
        for answer in _answers(answering, line):
            if isinstance(answer, Failure):
                text = f"{safe(str(answer))} " + _("(line {line})").format(line=number)
                answer = json.dumps({"error": text}) if args.json else f"error: {text}"
            print(answer, flush=True)
    return 0


def _lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """Each as soon as it ends. An overlong one is cut, which leaves it long enough to be refused.

    `io.TextIOWrapper` would hold a line that ends in CR back, until it knows whether LF follows.
    """
    data, pending, after_cr = stream.read1(), "", False
    encoding = json.detect_encoding(data)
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


def _answers(answering: Callable[[SeatView], str], line: str) -> Iterator[str | Failure]:
    """At least one, since a program waits for it."""
    if len(line) > _MAX_LINE:
        yield Failure(_("the record is longer than {limit} characters").format(limit=MAX_RECORD))
        return
    records: list[RawRecord | None] = [*scan_records([line])]
    for record in records or [None]:
        try:
            yield answering(view_in_turn(record))
        except Failure as failure:
            yield failure


def _plain(level: str, view: SeatView) -> str:
    return _in_full(level, view, bots.player(level)(view))


def _with_reason(level: str, view: SeatView) -> str:
    move, reason = advise(view, level)
    return json.dumps(advice_fields(move, reason) | {"move": _in_full(level, view, move)})


def _in_full(level: str, view: SeatView, move: Move) -> str:
    """A burial comes with its game."""
    if not isinstance(move, Bury) or not view.deal.variant.declares_after_burial:
        return str(move)
    return f"{bots.player(level)(view.after_burial(move))}.{move}"
