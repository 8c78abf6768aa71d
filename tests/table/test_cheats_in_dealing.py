"""Each cheat comes with the best proof that its author can make, beside an honest control."""

from dataclasses import replace

import pytest

from harness.cheats import RANDOM, Due, after_moves, before_step, run_to
from harness.table import scripted
from skatnet.crypto.claims import key_claim, share_claim
from skatnet.crypto.deck import burial_slots
from skatnet.crypto.elgamal import Ciphertext, pack_ciphertexts
from skatnet.crypto.group import pack_points
from skatnet.crypto.shuffle import ShuffleClaim, shuffled
from skatnet.ledger.deal_state import Step
from skatnet.protocol import DOMAIN
from skatnet.rules import Position
from skatnet.wire import entries

GROUP, CARD_POINTS = DOMAIN.group, DOMAIN.card_points
G, IDENTITY = GROUP.base, GROUP.identity


def commit(context, key, secret):
    proof = key_claim(context, bytes(32), key).prove([secret], RANDOM)
    return entries.Commit(bytes(32), key.data, proof)


def test_a_key_that_cancels_the_others_is_refused():
    due = Due(before_step(Step.COMMIT, Position.REARHAND))
    rogue = 7 * G - due.deck.joint_key
    assert due.fault(commit(due.context, rogue, 7)) == "the key proof fails"
    assert due.fault(commit(due.context, IDENTITY, 0)) == "a point is not in the group"
    assert due.is_accepted(commit(due.context, 7 * G, 7))


@pytest.mark.parametrize(
    "elsewhere", [{"match": bytes(32)}, {"attempt": 2}, {"seat": 0}, {"head": bytes(32)}], ids=str
)
def test_a_key_proof_from_another_place_is_refused(elsewhere):
    due = Due(before_step(Step.COMMIT, Position.REARHAND))
    assert due.fault(commit(replace(due.context, **elsewhere), 7 * G, 7)) == "the key proof fails"


def shuffle(due, key, inputs, order, alter=lambda outputs: outputs, proven_order=None):
    randomisers = due.context.scalars("test", len(inputs))
    outputs = alter(list(shuffled(GROUP, inputs, key, order, randomisers)))
    proof = ShuffleClaim(due.context, key, inputs, outputs).prove(
        proven_order or order, randomisers, RANDOM
    )
    return pack_ciphertexts(outputs), proof


def swap_value(outputs):
    """Keeps the sum of all cards, which a proof without weights would not notice."""
    shift = CARD_POINTS[0] - CARD_POINTS[1]
    (a, b), (c, d) = outputs[:2]
    return [Ciphertext(a, b + shift), Ciphertext(c, d - shift), *outputs[2:]]


def test_a_shuffle_that_doubles_or_changes_a_card_is_refused():
    due = Due(before_step(Step.SHUFFLE, Position.FOREHAND))
    key, inputs = due.deck.joint_key, due.deck.slots
    order, doubled = list(range(32)), [0, 0, *range(2, 32)]
    for forged in (
        shuffle(due, key, inputs, doubled),
        shuffle(due, key, inputs, doubled, proven_order=order),
        shuffle(due, key, inputs, order, swap_value),
    ):
        assert due.fault(entries.Shuffle(*forged)) == "the shuffle proof fails"
    assert due.is_accepted(entries.Shuffle(*shuffle(due, key, inputs, order)))


def test_a_burial_that_doubles_a_card_is_refused():
    due = Due(after_moves("p p 18 s"))
    key, inputs = due.holder.seed.key, due.deck.at(burial_slots(0))
    forged = shuffle(due, key, inputs, [0, 0, *range(2, 12)])
    assert due.fault(entries.Bury(*forged)) == "the shuffle proof fails"
    assert due.is_accepted(entries.Bury(*shuffle(due, key, inputs, list(range(12)))))


def share(due, errors=(), secret=None):
    seed = due.holder.seed
    secret = secret or seed.secret_key
    bases = [each.a for each in due.deck.at(due.dealing.slots_to_share)]
    shares = [secret * base for base in bases]
    for index, error in enumerate(errors):
        shares[index] += error
    claim, _ = share_claim(due.context, seed.key, bases, shares)
    return entries.Share(pack_points(shares), claim.prove([secret], RANDOM))


def before_skat_share():
    return run_to(after_moves("p p 18"), lambda state: state.dealing.step, scripted("s"))


@pytest.mark.parametrize(
    "table",
    [lambda: before_step(Step.SHARE_HANDS, Position.FOREHAND), before_skat_share],
    ids=["hands", "skat"],
)
def test_a_false_share_is_refused(table):
    due = Due(table())
    bases = [each.a for each in due.deck.at(due.dealing.slots_to_share)]
    true_shares = [due.holder.seed.secret_key * base for base in bases]
    _, weights = share_claim(due.context, due.holder.seed.key, bases, true_shares)
    for forged in (
        share(due, [G]),
        share(due, [G, -1 * G]),
        # These errors would cancel out if the weights did not depend on the shares.
        share(due, [weights[1] * G, -weights[0] * G]),
        share(due, secret=7),
    ):
        assert due.fault(forged) == "the share proof fails"
    assert due.is_accepted(share(due))


def test_a_step_cannot_be_skipped():
    due = Due(before_step(Step.SHUFFLE, Position.FOREHAND))
    assert due.fault(entries.Say("18")) == "the step shuffle is due"
    assert due.fault(entries.Shuffle(b"", b"")) == "expected 64 points"
