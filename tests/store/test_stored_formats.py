"""Files of format 1, which every later version must open. They are never made again."""

from pathlib import Path

from harness.table import START_TIME
from skatnet.crypto.identity import Identity
from skatnet.protocol import VERSION_1
from skatnet.store.archive import check_file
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


def test_the_transcript_verifies():
    checked = check_file(FIXTURES / "transcript-1.skat")
    summary = checked.summary
    assert summary.head == "f790b9d7835215c68894b71b92160a15eca08e021dceee9bb770c4e2cfbe4a27"
    assert (summary.reason, summary.ranked, summary.players[0].key) == ("forfeit", True, KEY)
    assert [(each.total, each.place) for each in summary.players] == [(-240, 2), (0, 3), (0, 1)]
    (deal,) = checked.audit.open_deals()
    assert None not in deal.cards and not (deal.false_seeds or deal.false_shuffles)


def test_the_journal_resumes_with_its_hand():
    contents = read_journal(FIXTURES / "journal-1.journal")
    me = Occupant(
        "Anna", Identity(read_identity(FIXTURES / "identity-1.json").secret), bytes, VERSION_1
    )
    host = Host(me, START_TIME, 3, Settings(), contents.saved)
    head = host.live.ledger.log.head.hex()
    assert head == "272f8111d6b4cb6e90646c3fc1af353ec4a4724bf1e1afdf514e97d9d6e4b074"
    (dealt,) = (each for each in host.take_outputs() if isinstance(each, events.Dealt))
    assert ".".join(sorted(card.name for card in dealt.hand)) == "C9.D7.D9.DK.DT.H8.S8.SK.SQ.ST"
    assert (contents.header.role, contents.header.port) == ("host", 32120)


def test_deals_can_be_opened_again():
    audit = check_file(FIXTURES / "transcript-1.skat").audit
    assert audit.open_deals() == audit.open_deals() != []
