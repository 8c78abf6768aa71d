"""`history` and `ranking` as processes, with 1,000 stored matches among 30 players.

The transcripts are real but short: each is a forfeit before the first deal. With the index
their length does not matter. Rebuilding it takes longer for matches that were played out.
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.table import START_TIME
from skatnet.crypto.identity import Identity
from skatnet.ledger.audit import audit
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.signing import NO_PARENT, Signer, head_after_entry, id_of, offer_of
from skatnet.ledger.transcript import Transcript, seal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Join
from skatnet.wire.statements import Certificate, Kind, Player, Root, Settings

from . import Row

MATCHES, PLAYERS, RUNS = 1000, 30, 3


def run():
    chance = random.Random(0)
    club = [(f"Player {number}", Identity(chance.randbytes(32))) for number in range(PLAYERS)]
    with TemporaryDirectory() as folder:
        Path(folder, "matches").mkdir()
        for number in range(MATCHES):
            data = _forfeit(chance.sample(club, 3), START_TIME + number)
            Path(folder, "matches", f"{number}.skat").write_bytes(data)
        seconds, out = timed(folder, "history", "--json")
        assert out.count(b'"reason": "forfeit", "ranked": true') == MATCHES
        what = f"rebuilding the index from {MATCHES:,} forfeits without a deal"
        yield Row(what, f"{seconds:.1f} s", "none", True)
        for command, lines in ("history", MATCHES), ("ranking", PLAYERS):
            runs = [timed(folder, command) for _ in range(RUNS)]
            seconds, out = max(runs)
            assert out.count(b"\n") == lines + 1
            what = f"{command} with {MATCHES:,} matches, slowest of {RUNS}"
            yield Row(what, f"{seconds:.2f} s", "under 1 s", seconds < 1)


def timed(folder, *arguments):
    started = time.perf_counter()
    command = [sys.executable, "-m", "skatnet", *arguments, "--data-dir", folder]
    out = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - started, out


def _forfeit(players, started):
    """All three join, and the first leaves."""
    nonce = bytes(32)
    roster = tuple(Player(name, identity.key, offer_of(nonce), False) for name, identity in players)
    root = Root(started, Settings(), roster)
    head, items = id_of(root), []
    signers = [
        Signer(CURRENT, identity, head, seat) for seat, (_name, identity) in enumerate(players)
    ]
    for seat, signer in enumerate(signers):
        join = Join(nonce, players[seat][0], started)
        entry = signer.statement(seat, head, Kind.ENTRY, encode(Entry(0, join)))
        head = head_after_entry(CURRENT, entry)
        ack = signers[seat - 1].statement(seat, entry.parent, Kind.ACK, head)
        items.append(Certificate(seat, (entry, ack)))
    items.append(Certificate(3, (signers[0].statement(3, NO_PARENT, Kind.LEAVE),)))
    outcome = audit(Transcript(root, tuple(items)), checked_before=True).outcome
    items += [signer.end(outcome.head, outcome.result(CURRENT)) for signer in signers]
    return seal(Transcript(root, tuple(items)), players[1][1])
