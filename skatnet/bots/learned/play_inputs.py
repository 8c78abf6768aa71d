"""What the card-play network is shown: one seat's knowledge, and nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...rules import BID_VALUES, Game, RuleSet
from ...rules.scoring import TRICKS
from .masks import (
    BEATEN_BY,
    BIT,
    GAMES,
    GRAND,
    GROUP_OF_SLOT,
    NULL,
    PACK,
    POINTS,
    SLOTS,
    Array,
    bits,
    masters,
)
from .network import Inputs, evaluate, inputs

EARLY_TRICKS = 4
"""In a game with trumps, each side has a network of its own for these. The card network learned
from how whole games ended; those have seen several cards tried in the same deal, and so rank them
more surely."""
_BID_STEPS = (18, 22, 27, 40)
_SUIT_BASES = {game: game.base(RuleSet.TOURNAMENT) for game in Game if game.trump_suit is not None}


def _hinted_cards(game: int, value: int) -> int:
    """A player who bid up to 20 and no further probably holds hearts."""
    suits = [each for each, base in _SUIT_BASES.items() if value and value % base == 0]
    return int(BIT[game, list(suits[0].trumps[4:])].sum()) if len(suits) == 1 else 0


_HINTS = np.zeros((len(GAMES), BID_VALUES[-1] + 1), np.int64)
_HINTS[:, :60] = [[_hinted_cards(game, value) for value in range(60)] for game in range(len(GAMES))]


def rounded(said: Sequence[int]) -> tuple[int, ...]:
    """Down to what `bid_facts` tells apart."""
    return 0, *(max(step for step in (0, *_BID_STEPS) if step <= each) for each in said[1:])


def bid_facts(said: Array) -> Array:
    """How high each of the other two went."""
    steps: Array = said[:, 1:, None] >= np.array(_BID_STEPS)
    return steps.reshape(len(said), 2 * len(_BID_STEPS))


def _by_shipped_weights(network: str, given: Inputs) -> Array:
    return evaluate(network, given)[:, :, 0]


@dataclass(frozen=True, slots=True)
class Knowledge:
    """One row for each position. Columns of three are: this seat, the next, the one after."""

    game: Array
    is_hand: Array
    declarer: Array
    hand: Array
    buried: Array
    played: Array
    void: Array
    led: Array
    discarded: Array
    trick: Array
    """The slots of the first and second card on the table, or -1."""
    points: Array
    """Card points in tricks; for a declarer's own seat, also those buried."""
    said: Array
    """The highest value that each has bid or held."""

    @property
    def legal(self) -> Array:
        following = np.where(self.trick[:, 0] >= 0, self.hand & GROUP_OF_SLOT[self.trick[:, 0]], 0)
        return np.where(following != 0, following, self.hand)

    @property
    def networks(self) -> dict[str, Array]:
        """For each network that rates cards, the positions that are its own."""
        is_early = (self.game != NULL) & (np.bitwise_count(self.hand) > TRICKS - EARLY_TRICKS)
        declares = self.declarer == 0
        return {"attack": is_early & declares, "defence": is_early & ~declares, "policy": ~is_early}

    def ratings(
        self,
        wanted: Array | bool = True,
        rate: Callable[[str, Inputs], Array] = _by_shipped_weights,
        *,
        with_openings: bool = True,
    ) -> Array:
        """For each position and slot. Where they are not `wanted`, all legal cards get 0."""
        legal, figures = self.legal, np.zeros((len(self.game), SLOTS), np.float32)
        if (has_choice := (np.bitwise_count(legal) > 1) & wanted).any():
            given, networks = self.inputs(), self.networks if with_openings else {"policy": True}
            for network, is_its_own in networks.items():
                if len(rows := np.flatnonzero(is_its_own & has_choice)):
                    figures[rows] = rate(network, given[rows])
        return np.where(bits(legal), figures, -np.inf)

    def inputs(self) -> Inputs:
        game, hand, legal = self.game, self.hand, self.legal
        on_table = np.where(self.trick >= 0, np.int64(1) << np.maximum(self.trick, 0), 0)
        unseen = PACK[game] & ~(hand | self.buried | self.played.sum(axis=1))
        count = (self.trick >= 0).sum(axis=1)
        second_holds = (BEATEN_BY[game, self.trick[:, 0]] & on_table[:, 1]) != 0
        best = np.where(second_holds, self.trick[:, 1], self.trick[:, 0])
        beaters = np.where(count > 0, BEATEN_BY[game, best], 0)
        holder = np.where(count == 0, -1, np.where((count == 2) & ~second_holds, 1, 2))
        roles = self.declarer[:, None] == np.arange(3)
        hints = np.where(roles, 0, _HINTS[game[:, None], self.said])
        planes = [hand, legal, legal & beaters, masters(hand, unseen), self.buried]
        planes += [unseen & ~self.void[:, 1], unseen & ~self.void[:, 2], *self.played.T]
        planes += [
            on_table[:, 0],
            on_table[:, 1],
            self.led,
            self.discarded,
            hints[:, 1],
            hints[:, 2],
        ]

        counts = game != NULL
        declarer_points = (self.points * roles).sum(axis=1) * counts
        defender_points = (self.points * ~roles).sum(axis=1) * counts
        at_stake = (POINTS[game[:, None], self.trick] * (self.trick >= 0)).sum(axis=1) * counts
        facts = [game == GRAND, game == NULL, self.is_hand, roles, count[:, None] == np.arange(3)]
        facts += [holder == self.declarer, (holder > 0) & (holder != self.declarer)]
        facts += [(unseen & beaters) == 0, np.bitwise_count(hand) / 5, bid_facts(self.said)]
        facts += [declarer_points / 30, defender_points / 30, at_stake / 10]
        facts += [declarer_points > 60, defender_points >= 60, defender_points > 30]
        facts += [declarer_points + at_stake > 49, defender_points + at_stake > 48]
        return inputs(planes, facts)
