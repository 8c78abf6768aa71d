"""A file of each stored format, which every later version must open."""

import shutil
from pathlib import Path

import pytest

from harness.matches import give_identity
from harness.table import START_TIME
from skatnet.app.sitting import interrupted_matches
from skatnet.crypto.identity import Identity
from skatnet.records.archive import Archive
from skatnet.records.checking import check_file
from skatnet.records.retired import retire_old_matches
from skatnet.store.identities import read_identity
from skatnet.store.journal import read_journal
from skatnet.table import events
from skatnet.table.lobby.host import Host
from skatnet.table.seat.occupant import Occupant
from skatnet.wire.saved import Seated
from skatnet.wire.statements import Settings

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
KEY = "c41d9a5629ffe539b29c931f6fb8eb881d10a26fbfee17733f83c9721e27305a"


def test_the_identity_opens():
    stored = read_identity(FIXTURES / "identity-1.json")
    assert (stored.name, stored.identity.key.hex()) == ("Anna", KEY)


@pytest.mark.parametrize(
    ("version", "head", "lost"),
    [
        (1, "f790b9d7835215c68894b71b92160a15eca08e021dceee9bb770c4e2cfbe4a27", -240),
        (2, "bc38fbe2087a180414309049213012999bd9cea1a34bc232683332d605275758", -144),
        (3, "90c9dbe10aa30d63b2e2ec0c3c13228d44079f69d4b838fec1b1dde6ae92cd6f", -192),
    ],
)
def test_the_transcript_verifies(version, head, lost):
    checked = check_file(FIXTURES / f"transcript-{version}.skat")
    summary = checked.summary
    assert (summary.head, summary.protocol, summary.confirmed) == (head, version, version > 1)
    assert (summary.reason, summary.ranked, summary.signatories[0].key) == (
        "forfeit",
        version < 3,
        KEY,
    )
    assert [(each.total, each.place) for each in summary.result.players] == [
        (lost, 2),
        (0, 3),
        (0, 1),
    ]
    (deal,) = checked.audit.open_deals()
    assert None not in deal.cards and not (deal.false_seeds or deal.false_shuffles)


@pytest.mark.parametrize(
    ("version", "head", "hand"),
    [
        (
            2,
            "6b5fde6e50ad56bf78b77545df21f962475fee5458e665c80163bf20b5292454",
            "C7.C8.DJ.DT.H7.H9.S7.S8.SJ.SQ",
        ),
        (
            3,
            "6e10daa1383e06993478342e35867182f505e7f9c108247c4bb122a57e6309ff",
            "CQ.D7.DQ.DT.H9.HA.HJ.HK.SJ.SK",
        ),
    ],
)
def test_the_journal_resumes_with_its_hand(version, head, hand):
    contents = read_journal(FIXTURES / f"journal-{version}.journal")
    identity = Identity(read_identity(FIXTURES / "identity-1.json").secret)
    host = Host(Occupant("Anna", identity, bytes), START_TIME, 3, Settings(), contents.saved)
    assert host.live.ledger.log.head.hex() == head
    *_earlier, dealt = (each for each in host.take_outputs() if isinstance(each, events.Dealt))
    assert ".".join(sorted(card.name for card in dealt.hand)) == hand
    assert (contents.header.role, contents.header.port) == ("host", 32120)


def with_journal(folder, fixture):
    (folder / "journals").mkdir()
    return shutil.copyfile(FIXTURES / fixture, folder / "journals" / "host-0-anna-0.journal")


@pytest.mark.parametrize(
    ("fixture", "totals"),
    [("journal-1.journal", [0, 0, 0]), ("journal-2-of-protocol-1.journal", [-144, 0, 0])],
)
def test_a_match_of_protocol_1_becomes_a_transcript_and_keeps_its_journal(
    tmp_path, fixture, totals
):
    give_identity(tmp_path, "Anna")
    with_journal(tmp_path, fixture)
    (notice,) = retire_old_matches(tmp_path)
    (kept,) = (tmp_path / "journals").iterdir()
    assert kept.read_bytes() == (FIXTURES / fixture).read_bytes() and kept.name in notice.text
    ((summary, path),) = Archive(tmp_path).listing().matches
    assert check_file(path).summary.to_json() == summary.to_json()
    assert (summary.reason, [each.total for each in summary.result.players]) == (
        "unfinished",
        totals,
    )
    assert not retire_old_matches(tmp_path) and not interrupted_matches(tmp_path)


def test_such_a_match_is_counted_once_its_key_is_back(tmp_path):
    with_journal(tmp_path, "journal-2-of-protocol-1.journal")
    (notice,) = retire_old_matches(tmp_path)
    assert "cannot be counted" in notice.text and "key of Anna" in notice.text
    assert not interrupted_matches(tmp_path)
    give_identity(tmp_path, "Anna")
    retire_old_matches(tmp_path)
    assert [summary.result.deals for summary, _path in Archive(tmp_path).listing().matches] == [1]


def test_an_offer_of_release_2_opens():
    (path,) = (FIXTURES / "release-2" / "Doris" / "offers").iterdir()
    contents = read_journal(path)
    assert (contents.header.name, list(map(type, contents.saved))) == ("Doris", [Seated])


def test_deals_can_be_opened_again():
    audit = check_file(FIXTURES / "transcript-1.skat").audit
    assert audit.open_deals() == audit.open_deals() != []
