"""What becomes of the aces and tens after each of two cards."""

from collections.abc import Iterator

import numpy as np

from ...rules import DECK, Card, Rank
from ..events import Event
from ..learned.masks import Array
from .reading import MOSTLY, Candidate, Reading

_HIGH = [card for card in DECK if card.points >= 10]


def fates(r: Reading) -> Iterator[Candidate]:
    """Of those that our side gets more often. In a suit that is not in play it is a side effect."""
    in_play = {r.suits[card] for card in (r.card, r.other, *r.table[:1])}
    for card in _changing_sides(r):
        is_own = card in r.view.hand
        if r.draws_trumps and not (is_own or r.is_trump[card]):
            continue
        for fate in _own_fates(r, card) if is_own else _others_fates(r, card):
            is_exposed = fate.event is Event.TRUMPED and r.draws_trumps
            if card in r.table or is_exposed or r.suits[card] in in_play:
                yield fate


def _changing_sides(r: Reading) -> list[Card]:
    """The likeliest and nearest first, and none that is only traded for another."""
    gone = r.deal.played.difference(r.table)
    shifts = {
        card: r.gets(r.good, card).mean() - r.gets(r.bad, card).mean()
        for card in _HIGH
        if card not in gone
    }
    nearness = dict.fromkeys((r.card, r.other), 0.1) | dict.fromkeys(r.table, 0.15)
    if r.card.rank is Rank.ACE and not r.table:
        nearness[Card.of(r.card.suit, Rank.TEN)] = 0.3
    gained = [card for card, shift in shifts.items() if 0 < shift <= 2 * sum(shifts.values())]
    return sorted(gained, key=lambda card: -shifts[card] - nearness.get(card, 0))


def _own_fates(r: Reading, card: Card) -> Iterator[Candidate]:
    good, bad = r.good, r.bad
    saved = r.gets(good, card) & ~r.gets(bad, card)

    def mostly(fits: Array) -> bool:
        return bool(fits[saved].mean() >= MOSTLY)

    follows = bad.at(r.suits[bad.tricks[:, :, 0]], card) == r.suits[card]
    guards = r.view.hand & r.game.followers(card) - {card}
    is_at_risk = not r.table or (card is r.other and not r.is_beaten(card))
    is_trumped = mostly(follows & (bad.at(r.ruffs(bad), card) == 1))
    if card is r.card and r.is_beaten(card) and mostly(good.takers[:, r.now] == r.partner):
        is_sure = (good.takers[:, r.now] == r.partner).mean() > 0.95
        event = Event.SMEARED if is_sure else Event.SMEARED_IN_HOPE
    elif card is r.card:
        is_likely = r.gets(good, card).mean() > 0.6 and not r.may_be_trumped(card)
        event = Event.CASHED_IN_TIME if is_trumped else Event.BROUGHT_HOME
        can_wait = not r.table and r.is_top(r.other) and r.settles(r.other)
        if can_wait or (not is_likely and (r.may_be_trumped(card) or good.wins.mean() >= MOSTLY)):
            return
        event = event if is_likely else Event.BEST_CHANCE
    elif is_at_risk and is_trumped:
        if r.card.points >= 10 and r.may_be_trumped(r.card) and not r.is_trump[r.card]:
            return
        is_underled = card.rank is Rank.ACE and r.other in guards and not r.is_top(r.other)
        event = Event.UNDERLED if is_underled else Event.TRUMPED
        if card is r.other:  # a card of its suit would be trumped just as often
            event = Event.GIVEN_AWAY if r.suits[r.card] == r.suits[card] else Event.TRUMPED_NOW
        if card is not r.other and not (r.draws_trumps and r.partner is None):
            return  # the first card leaves it behind as well
    elif card is r.other:
        takes_instead = r.is_beaten(card) and mostly(r.takes_now(good))
        event = Event.TAKES_AND_SAVES if takes_instead else Event.GIVEN_AWAY
        if r.table and r.card.points >= 10 and mostly(~r.gets(good, r.card)):
            event = Event.KEEPS_THE_BETTER
    elif guards == {r.other} and not r.is_top(card) and mostly(follows):
        if not r.table and r.above(r.other) == r.above(card):
            return  # that lead may just as well set it up
        event = Event.UNGUARDED
    else:
        return
    yield r.avoided(event, lambda e: ~r.gets(e, card), card)


def _others_fates(r: Reading, card: Card) -> Iterator[Candidate]:
    is_theirs = np.isin(r.good.owner[:, card], r.opponents)
    is_partners = r.good.owner[:, card] == r.partner
    won = r.gets(r.good, card) & ~r.gets(r.bad, card)

    if event := _way_to_catch(r, card, won):
        yield r.gained(event, lambda e: is_theirs & r.gets(e, card), card)
    if card in r.table and not r.is_beaten(r.card):
        yield r.avoided(Event.PARTNER_LOSES, lambda e: is_partners & ~r.gets(e, card), card)


def _way_to_catch(r: Reading, card: Card, won: Array) -> Event | None:
    """None if neither of the two cards has a direct part in it."""

    def falls_to(catcher: Card) -> bool:
        is_direct = r.game.beats(catcher, card)  # and it is not merely thrown on its trick
        return is_direct and (r.good.at(r.good.best, card) == catcher)[won].mean() >= MOSTLY

    if card in r.table:
        if r.is_beaten(r.card) or not r.is_beaten(r.other):
            return None
        is_ruff = r.is_ruff(r.card)
        if is_ruff and r.is_trump[r.table[-1]]:
            return Event.OVERTRUMPS
        return Event.TRUMPS_NOW if is_ruff else Event.CATCHES_NOW
    if falls_to(r.card):
        return Event.CATCHES_NOW
    # Of the many cards that a trump could catch, one is worth naming only if it usually does.
    if falls_to(r.other) and (r.suits[r.other] == r.suits[card] or won.mean() >= 0.5):
        return Event.KEPT_CATCHES
    can_wait = len(r.held_with(r.other)) > 1
    if card.rank is Rank.TEN and r.other is Card.of(card.suit, Rank.ACE) and can_wait:
        return Event.HELD_OVER
    return None
