"""The hash framing, the points derived with it, and bytes that are no point."""

from itertools import count

from skatnet.crypto.edwards25519 import EDWARDS25519, EdwardsPoint, is_point
from skatnet.crypto.hashing import LASTING, Domain, Field
from skatnet.crypto.secp256k1 import SECP256K1
from skatnet.protocol import Protocol

from .common import Json

FIELDS = {
    "hashes": "wide, digest and scalar (32 bytes, little-endian) of a label and its inputs",
    "inputs": "each is one of {'number': n}, {'text': s} and {'bytes': hex}",
    "points": "point = digest(label, index, counter), with the least counter that gives a point",
    "refused": "hex that must not be taken for a point, with the reason",
}
FIELDS_2 = {"points": "point = 02 and then digest(label, index, counter), for the least that fits"}
_PRIME = 2**255 - 19
_HASHED: tuple[tuple[str, tuple[Field, ...]], ...] = (
    ("body", ()),
    ("body", (b"",)),
    ("body", (b"ab", b"c")),
    ("body", (b"a", b"bc")),
    ("card", (31, 2**32)),
    ("example", ("Jörg ♣", 0, b"\x00\xff")),
)


def _input(field: Field) -> Json:
    if isinstance(field, bytes):
        return {"bytes": field.hex()}
    return {"text" if isinstance(field, str) else "number": field}


def _point(domain: Domain, label: str, index: int) -> Json:
    point = domain.point(label, index).data
    counter = next(n for n in count() if domain.digest(label, index, n) == point[-32:])
    return {"label": label, "index": index, "counter": counter, "point": point.hex()}


def _refused_edwards() -> list[tuple[bytes, str]]:
    g, order_two = EDWARDS25519.base, EdwardsPoint((_PRIME - 1).to_bytes(32, "little"))
    first_miss = next(data for n in count() if not is_point(data := LASTING.digest("card", 0, n)))
    return [
        (EDWARDS25519.identity.data, "the identity"),
        (order_two.data, "a point of order 2"),
        (bytes(32), "a point of order 4"),
        ((g + order_two).data, "on the curve, but of order 2q"),
        ((2).to_bytes(32, "little"), "no point of the curve has y = 2"),
        ((_PRIME + 3).to_bytes(32, "little"), "y is not below the prime"),
        (first_miss, "a candidate for card 0 that is passed over"),
        (g.data[:31], "31 bytes"),
    ]


def _refused_secp() -> list[tuple[bytes, str]]:
    g, prime = SECP256K1.base.data, 2**256 - 2**32 - 977
    y = "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"
    return [
        (SECP256K1.identity.data, "the identity, as it is hashed"),
        (b"\x00", "the identity, as SEC 1 writes it"),
        (b"\x02" + bytes(32), "no point of the curve has x = 0"),
        (b"\x02" + (5).to_bytes(32, "big"), "no point of the curve has x = 5"),
        (b"\x02" + (prime + 1).to_bytes(32, "big"), "x is not below the prime"),
        (b"\x04" + g[1:], "a first byte other than 02 and 03"),
        (b"\x04" + g[1:] + bytes.fromhex(y), "G, but not compressed"),
        (g[1:], "32 bytes"),
    ]


def build(protocol: Protocol) -> Json:
    refused = _refused_secp() if protocol.domain.group is SECP256K1 else _refused_edwards()
    return {
        "about": "Hashes (01-encoding.md) and the fixed points of the deck (05-hidden-cards.md).",
        "fields": FIELDS if protocol.version == 1 else FIELDS | FIELDS_2,
        "hashes": [
            {
                "label": label,
                "inputs": [_input(field) for field in fields],
                "wide": protocol.domain.wide_hash(label, *fields).hex(),
                "digest": protocol.domain.digest(label, *fields).hex(),
                "scalar": protocol.domain.group.pack_scalars(
                    [protocol.domain.scalar(label, *fields)]
                ).hex(),
            }
            for label, fields in _HASHED
        ],
        "points": [
            *(_point(protocol.domain, "card", index) for index in range(32)),
            *(_point(protocol.domain, "generator", index) for index in range(33)),
        ],
        "refused": [{"reason": reason, "hex": data.hex()} for data, reason in refused],
    }
