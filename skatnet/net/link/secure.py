"""Turning a stream into a link, from either end."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from ...base.errors import Remark
from ...crypto.handshake import Handshake, KeptOut, NoEntry
from ...crypto.identity import Identity
from ...crypto.noise import NoiseError
from ...protocol import DOMAIN, GREETING, VERSION
from .links import STREAM_ERRORS, SecureLink, Stream
from .trouble import ConnectFailure, Trouble, Update

_PREFIX = b"skatnet "
MOVE_GREETING = _PREFIX + b"move\n"
"""A ticket follows, and no handshake: the stream is for a link that exists already."""
_MAX_GREETING = 32
_MAX_FRAME = 256
_OFFER_SIZE = 33
_BUSY = b""
_WRONG_PASSWORD = b"?"
_TROUBLES = {
    NoEntry.WAIT: Trouble.KNOCKING,
    NoEntry.TURNED_AWAY: Trouble.TURNED_AWAY,
    NoEntry.CROWDED: Trouble.DOOR_CROWDED,
    NoEntry.NOT_WANTED: Trouble.NOT_WANTED,
}


@dataclass(frozen=True, slots=True)
class Credentials:
    identity: Identity
    password: bytes = field(repr=False)
    name: str = ""
    cue: bytes = b""
    """Tells the listener which of its secrets has gone into `password`."""
    is_invitation: bool = False
    """Whether `password` holds anything that a stranger lacks."""

    def handshake(self, *, dialling: bool) -> Handshake:
        return Handshake(
            DOMAIN, GREETING, self.identity, self.password, os.urandom, dialling=dialling
        )


@dataclass(frozen=True, slots=True)
class Porter:
    """Whom a listener asks in the course of a handshake."""

    credentials_for: Callable[[bytes], Credentials | None]
    """By the dialler's cue."""
    answer: Callable[[bytes, str, Credentials], NoEntry | None] = lambda *_caller: None
    """By the dialler's key and name. None lets it in."""
    note_older_caller: Callable[[], object] = lambda: None

    @classmethod
    def for_all_with(cls, credentials: Credentials) -> Self:
        return cls(lambda _cue: credentials)


async def read_greeting(stream: Stream) -> bytes:
    """The first line, or as much as it takes to see that it is not ours."""
    line = b""
    while len(line) < _MAX_GREETING and not line.endswith(b"\n"):
        line += await stream.reader.readexactly(1)
        if not _PREFIX.startswith(line[: len(_PREFIX)]):
            break
    return line


async def secure_as_dialler(stream: Stream, credentials: Credentials, place: object) -> SecureLink:
    """Raises `ConnectFailure`. The caller sets the time limit and owns the stream."""
    handshake = credentials.handshake(dialling=True)
    # In one piece: an older listener closes at the greeting, and later bytes would cause a reset.
    stream.write_frame(handshake.offer + credentials.cue, before=GREETING)
    greeting = b""
    try:
        greeting = await read_greeting(stream)
        if greeting != GREETING:
            raise _wrong_greeting(greeting, place)
        handshake.take_offer(await _read_answer(stream, place))
        stream.write_frame(handshake.noise.write())
        handshake.noise.read(await _read_answer(stream, place))
        stream.write_frame(handshake.introduction(credentials.name))
        key = handshake.take_introduction(await stream.read_frame(_MAX_FRAME))
    except KeptOut as kept_out:
        raise ConnectFailure(_TROUBLES[kept_out.answer], place) from None
    except NoiseError as error:
        raise ConnectFailure(Trouble.NOT_SKATNET, place) from error
    except STREAM_ERRORS as error:
        raise ConnectFailure(Trouble.CUT_OFF if greeting else Trouble.NOT_SKATNET, place) from error
    return SecureLink(stream, key, handshake, dialled=True)


async def secure_as_listener(
    stream: Stream,
    greeting: bytes,
    porter: Porter,
    may_shake: Callable[[], bool],
    may_guess: Callable[[], bool],
) -> SecureLink | NoEntry | None:
    """None if the handshake fails. The callables are asked before anything costly is done."""
    try:
        if greeting != GREETING:
            stream.writer.write(GREETING)
            if (_version_in(greeting) or VERSION) < VERSION:
                porter.note_older_caller()
            return None
        offer = await stream.read_frame(_MAX_FRAME)
        if not may_shake():
            stream.write_frame(_BUSY, before=GREETING)
            return None
        credentials = porter.credentials_for(offer[_OFFER_SIZE:])
        if credentials is None:
            stream.writer.write(GREETING)
            return None
        handshake = credentials.handshake(dialling=False)
        handshake.take_offer(offer[:_OFFER_SIZE])
        stream.write_frame(handshake.offer, before=GREETING)
        guess = await stream.read_frame(_MAX_FRAME)
        if not may_guess():
            stream.write_frame(_BUSY)
            return None
        try:
            handshake.noise.read(guess)
        except NoiseError:
            stream.write_frame(_WRONG_PASSWORD)
            return None
        stream.write_frame(handshake.noise.write())
        key = handshake.take_introduction(await stream.read_frame(_MAX_FRAME))
    except (*STREAM_ERRORS, NoiseError):
        return None
    if answer := porter.answer(key, handshake.their_name, credentials):
        stream.write_frame(handshake.refusal(answer))
        return answer
    stream.write_frame(handshake.introduction())
    return SecureLink(stream, key, handshake, dialled=False)


async def _read_answer(stream: Stream, place: object) -> bytes:
    frame = await stream.read_frame(_MAX_FRAME)
    if frame in (_BUSY, _WRONG_PASSWORD):
        raise ConnectFailure(Trouble.BUSY if frame == _BUSY else Trouble.WRONG_PASSWORD, place)
    return frame


def _wrong_greeting(greeting: bytes, place: object) -> ConnectFailure:
    if greeting.startswith(b"skatnet relay "):
        return ConnectFailure(Trouble.IS_RELAY, place)
    if (theirs := _version_in(greeting)) is None:
        return ConnectFailure(Trouble.NOT_SKATNET, place)
    advice = Remark(Update.HOST_MUST_UPDATE if theirs < VERSION else Update.YOU_MUST_UPDATE)
    return ConnectFailure(Trouble.OTHER_VERSION, place, advice=advice, theirs=theirs, ours=VERSION)


def _version_in(greeting: bytes) -> int | None:
    found = re.fullmatch(rb"skatnet ([1-9]\d*)\n", greeting)
    return int(found[1]) if found else None
