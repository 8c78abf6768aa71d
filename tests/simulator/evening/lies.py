"""A host who misstates what the last match has left, and who may join that match.

Whoever holds the match that is named, or is said to have played in it, can tell. A match that
nobody has seen may be one that they have missed. Then only a process that has run since their last
match knows better: it joins only with its own total unchanged, and warns its player.
"""

from dataclasses import replace

from skatnet.table import events
from skatnet.table.codes import Alert

from ..violation import require

REFUSED, ON_TRUST = "misstated, and never begun", "misstated, and taken on trust"
LIES = (
    "totals",
    "owed",
    "deals left",
    "dealer",
    "another match",
    "an older match",
    "an unseen match",
    "other keys",
    "own total only",
)
_UNKNOWN = bytes(32)


class Lie:
    def __init__(self, world, kind):
        self.world, (*older, self._true) = world, world.host.stored.values()
        self._stated = _misstated(kind, self._true, older)
        self._has_seen_the_end = {m for m in world.guests if m.last_seen == self._true.match}
        self._warned = set()
        world.witness.seen.add(kind)

    def tell(self):
        """Returns how it has ended."""
        world, host = self.world, self.world.host
        world.witness.host_has_cheated = True
        host.peer._dissent = lambda: None  # it starts whoever objects
        host.act(lambda: host.peer.remember_last_match(self._stated))
        host.act(lambda: host.peer.start(int(world.date()), follows=True))
        require(host.peer.live, "stall", "the lie is not told")
        session = host.session
        for _ in range(8):
            world._pass_a_second()
        return ON_TRUST if session.all_joined else REFUSED

    def sees(self, machine, event):
        if isinstance(event, events.Notice) and event.code is Alert.UNSEEN_MATCH:
            self._warned.add(machine)
        is_seated = isinstance(event, events.MatchStarted) and event.seat is not None
        if is_seated and not machine.is_host:
            require(not self._can_tell(machine), "misstated", f"{machine.name} joins")
            is_warned = machine in self._warned or machine not in self._has_seen_the_end
            require(is_warned, "unwarned", f"{machine.name} joins")

    def _can_tell(self, guest):
        stated, true = self._stated, self._true
        if stated.match == true.match:
            return true.match in guest.stored or guest in self._has_seen_the_end
        is_named = any(stated.columns[n].key == guest.key for n in stated.dealers)
        if is_named and stated.match == _UNKNOWN:
            return True
        totals = [c.total for each in (stated, true) for c in each.columns if c.name == guest.name]
        return guest in self._has_seen_the_end and len(set(totals)) > 1


def _misstated(kind, true, older):
    host, *others = true.columns
    richer = replace(host, total=host.total + 50), *others
    poorer = host, *(replace(each, total=each.total - 50) for each in others)
    strangers = tuple(replace(c, key=bytes([n + 1]) * 32) for n, c in enumerate(poorer))
    unseen = replace(true, match=_UNKNOWN, dealers=bytes([0]))
    return {
        "totals": replace(true, columns=richer),
        "owed": replace(true, owed="" if true.owed else "BBB"),
        "deals left": replace(true, deals_left=true.deals_left + 1),
        "dealer": replace(true, dealers=true.dealers[1:] + true.dealers[:1]),
        "another match": replace(true, match=_UNKNOWN, columns=richer),
        "an older match": older[0] if older else replace(true, columns=richer),
        "an unseen match": replace(unseen, columns=poorer),
        "other keys": replace(true, match=_UNKNOWN, columns=strangers),
        "own total only": replace(unseen, columns=richer),
    }[kind]
