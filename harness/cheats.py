"""Real matches stopped at a chosen moment, and a due seat that signs whatever it likes."""

import random
from copy import deepcopy
from functools import cache

from harness.table import Table, scripted
from skatnet.ledger.ledger import Cause
from skatnet.ledger.signing import head_after_entry
from skatnet.table import events
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry
from skatnet.wire.statements import Kind

RANDOM = random.Random("cheat").randbytes


def run_to(table, reached, choose=None):
    """Go on until `reached(state)` holds for the due seat, which has signed nothing there yet."""

    def hold(session):
        honest = session._next_action
        session._next_action = lambda round: (
            None if reached(session.ledger.state) else honest(round)
        )

    for seat in table.seats:
        hold(seat.session)
    table.play(choose or scripted(""))
    for seat in table.seats:
        del seat.session._next_action
    assert all(reached(seat.state) for seat in table.seats)
    return table


@cache
def _before_step(step, position, size):
    def reached(state):
        return state.dealing is not None and state.dealing.steps[:1] == ((step, position),)

    return run_to(Table(size, mesh=True).begin(), reached)


def before_step(step, position, size=3):
    return deepcopy(_before_step(step, position, size))


@cache
def _after_moves(script, size):
    if not script:
        return Table(size, mesh=True).start()
    earlier, _, word = script.rpartition(" ")
    table = after_moves(earlier, size)
    seat = table.deciding
    seat.peer.move(scripted(word)(seat.turn.view))
    return table.settle()


def after_moves(script="", size=3):
    """The first deal after these moves, with every link up. A `*` is the bot's move."""
    return deepcopy(_after_moves(script, size))


class Due:
    """The due seat of a stopped table, with all that it knows."""

    def __init__(self, table):
        self.table = table
        self.seat = table.seats[table.seats[0].state.due]
        self.dealing = self.seat.state.dealing
        self.author = self.seat.session._author

    @property
    def deck(self):
        return self.dealing.deck

    @property
    def context(self):
        return self.seat.state.context(self.seat.log.head)

    @property
    def holder(self):
        return self.author._holder(self.dealing)

    @property
    def hand(self):
        """Each card held, with its slot."""
        return self.holder.hand(self.deck)

    def entry(self, action, spent_ms=0):
        body = action if isinstance(action, bytes) else encode(Entry(spent_ms, action))
        return self.seat.signer.statement(
            self.seat.log.height, self.seat.log.head, Kind.ENTRY, body
        )

    def is_accepted(self, action):
        entry, others = self._submit(action)
        heads = {seat.log.rounds[entry.height].decision.head for seat in others}
        return heads == {head_after_entry(self.seat.session.edition, entry)}

    def fault(self, action):
        """Why the others refuse it. They must all drop the signer, and apply nothing."""
        _, others = self._submit(action)
        for seat in others:
            before = self.table.seats[seat.number]
            news = seat.events[len(before.events) :]
            assert not any(isinstance(event, events.Moved | events.Scored) for event in news)
        (left,) = {seat.last(events.Left) for seat in others}
        assert (left.player, left.cause) == (self.seat.name, Cause.INVALID_ENTRY)
        return left.detail.text

    def _submit(self, action):
        """On a copy of the table, so that a cheat and its honest control start alike."""
        table, entry = deepcopy(self.table), self.entry(action)
        table.seats[self.seat.number].frozen = True
        others = [seat for seat in table.seats if not seat.frozen]
        for seat in others:
            seat.session._next_action = lambda round: None
            table.send(self.seat.number, seat.number, entry)
        table.settle()
        return entry, others
