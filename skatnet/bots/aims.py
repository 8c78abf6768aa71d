"""What a card sets out to do in a game with trumps, for when no one event sets two cards apart."""

from ..rules import Card, Rank
from .contrast import Aim, Aims, Verdict
from .endings import Endings
from .readings import Reading

LONG_SUIT = 4
_SURE, _POSSIBLE = 0.9, 0.2
_DRAWBACKS = {
    *(Aim.SPENDS_A_TRUMP, Aim.RISKS_A_RUFF, Aim.RISKS_THE_TEN, Aim.BARES_THE_TEN),
    *(Aim.GIVES_UP_A_GUARD, Aim.OFFERS_POINTS, Aim.GIVES_POINTS, Aim.LEADS_TRUMPS),
}


def aims_of(r: Reading) -> Aims | None:
    """None unless the first card has a purpose that the other lacks."""
    own, other = _aim_of(r, r.card, r.good), _aim_of(r, r.other, r.bad)
    if own is None or own is other or own in _DRAWBACKS:
        return None
    if other in _DRAWBACKS and r.verdict is not Verdict.EQUAL:
        return Aims(own, other)
    return None if not r.table and r.suits[r.card] == r.suits[r.other] else Aims(own)


def _aim_of(r: Reading, card: Card, endings: Endings) -> Aim | None:
    if r.table:
        return _of_following(r, card, endings)
    if not r.is_trump[card]:
        return _of_leading_a_suit(r, card, endings)
    if not r.unseen_in_its_suit(card):
        return Aim.SPENDS_A_TRUMP
    return Aim.DRAWS_TRUMPS if r.partner is None else Aim.LEADS_TRUMPS


def _clears_its_suit(r: Reading, card: Card) -> bool:
    has_trumps = r.is_trump[list(r.view.hand)].any()
    is_last = r.view.hand & r.game.followers(card) == {card}
    return bool(has_trumps and is_last and r.unseen_in_its_suit(card))


def _of_leading_a_suit(r: Reading, card: Card, endings: Endings) -> Aim | None:
    held, unseen = r.view.hand & r.game.followers(card), r.unseen_in_its_suit(card)
    ace, ten = Card.of(card.suit, Rank.ACE), Card.of(card.suit, Rank.TEN)
    tops = list(filter(r.is_top, held))
    is_trumped = (r.ruffs(endings) & ~r.ours(endings))[:, r.now].mean()
    if is_trumped >= 1 - _POSSIBLE and card.points < 10:
        return Aim.FORCES_A_TRUMP
    if is_trumped >= 0.5 and card.points >= 10:
        return Aim.RISKS_A_RUFF
    if card in tops and len(tops) > 1:
        return Aim.RUNS_FROM_THE_TOP
    if card in tops:
        return Aim.CASHES if is_trumped < 0.5 else None
    if ace in held:
        return Aim.UNDERLEADS_THE_ACE
    if _clears_its_suit(r, card):
        return Aim.CLEARS_ITS_SUIT
    if ace in unseen and ten in held:
        if card is ten:
            has_king = Card.of(card.suit, Rank.KING) in held
            return Aim.SETS_UP_THE_KING if has_king else Aim.RISKS_THE_TEN
        if not any(r.game.beats(each, card) for each in unseen - {ace}):
            return Aim.DRIVES_OUT_THE_ACE
        if len(held) == 2:
            return Aim.BARES_THE_TEN
    others = r.view.hand.difference(held, r.game.trumps)
    longest = max((len(others & r.game.followers(each)) for each in others), default=0)
    if len(held) >= min(LONG_SUIT, max(LONG_SUIT - 1, longest + 1)):
        return Aim.OPENS_THE_LONG_SUIT
    if 1 < len(held) < LONG_SUIT and not card.points and any(each.points for each in held):
        return Aim.GIVES_UP_A_GUARD
    return Aim.OFFERS_POINTS if card.points else Aim.OFFERS_NOTHING


def _of_following(r: Reading, card: Card, endings: Endings) -> Aim | None:
    takers = endings.takers[:, r.now]
    if not r.is_beaten(card):
        if r.is_trump[card] and not r.is_trump[r.table[0]]:
            return Aim.TRUMPS
        return Aim.TAKES if (takers == r.me).mean() >= _SURE else Aim.TRIES_TO_TAKE
    partners = (takers == r.partner).mean()
    if card.points and card.rank is not Rank.JACK:
        if partners >= _SURE:
            return Aim.SMEARS
        return Aim.GAMBLES if partners >= _POSSIBLE else Aim.GIVES_POINTS
    if r.is_trump[card]:
        return None
    return Aim.CLEARS_ITS_SUIT if _clears_its_suit(r, card) else Aim.OFFERS_NOTHING
