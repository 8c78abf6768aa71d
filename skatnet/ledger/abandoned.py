"""A deal that a player has left after the bidding, and its charge once the others' seeds are in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ..crypto.deck import SKAT_SLOTS, hand_slots
from ..crypto.reveal import open_deck
from ..rules import DECK, Card, Match, Position
from ..rules.abandoned import Charge, charge_for
from .deal_state import DealState

Seeds = Mapping[tuple[int, int], bytes]
"""By attempt and seat."""


@dataclass(frozen=True, slots=True)
class Abandoned:
    leaver: int
    match: Match
    """As it stood during the deal."""
    dealing: DealState
    is_uncalled: bool = False
    """No decision has dropped the leaver, so nobody owes a seed."""
    payer: int | None = None
    """A fork's culprit, who pays for a leaver that may have been playing on its other side."""
    is_taken_over: bool = False
    """The leaver is a fork's culprit, in the place of a player who is excused."""

    @property
    def stayers(self) -> list[int]:
        return [seat for seat in self.dealing.seats if seat != self.leaver]

    def charge(self, seeds: Seeds) -> Charge:
        if self.is_uncalled:
            return self.estimate
        charge = charge_for(self.match, self.dealing.deal, self.leaver, self._known_cards(seeds))
        if self.is_taken_over and charge.leads[self.leaver] > 0:
            # The excused player's seed now counts, and must not raise what the culprit gets.
            return min(charge, self.estimate, key=lambda each: each.leads[self.leaver])
        if self.payer is None or (owed := charge.leads[self.leaver]) >= 0:
            return charge
        leads = list(charge.leads)
        leads[self.leaver], leads[self.payer] = 0, leads[self.payer] + owed
        return replace(charge, leaver=self.payer, leads=tuple(leads))

    @property
    def estimate(self) -> Charge:
        """By the played cards alone."""
        return charge_for(self.match, self.dealing.deal, self.leaver, None)

    def _known_cards(self, seeds: Seeds) -> dict[Position, set[Card]]:
        """The leaver's own seed is left out, or an honest one would pay more than a silent one."""
        dealing, deal = self.dealing, self.dealing.deal
        places = {dealing.seats.index(seat): (dealing.attempt, seat) for seat in self.stayers}
        sent = {player: seeds[place] for player, place in places.items() if place in seeds}
        cards, known = open_deck(dealing.deck, sent).cards, {}
        for position in Position:
            slots = [*hand_slots(position), *(SKAT_SLOTS if position is deal.declarer else ())]
            if hand := {DECK[card] for slot in slots if (card := cards[slot]) is not None}:
                known[position] = hand
        if deal.declarer is not None:
            disclosed = dealing.disclosed_hand | dealing.disclosed_skat
            known[deal.declarer] = known.get(deal.declarer, set()) | disclosed
        return known


def charges(abandoned: Iterable[Abandoned], seeds: Seeds) -> Iterator[Charge]:
    return (each.charge(seeds) for each in abandoned)
