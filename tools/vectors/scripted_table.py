"""All seats of a match in one place, with no links and no time, so that a script fixes the log."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from skatnet.crypto.identity import Identity
from skatnet.crypto.reveal import open_deck
from skatnet.ledger.deal_state import DealState
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.signing import NO_PARENT, Signer, head_after_entry, stub_of
from skatnet.ledger.transcript import Transcript, seal
from skatnet.rules import DECK, Move, SeatView, format_cards, parse_move
from skatnet.table.seat.author import Author
from skatnet.wire.codec import encode
from skatnet.wire.entries import Action, Call, Cite, Entry, Join
from skatnet.wire.statements import (
    FINISH,
    REFUSALS,
    STOP,
    Aside,
    Certificate,
    End,
    Item,
    Kind,
    Label,
    Reveal,
    Settings,
    Stand,
    Statement,
)

from .common import NAMES, START, Json, identity, nonce_for, root_for, stream


def hear(ledger: Ledger, message: Statement | Stand) -> None:
    """Holds an authentic message if a live peer would."""
    if isinstance(message, Stand):
        if ledger.log.wants_stand(message):
            ledger.log.add_stand(message)
    elif ledger.log.wants(message):
        ledger.log.add(message)


class ScriptedTable:
    def __init__(
        self,
        name: str,
        seats: int,
        context: tuple[Label, ...] = (),
        players: Sequence[tuple[str, Identity]] = (),
        **settings: Any,
    ) -> None:
        """`players` are names and keys, in the place of the usual ones."""
        self.name = name
        self._players = players or [(NAMES[seat], identity(seat)) for seat in range(seats)]
        root = root_for(name, seats, Settings(**settings), context)
        roster = (
            replace(usual, name=own_name, key=own.key)
            for usual, (own_name, own) in zip(root.roster, self._players, strict=True)
        )
        self.root = replace(root, roster=tuple(roster))
        self.ledger = Ledger(self.root)
        self.absent: set[int] = set()
        """Seats that do not vote."""
        self.messages: list[Statement | Reveal | Stand | End] = []
        self.deals: list[Json] = []
        self.signers = [
            Signer(CURRENT, own, self.ledger.state.id, seat)
            for seat, (_name, own) in enumerate(self._players)
        ]
        self._authors = [Author(seat, stream(f"{name} {seat}")) for seat in range(seats)]
        for author in self._authors:
            author.new_secret()

    @property
    def due(self) -> int:
        assert self.ledger.state.due is not None
        return self.ledger.state.due

    @property
    def voters(self) -> list[int]:
        silent = {self.due, *self.ledger.log.leaves, *self.absent}
        return [seat for seat in self.ledger.state.match.seated if seat not in silent]

    @property
    def dealing(self) -> DealState:
        assert self.ledger.state.dealing is not None
        return self.ledger.state.dealing

    def view(self) -> SeatView:
        return self._authors[self.due].view(self.dealing)

    def statement(self, seat: int, kind: Kind, body: bytes = b"") -> Statement:
        return self.signers[seat].statement(
            self.ledger.log.height, self.ledger.log.head, kind, body
        )

    def lates(self) -> list[Statement]:
        return [self.statement(seat, Kind.LATE) for seat in self.voters]

    def leave_at(self, seat: int, height: int) -> Statement:
        return self.signers[seat].statement(height, NO_PARENT, Kind.LEAVE)

    def stand(self, seat: int, statements: Iterable[Statement], height: int) -> Stand:
        """For the decision that these statements make final."""
        certificate = Certificate(height, tuple(statements))
        decision = self.ledger.log.rounds[height].certified(certificate)
        assert decision is not None
        return self.signers[seat].stand(decision.head, certificate)

    def joining(self, seat: int) -> Join:
        return Join(nonce_for(self.name, seat), self._players[seat][0], START + seat)

    def acked(self, action: Action, spent_ms: int = 0) -> list[Statement]:
        """The due seat's entry and everybody's ack. Nothing is sent."""
        entry = self.statement(self.due, Kind.ENTRY, encode(Entry(spent_ms, action)))
        head = head_after_entry(CURRENT, entry)
        return [entry, *(self.statement(seat, Kind.ACK, head) for seat in self.voters)]

    def action(self, move: Move) -> Action:
        context = self.ledger.state.context(self.ledger.log.head)
        return self._authors[self.due].make_move(context, self.dealing, move)

    def aside(self, seat: int, word: str) -> Aside:
        state, hand = self.ledger.state, None
        if word in ("SC", "CL"):
            hand = self._authors[seat].open_all_ten(state.aside_context(seat), self.dealing)
        if word in REFUSALS:
            return self.signers[seat].aside(word, self.ledger.log.height, head=self.ledger.log.head)
        scope = state.finish_scope if word in (FINISH, STOP) else state.move_scope
        return self.signers[seat].aside(word, scope, hand)

    def agreed(self, word: str, seats: Iterable[int]) -> Cite:
        return Cite(tuple(self.aside(seat, word) for seat in seats))

    def send(self, messages: Iterable[Statement | Stand]) -> None:
        for message in messages:
            self.messages.append(message)
            hear(self.ledger, message)
        while step := self.ledger.advance():
            if step.after.scored is not None and step.after.scored is not step.before.scored:
                self._reveal(step.after.scored)

    def write(self, action: Action, spent_ms: int = 0) -> None:
        statements = self.acked(action, spent_ms)
        self.ledger.trust(statements[0])  # whoever reads the vectors checks it
        self.send(statements)

    def join(self) -> None:
        for seat in range(len(self.signers)):
            self.write(self.joining(seat))

    def step(self) -> Action:
        context = self.ledger.state.context(self.ledger.log.head)
        return self._authors[self.due].take_step(context, self.dealing)

    def take_step(self) -> None:
        self.write(self.step())

    def take_steps(self) -> None:
        while self.ledger.state.dealing and self.dealing.step:
            self.take_step()

    def play(self, script: str) -> None:
        """Moves by whoever is due; `*` is the first legal one."""
        for text in script.split():
            self.take_steps()
            move = self.view().legal_moves()[0] if text == "*" else parse_move(text)
            self.write(self.action(move), spent_ms=1500)
        self.take_steps()

    def play_until_due(self, steps_from_declarer: int) -> None:
        declarer = self.dealing.deal.declarer
        assert declarer is not None
        while self.dealing.due is not declarer.next(steps_from_declarer):
            self.play("*")

    def play_out(self) -> None:
        scored = len(self.deals)
        while len(self.deals) == scored:
            self.play("*")

    def last_word(self, seat: int) -> Statement:
        """The leave that an honest seat would sign now."""
        return self.leave_at(seat, self.ledger.log.first_unsigned_height(seat))

    def leave(self, seat: int) -> None:
        called, leave = seat != self.due, self.last_word(seat)
        self.send([leave])
        if called:
            self.write(Call((stub_of(CURRENT, leave),)))

    def fork(self, second: list[Statement], culprit: int) -> None:
        """Ends the match with a second decision for a past height."""
        height = second[0].height
        first = self.ledger.log.rounds[height].decision
        assert first is not None
        one, other, *_ = (seat for seat in range(len(self.signers)) if seat != culprit)
        applied = self.stand(one, first.certificate.statements, height)
        self.send([applied, self.stand(other, second, height)])

    def end(self, seat: int) -> End:
        outcome = self.ledger.outcome()
        return self.signers[seat].end(outcome.head, outcome.result(CURRENT))

    def confirm(self, *seats: int) -> None:
        ends = [self.end(seat) for seat in seats]
        self.messages += ends
        self.ledger.ends += ends

    def seed(self, seat: int, attempt: int) -> Reveal:
        return self.signers[seat].reveal(attempt, self._authors[seat].seeds[attempt])

    def sealed(self, items: Iterable[Item], sealer: int = 0) -> bytes:
        return seal(Transcript(self.root, tuple(items)), self._players[sealer][1])

    def _reveal(self, state: DealState) -> None:
        seeds = [self._authors[seat].seeds[state.attempt] for seat in state.seats]
        self.messages += [self.seed(seat, state.attempt) for seat in state.seats]
        cards = open_deck(state.deck, dict(enumerate(seeds))).cards
        result = state.result()
        self.deals.append(
            {
                "attempt": state.attempt,
                "players": state.seats,
                "cards": format_cards(None if card is None else DECK[card] for card in cards),
                "moves": " ".join(str(move) for _, move in state.deal.moves),
                "value": result and result.value,
            }
        )
