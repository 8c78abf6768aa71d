"""A tab's data folder comes back as it was last synced, wherever the browser has stopped."""

import errno
import random
from itertools import count
from pathlib import Path

import pytest

from skatnet.base.errors import Failure
from skatnet.store import disk as seam
from skatnet.store.files import move_private, write_private
from skatnet.store.identities import Identities
from skatnet.store.journal import Journal, read_journal
from skatnet.store.preferences import preferences
from skatnet.tab import mirror
from skatnet.tab.mirror import Mirror
from skatnet.tab.storage import NewerStorageError, Storage

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Crash(BaseException):
    pass


class Browser:
    """Three files. It crashes at the operation `crashes_at`, and then tears what is not flushed."""

    def __init__(self, *contents, room=10**9, crashes_at=None):
        self.files = [File(self, each) for each in (*contents, b"", b"", b"")[:3]]
        self.room, self.crashes_at, self.operations = room, crashes_at, count()

    def after_a_crash(self, chance):
        return Browser(*(each.torn(chance) for each in self.files))


class File:
    def __init__(self, browser, content):
        self.browser, self.content, self.flushed = browser, bytearray(content), bytes(content)

    def size(self):
        return len(self.content)

    def read(self, at, size):
        return memoryview(bytes(self.content[at : at + size]))

    def write(self, at, data):
        self._step()
        free = self.browser.room - sum(each.size() for each in self.browser.files)
        fitting = data[: max(0, free + self.size() - at)]
        self.content[:] = self.content.ljust(at, b"\0")
        self.content[at : at + len(fitting)] = fitting
        return "" if fitting == data else "QuotaExceededError"

    def truncate(self, size):
        self._step()
        del self.content[size:]
        return ""

    def flush(self):
        self._step()
        self.flushed = bytes(self.content)
        return ""

    def torn(self, chance):
        if not self.content.startswith(self.flushed):
            return chance.choice([self.flushed, bytes(self.content)])
        kept = bytes(self.content[: chance.randint(len(self.flushed), self.size())])
        return chance.choice([kept, kept.ljust(self.size(), b"\0")])

    def _step(self):
        if next(self.browser.operations) == self.browser.crashes_at:
            raise Crash


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a tab on that browser, and returns its folder."""
    numbers = count()

    def start(browser):
        folder = tmp_path / str(next(numbers))
        start.storage = Storage(*browser.files)
        monkeypatch.setattr(seam, "_current", Mirror(folder, start.storage))
        return folder

    return start


def content_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def grow(path, data):
    with path.open("ab", buffering=0) as file:
        file.write(data)
        seam.disk().sync_file(file.fileno())


def an_evening(folder):
    """Yields after each step that is promised to last."""
    (folder / "journals").mkdir()
    yield write_private(folder / "key", b"secret")
    yield write_private(folder / "journals/a", b"head")
    for number in range(3):
        yield grow(folder / "journals/a", b"%d" % number * 40)
    yield move_private(folder / "journals/a", folder / "aside")
    yield write_private(folder / "key", b"another")
    (folder / "aside").unlink()
    yield seam.disk().tidy_up()
    yield write_private(folder / "journals/b", b"head")
    yield grow(folder / "journals/b", b"more")


def test_a_crash_at_any_point_leaves_the_step_before_or_the_step_after(start, monkeypatch):
    monkeypatch.setattr(mirror, "LEAST_WASTE", 0)
    folder = start(whole := Browser())
    states = [{}, *(content_of(folder) for _step in an_evening(folder))]
    operations, chance = next(whole.operations), random.Random(1)
    assert operations > 25
    for crashes_at in range(operations):
        browser, done = Browser(crashes_at=crashes_at), 0
        with pytest.raises(Crash):
            for _step in an_evening(start(browser)):
                done += 1
        for _tear in range(4):
            folder = start(again := browser.after_a_crash(chance))
            assert content_of(folder) in states[done : done + 2], crashes_at
            assert not start.storage.was_damaged, crashes_at
            write_private(folder / "later", b"yes")
            assert content_of(start(again.after_a_crash(chance))) == content_of(folder)


def test_a_synced_journal_is_read_whole_and_costs_only_what_it_has_gained(start):
    old = read_journal(FIXTURES / "journal-3.journal")
    journal = Journal(start(browser := Browser()) / "a.journal", old.header)
    for item in old.saved:
        journal.append(item)
        journal.sync()
    journal.close()
    assert start.storage.size < old.intact_size + 100 * len(old.saved) + 1000
    path = start(browser.after_a_crash(random.Random(0))) / "a.journal"
    assert read_journal(path).saved == old.saved
    assert path.stat().st_mtime == pytest.approx(journal.path.stat().st_mtime, abs=0.001)


def test_what_is_outdated_is_not_kept_for_ever(start, monkeypatch):
    monkeypatch.setattr(mirror, "LEAST_WASTE", 5000)
    folder = start(browser := Browser())
    for number in range(50):
        write_private(folder / "file", bytes([number]) * 1000)
        seam.disk().tidy_up()
    assert sum(each.size() for each in browser.files) < 8000
    assert content_of(start(browser)) == {"file": bytes([49]) * 1000}


def test_a_full_storage_is_named_and_spoils_nothing(start, monkeypatch):
    monkeypatch.setattr(mirror, "LEAST_WASTE", 0)
    folder = start(browser := Browser(room=2500))
    write_private(folder / "journal", bytes(1000))
    write_private(folder / "journal", b"1" * 1000)
    seam.disk().tidy_up()  # for which there is no room either
    with pytest.raises(OSError) as refusal:
        grow(folder / "journal", b"2" * 1000)
    assert refusal.value.errno == errno.ENOSPC
    with pytest.raises(Failure, match="the disk is full"):
        write_private(folder / "other", bytes(1000))
    assert content_of(start(browser.after_a_crash(random.Random(0)))) == {"journal": b"1" * 1000}


@pytest.mark.parametrize("place", [3, 16, 30, 45, -80])
def test_damage_is_set_aside_and_told(start, place):
    folder = start(browser := Browser())
    for name in "abc":
        write_private(folder / name, name.encode() * 40)
    used = max(browser.files, key=File.size)
    used.content[place] ^= 1
    damaged = bytes(used.content)
    assert content_of(start(browser)).items() < content_of(folder).items()
    assert start.storage.was_damaged and browser.files[2].flushed == damaged
    start(browser)
    assert not start.storage.was_damaged


def test_the_storage_of_a_later_release_is_left_alone():
    browser = Browser(b"", later := b"skatnet tab 2\nwhatever")
    with pytest.raises(NewerStorageError):
        Storage(*browser.files)
    assert [each.content for each in browser.files] == [b"", later, b""]


def test_a_lock_keeps_out_the_tabs_other_tasks(start):
    identities = Identities(start(Browser()))
    lock = identities.lock("anna")
    assert identities.lock("anna") is None and identities.lock("bruno")
    lock.release()
    assert identities.lock("anna")


def test_format_1_opens(start):
    folder = start(Browser((FIXTURES / "tab-1.storage").read_bytes()))
    assert preferences(folder).read() == preferences(FIXTURES / "release-1/Anna").read()
    journal = (FIXTURES / "journal-3.journal").read_bytes()[:2000]
    assert content_of(folder).keys() == {"preferences.json", "journals/a.journal"}
    assert (folder / "journals/a.journal").read_bytes() == journal
