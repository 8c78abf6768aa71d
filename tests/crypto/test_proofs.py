import random

import pytest

from skatnet.crypto.claims import cards_claim, void_claim
from skatnet.crypto.elgamal import Ciphertext
from skatnet.crypto.group import ProofError
from skatnet.crypto.hashing import Context
from skatnet.crypto.shuffle import ShuffleClaim, shuffled
from skatnet.protocol import DOMAIN

GROUP, CARD_POINTS = DOMAIN.group, DOMAIN.card_points
G, IDENTITY = GROUP.base, GROUP.identity
CONTEXT = Context(DOMAIN, bytes(32), 1, 0, bytes(32))
SECRET = CONTEXT.scalar("test key")
KEY = SECRET * G
RANDOM = random.Random(0).randbytes


def encrypted(card, randomiser):
    return Ciphertext(randomiser * G, CARD_POINTS[card] + randomiser * KEY)


HAND = [encrypted(0, 11), encrypted(1, 12)]


@pytest.mark.parametrize("source", [RANDOM, bytes], ids=["random", "all zeros"])
def test_the_nonces_inside_proofs_all_differ(source):
    nonces = []
    for allowed in range(8), range(9):
        secrets = [SECRET, *(int(card < 2) for card in allowed)]
        claim, left_sides = void_claim(CONTEXT, KEY, HAND, allowed)
        proof = claim.prove(secrets, source)
        claim.verify(left_sides, proof)
        h, *z = GROUP.require_scalars(proof, 1 + len(secrets))
        nonces += [(z_m - h * w) % GROUP.order for z_m, w in zip(z, secrets, strict=True)]
    assert len(set(nonces)) == len(nonces) == 19


def test_the_same_claim_is_proven_afresh_each_time():
    claim, _ = cards_claim("test", CONTEXT, KEY, HAND, [0, 1])
    assert claim.prove([SECRET], RANDOM) != claim.prove([SECRET], RANDOM)


@pytest.mark.parametrize(
    ("held", "cards"),
    [([], []), ([encrypted(0, 5), encrypted(1, -5)], [0, 1])],
    ids=["empty hand", "randomisers cancel"],
)
def test_a_sum_that_is_the_identity_can_be_proven(held, cards):
    claim, left_sides = cards_claim("test", CONTEXT, KEY, held, cards)
    claim.verify(left_sides, claim.prove([SECRET], RANDOM))
    with pytest.raises(ProofError):
        claim.verify(left_sides, bytes(64))


def test_a_proof_holds_under_its_own_label_only():
    one, _ = cards_claim("one", CONTEXT, KEY, HAND, [0, 1])
    other, left_sides = cards_claim("other", CONTEXT, KEY, HAND, [0, 1])
    with pytest.raises(ProofError):
        other.verify(left_sides, one.prove([SECRET], RANDOM))


def test_every_part_of_a_shuffle_proof_is_checked():
    inputs, order, randomisers = [*HAND, encrypted(2, 13)], [2, 0, 1], [3, 0, 5]
    shuffle = ShuffleClaim(CONTEXT, KEY, inputs, shuffled(GROUP, inputs, KEY, order, randomisers))
    proof = shuffle.prove(order, randomisers, RANDOM)
    shuffle.verify(proof)
    size = GROUP.point_size
    for start in (*range(0, 6 * size, size), *range(6 * size, len(proof), 32)):
        other = G.data if start < 6 * size else GROUP.pack_scalars([0])
        with pytest.raises(ProofError, match="fails"):
            shuffle.verify(proof[:start] + other + proof[start + len(other) :])
    for wrong_size in b"", proof[:-32], proof + bytes(32):
        with pytest.raises(ProofError, match="expected"):
            shuffle.verify(wrong_size)
