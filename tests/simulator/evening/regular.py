"""A visitor who keeps the matches of the evening, as the driver does, and may stay to watch."""

from dataclasses import replace

from skatnet.records.summary import Summary
from skatnet.table import events

from ..machine import Manner
from .visitor import Visitor

BOLD = Manner(passes=0.45, concedes=0.7)
"""Most deals have a game, so that totals move and Bock rounds come up."""


class Regular(Visitor):
    def __init__(self, world, seat, name=None, *, is_bot=False):
        super().__init__(world, seat, name)
        self.me, self.manner = replace(self.me, bot=is_bot), BOLD
        self.would_watch = not is_bot and self.chance.random() < 0.5
        self.stored = {}
        """What each match has left, the oldest first."""
        self.last_seen = None
        """The match that this process has begun last, once it has seen it end."""

    def boot(self):
        self.last_seen = None
        super().boot()
        self.peer.stored_takeover = self.stored.get
        if self.is_host:
            last = next(reversed(self.stored.values()), None)
            self.act(lambda: self.peer.remember_last_match(last))
        elif self.would_watch:
            self.act(lambda: self.peer.wish(watch=True))

    def _show(self, event):
        self.before_output()
        if isinstance(event, events.MatchStarted):
            self.last_seen = None
        elif isinstance(event, events.MatchEnded) and event.is_final and event.outcome.has_begun:
            self.last_seen = id = event.transcript.id
            if not event.watched:
                self.stored[id] = Summary.of(event.transcript, event.outcome).takeover
        super()._show(event)
