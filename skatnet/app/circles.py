"""Finding, founding and signing for the player's circles, and their files. Raises `Failure`."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import N_, Code, Failure
from ..base.safe_text import looks_like, safe
from ..crypto.identity import Identity
from ..language.i18n import _
from ..ledger.transcript import FIRST_WORDS
from ..protocol import house_rules, with_house_rules
from ..records.archive import SUFFIX, Added, Archive
from ..records.checking import read_transcript
from ..records.circle import signing
from ..records.circle.book import counts_for
from ..records.circle.circle import Circle
from ..records.circle.exchange import is_for, readers_of
from ..records.circle.folder import (
    MAX_FILE,
    OWN_LIST,
    OWN_WRITER,
    CircleFolder,
    packed,
    read_packed,
    unpacked,
)
from ..records.circle.matters import Matter
from ..records.circle.minutes import Minutes
from ..records.season import day_of
from ..records.stored import StoredMatches
from ..rules.rounds import USUAL_CAUSES, chosen_causes
from ..store.files import write_new
from ..store.identities import StoredIdentity
from ..wire.codec import MAX_ARRAY, MAX_SEATS, Decoder, WireError, encode
from ..wire.notes import Body, Founding, Note, SamePerson, Somebody, Stakes, Terms
from ..wire.statements import Feature, Settings
from .documents import cannot_write
from .keys import stored_keys, take_name
from .links import TabletSite
from .profile import default_name
from .settings import SETTINGS, with_remembered

MAX_CIRCLE_NAME = 40
CIRCLE_SUFFIX = ".circle"
FILE_REACH = 90
"""In days. A circle's file has the matches since then, unless more are asked for."""
_decode_table = Decoder[Settings](Settings)
_NO_TERMS = frozenset({Feature.EARLY_END, Feature.TAKE_BACKS, Feature.FOLLOWS})
"""A host sets these for each match, so a founding by START has them from its root."""


class CircleFault(Code):
    NO_SUCH_CIRCLE = N_("You have no circle called {name}. Yours are: {names}")
    SEVERAL_CIRCLES = N_("Several of your circles are called {name}. Give one of these: {ids}")
    CIRCLE_NAME_NEEDED = N_("a circle's name has 1 to 40 characters")
    CIRCLE_NAME_TAKEN = N_("You have a circle called {name} already.")
    NOT_A_MEMBER = N_("You are not a member of {name}, so you cannot change its list.")
    NOT_YET_A_MEMBER = N_("You see the list of {name} once you have agreed to join it.")
    NOTE_REFUSED = N_("That could not be entered: it is beyond the limits of a circle's list.")
    NOT_YOUR_CIRCLE = N_(
        "{path} is the file of a circle that you do not belong to. Ask two members to take you in."
    )


def open_circles(data_dir: Path) -> CircleFolder:
    return CircleFolder(data_dir, Archive(data_dir).own_keys)


def circle_names(data_dir: Path) -> list[str]:
    folder = open_circles(data_dir)
    return [name_among(folder.shown, each) for each in folder.ours]


def name_among(circles: Sequence[Circle], circle: Circle) -> str:
    """Its name, with a bit of its id if another one has that name too."""
    is_shared = sum(looks_like(each.name) == looks_like(circle.name) for each in circles) > 1
    return f"{circle.name} ({circle.id.hex()[:6]})" if is_shared else circle.name


def read_circle_name(text: str) -> str:
    name = " ".join(safe(text, 1000).split())
    if not 0 < len(name) <= MAX_CIRCLE_NAME:
        raise Failure(CircleFault.CIRCLE_NAME_NEEDED)
    return name


def circles_called(circles: Sequence[Circle], name: str) -> list[Circle]:
    def names(circle: Circle) -> tuple[str, ...]:
        id = circle.id.hex()
        return circle.name, f"{circle.name} ({id[:6]})", id[: max(6, len(name))]

    return [each for each in circles if name and looks_like(name) in map(looks_like, names(each))]


def circle_called(folder: CircleFolder, name: str) -> Circle:
    """One that we belong to comes before one that we have left, or are only asked into."""
    found = circles_called(folder.ours, name) or circles_called(folder.shown, name)
    if not found:
        names = ", ".join(each.name for each in folder.ours) or "-"
        raise Failure(CircleFault.NO_SUCH_CIRCLE, name=safe(name, 80), names=names)
    if len(found) > 1:
        ids = ", ".join(each.id.hex()[:6] for each in found)
        raise Failure(CircleFault.SEVERAL_CIRCLES, name=found[0].name, ids=ids)
    return found[0]


def own_identities(data_dir: Path) -> list[StoredIdentity]:
    """The one that was last used comes first."""
    stored = [each for each in stored_keys(data_dir) if isinstance(each, StoredIdentity)]
    name = default_name(data_dir).casefold()
    return sorted(stored, key=lambda each: each.name.casefold() != name)


def identity_in(data_dir: Path, circle: Circle) -> Identity:
    """Of several people at this computer, the last who has played and belongs."""
    identities, readers = [each.identity for each in own_identities(data_dir)], readers_of(circle)
    return next((each for each in identities if each.key in readers), (*identities, OWN_WRITER)[0])


def table_of(terms: Terms) -> Settings:
    """The tournament's, if the circle's has a rule that we lack."""
    with suppress(WireError):
        return _as_terms_have_it(_decode_table(terms.table))
    return Settings()


def needs_newer_version(terms: Terms) -> bool:
    try:
        _decode_table(terms.table)
    except WireError:
        return bool(terms.table)
    return False


def terms_of(stakes: Stakes, table: Settings, site: TabletSite | None = None) -> Terms:
    return Terms(stakes, encode(_as_terms_have_it(table)), str(site or ""))


def with_seats(table: Settings, seats: int) -> Settings:
    """Terms know only whether there is a fifth seat. `seats_allowed` reads it."""
    others = table.features - {Feature.FIVE_SEATS}
    return replace(table, features=others | {Feature.FIVE_SEATS} if seats == MAX_SEATS else others)


def _as_terms_have_it(table: Settings) -> Settings:
    """In one spelling, so that the same terms compare equal."""
    if chosen_causes(rules := house_rules(table)) == USUAL_CAUSES:
        table = with_house_rules(table, rules - USUAL_CAUSES)
    return replace(table, features=table.features - _NO_TERMS)


def own_zone() -> int:
    offset = datetime.now().astimezone().utcoffset()
    return int(offset.total_seconds()) // 60 if offset else 0


def found(
    folder: CircleFolder,
    identity: Identity,
    name: str,
    terms: Terms,
    members: Sequence[Somebody],
    matches: Sequence[bytes] = (),
) -> Circle:
    """It exists once each of the members who has a key has agreed."""
    if circles_called(folder.ours, name):
        raise Failure(CircleFault.CIRCLE_NAME_TAKEN, name=name)
    founding = Founding(name, own_zone(), terms, tuple(members), tuple(matches))
    note = Note(None, frozenset(), identity.key, int(time.time()), founding)
    id = signing.note_id((written := signing.write(note, identity)).note)
    folder.add(id, [encode(written)])
    if (circle := folder.get(id)) is None:
        raise Failure(CircleFault.NOTE_REFUSED)
    return circle


def found_alone(data_dir: Path, name: str, others: Sequence[str], stakes: Stakes) -> Circle:
    """The others are only names, until each of them has come to a table."""
    name, own_name = read_circle_name(name), default_name(data_dir)
    take_name(data_dir, own_name)
    me = own_identities(data_dir)[0]
    names = {looks_like(each): each for each in others if looks_like(each) != looks_like(me.name)}
    if len(names) >= MAX_ARRAY:
        raise Failure(CircleFault.NOTE_REFUSED)
    members = [Somebody(me.name, me.identity.key), *(Somebody(n, None) for n in names.values())]
    seats, table = with_remembered(data_dir, 4, Settings(), SETTINGS, is_alone=False)
    terms = terms_of(stakes, with_seats(table, seats))
    return found(open_circles(data_dir), me.identity, name, terms, members)


def write_notes(
    folder: CircleFolder,
    circle: Circle,
    bodies: Iterable[Body],
    identity: Identity,
    after: Sequence[bytes] = (),
) -> list[bytes]:
    """All or none. Returns their ids."""
    if not circle.roll.is_voice(identity.key):
        raise Failure(CircleFault.NOT_A_MEMBER, name=circle.name)
    # A second later than any of ours, so that the same payment can be made twice.
    ours = (held.note.written + 1 for held in circle.notes if held.note.writer == identity.key)
    written = list(circle.write(bodies, identity, max([int(time.time()), *ours]), after))
    minutes = list(map(encode, written))
    if not folder.add_whole(circle.id, minutes):
        raise Failure(CircleFault.NOTE_REFUSED)
    return [signing.note_id(each.note) for each in written]


def sign(folder: CircleFolder, matter: Matter, identity: Identity, *, agrees: bool) -> None:
    answers = (signing.answer(note, identity, agrees=agrees) for note in matter.notes)
    folder.add(matter.circle, map(encode, answers))


# Files, for a member who has missed an evening


def _minutes_of(circle: Circle) -> Iterator[bytes]:
    return (minute for held in circle.notes for minute in held.minutes)


def save_circle_file(stored: StoredMatches, circle: Circle, path: Path, since: date) -> int:
    """All its notes, and its matches from that day on. Returns how many matches those are."""
    listing, parts = stored.listing(), list(_minutes_of(circle))
    results = (summary.result for summary, _path in listing.matches)
    matches = [each for each in results if counts_for(circle, each) and day_of(each) >= since]
    files = [file for match in matches for file in listing.files[match.id]]
    if sum(map(len, parts)) + sum(file.stat().st_size for file in files) > MAX_FILE * 0.99:
        raise Failure(_("That is too much for one file. Choose a later first day."))
    try:
        write_new(path, packed(circle.id, [*parts, *map(read_transcript, files)]))
    except OSError as error:
        raise cannot_write(path, error) from None
    return len(matches)


def import_circle_file(stored: StoredMatches, path: Path) -> str:
    """Returns what to tell the player."""
    (id, parts), folder = unpacked(read_packed(path), path), stored.circles()
    transcripts = [part for part in parts if part.startswith(FIRST_WORDS)]
    minutes = [part for part in parts if not part.startswith(FIRST_WORDS)]
    if id == OWN_LIST or not _belongs_here(folder, id, minutes):
        raise Failure(CircleFault.NOT_YOUR_CIRCLE, path=safe(str(path)))
    changes = folder.add(id, minutes)
    with TemporaryDirectory() as temporary:
        for number, data in enumerate(transcripts, 1):
            Path(temporary, f"{number}{SUFFIX}").write_bytes(data)
        imported = list(stored.import_files(sorted(Path(temporary).iterdir())))
    circle, new = folder.get(id), sum(each.outcome is Added.COUNTS for each in imported)
    assert circle is not None
    text = _("{name}: new matches: {matches}, new entries and answers: {changes}.")
    told = text.format(name=circle.name, matches=new, changes=changes)
    if failed := sum(each.failed for each in imported):
        text = _("Matches in it that do not verify, and were left out: {count}.")
        raise Failure(f"{told} {text.format(count=failed)}")
    return told


def _belongs_here(folder: CircleFolder, id: bytes, minutes: Sequence[bytes]) -> bool:
    if folder.get(id) is not None:
        return True
    candidate = Minutes(id)
    candidate.add(minutes)
    return is_for(candidate, folder.own_keys)


# For a second computer


def circles_matches(stored: StoredMatches, key: bytes) -> list[Path]:
    """The files that the owner of that key may have."""
    folder, listing = stored.circles(), stored.listing()
    owner = folder.people.get(key.hex())
    keys = {key.hex(), *(owner.aliases if owner else ())}
    circles = [each for each in folder.circles if each.roll.is_voice(key)]
    return [
        path
        for summary, _path in listing.matches
        if summary.keys & keys or any(counts_for(each, summary.result) for each in circles)
        for path in listing.files[summary.id]
    ]


def records_for_new_key(data_dir: Path, old: StoredIdentity, new_key: bytes) -> list[bytes]:
    """Says in each of the old key's lists that the new one is the same person, and packs them."""
    folder, identity = open_circles(data_dir), old.identity
    same = SamePerson(Somebody(old.name, identity.key), Somebody(old.name, new_key))
    ids = [OWN_LIST, *(each.id for each in folder.circles if each.roll.is_voice(identity.key))]
    for circle in filter(None, map(folder.get, ids)):
        if all(held.body != same for held in circle.notes):
            write_notes(folder, circle, [same], OWN_WRITER if circle.is_own else identity)
    return [packed(each.id, _minutes_of(each)) for each in filter(None, map(folder.get, ids))]


def adopt_records(
    data_dir: Path, new: Identity, old_key: bytes, bundles: Sequence[bytes]
) -> list[bytes]:
    """Stores them, and signs that we are the old key's owner. Returns those signatures, packed."""
    folder, answers = open_circles(data_dir), []
    for id, minutes in map(unpacked, bundles):
        folder.add(id, minutes)
        circle = None if id == OWN_LIST else folder.get(id)
        ours = [
            encode(signing.answer(held.id, new, agrees=True))
            for held in (circle.notes if circle else ())
            if isinstance(same := held.body, SamePerson)
            and (held.note.writer, same.person.key, same.other.key) == (old_key, old_key, new.key)
        ]
        if ours:
            folder.add(id, ours)
            answers.append(packed(id, ours))
    return answers


def take_records(data_dir: Path, bundles: Sequence[bytes]) -> None:
    folder = open_circles(data_dir)
    for id, minutes in map(unpacked, bundles):
        if id != OWN_LIST and folder.get(id) is not None:
            folder.add(id, minutes)
