"""Notes that contradict each other, limits, and who gets to see what."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.circles import DAY, Company, key, keyed, match_of, named, people, sheet_with
from skatnet.records.circle.book import Book
from skatnet.records.circle.exchange import Allowance, Exchange, readers_of
from skatnet.records.circle.folder import CircleFolder, packed, unpacked
from skatnet.records.circle.matters import matters_in
from skatnet.records.circle.minutes import MAX_KEYS, MAX_MERGES
from skatnet.records.circle.sheets import sheet_id
from skatnet.wire.codec import encode
from skatnet.wire.notes import (
    Admission,
    Notes,
    Payment,
    Petition,
    Removal,
    SamePerson,
    Somebody,
    Stakes,
    Terms,
)

TRIO = people("Anna Bruno Clara")


def _quarrelsome():
    """Founded by one, with notes of each kind that do not know of each other."""
    circle = Company("Anna", names="Bruno Kurt")
    first = sheet_with((keyed("Anna"), named("Bruno"), named("Kurt")), [(0, 48)])
    circle.write(first, "Anna")
    circle.write(SamePerson(named("Bruno"), keyed("Bruno")), "Anna Bruno")
    past = [circle.write(Admission(keyed("Clara")), "Anna Bruno Clara")]
    strike = circle.strike(circle.play("Anna Bruno Gustav", [(0, 24), (2, 72)], leaver=1), 2)
    for body, signers in (
        (Terms(Stakes(2), b""), "Anna Bruno"),
        (Terms(Stakes(3), b""), "Clara Bruno"),
        (Removal(keyed("Clara")), "Anna Bruno"),
        (Admission(keyed("Dora")), "Clara Anna Dora"),
        (SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2"),
        (SamePerson(*people("Bruno Bruno3"), True), "Anna Clara Bruno3"),
        (sheet_with(TRIO, [(1, 72)], replaces=sheet_id(first)), "Anna Bruno"),
        (sheet_with(TRIO, [(2, 96)], replaces=sheet_id(first)), "Clara Bruno3"),
        (strike, "Anna Bruno Gustav"),
        (replace(strike, restores=True), "Anna Bruno"),
        (Payment(DAY, *people("Anna Bruno"), 30), "Anna Bruno2"),
        (Payment(DAY, *people("Anna Clara"), 40), "Anna"),
    ):
        last = circle.write(body, signers, past=past)
    circle.sign(last, "Clara", agrees=False)
    circle.write(Payment(DAY, keyed("Anna"), named("Kurt"), 500), "Anna", past=[circle.id])
    return circle


def _all_of(book):
    roll = [(each.aliases, each.keys, each.is_member) for each in book.roll.people]
    matters = matters_in(book, key("Bruno3"), [])
    money = book.cash_box.balances, book.cash_box.payments
    return roll, book.roll.terms, book.matches, money, matters, book.circle.minutes.digests()


@pytest.fixture(scope="module")
def quarrelsome():
    return _quarrelsome()


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_the_order_of_notes_answers_and_files_does_not_matter(quarrelsome, data):
    circle, folder = quarrelsome, CircleFolder(None, [key("Bruno3")])
    again = data.draw(st.lists(st.sampled_from(circle.minutes), max_size=5))
    minutes = data.draw(st.permutations([*circle.minutes, *again]))
    cuts = sorted(data.draw(st.lists(st.integers(0, len(minutes)), max_size=8)))
    for first, end in zip([0, *cuts], [*cuts, len(minutes)], strict=True):
        folder.add(*unpacked(packed(circle.id, minutes[first:end])))
        folder.get(circle.id)  # what was judged on the way must leave no trace
    assert _all_of(Book(folder.get(circle.id), circle.matches)) == _all_of(circle.read_by("Bruno3"))


def test_of_two_corrections_one_counts(quarrelsome):
    book = quarrelsome.read_by("Bruno3")
    (evening,) = (each for each in book.matches if each.is_paper)
    assert [each.total for each in evening.players] in ([0, 72, 0], [0, 0, 96])
    assert book.roll.terms.stakes in (Stakes(2), Stakes(3))
    assert [each.cents for each in book.paid] == [30]
    assert sum(each.open for each in book.cash_box.balances) == 0


def test_an_evening_that_two_have_entered_counts_once():
    circle, sheet = Company(), sheet_with(TRIO, [(0, 48)])
    circle.write(sheet, "Anna Bruno")
    circle.write(sheet, "Bruno Clara")
    assert circle.balances == {"Anna": 96, "Bruno": -48, "Clara": -48}


def test_a_late_signature_takes_no_strike_back():
    circle = Company()
    match = circle.play("Anna Bruno Clara", [(0, 120), (2, 24)])
    deal = circle.write(circle.strike(match, 1), "Bruno Dora")
    deeper = circle.write(Payment(DAY, *people("Dora Dora"), 1), "Dora")
    circle.write(circle.strike(match), "Anna Bruno", past=[deeper])
    assert circle.book.matches == []
    circle.sign(deal, "Anna")  # without that deal, Clara is the one who has won
    assert circle.counts(deal)
    assert circle.book.matches == []


def test_a_strike_needs_whoever_loses_after_the_strikes_that_it_cites():
    circle = Company()
    match = circle.play("Anna Bruno Clara", [(0, 120), (2, 24)])
    deal = circle.write(circle.strike(match, 1), "Anna Bruno")
    whole = circle.write(circle.strike(match), "Anna Bruno", after=[deal])
    assert not circle.counts(whole)
    circle.sign(whole, "Clara")
    assert circle.counts(whole)


def test_a_bystander_cannot_undo_a_pardon_by_owning_up_to_a_guests_key():
    circle = Company()
    match = circle.play("Anna Bruno Gustav", [(0, 24)], leaver=0)
    pardon = circle.write(circle.strike(match, 2, is_charge=True), "Anna Dora")
    assert circle.counts(circle.write(SamePerson(*people("Dora Gustav")), "Dora Gustav"))
    assert circle.counts(pardon)


def test_made_up_guests_in_an_old_version_stop_no_correction():
    circle = Company()
    bait = sheet_with(people("Dora Zora Zeno Zita"), [(0, 48)])
    true = sheet_with(TRIO, [(0, 48)], replaces=sheet_id(bait))
    circle.write(bait, "Dora")
    circle.write(true, "Dora Zora Zeno Zita Anna Bruno")
    later = sheet_with(TRIO, [(0, 24)], replaces=sheet_id(true))
    assert circle.counts(circle.write(later, "Anna Bruno Clara"))


def test_guests_whom_a_correction_leaves_out_are_asked_and_heard():
    circle, first = Company(), sheet_with(people("Anna Gustav Hilde"), [(0, 48)])
    circle.write(first, "Anna Bruno Gustav")
    correction = sheet_with(TRIO, [(0, 48)], DAY + 1, replaces=sheet_id(first))
    note = circle.write(correction, "Anna Bruno Clara")
    assert [type(each) for each in circle.sent_to("Gustav")] == [Petition]
    (matter,) = (each for each in matters_in(circle.book, key("Dora"), []) if not each.counts)
    assert [each.id for each in matter.replaced] == [sheet_id(first).hex()]
    circle.sign(note, "Gustav")
    assert circle.counts(note)


def test_a_match_needs_two_members_who_are_two_people():
    circle = Company()
    circle.write(SamePerson(*people("Bruno Bruno2")), "Bruno Bruno2")
    circle.play("Bruno Bruno2 Gustav", [(0, 48)])
    circle.matches.append(match_of("ab" * 32, TRIO, [(0, 48)], bytes(32)))
    assert circle.balances == {}
    circle.play("Anna Bruno2 Gustav", [(1, 48)])
    assert circle.balances == {"Anna": -48, "Bruno": 96, "Gustav": -48}


@pytest.mark.parametrize(("founders", "won"), [("Anna Bruno Clara", 96), ("Anna", None)])
def test_a_founding_brings_in_only_matches_among_the_founders(founders, won):
    circle = Company(founders, matches=(bytes(32),))
    circle.matches.append(match_of("00" * 32, TRIO, [(0, 48)], None))
    circle.write(Admission(keyed("Bruno")), "Anna Bruno")
    assert circle.circle.roll.is_voice(key("Bruno"))
    assert circle.balances.get("Anna") == won


def test_a_key_that_has_also_played_as_a_bot_keeps_its_debts():
    circle = Company()
    circle.play("Anna Bruno Clara", [(0, -48)])
    circle.play("Anna Bruno Clara", [(0, 240), (1, 10)], day=DAY + 1)
    anna, *others = (match := circle.matches.pop()).players
    bot = replace(anna, person=replace(anna.person, bot=True))
    circle.matches.append(replace(match, players=(bot, *others)))
    assert circle.balances == {"Anna": -96, "Bruno": 58, "Clara": 38}


# Limits


def _pair(circle, number, past):
    new = f"Dora{number}"
    return circle.write(SamePerson(*people(f"Dora {new}")), f"Dora {new}", past=past)


def test_a_person_has_only_so_many_keys():
    circle = Company()
    counted = [circle.counts(_pair(circle, n, None)) for n in range(MAX_KEYS)]
    assert counted == [True] * (MAX_KEYS - 1) + [False]


@pytest.mark.parametrize(
    "body",
    [
        Admission(keyed("Bruno")),
        Removal(keyed("Gustav")),
        Admission(Somebody("Gustav", bytes(32))),
        Admission(named("Gus\x1btav")),
        sheet_with(people("Anna Anna Bruno"), [(0, 48)]),
        replace(sheet_with(TRIO, [(0, 48)]), players=TRIO[:2]),
        replace(sheet_with(TRIO, []), pages=((b"no row",),)),
        Payment(DAY, *TRIO[:2], 10**8 + 1),
    ],
)
def test_a_note_that_makes_no_sense_is_refused(body):
    circle = Company()
    assert circle.write(body, "Anna Bruno Clara Dora") not in circle.circle.minutes.notes


def test_a_flood_splits_no_list_and_crowds_out_no_newcomer():
    circle = Company()
    admission = circle.write(Admission(keyed("Emil")), "Anna Bruno Emil")
    flood = [_pair(circle, number, [admission]) for number in range(300)]
    circle.write(SamePerson(*people("Emil Emil2")), "Emil Emil2")
    assert circle.counts(circle.write(Payment(DAY, *people("Anna Emil"), 5), "Emil2"))
    folder = CircleFolder(None, [key("Bruno")])
    folder.add(circle.id, circle.minutes[:8] + circle.minutes[:7:-1])
    assert folder.get(circle.id).counted == circle.circle.counted

    payment, note = Payment(DAY, *people("Dora Dora"), 1), admission
    for first in range(0, MAX_MERGES + 1, 25):
        assert note in circle.circle.minutes.notes
        note = circle.write(payment, "Dora", past=[note, *flood[first : first + 25]])
    assert note not in circle.circle.minutes.notes


def test_only_what_is_new_uses_up_a_link():
    circle, folder = Company(), CircleFolder(None, [key("Bruno")])
    folder.add(circle.id, old := tuple(circle.minutes))
    exchange = Exchange(folder, key("Bruno"), key("Anna"), Allowance(bytes=400))
    notes = [circle.write(Payment(DAY, *TRIO[1::-1], cents), "Anna") for cents in (1, 2)]
    for minutes in (old, old, circle.minutes[-2:-1], circle.minutes[-1:]):
        exchange.take(Notes(circle.id, tuple(minutes)))
    assert [note in folder.get(circle.id).counted for note in notes] == [True, False]


# Who gets what


def _minutes_for(circle, who):
    return {m for each in circle.sent_to(who) if isinstance(each, Notes) for m in each.minutes}


def test_a_member_gets_everything_and_a_guest_only_what_is_theirs_to_sign():
    circle = Company()
    circle.write(sheet_with(people("Anna Bruno Hilde"), [(0, 48)]), "Anna")
    circle.write(sheet_with(people("Anna Bruno Gustav"), [(0, 48)]), "Anna")
    assert _minutes_for(circle, "Bruno") == set(circle.minutes)
    assert [encode(each.written) for each in circle.sent_to("Gustav")] == circle.minutes[-1:]
    circle.write(Admission(keyed("Zora")), "Bruno")
    assert circle.sent_to("Zora") == []


def test_a_removed_member_learns_only_that():
    circle = Company()
    circle.write(Removal(keyed("Dora")), "Anna Bruno Clara")
    so_far = set(circle.minutes)
    circle.write(Terms(Stakes(2), b""), "Anna Bruno")
    deep = circle.id
    for _depth in range(3):
        deep = circle.write(Payment(DAY, *people("Dora Dora"), 1), "Dora", past=[deep])
    _pair(circle, 1, [deep])
    circle.write(SamePerson(*people("Dora Dora2")), "Dora", past=[deep])
    circle.write(Payment(DAY, keyed("Anna"), named("Kurt"), 5), "Anna", past=[circle.id])
    for who in ("Dora", "Dora1"):
        assert _minutes_for(circle, who) == so_far
        assert Petition not in map(type, circle.sent_to(who))
    assert circle.sent_to("Dora2") == []


def test_a_lost_key_invites_nobody():
    circle = Company()
    circle.write(SamePerson(*people("Bruno Zora")), "Bruno")
    assert key("Zora") in readers_of(circle.circle)
    circle.write(SamePerson(*people("Bruno Bruno2"), True), "Anna Clara Bruno2")
    assert readers_of(circle.circle).isdisjoint([key("Zora"), key("Bruno")])


def test_a_strangers_circle_says_nothing_about_who_is_who():
    circle = Company("Zora Zeno Zita")
    circle.write(SamePerson(*people("Bruno Zora")), "Zora Zeno Zita")
    invitation = circle.write(Admission(keyed("Anna")), "Zora Zeno")
    folder = CircleFolder(None, [key("Anna")])
    folder.add(circle.id, circle.minutes)
    assert folder.people.get(key("Bruno").hex()) is None
    circle.sign(invitation, "Anna")
    folder.add(circle.id, circle.minutes)
    assert folder.people.get(key("Bruno").hex()) is not None
