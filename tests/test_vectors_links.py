"""The product treats the vectors for links and meetings as their files say."""

import re

import pytest

from skatnet.base.errors import Failure
from skatnet.base.word_list import WORDS
from skatnet.crypto.backend import backend
from skatnet.crypto.handshake import Handshake, KeptOut, link_password
from skatnet.crypto.hashing import LASTING
from skatnet.crypto.identity import Identity
from skatnet.crypto.noise import NoiseError
from skatnet.net.routes.invite import parse_target
from skatnet.present.wording.check_words import check_words
from skatnet.protocol import DOMAIN, GREETING
from skatnet.table.lobby.chat import ChatRoom
from skatnet.table.outputs import BadMessage
from skatnet.wire.messages import decode_message
from tests.test_vectors import digest, each, refusal, unhex, vectors
from tools.vectors import FOLDER, GENERATORS

LINKS = vectors("handshake")
OTHER = {"dialler": "listener", "listener": "dialler"}


def shake(case, role, heard):
    """Play one end against the frames. Returns its frames, and the key, name and texts it read."""
    me, heard = case[role], list(map(unhex, heard))
    draws = {64: unhex(me["random"]), 32: unhex(me["ephemeral"])}
    password = link_password(case["password"], unhex(case["invite_secret"]))
    end = Handshake(
        DOMAIN,
        GREETING,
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
    sent.append(end.introduction(me["name"]))
    key = end.take_introduction(heard[2])
    sent += [end.sending.encrypt(unhex(text)) for text in me["plaintexts"]]
    read = [end.receiving.decrypt(frame).hex() for frame in heard[3:]]
    return [frame.hex() for frame in sent], key.hex(), end.their_name, read


@each("handshake", "accepted")
@pytest.mark.parametrize("role", OTHER)
def test_handshake(case, role):
    other = case[OTHER[role]]
    expected = case[role]["frames"], other["key"], other["name"], other["plaintexts"]
    assert shake(case, role, other["frames"]) == expected


@each("handshake", "refused")
def test_refused_frame(case):
    link = LINKS["accepted"][0]
    frames = list(link[OTHER[case["reader"]]]["frames"])
    frames[case["index"]] = case["frame"]
    with refusal(NoiseError, case):
        shake(link, case["reader"], frames)


@each("handshake", "kept_out")
def test_answer_of_the_door(case):
    link = LINKS["accepted"][0]
    with pytest.raises(KeptOut) as caught:
        shake(link, "dialler", [*link["listener"]["frames"][:2], case["frame"]])
    assert caught.value.answer.name.lower() == case["name"]


@each("handshake", "invites")
def test_invite(case):
    for text in (case["invite"], case["invite"].upper(), case["invite"].replace(":32121", "")):
        invite = parse_target(text)
        assert (str(invite.relay), invite.secret.hex()) == (case["name"], case["secret"])
        assert invite.mark == unhex(case["mark"]) and invite.is_from(unhex(case["host"]))
        assert invite.meeting.seed == unhex(case["first"]["seed"])


@each("handshake", "refused_invites")
def test_refused_invite(case):
    with refusal(Failure, case):
        parse_target(case["invite"])


def test_chat_counts_once_and_only_at_its_table():
    room, table = ChatRoom(Identity(bytes(32))), unhex(LINKS["chat"]["table"])
    line = decode_message(unhex(LINKS["chat"]["hex"]))
    with pytest.raises(BadMessage):
        room.admit(bytes(32), line, 0)
    assert [room.admit(table, line, 0), room.admit(table, line, 1)] == [True, False]


def test_check_words_follow_from_the_list_on_the_page():
    page = (FOLDER.parent / "03-lobby.md").read_text(encoding="utf-8")
    words = " ".join(re.findall(r"(?m)^ {4,}\d+  (.*)", page)).split()
    assert words == WORDS
    for case in LINKS["check_words"]:
        fingerprint = digest(3, "check words", *map(unhex, (case["id"], *case["nonces"])))
        assert fingerprint.hex() == case["fingerprint"]
        by_page = " ".join(words[byte % 128] for byte in fingerprint[:6])
        assert by_page == case["words"] == check_words(fingerprint)


@each("handshake", "offers")
def test_offer_is_hashed_in_the_lasting_domain(case):
    assert digest(1, "nonce", unhex(case["nonce"])).hex() == case["offer"]


def test_tokens_and_tags_of_the_words_follow_from_the_days_own_salt():
    meetings = vectors("meetings")
    case = meetings["words"][0]
    numbers = bytes(map(WORDS.index, case["words"].split("-")[:6]))
    for on_day in case["requests"]:
        day = (on_day["time"] - 14_400) // 86_400
        salt = LASTING.digest("words salt", day)[:16]
        seed = backend.argon2id(numbers, salt, 2, 64 << 20)
        tag = LASTING.digest("meeting tag", seed, day, unhex(meetings["announced_key"]))
        assert tag[:6].hex() == on_day["tag"]
        assert LASTING.digest("meeting token", seed, day).hex() in on_day["dialler"][0]


def test_page_gives_the_points_of_the_vectors():
    from tools.vectors.link_steps import M, N  # here, since the other tests also run in Pyodide

    page = (FOLDER.parent / "02-links.md").read_text(encoding="utf-8")
    assert re.findall(r"[MN] = (\w{64})", page) == [M.hex(), N.hex()]


def test_index_names_every_page_and_file():
    index = (FOLDER.parent / "README.md").read_text(encoding="utf-8")
    names = [page.name for page in FOLDER.parent.glob("[0-9]*.md")]
    names += [f"vectors/{name}.json" for name in GENERATORS]
    assert [name for name in names if f"({name})" not in index] == []
