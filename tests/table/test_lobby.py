"""What a guest accepts from a host, and a host from a guest."""

from dataclasses import replace

import msgpack
import pytest

from harness.cheats import Due, after_moves, run_to
from harness.table import START_TIME, Table, passing
from skatnet.base.errors import Failure
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.signing import Signer, id_of
from skatnet.protocol import DOMAIN
from skatnet.table import events
from skatnet.table.codes import Alert, Dismissal
from skatnet.table.lobby.guest import Guest
from skatnet.table.outputs import Send
from skatnet.wire.codec import encode
from skatnet.wire.entries import Join
from skatnet.wire.messages import Begun, Chat, Contact, Contacts, Hello, Listening, decode_message
from skatnet.wire.statements import LATEST_START, Feature, Kind, Label, Root, Settings

HOUR = 3600


def root_of(lobby):
    return Root(START_TIME, lobby.settings, lobby.players)


def complaint(table, *messages):
    """What Bruno says when the host sends him these; he must hang up and begin nothing."""
    bruno = table.seats[1]
    for message in messages:
        table.send(0, 1, message)
    table.settle()
    assert bruno.peer.live is None and not table.is_linked(0, 1)
    return bruno.last(events.Notice).text


def test_the_root_that_the_lobby_showed_is_accepted():
    table = Table()
    table.send(0, 1, root_of(table.host.lobby))
    assert table.settle().seats[1].peer.live


@pytest.mark.parametrize(
    "change",
    [
        lambda root: replace(root, settings=Settings(cycles=2)),
        lambda root: replace(root, roster=root.roster[::-1]),
        lambda root: replace(root, roster=(*root.roster[:2], replace(root.roster[2], bot=True))),
        lambda root: replace(root, context=(Label("circle", b"another"),)),
    ],
    ids=["settings", "order", "bot", "context"],
)
def test_a_root_that_the_lobby_did_not_show_is_refused(change):
    table = Table()
    assert "not what the lobby showed" in complaint(table, change(root_of(table.host.lobby)))


def test_an_old_root_cannot_be_replayed():
    table = after_moves()
    lobby, root = table.host.lobby, table.host.session.root
    table.seats[2].peer.leave()
    table.settle()
    assert "lacks our nonce" in complaint(table, lobby, root)


@pytest.mark.parametrize(
    "third",
    [{"name": "Bruno"}, {"name": "\x1b[2J"}, {"key": b"\x01" + bytes(31)}],
    ids=["same name", "escape", "small key"],
)
def test_an_unsound_list_of_players_is_refused(third):
    table = Table()
    lobby = table.host.lobby
    players = (*lobby.players[:2], replace(lobby.players[2], **third))
    assert "unsound" in complaint(table, replace(lobby, players=players))


@pytest.mark.parametrize("address", ["not an address", "a" * 45, "::1%\x1b[2J"], ids=ascii)
def test_a_contact_must_be_an_ip_address(address):
    table = Table()
    contacts = Contacts((Contact(table.seats[2].key, address, 4000),))
    assert "no IP address" in complaint(table, contacts)
    assert not table.seats[1].all(events.ContactsChanged)


def test_guests_learn_each_others_addresses_whatever_their_links_are_numbered():
    table = Table()
    host = table.host
    for link, seat in enumerate(table.seats[1:]):
        table.unlink(0, seat.number)
        host.link_up(link * 5, replace(seat.end, address="127.0.0.1"))
        host.receive(link * 5, encode(Hello(seat.name, bytes(32), False, None, START_TIME)))
        host.receive(link * 5, encode(Listening(4000)))
    sent = [decode_message(out.data) for out in host.take_outputs() if isinstance(out, Send)]
    contacts = [c for each in sent if isinstance(each, Contacts) for c in each.contacts]
    assert [contact.address for contact in contacts] == ["127.0.0.1"] * 2


def test_a_host_cannot_cut_a_direct_link_by_showing_two_tables():
    table = Table(mesh=True)
    table.send(0, 1, replace(table.host.lobby, table=bytes(32)))
    table.settle()
    table.intercept = lambda sender, receiver, data: data if sender and receiver else None
    table.seats[2].peer.chat("hello")
    table.settle()
    assert table.is_linked(1, 2) and not table.seats[1].all(events.Notice)


def test_forged_chat_closes_a_link_to_the_host():
    table = Table()
    table.send(1, 0, Chat(table.seats[2].key, 1, "I give up", bytes(64)))
    table.settle()
    assert not table.is_linked(0, 1) and not table.seats[0].all(events.Said)


def test_chat_reaches_everyone_once():
    table = Table(4, mesh=True)
    table.seats[2].peer.chat("hello")
    for seat in table.settle().seats:
        assert seat.all(events.Said) == [events.Said("Clara", "hello")]


@pytest.mark.parametrize(
    "message",
    [
        lambda table: table.host.lobby,
        lambda table: root_of(table.host.lobby),
        lambda table: Hello("\x1b[2J", bytes(32), False, None, START_TIME),
        lambda table: b"\xc1",
    ],
    ids=["lobby", "root", "escape", "not msgpack"],
)
def test_a_guest_who_sends_what_he_may_not_loses_his_seat(message):
    table = Table()
    table.send(1, 0, message(table))
    table.settle()
    assert [player.name for player in table.host.players] == ["Anna", "Clara"]
    with pytest.raises(Failure, match="three players"):
        table.host.start(START_TIME)


@pytest.mark.parametrize("unix_time", [-1, LATEST_START + 1])
def test_a_host_with_an_impossible_date_is_told_and_begins_nothing(unix_time):
    table = Table()
    with pytest.raises(Failure, match="date is wrong"):
        table.host.start(unix_time)
    assert not any(seat.peer.live for seat in table.settle().seats)
    assert all(seat.peer.live for seat in table.start().seats)


def test_no_nonce_is_sent_before_start_and_the_check_words_depend_on_all():
    table = Table()
    nonces = [seat.saved[-1].nonce for seat in table.seats]
    assert not any(nonce in data for nonce in nonces for _from, _to, data in table.traffic)
    table.start()
    assert all(any(nonce in data for _from, _to, data in table.traffic) for nonce in nonces)
    (fingerprint,) = {seat.last(events.AllJoined).fingerprint for seat in table.seats}
    assert fingerprint == DOMAIN.digest("check words", table.host.session.id, *nonces)


def test_a_join_with_another_nonce_is_refused():
    table = Table().begin()
    due = Due(run_to(table, lambda state: state.due == 1))
    assert "does not open" in due.fault(Join(bytes(32), "Bruno", START_TIME))


def test_a_guest_who_misses_the_root_gets_it_from_another():
    table = Table(mesh=True)
    table.intercept = lambda sender, receiver, data: None if (sender, receiver) == (0, 2) else data
    table.start()
    assert table.seats[2].session.id == table.host.session.id
    assert table.seats[2].all(events.Dealt)


def test_a_guest_cannot_begin_a_match_in_the_hosts_name():
    table = Table(mesh=True)
    _anna, bruno, clara = table.seats
    root = root_of(table.host.lobby)
    signer = Signer(CURRENT, bruno.peer.me.identity, id_of(root), 0)
    table.send(1, 2, Begun(root, signer.statement(0, id_of(root), Kind.ENTRY, b"x")))
    table.settle()
    assert clara.peer.live is None and not table.is_linked(1, 2)


@pytest.mark.parametrize("started", [0, START_TIME - 4 * HOUR, START_TIME + 4 * HOUR, LATEST_START])
def test_a_guest_refuses_a_root_that_is_hours_off(started):
    table = Table(mesh=True)
    table.host.start(started)
    for guest in table.settle().seats[1:]:
        assert guest.peer.session is None
        assert guest.last(events.TurnedAway).code is Dismissal.CLOCKS_DIFFER


def test_a_misdated_root_is_not_taken_from_another_guest_either():
    table = Table(mesh=True)
    root = replace(root_of(table.host.lobby), started=LATEST_START)
    signer = Signer(CURRENT, table.host.me.identity, id_of(root), 0)
    table.send(1, 2, Begun(root, signer.statement(0, id_of(root), Kind.ENTRY, b"x")))
    assert table.settle().seats[2].peer.session is None


def test_a_host_in_the_wrong_time_zone_plays_and_the_others_date_the_match():
    table = Table()
    table.host.tick(table.now, slept=2 * HOUR)
    table.host.start(START_TIME + 2 * HOUR)
    anna = table.settle().seats[0]
    table.play(passing, until=lambda: anna.all(events.DealOpened))
    assert anna.session.snapshot().outcome.started == START_TIME
    assert anna.last(events.DealOpened).started == START_TIME


@pytest.mark.parametrize(("hours", "is_seated"), [(-4, False), (-2, True), (2, True), (4, False)])
def test_a_guest_whose_clock_is_hours_off_learns_it_before_start(hours, is_seated):
    table = Table()
    table.unlink(0, 2)
    anna, _bruno, clara = table.seats
    clara.peer = Guest(clara.peer.me, table.now + hours * HOUR)
    table.link(0, 2)
    assert table.settle().host.is_at_table(clara.key) == is_seated
    told = [each.code for each in (*clara.all(events.TurnedAway), *anna.all(events.Notice))]
    assert told == ([] if is_seated else [Dismissal.CLOCKS_DIFFER, Alert.CAME_MISDATED])


def test_a_join_has_the_name_that_its_writer_chose():
    table = Table()
    table.unlink(0, 2)
    clara = table.seats[2]
    clara.peer = Guest(replace(clara.peer.me, name="Bruno"), table.now)
    table.link(0, 2)
    ended = table.settle().start().host.session.snapshot()
    assert ended.names == ("Anna", "Bruno", "Bruno2")
    assert ended.outcome.own_names == ("Anna", "Bruno", "Bruno")


def test_the_features_and_the_context_of_the_lobby_become_the_roots():
    table = Table(settings=Settings(frozenset({Feature.NO_HINTS}), ranked=False))
    context = Label("circle", b"ours"), Label("not invented yet", b"")
    table.host.lobby = replace(table.host.lobby, context=context)
    for guest in 1, 2:
        table.send(0, guest, table.host.lobby)
    (root,) = {seat.session.root for seat in table.settle().start().seats}
    assert (root.context, root.settings.allows_hints) == (context, False)
    assert id_of(root) != id_of(replace(root, context=()))


def test_a_guest_leaves_a_lobby_with_an_unknown_feature_and_says_which():
    table = Table()
    lobby = replace(table.host.lobby, settings=Settings(frozenset({"kontra", "revolution"})))
    table.send(0, 1, lobby)
    dismissal = table.settle().seats[1].last(events.TurnedAway)
    assert dismissal.code is Dismissal.UNKNOWN_TO_US and "revolution" in dismissal.text
    assert not table.is_linked(0, 1)


@pytest.mark.parametrize("way", [(0, 1), (1, 0), (1, 2)], ids=str)
@pytest.mark.parametrize(
    ("tag", "is_skipped"), [(63, False), (64, True), (127, True), (128, False)]
)
def test_only_a_message_with_a_reserved_tag_is_skipped(way, tag, is_skipped):
    table = after_moves()
    sent, told = len(table.traffic), len(table.seats[way[1]].events)
    table.send(*way, msgpack.packb([tag, "whatever", {"it": ["holds"]}]))
    assert table.settle().is_linked(*way) == is_skipped
    if is_skipped:
        assert (len(table.traffic), len(table.seats[way[1]].events)) == (sent + 1, told)
