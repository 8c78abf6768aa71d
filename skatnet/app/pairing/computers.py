"""The two ends of a pairing, step by step. Every step raises `Failure`."""

import asyncio
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from ...base.errors import Failure
from ...base.safe_text import is_name, numbered_name
from ...crypto.edwards25519 import is_point
from ...crypto.identity import Identity
from ...net.link.address import Address
from ...net.link.dial import PROXY_TIME
from ...net.link.ports import open_port
from ...net.link.proxy import connector
from ...net.link.trouble import Trouble
from ...net.routes.interfaces import home_interfaces
from ...net.routes.ladder import Ladder
from ...net.routes.pairing import PairingRoutes
from ...net.routes.search import RELAY_TROUBLES
from ...net.routes.words import Words, read_pairing_words
from ...records.stored import Imported, StoredMatches
from ...store.identities import Identities, StoredIdentity, file_stem, read_identity
from ...store.preferences import acquaintances, preferences
from ...table.seat.occupant import Occupant
from ...wire.codec import encode
from ...wire.pairing import Calling, EndOfList, OwnerName, SecondKey
from ..circles import adopt_records, own_identities, records_for_new_key, take_records
from ..internet import Internet
from ..profile import default_name
from .belongings import Belongings, Copying
from .codes import Unpaired
from .conversation import Conversation
from .number import TRIES, is_number_shown, is_number_typed, new_number, read_number
from .request import PairingRequest

LIFETIME = 10 * 60.0
"""Of the words, up to the moment when the right number is typed."""
LOOK_AT_HOME, LOOK_AT_RELAYS = 6.0, 15.0
MAX_BUNDLES, MAX_BUNDLE, MAX_BUNDLE_BYTES = 256, 64 << 20, 512 << 20


@dataclass(frozen=True, slots=True)
class Paired:
    """What this computer has gained."""

    name: str
    matches: int
    friends: int
    refused: list[Imported]
    relays: tuple[Address, ...]
    """Those that it may use from now on, because the other computer may."""


class _Computer:
    def __init__(
        self, stored: StoredMatches, request: PairingRequest, me: Identity, words: Words
    ) -> None:
        internet = Internet.chosen(stored.data_dir, request.transits, agrees=request.agrees)
        self.internet = internet if request.bind is None else internet.only_if_named()
        self._stored = stored
        self._folder = stored.data_dir
        self._me = me
        """Whom the link proves."""
        self._connect = connector(request.proxy)
        self._talk = Conversation()
        ladder = Ladder(Occupant("", me, os.urandom), "", self._connect)
        self._routes = PairingRoutes(ladder, words.meeting, self._talk.tasks)

    def close(self) -> None:
        self._talk.close()

    def agree_to_relay(self) -> None:
        self.internet = self.internet.answered(self._folder, True)

    @property
    def _other(self) -> bytes:
        assert self._talk.link is not None
        return self._talk.link.key

    @property
    def _relay_trouble(self) -> Failure | None:
        failures = list(self._routes.failures.values())
        return next((each for each in failures if each.trouble in RELAY_TROUBLES), None)

    def _go_direct(self) -> None:
        link = self._talk.link
        assert link is not None
        self._talk.soon(lambda: self._routes.go_direct(link))

    def _send_bundles(self, bundles: Sequence[bytes]) -> None:
        for bundle in bundles:
            self._talk.send_file(bundle)
        self._talk.send(EndOfList())

    def _receive_bundles(self) -> list[bytes]:
        files = self._talk.receive_files(MAX_BUNDLES, each=MAX_BUNDLE, together=MAX_BUNDLE_BYTES)
        return list(files)

    def _finish(self, name: str, belongings: Belongings) -> Paired:
        self._talk.close()
        before = len(self._stored.listing().matches)
        refused = [each for each in belongings.check_transcripts() if each.failed]
        matches = len(self._stored.listing().matches) - before
        relays = Internet.chosen(self._folder).in_use if belongings.takes_relay else ()
        return Paired(name, matches, belongings.new_friends, refused, relays)


class OldComputer(_Computer):
    """It waits for the new one from the moment when it is made."""

    def __init__(self, stored: StoredMatches, request: PairingRequest) -> None:
        name = request.name or default_name(stored.data_dir)
        if not (path := Identities(stored.data_dir).path(file_stem(name))).exists():
            raise Failure(Unpaired.NOBODY_TO_PAIR, name=name)
        self.person, self.words = read_identity(path), Words.for_pairing()
        # Someone behind a proxy wants to stay unseen, at home too.
        self._port = None if request.proxy else open_port(request.bind, request.port)
        super().__init__(stored, request, self.person.identity, self.words)
        self._expires = time.time() + LIFETIME
        self._tries = TRIES
        self._is_confirmed = False
        self._talk.soon(lambda: self._talk.tasks.spawn(self._wait()))
        self._wait_at_relays()

    def agree_to_relay(self) -> None:
        super().agree_to_relay()
        self._wait_at_relays()

    def _wait_at_relays(self) -> None:
        transits = self.internet.transits(self._connect)
        self._talk.soon(lambda: self._routes.wait_at(transits))

    async def _wait(self) -> None:
        async def take_caller() -> None:
            self._talk.begin(link := await self._routes.first_caller(self._port))
            link.send(encode(Calling()))

        self._talk.tasks.spawn(take_caller())
        while time.time() < self._expires:  # the loop's own clock stops while a laptop sleeps
            await asyncio.sleep(1)
        if not self._is_confirmed:
            self._talk.tasks.stop()

    def confirm(self, typed: str) -> Failure | None:
        """Returns why not, if the number may be typed again."""
        if time.time() >= self._expires:
            raise Failure(Unpaired.PAIRING_EXPIRED)
        if self._talk.link is None:
            return self._relay_trouble or Failure(Unpaired.NOBODY_HAS_CALLED)
        try:
            number = read_number(typed)
        except Failure as slip:
            return slip
        self._tries -= 1
        self._is_confirmed = is_number_shown(self._talk, self._me, self._other, number)
        if not (self._is_confirmed or self._tries):
            raise Failure(Unpaired.PAIRING_NOT_CONFIRMED)
        return None if self._is_confirmed else Failure(Unpaired.WRONG_PAIRING_NUMBER)

    def exchange(self) -> Iterator[Copying | Paired]:
        assert self._is_confirmed
        talk, person = self._talk, self.person
        self._go_direct()
        talk.send(OwnerName(person.name))
        key = talk.receive(SecondKey).key
        if key == self._me.key:
            raise Failure(Unpaired.PAIRING_SAME_KEY, name=person.name)
        if not is_point(key):
            raise Failure(Unpaired.PAIRING_GARBLED)
        self._send_bundles(records_for_new_key(self._folder, person, key))
        take_records(self._folder, self._receive_bundles())

        belongings = Belongings(talk, self._stored, person)
        belongings.send_preferences()
        belongings.send_people()
        belongings.receive_people()
        yield from belongings.send_transcripts()
        yield from belongings.receive_transcripts()
        talk.send(EndOfList())
        yield self._finish(person.name, belongings)


class NewComputer(_Computer):
    def __init__(self, stored: StoredMatches, request: PairingRequest, typed: str) -> None:
        words = read_pairing_words(typed)
        self._is_at_home = not request.proxy and _leads_home(request.bind)
        # Which key it will play with depends on a name that it does not know yet.
        super().__init__(stored, request, Identity(os.urandom(32)), words)
        self.number = new_number()
        self.name = request.name or ""
        """Under which the person will play here. `exchange` makes its key if there is none."""
        self.earlier_player: str | None = None
        """Someone who has played here, and may be that person. If so, theirs is the `name`."""
        self._has_proxy = bool(request.proxy)
        self._identities = Identities(stored.data_dir)

    def call(self) -> Failure | None:
        """Returns why the old computer was not found."""
        transits = self.internet.transits(self._connect)
        if not (transits or self._is_at_home):
            return Failure(Unpaired.PAIRING_HAS_NO_WAY)
        seconds = LOOK_AT_RELAYS if transits else LOOK_AT_HOME
        seconds += PROXY_TIME if self._has_proxy else 0

        async def call() -> None:
            if link := await self._routes.call(transits, seconds, looks_at_home=self._is_at_home):
                self._talk.begin(link)

        self._talk.wait_for(call())
        if self._talk.link is None:
            return self._why_not_found()
        self._talk.receive(Calling)  # or a number could be typed before the old one has the link
        return None

    def _why_not_found(self) -> Failure:
        places = {each.trouble: place for place, each in self._routes.failures.items()}
        if Trouble.OTHER_VERSION in places:
            return Failure(Unpaired.PAIRING_OTHER_VERSION)
        if Trouble.BLOCKED_AT_HOME in places:
            return Failure(Unpaired.PAIRING_BLOCKED, place=places[Trouble.BLOCKED_AT_HOME])
        if not self.internet.agreed:
            return Failure(Unpaired.PAIRING_NOT_AT_HOME)
        return self._relay_trouble or Failure(Unpaired.PAIRING_NOT_FOUND)

    def await_number(self) -> None:
        """Afterwards `name` and `earlier_player` are known."""
        tries = (
            is_number_typed(self._talk, self._me, self._other, self.number) for _try in range(TRIES)
        )
        if not any(tries):
            raise Failure(Unpaired.PAIRING_NOT_CONFIRMED)
        self._go_direct()
        if not is_name(name := self._talk.receive(OwnerName).name):
            raise Failure(Unpaired.PAIRING_GARBLED)
        if not self.name:
            self._choose_name(name)

    def _choose_name(self, name: str) -> None:
        people = self._stored.circles().people
        here = {each.identity.key.hex(): each.name for each in own_identities(self._folder)}
        owner = people.get(self._other.hex())
        aliases = (*(owner.aliases if owner else ()), self._other.hex())
        if paired := [here[key] for key in aliases if key in here]:
            self.name = paired[0]
            return
        played = {key for summary in self._stored.summaries() for key in summary.keys}
        players = [each for key, each in here.items() if key in played or people.get(key)]
        taken = {file_stem(each): each for each in players}
        self.earlier_player = taken.get(file_stem(name)) or next(iter(players), None)
        numbered = (numbered_name(name, number) for number in count(1))
        self.name = next(each for each in numbered if file_stem(each) not in taken)

    def exchange(self) -> Iterator[Copying | Paired]:
        # A table would write its own list of friends over the one that arrives.
        if (lock := self._identities.lock(file_stem(self.name))) is None:
            raise Failure(Unpaired.PAIRING_NAME_BUSY, name=self.name)
        try:
            yield from self._exchange(self._identities.under_lock(self.name))
        finally:
            lock.release()

    def _exchange(self, person: StoredIdentity) -> Iterator[Copying | Paired]:
        talk, key = self._talk, person.identity.key
        talk.send(SecondKey(key))
        if key == self._other:
            raise Failure(Unpaired.PAIRING_SAME_KEY, name=person.name)
        # Or the next table would take it for a key that was made in place of a lost one.
        acquaintances(self._folder).update({key.hex(): person.name})
        answer = adopt_records(self._folder, person.identity, self._other, self._receive_bundles())
        preferences(self._folder).update({"name": person.name})
        self._send_bundles(answer)

        belongings = Belongings(talk, self._stored, person)
        belongings.receive_preferences()
        belongings.receive_people()
        belongings.send_people()
        yield from belongings.receive_transcripts()
        yield from belongings.send_transcripts()
        talk.receive(EndOfList)
        yield self._finish(person.name, belongings)


def _leads_home(bind: str | None) -> bool:
    """With a loopback or VPN address, the local network is left alone."""
    if bind is None:
        return bool(home_interfaces())
    with open_port(bind, 0) as probe:
        return bool(home_interfaces(probe.getsockname()[0]))
