"""secp256k1, through libsecp256k1's interface for public keys.

The curve has prime order, so whatever parses is in the group. The library has no identity: it
reports a sum that would be one as a failure, and refuses the scalar zero. Both cases are handled
here, and the identity is the point without a parsed form.

Parsing takes a square root, so a point keeps its parsed form, and gets either form only when it is
first needed. The library's plain multiplication is not constant-time. Secrets therefore go through
key generation if the point is G, and otherwise through ECDH with the hash left out. Parsing is not
constant-time either, so such a product is never parsed.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx

from .group import Group, Point

_ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
_SIZE = 33
_KEY = ffi.typeof("secp256k1_pubkey *")
_BYTES = ffi.typeof("unsigned char[64]")
_LENGTH = ffi.typeof("size_t *")


class SecpPoint(Point):
    __slots__ = ("_data", "_key")

    def __init__(self, data: bytes = b"", key: Any = None) -> None:
        self._data, self._key = data, key

    @property
    def data(self) -> bytes:
        if not self._data:
            out, size = ffi.new(_BYTES), ffi.new(_LENGTH, _SIZE)
            lib.secp256k1_ec_pubkey_serialize(ctx, out, size, self._key, _COMPRESSED)
            self._data = ffi.buffer(out, _SIZE)[:]
        return self._data

    @property
    def key(self) -> Any:
        """Never changed, since points share it. None for the identity."""
        if self._key is None and self._data != _NO_POINT:
            self._key = _parsed(self._data)
            _succeeds(self._key is not None)
        return self._key

    def __add__(self, other: SecpPoint) -> SecpPoint:
        return _sum([self.key, other.key])

    def __neg__(self) -> SecpPoint:
        if self.key is None:
            return self
        lib.secp256k1_ec_pubkey_negate(ctx, key := ffi.new(_KEY, self.key[0]))
        return SecpPoint(key=key)

    def __rmul__(self, scalar: int) -> SecpPoint:
        scalar %= _ORDER
        if scalar == 0 or (point := self.key) is None:
            return _IDENTITY
        factor = scalar.to_bytes(32, "big")
        if self._data == _BASE._data:
            _succeeds(lib.secp256k1_ec_pubkey_create(ctx, key := ffi.new(_KEY), factor))
            return SecpPoint(key=key)
        return SecpPoint(key=_product(point, factor))


_COMPRESSED = 258  # SECP256K1_EC_COMPRESSED, which the bindings do not export
_COORDINATES = lib.btclib_secp256k1_ecdh_hash_function_xy
_NO_POINT = bytes(_SIZE)
_IDENTITY = SecpPoint(_NO_POINT)
_BASE = SecpPoint(
    bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")
)


def _succeeds(status: object) -> None:
    if not status:
        raise RuntimeError("libsecp256k1 has refused a checked input")


def _product(point: Any, factor: bytes) -> Any:
    """ECDH gives x and y, and a parsed key is those two with their bytes reversed.

    The library does not promise that layout, so it is checked when this module is loaded.
    """
    out = ffi.new(_BYTES)
    _succeeds(lib.secp256k1_ecdh(ctx, out, point, factor, _COORDINATES, ffi.NULL))
    both = ffi.buffer(out)[:]
    ffi.memmove(key := ffi.new(_KEY), both[31::-1] + both[:31:-1], 64)
    return key


@lru_cache(256)
def _parsed(data: bytes) -> Any:
    """Remembered, since an entry's points are checked first and taken into the deck afterwards."""
    key = ffi.new(_KEY)
    is_valid = len(data) == _SIZE and lib.secp256k1_ec_pubkey_parse(ctx, key, data, _SIZE)
    return key if is_valid else None


def _sum(keys: Iterable[Any]) -> SecpPoint:
    keys, total = [key for key in keys if key is not None], ffi.new(_KEY)
    # With valid keys, the only failure is a sum that is the identity.
    is_point = keys and lib.secp256k1_ec_pubkey_combine(ctx, total, keys, len(keys))
    return SecpPoint(key=total) if is_point else _IDENTITY


class _Secp256k1(Group):
    order, point_size, base, identity = _ORDER, _SIZE, _BASE, _IDENTITY

    def trusted(self, data: bytes) -> Point:
        return SecpPoint(data)

    def member(self, data: bytes) -> Point | None:
        key = _parsed(data)
        return None if key is None else SecpPoint(data, key)

    def from_digest(self, digest: bytes) -> Point | None:
        return self.member(b"\x02" + digest)

    def total(self, points: Iterable[Point]) -> Point:
        return _sum(point.key for point in cast(Iterable[SecpPoint], points))

    def public_sum(self, terms: Iterable[tuple[int, Point]]) -> Point:
        keys, of_base = [], 0
        for scalar, point in cast(Iterable[tuple[int, SecpPoint]], terms):
            if point is _BASE:
                of_base += scalar
            elif (scalar := scalar % _ORDER) and (key := point.key) is not None:
                keys.append(key := ffi.new(_KEY, key[0]))
                _succeeds(lib.secp256k1_ec_pubkey_tweak_mul(ctx, key, scalar.to_bytes(32, "big")))
        return _sum([*keys, (of_base * _BASE).key])


if ffi.buffer(_product(_BASE.key, (1).to_bytes(32, "big")))[:] != ffi.buffer(_BASE.key)[:]:
    raise ImportError("this build of libsecp256k1 stores its keys in an unknown layout")
SECP256K1 = _Secp256k1()
