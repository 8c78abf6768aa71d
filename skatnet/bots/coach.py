"""What open cards say about a played deal: could it be won, and at which card did it turn?

`Goal` asks the engine's scoring what the declarer needs: 61 points, 90 or every trick, depending
on the announcements and the bid. A fixed 61 would call an overbid game won. `review` then asks
the solver, before and after each card, whether that goal can still be forced. A card that changes
the answer is a turning, and the better cards are those that would have kept the answer.

It works from the last card backwards, with one solver and one budget of nodes. Starting at the
first lead could spend the whole budget there and have nothing to show. This way the cheap endings
come first, and if the budget runs out, the review still holds from some trick on.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import Card, Deal, Game, Move, OpenDeal, Play, Position, Ramsch, RuleSet, card_points
from ..rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, score
from .ramsch import Playout
from .solver import Solver, TooHard

NODES = 1_500_000
"""About half a minute at the worst; most deals take a second."""
_COSTLY = 20
"""In points of a Ramsch."""
_Positions = list[tuple[int, Deal, list[frozenset[Card]]]]
"""At the first lead and after each card: the move's index, the deal and the hands."""


@dataclass(frozen=True, slots=True)
class Turning:
    """A card that gave the game away to the other side."""

    trick: int
    player: Position
    card: Card
    better: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Review:
    declarer: Position
    winnable: bool | None
    """At the first lead, against the best defence. None if that was too hard to find out."""
    turnings: tuple[Turning, ...]
    from_trick: int
    """The first trick that could be searched."""


@dataclass(frozen=True, slots=True)
class RamschReview:
    slips: tuple[Turning, ...]
    """The last card of each loser after which playing on by rule of thumb goes much worse."""


@dataclass(frozen=True, slots=True)
class Goal:
    """What the declarer needs in all: card points, or with `by_tricks` all 30 cards."""

    amount: int
    by_tricks: bool = False

    @classmethod
    def of(cls, deal: Deal, twelve: frozenset[Card]) -> Goal:
        """From the engine's own scoring, so that announcements and the bid count."""
        contract, declarer = deal.contract, deal.declarer
        assert contract is not None and declarer is not None
        if contract.game is Game.NULL:
            return cls(0)
        for points in (61, 90):
            if score(declarer, contract, deal.bid, twelve, points, TRICKS - 1).won:
                return cls(points)
        if score(declarer, contract, deal.bid, twelve, TOTAL_POINTS, TRICKS).won:
            return cls(3 * TRICKS, by_tricks=True)
        return cls(TOTAL_POINTS + 1)

    @classmethod
    def if_given_the_rest(cls, deal: Deal, twelve: frozenset[Card]) -> Goal:
        """What it takes to win as much as a concession would give."""
        to_win = cls.of(deal, twelve)
        lost = [trick for trick in deal.tricks if trick.winner is not deal.declarer]
        if not to_win.amount or to_win.by_tricks:
            return to_win
        if not lost and to_win.amount <= TOTAL_POINTS:
            return cls(3 * TRICKS, by_tricks=True)
        is_schneider = sum(card_points(trick.cards) for trick in lost) <= SCHNEIDER_POINTS
        return cls(max(to_win.amount, (TOTAL_POINTS - SCHNEIDER_POINTS) * is_schneider))

    def still_needed(self, deal: Deal, skat_points: int) -> int:
        assert deal.declarer is not None
        if self.by_tricks:
            return self.amount - 3 * deal.tricks_won_by(deal.declarer)
        return self.amount - deal.points_won_by(deal.declarer) - skat_points


def review(
    cards: Sequence[Card | None],
    moves: Sequence[tuple[Position, Move]],
    nodes: int = NODES,
    rules: RuleSet = RuleSet.TOURNAMENT,
) -> Review | RamschReview | None:
    """None if no game was played, or some cards are unknown."""
    game = OpenDeal(cards, rules)
    positions: _Positions = []
    for step, (player, move) in enumerate(moves):
        game.push(move, player)
        hands = [hand for hand in game.hands if hand is not None]
        if len(hands) < 3 or game.skat is None:
            return None
        if game.deal.contract is not None and (isinstance(move, Play) or not positions):
            positions.append((step, game.deal, hands))
    if not positions or game.skat is None:
        return None
    if game.deal.is_ramsch:
        cards_played = [move.card for _who, move in moves if isinstance(move, Play)]
        return _review_ramsch(game, positions, cards_played)
    _step, start, first_hands = positions[0]
    assert start.contract is not None and start.declarer is not None
    declarer, trumps = start.declarer, start.contract.game
    goal = Goal.of(start, first_hands[declarer] | game.skat)
    skat_points = card_points(game.skat)
    solver = Solver(trumps, declarer, nodes, by_tricks=goal.by_tricks)

    def is_won(deal: Deal, hands: Sequence[frozenset[Card]], card: Card | None = None) -> bool:
        if trumps is Game.NULL and deal.tricks_won_by(declarer):
            return False
        trick = deal.trick.cards if card is None else (*deal.trick.cards, card)
        rest = [hand - {card} for hand in hands]
        return solver.reaches(rest, deal.trick.leader, trick, goal.still_needed(deal, skat_points))

    # From the end backwards: that is cheap, and what it learns speeds up the earlier tricks.
    turnings: list[Turning] = []
    won_after = None
    for index in range(len(positions) - 1, -1, -1):
        _step, deal, hands = positions[index]
        try:
            won = is_won(deal, hands)
            if index + 1 < len(positions) and won != won_after:
                step = positions[index + 1][0]
                player, move = moves[step]
                assert isinstance(move, Play)
                playable = trumps.sort(deal.playable(hands[player]))
                better = tuple(card for card in playable if is_won(deal, hands, card) == won)
                turnings.append(Turning(len(deal.tricks) + 1, player, move.card, better))
        except TooHard:
            return Review(declarer, None, tuple(reversed(turnings)), len(deal.tricks) + 2)
        won_after = won
    return Review(declarer, won_after, tuple(reversed(turnings)), 1)


def _review_ramsch(game: OpenDeal, positions: _Positions, cards: Sequence[Card]) -> RamschReview:
    result = game.result() if game.deal.to_move is None else None
    losers, slips = result.losers if isinstance(result, Ramsch) else (), {}
    for (_step, deal, hands), card in zip(positions, cards, strict=False):
        if (player := deal.to_move) is not None and player in losers:
            scores = Playout.of(deal).by_card(hands, deal.playable(hands[player]))
            if (best := max(scores.values())) - scores[card] >= _COSTLY:
                better = tuple(each for each in scores if scores[each] == best)
                slips[player] = Turning(len(deal.tricks) + 1, player, card, better)
    return RamschReview(tuple(slips.values()))
