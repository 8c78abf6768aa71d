"""Choosing a card: by a network, and towards the end by solving likely deals.

The network gives each playable card a probability, its "liking". Early in a deal, playouts check
that choice (playouts.py). With few cards left, the bot draws "worlds", full deals that fit what it
has seen (inference.py), and asks the solver what each card would score in each: is the game won,
and is anyone Schneider or Schwarz? It plays the card with the best mean score, plus a small bonus
for the network's liking. A world counts only once all its cards are solved. If the nodes run out
before enough worlds are, the network decides.

Searching from the first trick would take too long. Search alone also plays badly: it assumes that
everyone will see all cards from the next move on, so it rates a guess as a sure thing, and finds
many cards equal. The liking settles those cases.
"""

from contextlib import suppress
from functools import partial

from ..rules import Card, Deal, Game, SeatView, card_points
from .goals import Goal, GoalSteps, Solvers
from .inference import Opinion, World, likely_worlds, opinion_of
from .playouts import tried_card
from .solver import TooHard
from .spitze import allowed_cards
from .sure import sure_cards

SEARCH_FROM = 6
"""Cards in hand. Null is quicker to solve, and is searched from further out."""
NULL_SEARCH_FROM = 7
WORLDS = 40
NODES = 9_000
"""For one move. A count rather than a time, so that the choice does not depend on the machine."""
LEAST_WORLDS = 8
LIKING_WEIGHT = 0.1
"""Open cards overrate what the players can know, so a small gain does not overrule the network."""


def liked_card(view: SeatView) -> Card:
    liking = opinion_of(view).liking
    return max(liking, key=liking.__getitem__)


def searched_card(view: SeatView) -> Card:
    opinion = opinion_of(view)
    if sure := sure_cards(view):
        return max(sure, key=opinion.liking.__getitem__)
    # The network that plays the playouts does not play for an announced Schneider.
    if not (_is_in_reach(view) or (view.deal.contract and view.deal.contract.schneider)):
        return tried_card(view, opinion)
    merits = merits_of(view, opinion)
    return max(
        allowed_cards(view), key=lambda c: merits.get(c, 0.0) + LIKING_WEIGHT * opinion.liking[c]
    )


def merits_of(view: SeatView, opinion: Opinion) -> dict[Card, float]:
    """Each card's mean score for our side, as a share of the most that is at stake in any world.

    So once the game is decided, Schneider weighs as much as winning did before. Empty if the
    ending is out of reach.
    """
    deal, declarer = view.deal, view.deal.declarer
    assert deal.contract is not None and declarer is not None
    if not _is_in_reach(view):
        return {}
    solvers = Solvers(NODES)
    worlds = likely_worlds(view, opinion.places, WORLDS)
    played, side = deal.cards_played_by(declarer), 1 if view.position is declarer else -1
    sums, total, stake, solved = dict.fromkeys(opinion.liking, 0.0), 0.0, 1, 0
    with suppress(TooHard):
        for world in worlds:
            steps = GoalSteps.of(deal, world.hands[declarer].union(played, world.skat))
            leads = {
                card: steps.lead(partial(_reaches, deal, solvers, world, card)) for card in sums
            }
            for card, lead in leads.items():
                sums[card] += side * lead * world.weight
            stake = max(stake, max(leads.values()) - min(leads.values()))
            total, solved = total + world.weight, solved + 1
    if solved < min(LEAST_WORLDS, len(worlds)):
        return {}
    return {card: value / total / stake for card, value in sums.items()}


def _is_in_reach(view: SeatView) -> bool:
    deal = view.deal
    is_null = deal.contract is not None and deal.contract.game is Game.NULL
    open_null = deal.is_open_null and view.position is not deal.declarer
    return open_null or len(view.hand) <= (NULL_SEARCH_FROM if is_null else SEARCH_FROM)


def _reaches(deal: Deal, solvers: Solvers, world: World, card: Card, goal: Goal) -> bool:
    return solvers.reaches(goal, card_points(world.skat), deal, world.hands, card)
