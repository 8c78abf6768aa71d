import random
import struct
import zlib
from pathlib import Path

import msgpack
import pytest

from skatnet.base.errors import Failure
from skatnet.store.journal import (
    Approach,
    Header,
    Journal,
    JournalError,
    parse_journal,
    read_journal,
)
from skatnet.wire.saved import Run, Seated, Secret
from skatnet.wire.statements import Certificate, Kind, Statement

HEADER = Header("Anna2", "Anna", "join", Approach("[::1]:32120"), 0, bytes(range(32)))
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


def records_from(chance):
    def statement():
        body = chance.choice([b"", bytes(9), chance.randbytes(40)])
        fields = chance.randbytes(32), 1, chance.randrange(999), bytes(32), Kind.ENTRY, body
        return Statement(*fields, chance.randbytes(63) + b"\1")

    kinds = [
        lambda: Run(chance.randrange(1, 99)),
        lambda: Secret(0, chance.randbytes(31) + b"\1"),
        statement,
        lambda: Certificate(3, (statement(), statement())),
    ]
    return [Seated(bytes([1]) * 32), *(chance.choice(kinds)() for _ in range(6))]


class Written:
    def __init__(self, path, seed):
        self.path, self.chance = path, random.Random(seed)
        self.records, self.ends = records_from(self.chance), []
        journal = Journal(path, HEADER)
        for record in self.records:
            journal.append(record)
            self.ends.append(path.stat().st_size)
        journal.close()
        self.data = path.read_bytes()

    def within(self, size):
        return self.records[: sum(end <= size for end in self.ends)]


@pytest.fixture(params=range(3))
def written(request, tmp_path):
    return Written(tmp_path / "a.journal", request.param)


def test_a_tail_cut_at_any_length_is_dropped(written):
    for size in range(written.ends[0], len(written.data) + 1):
        contents = parse_journal(written.data[:size])
        assert (contents.header, contents.saved) == (HEADER, written.within(size))


def test_a_tail_that_a_power_cut_left_as_zeros_is_dropped(written):
    for size in range(written.ends[0], len(written.data) + 1):
        data = written.data[:size].ljust(len(written.data) + 100, b"\0")
        assert parse_journal(data).saved == written.within(size)


def test_writing_goes_on_after_a_torn_tail(written):
    written.path.write_bytes(written.data[:-1])
    journal = Journal(written.path, HEADER, read_journal(written.path))
    journal.append(Run(7))
    journal.close()
    assert read_journal(written.path).saved == [*written.records[:-1], Run(7)]


def test_no_changed_byte_passes_for_a_torn_tail(written):
    for index in range(len(written.data)):
        data = bytearray(written.data)
        data[index] ^= written.chance.randrange(1, 256)
        with pytest.raises(JournalError):
            parse_journal(bytes(data))


def test_a_splice_is_refused_or_gives_only_what_was_written(written):
    data, chance = written.data, written.chance
    for _ in range(1000):
        one, other = chance.randrange(len(data)), chance.randrange(len(data))
        filling = chance.choice([b"", bytes(20), chance.randbytes(20)])
        try:
            contents = parse_journal(data[:one] + filling + data[other:])
        except JournalError:
            continue
        assert set(contents.saved) <= set(written.records)


def test_a_new_seat_voids_what_was_saved(written):
    journal = Journal(written.path, HEADER, read_journal(written.path))
    journal.append(Seated(bytes([2]) * 32))
    assert read_journal(written.path).saved == [Seated(bytes([2]) * 32)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "damaged"), (b"skatnet journal 1\n", "damaged"), (b"skatnet journal 4\n?", "newer")],
)
def test_the_cause_is_named(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(Failure, match=rf"(is|by a) {cause}.*--new"):
        read_journal(tmp_path / "a")


@pytest.mark.parametrize(
    ("pattern", "approach"),
    [
        ("release-1/Anna/journals/*", Approach(bind="127.0.0.1", wanted_port=0)),
        ("release-1/Bruno/journals/*", Approach("127.0.0.1:37313")),
        ("release-2/Anna/journals/*", Approach(bind="127.0.0.1", wanted_port=0, direct=False)),
        ("release-2/Bruno/journals/*", Approach("127.0.0.1:46513", direct=False)),
    ],
)
def test_a_released_header_is_converted_and_still_fits_its_files_name(pattern, approach):
    (path,) = FIXTURES.glob(pattern)
    assert read_journal(path).header.approach == approach
    assert path.name.split("-")[1] == approach.digest


@pytest.mark.parametrize(
    ("role", "address", "flags", "approach"),
    [
        ("host", "* 32120 None", [], Approach(wanted_port=32120)),
        ("play", "* None None", ["--no-direct", "--no-sync"], Approach(direct=False, sync=False)),
        ("bot", "", [], Approach()),
        (
            "host",
            "::1 0 [2001:db8::1]:32121",
            ["--open", "--password", "--transit=one.example:4001", "--transit=[::1]:9"],
            Approach(
                bind="::1",
                wanted_port=0,
                relay="[2001:db8::1]:32121",
                transits=("one.example:4001", "[::1]:9"),
                is_open=True,
                has_password=True,
            ),
        ),
        (
            "join",
            "anna.onion:32120",
            ["--proxy=socks5://127.0.0.1:9050"],
            Approach("anna.onion:32120", proxy="127.0.0.1:9050"),
        ),
        ("join", "words 1a2b", ["--password"], Approach("words 1a2b", has_password=True)),
    ],
)
def test_each_flag_of_release_2_becomes_a_field(tmp_path, role, address, flags, approach):
    fields = ["Anna", "Anna", role, address, 7, bytes(range(32))]
    body = msgpack.packb([*fields, flags] if flags else fields)
    frame = struct.pack(">III", len(body), zlib.crc32(len(body).to_bytes(4)), zlib.crc32(body))
    contents = parse_journal(b"skatnet journal 2\n" + frame + body)
    assert contents.header == Header("Anna", "Anna", role, approach, 7, bytes(range(32)))

    Journal(tmp_path / "a.journal", contents.header, contents)
    assert read_journal(tmp_path / "a.journal").header == contents.header
