"""A tab's WebSockets behave as the streams that the links expect, on its own kind of loop."""

import asyncio

import pytest

from skatnet.net.link.address import Address
from skatnet.net.link.links import MAX_QUEUED_BYTES
from skatnet.net.link.trouble import ConnectFailure, Trouble
from skatnet.net.relay.websocket import MAX_MESSAGE
from skatnet.tab.links import WebSockets
from skatnet.tab.loop import TurnLoop


class Browser:
    def __init__(self, *, answers=True):
        self.sockets = WebSockets(self, "wss://skat.example/relay")
        self.answers, self.sent, self.closed = answers, [], []

    def dial(self, number):
        answer = self.sockets.opened if self.answers else self.sockets.closed
        asyncio.get_running_loop().call_soon(answer, number)

    def send(self, _number, data):
        self.sent.append(data)

    def close(self, number):
        self.closed.append(number)


@pytest.mark.parametrize(
    ("address", "trouble"),
    [("skat.example", Trouble.NO_ANSWER), ("skat.example.net", Trouble.ONLY_BY_RELAY)],
)
async def test_only_the_relay_is_dialled(address, trouble):
    with pytest.raises(ConnectFailure) as failure:
        await Browser(answers=False).sockets.connect(Address(address, 32121))
    assert failure.value.trouble is trouble


async def test_a_long_write_goes_in_messages_that_the_relay_takes():
    browser, data = Browser(), bytes(range(256)) * 2000
    (await browser.sockets.connect(browser.sockets.relay)).writer.write(data)
    assert b"".join(browser.sent) == data and max(map(len, browser.sent)) <= MAX_MESSAGE


async def test_a_flood_that_nobody_reads_ends_the_stream():
    browser = Browser()
    stream = await browser.sockets.connect(browser.sockets.relay)
    for _megabyte in range(2 * MAX_QUEUED_BYTES // 10**6):
        browser.sockets.received(1, bytes(10**6))
    assert browser.closed == [1] and len(await stream.reader.read()) <= MAX_QUEUED_BYTES + 10**6


def test_the_loop_gives_the_thread_back_when_it_would_wait_and_when_it_is_kept_busy():
    loop, done = TurnLoop(), []

    async def busy():
        while True:
            await asyncio.sleep(0)

    loop.call_later(100, done.append, "late")
    loop.call_soon(loop.call_soon, done.append, "soon")
    assert 50 < loop.take_turn() <= 100 and done == ["soon"]
    task = loop.create_task(busy())
    assert loop.take_turn() == 0
    task.cancel()
    assert loop.take_turn() > 50
    loop.close()
