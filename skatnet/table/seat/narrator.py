"""Final decisions, told as events from the point of view of a seat or a watcher."""

from collections.abc import Callable, Iterator

from ...ledger.deal_state import DealState, move_in, move_of
from ...ledger.ledger import Transition
from ...ledger.match_state import MatchState
from ...rules import Bury, Deal, Match, Phase, SeatView, opens_hand
from ...wire.entries import Cite
from ...wire.statements import REDEAL, STOP, UNDO
from .. import events


class Narrator:
    def __init__(
        self, names: tuple[str, ...], seat: int | None, view_of: Callable[[DealState], SeatView]
    ) -> None:
        self._names = names
        self._seat = seat
        self._view_of = view_of

    def situation(self, state: MatchState) -> events.Situation:
        dealing = state.dealing
        view = self._view_of(dealing) if dealing and dealing.is_dealt else None
        deciding = state.due if state.deciding else None
        return events.Situation(state.match, view, deciding, state.clocks)

    def tell(self, transition: Transition) -> Iterator[events.Event]:
        before, after, drop = transition.before, transition.after, transition.drop
        if drop is not None:
            redeal = after.attempts > before.attempts
            is_me = drop.seat == self._seat
            name, is_charged = self._names[drop.seat], bool(before.abandoned_by(drop.seat))
            yield events.Left(name, drop.cause, drop.detail, redeal, is_me, is_charged)
        elif before.dealing is not None:
            yield from self._tell_entry(transition)
        elif before.fingerprint is None and after.fingerprint is not None:
            yield events.AllJoined(after.fingerprint)
        yield self.situation(after)

    def _tell_entry(self, transition: Transition) -> Iterator[events.Event]:
        old, after = transition.before.dealing, transition.after
        is_scored = after.scored is not transition.before.scored
        new = after.scored if is_scored else after.dealing
        assert old is not None and new is not None and transition.entry is not None
        players = tuple(self._names[seat] for seat in new.seats)
        action = transition.entry.action
        player, move = players[old.due], move_of(action)
        if isinstance(action, Cite):
            player, move = self._names[action.asides[0].signer], move_in(action.asides[0])
            if move is None:
                yield _agreement(action.asides[0].word, old.deal, new.deal, players, after.match)

        if new.is_dealt and not old.is_dealt:
            dealer = self._names[after.match.dealer]
            hand = self._view_of(new).hand
            yield events.Dealt(after.match.deal_number, dealer, players, hand)
        if move is not None and new.deal.re_declined == old.deal.re_declined:
            if isinstance(move, Bury) and transition.round.due == self._seat:
                move = Bury(self._view_of(new).buried or None)
            yield events.Moved(player, move, new.deal, players)
            if opens_hand(move) and new.deal.open_hand is not None:
                yield events.HandOpened(player, new.deal.open_hand)
        is_unlocked = old.step is not None and new.step is None
        if is_unlocked and new.deal.phase is Phase.BURYING and after.due == self._seat:
            yield events.SkatSeen(self._view_of(new).picked_up)
        if is_scored:
            yield events.Scored(after.match, self._names, new.deal)


def _agreement(
    word: str, old: Deal, new: Deal, players: tuple[str, ...], match: Match
) -> events.Event:
    if word in UNDO:
        gone = reversed(old.moves[len(new.moves) :])
        return events.TakenBack(tuple((players[who], move) for who, move in gone), new)
    return events.Redealt() if word == REDEAL else events.LastCycle(match.deal_count, word == STOP)
