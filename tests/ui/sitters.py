"""A person at one seat of the in-memory table, with the full screen or with plain lines."""

from skatnet import bots
from skatnet.app import commands
from skatnet.base.errors import Failure
from skatnet.present.table import TablePresenter
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState
from skatnet.ui.plain import PlainInterface


class Controls:
    """Moves go to the seat's peer. Other commands are only noted."""

    def __init__(self, seat):
        self._seat = seat
        self.moves, self.others, self.refused = [], [], []

    def send(self, command):
        if not isinstance(command, commands.MakeMove):
            self.others.append(command)
            return
        self.moves.append(command.move)
        try:
            self._seat.peer.move(command.move, command.serial)
        except Failure as failure:
            self.refused.append((command.move, str(failure)))


class Seated:
    """With the presenter alone."""

    def __init__(self, table, number=0, **options):
        self.table, self.seat = table, table.seats[number]
        self.now, self._seen, self.told, self.remembered = 100.0, 0, [], {}
        self.controls = Controls(self.seat)
        self.presenter = TablePresenter(
            self.controls.send, self.remembered.update, now=lambda: self.now, **options
        )
        self.model = self.presenter.model

    def take(self, news):
        self.told += self.presenter.take(news)
        return self

    def news(self):
        """Yields after each event, since a page may be asked for between any two."""
        while self._seen < len(self.table.settle().seats[self.seat.number].events):
            self._seen += 1
            self.take(self.seat.events[self._seen - 1])
            yield self.seat.events[self._seen - 1]

    @property
    def page(self):
        list(self.news())
        return self.presenter.page()

    def choose(self, *offers):
        """Each is an offer, perhaps with a space and a value."""
        for offer in offers:
            list(self.news())
            self.told += self.presenter.choose(*offer.split(" ", 1))
        return self

    @property
    def refusals(self):
        return self.controls.refused + self.seat.all(events.Refused)

    def await_turn(self, choose=bots.choose):
        """The others play until it is this seat's turn."""
        self.table.settle()
        while (seat := self.table.deciding) not in (None, self.seat):
            seat.peer.move(choose(seat.session._author.view(seat.state.dealing)))
            self.table.settle()
        list(self.news())
        return self


class Sitter(Seated):
    """Sees canvases, and presses keys."""

    def __init__(self, table, number=0, size=(80, 24)):
        super().__init__(table, number)
        self.size, self.state = size, ScreenState(self.presenter)

    def draw(self):
        return draw_screen(self.state, *self.size, unicode=True)

    def look(self):
        list(self.news())
        return self.draw()

    @property
    def text(self):
        return self.look().text()

    def press(self, keys):
        for key in keys.split():
            self.look().keys.get(key, lambda: None)()
        return self


class Typist(Seated):
    """Reads lines, and types words."""

    def __init__(self, table, number=0):
        super().__init__(table, number, pages_stay=False)
        self.lines, self.interface = [], PlainInterface(dict, asks=True)
        self.interface.presenter, self.interface.write = self.presenter, self.lines.append

    def take(self, news):
        self.interface.tell(news)
        return self

    @property
    def text(self):
        list(self.news())
        return "\n".join(self.lines)

    def type(self, *lines):
        for line in lines:
            list(self.news())
            self.interface.take_line(line)
        return self
