"""One player's secrets for one deal, and every proof that they make with them.

The deal key, the shuffle and the burial's order are all hashed from one 32-byte seed. `Seed`
derives the key and the shuffle, and decrypts. `Holder` makes what the `check_` methods of `Deck`
verify. Neither keeps track of the game: a hand is read from the public deck when it is needed.

Drawing each secret separately would mean saving each to disk before it is used. As it is, a peer
that has crashed needs only its seed and the log, and revealing the seed lets anyone open the hand
and repeat the shuffle (reveal.py). That is also why a lasting key would not do: revealing it
would open every later deal.
"""

from collections.abc import Collection, Sequence

from .claims import cards_claim, hand_over_claim, key_claim, share_claim, void_claim
from .deck import (
    BURIED_PROOF,
    DECK_SIZE,
    HAND_PROOF,
    PLAY_PROOF,
    SKAT_SLOTS,
    Deck,
    burial_slots,
    card_of,
)
from .elgamal import Ciphertext, pack_ciphertexts
from .group import Point
from .hashing import Context, RandomBytes
from .shuffle import ShuffleClaim, shuffled


class Seed:
    """All that follows from a seed and the context of its commit entry."""

    def __init__(self, context: Context, seed: bytes) -> None:
        self.context = context
        self.data = seed
        self.commitment = context.digest("seed commitment", seed)
        self.secret_key = context.scalar("deal key", seed)
        self.key = self.secret_key * context.group.base
        self._known: dict[bytes, int] = {}
        self._permutation: list[int] = []

    def permutation(self) -> list[int]:
        if not self._permutation:
            self._permutation = self.context.permutation("permutation", DECK_SIZE, self.data)
        return list(self._permutation)

    def randomisers(self) -> list[int]:
        return self.context.scalars("randomisers", DECK_SIZE, self.data)

    def read(self, ciphertexts: Sequence[Ciphertext]) -> list[int]:
        """Decrypt cards from which the other two players' shares are already taken."""
        domain, cards = self.context.domain, []
        for a, b in ciphertexts:
            if (name := a.data + b.data) not in self._known:
                (point,) = domain.group.secret_sums([[(1, b), (-self.secret_key, a)]])
                self._known[name] = card_of(domain, point)
            cards.append(self._known[name])
        return cards


class Holder:
    def __init__(self, player: int, seed: Seed, random: RandomBytes) -> None:
        self.player = player
        self.seed = seed
        self._random = random

    def hand(self, deck: Deck) -> dict[int, int]:
        """Each card held, with its slot."""
        slots = deck.held_slots(self.player)
        return dict(zip(self.seed.read(deck.at(slots)), slots, strict=True))

    def skat(self, deck: Deck) -> list[int]:
        """For a player who has picked up: the skat, and after the burial the buried cards."""
        return self.seed.read(deck.at(SKAT_SLOTS))

    def prove_key(self) -> bytes:
        seed = self.seed
        claim = key_claim(seed.context, seed.commitment, seed.key)
        return claim.prove([seed.secret_key], self._random)

    def shuffle(self, context: Context, deck: Deck) -> tuple[bytes, bytes]:
        """The shuffled deck and its proof."""
        permutation, randomisers = self.seed.permutation(), self.seed.randomisers()
        return self._shuffle(context, deck.joint_key, deck.slots, permutation, randomisers)

    def share(self, context: Context, deck: Deck, slots: Sequence[int]) -> tuple[bytes, bytes]:
        """The shares of these slots and their proof."""
        bases = [each.a for each in deck.at(slots)]
        shares = context.group.secret_sums([(self.seed.secret_key, base)] for base in bases)
        claim, _ = share_claim(context, self.seed.key, bases, shares)
        proof = claim.prove([self.seed.secret_key], self._random)
        return context.group.published(shares), proof

    def bury(self, context: Context, deck: Deck, cards: Collection[int]) -> tuple[bytes, bytes]:
        """The twelve cards in a new order, with the buried ones last, and the proof."""
        inputs = deck.at(burial_slots(self.player))
        held = self.seed.read(inputs)
        fields = (self.seed.data, bytes(sorted(cards)))
        # A stable sort: the kept cards stay in random order, which hides where each came from.
        order = context.permutation("burial order", len(inputs), *fields)
        order.sort(key=lambda source: held[source] in cards)
        randomisers = context.scalars("burial randomisers", len(inputs), *fields)
        return self._shuffle(context, self.seed.key, inputs, order, randomisers)

    def hand_over(self, context: Context, deck: Deck, taker: int) -> tuple[bytes, bytes]:
        """The cards that we have buried, under the taker's key, and the proof."""
        old, key, seed = deck.at(SKAT_SLOTS), deck.key(taker), self.seed
        fresh = context.scalars("hand over randomisers", len(old), seed.data)
        new = [
            Ciphertext(s * context.group.base, each.decrypt(seed.secret_key) + s * key)
            for each, s in zip(old, fresh, strict=True)
        ]
        claim, _ = hand_over_claim(context, seed.key, key, old, new)
        return pack_ciphertexts(new), claim.prove([seed.secret_key, *fresh], self._random)

    def prove_play(self, context: Context, deck: Deck, slot: int) -> bytes:
        return self._prove_cards(PLAY_PROOF, context, deck.at([slot]))

    def prove_hand(self, context: Context, deck: Deck) -> bytes:
        return self._prove_cards(HAND_PROOF, context, deck.at(deck.held_slots(self.player)))

    def prove_buried(self, context: Context, deck: Deck) -> bytes:
        return self._prove_cards(BURIED_PROOF, context, deck.at(SKAT_SLOTS))

    def prove_void(
        self, context: Context, deck: Deck, slots: Sequence[int], allowed: Sequence[int]
    ) -> bytes:
        cards = self.seed.read(held := deck.at(slots))
        claim, _ = void_claim(context, self.seed.key, held, allowed)
        secrets = [self.seed.secret_key, *(int(card in cards) for card in allowed)]
        return claim.prove(secrets, self._random)

    def _prove_cards(self, label: str, context: Context, held: Sequence[Ciphertext]) -> bytes:
        claim, _ = cards_claim(label, context, self.seed.key, held, sorted(self.seed.read(held)))
        return claim.prove([self.seed.secret_key], self._random)

    def _shuffle(
        self,
        context: Context,
        key: Point,
        inputs: Sequence[Ciphertext],
        permutation: Sequence[int],
        randomisers: Sequence[int],
    ) -> tuple[bytes, bytes]:
        outputs = shuffled(context.group, inputs, key, permutation, randomisers)
        proof = ShuffleClaim(context, key, inputs, outputs).prove(
            permutation, randomisers, self._random
        )
        return context.group.published([point for pair in outputs for point in pair]), proof
