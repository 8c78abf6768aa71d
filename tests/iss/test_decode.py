import bz2
import gzip
import io
import itertools
import lzma
import tarfile
from pathlib import Path

import pytest

from skatnet import Failure, read_records

APPENDED = Path(__file__).with_name("appended-utf16.sgf")
EXAMPLES = Path(__file__).parents[2] / "examples" / "games.sgf"
PASSED = APPENDED.read_bytes().split(b"\r\n")[0].decode()
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
FORMS = [("cp1252", ""), *itertools.product(["utf-8", *WIDE], ["", "\ufeff"])]


class Pipe(io.BufferedIOBase):
    """Hands out `step` bytes at a time, and cannot seek."""

    def __init__(self, data, step):
        self.source, self.step = io.BytesIO(data), step

    def read(self, size):
        return self.source.read(size)

    def read1(self, size):
        return self.source.read(min(size, self.step))


def part(encoding, mark, title=""):
    name = "Jörg" if encoding == "cp1252" else "李ŝ Zoë"
    return name, (mark + title + PASSED.replace("Anna", name) + "\r\n").encode(encoding)


def test_utf_16_appended_to_utf_8_is_named():
    replays = read_records(APPENDED)
    assert next(replays).passed
    with pytest.raises(Failure, match=r"another text encoding .* not read \(records read: 1\)"):
        next(replays)


@pytest.mark.parametrize("title", ["", "Friday\r\n"])
@pytest.mark.parametrize("step", [1, 7, 10_000])
def test_no_appended_encoding_is_skipped_in_silence(step, title):
    for one, other in itertools.product(FORMS, repeat=2):
        names, parts = zip(*(part(*form, title) for form in (one, other)), strict=True)
        replays = read_records(Pipe(b"".join(parts), step))
        assert next(replays).names[0] == names[0]
        if one[0] == other[0] or {one[0], other[0]} == {"utf-8", "cp1252"}:
            assert [(r.names[0], r.passed) for r in replays] == [(names[1], True)], (one, other)
        else:
            with pytest.raises(Failure, match="another text encoding"):
                next(replays)


@pytest.mark.parametrize("encoding", WIDE)
def test_wide_text_with_its_mark_may_begin_with_any_letter(encoding):
    name, data = part(encoding, "\ufeff", "♠♣ 李\n")
    assert [(r.names[0], r.passed) for r in read_records(io.BytesIO(data))] == [(name, True)]


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
def test_a_record_is_answered_before_more_is_read(encoding):
    record = PASSED.encode(encoding)
    pipe = Pipe(record * 2, 1)
    assert next(read_records(pipe)).passed
    assert pipe.source.tell() == len(record)


def test_the_first_latin_1_letter_may_come_late():
    data = (PASSED + "\n").encode() * 500 + part("cp1252", "")[1]
    assert list(read_records(io.BytesIO(data)))[-1].names[0] == "Jörg"


@pytest.mark.parametrize("layout", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2"])
def test_the_records_in_a_tar_archive_are_read(tmp_path, mode, layout):
    with tarfile.open(tmp_path / "games", mode, format=layout) as archive:
        archive.add(EXAMPLES, "games.sgf")
    results = [replay.result for replay in read_records(tmp_path / "games")]
    assert results == [replay.result for replay in read_records(EXAMPLES)] != []


@pytest.mark.parametrize("step", [1, 10_000])
@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_data_after_plain_text_is_named(pack, step):
    replays = read_records(Pipe(PASSED.encode() + pack(PASSED.encode()), step))
    assert next(replays).passed
    with pytest.raises(Failure, match="a part of it is compressed"):
        next(replays)


def test_cut_off_bzip2_is_a_failure():
    with pytest.raises(Failure, match="cut off"):
        list(read_records(io.BytesIO(bz2.compress(PASSED.encode())[:-9])))


def test_a_path_reads_like_an_open_file():
    with EXAMPLES.open("rb") as file:
        assert list(read_records(file)) == list(read_records(str(EXAMPLES)))


def test_an_unreadable_path_is_named_with_the_cause(tmp_path):
    with pytest.raises(Failure, match=r"missing\.sgf: there is no such file"):
        list(read_records(tmp_path / "missing.sgf"))
