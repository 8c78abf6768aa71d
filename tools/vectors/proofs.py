"""Each proof of one deal, with the values on the way, and the cheat that it prevents."""

from collections.abc import Sequence

from skatnet.crypto import claims
from skatnet.crypto.deck import (
    BURIED_PROOF,
    HAND_PROOF,
    PLAY_PROOF,
    SKAT_SLOTS,
    Deck,
    burial_slots,
    foreign_slots,
)
from skatnet.crypto.elgamal import Ciphertext, pack_ciphertexts, paired
from skatnet.crypto.group import Point, pack_points
from skatnet.crypto.hashing import Context, Domain
from skatnet.crypto.holder import Holder, Seed
from skatnet.crypto.shuffle import ShuffleClaim, shuffled
from skatnet.crypto.sigma import Equations
from skatnet.protocol import DOMAIN

from .common import Json, fixed

FIELDS = {
    "hex": "all bytes are hex; points, scalars and ciphertexts stand end to end, as on the wire",
    "fresh": "what the provers here got each time they drew 32 random bytes",
    "seeds": "for each player, what follows from the seed and the context of his commit",
    "label": "which proof it is",
    "context": "match, attempt, seat and head",
    "key": "the prover's key; in a shuffle of 32, the joint key",
    "commitment": "key proof: the commitment to the seed",
    "ciphertexts": "those that the proof speaks of; in a shuffle, the inputs",
    "outputs": "shuffle proof: the new ciphertexts",
    "taker": "hand over proof: the key that its outputs are encrypted for",
    "shares": "share proof: D for each ciphertext",
    "cards": "the card numbers claimed; in a void proof, the list W",
    "proof": "as sent",
    "steps": "the verifier's values: weights (t or u), left sides Y, commitments T, challenge h",
    "reason": "why the proof must be refused",
    "error": "part of skatnet's own wording of the refusal; informative",
}
FRESH = fixed("fresh")


def _fresh(size: int) -> bytes:
    return FRESH


def _context(domain: Domain, step: str, player: int) -> Context:
    return Context(domain, fixed("match"), 1, player, fixed(f"{step} {player}"))


def _context_json(at: Context) -> Json:
    return {"match": at.match.hex(), "attempt": at.attempt, "seat": at.seat, "head": at.head.hex()}


def _case(
    claim: Equations,
    left: Sequence[Point],
    proof: bytes,
    weights: Sequence[int] = (),
    **given: object,
) -> Json:
    size = 2 + max(index for terms in claim.equations for index, _ in terms)
    group = claim.context.group
    h, *z = group.require_scalars(proof[-32 * size :], size)
    commitments = [right - h * y for right, y in zip(claim.evaluate(z), left, strict=True)]
    return {
        "label": claim.label,
        "context": _context_json(claim.context),
        "key": given.pop("key", left[0].data.hex()),
        **given,
        "proof": proof.hex(),
        "steps": {
            "weights": group.pack_scalars(weights).hex(),
            "left_sides": pack_points(left).hex(),
            "commitments": pack_points(commitments).hex(),
            "challenge": group.pack_scalars([claim.challenge(commitments)]).hex(),
        },
    }


def _hex(ciphertexts: Sequence[Ciphertext]) -> str:
    return pack_ciphertexts(ciphertexts).hex()


def _shuffle(at: Context, key: Point, inputs: list[Ciphertext], cards: bytes, proof: bytes) -> Json:
    shuffle, n = ShuffleClaim(at, key, inputs, paired(at.group.unpack_points(cards))), len(inputs)
    points = at.group.unpack_points(proof[: len(cards)])
    c, f = points[:n], points[n:]
    given = {"key": key.data.hex(), "ciphertexts": _hex(inputs), "outputs": cards.hex()}
    return _case(shuffle.claim(c, f), shuffle.left_sides(c, f), proof, shuffle.weights(c), **given)


def _share(at: Context, seed: Seed, held: list[Ciphertext], lie: int = 0) -> Json:
    shares = [seed.secret_key * each.a for each in held]
    shares[0] += lie * at.group.base
    claim, t = claims.share_claim(at, seed.key, [each.a for each in held], shares)
    proof, left = (
        claim.prove([seed.secret_key], _fresh),
        [seed.key, at.group.public_sum(zip(t, shares, strict=True))],
    )
    return _case(claim, left, proof, t, ciphertexts=_hex(held), shares=pack_points(shares).hex())


def _cards(label: str, seed: Seed, held: list[Ciphertext], cards: list[int]) -> Json:
    claim, left = claims.cards_claim(
        label, _context(seed.context.domain, label, 0), seed.key, held, cards
    )
    return _case(
        claim, left, claim.prove([seed.secret_key], _fresh), ciphertexts=_hex(held), cards=cards
    )


def _void(seed: Seed, held: list[Ciphertext], allowed: list[int]) -> Json:
    claim, left = claims.void_claim(
        _context(seed.context.domain, "void", 0), seed.key, held, allowed
    )
    secrets = [seed.secret_key, *(int(card in seed.read(held)) for card in allowed)]
    return _case(claim, left, claim.prove(secrets, _fresh), ciphertexts=_hex(held), cards=allowed)


def _dealt(holders: list[Holder], accepted: list[Json]) -> Deck:
    """Deals and lets forehand pick up and bury. Each of his proofs joins `accepted`."""
    deck, seed = Deck(), holders[0].seed
    claim = claims.key_claim(seed.context, seed.commitment, seed.key)
    proof = holders[0].prove_key()
    accepted.append(_case(claim, [seed.key], proof, commitment=seed.commitment.hex()))
    for each in holders:
        deck = deck.after_commit(each.seed.context, each.seed.commitment, each.seed.key.data)
    for each in holders:
        at = _context(seed.context.domain, "shuffle", each.player)
        cards, proof = each.shuffle(at, deck)
        if each.player == 0:
            accepted.append(_shuffle(at, deck.joint_key, list(deck.slots), cards, proof))
        deck = deck.after_shuffle(cards)
    accepted.append(
        _share(_context(seed.context.domain, "share", 0), seed, deck.at(foreign_slots(0)))
    )
    for each in holders:
        slots = [*foreign_slots(each.player), *(SKAT_SLOTS if each.player else ())]
        deck = deck.after_shares(
            slots, each.share(_context(seed.context.domain, "share", each.player), deck, slots)[0]
        )
    at, inputs = _context(seed.context.domain, "bury", 0), deck.at(burial_slots(0))
    cards, proof = holders[0].bury(at, deck, seed.read(inputs[:2]))
    accepted.append(_shuffle(at, seed.key, inputs, cards, proof))
    return deck.after_burial(0, cards)


def _doubled_card(seed: Seed, inputs: list[Ciphertext]) -> Json:
    at, order = _context(seed.context.domain, "bury", 0), list(range(len(inputs)))
    randomisers = at.scalars("example", len(inputs))
    outputs = shuffled(at.group, inputs, seed.key, [1, *order[1:]], randomisers)
    proof = ShuffleClaim(at, seed.key, inputs, outputs).prove(order, randomisers, _fresh)
    return _shuffle(at, seed.key, inputs, pack_ciphertexts(outputs), proof)


def _refused(seed: Seed, deck: Deck, key: Json, play: Json) -> list[Json]:
    hand, buried = deck.at(range(10)), deck.at(SKAT_SLOTS)
    held, gone = sorted(seed.read(hand)), sorted(seed.read(buried))
    proof, at, group = bytes.fromhex(play["proof"]), play["context"], seed.context.group
    large = proof[:32] + group.order.to_bytes(32, "little")
    moved = {"match": fixed("other").hex(), "attempt": 2, "seat": 1, "head": fixed("other").hex()}
    failing = {
        "a key whose secret the prover does not know": {
            **key,
            "key": (seed.key + group.base).data.hex(),
        },
        "another commitment": {**key, "commitment": fixed("other").hex()},
        "a doubled card": _doubled_card(seed, hand + buried),
        "a false share": _share(_context(seed.context.domain, "share", 0), seed, buried, lie=1),
        "a card that is not held": _cards(PLAY_PROOF, seed, hand[:1], gone[:1]),
        "a revoke: a held card is outside W": _void(seed, hand, sorted({*range(32)} - {held[0]})),
        "a false open hand": _cards(HAND_PROOF, seed, hand, sorted(held[1:] + gone[:1])),
        "false buried cards": _cards(BURIED_PROOF, seed, buried, held[:2]),
        "a proof made under another label": {**play, "label": HAND_PROOF},
        **{
            f"a proof from another {name}": {**play, "context": {**at, name: value}}
            for name, value in moved.items()
        },
    }
    cases = [
        *((reason, case, "proof fails") for reason, case in failing.items()),
        ("falling order", _cards(HAND_PROOF, seed, hand, held[::-1]), "rising order"),
        ("the identity as a key", {**key, "key": group.identity.data.hex()}, "not in the group"),
        ("q in place of z", {**play, "proof": large.hex()}, "not below"),
        ("a scalar too few", {**play, "proof": proof[:32].hex()}, "expected 2 scalars"),
    ]
    return [
        {"reason": reason, **{k: v for k, v in case.items() if k != "steps"}, "error": error}
        for reason, case, error in cases
    ]


def _handed_over(seeds: list[Seed], deck: Deck, taker: int) -> Json:
    """The case says that player 1 takes the skat, whoever it was really encrypted for."""
    seed, old = seeds[0], deck.at(SKAT_SLOTS)
    at = _context(seed.context.domain, "hand over", 0)
    cards, proof = Holder(0, seed, _fresh).hand_over(at, deck, taker)
    new = paired(at.group.unpack_points(cards))
    claim, left = claims.hand_over_claim(at, seed.key, seeds[1].key, old, new)
    given = {"taker": seeds[1].key.data.hex(), "ciphertexts": _hex(old), "outputs": cards.hex()}
    return _case(claim, left, proof, **given)


def _seed(seed: Seed) -> Json:
    return {
        "context": _context_json(seed.context),
        "seed": seed.data.hex(),
        "commitment": seed.commitment.hex(),
        "secret_key": seed.context.group.pack_scalars([seed.secret_key]).hex(),
        "key": seed.key.data.hex(),
        "permutation": seed.permutation(),
        "randomisers": seed.context.group.pack_scalars(seed.randomisers()).hex(),
    }


def build() -> Json:
    seeds = [
        Seed(_context(DOMAIN, "commit", player), fixed(f"seed {player}")) for player in range(3)
    ]
    accepted: list[Json] = []
    deck = _dealt([Holder(player, seed, _fresh) for player, seed in enumerate(seeds)], accepted)
    seed, hand, buried = seeds[0], deck.at(range(10)), deck.at(SKAT_SLOTS)
    play = _cards(PLAY_PROOF, seed, hand[:1], seed.read(hand[:1]))
    accepted += [
        play,
        _void(seed, hand, sorted({*seed.read(hand), *range(8, 20)})),
        _cards(HAND_PROOF, seed, hand, sorted(seed.read(hand))),
        _cards(HAND_PROOF, seed, [], []),
        _cards(BURIED_PROOF, seed, buried, sorted(seed.read(buried))),
    ]
    refused = _refused(seed, deck, accepted[0], play)
    accepted.append(_handed_over(seeds, deck, 1))
    why = {"reason": "the cards are encrypted for the third player", "error": "handed over"}
    refused.append(_handed_over(seeds, deck, 2) | why)
    return {
        "about": "The proofs of 05-hidden-cards.md, all made by player 0 of one deal.",
        "fields": FIELDS,
        "fresh": FRESH.hex(),
        "seeds": [_seed(each) for each in seeds],
        "accepted": accepted,
        "refused": refused,
    }
