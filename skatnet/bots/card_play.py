"""Choosing a card: by the policy network, and towards the end by solving likely deals.

The network gives each playable card a probability, its "liking". Early in a deal that decides
alone. With few cards left, the bot also draws "worlds", full deals that fit what it has seen
(inference.py), and asks the solver which cards win in each. It plays the card that wins the largest
share of worlds, plus a small bonus for the network's liking. A world counts only once all its
cards are solved. If the nodes run out before enough worlds are, the network decides.

Searching from the first trick would take too long. Search alone also plays badly: it assumes that
everyone will see all cards from the next move on, so it rates a guess as a sure thing, and finds
all cards equal in a game that is won or lost anyway. The liking settles those cases.
"""

from contextlib import suppress

from ..rules import Card, Game, SeatView, card_points
from .coach import Goal
from .inference import Opinion, World, likely_worlds, opinion_of
from .solver import Solver, TooHard

SEARCH_FROM = 6
"""Cards in hand. Null is quicker to solve, and is searched from further out."""
NULL_SEARCH_FROM = 7
WORLDS = 40
NODES = 6_000
"""For one move. A count rather than a time, so that the choice does not depend on the machine."""
LEAST_WORLDS = 8
LIKING_WEIGHT = 0.04
"""Open cards overrate what the players can know, so a small gain does not overrule the network."""


def liked_card(view: SeatView) -> Card:
    liking = opinion_of(view).liking
    return max(liking, key=liking.__getitem__)


def searched_card(view: SeatView) -> Card:
    deal, opinion = view.deal, opinion_of(view)
    assert deal.contract is not None
    is_null = deal.contract.game is Game.NULL
    open_null = is_null and deal.open_hand is not None and view.position is not deal.declarer
    in_reach = len(view.hand) <= (NULL_SEARCH_FROM if is_null else SEARCH_FROM) or open_null
    chances = _chances(view, opinion) if in_reach else {}
    return max(
        opinion.liking,
        key=lambda card: chances.get(card, 0.0) + LIKING_WEIGHT * opinion.liking[card],
    )


def _chances(view: SeatView, opinion: Opinion) -> dict[Card, float]:
    """The share of worlds that our side wins with each card. Empty if too few were solved."""
    deal, declarer = view.deal, view.deal.declarer
    assert deal.contract is not None and declarer is not None
    solvers = {t: Solver(deal.contract.game, declarer, NODES, by_tricks=t) for t in (False, True)}
    worlds = likely_worlds(view, opinion.places, WORLDS)
    played = frozenset(deal.cards_played_by(declarer))
    wins, total, solved = dict.fromkeys(opinion.liking, 0.0), 0.0, 0
    with suppress(TooHard):
        for world in worlds:
            goal = Goal.of(deal, played | world.hands[declarer] | world.skat)
            need = goal.still_needed(deal, card_points(world.skat))
            for card in [
                each for each in wins if _wins(view, solvers[goal.by_tricks], world, each, need)
            ]:
                wins[card] += world.weight
            total, solved = total + world.weight, solved + 1
    if solved < min(LEAST_WORLDS, len(worlds)):
        return {}
    return {card: weight / total for card, weight in wins.items()}


def _wins(view: SeatView, solver: Solver, world: World, card: Card, need: int) -> bool:
    trick, hands = view.deal.trick, [hand - {card} for hand in world.hands]
    reached = solver.reaches(hands, trick.leader, (*trick.cards, card), need)
    return reached == (view.position is view.deal.declarer)
