"""A person at one seat of the in-memory table, who sees canvases and presses keys."""

from skatnet import bots
from skatnet.app.commands import MakeMove
from skatnet.base.errors import Failure
from skatnet.present.model import TableModel
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState


class Controls:
    """Moves go to the seat's peer. Other commands are only noted."""

    def __init__(self, seat):
        self._seat = seat
        self.moves, self.others, self.refused = [], [], []

    def send(self, command):
        if not isinstance(command, MakeMove):
            self.others.append(command)
            return
        self.moves.append(command.move)
        try:
            self._seat.peer.move(command.move, command.serial)
        except Failure as failure:
            self.refused.append((command.move, str(failure)))


class Sitter:
    def __init__(self, table, number=0, size=(80, 24)):
        self.table, self.seat, self.size = table, table.seats[number], size
        self.now, self._seen = 100.0, 0
        self.controls = Controls(self.seat)
        model = TableModel(lambda: self.now)
        self.state = ScreenState(model, self.controls.send, lambda _choices: None, auto=False)

    def news(self):
        """Yields after each event, since a picture may be drawn between any two."""
        while self._seen < len(self.table.settle().seats[self.seat.number].events):
            self._seen += 1
            self.state.take(self.seat.events[self._seen - 1])
            yield self.seat.events[self._seen - 1]

    def draw(self):
        return draw_screen(self.state, *self.size, unicode=True)

    def look(self):
        list(self.news())
        return self.draw()

    @property
    def text(self):
        return self.look().text()

    @property
    def refusals(self):
        return self.controls.refused + self.seat.all(events.Refused)

    def press(self, keys):
        for key in keys.split():
            self.look().keys.get(key, lambda: None)()
        return self

    def await_turn(self, choose=bots.choose):
        """The others play until it is this seat's turn."""
        self.table.settle()
        while (seat := self.table.deciding) not in (None, self.seat):
            seat.peer.move(choose(seat.session._author.view(seat.state.dealing)))
            self.table.settle()
        self.look()
        return self
