"""A file of each stored format, which every later version must open."""

from pathlib import Path

import pytest

from harness.table import START_TIME
from skatnet.crypto.identity import Identity
from skatnet.protocol import NEWEST
from skatnet.store.checking import check_file
from skatnet.store.identities import read_identity
from skatnet.store.journal import read_journal
from skatnet.table import events
from skatnet.table.lobby.host import Host
from skatnet.table.seat.occupant import Occupant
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
    ],
)
def test_the_transcript_verifies(version, head, lost):
    checked = check_file(FIXTURES / f"transcript-{version}.skat")
    summary = checked.summary
    assert (summary.head, summary.protocol, summary.confirmed) == (head, version, version == 2)
    assert (summary.reason, summary.ranked, summary.players[0].key) == ("forfeit", True, KEY)
    assert [(each.total, each.place) for each in summary.players] == [(lost, 2), (0, 3), (0, 1)]
    (deal,) = checked.audit.open_deals()
    assert None not in deal.cards and not (deal.false_seeds or deal.false_shuffles)


@pytest.mark.parametrize(
    ("version", "head", "hand"),
    [
        (
            1,
            "272f8111d6b4cb6e90646c3fc1af353ec4a4724bf1e1afdf514e97d9d6e4b074",
            "C9.D7.D9.DK.DT.H8.S8.SK.SQ.ST",
        ),
        (
            2,
            "6b5fde6e50ad56bf78b77545df21f962475fee5458e665c80163bf20b5292454",
            "C7.C8.DJ.DT.H7.H9.S7.S8.SJ.SQ",
        ),
    ],
)
def test_the_journal_resumes_with_its_hand(version, head, hand):
    contents = read_journal(FIXTURES / f"journal-{version}.journal")
    identity = Identity(read_identity(FIXTURES / "identity-1.json").secret)
    host = Host(
        Occupant("Anna", identity, bytes, NEWEST), START_TIME, 3, Settings(), contents.saved
    )
    assert host.live.ledger.log.head.hex() == head
    (dealt,) = (each for each in host.take_outputs() if isinstance(each, events.Dealt))
    assert ".".join(sorted(card.name for card in dealt.hand)) == hand
    assert (contents.header.role, contents.header.port) == ("host", 32120)


def test_deals_can_be_opened_again():
    audit = check_file(FIXTURES / "transcript-1.skat").audit
    assert audit.open_deals() == audit.open_deals() != []
