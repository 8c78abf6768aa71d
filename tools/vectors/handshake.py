"""Links from the first byte, invites, chat and check words."""

from skatnet.crypto.handshake import NoEntry
from skatnet.crypto.hashing import Domain
from skatnet.crypto.meeting import Meeting
from skatnet.ledger.editions import EDITIONS
from skatnet.ledger.signing import offer_of
from skatnet.net.link.address import Address
from skatnet.net.relay.requests import request_for
from skatnet.net.routes.invite import Invite
from skatnet.present.wording.check_words import check_words
from skatnet.protocol import DOMAIN, GREETING, VERSION
from skatnet.table.lobby.chat import ChatRoom, chat_digest
from skatnet.wire.codec import encode
from skatnet.wire.messages import Bye, Hello, Refusal, Refuse

from .common import START, Json, fixed, identity, nonce_for
from .link_steps import noise, seal, spake
from .scripted_table import ScriptedTable

FIELDS = {
    "greeting": "what both ends send first",
    "dialler, listener": "its Ed25519 secret and key, the 64 random bytes behind x or y, its "
    "X25519 secret, the name in its introduction, and the plaintexts that it sends after that",
    "steps": "the values that 02-links.md names; scalars are little-endian, and a number "
    "says after which step",
    "frames": "what each end sends after its greeting, without the lengths",
    "refused": "in the first handshake, 'reader' gets 'frame' in place of the other end's frame "
    "number 'index', counted from 0, and must refuse it",
    "invites": "'s' is the host's stored secret, and 'host' its key; 'first' is the invite's own "
    "meeting, and 'by_keys' the one made of the pair's seed 'pair'; 'wait' and 'dial' are what "
    "the two ends send to the relay",
    "error": "part of skatnet's own wording of the refusal; informative",
    "kept_out": "in the first handshake, what the listener may send in place of its introduction",
    "offers": "a nonce, and what a Hello and the root hold of it",
    "check_words": "a match id, the nonces of its joins, their fingerprint and its words",
}
ROLES = ("dialler", "listener")
NAME_OF = {"dialler": "Änne", "listener": ""}


def _introduction(
    steps: Json, role: str, signed_role: str, key: bytes | None = None, domain: Domain = DOMAIN
) -> bytes:
    signer = identity(ROLES.index(role))
    signature = signer.sign(domain.digest("link", signed_role, steps["h 4"]))
    plaintext = (key or signer.key) + signature + NAME_OF[role].encode()
    return seal(steps[f"{role}'s key"], 0, b"", plaintext)


def _handshake(name: str, password: str, secret: bytes = b"", version: int = VERSION) -> Json:
    randoms = [fixed(f"{name} {role} offer", 64) for role in ROLES]
    ephemerals = [fixed(f"{name} {role} ephemeral") for role in ROLES]
    steps = spake(password, secret, *randoms)
    steps |= noise(version, steps, *ephemerals)
    openings = (
        [b"A" + steps["X"], steps["E"] + steps["tag 3"]],
        [b"B" + steps["Y"], steps["F"] + steps["tag 4"]],
    )
    plaintexts = (
        [encode(Hello("Änne", fixed("nonce"), False, None, START)), b"", encode(Bye())],
        [b"", encode(Refuse(Refusal.TABLE_FULL))],
    )
    case: Json = {"name": name, "password": password, "invite_secret": secret.hex()}
    for index, role in enumerate(ROLES):
        key = steps[f"{role}'s key"]
        later = [seal(key, n, b"", text) for n, text in enumerate(plaintexts[index], 1)]
        frames = [*openings[index], _introduction(steps, role, role), *later]
        steps[f"{role} signs"] = DOMAIN.digest("link", role, steps["h 4"])
        case[role] = {
            "secret": fixed(("Anna", "Bruno")[index]).hex(),
            "key": identity(index).key.hex(),
            "name": NAME_OF[role],
            "random": randoms[index].hex(),
            "ephemeral": ephemerals[index].hex(),
            "plaintexts": [each.hex() for each in plaintexts[index]],
            "frames": [each.hex() for each in frames],
        }
    return case | {"steps": {label: value.hex() for label, value in steps.items()}}


def _refused(case: Json) -> list[Json]:
    steps = {label: bytes.fromhex(value) for label, value in case["steps"].items()}
    sent, answers = ([bytes.fromhex(each) for each in case[role]["frames"]] for role in ROLES)
    guess = _handshake(case["name"], "wrong")["dialler"]["frames"][1]
    other_role = _introduction(steps, "dialler", "listener")
    other_key = _introduction(steps, "listener", "listener", identity(2).key)

    older = _handshake(case["name"], case["password"], version=VERSION - 1)["dialler"]["frames"][1]
    old_domain = _introduction(steps, "dialler", "dialler", domain=EDITIONS[VERSION - 1].domain)
    unknown = seal(steps["listener's key"], 0, b"", b"x")

    def altered(frame: bytes) -> bytes:
        return frame[:-1] + bytes([frame[-1] ^ 1])

    cases = [
        ("an offer of the reader's own side", "listener", 0, b"B" + steps["X"], "malformed"),
        ("an offer of small order", "listener", 0, b"A\x01" + bytes(31), "malformed"),
        ("an offer sent back", "dialler", 0, b"B" + steps["X"], "malformed"),
        ("a wrong password", "listener", 1, bytes.fromhex(guess), "not authentic"),
        ("a short Noise message", "listener", 1, sent[1][:-1], "wrong size"),
        ("an altered Noise message", "dialler", 1, altered(answers[1]), "not authentic"),
        ("an X25519 key of small order", "dialler", 1, bytes(48), "small order"),
        ("an introduction for the other role", "listener", 2, other_role, "did not prove"),
        ("an introduction with another's key", "dialler", 2, other_key, "did not prove"),
        ("an altered frame", "listener", 3, altered(sent[3]), "not authentic"),
        ("a frame left out", "listener", 3, sent[4], "not authentic"),
        ("a frame sent twice", "listener", 4, sent[3], "not authentic"),
        ("the dialler saw an older greeting", "listener", 1, bytes.fromhex(older), "not authentic"),
        ("an introduction in an older domain", "listener", 2, old_domain, "did not prove"),
        ("an unknown answer of the door", "dialler", 2, unknown, "did not prove"),
    ]
    return [
        {"reason": reason, "reader": reader, "index": index, "frame": frame.hex(), "error": error}
        for reason, reader, index, frame, error in cases
    ]


def _kept_out(case: Json) -> list[Json]:
    key = bytes.fromhex(case["steps"]["listener's key"])
    return [
        {"name": each.name.lower(), "frame": seal(key, 0, b"", each.value).hex()}
        for each in NoEntry
    ]


def _meeting(meeting: Meeting) -> Json:
    (token,) = meeting.tokens(0, listening=True)
    return {
        "seed": meeting.seed.hex(),
        "secret": meeting.secret.hex(),
        "wait": request_for(token, listening=True).decode(),
        "dial": request_for(token, listening=False).decode(),
    }


def _invite(relay: Address) -> Json:
    stored, host = fixed(f"invite {relay}"), identity(0)
    invite = Invite.of_host(relay, stored, host.key)
    pair = Meeting.of_pair(host, identity(1).key, "table", listening=True)
    return {
        "name": str(relay),
        "s": stored.hex(),
        "host": host.key.hex(),
        "mark": invite.mark.hex(),
        "secret": invite.secret.hex(),
        "invite": str(invite),
        "first": _meeting(invite.meeting),
        "pair": pair.seed.hex(),
        "by_keys": _meeting(invite.meeting_of(pair)),
    }


def _refused_invites(text: str) -> list[Json]:
    cases = [
        ("one letter changed", text[:-9] + "ab"[text[-9] == "a"] + text[-8:], "mistyped"),
        ("a digit that base32 lacks", text[:-1] + "1", "mistyped"),
        ("another port", text.replace(":32121", ":32122"), "mistyped"),
        ("the end is missing", text[:-1], "cut off"),
        ("the address is missing", text[-40:], "lacks its beginning"),
    ]
    return [{"reason": reason, "invite": each, "error": error} for reason, each, error in cases]


def _chat() -> Json:
    table = fixed("table")
    line = ChatRoom(identity(0)).write(table, "Gut Blatt! ♣", 1_800_000_000)
    signed = chat_digest(table, line.key, line.serial, line.text)
    return {"table": table.hex(), "signed": signed.hex(), "hex": encode(line).hex()}


def _hidden_nonces(seats: int) -> Json:
    table = ScriptedTable("check words", seats)
    table.join()
    state = table.ledger.state
    assert state.fingerprint is not None
    return {
        "id": state.id.hex(),
        "nonces": [join.nonce.hex() for join in state.joins],
        "fingerprint": state.fingerprint.hex(),
        "words": check_words(state.fingerprint),
    }


def build() -> Json:
    handshakes = [
        _handshake("a password with a decomposed umlaut", "Ko\u0308nig"),
        _handshake("no password", ""),
        _handshake("through a relay", "", fixed("meeting secret")),
    ]
    invites = [_invite(Address("relay.example", 32121)), _invite(Address("2001:db8::1", 443))]
    nonces = (nonce_for("check words", 0), bytes(32))
    return {
        "about": "Links and invites (02-links.md); chat and check words (03-lobby.md).",
        "fields": FIELDS,
        "greeting": GREETING.hex(),
        "accepted": handshakes,
        "refused": _refused(handshakes[0]),
        "kept_out": _kept_out(handshakes[0]),
        "invites": invites,
        "refused_invites": _refused_invites(invites[0]["invite"]),
        "chat": _chat(),
        "check_words": [_hidden_nonces(seats) for seats in (3, 4)],
        "offers": [{"nonce": each.hex(), "offer": offer_of(each).hex()} for each in nonces],
    }
