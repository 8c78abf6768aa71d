"""One misbehaving peer. Each function corrupts a real core in the middle of its match."""

from dataclasses import replace

from skatnet.ledger.deal_state import InvalidEntry
from skatnet.ledger.signing import NO_PARENT, head_after_drop
from skatnet.table.comeback import State
from skatnet.wire.codec import encode
from skatnet.wire.entries import Cite, Join
from skatnet.wire.statements import (
    LATEST_START,
    REDEAL,
    REFUSALS,
    UNDO,
    Beacon,
    Certificate,
    End,
    Have,
    Kind,
    Reveal,
    Statement,
)

from .doubles import decode
from .machine import Manner


def throw_off_caution(machine):
    """An honest seat falls quiet or stops at the sight of its own second signature."""
    session = machine.session
    session.comeback.state, session._vigil.give = State.PLAYING, lambda given: None


def silent(machine):
    machine.outgoing = lambda seat, data: []


def lying_about_time(machine):
    """They sit on every entry, or every decision, and then state that it took no time."""
    session, delay = machine.session, machine.chance.choice((7, 12, 18))
    honest, began, steps_too = session._next_action, {}, machine.chance.random() < 0.5

    def next_action(round):
        if not (steps_too or session.ledger.state.deciding):
            return honest(round)
        session.timers.thinking = 0.0
        now = machine.world.now
        return honest(round) if now >= began.setdefault(round.height, now) + delay else None

    session._next_action = next_action


def stalling(machine):
    """They stay in touch, and never make their next decision."""
    _stall_once(machine, lambda state: state.deciding)


def stalling_in_a_game(machine):
    _stall_once(machine, _late_in_a_game(machine))


def leaving_a_game(machine):
    session, has_come = machine.session, _late_in_a_game(machine)

    def spy():
        if machine.peer.live and has_come(session.ledger.state):
            machine.world.spy = lambda: None
            machine.world.later(0, machine.act, machine.peer.leave)

    machine.world.spy = spy


def _late_in_a_game(machine):
    """After the bidding, and perhaps after some cards."""
    cards = machine.chance.choice((0, 0, 1, 2))

    def has_come(state):
        deal = state.dealing.deal if state.dealing and machine.seat in state.dealing.seats else None
        return deal is not None and deal.declarer is not None and len(deal.played) >= cards

    return has_come


def _stall_once(machine, has_come):
    session, honest = machine.session, machine.session._next_action

    def next_action(round):
        session.timers.thinking = 0.0
        return None if has_come(session.ledger.state) else honest(round)

    session._next_action = next_action


def misdating(machine):
    """Their join says 1970, last year or 2514."""
    session, honest = machine.session, machine.session._next_action
    time = machine.chance.choice((0, int(machine.world.date()) - 365 * 86400, LATEST_START))

    def next_action(round):
        action = honest(round)
        return replace(action, time=time) if isinstance(action, Join) else action

    session._next_action = next_action


def outlasting_restarts(machine):
    """They are slow, and a voter restarts whenever their time is nearly used up."""
    lying_about_time(machine)
    world, chance = machine.world, machine.chance
    voter = chance.choice(world.honest)
    stop = chance.choice((voter.crash, voter.restart))
    for seconds in (chance.uniform(15, 28), chance.uniform(35, 50)):
        world.later(seconds, lambda: voter.is_running and voter.peer.live and stop(1))


def never_calling(machine):
    """Once they are due a friend leaves. They sit there, play on, or call at the last moment."""
    world, session = machine.world, machine.session
    honest, log = session._next_action, session.ledger.log
    manner = machine.chance.choice(("sits", "plays on", "last moment", "last moment"))
    friend = machine.chance.choice(world.honest)
    if manner == "plays on":
        log.evidence_against = lambda seat: ()

    def all_have_said_late():
        said = (world.witness.signed[each.seat].get(log.height) for each in world.stayers)
        return all(each and each.kind is Kind.LATE for each in said)

    def next_action(round):
        session.timers.thinking = 0.0
        if not friend.has_left:
            friend.has_left = True
            world.later(0, world.leave, friend)
        acts = {"plays on": bool(log.leaves), "last moment": all_have_said_late()}
        return honest(round) if acts.get(manner) else None

    session._next_action = next_action
    world.spy = lambda: all_have_said_late() and world.later(0, machine.act)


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
    """They stay in touch, but lose much else."""
    loss = machine.chance.choice((0.2, 0.6, 1))

    def outgoing(seat, data):
        kept = isinstance(decode(data), Beacon | Have) or machine.chance.random() >= loss
        return [data] if kept else []

    machine.outgoing = outgoing


def keeping_seeds(machine):
    """They take most games, and send no End, and no seed or a false one."""
    machine.manner, lies = Manner(passes=0.1, concedes=0.1), machine.chance.random() < 0.5

    def outgoing(seat, data):
        said = decode(data)
        if not (isinstance(said, Reveal | End) and said.signer == machine.seat):
            return [data]
        if lies and isinstance(said, Reveal):
            return [encode(machine.session._signer.reveal(said.attempt, bytes(32)))]
        return []

    machine.outgoing = outgoing


def replaying(machine):
    def outgoing(seat, data):
        if machine.chance.random() < 0.5:
            return [data]
        return [data, machine.chance.choice(machine.world.witness.match_traffic)]

    machine.outgoing = outgoing


def accusing(machine):
    """They say late at once, whoever is due."""
    machine.session._has_waited_enough = lambda: True


def forging(machine):
    session, honest = machine.session, machine.session._next_action

    def next_action(round):
        action = honest(round)
        return replace(action, proof=b"false") if hasattr(action, "proof") else action

    session._next_action = next_action


def backdating(machine):
    """They sign a leave for a height that is decided already, and may stand by that drop."""
    session, log = machine.session, machine.session.ledger.log
    height = machine.chance.randint(0, max(0, log.height - 1))
    leave = session._signer.statement(height, NO_PARENT, Kind.LEAVE)
    session.gossip.publish(leave)
    if machine.chance.random() < 0.7:
        own = [each for each in log.rounds[height : log.height] if each.due == machine.seat]
        for round in own[:2]:
            head = head_after_drop(session.edition, round.parent, round.due)
            stand = session._signer.stand(head, Certificate(round.height, (leave,)))
            session.gossip.publish_stands([stand])


def backdating_from_outside(machine):
    """They leave, and backdate once the other three have gone on without them."""
    world = machine.world
    machine.peer.leave()

    def spy():
        sessions = [each.session for each in world.stayers]
        if all(each and machine.key not in each.seated_keys for each in sessions):
            world.spy = lambda: None
            world.later(machine.chance.random(), machine.act, lambda: backdating(machine))

    world.spy = spy


def faking_consent(machine):
    """They ask whenever they are due, and cite what they have got in a way that does not hold."""
    session, chance, world = machine.session, machine.chance, machine.world
    honest, log, requests = session._next_action, session.ledger.log, session._requests
    manner = chance.choice(("saved up", "saved up", "redated", "one short", "one forged"))
    word, asked_at, saved = chance.choice((REDEAL, UNDO[machine.seat])), {}, []
    requests.citable = tuple

    def next_action(round):
        try:
            needed = session.ledger.state.must_agree_to(word)
        except InvalidEntry:
            return honest(round)
        if saved and saved[0].scope < round.height:
            here = {"scope": round.height, "head": round.parent} if manner == "redated" else {}
            return cite(replace(each, **here) for each in saved)
        own = session._signer.aside(word, round.height, head=log.head)
        if round.height not in asked_at:
            asked_at[round.height] = world.now
            requests.publish(own)
        given = {s: each for s in needed if (each := requests._held.get((log.height, word, s)))}
        if len(given) == len(needed) - 1 and manner == "one short":
            return cite(given.values())
        if len(given) == len(needed) - 1 and manner == "one forged":
            return cite(given.get(seat, replace(own, signer=seat)) for seat in needed)
        if len(given) == len(needed):
            saved[:] = given.values()
        return honest(round) if saved or world.now > asked_at[round.height] + 1 else None

    def cite(asides):
        world.consents.seen.add(manner)
        return Cite(tuple(asides))

    session._next_action = next_action


def pestering(machine):
    """They ask for everything at every height, and often withdraw it at once."""
    session, log, heights = machine.session, machine.session.ledger.log, set()

    def pester():
        if machine.peer.live and log.height not in heights:
            heights.add(log.height)
            words = [UNDO[machine.seat], REDEAL]
            words += [REFUSALS[word] for word in words if machine.chance.random() < 0.2]
            for word in words:
                session._requests.publish(session._signer.aside(word, log.height, head=log.head))

    machine.world.spy = lambda: log.height in heights or machine.world.later(0, machine.act, pester)


def _twin(machine, data, votes_too=True):
    """A second statement for the height, if the data is one of the cheat's own."""
    said = decode(data)
    if not isinstance(said, Statement) or said.signer != machine.seat:
        return None
    if said.kind is Kind.ENTRY:
        entry = machine.session.edition.decode_entry(said.body)
        other = Kind.ENTRY, encode(replace(entry, spent_ms=entry.spent_ms + 1))
    elif said.kind is Kind.ACK and votes_too:
        other = Kind.LATE, b""
    else:
        return None
    return encode(machine.session._signer.statement(said.height, said.parent, *other))
