"""Matches that were never played, which the forger wins against puppets with its friends' names."""

from dataclasses import replace

from skatnet.crypto.identity import Identity
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.signing import NO_PARENT, Signer, head_after_entry, offer_of
from skatnet.ledger.transcript import Transcript, seal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Join
from skatnet.wire.statements import Kind, Player

KINDS = ("puppets", "a friend dropped", "a friend's join faked")


def invent(kind, root, cheat, friend, chance):
    """The last seat has the friend's name, and but for `puppets` their key. It loses by forfeit."""
    identities = [cheat.me.identity, *(Identity(chance.randbytes(32)) for _ in range(2))]
    keys = [each.key for each in identities]
    keys[2] = keys[2] if kind == "puppets" else friend.identity.key
    names, nonce = (cheat.name, "Emil", friend.name), chance.randbytes(32)
    roster = tuple(Player(n, k, offer_of(nonce), False) for n, k in zip(names, keys, strict=True))
    ledger = Ledger(replace(root, roster=roster))
    edition, log = ledger.edition, ledger.log
    signers = [Signer(edition, each, ledger.state.id, seat) for seat, each in enumerate(identities)]

    def say(seat, kind, body=b""):
        parent = NO_PARENT if kind is Kind.LEAVE else log.head
        log.add(statement := signers[seat].statement(log.height, parent, kind, body))
        return statement

    for seat in range(2 if kind == "a friend dropped" else 3):
        entry = say(seat, Kind.ENTRY, encode(Entry(0, Join(nonce, names[seat], root.started))))
        say(int(seat == 0), Kind.ACK, head_after_entry(edition, entry))
        ledger.advance()
    if kind == "a friend dropped":
        say(0, Kind.LATE)
        say(1, Kind.LATE)
        ledger.advance()
    else:
        say(2, Kind.LEAVE)
    outcome = ledger.outcome()
    ends = (signer.end(outcome.head, outcome.result(edition)) for signer in signers[:2])
    transcript = Transcript(ledger.state.root, (*ledger.transcript_items(), *ends))
    return transcript.id, seal(transcript, cheat.me.identity)
