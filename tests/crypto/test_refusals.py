"""Each check of a proof, a point or a handshake, met by input that only this check refuses."""

import random
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from skatnet.crypto.claims import cards_claim, hand_over_claim, key_claim, share_claim, void_claim
from skatnet.crypto.deck import BURIED_PROOF, SKAT_SLOTS, Deck, burial_slots, foreign_slots
from skatnet.crypto.edwards25519 import EDWARDS25519, EdwardsPoint
from skatnet.crypto.elgamal import Ciphertext, pack_ciphertexts
from skatnet.crypto.group import ProofError, ProofFault, pack_points
from skatnet.crypto.handshake import Handshake
from skatnet.crypto.hashing import Context
from skatnet.crypto.holder import Holder, Seed
from skatnet.crypto.identity import Identity, is_signed
from skatnet.crypto.noise import Noise, NoiseError
from skatnet.crypto.reveal import open_deck
from skatnet.crypto.shuffle import ShuffleClaim, shuffled
from skatnet.protocol import DOMAIN, GREETING

GROUP, CARD_POINTS = DOMAIN.group, DOMAIN.card_points
G, IDENTITY = GROUP.base, GROUP.identity
SIZE = GROUP.point_size
CONTEXT = Context(DOMAIN, b"m" * 32, 1, 0, b"h" * 32)
SEEDS = [Seed(replace(CONTEXT, seat=player), bytes([player]) * 32) for player in range(3)]
NO_MEMBERS = {
    "identity": lambda point: IDENTITY,
    "first byte": lambda point: GROUP.trusted(b"\x04" + point.data[1:]),
    "off the curve": lambda point: GROUP.trusted(b"\x02" + (5).to_bytes(32, "big")),
}
each_flaw = pytest.mark.parametrize("spoil", NO_MEMBERS.values(), ids=NO_MEMBERS)


@contextmanager
def refused(fault):
    with pytest.raises(ProofError) as caught:
        yield
    assert caught.value.remark.code is fault


def holder(player):
    return Holder(player, SEEDS[player], bytes)


@cache
def committed():
    deck = Deck()
    for seed in SEEDS:
        deck = deck.after_commit(seed.context, seed.commitment, seed.key.data)
    return deck


@cache
def dealt():
    deck = committed()
    for seed in SEEDS:
        outputs = shuffled(
            GROUP, deck.slots, deck.joint_key, seed.permutation(), seed.randomisers()
        )
        deck = deck.after_shuffle(pack_ciphertexts(outputs))
    for player in range(3):
        slots = [*foreign_slots(player), *(SKAT_SLOTS if player else ())]
        deck = deck.after_shares(slots, holder(player).share(CONTEXT, deck, slots)[0])
    return deck


@cache
def proven_shuffle(kind, first_randomiser=5):
    """Of the start deck, where every A is G: a randomiser of -1 leaves the card in the clear."""
    deck = committed()
    key, inputs = deck.joint_key, deck.slots
    if kind == "burial":
        key, inputs = deck.key(0), deck.at(burial_slots(0))
    order, randomisers = range(len(inputs)), [first_randomiser, *range(1, len(inputs))]
    outputs = shuffled(GROUP, inputs, key, order, randomisers)
    return outputs, ShuffleClaim(CONTEXT, key, inputs, outputs).prove(order, randomisers, bytes)


def check_shuffle(kind, outputs, proof):
    if kind == "burial":
        committed().check_burial(CONTEXT, 0, pack_ciphertexts(outputs), proof)
    else:
        committed().check_shuffle(CONTEXT, pack_ciphertexts(outputs), proof)


@pytest.mark.parametrize("kind", ["deck", "burial"])
class TestShuffles:
    def test_a_true_proof_does_not_excuse_a_card_in_the_clear(self, kind):
        check_shuffle(kind, *proven_shuffle(kind))
        outputs, proof = proven_shuffle(kind, -1)
        assert outputs[0].a == IDENTITY
        with refused(ProofFault.NOT_IN_GROUP):
            check_shuffle(kind, outputs, proof)

    @each_flaw
    def test_every_output_must_be_in_the_group(self, kind, spoil):
        outputs, proof = proven_shuffle(kind)
        with refused(ProofFault.NOT_IN_GROUP):
            last = Ciphertext(outputs[-1].a, spoil(outputs[-1].b))
            check_shuffle(kind, [*outputs[:-1], last], proof)

    def test_no_card_may_be_left_out_or_added(self, kind):
        outputs, proof = proven_shuffle(kind)
        for wrong in outputs[:-1], (*outputs, outputs[0]):
            with refused(ProofFault.POINT_COUNT):
                check_shuffle(kind, wrong, proof)

    @each_flaw
    def test_the_points_of_the_proof_must_be_in_the_group(self, kind, spoil):
        outputs, proof = proven_shuffle(kind)
        with refused(ProofFault.NOT_IN_GROUP):
            check_shuffle(kind, outputs, spoil(GROUP.trusted(proof[:SIZE])).data + proof[SIZE:])


@each_flaw
def test_a_share_must_be_in_the_group(spoil):
    deck = dealt()
    shares, proof = holder(0).share(CONTEXT, deck, SKAT_SLOTS)
    deck.check_shares(CONTEXT, 0, SKAT_SLOTS, shares, proof)
    with refused(ProofFault.NOT_IN_GROUP):
        spoilt = shares[:SIZE] + spoil(GROUP.trusted(shares[SIZE:])).data
        deck.check_shares(CONTEXT, 0, SKAT_SLOTS, spoilt, proof)


def test_there_is_one_share_for_each_slot():
    deck = dealt()
    shares, proof = holder(0).share(CONTEXT, deck, SKAT_SLOTS)
    for wrong in b"", shares[:SIZE], shares[:-1], shares + G.data:
        with refused(ProofFault.POINT_COUNT):
            deck.check_shares(CONTEXT, 0, SKAT_SLOTS, wrong, proof)


def test_a_list_of_cards_has_one_spelling():
    deck, seed = dealt(), SEEDS[0]
    low, high = sorted(holder(0).skat(deck))

    def check(cards):
        # The sum of two cards is the same in either order, so that proof is a true one.
        proven = [card % 32 for card in cards]
        claim, _ = cards_claim(BURIED_PROOF, CONTEXT, seed.key, deck.at(SKAT_SLOTS), proven)
        deck.check_buried(CONTEXT, 0, cards, claim.prove([seed.secret_key], bytes))

    check([low, high])
    for cards in [high, low], [low, low], [low, high + 32], [low], []:
        with refused(ProofFault.CARD_LIST):
            check(cards)


ONE, TWO, THREE = 11 * G, 12 * G, 13 * G
HELD, OTHER = [Ciphertext(ONE, TWO)], [Ciphertext(ONE, THREE)]


def shuffle_claim(context, key, inputs, outputs, c, f):
    return ShuffleClaim(context, key, inputs, outputs).claim(c, f)


def shuffle_weights(context, key, inputs, outputs, c):
    return ShuffleClaim(context, key, inputs, outputs).weights(c)


HASHED = {
    "key": (lambda *a: key_claim(*a).challenge([G]), [(b"one", b"two"), (ONE, TWO)]),
    "share": (
        lambda *a: share_claim(*a)[0].challenge([G]),
        [(ONE, TWO), ([ONE], [TWO]), ([ONE], [TWO])],
    ),
    "share weights": (lambda *a: share_claim(*a)[1], [(ONE, TWO), ([ONE], [TWO]), ([ONE], [TWO])]),
    "cards": (
        lambda *a: cards_claim("test", *a)[0].challenge([G]),
        [(ONE, TWO), (HELD, OTHER), ([0], [1])],
    ),
    "void": (lambda *a: void_claim(*a)[0].challenge([G]), [(ONE, TWO), (HELD, OTHER), ([0], [1])]),
    "hand over": (
        lambda *a: hand_over_claim(*a)[0].challenge([G]),
        [(ONE, TWO), (ONE, TWO), (HELD, OTHER), (HELD, OTHER)],
    ),
    "shuffle": (
        lambda *a: shuffle_claim(*a).challenge([G]),
        [(ONE, TWO), (HELD, OTHER), (HELD, OTHER), ([ONE], [TWO]), ([ONE], [TWO])],
    ),
    "shuffle weights": (
        shuffle_weights,
        [(ONE, TWO), (HELD, OTHER), (HELD, OTHER), ([ONE], [TWO])],
    ),
}


@pytest.mark.parametrize(("hashed", "pairs"), HASHED.values(), ids=HASHED)
def test_no_public_value_can_be_chosen_after_the_challenge(hashed, pairs):
    values = [first for first, _ in pairs]
    usual = hashed(CONTEXT, *values)
    assert hashed(CONTEXT, *values) == usual
    for index, (_, other) in enumerate(pairs):
        assert hashed(CONTEXT, *values[:index], other, *values[index + 1 :]) != usual
    for place in {"match": bytes(32)}, {"attempt": 2}, {"seat": 1}, {"head": bytes(32)}:
        assert hashed(replace(CONTEXT, **place), *values) != usual
    renamed = replace(CONTEXT.domain, name="skatnet/2")
    assert hashed(replace(CONTEXT, domain=renamed), *values) != usual


def test_a_seed_must_give_both_the_commitment_and_the_key():
    deck, sent = dealt(), {0: SEEDS[0].data}
    assert open_deck(deck, sent).cards[:10] == tuple(holder(0).hand(deck))
    for change in {"digest": bytes(32)}, {"key": G}:
        commitments = (replace(deck.commitments[0], **change), *deck.commitments[1:])
        opening = open_deck(replace(deck, commitments=commitments), sent)
        assert opening.false_seeds == (0,)
        assert set(opening.cards) == {None}


def test_a_shuffle_that_is_not_the_seeds_is_named_and_the_true_deal_is_shown():
    deck = committed()
    for player, seed in enumerate(SEEDS):
        order = seed.permutation()[:: -1 if player == 1 else 1]
        outputs = shuffled(GROUP, deck.slots, deck.joint_key, order, seed.randomisers())
        deck = deck.after_shuffle(pack_ciphertexts(outputs))
    secret = sum(seed.secret_key for seed in SEEDS)
    cards = [CARD_POINTS.index(each.decrypt(secret)) for each in deck.slots]
    for player, seed in enumerate(SEEDS):
        slots = foreign_slots(player)
        deck = deck.after_shares(slots, pack_points(seed.secret_key * a for a, _ in deck.at(slots)))
    opening = open_deck(deck, {player: seed.data for player, seed in enumerate(SEEDS)})
    assert opening.false_shuffles == (1,)
    assert opening.cards == (*cards[:30], *sorted(cards[30:]))


def test_one_seed_opens_the_hand_as_it_was_before_the_burial_and_no_more():
    deck, declarer = dealt(), holder(0)
    hand, skat = list(declarer.hand(deck)), declarer.skat(deck)
    assert open_deck(deck, {0: SEEDS[0].data}).cards == (*hand, *[None] * 22)
    buried = deck.after_burial(0, declarer.bury(CONTEXT, deck, hand[:2])[0])
    opening = open_deck(buried, {0: SEEDS[0].data})
    assert opening.cards == (*hand, *[None] * 20, *skat)
    assert set(opening.buried[0]) == set(hand[:2])


def test_a_point_equals_only_the_same_point():
    assert GROUP.trusted(G.data) == G
    assert G not in (ONE, G.data)


def end(dialling, identity=None):
    randbytes = random.Random(dialling).randbytes
    identity = identity or Identity(randbytes(32))
    return Handshake(DOMAIN, GREETING, identity, b"pw", randbytes, dialling=dialling)


def test_an_offer_must_be_a_new_point_from_the_other_side():
    ours, theirs = end(True), end(False).offer
    order_two, off_curve = (EdwardsPoint(y.to_bytes(32, "little")) for y in (2**255 - 20, 2))
    false = EDWARDS25519.identity, order_two, EdwardsPoint(theirs[1:]) + order_two, off_curve
    spoilt = [b"B" + point.data for point in false]
    for offer in b"A" + theirs[1:], b"B" + ours.offer[1:], theirs[:-1], b"", *spoilt:
        with pytest.raises(NoiseError, match="malformed"):
            ours.take_offer(offer)
    ours.take_offer(theirs)


class Claiming:
    def __init__(self, key, sign):
        self.key, self.sign = key, sign


def key_proven_by(identity):
    ours, theirs = end(True), end(False, identity)
    ours.take_offer(theirs.offer)
    theirs.take_offer(ours.offer)
    theirs.noise.read(ours.noise.write())
    ours.noise.read(theirs.noise.write())
    ours.introduction()
    return ours.take_introduction(theirs.introduction())


def test_an_introduction_must_prove_a_key_that_only_its_owner_can_use():
    anna, bruno = Identity(b"a" * 32), Identity(b"b" * 32)
    assert key_proven_by(anna) == anna.key
    nobody = EDWARDS25519.identity.data
    fits_anything = nobody + bytes(32)
    for false in Claiming(anna.key, bruno.sign), Claiming(nobody, lambda _: fits_anything):
        with pytest.raises(NoiseError, match="did not prove"):
            key_proven_by(false)
    assert not is_signed(anna.key[:-1], b"", anna.sign(b""))


@pytest.mark.parametrize("size", [0, 31, 47, 49])
def test_a_handshake_message_of_another_size_is_named(size):
    with pytest.raises(NoiseError, match="wrong size"):
        Noise(False, bytes(32), b"", b"e" * 32).read(b"m" * size)
