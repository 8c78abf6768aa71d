"""Connections made by hand to a loopback port that the test has opened."""

import asyncio
import os
from contextlib import suppress

from skatnet.crypto.handshake import link_password
from skatnet.crypto.identity import Identity
from skatnet.net.link.links import Stream
from skatnet.net.link.secure import Credentials, secure_as_dialler

PATIENCE = 60


def credentials(password="", identity=None):
    return Credentials(identity or Identity(os.urandom(32)), link_password(password))


async def connect(port):
    return Stream(*await asyncio.open_connection("127.0.0.1", port))


async def dial(port, password="", identity=None):
    """The link, and the stream under it."""
    stream = await connect(port)
    try:
        return await secure_as_dialler(stream, credentials(password, identity), "there"), stream
    except BaseException:
        stream.abort()
        raise


async def until_closed(stream):
    """All that arrives before the other end hangs up."""
    data = b""
    async with asyncio.timeout(PATIENCE):
        with suppress(ConnectionError):
            while chunk := await stream.reader.read(4096):
                data += chunk
    stream.abort()
    return data


def written_by(stream, action):
    """The bytes that `action` would have put on the stream."""
    chunks = []
    stream.writer.write = chunks.append
    action()
    del stream.writer.write
    return b"".join(chunks)
