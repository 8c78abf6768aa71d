"""The encrypted deck of one deal, as everybody sees it.

Players are 0, 1 and 2 in the order forehand, middlehand, rearhand. Each commits to a key, and the
32 cards are encrypted under the sum of the three. Each then shuffles. Slots 0 to 29 are now the
hands, and 30 and 31 the skat. Each player publishes a decryption share for the other two hands.
The deck subtracts those, which leaves every hand encrypted under its owner's key alone.

The cards stay in their slots, so every later claim can be proven against the same ciphertexts.
Simply announcing cards and checking them after the deal would catch a revoke too late, and not at
all if the cheat walked away. A burial is a shuffle of the declarer's twelve slots: naming two
slots would tell everyone which cards had come from the skat. In Schieberamsch the buried cards are
handed over to the next player who takes them: encrypted again, under that player's key.

Each step has a `check_` method, which raises `ProofError`. A step that changes the deck also has
an `after_` method, for data that has passed the check.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from .claims import cards_claim, hand_over_claim, key_claim, share_claim, void_claim
from .elgamal import Ciphertext, paired
from .group import Point, ProofError, ProofFault
from .hashing import Context, Domain
from .shuffle import ShuffleClaim

PLAYERS = 3
HAND_SIZE = 10
DECK_SIZE = 32
SKAT_SLOTS = (30, 31)

PLAY_PROOF = "play proof"
HAND_PROOF = "open hand proof"
BURIED_PROOF = "buried cards proof"


def hand_slots(player: int) -> range:
    return range(player * HAND_SIZE, (player + 1) * HAND_SIZE)


def foreign_slots(player: int) -> list[int]:
    return [slot for slot in range(PLAYERS * HAND_SIZE) if slot // HAND_SIZE != player]


def burial_slots(player: int) -> list[int]:
    return [*hand_slots(player), *SKAT_SLOTS]


@dataclass(frozen=True, slots=True)
class Commitment:
    context: Context
    digest: bytes
    key: Point


@dataclass(frozen=True, slots=True)
class Burial:
    """The cards are under the key of the player who has buried."""

    player: int
    twelve: tuple[Ciphertext, ...]
    """The hand as it was dealt, and then the skat as it was found."""
    buried: tuple[Ciphertext, ...]


@dataclass(frozen=True, slots=True)
class Deck:
    commitments: tuple[Commitment, ...] = ()
    stages: tuple[tuple[Ciphertext, ...], ...] = ()
    """The start deck, then the deck after each shuffle."""
    slots: tuple[Ciphertext, ...] = ()
    """The 32 cards now, with the published shares taken off and any burial applied."""
    burials: tuple[Burial, ...] = ()
    """Schieberamsch can have three."""
    played: frozenset[int] = frozenset()

    @property
    def domain(self) -> Domain:
        return self.commitments[0].context.domain

    @property
    def joint_key(self) -> Point:
        return self.domain.group.total(commitment.key for commitment in self.commitments)

    def key(self, player: int) -> Point:
        return self.commitments[player].key

    def at(self, slots: Sequence[int]) -> list[Ciphertext]:
        return [self.slots[slot] for slot in slots]

    def held_slots(self, player: int) -> list[int]:
        return [slot for slot in hand_slots(player) if slot not in self.played]

    def check_commit(self, context: Context, digest: bytes, key: bytes, proof: bytes) -> None:
        points = context.group.require_points(key, 1)
        key_claim(context, digest, points[0]).verify(points, proof)

    def after_commit(self, context: Context, digest: bytes, key: bytes) -> Deck:
        deck = Deck((*self.commitments, Commitment(context, digest, context.group.trusted(key))))
        if len(deck.commitments) < PLAYERS:
            return deck
        joint_key = deck.joint_key
        group, cards = context.group, context.domain.card_points
        hidden = group.public_sums([(1, m), (1, joint_key)] for m in cards)
        start = tuple(Ciphertext(group.base, b) for b in hidden)
        return replace(deck, stages=(start,), slots=start)

    def check_shuffle(self, context: Context, cards: bytes, proof: bytes) -> None:
        outputs = paired(context.group.require_points(cards, 2 * DECK_SIZE))
        ShuffleClaim(context, self.joint_key, self.slots, outputs).verify(proof)

    def after_shuffle(self, cards: bytes) -> Deck:
        outputs = self._ciphertexts(cards)
        return replace(self, stages=(*self.stages, outputs), slots=outputs)

    def check_shares(
        self, context: Context, player: int, slots: Sequence[int], shares: bytes, proof: bytes
    ) -> None:
        points = context.group.require_points(shares, len(slots))
        bases = [each.a for each in self.at(slots)]
        claim, weights = share_claim(context, self.key(player), bases, points)
        weighted = context.group.public_sum(zip(weights, points, strict=True))
        claim.verify([self.key(player), weighted], proof)

    def after_shares(self, slots: Sequence[int], shares: bytes) -> Deck:
        group, before = self.domain.group, self.at(slots)
        pairs = zip(before, group.unpack_points(shares), strict=True)
        rests = group.public_sums([(1, each.b), (-1, share)] for each, share in pairs)
        return self._with(slots, list(map(Ciphertext, [each.a for each in before], rests)))

    def check_burial(self, context: Context, player: int, cards: bytes, proof: bytes) -> None:
        inputs = self.at(burial_slots(player))
        outputs = paired(context.group.require_points(cards, 2 * len(inputs)))
        ShuffleClaim(context, self.key(player), inputs, outputs).verify(proof)

    def after_burial(self, player: int, cards: bytes) -> Deck:
        slots, outputs = burial_slots(player), self._ciphertexts(cards)
        burial = Burial(player, tuple(self.at(slots)), outputs[HAND_SIZE:])
        return replace(self._with(slots, outputs), burials=(*self.burials, burial))

    def burial_by(self, player: int) -> Burial | None:
        return next((each for each in self.burials if each.player == player), None)

    def check_hand_over(self, context: Context, taker: int, cards: bytes, proof: bytes) -> None:
        """By whoever has buried last."""
        old, new = (
            self.at(SKAT_SLOTS),
            paired(context.group.require_points(cards, 2 * len(SKAT_SLOTS))),
        )
        key = self.key(self.burials[-1].player)
        claim, left_sides = hand_over_claim(context, key, self.key(taker), old, new)
        claim.verify(left_sides, proof)

    def after_hand_over(self, cards: bytes) -> Deck:
        return self._with(SKAT_SLOTS, self._ciphertexts(cards))

    def check_play(self, context: Context, player: int, slot: int, card: int, proof: bytes) -> None:
        # The proof alone would pass for a buried card, or for one that was played before.
        if slot not in self.held_slots(player):
            raise ProofError(ProofFault.FOREIGN_SLOT)
        self._check_cards(PLAY_PROOF, context, player, [slot], [card], proof)

    def after_play(self, slot: int) -> Deck:
        return replace(self, played=self.played | {slot})

    def check_void(
        self,
        context: Context,
        player: int,
        slots: Sequence[int],
        allowed: Sequence[int],
        proof: bytes,
    ) -> None:
        claim, left_sides = void_claim(context, self.key(player), self.at(slots), allowed)
        claim.verify(left_sides, proof)

    def check_hand(self, context: Context, player: int, cards: Sequence[int], proof: bytes) -> None:
        self._check_cards(HAND_PROOF, context, player, self.held_slots(player), cards, proof)

    def check_buried(
        self, context: Context, player: int, cards: Sequence[int], proof: bytes
    ) -> None:
        self._check_cards(BURIED_PROOF, context, player, SKAT_SLOTS, cards, proof)

    def shared_skat(self) -> list[int]:
        """The skat, once all three have published their shares of it."""
        return [card_of(self.domain, each.b) for each in self.at(SKAT_SLOTS)]

    def _check_cards(
        self,
        label: str,
        context: Context,
        player: int,
        slots: Sequence[int],
        cards: Sequence[int],
        proof: bytes,
    ) -> None:
        if len(cards) != len(slots) or list(cards) != sorted(set(cards) & set(range(DECK_SIZE))):
            raise ProofError(ProofFault.CARD_LIST, count=len(slots))
        claim, left_sides = cards_claim(label, context, self.key(player), self.at(slots), cards)
        claim.verify(left_sides, proof)

    def _ciphertexts(self, checked: bytes) -> tuple[Ciphertext, ...]:
        return paired(self.domain.group.unpack_points(checked))

    def _with(self, slots: Sequence[int], ciphertexts: Sequence[Ciphertext]) -> Deck:
        changed = list(self.slots)
        for slot, ciphertext in zip(slots, ciphertexts, strict=True):
            changed[slot] = ciphertext
        return replace(self, slots=tuple(changed))


@cache
def _card_numbers(domain: Domain) -> dict[Point, int]:
    return {point: card for card, point in enumerate(domain.card_points)}


def card_of(domain: Domain, point: Point) -> int:
    try:
        return _card_numbers(domain)[point]
    except KeyError:
        raise ProofError(ProofFault.NO_CARD) from None
