"""Games that the declarer cannot lose a trick in, by the rule for claims and not by a network."""

from collections.abc import Sequence

from ..rules import DECK, Card, Game, Position, SeatView
from ..rules.claim import ducks_every_trick, wins_every_trick


def sure_cards(view: SeatView) -> list[Card]:
    """For the declarer in turn: those after which no trick can be lost, nor the Spitze."""
    deal = view.deal
    if deal.contract is None or view.position is not deal.declarer:
        return []
    game, last = deal.contract.game, deal.contract.spitze_card
    return _sure_cards(game, view.hand, view.buried, deal.played, deal.trick.cards, last)


def is_sure(
    game: Game,
    ten: frozenset[Card],
    position: int,
    buried: frozenset[Card] = frozenset(),
    last: Card | None = None,
) -> bool:
    if position == Position.FOREHAND:
        return bool(_sure_cards(game, ten, buried, frozenset(), (), last))
    leads = (card for card in game.order if card not in ten and card not in buried)
    return all(_sure_cards(game, ten, buried, frozenset([lead]), [lead], last) for lead in leads)


def _sure_cards(
    game: Game,
    hand: frozenset[Card],
    buried: frozenset[Card],
    played: frozenset[Card],
    trick: Sequence[Card],
    last: Card | None,
) -> list[Card]:
    gone, free = played | buried, hand - {last} or hand
    if not trick and game is not Game.NULL:
        return game.sort(free)[:1] if wins_every_trick(game, hand, gone, last) else []
    out = frozenset(DECK) - hand - gone

    def is_safe(card: Card) -> bool:
        holds = game.best([*trick, card]) == len(trick)
        beaters = sum(game.beats(other, card) for other in out)
        if game is not Game.NULL:
            stands = holds and (len(trick) == 2 or not beaters)
            return stands and wins_every_trick(game, hand - {card}, gone | {card}, last)
        # A lead must be overtaken, though two of its suit may lie in an unseen skat.
        is_overtaken = beaters == len(out & game.followers(card)) > 2 - len(buried)
        ducks = not holds or (not trick and is_overtaken)
        return ducks and ducks_every_trick(hand - {card}, gone | {card}, (), None)

    playable = (trick and hand & game.followers(trick[0])) or hand
    return list(filter(is_safe, sorted(playable & free)))
