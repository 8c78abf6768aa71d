"""Dialling a peer through a relay, and waiting there to be dialled."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from ..link.address import Address
from ..link.dial import Connector, backoff, connect_directly, dial_time
from ..link.links import SILENCE_LIMIT, STREAM_ERRORS, Carrier, Stream
from ..link.secure import read_greeting
from ..link.trouble import ConnectFailure, Trouble
from .requests import DIAL, FULL, GREETING, NOBODY, PAIRED, WAIT, WAITING

_TROUBLES = {NOBODY: Trouble.NOT_AT_RELAY, FULL: Trouble.RELAY_FULL}
_LEAST_PAUSE = 0.05


async def _request(connect: Connector, relay: Address, request: bytes, wanted: bytes) -> Stream:
    stream, greeting = await connect(relay), b""
    try:
        stream.writer.write(GREETING + request)
        greeting = await read_greeting(stream)
        if greeting != GREETING:
            other_version = greeting.startswith(GREETING[:-2])
            raise ConnectFailure(
                Trouble.RELAY_VERSION if other_version else Trouble.NOT_RELAY, relay
            )
        answer = await stream.reader.readexactly(1)
        if answer != wanted:
            raise ConnectFailure(_TROUBLES.get(answer, Trouble.NOT_RELAY), relay)
    except BaseException as error:
        stream.abort()
        if isinstance(error, STREAM_ERRORS):
            trouble = Trouble.CUT_OFF if greeting else Trouble.NOT_RELAY
            raise ConnectFailure(trouble, relay) from error
        raise
    return replace(stream, carrier=Carrier.RELAY)


def through_relay(connect: Connector, token: bytes) -> Connector:
    async def dial(relay: Address) -> Stream:
        return await _request(connect, relay, DIAL + token, PAIRED)

    return dial


async def wait_at_relay(
    connect: Connector,
    relay: Address,
    claim: bytes,
    on_stream: Callable[[Stream], object],
    on_status: Callable[[ConnectFailure | None], object],
) -> None:
    """Keep one stream waiting, until cancelled. `on_status` hears how each attempt went."""
    pauses = backoff()
    while True:
        try:
            async with asyncio.timeout(dial_time(connect is not connect_directly)):
                stream = await _request(connect, relay, WAIT + claim, WAITING)
        except TimeoutError:
            on_status(ConnectFailure(Trouble.NO_ANSWER, relay))
        except ConnectFailure as failure:
            on_status(failure)
        else:
            on_status(None)
            pauses = backoff()
            if await _is_paired(stream):
                on_stream(stream)
                await asyncio.sleep(_LEAST_PAUSE)
                continue
        await asyncio.sleep(next(pauses))


async def _is_paired(stream: Stream) -> bool:
    word = WAITING
    try:
        while word == WAITING:
            async with asyncio.timeout(SILENCE_LIMIT):
                word = await stream.reader.readexactly(1)
            await asyncio.sleep(0)  # a relay that floods us must not hold up the table
    except STREAM_ERRORS:
        pass
    finally:
        if word != PAIRED:
            stream.abort()
    return word == PAIRED
