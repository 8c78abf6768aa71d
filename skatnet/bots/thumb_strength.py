"""How good ten cards are for a game, counted roughly in tricks above a bare win."""

from ..rules import Card, Contract, Game, Rank, Suit, card_points

_JACKS = {Card.CJ: 1.9, Card.SJ: 1.6, Card.HJ: 1.4, Card.DJ: 1.3}
_TRUMP_RANKS = {Rank.ACE: 1.5, Rank.TEN: 1.35, Rank.KING: 1.1}
_SUIT_GAME_NEEDS = 9.2
_GRAND_NEEDS = 9.6
_POINTS_PER_TRICK = 14


def strength(
    contract: Contract, hand: frozenset[Card], leads: bool, buried: frozenset[Card] = frozenset()
) -> float:
    """Zero is a game that is won about four times in five."""
    game = contract.game
    if game is Game.NULL:
        risk = null_risk(hand)
        return 1.2 - 2.6 * risk - 0.1 if contract.ouvert else 1.2 - 1.3 * risk
    trumps = [card for card in game.trumps if card in hand]
    total = card_points(buried) / _POINTS_PER_TRICK
    total += sum(_JACKS.get(card) or _TRUMP_RANKS.get(card.rank, 1.0) for card in trumps)
    for suit in Suit:
        if suit is not game.trump_suit:
            ranks = {card.rank for card in hand if game.suit_of(card) is suit}
            total += _side_suit(ranks, game is Game.GRAND)
    if game is Game.GRAND:
        if leads:
            total += 0.5
        total -= _GRAND_NEEDS
        return total - 0.8 if len(trumps) < 2 else total
    return total - _SUIT_GAME_NEEDS - 0.6 * max(0, 5 - len(trumps))


def _side_suit(ranks: set[Rank], grand: bool) -> float:
    if not ranks:
        return 0.2 if grand else 0.5
    ace, ten = Rank.ACE in ranks, Rank.TEN in ranks
    if ace:
        length = max(0, len(ranks) - 2) * (0.6 if ten else 0.35)
        if grand:
            return (2.4 if ten else 1.5) + length
        return (2.0 if ten else 1.2) + length / 3
    if ten and len(ranks) > 1:
        return 0.6 if Rank.KING in ranks else 0.3
    return -0.3 if ten else 0.0


def null_risk(hand: frozenset[Card]) -> float:
    """Zero if no card can be forced to take a trick: the nth lowest is at most 2n - 1 high."""
    risk = 0.0
    for suit in Suit:
        rising = [card for card in reversed(Game.NULL.order) if card.suit is suit]
        heights = [height for height, card in enumerate(rising) if card in hand]
        gaps = [height - 2 * index for index, height in enumerate(heights)]
        risk += sum(0.4 + 0.25 * gap for gap in gaps if gap > 0)
    return risk
