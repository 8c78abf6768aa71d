"""How a suit game or Grand ends with open cards, quickly enough for training.

It is the search of skatnet/bots/solver.py, compiled by numba and on the masks of learned/masks.py.
A search asks whether the declarer takes a number of points, and answers with a bound that may go
further than the question. Those bounds are remembered for the positions between tricks.
"""

import numpy as np
from numba import int64, njit
from numba.core.types import UniTuple
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from skatnet.bots.learned.masks import (
    BEATEN_BY,
    GROUP_OF_SLOT,
    NULL,
    POINTS,
    SLOTS,
    TRUMPS,
    Array,
)

State = tuple[int, ...]
"""The three hands, the declarer, the cards on the table, their suit, the slot that holds the trick,
who played it, and the points still at stake. Seats count from the one that is to move."""

# A slot means the same in every game but Null.
_POINTS = np.delete(POINTS, NULL, axis=0).max(axis=0)
_BEATEN_BY = np.bitwise_or.reduce(np.delete(BEATEN_BY, NULL, axis=0))
_BYTE_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1
_BYTE_POINTS = _POINTS.reshape(-1, 8) @ _BYTE_BITS.T
_BYTE_COUNTS = _BYTE_BITS.sum(axis=1)
_SEAT = np.arange(6) % 3

_BYTES = SLOTS // 8
_KEYS, _ENTRIES = 256 * _BYTES, 1 << 16
"""The memory is one array: a key for each value of each byte, and then the known positions."""
_RANDOM = np.random.default_rng(0).integers(1 << 62, size=(SLOTS + 1, 3, _POINTS.max() + 1))
_inlined = njit(forceinline=True, _nrt=False)


@_inlined
def _points(cards: int) -> int:
    total = 0
    for byte in range(_BYTES):
        total += _BYTE_POINTS[byte, cards >> 8 * byte & 255]
    return total


@_inlined
def _count(cards: int) -> int:
    total = 0
    for byte in range(_BYTES):
        total += _BYTE_COUNTS[cards >> 8 * byte & 255]
    return total


@_inlined
def _legal(hand: int, suit: int) -> int:
    return hand & suit if hand & suit else hand


@_inlined
def _top_trumps(held: int, others: int) -> int:
    rivals = others & TRUMPS
    return held & TRUMPS & ((rivals & -rivals) - 1)


@_inlined
def _neighbours(slot: int, others: int) -> int:
    """The slots of its suit that no card of `others` separates from it."""
    higher, lower = others & ((1 << slot) - 1), others >> slot << slot
    too_high = (1 << 64 - leading_zeros(higher)) - 1
    return GROUP_OF_SLOT[slot] & ~too_high & ((lower & -lower) - 1)


@_inlined
def _lead_promise(slot: int, second: int, third: int, declarer: int) -> int:
    """Winners first, and leads that leave few answers."""
    suit, beaters = GROUP_OF_SLOT[slot], _BEATEN_BY[slot]
    second, third = _legal(second, suit), _legal(third, suit)
    if declarer == 0:
        holds = not (second | third) & beaters
    else:
        theirs, partners = (second, third) if declarer == 1 else (third, second)
        threats = theirs & beaters
        best = trailing_zeros(threats & TRUMPS or threats)
        holds = not threats or partners & _BEATEN_BY[best] != 0
    return (24 + _POINTS[slot] if holds else -_POINTS[slot]) - 3 * _count(second) * _count(third)


@_inlined
def _answer_promise(slot: int, best: int, is_ours: bool, last: int, last_is_ours: bool) -> int:
    """Points into our own tricks, and none into theirs. `last` is what may yet be played."""
    if _BEATEN_BY[best] >> slot & 1:
        best, is_ours = slot, True
    if last & _BEATEN_BY[best]:
        is_ours = last_is_ours
    worth = _POINTS[slot] if is_ours else -_POINTS[slot]
    return 200 * is_ours + 8 * worth + (slot & 7) - (24 if slot >> 3 == 4 else 0)


@_inlined
def _played(state: State, slot: int) -> tuple[State, int]:
    """The state after that card, and the points that it brings the declarer."""
    hand, second, third, declarer, table, suit, best, holder, stake = state
    card = 1 << slot
    best, holder = (slot, 0) if not table or _BEATEN_BY[best] & card else (best, holder)
    hands, mover, won = (hand ^ card, second, third), 1, 0
    if table & (table - 1):
        points = _points(table | card)
        mover, won = holder, points if holder == declarer else 0
        table, suit, stake = 0, 0, stake - points
    else:
        table, suit = table | card, suit or GROUP_OF_SLOT[slot]
    hand, second, third = hands[mover], hands[_SEAT[mover + 1]], hands[_SEAT[mover + 2]]
    declarer, holder = _SEAT[declarer - mover + 3], _SEAT[holder - mover + 3]
    return (hand, second, third, declarer, table, suit, best, holder, stake), won


@njit(int64(int64[::1], UniTuple(int64, 9), int64), _nrt=False)
def _search(memory: Array, state: State, goal: int) -> int:
    """A bound on the declarer's further points: a lower one if it reaches `goal`, else an upper."""
    hand, second, third, declarer, table, suit, best, holder, stake = state
    alive, favourite, key, least, most = hand | second | third, SLOTS, 0, 0, stake
    if not table:
        if goal <= 0 or goal > stake:
            return 0 if goal <= 0 else stake
        key = _RANDOM[SLOTS, declarer, 0]
        for byte in range(_BYTES):
            key ^= memory[256 * byte + (alive >> 8 * byte & 255)]
        entry = memory[_KEYS + (key & _ENTRIES - 1)]
        if entry >> 20 == key >> 20:
            favourite, least, most = entry >> 14 & 63, entry >> 7 & 127, entry & 127
        else:
            own = hand if declarer == 0 else second if declarer == 1 else third
            least = _points(_top_trumps(own, alive ^ own))
            most = stake - _points(_top_trumps(alive ^ own, own))
        if goal <= least or goal > most:
            return least if goal <= least else most

    # With `sign`, both sides look for the highest value.
    is_last, sign = table & (table - 1) != 0, 1 if declarer == 0 else -1
    enough, is_ours = goal if declarer == 0 else 1 - goal, declarer != 0 and holder != declarer
    left, last = _legal(hand, suit), 0 if is_last else _legal(second, suit)
    bound, slot = -1000, 0
    while left and bound < enough:
        slot = favourite if left >> favourite & 1 else trailing_zeros(left)
        rest, highest = left if slot != favourite and left & (left - 1) else 0, -1000
        while rest:
            each = trailing_zeros(rest)
            rest &= rest - 1
            if table:
                promise = _answer_promise(each, best, is_ours, last, declarer == 2)
            else:
                promise = _lead_promise(each, second, third, declarer)
            if promise > highest:
                slot, highest = each, promise

        after, won = _played(state, slot)
        value = sign * (won + _search(memory, after, goal - won))
        bound, left = max(bound, value), left ^ 1 << slot

        # A neighbour in the same hand can do better only by the difference of their points.
        rest = left & _neighbours(slot, second | third | table) if value < enough else 0
        while rest:
            each = trailing_zeros(rest)
            rest &= rest - 1
            hope = value + abs(_POINTS[each] - _POINTS[slot])
            if hope < enough:
                bound, left = max(bound, hope), left ^ 1 << each

    bound *= sign
    if not table:
        least, most = (bound, most) if bound >= goal else (least, bound)
        favourite = slot if sign * bound >= enough else favourite
        entry = key >> 20 << 20 | favourite << 14 | least << 7 | most
        memory[_KEYS + (key & _ENTRIES - 1)] = entry
    return bound


@njit
def _set_keys(memory: Array, hands: Array) -> None:
    """Positions share a key, in any deal, if each seat has cards of the same order and points."""
    for byte in range(_BYTES):
        for cards in range(128):
            key, rank, rest = 0, 8 * byte, cards << 8 * byte
            while rest:
                slot, card = trailing_zeros(rest), rest & -rest
                seat = 0 if hands[0] & card else 1 if hands[1] & card else 2
                key, rank, rest = key ^ _RANDOM[rank, seat, _POINTS[slot]], rank + 1, rest ^ card
            memory[256 * byte + cards] = key


@njit
def goals_reached(dealt: Array, left: Array, leader: Array, points: Array, goals: Array) -> Array:
    """For each position between tricks: how many of the rising `goals` the declarer can force.

    `dealt` has three hands, the declarer's first, and `leader` counts from there. Of those hands,
    the cards `left` are still held. `points` are the declarer's so far, with those in the skat.
    It is quickest if the positions of one deal follow each other.
    """
    memory, reached = np.zeros(_KEYS + _ENTRIES, np.int64), np.zeros(len(left), np.int64)
    for row, cards in enumerate(left):
        hands, seat = dealt[row], leader[row]
        if row == 0 or (hands != dealt[row - 1]).any():
            _set_keys(memory, hands)
        first, second, third = hands[seat], hands[_SEAT[seat + 1]], hands[_SEAT[seat + 2]]
        held = first & cards, second & cards, third & cards
        state = (*held, _SEAT[3 - seat], 0, 0, 0, 0, _points(cards))
        low, high = 0, len(goals)
        while low < high:
            goal = goals[(low + high) // 2]
            bound = points[row] + _search(memory, state, goal - points[row])
            count = np.searchsorted(goals, bound, side="right")
            low, high = (count, high) if bound >= goal else (low, count)
        reached[row] = low
    return reached
