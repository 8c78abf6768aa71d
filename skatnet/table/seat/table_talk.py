"""Hearing the asides: passing them on, keeping the break, and telling the player."""

from ...base.rate import Bucket
from ...ledger.ledger import Ledger
from ...wire.statements import FINISH, HINT, PAUSE, RESUME, STOP, Aside
from .. import events
from ..codes import Alert
from ..outputs import Outbox
from .asides import Asides
from .gossip import Gossip

_NO_PROPOSALS = events.Proposals()


class TableTalk:
    def __init__(
        self, asides: Asides, ledger: Ledger, seat: int | None, gossip: Gossip, outbox: Outbox
    ) -> None:
        self.is_paused = False
        self._asides = asides
        self._ledger = ledger
        self._seat = seat
        self._gossip = gossip
        self._outbox = outbox
        self._names = [player.name for player in ledger.state.root.roster]
        self._proposals = events.Proposals()
        self._tellings = Bucket(20, 0.5)
        """Whoever proposes and withdraws without end must not fill the screen."""

    def take(self, link: int, aside: Aside) -> None:
        """Raises `BadMessage`."""
        if self._asides.wants(aside, self._ledger.state, self._ledger.log.height):
            self._gossip.require_authentic([aside])
            self.publish(aside, link)
            if aside.word == HINT:
                self._outbox.emit(events.Notice(Alert.HINT_TAKEN, player=self._names[aside.signer]))

    def publish(self, aside: Aside, source: int | None = None) -> None:
        # After a restart we must still withdraw our wish, and not go back into a finished break.
        wishing = [each.signer for each in self._asides.wishing(PAUSE, self._ledger.state)]
        ends_ours = aside.word == RESUME and (self.is_paused or self._seat in wishing)
        self._asides.add(aside)
        if ends_ours or (aside.word, aside.signer) == (PAUSE, self._seat):
            self._save_break()
        self._gossip.flood(aside, source)

    def step(self, now: float) -> bool:
        """Returns whether a break has begun or ended."""
        state, asides = self._ledger.state, self._asides
        if state.match.left and asides.is_behind(state):
            asides.renumber(state)
        if not (asides.current or self.is_paused or self._proposals != _NO_PROPOSALS):
            return False
        asides.forget_past(state)
        self._tell_proposals(now)
        for seat, move in asides.newly_valid(state):
            self._outbox.emit(events.Announced(self._names[seat], move))
        if self.is_paused == (asides.all_wish(PAUSE, state) and not self._ledger.over):
            return False
        self._switch_break()
        return True

    def _names_wishing(self, word: str) -> tuple[str, ...]:
        wishes = self._asides.wishing(word, self._ledger.state)
        return tuple(self._names[wish.signer] for wish in wishes)

    def _tell_proposals(self, now: float) -> None:
        pause, finish, stop = map(self._names_wishing, (PAUSE, FINISH, STOP))
        proposals, match = events.Proposals(pause, finish, stop), self._ledger.state.match
        if proposals != self._proposals and self._tellings.take(now):
            if self._proposals.pause and not (pause or self.is_paused):
                self._outbox.emit(events.Notice(Alert.BREAK_DECLINED))
            if self._proposals.finish and not (finish or match.is_last_cycle):
                self._outbox.emit(events.Notice(Alert.FINISH_LAPSED))
            if self._proposals.stop and not (stop or match.is_last_deal):
                self._outbox.emit(events.Notice(Alert.STOP_LAPSED))
            self._proposals = proposals
            self._outbox.emit(proposals)

    def _switch_break(self) -> None:
        self.is_paused = not self.is_paused
        self._outbox.emit(events.Paused(self.is_paused))
        if self.is_paused:
            self._save_break()

    def _save_break(self) -> None:
        for aside in self._asides.current:
            if aside.word in (PAUSE, RESUME):
                self._gossip.save(aside, durable=True)
