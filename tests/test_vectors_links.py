"""The product treats the vectors for links and time as their files say."""

import re
from dataclasses import replace

import pytest

from skatnet.base.errors import Failure
from skatnet.base.word_list import WORDS
from skatnet.crypto.handshake import Handshake, link_password
from skatnet.crypto.identity import Identity
from skatnet.crypto.noise import NoiseError
from skatnet.net.relay.requests import token_of
from skatnet.net.routes.invite import parse_target
from skatnet.protocol import VERSION_1, VERSION_2
from skatnet.table.ledger.clocks import Clocks
from skatnet.table.ledger.match_state import MatchState
from skatnet.table.lobby.chat import ChatRoom
from skatnet.table.outputs import BadMessage
from skatnet.table.seat.timers import Timers
from skatnet.ui.wording.check_words import check_words
from skatnet.wire.statements import Clock
from tests.test_vectors import digest, each, each_of_all_versions, refusal, unhex, vectors
from tools.vectors import FILES, FOLDER
from tools.vectors.link_steps import M, N

LINKS = vectors("handshake")
OTHER = {"dialler": "listener", "listener": "dialler"}


def shake(protocol, case, role, heard):
    """Play one end against the frames. Returns his frames, the other's key and what he read."""
    me, heard = case[role], list(map(unhex, heard))
    draws = {64: unhex(me["random"]), 32: unhex(me["ephemeral"])}
    password = link_password(case["password"], unhex(case["invite_secret"]))
    end = Handshake(
        protocol.domain,
        protocol.greeting,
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


@each_of_all_versions("handshake", "accepted")
@pytest.mark.parametrize("role", OTHER)
def test_handshake(protocol, case, role):
    other = case[OTHER[role]]
    expected = case[role]["frames"], other["key"], other["plaintexts"]
    assert shake(protocol, case, role, other["frames"]) == expected


@each_of_all_versions("handshake", "refused")
def test_refused_frame(protocol, case):
    link = vectors("handshake", protocol)["accepted"][0]
    frames = list(link[OTHER[case["reader"]]]["frames"])
    frames[case["index"]] = case["frame"]
    with refusal(NoiseError, case):
        shake(protocol, link, case["reader"], frames)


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


@each("handshake", "check_words", VERSION_2)
def test_check_words_cover_the_nonces(case):
    fingerprint = digest(2, "check words", *map(unhex, (case["id"], *case["nonces"])))
    assert fingerprint.hex() == case["fingerprint"]
    assert " ".join(WORDS[byte % 128] for byte in fingerprint[:6]) == case["words"]


@each("handshake", "offers", VERSION_2)
def test_offer_is_hashed_in_the_domain_of_version_1(case):
    assert digest(1, "nonce", unhex(case["nonce"])).hex() == case["offer"]


def test_version_2_changes_the_greeting_and_the_link_domain_but_not_what_all_share():
    links = vectors("handshake", VERSION_2)
    assert unhex(links["greeting"]) == b"skatnet 2\n"
    for case, older in zip(links["accepted"], LINKS["accepted"], strict=True):
        steps = case["steps"]
        assert steps["psk"] == older["steps"]["psk"]
        assert unhex(steps["prologue"]).count(b"skatnet 2\n") == 2
        assert digest(2, "link", b"dialler", unhex(steps["h 4"])).hex() == steps["dialler signs"]
    for group in ("invites", "refused_invites", "chat"):
        assert links[group] == LINKS[group]


def test_page_gives_the_points_of_the_vectors():
    page = (FOLDER.parent / "02-links.md").read_text(encoding="utf-8")
    assert re.findall(r"[MN] = (\w{64})", page) == [M.hex(), N.hex()]


def test_index_names_every_page_and_file():
    index = (FOLDER.parent / "README.md").read_text(encoding="utf-8")
    names = [page.name for page in FOLDER.parent.glob("[0-9]*.md")]
    names += [f"vectors/{name}" for name in FILES]
    assert [name for name in names if f"({name})" not in index] == []


@each("clocks", "clocks")
def test_clock(case):
    clocks = Clocks.new(Clock(case["start_ms"], case["increment_ms"]), 1)
    for entry in case["entries"]:
        clocks = clocks.for_new_deal() if entry["new_deal"] else clocks
        clocks = clocks.after(0, entry["spent_ms"], ends_turn=entry["ends_turn"])
        assert (*clocks.left_ms, *clocks.free_ms) == (entry["left_ms"], entry["free_ms"])


def new_timers(protocol):
    state = MatchState.new(
        protocol, protocol.decode_message(unhex(vectors("clocks", protocol)["root"]))
    )
    return state, Timers(state, 2, 0.0)


@each_of_all_versions("clocks", "timers")
def test_timer(protocol, case):
    (_, timers), beacon = (
        new_timers(protocol),
        protocol.decode_message(unhex(vectors("clocks", protocol)["beacons"][0])),
    )
    late_after = None
    for tick in range(1, 201):
        for seat in case["heard"]:
            timers.hear(replace(beacon, signer=seat, counter=tick))
        timers.tick(tick * case["tick_s"], said_late=False)
        if timers.over_budget or timers.past_grace:
            late_after = tick
            break
    assert late_after == case["late_after"]


@each_of_all_versions("clocks", "refused")
def test_beacons_count_but_for_the_refused_one(protocol, case):
    (state, timers), counted = new_timers(protocol), []
    for second, text in enumerate([*vectors("clocks", protocol)["beacons"], case["hex"]]):
        beacon = protocol.decode_message(unhex(text))
        timers.tick(second, said_late=False)
        counted.append(timers.is_news(beacon) and state.is_authentic(beacon))
        timers.hear(beacon)
    assert counted == [True] * len(vectors("clocks", protocol)["beacons"]) + [False]
