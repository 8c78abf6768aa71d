"""Fuzz a reader with atheris (Linux and macOS: `pip install atheris`).

    python -m tools.fuzz messages -max_total_time=600
    python -m tools.fuzz journal -max_total_time=600

Further arguments go to libFuzzer, which saves a failing input in the current folder.
"""

import argparse
import json
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["skatnet.wire", "skatnet.store"]):
    from skatnet.store.journal import FORMAT, Approach, Header, JournalError, parse_journal
    from skatnet.wire.codec import WireError, encode

from harness.table import Table, at_random
from skatnet.ledger.editions import CURRENT, EDITIONS
from skatnet.ledger.takeover import decode_takeover
from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, RuleSet
from skatnet.wire.messages import decode_message
from skatnet.wire.signals import Ping, decode_signal
from skatnet.wire.statements import Kind, Settings, Statement

FIRST_LINE = b"skatnet journal %d\n" % FORMAT
DECODERS = [decode_message, decode_signal, *(each.decode_root for each in EDITIONS.values())]
DECODERS += [CURRENT.decode_entry, decode_takeover]
VECTORS = Path(__file__).parents[1] / "protocol" / "vectors"
SEPARATOR = b"\xc1\xc1"
"""Parts the records of an input that gets correct checksums. msgpack has no such type."""


def check_messages(data):
    for decode in DECODERS:
        try:
            message = decode(data)
        except WireError:
            continue
        assert encode(message) == data
    # An older join is read as today's, so these need only raise no other error.
    for edition in EDITIONS.values():
        with suppress(WireError):
            edition.decode_entry(data)


def check_journal(data):
    """As it is, and with the checksums repaired, which no mutation would get past."""
    for journal in (data, journal_of(data.split(SEPARATOR))):
        try:
            contents = parse_journal(journal)
        except JournalError:
            continue
        intact = journal[: contents.intact_size]
        again = journal_of(map(encode, (contents.header, *contents.saved)))
        assert again.partition(b"\n")[2] == intact.partition(b"\n")[2]
        assert parse_journal(intact) == contents


def journal_of(bodies):
    parts = [FIRST_LINE]
    for body in bodies:
        length = len(body).to_bytes(4, "big")
        parts += [length, *(zlib.crc32(each).to_bytes(4, "big") for each in (length, body)), body]
    return b"".join(parts)


def played_table():
    table = Table(4, 5, with_house_rules(Settings(), PUB | RuleSet.SCHIEBERAMSCH)).start()
    table.host.chat("Grüß dich")
    table.seats[3].peer.leave()
    for word in "redeal", "stop":
        for seat in table.settle().seats[:3]:
            seat.peer.say(word)
            table.settle()
    table.play(at_random(1)).host.start(int(table.now), follows=True)
    return table.settle().play(at_random(2))


def message_seeds():
    for path in VECTORS.rglob("encoding.json"):
        yield from (
            bytes.fromhex(case["hex"]) for case in json.loads(path.read_bytes())["accepted"]
        )
    yield encode(Ping(1, 2))
    table = played_table()
    yield from (label.value for label in table.seats[0].state.root.context)
    for _sender, _receiver, data in table.traffic:
        yield data
        message = decode_message(data)
        if isinstance(message, Statement) and message.kind is Kind.ENTRY:
            yield message.body


def journal_seeds():
    header = encode(Header("Bruno", "Bruno", "join", Approach("[::1]:1", sync=False), 0, bytes(32)))
    saved = [encode(record) for record in played_table().seats[1].saved]
    for start in range(0, len(saved), 3):
        bodies = [header, *saved[start : start + 3]]
        yield journal_of(bodies)
        yield SEPARATOR.join(bodies)


TARGETS = {"messages": (check_messages, message_seeds), "journal": (check_journal, journal_seeds)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    args, for_libfuzzer = parser.parse_known_args()
    check, seeds = TARGETS[args.target]
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(sorted(set(seeds()))):
            Path(corpus, str(number)).write_bytes(seed)
        # All message types share one decoder, so coverage alone would discard most seeds.
        flags = ["-keep_seed=1", "-print_final_stats=1", *for_libfuzzer]
        atheris.Setup([sys.argv[0], *flags, corpus], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
