"""One misbehaving peer. Each function corrupts a real core in the middle of its match."""

from dataclasses import replace

from skatnet.protocol import NEWEST
from skatnet.table.ledger.signing import NO_PARENT
from skatnet.wire.codec import encode
from skatnet.wire.statements import Beacon, Have, Kind, Statement

from .doubles import decode


def silent(machine):
    machine.outgoing = lambda seat, data: []


def lying_about_time(machine):
    """He sits on every entry, and then states that it took no time."""
    session, delay = machine.session, machine.chance.choice((7, 12, 18))
    honest, began = session._next_action, {}

    def next_action(round):
        session.timers.thinking = 0.0
        now = machine.world.now
        return honest(round) if now >= began.setdefault(round.height, now) + delay else None

    session._next_action = next_action


def signing_twice(machine):
    def outgoing(seat, data):
        twin = _twin(machine, data)
        return machine.chance.sample([data, twin], 2) if twin else [data]

    machine.outgoing = outgoing


def two_faced(machine):
    """One player gets another entry than the rest, and perhaps other votes."""
    dupe = machine.chance.choice([m.seat for m in machine.world.machines if m is not machine])
    votes_too = machine.chance.random() < 0.3

    def outgoing(seat, data):
        return [(seat == dupe and _twin(machine, data, votes_too)) or data]

    machine.outgoing = outgoing


def withholding(machine):
    """He stays in touch, but loses much else."""
    loss = machine.chance.choice((0.2, 0.6, 1))

    def outgoing(seat, data):
        kept = isinstance(decode(data), Beacon | Have) or machine.chance.random() >= loss
        return [data] if kept else []

    machine.outgoing = outgoing


def replaying(machine):
    def outgoing(seat, data):
        if machine.chance.random() < 0.5:
            return [data]
        return [data, machine.chance.choice(machine.world.witness.match_traffic)]

    machine.outgoing = outgoing


def accusing(machine):
    """He says late at once, whoever is due."""
    machine.session._has_waited_enough = lambda: True


def forging(machine):
    session, honest = machine.session, machine.session._next_action

    def next_action(round):
        action = honest(round)
        return replace(action, proof=b"false") if hasattr(action, "proof") else action

    session._next_action = next_action


def backdating(machine):
    """He signs a leave for a height that is decided already."""
    session = machine.session
    height = machine.chance.randint(0, max(0, session.ledger.log.height - 1))
    session.gossip.publish(session._signer.statement(height, NO_PARENT, Kind.LEAVE))


def _twin(machine, data, votes_too=True):
    """A second statement for the height, if the data is one of the cheat's own."""
    said = decode(data)
    if not isinstance(said, Statement) or said.signer != machine.seat:
        return None
    if said.kind is Kind.ENTRY:
        entry = NEWEST.decode_entry(said.body)
        other = Kind.ENTRY, encode(replace(entry, spent_ms=entry.spent_ms + 1))
    elif said.kind is Kind.ACK and votes_too:
        other = Kind.LATE, b""
    else:
        return None
    return encode(machine.session._signer.statement(said.height, said.parent, *other))
