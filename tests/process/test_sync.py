"""Players who meet give each other their past matches."""

import hashlib
import sys
from dataclasses import replace

import pytest

from harness.matches import as_played, before_and_after_a_fork, early_forfeit, give_identity, played
from harness.processes import NAMES
from harness.table import Table, passing
from skatnet.records.archive import Archive
from skatnet.records.checking import check_file
from skatnet.table.lobby.guest import Guest
from skatnet.wire.statements import Certificate, Reveal

# skatnet, but with another answer to each `Want`.
CHEAT = """
import sys
from skatnet.records import sync
from skatnet.cli import main

def serve(self, key, want):
    self._links[key].send(sync.encode(sync.Piece(want.file, want.offset, {answer})))

sync.Sync._serve = serve
sys.exit(main(sys.argv[1:]))
"""
STALLER = """
import os, sys
from skatnet.records import sync
from skatnet.cli import main

def offer(self):
    for link in self._links.values():
        for _batch in range(2 * sync.MAX_OFFERS // sync.MAX_ARRAY):
            matches = [os.urandom(32) for _each in range(sync.MAX_ARRAY)]
            offers = tuple(sync.Offered(match, match, match) for match in matches)
            link.send(sync.encode(sync.Holdings(offers)))

sync.Sync._offer = offer
sys.exit(main(sys.argv[1:]))
"""
# It offers all that it holds, whoever has played in it.
PLANTER = """
import sys
from skatnet.cli import main
from skatnet.records.summary import Summary

class Anyone:
    __ge__ = lambda self, other: True

Summary.keys = Anyone()
sys.exit(main(sys.argv[1:]))
"""
# It lists Clara in its lobby, and asks for a file whose hash it knows.
GHOST = """
import sys
from dataclasses import replace
from skatnet.records import sync
from skatnet.cli import main
from skatnet.table.lobby import host

honest = host.Host._lobby_of

def with_ghost(self, guests):
    lobby = honest(self, guests)
    return replace(lobby, players=(*lobby.players, host.Player("Clara", {key!r}, bytes(32), False)))

def ask(self):
    for link in self._links.values():
        link.send(sync.encode(sync.Want({file!r}, 0)))
        self._node.act(lambda: self._node.peer.chat("asked"))

def tell(self, parcel):
    self._node.act_soon(lambda: self._node.peer.chat("got " + type(parcel.message).__name__))

host.Host._lobby_of, sync.Sync._offer, sync.Sync.take = with_ghost, ask, tell
sys.exit(main(sys.argv[1:]))
"""
IMPATIENT = """
import sys
from skatnet.records import sync
from skatnet.cli import main

sync.FETCH_TIME, sync._QUIET_TIME = 3, -1
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def give(processes, tmp_path):
    """Stores a match for someone. All have the keys that they have in `early_forfeit`."""
    for name in NAMES[:3]:
        give_identity(tmp_path / name, name)

    def store(name, match, items=None):
        checked = check_file(match.save(tmp_path / "given.skat", items, NAMES.index(name)))
        return Archive(tmp_path / name).add(checked.data, checked.summary)[0]

    return store


def held(folder):
    return [summary.id for summary, _path in Archive(folder).listing().matches]


@pytest.mark.slow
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
    assert [player.name for player in summary.result.players if player.left] == ["Clara"]


@pytest.mark.slow
def test_a_deal_or_a_seed_that_one_lacks_is_fetched_also_of_an_unfinished_match(
    processes, give, tmp_path
):
    match = played("unfinished")
    items = match.ended.transcript.items
    last_decision = max(n for n, item in enumerate(items) if isinstance(item, Certificate))
    give("Anna", match, items[:last_decision])
    give("Bruno", match)
    give("Clara", match, [item for item in items if not isinstance(item, Reveal)])
    anna, _bruno, clara = processes.table(3, start=False)
    listed = {}

    def all_agree():
        for name in NAMES[:3]:
            ((summary, _path),) = Archive(tmp_path / name).listing().matches
            listed[name] = summary.result.deals, summary.evidence
        return anna.all("synced") and clara.all("synced") and len(set(listed.values())) == 1

    processes.wait(all_agree, "the same evidence everywhere")
    assert listed["Anna"][0] == 1


def test_a_stranger_in_the_lobby_gets_no_past_match(processes, give, tmp_path):
    give("Anna", early_forfeit())
    anna = processes.host()
    processes.join(anna, name="Doris").expect("lobby")
    processes.join(anna, name="Clara").expect("lobby")
    processes.join(anna, name="Bruno").expect("synced", matches=1)
    assert not held(tmp_path / "Doris")


@pytest.mark.slow
def test_a_host_gets_nothing_by_listing_an_absent_friend(processes, give):
    match = early_forfeit()
    file = hashlib.sha256(give("Anna", match).read_bytes()).digest()
    ghost = GHOST.format(key=match.identities[2].key, file=file)
    doris = processes.host(name="Doris", installation=[sys.executable, "-c", ghost])
    anna = processes.join(doris, name="Anna")
    anna.expect("chat", text="asked")
    processes.join(doris, name="Bruno").expect("synced", matches=1)  # from Anna, who is serving
    anna.send(chat="done")
    doris.expect("chat", text="done")
    assert not [each for each in doris.all("chat") if each["text"].startswith("got")]


@pytest.mark.slow
def test_a_match_in_which_one_has_not_played_is_not_taken(processes, give, tmp_path):
    """Bruno has played it alone, with puppets called Anna and Clara."""
    table = Table(3, seed="puppets")
    table.unlink(0, 1)
    bruno = table.seats[1]
    me = replace(bruno.peer.me, identity=early_forfeit().identities[1])
    table.seats[1] = type(bruno)(1, Guest(me, table.now))
    table.link(0, 1)
    puppets = as_played(table.settle().start().play(passing))
    give("Bruno", puppets)
    anna = processes.host()
    processes.join(anna, name="Bruno", installation=[sys.executable, "-c", PLANTER])
    anna.expect("notice", code="false_offer")
    assert not held(tmp_path / "Anna")


@pytest.mark.slow
def test_who_offers_without_end_and_gives_nothing_keeps_nobody_waiting(processes, give):
    give("Clara", early_forfeit())
    anna = processes.host(installation=[sys.executable, "-c", IMPATIENT])
    processes.join(anna, name="Bruno", installation=[sys.executable, "-c", STALLER]).expect("lobby")
    processes.join(anna, name="Clara")
    anna.expect("synced", matches=1)
    assert anna.all("syncing")


@pytest.mark.slow
def test_no_sync_neither_offers_nor_takes(processes, give, tmp_path):
    give("Anna", early_forfeit())
    give("Bruno", early_forfeit(later=1))
    anna = processes.host()
    processes.join(anna, "--no-sync", name="Bruno").expect("lobby")
    processes.join(anna, name="Clara").expect("synced", matches=1)
    assert [len(held(tmp_path / name)) for name in NAMES[:3]] == [1, 1, 1]


@pytest.mark.parametrize("answer", ["forged", "another match", "endless"])
@pytest.mark.slow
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
