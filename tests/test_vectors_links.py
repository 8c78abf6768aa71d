"""The product treats the vectors for links and time as their files say."""

import re
from dataclasses import replace

import pytest

from skatnet.base.errors import Failure
from skatnet.crypto.handshake import Handshake, link_password
from skatnet.crypto.identity import Identity
from skatnet.crypto.noise import NoiseError
from skatnet.net.relay.requests import token_of
from skatnet.net.routes.invite import parse_target
from skatnet.protocol import VERSION_1
from skatnet.table.ledger.clocks import Clocks
from skatnet.table.ledger.match_state import MatchState
from skatnet.table.lobby.chat import ChatRoom
from skatnet.table.outputs import BadMessage
from skatnet.table.seat.timers import Timers
from skatnet.ui.wording.check_words import WORDS, check_words
from skatnet.wire.statements import Clock
from tests.test_vectors import VECTORS, each, refusal, unhex
from tools.vectors import FOLDER, KINDS
from tools.vectors.link_steps import M, N

LINKS, TIME = VECTORS["handshake"], VECTORS["clocks"]
OTHER = {"dialler": "listener", "listener": "dialler"}


def shake(case, role, heard):
    """Play one end against the frames. Returns his frames, the other's key and what he read."""
    me, heard = case[role], list(map(unhex, heard))
    draws = {64: unhex(me["random"]), 32: unhex(me["ephemeral"])}
    password = link_password(case["password"], unhex(case["invite_secret"]))
    end = Handshake(
        VERSION_1.domain,
        VERSION_1.greeting,
        Identity(unhex(me["secret"])),
        password,
        draws.pop,
        dialling=role == "dialler",
    )
    end.take_offer(heard[0])
    if role == "listener":
        end.noise.read(heard[1])
    sent = [end.offer, end.noise.write()]
    if role == "dialler":
        end.noise.read(heard[1])
    sent.append(end.introduction())
    key = end.take_introduction(heard[2])
    sent += [end.sending.encrypt(unhex(text)) for text in me["plaintexts"]]
    read = [end.receiving.decrypt(frame).hex() for frame in heard[3:]]
    return [frame.hex() for frame in sent], key.hex(), read


@each("handshake", "accepted")
@pytest.mark.parametrize("role", OTHER)
def test_handshake(case, role):
    other = case[OTHER[role]]
    expected = case[role]["frames"], other["key"], other["plaintexts"]
    assert shake(case, role, other["frames"]) == expected


@each("handshake", "refused")
def test_refused_frame(case):
    link = LINKS["accepted"][0]
    frames = list(link[OTHER[case["reader"]]]["frames"])
    frames[case["index"]] = case["frame"]
    with refusal(NoiseError, case):
        shake(link, case["reader"], frames)


@each("handshake", "invites")
def test_invite(case):
    for text in (case["invite"], case["invite"].upper(), case["invite"].replace(":32121", "")):
        invite = parse_target(text)
        assert (str(invite.relay), invite.secret.hex()) == (case["name"], case["secret"])
        assert invite.token == unhex(case["token"]) == token_of(unhex(case["claim"]))


@each("handshake", "refused_invites")
def test_refused_invite(case):
    with refusal(Failure, case):
        parse_target(case["invite"])


def test_chat_counts_once_and_only_at_its_table():
    room, table = ChatRoom(Identity(bytes(32))), unhex(LINKS["chat"]["table"])
    line = VERSION_1.decode_message(unhex(LINKS["chat"]["hex"]))
    with pytest.raises(BadMessage):
        room.admit(bytes(32), line, 0)
    assert [room.admit(table, line, 0), room.admit(table, line, 1)] == [True, False]


def test_check_words_follow_from_the_list_on_the_page():
    page = (FOLDER.parent / "03-lobby.md").read_text(encoding="utf-8")
    words = " ".join(re.findall(r"(?m)^ {4,}\d+  (.*)", page)).split()
    assert words == WORDS
    for case in LINKS["check_words"]:
        match = unhex(case["id"])
        by_page = " ".join(words[byte % 128] for byte in match[:6])
        assert by_page == case["words"] == check_words(match)


def test_page_gives_the_points_of_the_vectors():
    page = (FOLDER.parent / "02-links.md").read_text(encoding="utf-8")
    assert re.findall(r"[MN] = (\w{64})", page) == [M.hex(), N.hex()]


def test_index_names_every_page_and_file():
    index = (FOLDER.parent / "README.md").read_text(encoding="utf-8")
    names = [page.name for page in FOLDER.parent.glob("[0-9]*.md")]
    names += [f"vectors/{kind}.json" for kind in KINDS]
    assert [name for name in names if f"({name})" not in index] == []


@each("clocks", "clocks")
def test_clock(case):
    clocks = Clocks.new(Clock(case["start_ms"], case["increment_ms"]), 1)
    for entry in case["entries"]:
        clocks = clocks.for_new_deal() if entry["new_deal"] else clocks
        clocks = clocks.after(0, entry["spent_ms"], ends_turn=entry["ends_turn"])
        assert (*clocks.left_ms, *clocks.free_ms) == (entry["left_ms"], entry["free_ms"])


def new_timers():
    state = MatchState.new(VERSION_1, VERSION_1.decode_message(unhex(TIME["root"])))
    return state, Timers(state, 2, 0.0)


@each("clocks", "timers")
def test_timer(case):
    (_, timers), beacon = new_timers(), VERSION_1.decode_message(unhex(TIME["beacons"][0]))
    late_after = None
    for tick in range(1, 201):
        for seat in case["heard"]:
            timers.hear(replace(beacon, signer=seat, counter=tick))
        timers.tick(tick * case["tick_s"], said_late=False)
        if timers.over_budget or timers.past_grace:
            late_after = tick
            break
    assert late_after == case["late_after"]


@each("clocks", "refused")
def test_beacons_count_but_for_the_refused_one(case):
    (state, timers), counted = new_timers(), []
    for second, text in enumerate([*TIME["beacons"], case["hex"]]):
        beacon = VERSION_1.decode_message(unhex(text))
        timers.tick(second, said_late=False)
        counted.append(timers.is_news(beacon) and state.is_authentic(beacon))
        timers.hear(beacon)
    assert counted == [True] * len(TIME["beacons"]) + [False]
