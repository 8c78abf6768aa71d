"""Both ends of a pairing in one process, through a relay on loopback."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pytest

from harness.matches import give_identity, played
from harness.processes import PATIENCE, Processes
from harness.routes import start_relay
from skatnet.app.pairing import belongings, computers
from skatnet.app.pairing.belongings import Copying
from skatnet.app.pairing.computers import NewComputer, OldComputer
from skatnet.app.pairing.request import PairingRequest
from skatnet.base.errors import Failure
from skatnet.ledger.transcript import MAX_SIZE
from skatnet.net.link.address import Address
from skatnet.net.link.links import Carrier
from skatnet.records.stored import StoredMatches
from skatnet.store.identities import Identities
from skatnet.store.preferences import preferences
from skatnet.wire.pairing import CHUNK_SIZE, NumberStep, SecondKey


@pytest.fixture(scope="module")
def request_by_relay(tmp_path_factory, forks):
    with Processes(tmp_path_factory.mktemp("relay"), forks) as processes:
        _relay, port = start_relay(processes)
        yield PairingRequest(transits=(Address("127.0.0.1", port),), bind="127.0.0.1")


class Desk:
    """Bruno's computers, each in a folder of its name."""

    def __init__(self, folder, request, stack):
        self.folder, self._request, self._stack = folder, request, stack
        self.beside = stack.enter_context(ThreadPoolExecutor(2)).submit
        give_identity(folder / "old", "Bruno")
        preferences(folder / "old").update({"name": "Bruno"})

    def stored(self, home):
        return StoredMatches(self.folder / home, pytest.fail, lambda verdicts, _total: verdicts)

    def keep(self, home, *kinds):
        paths = [played(kind).save(self.folder / f"{kind}.skat") for kind in kinds]
        for path in paths:
            assert not any(each.failed for each in self.stored(home).import_files([path]))

    def files(self, home):
        found = (self.folder / home).rglob("*")
        return {path: path.read_bytes() for path in found if path.is_file()}

    def old(self, home="old"):
        return self._stack.enter_context(closing(OldComputer(self.stored(home), self._request)))

    def new(self, old, home="new", name=None):
        new = NewComputer(self.stored(home), replace(self._request, name=name), str(old.words))
        return self._stack.enter_context(closing(new))

    def linked(self, **options):
        new = self.new(old := self.old(), **options)
        assert new.call() is None
        return old, new

    def confirmed(self, **options):
        old, new = self.linked(**options)
        waiting = self.beside(new.await_number)
        assert old.confirm(new.number) is None
        steps = self.beside(steps_of, old)
        waiting.result(PATIENCE)
        return steps, new


def steps_of(computer):
    with closing(computer):
        return list(computer.exchange())


def code_of(action, *arguments):
    with pytest.raises(Failure) as caught:
        action(*arguments)
    return caught.value.code


def other_than(number):
    return f"{(int(number) + 1) % 10**6:06}"


@pytest.fixture
def desk(tmp_path, request_by_relay):
    with ExitStack() as stack:
        yield Desk(tmp_path, request_by_relay, stack)


def test_after_three_wrong_numbers_nothing_has_been_signed_or_sent(desk):
    before = desk.files("old")
    old, new = desk.linked()
    waiting = desk.beside(new.await_number)
    assert old.confirm("12345").code == "not_a_number_to_pair"  # that uses up no try
    for _try in range(2):
        assert old.confirm(other_than(new.number)).code == "wrong_pairing_number"
    assert code_of(old.confirm, other_than(new.number)) == "pairing_not_confirmed"
    assert code_of(waiting.result, PATIENCE) == "pairing_not_confirmed"
    assert (desk.files("old"), desk.files("new"), new.name) == (before, {}, "")


@pytest.mark.slow
def test_whoever_has_only_the_words_cannot_sit_between_the_two(desk):
    """Eve has called the old computer, has been called by the new one, and passes all on."""
    give_identity(desk.folder / "eve", "Eve")
    preferences(desk.folder / "eve").update({"name": "Eve"})
    old, eve_as_new = desk.linked(home="eve")
    new = desk.new(eve_as_old := desk.old("eve"))
    assert new.call() is None

    def pass_on(source, target):
        with suppress(Failure):
            while True:
                target._talk.send(source._talk.receive(NumberStep))

    with ThreadPoolExecutor(3) as pool, closing(eve_as_new), closing(eve_as_old):
        pool.submit(pass_on, eve_as_new, eve_as_old)
        pool.submit(pass_on, eve_as_old, eve_as_new)
        waiting = pool.submit(new.await_number)
        assert old.confirm(new.number).code == "wrong_pairing_number"
    assert code_of(waiting.result) == "pairing_cut_off"


@pytest.mark.slow
def test_the_words_serve_one_caller(desk, monkeypatch):
    monkeypatch.setattr(computers, "LOOK_AT_RELAYS", 0.5)
    with monkeypatch.context() as patiently:
        patiently.setattr(computers, "LOOK_AT_RELAYS", PATIENCE)
        old, _first = desk.linked()
    assert desk.new(old, home="second").call().code == "pairing_not_found"


@pytest.mark.slow
def test_the_words_and_the_number_expire(desk, monkeypatch):
    old, new = desk.linked()
    later = time.time() + computers.LIFETIME
    monkeypatch.setattr(time, "time", lambda: later)
    assert code_of(new.await_number) == "pairing_cut_off"
    assert code_of(old.confirm, new.number) == "pairing_expired"


@pytest.mark.slow
def test_a_pairing_that_was_cut_off_goes_on_where_it_stopped(desk):
    desk.keep("old", "forfeit", "leaver")
    old_steps, new = desk.confirmed()
    with closing(new), closing(new.exchange()) as steps:
        assert next(steps) == Copying(1, 2)
    assert code_of(old_steps.result, PATIENCE) == "pairing_cut_off"
    key = Identities(desk.folder / "new").of_match("Bruno").identity.key

    old_steps, new = desk.confirmed()
    *copied, paired = steps_of(new)
    assert (copied, paired.matches, paired.refused) == ([Copying(1, 1)], 2, [])
    assert old_steps.result(PATIENCE)[-1].matches == 0
    assert Identities(desk.folder / "new").of_match("Bruno").identity.key == key
    assert not list((desk.folder / "new" / "incoming").iterdir())


@pytest.mark.slow
def test_a_transcript_that_does_not_verify_is_set_aside(desk, monkeypatch):
    desk.keep("old", "forfeit")
    monkeypatch.setattr(belongings, "read_transcript", lambda path: path.read_bytes()[:-1])
    _old_steps, new = desk.confirmed()
    paired = steps_of(new)[-1]
    (refused,) = paired.refused
    assert (paired.matches, desk.stored("new").summaries()) == (0, [])
    assert refused.path.read_bytes() == played("forfeit").sealed()[:-1]


@pytest.mark.slow
def test_more_than_the_limit_is_refused(desk, monkeypatch):
    desk.keep("old", "forfeit")
    monkeypatch.setattr(belongings, "MAX_TRANSCRIPT_BYTES", 1000)
    _old_steps, new = desk.confirmed()
    assert code_of(steps_of, new) == "pairing_too_large"
    assert desk.stored("new").summaries() == []


@pytest.mark.slow
@pytest.mark.parametrize("message", [SecondKey(bytes(32)), NumberStep(b"")])
def test_nothing_is_signed_for_what_is_no_key(desk, message):
    before = desk.files("old")
    old_steps, new = desk.confirmed()
    new._talk.send(message)
    assert code_of(old_steps.result, PATIENCE) == "pairing_garbled"
    assert desk.files("old") == before


@pytest.mark.slow
def test_a_copy_of_the_same_key_is_left_alone(desk):
    give_identity(desk.folder / "new", "Bruno")
    old_steps, new = desk.confirmed()
    assert code_of(steps_of, new) == code_of(old_steps.result, PATIENCE) == "pairing_same_key"


@pytest.mark.slow
def test_a_name_that_is_at_a_table_is_not_paired(desk):
    _stored, lock = Identities(desk.folder / "new").claim("Bruno")
    _old_steps, new = desk.confirmed()
    assert code_of(steps_of, new) == "pairing_name_busy"
    lock.release()


@pytest.mark.slow
def test_what_was_chosen_on_the_new_computer_stays(desk):
    chosen = {"suits": "german", "table cycles": "3", "internet": "yes", "transit": "example:1"}
    preferences(desk.folder / "old").update(chosen | {"lang": "de", "since": "2020"})
    preferences(desk.folder / "new").update({"lang": "en", "internet": "no", "name": "Doris"})
    _old_steps, new = desk.confirmed(name="Bruno unterwegs")
    assert steps_of(new)[-1].relays == ()
    assert preferences(desk.folder / "new").read() == {
        "suits": "german",
        "table cycles": "3",
        "lang": "en",
        "internet": "no",
        "name": "Bruno unterwegs",
    }


@pytest.mark.slow
def test_more_than_a_link_can_queue_arrives_whole_and_past_the_relay(desk, monkeypatch):
    desk.keep("old", "forfeit")
    large = os.urandom(CHUNK_SIZE) * (MAX_SIZE // CHUNK_SIZE)
    monkeypatch.setattr(belongings, "read_transcript", lambda _path: large)
    _old_steps, new = desk.confirmed()
    (arrived,) = steps_of(new)[-1].refused
    assert arrived.path.read_bytes() == large
    assert new._talk.link.stream.carrier is Carrier.NOTHING
