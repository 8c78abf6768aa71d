"""A player's clear mistakes, as the coach finds them, set again as puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import Card, Move, Play, Position, RuleSet, SeatView
from .coach import review
from .contrast import Contrast, Verdict


@dataclass(frozen=True, slots=True)
class Puzzle:
    played: Card
    solutions: tuple[Card, ...]
    """The best first. Each is clearly better than `played`, and not clearly worse than the best."""
    contrasts: dict[Card, Contrast]
    """Of each other playable card with `played`."""


def mistakes_of(
    player: Position,
    cards: Sequence[Card | None],
    moves: Sequence[tuple[Position, Move]],
    rules: RuleSet,
    *,
    hurried: bool,
) -> list[Card]:
    found = review(cards, moves, rules=rules, hurried=hurried)
    turnings = found.turnings if found else ()
    return [each.card for each in turnings if each.player is player and each.mistake]


def puzzle_at(view: SeatView, played: Card, *, hurried: bool) -> Puzzle | None:
    """None if no card is clearly better, as may happen after the bots have been trained anew."""
    from .comparison import comparison  # only now, since it loads numpy

    cards = comparison(view, hurried=hurried)

    def wins_more(card: Card, found: Contrast) -> bool:
        return found.card is card and found.verdict is Verdict.WINS_MORE

    playable = (move.card for move in view.legal_moves() if isinstance(move, Play))
    contrasts = {card: cards.between(card, played) for card in playable if card is not played}
    better = [card for card, found in contrasts.items() if wins_more(card, found)]
    better.sort(key=lambda card: (contrasts[card].chance, contrasts[card].points), reverse=True)
    solutions = tuple(
        card for card in better if not wins_more(better[0], cards.between(better[0], card))
    )
    return Puzzle(played, solutions, contrasts) if solutions else None
