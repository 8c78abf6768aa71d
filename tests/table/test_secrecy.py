"""What the host can read during a deal, and what the seeds show after it."""

from itertools import combinations

import pytest

from harness.cheats import RANDOM, Due, after_moves, before_step
from harness.table import Table, passing, scripted
from skatnet.crypto.deck import SKAT_SLOTS, foreign_slots, hand_slots
from skatnet.crypto.elgamal import paired
from skatnet.crypto.holder import Holder, Seed
from skatnet.ledger.deal_state import Step
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.reveals import SEED_WAIT
from skatnet.protocol import DOMAIN
from skatnet.rules import Position
from skatnet.table import events
from skatnet.wire import entries
from skatnet.wire.codec import encode
from skatnet.wire.messages import decode_message
from skatnet.wire.saved import Secret
from skatnet.wire.statements import Kind, Reveal, Statement

GROUP, CARD_POINTS = DOMAIN.group, DOMAIN.card_points


def possessions(seat):
    return [*seat.saved, *map(decode_message, seat.received)]


def readable(items, commitments):
    """Every card that these records decrypt: in the dealt deck by slot, and after the burial.

    Each ciphertext is tried with every choice of the shares published for it and the keys held.
    """
    seeds = {item.seed for item in items if isinstance(item, Secret | Reveal)}
    seeds |= {each.context.digest("own seed", seed) for each in commitments for seed in seeds}
    keys = [Seed(each.context, seed) for each in commitments for seed in seeds]
    keys = [seed.secret_key for seed in keys if seed.key in [each.key for each in commitments]]
    statements = {item.height: item for item in items if is_entry(item)}
    actions = [CURRENT.decode_entry(statements[h].body).action for h in sorted(statements)]
    dealt = [each for each in actions if isinstance(each, entries.Shuffle)][-1]
    buried = [each.cards for each in actions if isinstance(each, entries.Bury)]
    ciphertexts = paired(GROUP.unpack_points(dealt.cards + b"".join(buried)))
    masks = [{key * each.a for key in keys} for each in ciphertexts]
    shares = [each.shares for each in actions if isinstance(each, entries.Share)]
    for index, data in enumerate(shares):
        slots = foreign_slots(index) if index < 3 else SKAT_SLOTS
        for slot, share in zip(slots, GROUP.unpack_points(data), strict=True):
            masks[slot].add(share)
    return {
        slot: CARD_POINTS.index(point)
        for slot, (each, known) in enumerate(zip(ciphertexts, masks, strict=True))
        for count in range(len(known) + 1)
        for chosen in combinations(known, count)
        if (point := each.b - GROUP.total(chosen)) in CARD_POINTS
    }


def is_entry(item):
    return isinstance(item, Statement) and item.kind is Kind.ENTRY


def resting_host():
    table = Table(4).start()
    table.play(passing, until=lambda: table.seats[0].all(events.Scored)).settle()
    assert table.seats[0].state.match.dealer == 0
    return table


def star():
    return Table().start()


@pytest.mark.parametrize(
    ("make", "script", "own"),
    [
        (star, "18 p p s * G * * * *", hand_slots(0)),
        (star, "18 p p GH * * * *", hand_slots(0)),
        (resting_host, "18 p p s * G * * * *", ()),
    ],
    ids=["defender", "against a Hand game", "resting"],
)
def test_the_host_can_read_no_other_hand_and_not_the_skat(make, script, own):
    table = make()
    host, choose = table.seats[0], scripted(script)
    begun = host.log.height - 9
    for _ in script.split():
        table.deciding.peer.move(choose(table.deciding.turn.view))
        table.settle()
    dealing = host.state.dealing
    held = [item for item in possessions(host) if not is_entry(item) or item.height >= begun]
    assert set(readable(held, dealing.deck.commitments)) == set(own)

    guests = [seat for seat in table.seats[1:] if seat.number in dealing.seats]
    missing = [Secret(0, seat.session._author.seeds[dealing.attempt]) for seat in guests]
    everything = b"".join(map(encode, possessions(host)))
    for seat, secret in zip(guests, missing, strict=True):
        key = Seed(dealing.deck.commitments[dealing.position_of(seat.number)].context, secret.seed)
        assert secret.seed not in everything
        assert key.secret_key.to_bytes(32, "little") not in everything

    # The control: with the missing seeds, the same attack reads every card.
    cards = readable(held + missing, dealing.deck.commitments)
    assert len(cards) == (44 if " s " in script else 32)
    for seat in guests:
        slots = hand_slots(dealing.position_of(seat.number))
        assert {cards[slot] for slot in slots} == seat.last(events.Dealt).hand


def test_a_played_slot_does_not_tell_where_the_card_came_from():
    due = Due(after_moves("p p 18 s * G"))
    kept = list(due.hand)
    dealt = due.holder.seed.read(due.deck.burials[0].twelve)
    assert kept not in (sorted(kept), [card for card in dealt if card in kept])
    assert not set(due.deck.at(range(10))) & set(due.deck.burials[0].twelve)


def record_after_passing(table):
    anna, bruno, _ = table.seats
    table.play(passing, until=lambda: anna.all(events.Scored)).settle()
    assert bruno.all(events.Scored)
    table.wait(int(SEED_WAIT))
    record = anna.last(events.DealOpened)
    assert bruno.last(events.DealOpened) == record
    return record


def named(record):
    return record.missing_seeds, record.false_seeds, record.false_shuffles


def test_true_seeds_open_the_whole_deal():
    record = record_after_passing(after_moves())
    assert named(record) == ((), (), ())
    assert sorted(record.cards) == list(range(32))


def test_a_missing_seed_is_named_and_delays_no_score():
    table = after_moves()
    table.seats[2].session._reveal = lambda: False
    record = record_after_passing(table)
    assert named(record) == (("Clara",), (), ())
    assert [card is None for card in record.cards] == [False] * 20 + [True] * 12


def test_a_false_seed_is_named():
    table = after_moves()
    table.seats[2].session._author.seeds[1] = bytes(32)
    record = record_after_passing(table)
    assert named(record) == ((), ("Clara",), ())
    assert record.cards[20:] == (None,) * 12


@pytest.mark.parametrize("bruno_reveals", [True, False])
def test_a_shuffle_other_than_the_committed_one_is_named(bruno_reveals):
    due = Due(before_step(Step.SHUFFLE, Position.REARHAND))
    other = Holder(2, Seed(due.context, bytes(32)), RANDOM)
    forged = entries.Shuffle(*other.shuffle(due.context, due.deck))
    done = due.seat.all
    due.seat.tamper(lambda a: forged if type(a) is type(forged) and not done(events.Dealt) else a)
    if not bruno_reveals:
        due.table.seats[1].session._reveal = lambda: False
    record = record_after_passing(due.table)
    assert named(record) == (() if bruno_reveals else ("Bruno",), (), ("Clara",))
