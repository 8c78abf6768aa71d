"""The seeds of deals that have ended, and the cards that they open."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..crypto.reveal import open_deck
from ..rules import DECK, Bury, Card, Deal, Position, Ramsch, Result
from ..wire.statements import Item, Reveal
from .abandoned import Seeds
from .deal_state import DealState
from .match_state import MatchState

SEED_WAIT = 5.0


@dataclass(frozen=True, slots=True)
class DealOpened:
    """A scored deal with its cards, as far as the seeds open them."""

    match_id: bytes
    started: int
    number: int
    players: tuple[str, ...]
    cards: tuple[Card | None, ...]
    deal: Deal
    burials: Mapping[Position, frozenset[Card]]
    unplayed: frozenset[Card]
    """The declarer's hand as it was disclosed, if the deal ended by concession."""
    result: Result | Ramsch | None
    missing_seeds: tuple[str, ...]
    false_seeds: tuple[str, ...]
    false_shuffles: tuple[str, ...]

    @property
    def buried(self) -> frozenset[Card] | None:
        """What the last burial has left as the skat, if that is known."""
        buriers = [who for who, move in self.deal.moves if isinstance(move, Bury)]
        return self.burials.get(buriers[-1]) if buriers else None


def seeds_in(items: Iterable[Item]) -> Seeds:
    return {(each.attempt, each.signer): each.seed for each in items if isinstance(each, Reveal)}


class Reveals:
    def __init__(self, own_seat: int | None = None) -> None:
        self._own_seat = own_seat
        self._held: dict[tuple[int, int], Reveal] = {}
        self._pending: deque[tuple[MatchState, float]] = deque()
        """The state after each deal that is still to be opened, and how long to wait for it."""

    @property
    def pending(self) -> bool:
        return bool(self._pending)

    def has(self, attempt: int, seat: int) -> bool:
        return (attempt, seat) in self._held

    def add(self, reveal: Reveal) -> None:
        self._held.setdefault((reveal.attempt, reveal.signer), reveal)

    def of(self, deals: Iterable[DealState]) -> list[Reveal]:
        places = ((deal.attempt, seat) for deal in deals for seat in deal.seats)
        return [self._held[place] for place in places if place in self._held]

    def expect(self, state: MatchState, now: float) -> None:
        """Begin to wait for the seeds of the deal that was just scored."""
        self._pending.append((state, now + SEED_WAIT))

    def skip_all_but_last(self) -> None:
        """After a restart: earlier deals were opened before it."""
        while len(self._pending) > 1:
            self._pending.popleft()

    def open_next(self, now: float) -> DealOpened | None:
        """The oldest pending deal, once its seeds have all come or the wait is over."""
        if not self._pending:
            return None
        state, deadline = self._pending[0]
        assert state.scored is not None
        held = self.of([state.scored])
        if len(held) < len(state.scored.seats) and now < deadline:
            return None
        self._pending.popleft()
        return open_deal(state, seeds_in(held), self._own_seat)


def open_deal(after: MatchState, all_seeds: Seeds, own_seat: int | None = None) -> DealOpened:
    """The deal that was scored last."""
    assert after.scored is not None
    state, deal, deck = after.scored, after.scored.deal, after.scored.deck
    places = enumerate((state.attempt, seat) for seat in state.seats)
    seeds = {player: all_seeds[place] for player, place in places if place in all_seeds}
    root, row, result = after.root, after.match.rows[-1], after.match.rows[-1].result
    players = tuple(root.roster[seat].name for seat in state.seats)
    own = None if own_seat is None else state.position_of(own_seat)
    picked_up, opening = bool(deck.burials), open_deck(deck, seeds, own)
    cards = tuple(None if card is None else DECK[card] for card in opening.cards)
    burials = {Position(p): frozenset(DECK[c] for c in two) for p, two in opening.buried.items()}
    if deal.needs_declarer_cards:  # the concession opened the skat, whoever withholds a seed
        if picked_up:
            burials = {Position(deck.burials[0].player): state.disclosed_skat}
        elif None in cards[-2:]:
            cards = (*cards[:-2], *(DECK[card] for card in sorted(deck.shared_skat())))
    if isinstance(result, Result) and result.contract.null_value:
        # Only now can the skat's card points be counted. A Null's value does not depend on them.
        skat = (
            burials.get(result.declarer, ())
            if picked_up
            else [card for card in cards[-2:] if card is not None]
        )
        result = deal.result(skat=skat)
    return DealOpened(
        after.id,
        after.started,
        row.number,
        players,
        cards,
        deal,
        burials,
        state.disclosed_hand,
        result,
        tuple(name for player, name in enumerate(players) if player not in seeds),
        tuple(players[player] for player in opening.false_seeds),
        tuple(players[player] for player in opening.false_shuffles),
    )
