"""Links from the first byte, invites, relay tokens, chat and check words."""

from skatnet.net.link.address import Address
from skatnet.net.relay.requests import DIAL, GREETING, WAIT
from skatnet.net.routes.invite import Invite, relay_claim
from skatnet.protocol import VERSION_1, Feature, Protocol
from skatnet.table.ledger.signing import offer_of
from skatnet.table.lobby.chat import ChatRoom, chat_digest
from skatnet.ui.wording.check_words import check_words
from skatnet.wire.codec import encode
from skatnet.wire.messages import Bye, Hello, Refusal, Refuse

from .common import Json, fixed, identity, nonce_for
from .link_steps import noise, seal, spake
from .scripted_table import ScriptedTable

FIELDS = {
    "dialler, listener": "his Ed25519 secret and key, the 64 random bytes behind x or y, "
    "his X25519 secret, and the plaintexts that he sends after his introduction",
    "steps": "the values that 02-links.md names; scalars are little-endian, and a number "
    "says after which step",
    "frames": "what each end sends after his greeting, without the lengths",
    "refused": "in the first handshake, 'reader' gets 'frame' in place of the other end's frame "
    "number 'index', counted from 0, and must refuse it",
    "invites": "'s' is the host's stored secret; 'wait' and 'dial' are all that he and a guest "
    "send to the relay before they are paired",
    "error": "part of skatnet's own wording of the refusal; informative",
}
FIELDS_2 = {
    "greeting": "what both ends send first",
    "offers": "a nonce, and what a Hello and the root hold of it",
    "check_words": "a match id, the nonces of its joins, their fingerprint and its words",
}
ROLES = ("dialler", "listener")


def _introduction(
    protocol: Protocol, steps: Json, role: str, signed_role: str, key: bytes | None = None
) -> bytes:
    signer = identity(ROLES.index(role))
    signature = signer.sign(protocol.domain.digest("link", signed_role, steps["h 4"]))
    return seal(steps[f"{role}'s key"], 0, b"", (key or signer.key) + signature)


def _handshake(protocol: Protocol, name: str, password: str, secret: bytes = b"") -> Json:
    randoms = [fixed(f"{name} {role} offer", 64) for role in ROLES]
    ephemerals = [fixed(f"{name} {role} ephemeral") for role in ROLES]
    steps = spake(password, secret, *randoms)
    steps |= noise(protocol.version, steps, *ephemerals)
    openings = (
        [b"A" + steps["X"], steps["E"] + steps["tag 3"]],
        [b"B" + steps["Y"], steps["F"] + steps["tag 4"]],
    )
    plaintexts = (
        [encode(Hello("Anna", fixed("nonce"), False, None)), b"", encode(Bye())],
        [b"", encode(Refuse(Refusal.TABLE_FULL))],
    )
    case: Json = {"name": name, "password": password, "invite_secret": secret.hex()}
    for index, role in enumerate(ROLES):
        key = steps[f"{role}'s key"]
        later = [seal(key, n, b"", text) for n, text in enumerate(plaintexts[index], 1)]
        frames = [*openings[index], _introduction(protocol, steps, role, role), *later]
        steps[f"{role} signs"] = protocol.domain.digest("link", role, steps["h 4"])
        case[role] = {
            "secret": fixed(("Anna", "Bruno")[index]).hex(),
            "key": identity(index).key.hex(),
            "random": randoms[index].hex(),
            "ephemeral": ephemerals[index].hex(),
            "plaintexts": [each.hex() for each in plaintexts[index]],
            "frames": [each.hex() for each in frames],
        }
    return case | {"steps": {label: value.hex() for label, value in steps.items()}}


def _refused(protocol: Protocol, case: Json) -> list[Json]:
    steps = {label: bytes.fromhex(value) for label, value in case["steps"].items()}
    sent, answers = ([bytes.fromhex(each) for each in case[role]["frames"]] for role in ROLES)
    guess = _handshake(protocol, case["name"], "wrong")["dialler"]["frames"][1]
    other_role = _introduction(protocol, steps, "dialler", "listener")
    other_key = _introduction(protocol, steps, "listener", "listener", identity(2).key)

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
    ]
    if protocol > VERSION_1:
        older = _handshake(VERSION_1, case["name"], case["password"])["dialler"]["frames"][1]
        old_domain = _introduction(VERSION_1, steps, "dialler", "dialler")
        cases += [
            (
                "the dialler saw version 1's greeting",
                "listener",
                1,
                bytes.fromhex(older),
                "not authentic",
            ),
            ("an introduction in version 1's domain", "listener", 2, old_domain, "did not prove"),
        ]
    return [
        {"reason": reason, "reader": reader, "index": index, "frame": frame.hex(), "error": error}
        for reason, reader, index, frame, error in cases
    ]


def _invite(relay: Address) -> Json:
    stored = fixed(f"invite {relay}")
    invite, claim = Invite.of_host(relay, stored), relay_claim(stored)
    return {
        "name": str(relay),
        "s": stored.hex(),
        "claim": claim.hex(),
        "token": invite.token.hex(),
        "secret": invite.secret.hex(),
        "invite": str(invite),
        "wait": (GREETING + WAIT + claim).hex(),
        "dial": (GREETING + DIAL + invite.token).hex(),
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


def _hidden_nonces(protocol: Protocol, seats: int) -> Json:
    table = ScriptedTable(protocol, "check words", seats)
    table.join()
    state = table.ledger.state
    assert state.fingerprint is not None
    return {
        "id": state.id.hex(),
        "nonces": [each.hex() for each in state.nonces],
        "fingerprint": state.fingerprint.hex(),
        "words": check_words(state.fingerprint),
    }


def build(protocol: Protocol) -> Json:
    handshakes = [
        _handshake(protocol, "a password with a decomposed umlaut", "Ko\u0308nig"),
        _handshake(protocol, "no password", ""),
        _handshake(protocol, "through a relay", "", fixed("invite secret", 10)),
    ]
    invites = [_invite(Address("relay.example", 32121)), _invite(Address("2001:db8::1", 443))]
    ids = (fixed("match"), bytes([0, 127, 128, 255, 1, 64]) + bytes(26))
    content = {
        "about": "Links and invites (02-links.md); chat and check words (03-lobby.md).",
        "fields": FIELDS,
        "accepted": handshakes,
        "refused": _refused(protocol, handshakes[0]),
        "invites": invites,
        "refused_invites": _refused_invites(invites[0]["invite"]),
        "chat": _chat(),
        "check_words": [{"id": each.hex(), "words": check_words(each)} for each in ids],
    }
    if not protocol.has(Feature.HIDDEN_NONCES):
        return content
    nonces = (nonce_for("check words", 0), bytes(32))
    return content | {
        "fields": FIELDS | FIELDS_2,
        "check_words": [_hidden_nonces(protocol, seats) for seats in (3, 4)],
        "greeting": protocol.greeting.hex(),
        "offers": [{"nonce": each.hex(), "offer": offer_of(each).hex()} for each in nonces],
    }
