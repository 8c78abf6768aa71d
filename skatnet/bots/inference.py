"""Where the unseen cards may be, given what was bid and played.

For each card, the policy network estimates whether it lies with the next player, the one after,
or in the skat. Places that are ruled out get a weight of zero: a suit that a player has failed to
follow, or anything that contradicts an open hand. An announced Spitze lies with the declarer.
`likely_places` then draws whole deals, each with a probability in proportion to the product of its
cards' weights.

Dealing the unseen cards evenly would ignore the bidding and the play. Placing each card by its own
odds would give hands of the wrong size; throwing those away wastes most draws, and filling the
places up in turn is biased and can leave a card with nowhere to go. So `_draw` first works out,
from the last card backwards, the total weight of all ways to place the remaining cards. With
that, every draw is a possible deal and has exactly the right odds.
"""

from dataclasses import dataclass

import numpy as np

from ..rules import DECK, Card, Contract, Position, SeatView, card_points
from .auction import said_by_each
from .learned.masks import GAMES, SLOT, Array, mask_of
from .learned.network import evaluate, softmax
from .learned.play_inputs import Knowledge
from .spitze import allowed_cards, card_at_stake, fitting_cards

_DRAWS = 1200
_TRUST_IN_PLACES = 0.8
"""Below 1: the network learned from its own play, and others play differently."""
_SKAT = 2
_BLUFF = 1e-12
"""The weight of a Spitze that the declarer lacks. With 0, such a deal could leave none to draw."""
_AGAINST_THE_RULE = 0.03
"""The liking that is left for cards that go against the rules of thumb for a Spitze."""
_TRUST_BY_TRICK = (5.0, 5.0, 2.5, 2.5)
"""In the first two tricks, playouts add little to what a side's own network knows."""


@dataclass(frozen=True, slots=True)
class World:
    hands: tuple[frozenset[Card], ...]
    skat: frozenset[Card]
    weight: float


@dataclass(frozen=True, slots=True)
class Opinion:
    """What the networks make of one position."""

    liking: dict[Card, float]
    """For each playable card; they sum to 1."""
    places: Array
    """For each card: with the next player, with the one after, or in the skat."""
    trust: float
    """A power for the liking. The higher, the clearer a case playouts need to overrule it."""


def knowledge_of(view: SeatView) -> Knowledge:
    deal, me = view.deal, view.position
    assert deal.contract is not None and deal.declarer is not None and me is not None
    rules, voids = deal.contract.game, list(map(deal.cannot_hold, Position))
    game, seats = GAMES.index(rules), [me.next(step) for step in range(3)]
    tricks = [trick.cards for trick in (*deal.tricks, deal.trick) if trick.cards]
    discarded = [
        card for cards in tricks for card in cards if card not in rules.followers(cards[0])
    ]
    fields = (
        game,
        deal.contract.hand,
        seats.index(deal.declarer),
        mask_of(game, view.hand),
        mask_of(game, view.buried),
        [mask_of(game, deal.cards_played_by(seat)) for seat in seats],
        [mask_of(game, voids[seat]) for seat in seats],
        mask_of(game, [cards[0] for cards in tricks]),
        mask_of(game, discarded),
        [*(SLOT[game, card] for card in deal.trick.cards), -1, -1][:2],
        [
            deal.points_won_by(seat) + card_points(view.buried if seat is me else ())
            for seat in seats
        ],
        said_by_each(deal, me),
    )
    return Knowledge(*(np.array([field]) for field in fields))


def opinion_of(view: SeatView) -> Opinion:
    knowledge, playable = knowledge_of(view), view.deal.playable(view.hand)
    slots, contract = SLOT[knowledge.game[0]], view.deal.contract
    assert contract is not None
    output = evaluate("policy", knowledge.inputs())[0][slots]
    figures, trust = output[:, 0], 1.0
    if suits_the_openings(contract) and not knowledge.networks["policy"][0]:
        figures, trust = knowledge.ratings()[0][slots], _TRUST_BY_TRICK[len(view.deal.tricks)]
    fitting, liking = fitting_cards(view), dict.fromkeys(playable, 0.0)
    others = [card for card in allowed_cards(view) if card not in fitting]
    shares = [(fitting, 1 - _AGAINST_THE_RULE), (others, _AGAINST_THE_RULE)]
    for cards, share in shares if others else [(fitting, 1.0)]:
        liking.update(zip(cards, map(float, share * softmax(figures[cards])), strict=True))
    return Opinion(liking, softmax(output[:, 1:]), trust)


def suits_the_openings(contract: Contract) -> bool:
    """Those networks care for little but winning on points."""
    return not (contract.schneider or contract.spitze)


def randomness_of(view: SeatView) -> np.random.Generator:
    """So that the same view always gives the same move."""
    return np.random.default_rng([*sorted(view.hand), *sorted(view.deal.played)])


def likely_places(
    view: SeatView, places: Array, draws: int, rng: np.random.Generator
) -> tuple[list[Card], Array]:
    """The unseen cards, and for each draw where each lies, numbered as in `Opinion.places`."""
    deal, me = view.deal, view.position
    assert me is not None
    others, voids = [me.next(), me.next(2)], list(map(deal.cannot_hold, Position))
    seen = view.hand | view.buried | deal.played
    unseen = [card for card in DECK if card not in seen]
    room = [10 - len(deal.cards_played_by(seat)) for seat in others] + [2 - len(view.buried)]
    allowed = np.ones((len(unseen), 3), bool)
    for place, seat in enumerate(others):
        allowed[:, place] = [card not in voids[seat] for card in unseen]
    if deal.open_hand is not None and deal.declarer in others:
        is_open = np.array([card in deal.open_hand for card in unseen], bool)
        allowed &= is_open[:, None] == (np.arange(3) == others.index(deal.declarer))
    weights = (places[unseen].astype(float) ** _TRUST_IN_PLACES + 1e-4) * allowed
    if (last := card_at_stake(view)) is not None and deal.declarer in others:
        weights[unseen.index(last), np.arange(3) != others.index(deal.declarer)] *= _BLUFF
    return unseen, _draw(weights, room, draws, rng)


def likely_worlds(view: SeatView, places: Array, most: int) -> list[World]:
    """Up to `most` different deals that fit the view, drawn by their likelihood."""
    me, rng = view.position, randomness_of(view)
    assert me is not None
    unseen, draws = likely_places(view, places, _DRAWS, rng)
    drawn, counts = np.unique(draws, axis=0, return_counts=True)
    if len(drawn) > most:
        # Systematic resampling: likely worlds are kept, and the rest stand for those left out.
        marks = (np.arange(most) + rng.random()) / most * _DRAWS
        rows, counts = np.unique(np.searchsorted(counts.cumsum(), marks), return_counts=True)
        drawn = drawn[rows]
    worlds = []
    for index in rng.permutation(len(drawn)):
        owners = drawn[index].tolist()
        held = [
            frozenset(c for c, o in zip(unseen, owners, strict=True) if o == place)
            for place in range(3)
        ]
        hands = {me: view.hand, me.next(): held[0], me.next(2): held[1]}
        ordered = tuple(hands[seat] for seat in sorted(hands))
        worlds.append(World(ordered, held[_SKAT] | view.buried, float(counts[index])))
    return worlds


def _draw(weights: Array, room: list[int], draws: int, rng: np.random.Generator) -> Array:
    """Place each card with odds in proportion to its weights, given how many each place takes."""
    # ways[i, a + 1, b + 1]: the total weight of placing cards i.. with a and b for the players.
    ways = np.zeros((len(weights) + 1, room[0] + 2, room[1] + 2))
    ways[-1, 1, 1] = 1.0
    for i in reversed(range(len(weights))):
        ways[i, 1:, 1:] = (
            weights[i, 0] * ways[i + 1, :-1, 1:]
            + weights[i, 1] * ways[i + 1, 1:, :-1]
            + weights[i, 2] * ways[i + 1, 1:, 1:]
        )
    a, b = np.full(draws, room[0] + 1), np.full(draws, room[1] + 1)
    owners = np.empty((draws, len(weights)), np.int8)
    for i, weight in enumerate(weights):
        rest = ways[i + 1]
        odds = (np.stack([rest[a - 1, b], rest[a, b - 1], rest[a, b]], axis=1) * weight).cumsum(
            axis=1
        )
        owners[:, i] = (odds <= rng.random((draws, 1)) * odds[:, 2:]).sum(axis=1)
        a, b = a - (owners[:, i] == 0), b - (owners[:, i] == 1)
    return owners
