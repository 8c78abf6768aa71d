"""Magic Wormhole's own sender and receiver, with no way to each other but the named relay."""

import os
import sys

from twisted.internet import defer, task
from wormhole.transit import TransitReceiver, TransitSender


async def transfer(reactor):
    key, data = os.urandom(32), os.urandom(1_000_000)
    ends = [
        kind(f"tcp:{sys.argv[1]}", no_listen=True, reactor=reactor)
        for kind in (TransitSender, TransitReceiver)
    ]
    for end in ends:
        end.set_transit_key(key)
        await end.get_connection_hints()
    for end, other in zip(ends, reversed(ends), strict=True):
        end.add_connection_hints(await other.get_connection_hints())
    sender, receiver = await defer.gatherResults([end.connect() for end in ends])
    sender.send_record(data)
    assert await receiver.receive_record() == data
    receiver.send_record(b"thanks")
    print((await sender.receive_record()).decode(), sender.describe())


if __name__ == "__main__":
    task.react(transfer)
