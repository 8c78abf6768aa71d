"""Players who meet give each other their past matches."""

import random
import sys

import pytest

from harness.matches import before_and_after_a_fork, early_forfeit
from harness.processes import NAMES
from skatnet.store.archive import Archive
from skatnet.store.checking import check_file
from skatnet.store.files import make_folder
from skatnet.store.identities import Identities, StoredIdentity, file_stem, write_identity

# skatnet, but with another answer to each `Want`.
CHEAT = """
import sys
from skatnet.app import sync
from skatnet.cli import main

def serve(self, key, want):
    self._links[key].send(sync.encode(sync.Piece(want.match, want.offset, {answer})))

sync.Sync._serve = serve
sys.exit(main(sys.argv[1:]))
"""
STALLER = """
import os, sys
from skatnet.app import sync
from skatnet.cli import main

def offer(self):
    for link in self._links.values():
        for _batch in range(2 * sync.MAX_OFFERS // sync.MAX_ARRAY):
            matches = [os.urandom(32) for _each in range(sync.MAX_ARRAY)]
            offers = tuple(sync.Offered(match, False, True, 1) for match in matches)
            link.send(sync.encode(sync.Offer(offers)))

sync.Sync._offer = offer
sys.exit(main(sys.argv[1:]))
"""
IMPATIENT = """
import sys
from skatnet.app import sync
from skatnet.cli import main

sync.FETCH_TIME, sync._QUIET_TIME = 3, -1
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def give(processes, tmp_path):
    """Stores a match for someone. All have the keys that they have in `early_forfeit`."""
    for name in NAMES[:3]:
        path = Identities(tmp_path / name).path(file_stem(name))
        make_folder(path.parent)
        write_identity(StoredIdentity(name, random.Random(f"0 {name}").randbytes(32), path))

    def store(name, match):
        checked = check_file(match.save(tmp_path / "given.skat"))
        return Archive(tmp_path / name).add(checked.data, checked.summary)[0]

    return store


def held(folder):
    return [summary.id for summary, _path in Archive(folder).listing().matches]


def test_after_meeting_all_have_the_same_ranking(processes, give, tmp_path):
    for later, name in enumerate(("Bruno", "Clara", "Clara")):
        give(name, early_forfeit(later, later))
    strangers = early_forfeit(seed=1)
    give("Bruno", strangers)
    for player, lacking in zip(processes.table(3, start=False), (3, 2, 1), strict=True):

        def has_all(player=player, lacking=lacking):
            return sum(each["matches"] for each in player.all("synced")) == lacking

        processes.wait(has_all, f"{player.name}'s matches")
    assert held(tmp_path / "Anna") == held(tmp_path / "Clara")
    assert set(held(tmp_path / "Bruno")) - set(held(tmp_path / "Anna")) == {
        strangers.ended.transcript.id.hex()
    }


def test_a_proven_fork_reaches_whoever_holds_the_result_from_before_it(processes, give, tmp_path):
    early, forked = before_and_after_a_fork()
    give("Anna", early)
    give("Bruno", forked)
    anna = processes.host()
    processes.join(anna, name="Bruno")
    anna.expect("synced", matches=1)
    ((summary, _path),) = Archive(tmp_path / "Anna").listing().matches
    assert summary.forked


def test_who_offers_without_end_and_gives_nothing_keeps_nobody_waiting(processes, give):
    give("Clara", early_forfeit())
    anna = processes.host(installation=[sys.executable, "-c", IMPATIENT])
    processes.join(anna, name="Bruno", installation=[sys.executable, "-c", STALLER]).expect("lobby")
    processes.join(anna, name="Clara")
    anna.expect("synced", matches=1)
    assert anna.all("syncing")


def test_no_sync_neither_offers_nor_takes(processes, give, tmp_path):
    give("Anna", early_forfeit())
    give("Bruno", early_forfeit(later=1))
    anna = processes.host()
    processes.join(anna, "--no-sync", name="Bruno").expect("lobby")
    processes.join(anna, name="Clara").expect("synced", matches=1)
    assert [len(held(tmp_path / name)) for name in NAMES[:3]] == [1, 1, 1]


@pytest.mark.parametrize("answer", ["forged", "another match", "endless"])
def test_a_false_offer_changes_nothing(processes, give, tmp_path, answer):
    match = early_forfeit()
    give("Bruno", match)
    give("Clara", early_forfeit(1, later=1))
    items = list(match.ended.transcript.items)
    data = {
        "forged": repr(match.sealed([items[0], *items[2:]], by=1)),
        "another match": repr(early_forfeit(later=2).sealed()),
        "endless": "bytes(sync.PIECE_SIZE)",
    }[answer]
    anna = processes.host()
    cheat = [sys.executable, "-c", CHEAT.format(answer=data)]
    processes.join(anna, name="Bruno", installation=cheat)
    assert "Bruno" in anna.expect("notice", code="false_offer")["message"]
    assert not held(tmp_path / "Anna")
    processes.join(anna, name="Clara")
    anna.expect("synced", matches=1)
