"""What must hold when moves are taken back or a deal is dealt again.

It compares what the players have said with what their screens show, and asks no rule of the core.

- A move goes back only if the deal's three players said so at that very head, and a deal only if
  everyone seated did. Bots always agree, and a cheat's word is not needed.
- What goes back is the asker's last move with those since, and never a pick-up.
- Nothing else ever makes a deal shorter, and a deal that is thrown in is not scored.
- Nobody is said to have refused or pestered who has not, and a pesterer is soon not shown.
"""

from collections import Counter, defaultdict

from skatnet.rules import Bury, PickUp, is_aside
from skatnet.table import events
from skatnet.table.codes import Alert
from skatnet.wire.entries import Cite
from skatnet.wire.statements import REDEAL, UNDO

from .violation import require

MOST_FAILURES = 3
"""Stated again, so that a change in the product cannot move the check along with it."""
NAMING_NOTICES = Alert.REQUEST_REFUSED, Alert.REQUEST_WITHDRAWN, Alert.REQUEST_REPEATED


class Screen:
    """What one process has shown of the match."""

    def __init__(self, names):
        self.names, self.seated = names, set(names)
        self.height, self.situation = -1, None
        self.players, self.moves = (), []
        """Each move with its player, and the deal as it was before."""
        self.requests = ()
        self.times_shown, self.take_backs = Counter(), 0
        self.may_go_back = self.is_redealt = False

    @property
    def deal(self):
        return self.situation and self.situation.view and self.situation.view.deal


class Consents:
    def __init__(self, world):
        self.world = world
        self.seen = set()
        """What has happened, as evidence that the requests matter."""
        self._screens = {}
        self._said = defaultdict(list)
        """For each seat and word: the height, the head, and whether it was a request of its own."""

    def note_said(self, machine, word):
        log, requests = machine.session.ledger.log, self._screens[machine].requests
        if word == "undo":  # a yes to another's request, or else their own
            awaiting = (
                each.word for each in requests if each.move and machine.name in each.awaited
            )
            word = next(awaiting, UNDO[machine.seat])
        is_own = word in (UNDO[machine.seat], REDEAL) and all(r.word != word for r in requests)
        self._said[machine.seat, word].append((log.height, log.head, is_own))

    def sees(self, machine, event):
        if isinstance(event, events.MatchStarted):
            self._screens[machine] = Screen([each.name for each in event.root.roster])
        if (screen := self._screens.get(machine)) is None:
            return
        if isinstance(event, events.Requests):
            earlier, screen.requests = screen.requests, event.open
            self._check_new_requests(machine, screen, earlier)
        elif machine.seat != self.world.plan.cheat:
            self._follow(machine, screen, event)

    def check_log(self, ledger):
        """For a file, which has no screen."""
        rounds = ledger.log.rounds
        for round in rounds[: ledger.log.height]:
            entry = round.decision.entry and ledger.edition.decode_entry(round.decision.entry.body)
            if entry and isinstance(entry.action, Cite):
                word, seats = entry.action.asides[0].word, {a.signer for a in entry.action.asides}
                if word in (*UNDO, REDEAL):
                    is_whole = len(seats) == (len(round.seated) if word == REDEAL else 3)
                    require(is_whole, "consent", f"a file has {word} by {seats}")
                    self._require_said(seats, word, rounds[: round.height + 1])

    def _follow(self, machine, screen, event):
        match event:
            case events.Dealt():
                screen.players, screen.moves = event.players, []
                screen.times_shown, screen.take_backs = Counter(), 0
            case events.Moved():
                screen.moves.append((event.player, event.move, screen.deal))
            case events.Left():
                screen.seated.discard(event.player)
                screen.may_go_back = event.redeal or len(screen.seated) < 3
            case events.Scored():
                screen.may_go_back = True
            case events.TakenBack():
                asker = screen.names.index(event.moves[-1][0])
                self._check_consent(machine, screen, screen.players, UNDO[asker])
                self._check_what_goes_back(screen, event)
            case events.Redealt():
                self._check_consent(machine, screen, screen.seated, REDEAL)
                screen.is_redealt = True
            case events.Situation() if not event.elapsed:
                self._check_next_situation(screen, event)
            case events.Notice():
                self._check_notice(machine, event)

    def _check_consent(self, machine, screen, names, word):
        self.world.trace(machine.name, "shows", word, "at", screen.height)
        self.seen.add("redealt" if word == REDEAL else "taken back")
        rounds = machine.session.ledger.log.rounds[: screen.height + 1]
        self._require_said(map(screen.names.index, names), word, rounds)
        screen.may_go_back = True

    def _require_said(self, seats, word, rounds):
        """The last of the `rounds` has the entry that cites them."""
        plan = self.world.plan
        for seat in seats:
            if seat in plan.bots:
                self.seen.add("a bot agrees")
            elif seat != plan.cheat:
                has_said = any(self._holds(seat, each, rounds) for each in self._said[seat, word])
                require(has_said, "consent", f"seat {seat}, to {word} at {rounds[-1].height}")

    def _holds(self, seat, said, rounds):
        """A request outlasts its asker's own last entry and the moves of bots. A yes does not."""
        height, head, is_own = said
        if height >= len(rounds) or rounds[height].parent != head:
            return False
        between = [each.due for each in rounds[height:-1]]
        others = set(between[1:] if between[:1] == [seat] else between)
        if is_own and others and others <= set(self.world.plan.bots):
            self.seen.add("crossed by a bot")
        return not between or (is_own and others <= set(self.world.plan.bots))

    def _check_what_goes_back(self, screen, event):
        asker = event.moves[-1][0]
        own = [
            n for n, (p, move, _) in enumerate(screen.moves) if p == asker and not is_aside(move)
        ]
        require(own, "taken back", f"{asker} has not moved")
        gone = screen.moves[own[-1] :]
        told = [(player, move) for player, move, _before in reversed(gone)]
        require(told == list(event.moves), "taken back", f"{event.moves}, and not {told}")
        require(event.deal == gone[0][2], "taken back", "the deal is not as it was")
        is_across = any(isinstance(move, PickUp | Bury) for _player, move in told)
        require(not is_across, "taken back", "across a pick-up")
        del screen.moves[own[-1] :]
        screen.take_backs += 1

    def _check_next_situation(self, screen, situation):
        old, before, screen.situation = screen.deal, screen.situation, situation
        if old and not screen.may_go_back:
            goes_on = screen.deal and screen.deal.moves[: len(old.moves)] == old.moves
            require(goes_on, "consent", f"the deal is shorter after height {screen.height}")
        if screen.is_redealt:
            sheets = [(s.match.rows, s.match.dealers, s.match.owed) for s in (before, situation)]
            require(sheets[0] == sheets[1], "taken back", "a new deal changes the sheet")
        screen.height, screen.may_go_back, screen.is_redealt = screen.height + 1, False, False

    def _check_new_requests(self, machine, screen, earlier):
        """One that a bot's move or another take-back has ended does not count as a failure."""
        plan = self.world.plan
        for word in {each.word for each in screen.requests} - {each.word for each in earlier}:
            screen.times_shown[word] += 1
            is_rare = screen.times_shown[word] <= MOST_FAILURES + screen.take_backs
            is_excused = plan.bots or machine.seat == plan.cheat
            require(is_rare or is_excused, "pestered", f"{machine.name}, with {word}")

    def _check_notice(self, machine, notice):
        if notice.code is Alert.REQUEST_LAPSED or notice.code in NAMING_NOTICES:
            self.seen.add(notice.code.name)
        if notice.code not in NAMING_NOTICES:
            return
        seat = self._screens[machine].names.index(notice.details["player"])
        if notice.code is Alert.REQUEST_REPEATED:
            words = UNDO[seat], REDEAL
            is_true = any(is_own for word in words for *_, is_own in self._said[seat, word])
        else:
            is_true = self._said[seat, "refuse"]
        require(is_true or seat == self.world.plan.cheat, "blamed", f"{machine.name}: {notice}")
