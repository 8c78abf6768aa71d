"""Ramsch: by rules of thumb, or by playing many possible deals out with those rules.

There are no sides, so the solver's yes-or-no questions do not apply. The bot instead deals the
unseen cards in ways that fit the play so far, tries each of its cards in each deal, and lets all
three play on by the rule of thumb. It takes the card that costs least on average. The same deals
serve every choice, so that luck cancels out.

For speed, cards are bits in Grand's order: within a suit, a lower bit is a higher card.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from ..rules import (
    DECK,
    Bury,
    Card,
    Deal,
    Game,
    Move,
    Pass,
    Phase,
    PickUp,
    Play,
    Position,
    Ramsch,
    SeatView,
)
from ..rules.ramsch import score_ramsch

_GAME = Game.GRAND
_BIT = {card: 1 << place for place, card in enumerate(_GAME.order)}
_CARD = {bit: card for card, bit in _BIT.items()}
_POINTS = {bit: card.points for card, bit in _BIT.items()}
_SUIT = {bit: sum(map(_BIT.__getitem__, _GAME.followers(card))) for card, bit in _BIT.items()}
_BEATERS = {bit: sum(_BIT[o] for o in DECK if _GAME.beats(o, card)) for card, bit in _BIT.items()}
_PACK = sum(_CARD)
CARDS_PLAYED_OUT = 9_000
"""For one move: a count, so that the choice does not depend on the machine."""
_PUSHES_TRIED, _MOST_DEALS, _DEALS_BEFORE_PUSHING = 8, 150, 60
_SAFE_UNSEEN = 0.12
"""With at most this chance of losing, doubling the others' loss is worth the risk."""


def _mask(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _each(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def _danger(card: int, hand: int, out: int) -> float:
    """Of keeping it: the lower cards that are out, less those in the hand that can duck them."""
    lower = _SUIT[card] & -(card << 1)
    if not out & _SUIT[card]:
        return _POINTS[card] / 4
    return 2 * (lower & out).bit_count() - 2.5 * (lower & hand).bit_count() + _POINTS[card] / 2


def _lead_risk(card: int, hand: int, out: int) -> float:
    suit = _SUIT[card]
    above, below = (out & suit & (card - 1)).bit_count(), (out & suit & -card).bit_count()
    if not above:
        return (20 if below else 23) + _POINTS[card]
    return 2.5 * below - min(above, 3) + _POINTS[card] / 3 + (hand & suit).bit_count() / 2


def _by_thumb(hand: int, out: int, trick: Sequence[int], best: int) -> int:
    """`out` is every card that has not been seen, and `best` the one that holds the trick."""
    if not trick:
        return min(_each(hand), key=lambda card: _lead_risk(card, hand, out))
    playable = hand & _SUIT[trick[0]] or hand
    if not playable & (playable - 1):
        return playable
    if ducks := playable & ~_BEATERS[best]:
        if playable & _SUIT[trick[0]]:
            return ducks & -ducks
        return max(_each(ducks), key=lambda card: _danger(card, hand, out))
    if len(trick) == 2:  # the trick is ours anyway, so the highest cheap card goes
        return min(_each(playable), key=lambda card: _POINTS[card] > 4)
    return 1 << (playable.bit_length() - 1)


@dataclass(frozen=True, slots=True)
class Playout:
    """The public part of a position, from which deals are played to their end."""

    deal: Deal
    taken: tuple[int, ...]
    tricks: tuple[int, ...]
    out: int
    trick: tuple[int, ...]

    @classmethod
    def of(cls, deal: Deal) -> "Playout":
        taken, tricks = (tuple(map(f, Position)) for f in (deal.points_won_by, deal.tricks_won_by))
        trick = tuple(map(_BIT.__getitem__, deal.trick.cards))
        return cls(deal, taken, tricks, _PACK & ~_mask(deal.played), trick)

    def result(self, dealt: Sequence[int], first: int = 0, line: list[int] | None = None) -> Ramsch:
        """How it ends, if the next card is `first` and the rest go by thumb.

        The cards are added to `line`, from the start of this trick.
        """
        hands, taken, tricks, out = [*dealt], [*self.taken], [*self.tricks], self.out
        trick, mover, best, holder = list[int](), int(self.deal.trick.leader), 0, 0
        given = [*self.trick, *filter(None, [first])][::-1]
        while given or hands[mover]:
            hand = hands[mover]
            card = given.pop() if given else _by_thumb(hand, out & ~hand, trick, best)
            hands[mover], out = hand & ~card, out & ~card
            if not trick or card & _BEATERS[best]:
                best, holder = card, mover
            trick.append(card)
            mover = (mover + 1) % 3
            if len(trick) == 3:
                taken[holder] += _POINTS[trick[0]] + _POINTS[trick[1]] + _POINTS[card]
                tricks[holder] += 1
                if line is not None:
                    line += trick
                trick, mover = [], holder
        return score_ramsch(taken, tricks, holder, self.deal.rules, self.deal.unseen_pushes)


def by_thumb(view: SeatView) -> Move:
    if view.deal.phase is Phase.CHOOSING:
        return PickUp()
    if view.deal.phase is Phase.BURYING:
        return Bury(_likely_pushes(view)[0])
    hand, trick = _mask(view.hand), view.deal.trick.cards
    out, best = _PACK & ~(hand | _mask(view.deal.played)), trick and trick[_GAME.best(trick)]
    return Play(_CARD[_by_thumb(hand, out, [_BIT[c] for c in trick], _BIT[best] if best else 0)])


def by_playouts(view: SeatView) -> Move:
    assert view.position is not None
    me, phase, playout = view.position, view.deal.phase, Playout.of(view.deal)
    hand, legal = _mask(view.hand), view.legal_moves()
    options: dict[Move, tuple[int, int]] = {Pass(): (hand, 0)}
    if phase is Phase.BURYING:
        pairs = _likely_pushes(view)[:_PUSHES_TRIED]
        options = {Bury(pair): (hand & ~_mask(pair), 0) for pair in pairs}
    elif phase is Phase.PLAYING:
        options = {move: (hand, _BIT[move.card]) for move in legal if isinstance(move, Play)}
    count = min(_MOST_DEALS, CARDS_PLAYED_OUT // (3 * len(view.hand) * len(options)))
    results: dict[Move, list[Ramsch]] = {move: [] for move in options}
    for hands in _possible_deals(view, count):
        for move, (kept, card) in options.items():
            hands[me] = kept
            results[move].append(playout.result(hands, card))
    if phase is Phase.CHOOSING:
        losses = sum(each.changes[me] < 0 for each in results[Pass()])
        rise = _rise_by_doubling(results[Pass()])
        return Pass() if rise and losses <= _SAFE_UNSEEN * count * rise else PickUp()
    return max(results, key=lambda move: sum(each.changes[me] for each in results[move]))


def played_by_thumb(
    view: SeatView, cards: Iterable[Card], count: int
) -> Iterator[list[tuple[list[Card], Ramsch]]]:
    """For each card, in the same possible deals: all thirty cards as they fall, and the result."""
    assert view.position is not None
    playout, deals = Playout.of(view.deal), list(_possible_deals(view, count))
    past = [_BIT[card] for trick in view.deal.tricks for card in trick.cards]
    for card in cards:
        played = []
        for hands in deals:
            hands[view.position], line = _mask(view.hand), [*past]
            result = playout.result(hands, _BIT[card], line)
            played.append(([_CARD[each] for each in line], result))
        yield played


def _rise_by_doubling(results: Sequence[Ramsch]) -> float:
    """What one more unseen push adds to these scores, as a share of them. It is 1 at most."""
    doubled = [replace(each, unseen_pushes=each.unseen_pushes + 1) for each in results]
    before, after = (sum(abs(sum(r.changes)) for r in each) for each in (results, doubled))
    return after / before - 1 if before else 1.0


def expected_lead(view: SeatView) -> float:
    """Over each opponent in a Schieberamsch yet to begin, if all three take the skat."""
    assert view.position is not None
    me, playout, leads = view.position, Playout.of(view.deal), []
    for hands in _possible_deals(view, _DEALS_BEFORE_PUSHING):
        hands[me] = _mask(view.hand)
        skat = _PACK & ~sum(hands)
        for seat in Position:
            twelve = hands[seat] | skat
            hands[seat] = _without_worst(_without_worst(twelve))
            skat = twelve & ~hands[seat]
        changes = playout.result(hands).changes
        leads.append(changes[me] - (sum(changes) - changes[me]) / 2)
    return sum(leads) / len(leads)


def _without_worst(hand: int) -> int:
    """A quicker way to push than `_likely_pushes`."""
    free = _each(hand & ~_mask(_GAME.trumps))
    return hand & ~max(free, key=lambda card: _danger(card, hand, _PACK & ~hand))


def _likely_pushes(view: SeatView) -> list[frozenset[Card]]:
    """Best first, by how dangerous the cards are that stay."""

    def danger(pair: frozenset[Card]) -> float:
        hand = _mask(view.hand - pair)
        return sum(max(0.0, _danger(card, hand, _PACK & ~hand)) for card in _each(hand))

    pairs = combinations(sorted(view.hand.difference(_GAME.trumps)), 2)
    return sorted(map(frozenset, pairs), key=danger)


def _possible_deals(view: SeatView, count: int) -> Iterator[list[int]]:
    """The others' hands. The draws are seeded by the view, so it always gives the same move."""
    deal, me = view.deal, view.position
    assert me is not None
    others, unseen = (me.next(), me.next(2)), {*DECK} - view.hand - deal.played
    if view.buried and True not in deal.pushes[me + 1 :]:
        unseen -= view.buried
    rooms = [10 - len(deal.cards_played_by(seat)) for seat in others]
    open_to = [unseen - deal.cannot_hold(seat) for seat in others]
    never_in_skat = _GAME.trumps if True in deal.pushes else ()
    chance = Random(f"{sorted(view.hand)}{sorted(deal.played)}")
    free, spare = sorted(unseen.difference(never_in_skat)), len(unseen) - sum(rooms)
    for _try in range(50 * count):
        held = unseen.difference(chance.sample(free, spare))
        first, either = held - open_to[1], sorted(held & open_to[0] & open_to[1])
        if first <= open_to[0] and 0 <= rooms[0] - len(first) <= len(either):
            first.update(chance.sample(either, rooms[0] - len(first)))
            hands = [0, 0, 0]
            hands[others[0]], hands[others[1]] = _mask(first), _mask(held - first)
            yield hands
            if not (count := count - 1):
                return
