"""A circle on disk, and its founding by a match."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from harness.cheats import run_to
from harness.circles import DAY, Company, identity, key, people
from harness.matches import as_played
from harness.table import Table, scripted
from skatnet.app.circles import table_of, with_seats
from skatnet.base.errors import Failure
from skatnet.present.wording.circle import tell_table
from skatnet.protocol import with_house_rules
from skatnet.records.archive import Archive
from skatnet.records.circle import signing
from skatnet.records.circle.book import Book
from skatnet.records.circle.folder import CircleFileFault, CircleFolder, packed, unpacked
from skatnet.records.circle.matters import matters_in
from skatnet.records.circle.seat import CircleSeat, label_of
from skatnet.records.summary import Summary
from skatnet.rules import HOUSE_RULES, RuleSet
from skatnet.table import events
from skatnet.table.codes import Denial
from skatnet.wire.codec import encode
from skatnet.wire.messages import Objection
from skatnet.wire.notes import CircleLabel, Payment, Stakes, Terms
from skatnet.wire.statements import Feature, Settings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "circle-1"
LABEL = CircleLabel(None, "Stammtisch", 60, Stakes(2))


@pytest.fixture
def stored(tmp_path):
    """A circle, its payment and the file that has it."""
    circle = Company(data_dir=tmp_path)
    before = set(tmp_path.rglob("*.notes"))
    payment = circle.write(Payment(DAY, *people("Bruno Anna"), 5), "Anna")
    (path,) = set(tmp_path.rglob("*.notes")) - before
    return circle, payment, path


def _opened(data_dir, circle):
    folder = CircleFolder(data_dir, [key("Anna")])
    return folder, folder.get(circle.id).counted, [each.code for each in folder.troubles]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-1],
        lambda data: data[:20],
        lambda data: b"",
        lambda data: data[:80] + bytes([data[80] ^ 1]) + data[81:],
        lambda data: data + b"\n",
    ],
)
def test_a_damaged_file_is_set_aside_and_its_notes_come_back(stored, tmp_path, spoil):
    circle, payment, path = stored
    path.write_bytes(spoil(path.read_bytes()))
    folder, counted, troubles = _opened(tmp_path, circle)
    assert (counted, troubles) == ({circle.id}, [CircleFileFault.NOTES_SET_ASIDE])
    folder.add(circle.id, circle.minutes)
    assert _opened(tmp_path, circle)[1:] == ({circle.id, payment}, [])


def test_a_newer_file_is_named_and_left_alone(stored, tmp_path):
    circle, _payment, path = stored
    path.write_bytes(newer := path.read_bytes().replace(b"circle 1\n", b"circle 2\n"))
    assert _opened(tmp_path, circle)[1:] == ({circle.id}, [CircleFileFault.NEWER_CIRCLE_FILE])
    assert path.read_bytes() == newer


def test_a_renamed_file_is_read_but_its_signatures_are_checked(stored, tmp_path):
    circle, payment, path = stored
    path.rename(path.with_name("conflicted copy.notes"))
    false = circle.write(Payment(DAY, *people("Anna Bruno"), 500), "Anna")
    forged = replace(signing.answer(false, identity("Anna"), agrees=True), key=key("Bruno"))
    path.write_bytes(packed(circle.id, [encode(forged)]))
    assert _opened(tmp_path, circle)[1:] == ({circle.id, payment}, [])


def test_two_processes_see_each_others_notes(stored, tmp_path):
    circle, _payment, _path = stored
    other = CircleFolder(tmp_path, [key("Anna")])
    note = circle.write(Payment(DAY, *people("Clara Anna"), 7), "Anna")
    other.refresh()
    assert note in other.get(circle.id).counted


def test_a_file_that_is_cut_anywhere_is_refused():
    circle = Company("Anna Bruno")
    data = packed(circle.id, circle.minutes)
    assert unpacked(data) == (circle.id, circle.minutes)
    for length in range(len(data)):
        with pytest.raises(Failure):
            unpacked(data[:length])


def test_the_stored_format_opens_with_the_same_list(tmp_path):
    shutil.copytree(FIXTURE, tmp_path, dirs_exist_ok=True)
    results = [summary.result for summary, _path in Archive(tmp_path).listing().matches]
    folder = CircleFolder(tmp_path, [])
    (circle,) = folder.circles
    book = Book(circle, results)
    members = [each.name for each in circle.roll.people if each.is_member]
    assert (circle.name, folder.troubles) == ("Stammtisch", [])
    assert members == ["Anna", "Bruno", "Clara", "Dora"]
    assert circle.roll.terms.stakes == Stakes(1, 2, 500)
    assert [(each.is_paper, each.deals) for each in book.matches] == [(False, 2), (True, 1)]
    balances = {each.person.name: each.open for each in book.cash_box.balances}
    assert balances == {"Anna": 178, "Bruno": -92, "Clara": -92, "Dora": 42, "Kurt": -36}
    (matter,) = (each for each in matters_in(book, key("Dora"), results) if not each.counts)
    assert (matter.body.cents, matter.objectors) == (999, ("Clara",))


def founding_table():
    table = Table(3)
    table.host.set_context(signing.as_context(LABEL))
    return table.settle()


def founding_match():
    """Each declarer gives up a Null at once."""
    return as_played(founding_table().start().play(scripted("p p 18 s * N RE " * 3)))


@pytest.fixture(scope="module")
def played():
    return founding_match()


def test_a_match_founds_the_circle_that_it_names(played, tmp_path):
    summary = Summary.of(played.ended.transcript, played.ended.outcome)
    Archive(tmp_path).add(played.sealed(), summary)
    (circle,) = CircleFolder(tmp_path, [played.identities[1].key]).ours
    assert circle.roll.voices == {each.key.hex() for each in played.identities}
    assert label_of(circle) == replace(LABEL, circle=circle.id)
    (match,) = Book(circle, [summary.result]).matches
    assert (match.deals, match.wager.stake) == (3, 2)


def test_it_takes_every_players_own_signature(played):
    joins = signing.joins_in(played.ended.transcript)
    id, (anna, bruno, clara) = signing.note_id(encode(signing.founding_by(joins.root))), joins.stubs
    folder = CircleFolder(None, [])
    for stubs in ((anna, bruno, bruno), (anna, bruno, replace(bruno, signer=clara.signer))):
        assert folder.add(id, [encode(replace(joins, stubs=stubs))]) == 0
    dearer = replace(joins.root, context=signing.as_context(replace(LABEL, stakes=Stakes(9))))
    other = signing.note_id(encode(signing.founding_by(dearer)))
    assert folder.add(other, [encode(replace(joins, root=dearer))]) == 0
    assert folder.add(id, [encode(joins)]) == 1
    assert folder.get(id).is_founded


def test_five_found_a_circle_that_remembers_their_table_and_nothing_else_of_the_root():
    figures = RuleSet.RAMSCH_CAP.at(9999) | RuleSet.BIERLACHS.at(9999)
    wanted = with_house_rules(Settings(ranked=False), HOUSE_RULES - figures | figures)
    table = Table(5, settings=wanted)
    table.host.set_context(signing.as_context(LABEL))
    run_to(table.settle().begin(), lambda state: state.all_joined)
    joins = signing.joins_in(table.seats[0].session.snapshot().transcript)
    id, folder = signing.note_id(encode(signing.founding_by(joins.root))), CircleFolder(None, [])
    assert folder.add(id, [encode(joins)]) == 1
    roll = folder.get(id).roll
    assert len(roll.voices) == 5 and Feature.TAKE_BACKS in joins.root.settings.features
    assert table_of(roll.terms) == with_seats(wanted, 5)


def test_terms_with_a_rule_that_we_lack_say_so():
    terms = Terms(Stakes(), encode(Settings(frozenset({"revolution"}))))
    assert table_of(terms) == Settings() and "newer skatnet" in tell_table(terms)


def _table_where_bruno_is_a_member(label):
    circle, table = Company(), Table(3)
    seat = CircleSeat(circle.folder, identity("Anna"))
    table.seats[1].peer.objection_to = lambda context: seat.objection_to(signing.label_in(context))
    table.host.set_context(signing.as_context(label(circle.circle)))
    return table.settle()


@pytest.mark.parametrize(
    ("label", "denial"),
    [
        (lambda circle: LABEL, Denial.HAS_NAMESAKE),
        (lambda circle: replace(label_of(circle), stakes=Stakes(9)), Denial.OTHER_TERMS),
    ],
)
def test_a_guests_objection_holds_the_start_up(label, denial):
    table = _table_where_bruno_is_a_member(label).start().wait(11)
    assert table.seats[0].last(events.Refused).code is denial
    assert not any(seat.peer.live for seat in table.seats)


def test_a_guest_refuses_a_root_whose_context_it_has_objected_to():
    table = _table_where_bruno_is_a_member(lambda own: replace(label_of(own), stakes=Stakes(9)))
    consents = table.host._consents
    consents[1] = replace(consents[1], objection=Objection.NONE)  # the host pays no heed
    table.start()
    assert [bool(seat.all(events.MatchStarted)) for seat in table.seats[1:]] == [False, True]


def test_a_guest_joins_a_match_on_the_circles_terms():
    table = _table_where_bruno_is_a_member(label_of).start()
    assert all(seat.peer.live for seat in table.seats)
