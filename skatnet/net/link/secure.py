"""Turning a stream into a link, from either end."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ...crypto.handshake import Handshake
from ...crypto.identity import Identity
from ...crypto.noise import NoiseError
from ...protocol import PROTOCOLS, Protocol
from .links import STREAM_ERRORS, SecureLink, Stream
from .trouble import ConnectFailure, Trouble

_PREFIX = b"skatnet "
MOVE_GREETING = _PREFIX + b"move\n"
"""A ticket follows, and no handshake: the stream is for a link that exists already."""
_MAX_GREETING = 32
_MAX_FRAME = 128
_BUSY = b""
_WRONG_PASSWORD = b"?"
_SPOKEN = {each.greeting: each for each in PROTOCOLS.values()}


@dataclass(frozen=True, slots=True)
class Credentials:
    identity: Identity
    password: bytes = field(repr=False)
    protocol: Protocol
    least_version: int = 1
    """A listener answers an older dialler with its own version, as if it knew no other."""

    def handshake(self, *, dialling: bool) -> Handshake:
        version = self.protocol.domain, self.protocol.greeting
        return Handshake(*version, self.identity, self.password, os.urandom, dialling=dialling)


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
    protocol, handshake = credentials.protocol, credentials.handshake(dialling=True)
    # In one piece: an older listener closes at the greeting, and later bytes would cause a reset.
    stream.write_frame(handshake.offer, before=protocol.greeting)
    greeting = b""
    try:
        greeting = await read_greeting(stream)
        if greeting != protocol.greeting:
            raise _wrong_greeting(greeting, place, protocol)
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
    return SecureLink(stream, key, protocol, handshake, dialled=True)


async def secure_as_listener(
    stream: Stream,
    greeting: bytes,
    credentials: Credentials,
    may_shake: Callable[[], bool],
    may_guess: Callable[[], bool],
) -> SecureLink | None:
    """None if the dialler is refused. The callables are asked before anything costly is done."""
    try:
        protocol = min(_SPOKEN.get(greeting, credentials.protocol), credentials.protocol)
        if protocol.version < credentials.least_version:
            protocol = credentials.protocol
        stream.writer.write(protocol.greeting)
        if greeting != protocol.greeting:
            return None
        offer = await stream.read_frame(_MAX_FRAME)
        if not may_shake():
            stream.write_frame(_BUSY)
            return None
        handshake = replace(credentials, protocol=protocol).handshake(dialling=False)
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
    return SecureLink(stream, key, protocol, handshake, dialled=False)


async def _read_answer(stream: Stream, place: object) -> bytes:
    frame = await stream.read_frame(_MAX_FRAME)
    if frame in (_BUSY, _WRONG_PASSWORD):
        raise ConnectFailure(Trouble.BUSY if frame == _BUSY else Trouble.WRONG_PASSWORD, place)
    return frame


def _wrong_greeting(greeting: bytes, place: object, ours: Protocol) -> ConnectFailure:
    if greeting.startswith(b"skatnet relay "):
        return ConnectFailure(Trouble.IS_RELAY, place)
    if version := re.fullmatch(rb"skatnet (\d+)\n", greeting):
        return ConnectFailure(
            Trouble.OTHER_VERSION, place, theirs=int(version[1]), ours=ours.version
        )
    return ConnectFailure(Trouble.NOT_SKATNET, place)
