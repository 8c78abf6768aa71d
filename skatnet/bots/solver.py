"""Can the declarer force a goal, if everybody sees every card?

A depth-first search, one trick to a call, in which each player stops at the first card that gets
their side its way. It answers yes or no, which prunes far more than asking for the exact score.
For each position between tricks it remembers the least that the declarer is known to reach and
the most that is still possible, so one answer also serves other goals and later questions.

Plain minimax over ten tricks is far too slow in Python. So likely cards are tried first, and of
neighbouring cards of equal worth in one hand, only one is tried. A budget of nodes bounds the rest.

`rules.Deal` would be too slow as well, so this module follows suit and awards tricks by itself,
with tables built from `Game`; tests/bots/test_solver.py compares it with a brute-force search.
Cards are bits in the order of `Game.order`, so within a suit a lower bit is a higher card.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from ..rules import Card, Game

_MOST_REMEMBERED = 80_000
"""About 30 MB. A peer must stay small even while its coach thinks."""
_TRICK_WORTH = 1
_LAST_WORTH = 1000
"""Added to the card that has to take the last trick, and to the goal. No other cards make up for
it, so a line that gives that card up is cut off like any other that has too few points left."""


class TooHard(Exception):
    """The search has used up its nodes."""


@cache
def _tables(
    game: Game, by_tricks: bool, last: Card | None
) -> tuple[dict[Card, int], dict[int, int], dict[int, int], dict[int, int]]:
    """For each card its bit; for each bit its suit, the cards that beat it, and its worth."""
    bit = {card: 1 << place for place, card in enumerate(game.order)}
    suits = {bit[card]: sum(bit[other] for other in game.followers(card)) for card in bit}
    beaters = {
        bit[card]: sum(bit[other] for other in bit if game.beats(other, card)) for card in bit
    }
    worth = {bit[card]: _TRICK_WORTH if by_tricks else card.points for card in bit}
    if last is not None:
        worth[bit[last]] += _LAST_WORTH
    return bit, suits, beaters, worth


class Solver:
    """For one game and declarer. What it learns serves every later question.

    The goal is a number of card points still to be taken; with `by_tricks`, a number of cards.
    In Null the goal is always to take no trick. With `last`, the declarer must also take the last
    trick with that card.
    """

    def __init__(
        self,
        game: Game,
        declarer: int,
        nodes: int,
        *,
        by_tricks: bool = False,
        last: Card | None = None,
    ) -> None:
        self.nodes_left = nodes
        self._is_null = game is Game.NULL
        self._declarer, self._last = declarer, last
        self._bit, self._suits, self._beaters, self._worth = _tables(
            game, by_tricks or self._is_null, last
        )
        self._bounds: dict[tuple[int, int, int, int], tuple[int, int]] = {}
        self._choices: dict[tuple[int, int], tuple[int, ...]] = {}
        self._good_leads: dict[tuple[int, int], int] = {}

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(self._bit[card] for card in cards)

    def reaches(
        self, hands: Sequence[Collection[Card]], leader: int, trick: Sequence[Card], goal: int
    ) -> bool:
        """`trick` is the one to three cards on the table, or none. Raises `TooHard`."""
        masks = [self.mask(hand) for hand in hands]
        stake = sum(self._worth[self._bit[card]] for cards in (*hands, trick) for card in cards)
        # The cards on the table are put back as their players' only choices.
        forced = [self._bit[card] for card in trick] + [0] * (3 - len(trick))
        for step, card in enumerate(forced):
            masks[(leader + step) % 3] |= card
        if self._last is not None:
            if not masks[self._declarer] & self._bit[self._last]:
                return False
            goal = max(goal, 0) + _LAST_WORTH
        if not masks[leader]:
            return self._is_null or goal <= 0
        if not self._is_null and not 0 < goal <= stake:
            return goal <= 0
        return self._trick(masks, leader, 1 if self._is_null else goal, stake, *forced)

    def _lead(self, hands: list[int], leader: int, goal: int, stake: int) -> bool:
        key = hands[0], hands[1], hands[2], leader
        least, most = self._bounds.get(key) or (0, stake)
        if goal <= least or goal > most:
            return goal <= least
        reached = self._trick(hands, leader, goal, stake, 0, 0, 0)
        if len(self._bounds) > _MOST_REMEMBERED:
            self._bounds.clear()
        self._bounds[key] = (goal, most) if reached else (least, goal - 1)
        return reached

    def _trick(
        self,
        hands: list[int],
        leader: int,
        goal: int,
        stake: int,
        first: int,
        second: int,
        third: int,
    ) -> bool:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise TooHard
        declarer, beaters, worth, is_null = (
            self._declarer,
            self._beaters,
            self._worth,
            self._is_null,
        )
        middle, last = (leader + 1) % 3, (leader + 2) % 3
        one, two, three = hands[leader], hands[middle], hands[last]
        alive, after = one | two | three, [0, 0, 0]
        leader_wants, middle_wants, last_wants = (
            leader == declarer,
            middle == declarer,
            last == declarer,
        )

        for a in (first,) if first else self._leads(one, two, three, alive, leader_wants):
            suit, after[leader] = self._suits[a], one ^ a
            seconds = (
                (second,)
                if second
                else self._answers(
                    two & suit or two,
                    alive,
                    a,
                    not (leader_wants or middle_wants),
                    beaters[a] & (three & suit or three),
                )
            )
            for b in seconds:
                best, holder = (b, middle) if b & beaters[a] else (a, leader)
                after[middle] = two ^ b
                thirds = (
                    (third,)
                    if third
                    else self._answers(
                        three & suit or three, alive, best, not last_wants and holder != declarer, 0
                    )
                )
                for c in thirds:
                    winner = last if c & beaters[best] else holder
                    after[last] = three ^ c
                    taken = worth[a] + worth[b] + worth[c]
                    if is_null:
                        reached = winner != declarer and (
                            stake == taken or self._lead(after, winner, 1, stake - taken)
                        )
                    else:
                        counts = winner == declarer and (taken < _LAST_WORTH or three == c)
                        need = goal - taken if counts else goal
                        reached = need <= 0 or (
                            need <= stake - taken and self._lead(after, winner, need, stake - taken)
                        )
                    if reached == last_wants:
                        break
                if reached == middle_wants:
                    break
            if reached == leader_wants:
                self._good_leads[one, leader_wants] = a
                break
        return reached

    def _distinct(self, cards: int, alive: int) -> tuple[int, ...]:
        """Highest first, without a card that is as good as its neighbour in the same hand."""
        key = cards, alive
        if (known := self._choices.get(key)) is None:
            found, previous = [], 0
            while cards:
                card = cards & -cards
                cards ^= card
                adjacent = previous & self._suits[card] and not alive & (card - 2 * previous)
                if not (adjacent and self._worth[card] == self._worth[previous]):
                    found.append(card)
                previous = card
            if len(self._choices) > _MOST_REMEMBERED // 2:
                self._choices.clear()
            known = self._choices[key] = tuple(found)
        return known

    def _leads(
        self, hand: int, two: int, three: int, alive: int, is_declarer: bool
    ) -> Sequence[int]:
        """Likely leads first: one that did well before, then winners that leave few answers."""
        cards = self._distinct(hand, alive)
        if len(cards) == 1:
            return cards
        good, suits, beaters = self._good_leads.get((hand, is_declarer)), self._suits, self._beaters

        def promise(card: int) -> int:
            second, third = two & suits[card] or two, three & suits[card] or three
            holds = not (second | third) & beaters[card]
            if card == good:
                return -100
            return second.bit_count() + third.bit_count() + (10 if holds == self._is_null else 0)

        return sorted(cards[::-1] if self._is_null else cards, key=promise)

    def _answers(
        self, cards: int, alive: int, best: int, partner_holds: bool, threat: int
    ) -> Sequence[int]:
        """Likely answers first. `threat` is what the last player could beat `best` with."""
        if not cards & (cards - 1):
            return (cards,)
        choices, beaters, worth = self._distinct(cards, alive), self._beaters[best], self._worth
        if self._is_null:
            return sorted(choices, key=beaters.__and__)
        if partner_holds and not threat:
            return sorted(choices, key=worth.__getitem__, reverse=True)
        return sorted(
            choices, key=lambda card: -worth[card] - 20 if card & beaters else worth[card]
        )
