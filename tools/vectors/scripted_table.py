"""All seats of a match in one place, with no links and no time, so that a script fixes the log."""

from skatnet.crypto.reveal import open_deck
from skatnet.protocol import VERSION_1
from skatnet.rules import DECK, Move, SeatView, format_cards, parse_move
from skatnet.table.ledger.deal_state import DealState
from skatnet.table.ledger.ledger import Ledger
from skatnet.table.ledger.signing import NO_PARENT, Signer, head_after_entry, stub_of
from skatnet.table.outputs import Outbox
from skatnet.table.seat.author import Author
from skatnet.wire.codec import encode
from skatnet.wire.entries import Action, Call, Entry, Join
from skatnet.wire.statements import Kind, Reveal, Settings, Statement

from .common import Json, identity, root_for, stream


class ScriptedTable:
    def __init__(self, name: str, seats: int, scoring: int = 0) -> None:
        self.name = name
        self.root = root_for(name, seats, Settings(scoring=scoring))
        self.ledger = Ledger(VERSION_1, self.root)
        self.messages: list[Statement | Reveal] = []
        self.deals: list[Json] = []
        self.signers = [
            Signer(VERSION_1, identity(seat), self.ledger.state.id, seat) for seat in range(seats)
        ]
        self._authors = [Author(seat, stream(f"{name} {seat}"), Outbox()) for seat in range(seats)]

    @property
    def due(self) -> int:
        assert self.ledger.state.due is not None
        return self.ledger.state.due

    @property
    def voters(self) -> list[int]:
        log, seated = self.ledger.log, self.ledger.state.match.seated
        return [seat for seat in seated if seat != self.due and seat not in log.leaves]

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

    def acked(self, action: Action, spent_ms: int = 0) -> list[Statement]:
        """The due seat's entry and everybody's ack. Nothing is sent."""
        entry = self.statement(self.due, Kind.ENTRY, encode(Entry(spent_ms, action)))
        head = head_after_entry(VERSION_1, entry)
        return [entry, *(self.statement(seat, Kind.ACK, head) for seat in self.voters)]

    def action(self, move: Move) -> Action:
        context = self.ledger.state.context(self.ledger.log.head)
        return self._authors[self.due].make_move(context, self.dealing, move)

    def send(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.messages.append(statement)
            self.ledger.log.add(statement)
        while step := self.ledger.advance():
            if step.after.scored is not None and step.after.scored is not step.before.scored:
                self._reveal(step.after.scored)

    def write(self, action: Action, spent_ms: int = 0) -> None:
        statements = self.acked(action, spent_ms)
        self.ledger.trust(statements[0])  # whoever reads the vectors checks it
        self.send(statements)

    def join(self) -> None:
        for _ in self.signers:
            self.write(Join())

    def take_steps(self) -> None:
        while (state := self.ledger.state).dealing and state.dealing.step:
            context = state.context(self.ledger.log.head)
            self.write(self._authors[self.due].take_step(context, state.dealing))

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

    def leave(self, seat: int) -> None:
        called, height = seat != self.due, self.ledger.log.first_unsigned_height(seat)
        leave = self.signers[seat].statement(height, NO_PARENT, Kind.LEAVE)
        self.send([leave])
        if called:
            self.write(Call((stub_of(VERSION_1, leave),)))

    def _reveal(self, state: DealState) -> None:
        seeds = [self._authors[seat].seeds[state.attempt] for seat in state.seats]
        for seat, seed in zip(state.seats, seeds, strict=True):
            self.messages.append(self.signers[seat].reveal(state.attempt, seed))
        burier = state.deal.declarer if state.deck.before_burial else None
        cards = open_deck(state.deck, dict(enumerate(seeds)), burier).cards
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
