"""Connections made by hand to a port that the test has opened."""

import asyncio
import os
from contextlib import suppress

from harness.processes import PATIENCE
from skatnet.crypto.handshake import link_password
from skatnet.crypto.identity import Identity
from skatnet.net.link.links import Stream
from skatnet.net.link.secure import Credentials, secure_as_dialler


def credentials(password="", identity=None, name=""):
    return Credentials(identity or Identity(os.urandom(32)), link_password(password), name)


async def connect(port, address="127.0.0.1"):
    return Stream(*await asyncio.open_connection(address, port))


async def dial(port, password="", identity=None, *, name="", address="127.0.0.1"):
    """The link, and the stream under it."""
    stream, ours = await connect(port, address), credentials(password, identity, name)
    try:
        return await secure_as_dialler(stream, ours, "there"), stream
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
