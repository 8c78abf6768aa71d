"""Circles: their minutes, and the list that follows from them."""

from collections.abc import Iterator

from harness.circles import DAY, Company, key, keyed, named, people, sheet_with
from skatnet.ledger.transcript import unseal
from skatnet.records.circle import signing
from skatnet.records.circle.sheets import day_number, sheet_id
from skatnet.records.results import MatchResult
from skatnet.wire.codec import encode
from skatnet.wire.notes import (
    Admission,
    Answer,
    CircleLabel,
    Payment,
    Removal,
    SamePerson,
    Stakes,
    Strike,
    Terms,
)

from .common import Json
from .scripted_table import ScriptedTable

FIELDS = {
    "cases": "each is one circle as the reader with the key 'reader' holds it",
    "minutes": "encoded. Any order gives the same result, and some are not sound",
    "matches": "what the transcripts say: the label's circle, stakes and evening, the seats, each "
    "seat's lead for each deal, and the charges",
    "sound": "the ids of the notes that the reader takes, in the order in which they apply",
    "counting": "those of them that count",
    "people": "the present roll: each person's name, the keys that speak for them, and whether "
    "they are a member",
    "balances": "in cents, by the person's id. Those of 0 are left out",
    "digests": "of NotesHeld, for the buckets that are not empty",
    "founding_by_match": "a sealed transcript, the Joins that it gives, and the circle's id",
}
Story = tuple[str, Company, str]
"""With its reader."""


def _payments() -> Iterator[Story]:
    circle = Company(names="Emil")
    circle.play("Anna Bruno Clara", [(0, 48), (1, -72)])
    to_anna = circle.write(Payment(DAY, keyed("Bruno"), keyed("Anna"), 100), "Bruno Anna")
    unsigned = circle.write(Payment(DAY, keyed("Bruno"), keyed("Clara"), 20), "Bruno Anna Dora")
    circle.sign(unsigned, "Clara", agrees=False)
    circle.write(Payment(DAY, keyed("Anna"), named("Emil"), 5), "Anna")
    circle.write(Payment(DAY, keyed("Anna"), named("Emil"), 7), "Anna Dora")
    circle.write(Payment(DAY, keyed("Bruno"), keyed("Otto"), 50), "Bruno Otto")
    replayed = circle.circle.minutes.notes[to_anna].answers[key("Anna"), True]
    circle.add(Answer(unsigned, key("Clara"), True, replayed[-64:]))
    circle.write(Payment(DAY, keyed("Anna"), keyed("Otto"), 9), "Otto Anna Bruno")
    yield "payments with enough, too few, false and a stranger's signatures", circle, "Anna"


def _members() -> Iterator[Story]:
    circle = Company()
    circle.write(Admission(keyed("Emil")), "Anna Bruno Emil")
    circle.write(Admission(keyed("Frieda")), "Anna Bruno")
    circle.write(Removal(keyed("Dora")), "Anna Bruno Clara")
    circle.write(Terms(Stakes(2), b""), "Anna Bruno Dora")
    circle.play("Dora Emil Frieda", [(0, 24)])
    circle.play("Anna Frieda Otto", [(0, 96)])
    yield "admissions, a removal, and a match with only one member", circle, "Anna"

    circle = Company()
    before = [circle.write(SamePerson(keyed("Bruno"), keyed("Bruno2")), "Bruno Bruno2")]
    circle.write(Admission(keyed("Otto")), "Bruno Bruno2 Otto")
    waiting = circle.write(Payment(DAY, keyed("Anna"), keyed("Bruno"), 30), "Anna")
    circle.write(SamePerson(keyed("Bruno"), keyed("Bruno3"), True), "Anna Clara Bruno3")
    circle.write(Terms(Stakes(2), b"", "https://skat.example/"), "Anna Clara Bruno3")
    circle.sign(waiting, "Bruno3")
    circle.write(SamePerson(keyed("Bruno"), keyed("Bruno4")), "Bruno Bruno4", past=before)
    circle.write(Payment(DAY, keyed("Anna"), keyed("Bruno3"), 99), "Anna Bruno Bruno4")
    circle.play("Anna Bruno2 Clara", [(1, 24)])
    circle.play("Anna Bruno3 Clara", [(1, 36)])
    yield "a second key, a lost one, and its finder", circle, "Anna"


def _lone_founder() -> Iterator[Story]:
    circle = Company("Anna", names="Bruno Clara")
    players = keyed("Anna"), named("Bruno"), named("Clara")
    alone = circle.write(sheet_with(players, [(1, 24)]), "Anna")
    circle.write(SamePerson(named("Bruno"), keyed("Bruno")), "Anna Bruno")
    circle.write(sheet_with(players, [(0, 120)], DAY + 7), "Anna", past=[alone])
    circle.write(sheet_with(players, [(2, 18)], DAY + 14), "Anna Bruno", past=[alone])
    yield "a founder who goes on citing her time alone", circle, "Bruno"


def _sheets() -> Iterator[Story]:
    circle, players = Company(), people("Anna Bruno Clara Dora")
    first = sheet_with(players, [(0, 48), (3, -48)])
    circle.write(first, "Anna Bruno Clara")
    circle.write(first, "Bruno Clara Dora")
    for points, signers in ((72, "Anna Bruno Clara"), (96, "Anna Bruno")):
        circle.write(sheet_with(players, [(0, points)], replaces=sheet_id(first)), signers)
    capped = Stakes(1, 2, 100)
    circle.write(sheet_with(players[:3], [(0, -144), (1, 27)], DAY + 7, capped), "Anna Clara")
    yield "one sheet from two writers, corrections, and a cap", circle, "Anna"


def _strikes() -> Iterator[Story]:
    circle = Company()
    first = circle.play("Anna Bruno Clara", [(0, 48), (1, 24)])
    second = circle.play("Anna Bruno Clara", [(2, 18)], leaver=1)
    circle.write(circle.strike(first), "Bruno Clara")
    struck = circle.write(circle.strike(first, 2), "Bruno Dora")
    circle.write(circle.strike(first, 2, restores=True), "Bruno Anna", after=[struck])
    circle.write(circle.strike(second, 2, is_charge=True), "Bruno Dora")
    struck = circle.write(circle.strike(second, 1), "Clara Anna")
    circle.write(circle.strike(second, 1, restores=True), "Anna Bruno", after=[struck])
    yield "strikes of a match, a deal and a charge, and restoring", circle, "Anna"


def _match(match: MatchResult) -> Json:
    assert match.wager is not None
    circle, stake, cap, evening = match.wager
    return {
        "id": match.id,
        "circle": circle,
        "stakes": [stake.numerator, stake.denominator, cap],
        "evening": day_number(evening),
        "seats": [{"name": each.name, "key": each.id} for each in match.people],
        "deals": [line.leads(match.scoring) for line in match.lines],
        "charges": [
            {"deal": each.number, "leaver": each.leaver, "leads": each.leads}
            for each in match.bookings
        ],
    }


def _case(name: str, company: Company, reader: str) -> Json:
    book = company.read_by(reader)
    circle, struck = book.circle, {id for ids in book.strikes.values() for id in ids}
    buckets = {each.id[0] for each in circle.notes}
    return {
        "name": name,
        "circle": circle.id.hex(),
        "reader": key(reader).hex(),
        "minutes": [each.hex() for each in company.minutes],
        "matches": list(map(_match, company.matches)),
        "sound": [each.id.hex() for each in circle.notes],
        "counting": [
            each.id.hex()
            for each in circle.notes
            if each.id in (struck if isinstance(each.body, Strike) else circle.counted)
        ],
        "people": {
            each.id: {
                "name": each.name,
                "keys": [each.hex() for each in each.keys],
                "is_member": each.is_member,
            }
            for each in circle.roll.people
        },
        "balances": {each.person.id: each.open for each in book.cash_box.balances if each.open},
        "digests": {
            n: each.hex() for n, each in enumerate(circle.minutes.digests()) if n in buckets
        },
    }


def _founding_by_match() -> Json:
    label = CircleLabel(None, "Stammtisch", 60, Stakes(1, 2, 1000))
    table = ScriptedTable("circle", 3, signing.as_context(label))
    table.join()
    sealed = table.sealed(table.ledger.transcript_items())
    circle = signing.note_id(encode(signing.founding_by(table.root)))
    joins = encode(signing.joins_in(unseal(sealed)))
    return {"transcript": sealed.hex(), "joins": joins.hex(), "circle": circle.hex()}


def build() -> Json:
    groups = _payments, _members, _lone_founder, _sheets, _strikes
    return {
        "about": "Circles (16-circles.md). All bytes are hex.",
        "fields": FIELDS,
        "cases": [_case(*story) for group in groups for story in group()],
        "founding_by_match": _founding_by_match(),
    }
