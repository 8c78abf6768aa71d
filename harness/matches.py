"""Real matches, each played once, as their players would store them."""

import random
from dataclasses import dataclass, replace
from functools import cache

from harness.cheats import Due, after_moves, run_to
from harness.table import Table, passing, scripted
from skatnet.crypto.identity import Identity
from skatnet.ledger.signing import Signer, head_after_entry
from skatnet.ledger.transcript import seal
from skatnet.store.files import make_folder
from skatnet.store.identities import Identities, StoredIdentity, file_stem, write_identity
from skatnet.table import events
from skatnet.wire.entries import Say
from skatnet.wire.statements import Kind

CONCESSIONS = "p p 18 s * G SC * RE * RE  p p 18 s * N RE  p p 18 CH RE"


@dataclass(frozen=True)
class Played:
    ended: events.MatchEnded
    identities: tuple[Identity, ...]
    records: tuple[events.DealOpened, ...]

    def sealed(self, items=None, by=0):
        items = self.ended.transcript.items if items is None else tuple(items)
        return seal(replace(self.ended.transcript, items=items), self.identities[by])

    def save(self, path, items=None, by=0):
        path.write_bytes(self.sealed(items, by))
        return path

    def signer(self, seat):
        transcript = self.ended.transcript
        return Signer(transcript.edition, self.identities[seat], transcript.id, seat)

    def with_item(self, index, item):
        return [
            *self.ended.transcript.items[:index],
            item,
            *self.ended.transcript.items[index + 1 :],
        ]


def as_played(table):
    anna = table.seats[0]
    identities = tuple(seat.peer.me.identity for seat in table.seats)
    return Played(anna.session.snapshot(), identities, tuple(anna.all(events.DealOpened)))


def early_forfeit(leaver=2, later=0, **options):
    """Anna, Bruno and Clara have the same keys in every match."""
    table = Table(**options)
    table.now += later
    for seat in table.seats:
        seat.peer.tick(table.now)
    run_to(table.begin(), lambda state: state.all_joined)
    table.seats[leaver].peer.leave()
    return as_played(table.settle())


def before_and_after_a_fork():
    """Anna has said late about Bruno. Clara shows her a late too, and shows Bruno an ack.

    The first is what Anna holds before she hears from Bruno, and Clara has confirmed it.
    """
    due = Due(after_moves())
    table, entry = due.table, due.entry(Say("18"))
    anna, bruno, clara = table.seats
    clara.frozen = True
    table.unlink(0, 1)
    place = entry.height, entry.parent
    anna.session.gossip.publish(anna.signer.statement(*place, Kind.LATE))
    table.send(2, 0, clara.signer.statement(*place, Kind.LATE))
    bruno.session.gossip.publish(entry)
    head = head_after_entry(bruno.session.edition, entry)
    table.send(2, 1, clara.signer.statement(*place, Kind.ACK, head))
    early = as_played(table.settle())
    outcome, transcript = early.ended.outcome, early.ended.transcript
    own = clara.signer.end(outcome.head, outcome.result(transcript.edition))
    transcript = replace(transcript, items=(*transcript.items, own))
    table.link(0, 1)
    return replace(early, ended=replace(early.ended, transcript=transcript)), as_played(
        table.settle()
    )


def _after(table, leaver):
    table.seats[leaver].peer.leave()
    return table.settle()


def _bruno_sends(to_anna, to_clara):
    due = Due(after_moves())
    due.seat.frozen = True
    due.table.send(1, 0, due.entry(to_anna))
    due.table.send(1, 2, due.entry(to_clara))
    return due.table.settle()


def _signing_twice():
    table = after_moves()
    clara = table.seats[2]
    clara.frozen = True
    for receiver, kind in enumerate((Kind.LATE, Kind.ACK)):
        table.send(2, receiver, clara.signer.statement(clara.log.height, clara.log.head, kind))
    return table.settle()


def _one_deal():
    table = after_moves()
    anna = table.seats[0]
    return table.play(scripted("p p 18 GH RE"), until=lambda: anna.all(events.Scored)).settle()


_TABLES = {
    "three": lambda: after_moves().play(),
    "concessions": lambda: after_moves().play(scripted(CONCESSIONS)),
    "four": lambda: after_moves("", 4).play(scripted("p p 18 GH RE", passing)),
    "leaver": lambda: _after(after_moves("", 4), 3).play(passing),
    "forfeit": lambda: _after(_one_deal(), 1),
    "unfinished": _one_deal,
    "invalid": lambda: _bruno_sends(Say("19"), Say("19")),
    "twice": _signing_twice,
    "fork": lambda: _bruno_sends(Say("18"), Say("p")),
}


@cache
def played(kind):
    """Those at a table of three are endings of one and the same match."""
    return as_played(_TABLES[kind]())


def give_identity(data_dir, name):
    """The key that this name has in all of these matches."""
    path = Identities(data_dir).path(file_stem(name))
    make_folder(path.parent)
    write_identity(StoredIdentity(name, random.Random(f"0 {name}").randbytes(32), path))


def renamed(match, names):
    """For what reads no signature."""
    root = match.ended.transcript.root
    roster = tuple(replace(p, name=name) for p, name in zip(root.roster, names, strict=True))
    return replace(match.ended.transcript, root=replace(root, roster=roster))
