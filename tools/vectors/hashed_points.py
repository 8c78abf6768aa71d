"""The hash framing, the points derived with it, and bytes that are no point."""

from itertools import count

from skatnet.crypto.group import IDENTITY, G, Point, is_point, pack_scalars
from skatnet.crypto.hashing import LASTING, Field
from skatnet.protocol import Protocol

from .common import Json

FIELDS = {
    "hashes": "wide, digest and scalar (32 bytes, little-endian) of a label and its inputs",
    "inputs": "each is one of {'number': n}, {'text': s} and {'bytes': hex}",
    "points": "point = digest(label, index, counter), with the least counter that gives a point",
    "refused": "hex that must not be taken for a point, with the reason",
}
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


def _point(label: str, index: int) -> Json:
    point = LASTING.point(label, index).data
    counter = next(n for n in count() if LASTING.digest(label, index, n) == point)
    return {"label": label, "index": index, "counter": counter, "point": point.hex()}


def _refused() -> list[tuple[bytes, str]]:
    order_two = Point((_PRIME - 1).to_bytes(32, "little"))
    first_miss = next(data for n in count() if not is_point(data := LASTING.digest("card", 0, n)))
    return [
        (IDENTITY.data, "the identity"),
        (order_two.data, "a point of order 2"),
        (bytes(32), "a point of order 4"),
        ((G + order_two).data, "on the curve, but of order 2q"),
        ((2).to_bytes(32, "little"), "no point of the curve has y = 2"),
        ((_PRIME + 3).to_bytes(32, "little"), "y is not below the prime"),
        (first_miss, "a candidate for card 0 that is passed over"),
        (G.data[:31], "31 bytes"),
    ]


def build(protocol: Protocol) -> Json:
    return {
        "about": "Hashes (01-encoding.md) and the fixed points of the deck (05-hidden-cards.md).",
        "fields": FIELDS,
        "hashes": [
            {
                "label": label,
                "inputs": [_input(field) for field in fields],
                "wide": protocol.domain.wide_hash(label, *fields).hex(),
                "digest": protocol.domain.digest(label, *fields).hex(),
                "scalar": pack_scalars([protocol.domain.scalar(label, *fields)]).hex(),
            }
            for label, fields in _HASHED
        ],
        "points": [
            *(_point("card", index) for index in range(32)),
            *(_point("generator", index) for index in range(33)),
        ],
        "refused": [{"reason": reason, "hex": data.hex()} for data, reason in _refused()],
    }
