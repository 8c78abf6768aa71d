"""The seeds of scored deals, and the cards that they open."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from ...crypto.reveal import open_deck
from ...rules import DECK, Position, Result, Row
from ...wire.statements import Reveal
from ..events import DealOpened
from ..ledger.deal_state import DealState
from ..ledger.match_state import MatchState

SEED_WAIT = 5.0


@dataclass(frozen=True, slots=True)
class _Pending:
    state: MatchState
    deal: DealState
    row: Row
    deadline: float


class Reveals:
    def __init__(self) -> None:
        self._held: dict[tuple[int, int], Reveal] = {}
        self._scored: dict[int, tuple[int, ...]] = {}
        self._pending: deque[_Pending] = deque()

    @property
    def pending(self) -> bool:
        return bool(self._pending)

    def has(self, attempt: int, seat: int) -> bool:
        return (attempt, seat) in self._held

    def add(self, reveal: Reveal) -> None:
        self._held.setdefault((reveal.attempt, reveal.signer), reveal)

    def of_scored_deals(self, count: int | None = None) -> list[Reveal]:
        scored = list(self._scored.items())[:count]
        places = ((attempt, seat) for attempt, seats in scored for seat in seats)
        return [self._held[place] for place in places if place in self._held]

    def expect(self, state: MatchState, now: float) -> None:
        """Begin to wait for the seeds of the deal that was just scored."""
        deal = state.scored
        assert deal is not None
        self._scored[deal.attempt] = deal.seats
        self._pending.append(_Pending(state, deal, state.match.rows[-1], now + SEED_WAIT))

    def skip_all_but_last(self) -> None:
        """After a restart: earlier deals were opened before it."""
        while len(self._pending) > 1:
            self._pending.popleft()

    def open_next(self, now: float) -> DealOpened | None:
        """The oldest pending deal, once its seeds have all come or the wait is over."""
        if not self._pending:
            return None
        seeds = self._seeds(first := self._pending[0])
        if len(seeds) < len(first.deal.seats) and now < first.deadline:
            return None
        return _open(self._pending.popleft(), seeds)

    def open_pending(self, count: int) -> list[DealOpened]:
        """The first pending deals, with the seeds that there are. They stay pending."""
        return [_open(each, self._seeds(each)) for each in islice(self._pending, count)]

    def _seeds(self, pending: _Pending) -> dict[int, bytes]:
        places = enumerate((pending.deal.attempt, seat) for seat in pending.deal.seats)
        return {player: self._held[place].seed for player, place in places if place in self._held}


def _open(pending: _Pending, seeds: dict[int, bytes]) -> DealOpened:
    state, deal, deck = pending.deal, pending.deal.deal, pending.deal.deck
    root, result = pending.state.root, pending.row.result
    players = tuple(root.roster[seat].name for seat in state.seats)
    picked_up, opening = bool(deck.burials), open_deck(deck, seeds)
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
        pending.state.id,
        root.started,
        pending.row.number,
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
