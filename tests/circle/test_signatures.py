"""Each kind of note with too few, wrong, replayed and enough signatures."""

from dataclasses import replace
from itertools import chain

import pytest

from harness.circles import DAY, Company, identity, key, keyed, named, people, sheet_with
from skatnet.records.circle import signing
from skatnet.records.circle.sheets import sheet_id
from skatnet.wire.notes import Admission, Payment, Removal, SamePerson, Stakes, Terms

FIVE = "Anna Bruno Clara Dora Emil"
WON = [(0, 48)]


def _strike(circle, deal=0, **more):
    """Bruno has won the first deal, Clara the second, and Gustav has left the third."""
    match = circle.play("Bruno Clara Gustav", [(0, 96), (1, 72)], leaver=2)
    return circle.strike(match, deal, **more)


def _restoring(circle):
    strike = _strike(circle, 1)
    circle.write(strike, "Anna Bruno")
    return replace(strike, restores=True)


def _correction(circle):
    circle.write(first := sheet_with(people("Anna Bruno Clara"), WON), "Anna Bruno")
    return sheet_with((*people("Anna Dora"), named("Kurt")), WON, replaces=sheet_id(first))


def _pardon(circle):
    match = circle.play("Bruno Clara Dora", WON, leaver=2)
    return circle.strike(match, 2, is_charge=True)


ROWS = {
    "admission": (Admission(keyed("Gustav")), "Anna Gustav", "Bruno"),
    "admission, by the newcomer": (Admission(keyed("Gustav")), FIVE, "Gustav"),
    "admission of a name": (Admission(named("Lotte")), "Anna", "Bruno"),
    "removal": (Removal(keyed("Emil")), "Anna Bruno", "Clara"),
    "terms": (Terms(Stakes(2), b""), "Anna Bruno", "Clara"),
    "second computer": (SamePerson(*people("Bruno Bruno2")), "Bruno", "Bruno2"),
    "new key, by friends": (SamePerson(*people("Bruno Bruno2")), "Anna Bruno2", "Clara"),
    "new key, by itself": (SamePerson(*people("Bruno Bruno2")), FIVE, "Bruno2"),
    "lost key": (SamePerson(*people("Bruno Bruno2"), True), "Anna Bruno Bruno2", "Clara"),
    "a name's key": (SamePerson(named("Kurt"), keyed("Kurt")), "Anna Kurt", "Bruno"),
    "a guest's keys": (SamePerson(*people("Gustav Gustav2")), "Anna Gustav Gustav2", "Bruno"),
    "paid to a member": (Payment(DAY, *people("Anna Bruno"), 5), "Anna Clara Dora", "Bruno"),
    "paid to a name": (Payment(DAY, keyed("Anna"), named("Kurt"), 5), "Anna", "Bruno"),
    "paid to a guest": (Payment(DAY, *people("Anna Gustav"), 5), "Anna Bruno", "Gustav"),
    "paid among guests": (Payment(DAY, *people("Hilde Gustav"), 5), "Anna Hilde Gustav", "Bruno"),
    "sheet": (sheet_with(people("Anna Bruno Clara Gustav"), WON), "Anna Bruno Dora", "Gustav"),
    "sheet with guests": (
        sheet_with(people("Anna Hilde Gustav"), WON),
        "Anna Hilde Gustav",
        "Dora",
    ),
    "correction": (_correction, "Anna Dora", "Clara"),
    "strike": (_strike, "Anna Clara Dora Emil Gustav", "Bruno"),
    "strike, by two members": (lambda circle: _strike(circle, 1), "Bruno Gustav", "Dora"),
    "restoring": (_restoring, "Bruno Clara Anna", "Gustav"),
    "a member's charge": (_pardon, "Dora Bruno", "Anna"),
    "a guest's charge": (lambda circle: _strike(circle, 3, is_charge=True), "Anna Gustav", "Dora"),
}


@pytest.mark.parametrize("row", ROWS)
def test_a_note_waits_for_its_last_true_signature(row):
    (body, too_few, last), circle = ROWS[row], Company(FIVE, names="Kurt")
    body = body(circle) if callable(body) else body
    note = circle.write(body, too_few, after=[*chain(*circle.book.strikes.values())])
    other = signing.answer(circle.id, identity(last), agrees=True)
    no, stranger = (signing.answer(note, identity(w), agrees=w != last) for w in (last, "Zora"))
    assert note in circle.circle.minutes.notes

    for wrong in (
        *(stranger, replace(stranger, key=key(last))),
        *(replace(other, note=note), replace(no, agrees=True), no),
        signing.answer(note, identity(too_few.split()[0]), agrees=True),
    ):
        circle.add(wrong)
        assert not circle.counts(note)
    assert note in [each.held.id for each in circle.book.waiting]

    circle.sign(note, last)
    assert circle.counts(note)
    circle.sign(note, last, agrees=False)
    assert circle.counts(note), "a yes stands"


def test_one_person_is_one_voice_with_any_number_of_keys():
    circle = Company()
    circle.write(SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2")
    for past in (None, [circle.id]):
        assert not circle.counts(circle.write(Admission(named("Kurt")), "Bruno Bruno2", past=past))
        sheet = sheet_with((*people("Bruno Bruno2"), named("Kurt")), WON)
        assert not circle.counts(circle.write(sheet, "Bruno Bruno2", past=past))


def test_only_members_write():
    circle = Company()
    circle.write(Removal(keyed("Dora")), "Anna Bruno Clara")
    for who in ("Dora", "Gustav"):
        note = circle.write(Admission(named("Kurt")), f"{who} Anna Bruno")
        assert note not in circle.circle.minutes.notes


def test_a_later_key_answers_an_older_payment_and_its_yes_outlasts_it():
    circle = Company()
    payment = circle.write(Payment(DAY, *people("Anna Bruno"), 5), "Anna")
    circle.write(SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2")
    circle.sign(payment, "Bruno2")
    assert circle.balances == {"Anna": 5, "Bruno": -5}
    circle.write(SamePerson(*people("Bruno Bruno3"), True), "Anna Clara Bruno3")
    assert circle.balances == {"Anna": 5, "Bruno": -5}


def test_a_later_key_under_older_terms_stops_nobody_from_writing():
    circle = Company()
    terms = circle.write(Terms(Stakes(2), b""), "Anna Clara")
    circle.write(SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2")
    circle.sign(terms, "Bruno2")
    assert not circle.counts(terms)
    assert circle.counts(circle.write(Admission(named("Kurt")), "Anna Clara"))


def test_waiting_terms_go_stale_with_a_lost_key_and_a_payment_does_not():
    circle = Company()
    bodies = Terms(Stakes(2), b""), Payment(DAY, *people("Anna Bruno"), 5)
    notes = [circle.write(body, "Anna") for body in bodies]
    assert not any(map(circle.circle.is_stale, notes))
    circle.write(SamePerson(*people("Bruno Bruno2"), True), "Anna Clara Bruno2")
    assert list(map(circle.circle.is_stale, notes)) == [True, False]


def test_any_key_of_theirs_signs_for_one_that_the_past_lacks():
    circle = Company()
    payment = circle.write(Payment(DAY, *people("Anna Bruno2"), 5), "Anna Clara Bruno")
    assert not circle.counts(payment)
    circle.write(SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2")
    assert circle.counts(payment)


@pytest.mark.parametrize("pair", ["Bruno Zora", "Zora Bruno"])
def test_whoever_finds_a_lost_key_gets_no_voice(pair):
    circle = Company()
    circle.write(SamePerson(*people("Bruno Bruno2"), True), "Anna Clara Bruno2")
    deeper = circle.write(Payment(DAY, *people("Bruno Bruno"), 1), "Bruno", past=[circle.id])
    assert circle.counts(circle.write(SamePerson(*people(pair)), "Bruno Zora", past=[deeper]))
    assert circle.circle.roll.find(keyed("Bruno")).keys == [key("Bruno2")]
    payment = circle.write(Payment(DAY, *people("Anna Bruno2"), 5), "Anna Bruno Zora")
    assert not circle.counts(payment)


def _founded_by_dora():
    circle = Company("Dora", names="Anna Bruno")
    early = circle.write(sheet_with((keyed("Dora"), named("Anna"), named("Bruno")), WON), "Dora")
    circle.write(SamePerson(named("Anna"), keyed("Anna")), "Dora Anna")
    circle.write(SamePerson(named("Bruno"), keyed("Bruno")), "Dora Anna Bruno")
    return circle, early


def test_a_lone_founder_is_enough_only_while_she_is_alone():
    circle, early = _founded_by_dora()
    late = circle.write(Payment(DAY, keyed("Dora"), named("Anna"), 500), "Dora", past=[early])
    ghost = circle.write(Admission(keyed("Zora")), "Dora Zora", past=[early])
    circle.sign(late, "Zora")
    for reader in ("Anna", "Bruno"):
        assert circle.read_by(reader).circle.counted & {early, late, ghost} == {early}
    circle.sign(late, "Anna")
    assert late in circle.read_by("Bruno").circle.counted


def test_a_second_member_may_agree_to_his_own_removal():
    circle, early = _founded_by_dora()
    circle.write(Removal(named("Bruno")), "Dora Bruno", past=[_deep(circle, early)])
    assert circle.read_by("Anna").roll.voices == {key("Anna").hex(), key("Dora").hex()}


def _deep(circle, note):
    for _depth in range(3):
        note = circle.write(Payment(DAY, *people("Dora Dora"), 1), "Dora Anna", past=[note])
    return note


def test_what_a_guest_has_signed_vouches_for_nothing():
    circle, early = _founded_by_dora()
    false = circle.write(Payment(DAY, keyed("Dora"), named("Anna"), 500), "Dora", past=[early])
    ghost = circle.write(Admission(keyed("Zora")), "Dora Zora", past=[false])
    circle.write(sheet_with(people("Dora Gustav Zora"), WON), "Dora Gustav", past=[ghost])
    joined = [held.id for held in circle.circle.notes if isinstance(held.body, SamePerson)]
    circle.write(Admission(keyed("Gustav")), "Anna Bruno Gustav", past=joined)
    book = circle.read_by("Gustav")
    assert book.roll.is_voice(key("Gustav"))
    assert false not in book.circle.counted


def test_the_last_member_is_enough_again():
    circle = Company("Anna Bruno")
    circle.write(Removal(keyed("Bruno")), "Anna Bruno")
    assert circle.counts(circle.write(Admission(named("Kurt")), "Anna"))
