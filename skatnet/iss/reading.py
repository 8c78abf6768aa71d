"""Records played through the rules engine. A record's own `R[]` is never read."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _
from ..language.os_errors import cause_of
from ..language.results import outcome, sum_of
from ..language.terms import position_name
from ..rules import Card, Move, Position, Ramsch, Result, RuleSet, SeatView
from .decode import text_chunks, western
from .playback import Fault, Playback
from .scan import MAX_RECORD, RawRecord, scan_records

MAX_LABEL = 100
"""Longer names and IDs are shortened."""


class RecordError(Failure):
    """A record that cannot be replayed. The message names the line and the move."""


@dataclass(frozen=True, slots=True)
class Replay:
    """One record. Exactly one of `result`, `passed`, `interrupted` and `error` is set."""

    id: str
    line: int
    names: tuple[str, ...]
    cards: tuple[Card | None, ...] = ()
    moves: tuple[tuple[Position, Move], ...] = ()
    """The legal moves in the order of `OpenDeal.push`, a burial with its cards if known."""
    result: Result | Ramsch | None = None
    passed: bool = False
    interrupted: bool = False
    error: str | None = None
    rules: RuleSet = RuleSet.TOURNAMENT


def read_records(stream: io.BufferedIOBase | str | os.PathLike[str]) -> Iterator[Replay]:
    """Replay each record of a binary stream, or of the file at a path.

    Iterating raises `Failure` if reading fails. A stream's own `OSError` is passed on.
    """
    if isinstance(stream, str | os.PathLike):
        return _read_file(os.fspath(stream))
    return map(replay_record, scan_records(text_chunks(stream)))


def replays_of(records: Iterable[str]) -> Iterator[Replay]:
    """Of records that are in memory, such as those of a match."""
    return read_records(io.BytesIO("\n".join(records).encode()))


def _read_file(path: str) -> Iterator[Replay]:
    try:
        with open(path, "rb") as stream:
            yield from read_records(stream)
    except (OSError, Failure) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        message = _("Cannot read {path}: {cause}.")
        raise Failure(message.format(path=safe(path), cause=cause)) from error


def replay_record(record: RawRecord) -> Replay:
    playback = Playback(_names(record))
    result = error = None
    try:
        _play(record, playback)
        if not playback.interrupted:
            result = playback.result(_label(record, "CO"))
    except Fault as fault:
        error = _located(record, playback, fault)
    interrupted = playback.interrupted and error is None
    return Replay(
        id=_label(record, "ID"),
        line=record.line,
        names=playback.names,
        cards=playback.cards,
        moves=tuple(playback.moves),
        result=result,
        passed=result is None and error is None and not interrupted,
        interrupted=interrupted,
        error=error,
        rules=playback.rules,
    )


def view_of_unfinished(text: str) -> SeatView:
    """Of the first record in the text."""
    return view_in_turn(next(scan_records([text]), None))


def view_in_turn(record: RawRecord | None) -> SeatView:
    """What the seat in turn knows where the record stops. Raises `RecordError`."""
    if record is None:
        raise RecordError(_("no record found; a record looks like (;GM[Skat]...MV[...] ;)"))
    playback = Playback(_names(record))
    try:
        _play(record, playback)
        return playback.view_in_turn()
    except Fault as fault:
        raise RecordError(
            _("move {move}: {cause}").format(move=max(playback.number, 1), cause=fault)
        ) from None


def _play(record: RawRecord, playback: Playback) -> None:
    if not record.opened:
        raise Fault(_("the record lacks its beginning, which is (;GM[Skat]"))
    if record.too_long:
        raise Fault(_("the record is longer than {limit} characters").format(limit=MAX_RECORD))
    moves = record.moves
    if not record.closed:
        playback.number = len(moves)
        raise Fault(_("the record is cut off or damaged before its closing ;)"))
    if _label(record, "GM").casefold() not in ("", "skat"):
        raise Fault(_("this is not a record of Skat"))
    if not moves:
        raise Fault(_("the record has no moves in MV[]"))
    playback.name_rules(_label(record, "HR"))
    for who, text in moves:
        playback.step(who, text)


def _located(record: RawRecord, playback: Playback, fault: Fault) -> str:
    return _("line {line}, move {move}: {cause}").format(
        line=record.line, move=max(playback.number, 1), cause=fault
    )


def _label(record: RawRecord, tag: str) -> str:
    return safe(western(record.properties.get(tag, "").replace("\n", "")), MAX_LABEL)


def _names(record: RawRecord) -> tuple[str, ...]:
    return tuple(_label(record, f"P{seat:d}") or position_name(seat) for seat in Position)


def ending(replay: Replay) -> list[str]:
    if replay.error is not None:
        return [_("cannot be scored: {cause}").format(cause=replay.error)]
    if replay.result is not None:
        return [outcome(replay.result, replay.names), sum_of(replay.result, replay.names)]
    if replay.passed:
        return [_("passed in, no points")]
    return [_("interrupted: a player left or ran out of time, no points")]
