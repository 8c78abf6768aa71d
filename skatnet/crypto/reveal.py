"""Opening a finished deal with the seeds that its players have sent.

A seed is true if it gives the commitment and the key that its player published at the start.
With a true seed, that player's shuffle is repeated and compared with the one in the log. If all
three match, the deal is just the three permutations applied in turn, and no hand need be decrypted.
Otherwise each true seed decrypts its own player's slots, and the rest stay unknown.

The permutations alone cannot be trusted: a shuffle proof shows that some permutation was used,
not that it was the seed's. Nor can we insist on all three seeds, since a loser could hold theirs
back. So the score never depends on this module. The record does, and a leaver's charge.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .deck import DECK_SIZE, PLAYERS, SKAT_SLOTS, Deck, hand_slots
from .group import pack_points
from .holder import Seed


@dataclass(frozen=True, slots=True)
class Opening:
    cards: tuple[int | None, ...]
    """The deal by slot; None where a seed is missing or false."""
    buried: dict[int, tuple[int, ...]]
    """By player, for those with a true seed."""
    false_seeds: tuple[int, ...]
    false_shuffles: tuple[int, ...]
    """Players whose shuffle, though a proven one, is not the one that they committed to."""


def true_seed(deck: Deck, player: int, data: bytes) -> Seed | None:
    commitment = deck.commitments[player]
    seed = Seed(commitment.context, data)
    return seed if seed.commitment == commitment.digest and seed.key == commitment.key else None


def open_deck(deck: Deck, sent: Mapping[int, bytes], own: int | None = None) -> Opening:
    """`sent` maps players to seeds. A peer need not repeat the shuffle of its `own` player."""
    seeds = {p: seed for p, data in sent.items() if (seed := true_seed(deck, p, data))}

    has_all = len(seeds) == PLAYERS
    joint_secret = sum(seed.secret_key for seed in seeds.values()) if has_all else None
    false_shuffles = tuple(
        p
        for p in sorted(seeds.keys() - {own})
        if not _shuffled_as_committed(deck, p, seeds[p], joint_secret)
    )
    cards = _replayed(seeds) if has_all and not false_shuffles else _decrypted(deck, seeds)
    if has_all and not deck.burials:
        hands = cards[: SKAT_SLOTS[0]]
        cards = [*hands, *(card for card in range(DECK_SIZE) if card not in hands)]
    return Opening(
        tuple(cards),
        {
            b.player: tuple(seeds[b.player].read(b.buried))
            for b in deck.burials
            if b.player in seeds
        },
        tuple(sorted(sent.keys() - seeds.keys())),
        false_shuffles,
    )


def _replayed(seeds: Mapping[int, Seed]) -> list[int | None]:
    """Once all shuffles are known to follow from their seeds, nothing need be decrypted."""
    cards: list[int | None] = list(range(DECK_SIZE))
    for player in range(PLAYERS):
        cards = [cards[source] for source in seeds[player].permutation()]
    return cards


def _decrypted(deck: Deck, seeds: Mapping[int, Seed]) -> list[int | None]:
    cards: list[int | None] = [None] * DECK_SIZE
    for player, seed in seeds.items():
        burial, slots = deck.burial_by(player), list(hand_slots(player))
        dealt = deck.at(slots) if burial is None else burial.twelve
        # Only the first to take the skat has found it as it was dealt.
        slots += SKAT_SLOTS if burial in deck.burials[:1] else ()
        for slot, card in zip(slots, seed.read(dealt), strict=False):
            cards[slot] = card
    return cards


def _shuffled_as_committed(deck: Deck, player: int, seed: Seed, joint_secret: int | None) -> bool:
    """The B alone settle it. The shuffle is proven, so if they fitted another order too, its
    maker would know the difference of two card points as a multiple of the key."""
    inputs, outputs, key = deck.stages[player], deck.stages[player + 1], deck.joint_key
    group = seed.context.group
    # With every key known, ρ·K is a multiple of G, which is quicker.
    factor, point = (1, key) if joint_secret is None else (joint_secret, group.base)
    moves = zip(seed.permutation(), seed.randomisers(), strict=True)
    due = group.public_sums([(1, inputs[source].b), (rho * factor, point)] for source, rho in moves)
    return pack_points(due) == pack_points([each.b for each in outputs])
