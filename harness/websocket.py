"""A WebSocket to a test's relay, which reads and writes like a TCP stream."""

import asyncio

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri


class WebSocket(asyncio.Protocol):
    """Each write is one binary message. While `reader` is full, nothing more is read."""

    def __init__(self, headers):
        self.frames = ClientProtocol(parse_uri("ws://localhost/relay"), max_size=None)
        self.reader, self.writer = asyncio.StreamReader(), self
        self.answers_pings = True
        self.is_answered, self.is_pinged, self._may_write = (asyncio.Event() for _ in range(3))
        self._may_write.set()
        request = self.frames.connect()
        request.headers.update(headers)
        self.frames.send_request(request)

    def write(self, data):
        if data:
            self.frames.send_binary(data)
            self.flush()

    def write_eof(self):
        self.frames.send_close()
        self.flush()

    def flush(self):
        self.transport.write(b"".join(self.frames.data_to_send()))

    async def drain(self):
        await self._may_write.wait()

    def abort(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport
        self.reader.set_transport(transport)
        self.flush()

    def data_received(self, data):
        self.frames.receive_data(data)
        for event in self.frames.events_received():
            if not isinstance(event, Frame):
                self.is_answered.set()
            elif event.opcode is Opcode.BINARY:
                self.reader.feed_data(event.data)
            elif event.opcode is Opcode.PING:
                self.is_pinged.set()
        if self.answers_pings or self.frames.state is not State.OPEN:
            self.flush()

    def connection_lost(self, _error):
        self.is_answered.set()
        self.reader.feed_eof()

    def pause_writing(self):
        self._may_write.clear()

    def resume_writing(self):
        self._may_write.set()


async def connect_websocket(port, address="127.0.0.1", *, forwarded_for=None):
    """Returns once the relay has answered the handshake, or hung up."""
    headers = {} if forwarded_for is None else {"X-Forwarded-For": forwarded_for}
    loop = asyncio.get_running_loop()
    _transport, websocket = await loop.create_connection(lambda: WebSocket(headers), address, port)
    await websocket.is_answered.wait()
    return websocket
