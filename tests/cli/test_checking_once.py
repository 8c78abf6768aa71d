"""No transcript is checked twice, unless it has changed; many are checked side by side."""

import io
import os
import signal
import sys
from itertools import permutations
from pathlib import Path

import pytest

from harness.matches import early_forfeit, played
from harness.processes import Processes
from skatnet.records import checking


@pytest.fixture
def audits(monkeypatch):
    counted, audit = [], checking.audit
    monkeypatch.setattr(checking, "audit", lambda *a, **k: counted.append(1) or audit(*a, **k))
    return counted


def test_an_imported_match_is_checked_once_and_verify_always_checks(skatnet, tmp_path, audits):
    path = played("concessions").save(tmp_path / "given.skat")
    assert "added" in skatnet("import", path).out
    records = skatnet("export").out
    assert "have it already" in skatnet("import", path).out
    for command in ("replay", "--deal", 1), ("export", "--csv"), ("export", path), ("history",):
        assert skatnet(*command).status == 0
    assert len(audits) == 1
    assert skatnet("verify", path).status == 0 and len(audits) == 2
    (tmp_path / "home" / "index.sqlite").unlink()
    assert skatnet("export").out == records and len(audits) == 3


def test_copies_of_one_file_are_checked_once(skatnet, tmp_path, audits):
    first = played("concessions").save(tmp_path / "first.skat")
    (copy := tmp_path / "copy.skat").write_bytes(first.read_bytes())
    said = skatnet("import", first, copy, first).out
    assert (said.count("added"), said.count("have it already"), len(audits)) == (1, 2, 1)


@pytest.mark.parametrize("command", ["export", "replay", "import"])
def test_a_changed_file_is_checked_again_whatever_its_size_and_date(skatnet, tmp_path, command):
    skatnet("import", played("concessions").save(tmp_path / "given.skat"))
    (stored,) = (tmp_path / "home" / "matches").iterdir()
    before, data = stored.stat(), bytearray(stored.read_bytes())
    data[len(data) // 2] ^= 1
    stored.write_bytes(data)
    os.utime(stored, ns=(before.st_atime_ns, before.st_mtime_ns))
    done = skatnet(command, stored)
    assert (done.status, done.out) == (1, "") and "seal" in done.err


def test_importing_does_not_search_the_archive(skatnet, tmp_path, monkeypatch):
    skatnet("import", early_forfeit().save(tmp_path / "first.skat"))
    monkeypatch.setattr(Path, "glob", lambda path, _pattern: {"identities": []}[path.name])
    assert "added" in skatnet("import", early_forfeit(later=1).save(tmp_path / "second.skat")).out


def many_files(folder, count):
    """The same long match, with its last items in another order in each file."""
    match = played("three")
    items = match.ended.transcript.items
    folder.mkdir()
    for number, last in zip(range(count), permutations(items[-8:]), strict=False):
        match.save(folder / f"{number:03}.skat", [*items[:-8], *last])
    (folder / "001.skat").write_bytes(b"no transcript")
    return folder


def test_files_are_checked_side_by_side_and_reported_in_order(tmp_path):
    with Processes(tmp_path) as processes:
        importing = processes.run("import", many_files(tmp_path / "given", 6), ui=None)
        assert importing.status() == 1
    assert [Path(line.partition(": ")[0]).stem for line in importing.lines] == [
        *("000", "002", "003", "004", "005")
    ]
    assert any("001.skat" in line for line in importing.errors)


def test_a_long_import_shows_progress_and_ctrl_c_keeps_what_is_done(tmp_path, skatnet, monkeypatch):
    class Terminal(io.StringIO):
        """Its user presses Ctrl-C on seeing that two files are done."""

        def isatty(self):
            return True

        def write(self, text):
            if "2 of 6" in text:
                signal.raise_signal(signal.SIGINT)
            return super().write(text)

    given = many_files(tmp_path / "given", 6)
    with monkeypatch.context() as patch:
        patch.setattr("skatnet.cli.progress._DELAY", 0)
        patch.setattr(sys, "stderr", terminal := Terminal())
        importing = skatnet("import", given)
    assert importing.status == 130
    assert "Checking transcripts: 1 of 6" in terminal.getvalue()
    assert "000.skat: verified and added" in importing.out and "002.skat" not in importing.out
    assert len(skatnet("history", "--json").objects) == 1
