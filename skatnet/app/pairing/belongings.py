"""What a person has on one computer, and what the other takes of it.

Matches and friends go both ways, since the person may have played on either. Nothing is replaced.
A transcript waits in the folder `incoming` until it has been checked like any import, so a pairing
that was cut off does not send it again.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from ...base.errors import Failure
from ...base.safe_text import is_name, is_safe
from ...crypto.edwards25519 import is_point
from ...crypto.meeting import Meeting
from ...ledger.transcript import MAX_SIZE
from ...records.archive import SUFFIX
from ...records.checking import digest_of, read_transcript
from ...records.stored import Imported, StoredMatches
from ...store.files import delete, make_folder, set_aside, write_private
from ...store.friends import MAX_FRIENDS, Friends
from ...store.identities import StoredIdentity
from ...store.preferences import acquaintances, preferences
from ...wire.pairing import (
    MAX_PREFERENCE,
    EndOfList,
    FileDigest,
    SharedAcquaintance,
    SharedFriend,
    SharedPreference,
)
from ..circles import circles_matches
from .codes import Unpaired
from .conversation import Conversation

MAX_TRANSCRIPTS, MAX_TRANSCRIPT_BYTES = 20_000, 8_000_000_000
MAX_ACQUAINTANCES = 4_000
MAX_PREFERENCES = 200
_HABITS = ("lang", "suits", "order", "counts", "bots", "stake", "with bots", "lessons done", "site")
_SETTINGS = ("table ", "alone ")
_RELAY = ("internet", "transit")
"""An answer, and the relays that it was about. Neither goes without the other."""


@dataclass(frozen=True, slots=True)
class Copying:
    """How far the transcripts of one direction have come."""

    done: int
    total: int


class Belongings:
    def __init__(self, talk: Conversation, stored: StoredMatches, me: StoredIdentity) -> None:
        self._talk = talk
        self._stored = stored
        self._me = me.identity
        self._incoming = stored.data_dir / "incoming"
        self._friends = Friends(stored.data_dir, me.name, int(time.time()))
        self.new_friends = 0
        self.takes_relay = False

        listing, own = stored.listing(), set(circles_matches(stored, self._me.key))
        files = {path: held for each in listing.files.values() for path, held in each.items()}
        self._held = {bytes.fromhex(held.digest) for held in files.values()}
        self._offered = {bytes.fromhex(files[path].digest): path for path in own & files.keys()}
        self._company = {key.hex() for key in (self._me.key, *self._friends.played_with)}
        for summary, path in listing.matches:
            if path in own:
                self._company |= summary.keys

    def send_people(self) -> None:
        self._talk.send_list(map(self._shared, self._friends.played_with.items()))
        # The file is shared by all who play on this computer.
        known = acquaintances(self._stored.data_dir).read().items()
        own = [(k, name) for k, name in known if k in self._company and is_name(name)]
        self._talk.send_list(
            SharedAcquaintance(bytes.fromhex(key), name) for key, name in own[-MAX_ACQUAINTANCES:]
        )

    def _shared(self, friend: tuple[bytes, str]) -> SharedFriend:
        key, name = friend
        own = Meeting.of_pair(self._me, key, "table", listening=False)
        meeting = self._friends.borrowed.get(key, own)
        return SharedFriend(key, name, max(0, int(self._friends.last_met(key))), meeting.seed)

    def receive_people(self) -> None:
        before = self._friends.played_with.keys()
        for each in self._talk.receive_list(SharedFriend, MAX_FRIENDS):
            if is_point(each.key) and is_name(each.name) and each.key != self._me.key:
                self._friends.take_over(each.key, each.name, each.met, Meeting(each.seed))
        self.new_friends = len(self._friends.played_with.keys() - before)
        people = self._talk.receive_list(SharedAcquaintance, MAX_ACQUAINTANCES)
        theirs = {each.key.hex(): each.name for each in people if is_name(each.name)}
        known = acquaintances(self._stored.data_dir)
        known.write(theirs | known.read())

    def send_preferences(self) -> None:
        chosen = _portable(preferences(self._stored.data_dir).read())
        self._talk.send_list([SharedPreference(*each) for each in chosen.items()][:MAX_PREFERENCES])

    def receive_preferences(self) -> None:
        """What has been chosen on this computer stays."""
        received = self._talk.receive_list(SharedPreference, MAX_PREFERENCES)
        theirs = _portable({each.key: each.value for each in received})
        stored = preferences(self._stored.data_dir)
        if not (ours := stored.read()).keys().isdisjoint(_RELAY):
            theirs = {key: value for key, value in theirs.items() if key not in _RELAY}
        stored.write(theirs | ours)
        self.takes_relay = theirs.get("internet", "").strip().casefold() == "yes"

    def send_transcripts(self) -> Iterator[Copying]:
        if len(self._offered) > MAX_TRANSCRIPTS:
            raise Failure(Unpaired.PAIRING_TOO_LARGE)
        self._talk.send_list(map(FileDigest, self._offered))
        wanted = [each.digest for each in self._talk.receive_list(FileDigest, len(self._offered))]
        if not self._offered.keys() >= set(wanted):
            raise Failure(Unpaired.PAIRING_GARBLED)
        for done, digest in enumerate(wanted):
            yield Copying(done, len(wanted))
            self._talk.send_file(read_transcript(self._offered[digest]))
        self._talk.send(EndOfList())

    def receive_transcripts(self) -> Iterator[Copying]:
        offered = self._talk.receive_list(FileDigest, MAX_TRANSCRIPTS)
        wanted = [each for each in dict.fromkeys(offered) if self._lacks(each.digest)]
        self._talk.send_list(wanted)
        files = self._talk.receive_files(len(wanted), each=MAX_SIZE, together=MAX_TRANSCRIPT_BYTES)
        for done, data in enumerate(files, 1):
            make_folder(self._incoming)
            write_private(self._incoming / f"{digest_of(data)}{SUFFIX}", data)
            yield Copying(done, len(wanted))

    def _lacks(self, digest: bytes) -> bool:
        return not (digest in self._held or (self._incoming / f"{digest.hex()}{SUFFIX}").exists())

    def check_transcripts(self) -> list[Imported]:
        """One that fails is set aside, and its path is the new one."""
        waiting = sorted(path for path in self._incoming.glob(f"*{SUFFIX}") if path.is_file())
        return [_put_away(each) for each in self._stored.import_files(waiting)]


def _put_away(imported: Imported) -> Imported:
    if imported.failed:
        return Imported(set_aside(imported.path, "refused"), imported.outcome)
    delete(imported.path)
    return imported


def _portable(chosen: dict[str, str]) -> dict[str, str]:
    portable = {
        key: value
        for key, value in chosen.items()
        if (key in (*_HABITS, *_RELAY) or key.startswith(_SETTINGS))
        and is_safe(key + value)
        and len(key) <= 40
        and len(value) <= MAX_PREFERENCE
    }
    if portable.get("transit") != chosen.get("transit"):
        portable.pop("internet", None)  # or it would be a yes to the built-in relay
    return portable
