"""Why one card is better than another, or why it is not: the event that their playouts show.

Events are tried in the order in which a teacher would look. One is named only if it shifts clearly
between the two cards, and if at least half of the gain is made in the deals in which it shifts;
failing that, a quarter. Taking whichever explains most would always name "the points of this
trick", which says nothing.

An event also has to fit the cards in sight, since the networks' whims show in the playouts too.

Where no one event explains a gain, the answer is what each card sets out to do. Between equal cards
it is a maxim that favours the first, or what both have in common, or again what each is for.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from ...rules import Game, SeatView
from ..contrast import Aims, Bearing, Contrast, Difference
from ..endings import Endings
from ..events import Event
from ..learned.masks import Array
from .following import Following
from .leading import Leading
from .null import InNull
from .ramsch import InRamsch
from .reading import Candidate, Reading, is_clear

_BARS = ((0.15, 2, 0.5), (0.07, 3, 0.5), (0.07, 3, 0.25))
"""The least shift, its standard errors and its share of the gain. Each is tried after the last."""
_ALMOST_ALL, _ALIKE, _CONCEIVABLE = 0.99, 0.85, 0.1
"""Shares of the deals."""


def difference(
    view: SeatView, found: Contrast, good: Endings, bad: Endings, gains: Array | None
) -> Difference | Aims | None:
    """`gains` is what the first card gains in each deal, or None if the two are about equal."""
    reading = _reading_for(view)(view, found, good, bad)
    told = _between_equals(reading) if gains is None else _behind_a_gain(reading, gains)
    if not isinstance(told, Difference):
        return told
    # Unlikely deals are seldom drawn, so what happened in all of them need not be certain.
    cards = [told.after] if told.after is not None else [found.card, found.instead]
    is_later = told.event.is_one_sided and not told.event.is_now
    if is_later or not all(map(reading.settles, cards)):
        told = replace(told, share=min(told.share, _ALMOST_ALL))
    return replace(told, purpose=reading.purpose()) if told.event.is_one_sided else told


def _behind_a_gain(reading: Reading, gains: Array) -> Difference | Aims | None:
    candidates, aims = list(reading.differences()), reading.aims()
    cause = _cause(candidates, gains) or _cause(list(reading.maxims()), gains)
    if cause and cause.event.is_remote and aims and aims.is_pointed:
        return aims
    return cause or aims or _first_striking(candidates, Bearing.IN_PART)


def _between_equals(reading: Reading) -> Difference | Aims | None:
    alike = (each for each in reading.likenesses() if each.likelier.mean() >= _ALIKE)
    likeness = next((_told(each, Bearing.ALIKE) for each in alike), None)
    if likeness and likeness.event is Event.ALL_OURS and likeness.share == 1:
        return likeness
    for maxim in reading.maxims():
        if maxim.likelier.mean() >= _CONCEIVABLE:
            return _told(maxim, Bearing.IN_ITS_FAVOUR)
    near = [each for each in reading.differences() if not each.event.is_remote]
    advantage, aims = _first_striking(near, Bearing.IN_ITS_FAVOUR), reading.aims()
    if likeness and not likeness.event.is_vague and reading.is_close:
        return likeness
    if aims and aims.is_pointed:
        return advantage if advantage and reading.table else aims
    # That both leads are cheap says more than that one of them is.
    is_cheap = likeness and likeness.event is Event.BOTH_CHEAP
    return advantage or (None if is_cheap else aims) or likeness


def _reading_for(view: SeatView) -> type[Reading]:
    assert view.deal.contract is not None
    if view.deal.declarer is None:
        return InRamsch
    if view.deal.contract.game is Game.NULL:
        return InNull
    return Following if view.deal.trick.cards else Leading


def _cause(candidates: Iterable[Candidate], gains: Array) -> Difference | None:
    for (least, errors, cover), each in product(_BARS, candidates):
        shifts = _shifts(each)
        if is_clear(shifts, least, errors) and gains[shifts > 0].sum() >= cover * gains.sum():
            return _told(each, Bearing.CAUSE)
    return None


def _first_striking(candidates: Iterable[Candidate], bearing: Bearing) -> Difference | None:
    told = (_told(each, bearing) for each in candidates if is_clear(_shifts(each), 0))
    return next((each for each in told if each.is_striking), None)


def _shifts(candidate: Candidate) -> Array:
    shifts: Array = candidate.likelier.astype(int) - candidate.rarer
    return shifts


def _told(candidate: Candidate, bearing: Bearing) -> Difference:
    event, likelier, rarer, card, suit, after = candidate
    shares, after = (float(likelier.mean()), float(rarer.mean())), after if event.is_now else None
    return Difference(event, *shares, card, suit, bearing, after)
