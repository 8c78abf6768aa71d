"""Many games of card play in step, for training and for playouts."""

from dataclasses import dataclass

import numpy as np

from .masks import BEATEN_BY, GROUP_OF_SLOT, NULL, PACK, POINTS, Array, points_of
from .play_inputs import Knowledge
from .prospects import FIRST_WIN, OUTCOME_LIMITS, OUTCOMES


@dataclass(frozen=True)
class Deals:
    """At the first lead. Columns are forehand, middlehand and rearhand."""

    game: Array
    declarer: Array
    is_hand: Array
    hands: Array
    skat: Array
    said: Array


def around(columns: Array, first: Array) -> Array:
    """Each row's three columns, starting with the given one."""
    turned: Array = np.take_along_axis(columns, (first[:, None] + np.arange(3)) % 3, axis=1)
    return turned


class Games:
    def __init__(self, deals: Deals) -> None:
        count = len(deals.game)
        self.deals, self.rows = deals, np.arange(count)
        self.hands = deals.hands.copy()
        self.played, self.void, self.points = (np.zeros((count, 3), np.int64) for _ in range(3))
        self.led, self.discarded, self.mover = (np.zeros(count, np.int64) for _ in range(3))
        self.trick = np.full((count, 2), -1)
        self.cards_played = 0
        self.declarer_tricks = np.zeros(count, int)
        self.clean_tricks = np.zeros(count, int)
        """Before the declarer's first."""
        self.skat_points = points_of(deals.game, deals.skat)

    @property
    def undecided(self) -> Array:
        is_open: Array = (self.deals.game != NULL) | (self.declarer_tricks == 0)
        return is_open

    def knowledge(self) -> Knowledge:
        deals, mover = self.deals, self.mover
        knows_skat = (mover == deals.declarer) & ~deals.is_hand
        points = around(self.points, mover)
        points[:, 0] += self.skat_points * knows_skat
        return Knowledge(
            deals.game,
            deals.is_hand,
            (deals.declarer - mover) % 3,
            self.hands[self.rows, mover],
            deals.skat * knows_skat,
            around(self.played, mover),
            around(self.void, mover),
            self.led,
            self.discarded,
            self.trick,
            points,
            around(deals.said, mover),
        )

    def play(self, slots: Array) -> None:
        rows, mover, game, place = self.rows, self.mover, self.deals.game, self.cards_played % 3
        card = np.int64(1) << slots
        self.hands[rows, mover] &= ~card
        self.played[rows, mover] |= card
        self.cards_played += 1
        if place == 0:
            self.led = self.led | card
        else:
            suit = GROUP_OF_SLOT[self.trick[:, 0]] & PACK[game]
            self.void[rows, mover] |= np.where(card & suit, 0, suit)
            self.discarded = self.discarded | (card & ~suit)
        if place < 2:
            self.trick = self.trick.copy()
            self.trick[:, place] = slots
            self.mover = (mover + 1) % 3
            return
        first, second = self.trick.T
        second_holds = (BEATEN_BY[game, first] >> second) & 1
        third_holds = (BEATEN_BY[game, np.where(second_holds, second, first)] >> slots) & 1
        self.mover = (mover + 1 + np.where(third_holds, 2, second_holds)) % 3
        self.points[rows, self.mover] += (
            POINTS[game, first] + POINTS[game, second] + POINTS[game, slots]
        )
        self.declarer_tricks += self.mover == self.deals.declarer
        self.clean_tricks += self.declarer_tricks == 0
        self.trick = np.full_like(self.trick, -1)

    @property
    def declarer_points(self) -> Array:
        return self.points[self.rows, self.deals.declarer] + self.skat_points

    def outcomes(self) -> Array:
        by_points = np.searchsorted(OUTCOME_LIMITS, self.declarer_points, side="right")
        trump_games = np.where(self.declarer_tricks == 10, OUTCOMES - 1, by_points)
        return np.where(
            self.deals.game == NULL, FIRST_WIN - (self.declarer_tricks > 0), trump_games
        )
