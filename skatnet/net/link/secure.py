"""Turning a stream into a link, from either end."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ...crypto.handshake import Handshake
from ...crypto.identity import Identity
from ...crypto.noise import NoiseError
from ...protocol import DOMAIN, GREETING, VERSION
from .links import STREAM_ERRORS, SecureLink, Stream
from .trouble import ConnectFailure, Trouble

_PREFIX = b"skatnet "
MOVE_GREETING = _PREFIX + b"move\n"
"""A ticket follows, and no handshake: the stream is for a link that exists already."""
_MAX_GREETING = 32
_MAX_FRAME = 128
_BUSY = b""
_WRONG_PASSWORD = b"?"


@dataclass(frozen=True, slots=True)
class Credentials:
    identity: Identity
    password: bytes = field(repr=False)

    def handshake(self, *, dialling: bool) -> Handshake:
        return Handshake(
            DOMAIN, GREETING, self.identity, self.password, os.urandom, dialling=dialling
        )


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
    stream.write_frame(handshake.offer, before=GREETING)
    greeting = b""
    try:
        greeting = await read_greeting(stream)
        if greeting != GREETING:
            raise _wrong_greeting(greeting, place)
        handshake.take_offer(await _read_answer(stream, place))
        stream.write_frame(handshake.noise.write())
        handshake.noise.read(await _read_answer(stream, place))
        # Ours is held back until the listener has proven its key.
        introduction = handshake.introduction()
        key = handshake.take_introduction(await stream.read_frame(_MAX_FRAME))
    except NoiseError as error:
        raise ConnectFailure(Trouble.NOT_SKATNET, place) from error
    except STREAM_ERRORS as error:
        raise ConnectFailure(Trouble.CUT_OFF if greeting else Trouble.NOT_SKATNET, place) from error
    stream.write_frame(introduction)
    return SecureLink(stream, key, handshake, dialled=True)


async def secure_as_listener(
    stream: Stream,
    greeting: bytes,
    credentials: Credentials,
    may_shake: Callable[[], bool],
    may_guess: Callable[[], bool],
) -> SecureLink | None:
    """None if the dialler is refused. The callables are asked before anything costly is done."""
    try:
        stream.writer.write(GREETING)
        if greeting != GREETING:
            return None
        offer = await stream.read_frame(_MAX_FRAME)
        if not may_shake():
            stream.write_frame(_BUSY)
            return None
        handshake = credentials.handshake(dialling=False)
        handshake.take_offer(offer)
        stream.write_frame(handshake.offer)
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
        stream.write_frame(handshake.introduction())
        key = handshake.take_introduction(await stream.read_frame(_MAX_FRAME))
    except (*STREAM_ERRORS, NoiseError):
        return None
    return SecureLink(stream, key, handshake, dialled=False)


async def _read_answer(stream: Stream, place: object) -> bytes:
    frame = await stream.read_frame(_MAX_FRAME)
    if frame in (_BUSY, _WRONG_PASSWORD):
        raise ConnectFailure(Trouble.BUSY if frame == _BUSY else Trouble.WRONG_PASSWORD, place)
    return frame


def _wrong_greeting(greeting: bytes, place: object) -> ConnectFailure:
    if greeting.startswith(b"skatnet relay "):
        return ConnectFailure(Trouble.IS_RELAY, place)
    if version := re.fullmatch(rb"skatnet (\d+)\n", greeting):
        return ConnectFailure(Trouble.OTHER_VERSION, place, theirs=int(version[1]), ours=VERSION)
    return ConnectFailure(Trouble.NOT_SKATNET, place)
