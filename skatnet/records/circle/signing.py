"""What is hashed and signed in a circle, and how a match names or founds one."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

from ...base.days import DAY_BEGINS
from ...base.safe_text import is_safe
from ...crypto.edwards25519 import is_point
from ...crypto.hashing import LASTING
from ...crypto.identity import Identity, is_signed
from ...ledger.editions import CURRENT
from ...ledger.signing import id_of, is_authentic, is_sound_roster, stub_of
from ...ledger.transcript import Transcript
from ...wire.codec import WireError, encode
from ...wire.notes import (
    Answer,
    CircleLabel,
    Founding,
    Joins,
    Note,
    Somebody,
    Stakes,
    Terms,
    Written,
    decode_label,
)
from ...wire.statements import Certificate, Kind, Label, Root, Stub
from ..results import Wager

_LABEL = "circle"


def note_id(encoded: bytes) -> bytes:
    return LASTING.digest("note", encoded)


def _answer_digest(note: bytes, key: bytes, agrees: bool) -> bytes:
    return LASTING.digest("answer", note, key, agrees)


def write(note: Note, identity: Identity) -> Written:
    encoded = encode(note)
    return Written(encoded, answer(note_id(encoded), identity, agrees=True).signature)


def answer(note: bytes, identity: Identity, *, agrees: bool) -> Answer:
    signature = identity.sign(_answer_digest(note, identity.key, agrees))
    return Answer(note, identity.key, agrees, signature)


def is_genuine(given: Answer) -> bool:
    digest = _answer_digest(given.note, given.key, given.agrees)
    return is_signed(given.key, digest, given.signature)


def is_written(written: Written, note: Note) -> bool:
    yes = Answer(note_id(written.note), note.writer, True, written.signature)
    return is_point(note.writer) and is_genuine(yes)


def is_circle_name(text: str) -> bool:
    return is_safe(text) and text == text.strip(" ") != ""


def stakes_of(stake: Fraction, cap: int = 0) -> Stakes:
    return Stakes(stake.numerator, stake.denominator, cap)


def stake_in(stakes: Stakes) -> Fraction:
    return Fraction(stakes.cents, stakes.per)


def as_context(label: CircleLabel | None) -> tuple[Label, ...]:
    return () if label is None else (Label(_LABEL, encode(label)),)


def label_in(context: Sequence[Label]) -> CircleLabel | None:
    """The first one counts, and one that cannot be read is none."""
    value = next((each.value for each in context if each.name == _LABEL), None)
    with suppress(WireError):
        if value is not None and is_circle_name((label := decode_label(value)).name):
            return label
    return None


def founding_by(root: Root) -> Note | None:
    label = label_in(root.context)
    people = tuple(Somebody(each.name, each.key) for each in root.roster if not each.bot)
    if label is None or label.circle is not None or not people:
        return None
    terms = Terms(label.stakes, encode(root.settings))
    founding = Founding(label.name, label.zone, terms, people, (id_of(root),))
    return Note(None, frozenset(), people[0].key or b"", root.started, founding)


def joins_in(transcript: Transcript) -> Joins | None:
    """If that match founds a circle, and all have joined it."""
    root, stubs = transcript.root, dict[int, Stub]()
    for item in transcript.items if founding_by(root) else ():
        for each in item.statements if isinstance(item, Certificate) else ():
            if each.kind is Kind.ENTRY:
                stubs.setdefault(each.signer, stub_of(transcript.edition, each))
    if len(stubs) < len(root.roster):
        return None
    return Joins(root, tuple(stubs[seat] for seat in range(len(root.roster))))


def all_have_joined(joins: Joins) -> bool:
    root, match = joins.root, id_of(joins.root)
    return (
        is_sound_roster(root.roster)
        and [stub.signer for stub in joins.stubs] == list(range(len(root.roster)))
        and all(stub.kind is Kind.ENTRY for stub in joins.stubs)
        and all(is_authentic(CURRENT, root, match, stub) for stub in joins.stubs)
    )


def evening_at(unix_time: int, zone: int) -> date:
    return (datetime.fromtimestamp(unix_time, UTC) + timedelta(minutes=zone) - DAY_BEGINS).date()


def wager_in(root: Root, started: int) -> Wager | None:
    label, founding = label_in(root.context), founding_by(root)
    if label is None or not (label.circle or founding):
        return None
    circle = label.circle or note_id(encode(founding))
    evening = evening_at(started, label.zone)
    return Wager(circle.hex(), stake_in(label.stakes), label.stakes.cap, evening)
