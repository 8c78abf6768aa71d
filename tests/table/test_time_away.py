"""What a peer saves, and what it makes of that after a restart."""

from dataclasses import replace

import pytest

from harness.table import Table
from skatnet.ledger.editions import CURRENT, decode_saved
from skatnet.ledger.signing import head_after_entry
from skatnet.table import events
from skatnet.table.lobby.guest import MAX_SAVED_CONTACTS, Guest
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Say
from skatnet.wire.messages import Contact, Contacts
from skatnet.wire.statements import Certificate, Kind
from tests.simulator.doubles import cheap_cryptography


@pytest.fixture(autouse=True)
def _cheap():
    with cheap_cryptography():
        yield


def restarted(table, seat, saved):
    return Guest(seat.peer.me, table.now, [decode_saved(encode(record)) for record in saved])


def test_an_invalid_second_decision_is_never_trusted():
    table = Table(4, stays=False).start()
    anna, bruno, clara, dora = table.seats
    height, parent, before = clara.log.height, clara.log.head, len(clara.saved)
    for bid, voter in (("19", anna), ("18", dora)):
        entry = bruno.signer.statement(height, parent, Kind.ENTRY, encode(Entry(0, Say(bid))))
        ack = voter.signer.statement(height, parent, Kind.ACK, head_after_entry(CURRENT, entry))
        clara.peer.receive(0, encode(Certificate(height, (entry, ack))))
    table.settle()

    for end in range(before, len(clara.saved) + 1):
        peer = restarted(table, clara, clara.saved[:end])
        while peer.step():
            pass
        moves = [str(each.move) for each in peer.take_outputs() if isinstance(each, events.Moved)]
        assert moves in ([], ["18"])
    assert moves == ["18"]


def test_a_host_cannot_grow_a_journal_with_contacts():
    table = Table(3).start()
    bruno = table.seats[1]
    contact = Contact(table.seats[2].key, "127.0.0.1", 1)
    for first_port in (1000, 2000):
        for port in range(first_port, first_port + 100):
            table.send(0, 1, Contacts((replace(contact, port=port),)))
        table.settle()
        assert bruno.last(events.ContactsChanged).contacts[0].port == first_port + 99
        assert sum(isinstance(record, Contacts) for record in bruno.saved) == MAX_SAVED_CONTACTS
        table.restart(1)
