"""What players say out of turn: moves, wishes to finish, breaks and hints.

An aside is signed and flooded, but is no part of the log, so any number can cross without harm.
A move or an earlier end binds only once the due seat cites it in an entry. Any due seat does so at
once, and if one does not, the signer does when it is next due.

A break never enters the log, because it concerns only the timers, and those are each peer's own.
It is on for a peer that holds the "pause" of every seated player, its own among them. So nobody
stops another's timers alone. Breaks are numbered, and one "resume" ends that number for good. It
must be a seated player's, and answer a pause. A peer that stayed in a break which the others had
left would be dropped as late, so the last resume goes to each new link, with its pause.
If its signer leaves, the others sign it again.

There are only `MAX_BREAKS` numbers, or a flood of resumes, passed on by an honest player, would
hold up that player's own entries until they were late. Each drop opens a fresh run of numbers, so
that a leaver has used none up. A break that is on goes on under its old number.
"""

from collections.abc import Iterator

from ...crypto.group import ProofError
from ...ledger.deal_state import InvalidEntry, move_in
from ...ledger.match_state import MatchState
from ...rules import Move
from ...wire.statements import FINISH, HINT, PAUSE, RESUME, STOP, Aside

MAX_BREAKS = 200


def last_break_number(state: MatchState) -> int:
    return MAX_BREAKS * (len(state.match.left) + 1)


class Asides:
    def __init__(self) -> None:
        self.break_number = 1
        self.last_break: tuple[Aside, ...] = ()
        """A pause, and the resume that has ended it."""
        self._held: dict[tuple[int, str, int], Aside] = {}
        self._proofs: dict[Aside, bool] = {}
        self._announced: set[Aside] = set()
        self._hints: dict[int, int] = {}

    def wants(self, aside: Aside, state: MatchState, height: int) -> bool:
        """Whether it is news. It may be a little early, if it has come by a quicker way."""
        if aside.hand is not None and move_in(aside) is None:
            return False
        if aside.word in (PAUSE, RESUME) and aside.scope > last_break_number(state):
            return False
        if aside.word == RESUME:
            return aside.signer in state.match.seated and self._pause_of(aside.scope) is not None
        if aside.word == HINT:
            return self._hints.get(aside.signer, -1) < aside.scope <= height + 1
        now = self._scope_of(aside, state)
        is_new = (aside.signer, aside.word, aside.scope) not in self._held
        if now is None or not is_new:
            return False
        return now <= aside.scope and (aside.word == PAUSE or aside.scope <= now + 1)

    def add(self, aside: Aside) -> None:
        if aside.word == RESUME:
            self.last_break = self._pause_of(aside.scope) or self.last_break[0], aside
            self.break_number = max(self.break_number, aside.scope + 1)
        elif aside.word == HINT:
            self._hints[aside.signer] = aside.scope
        else:
            self._held[aside.signer, aside.word, aside.scope] = aside

    def is_behind(self, state: MatchState) -> bool:
        """A drop has opened a fresh run of numbers, and no break keeps us from going there."""
        is_old = self.break_number <= last_break_number(state) - MAX_BREAKS
        return is_old and not self.all_wish(PAUSE, state)

    def renumber(self, state: MatchState) -> None:
        self.break_number = last_break_number(state) - MAX_BREAKS + 1

    def forget_past(self, state: MatchState) -> None:
        for place, aside in list(self._held.items()):
            if aside.scope < (self._scope_of(aside, state) or 0):
                del self._held[place]
                self._proofs.pop(aside, None)
                self._announced.discard(aside)

    @property
    def current(self) -> list[Aside]:
        """For a new link, and for the journal. The last break comes first."""
        return [*self.last_break, *self._held.values()]

    def wishing(self, word: str, state: MatchState) -> list[Aside]:
        """Those of the seated players, for the present break or deal."""
        if not self._held or (word != PAUSE and not state.may_wish(word)):
            return []
        scope = self.break_number if word == PAUSE else state.finish_scope
        places = ((seat, word, scope) for seat in state.match.seated)
        return [self._held[place] for place in places if place in self._held]

    def all_wish(self, word: str, state: MatchState) -> bool:
        return len(self.wishing(word, state)) == len(state.match.seated)

    def citable(self, state: MatchState) -> tuple[Aside, ...]:
        """What the due seat's next entry should cite; empty if there is nothing."""
        for word in (STOP, FINISH):
            if state.deciding and self.all_wish(word, state):
                return tuple(self.wishing(word, state))
        return next(((aside,) for aside, _move in self._moves(state)), ())

    def newly_valid(self, state: MatchState) -> Iterator[tuple[int, Move]]:
        for aside, move in self._moves(state):
            if aside not in self._announced:
                self._announced.add(aside)
                yield aside.signer, move

    def _pause_of(self, number: int) -> Aside | None:
        """Anyone's wish for that break, unless it is over."""
        if number < self.break_number:
            return None
        return next((a for a in self._held.values() if (a.word, a.scope) == (PAUSE, number)), None)

    def _moves(self, state: MatchState) -> Iterator[tuple[Aside, Move]]:
        for aside in self._held.values():
            if (move := move_in(aside)) and self._proofs.get(aside, True):
                try:
                    state.check_cited([aside], with_proof=aside not in self._proofs)
                except InvalidEntry:
                    continue  # it has been applied already, or its time has not come
                except ProofError:
                    self._proofs[aside] = False
                    continue
                self._proofs[aside] = True
                yield aside, move

    def _scope_of(self, aside: Aside, state: MatchState) -> int | None:
        """What an aside of this kind would have now; None for a word that nobody knows."""
        if aside.word == PAUSE:
            return self.break_number
        if aside.word in (FINISH, STOP):
            return state.finish_scope
        return state.move_scope if move_in(aside) else None
