"""The hash framing, the points derived with it, and bytes that are no point."""

from itertools import count

from skatnet.crypto.hashing import Domain, Field
from skatnet.crypto.secp256k1 import SECP256K1
from skatnet.protocol import DOMAIN

from .common import Json

FIELDS = {
    "hashes": "wide, digest and scalar (32 bytes, little-endian) of a label and its inputs",
    "inputs": "each is one of {'number': n}, {'text': s} and {'bytes': hex}",
    "points": "point = 02 and then digest(label, index, counter), for the least that fits",
    "refused": "hex that must not be taken for a point, with the reason",
}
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


def _refused() -> list[tuple[bytes, str]]:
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


def build() -> Json:
    return {
        "about": "Hashes (01-encoding.md) and the fixed points of the deck (05-hidden-cards.md).",
        "fields": FIELDS,
        "hashes": [
            {
                "label": label,
                "inputs": [_input(field) for field in fields],
                "wide": DOMAIN.wide_hash(label, *fields).hex(),
                "digest": DOMAIN.digest(label, *fields).hex(),
                "scalar": DOMAIN.group.pack_scalars([DOMAIN.scalar(label, *fields)]).hex(),
            }
            for label, fields in _HASHED
        ],
        "points": [
            *(_point(DOMAIN, "card", index) for index in range(32)),
            *(_point(DOMAIN, "generator", index) for index in range(33)),
        ],
        "refused": [{"reason": reason, "hex": data.hex()} for data, reason in _refused()],
    }
