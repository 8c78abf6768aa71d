"""The back end on a computer: libsodium, OpenSSL and libsecp256k1, from their wheels.

Its twin for the browser is tools/site/crypto.c, and the two must agree on every input. A function
that may be given a stranger's bytes answers None or False. The others raise `RuntimeError` if the
library refuses what their caller should have checked.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError, CryptoError

# edwards25519. Points and scalars are 32 bytes each.

edwards_is_point = sodium.crypto_core_ed25519_is_valid_point
edwards_add = sodium.crypto_core_ed25519_add
edwards_sub = sodium.crypto_core_ed25519_sub
edwards_times = sodium.crypto_scalarmult_ed25519_noclamp
edwards_times_base = sodium.crypto_scalarmult_ed25519_base_noclamp

# Ed25519. A pair is 64 bytes: the secret, and then the key.

_HOLDS_ONLY_WITH_COFACTOR = (
    "ef4f62f8479733ad879cfaced3c89a9c39dd4fc795ef2efa1c3eafe4d729a081",
    "8616e1e4cfd8b5f7d92d43d86e1b1451a2a65af864fcb126c2660ab34651b175",
    "61ab6e2a9073731a72da921f14d5822f3654ea050da045d4e1c00c894628f1ab"
    "affd45c96b2fcf1c41fed46adc57be7c6288117a941c0a7fd71bc63593d8d30a",
)


def signing_pair(secret: bytes) -> bytes:
    return sodium.crypto_sign_seed_keypair(secret)[1]


def sign(pair: bytes, message: bytes) -> bytes:
    return sodium.crypto_sign(message, pair)[:64]


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """Steps 2 and 3 of protocol/01. The caller has checked that the key is of prime order."""
    # libsodium is quicker, but refuses some odd signatures that the protocol accepts.
    if _sodium_is_strict() and _sodium_accepts(key, message, signature):
        return True
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def _sodium_accepts(key: bytes, message: bytes, signature: bytes) -> bool:
    if (len(key), len(signature)) == (32, 64):
        with suppress(BadSignatureError):
            sodium.crypto_sign_open(signature + message, key)
            return True
    return False


@cache
def _sodium_is_strict() -> bool:
    """A build that multiplies by the cofactor accepts more than other peers, and splits a table."""
    return not _sodium_accepts(*map(bytes.fromhex, _HOLDS_ONLY_WITH_COFACTOR))


# X25519, ChaCha20-Poly1305 and Argon2id.

x25519_secret_of = sodium.crypto_sign_ed25519_sk_to_curve25519
x25519_key_of = sodium.crypto_sign_ed25519_pk_to_curve25519
x25519_base = sodium.crypto_scalarmult_base


def x25519(secret: bytes, key: bytes) -> bytes | None:
    """Both are 32 bytes. None if the key has a small order."""
    with suppress(CryptoError):
        return sodium.crypto_scalarmult(secret, key)
    return None


def encrypt(key: bytes, nonce: bytes, plaintext: bytes, associated: bytes) -> bytes:
    return ChaCha20Poly1305(key).encrypt(nonce, plaintext, associated)


def decrypt(key: bytes, nonce: bytes, ciphertext: bytes, associated: bytes) -> bytes | None:
    try:
        return ChaCha20Poly1305(key).decrypt(nonce, ciphertext, associated)
    except InvalidTag:
        return None


def argon2id(password: bytes, salt: bytes, passes: int, memory: int) -> bytes:
    """32 bytes, from one lane, 16 bytes of salt, and `memory` in bytes."""
    algorithm = sodium.crypto_pwhash_ALG_ARGON2ID13
    return sodium.crypto_pwhash_alg(32, password, salt, passes, memory, algorithm)


# secp256k1. The identity has no parsed form: as a result it is None, and it is never passed in.

Parsed = Any
"""A point in the library's own form. It is never changed, so it may be shared."""
Terms = Sequence[tuple[int, Parsed]]
"""Each scalar is above zero and below the order."""

_PARSED = ffi.typeof("secp256k1_pubkey *")
_BYTES = ffi.typeof("unsigned char[64]")
_LENGTH = ffi.typeof("size_t *")
_COMPRESSED = 258  # SECP256K1_EC_COMPRESSED, which the bindings do not export
_COORDINATES = lib.btclib_secp256k1_ecdh_hash_function_xy


def secp_parse(data: bytes) -> Parsed | None:
    point = ffi.new(_PARSED)
    is_valid = len(data) == 33 and lib.secp256k1_ec_pubkey_parse(ctx, point, data, 33)
    return point if is_valid else None


def secp_serialize(point: Parsed) -> bytes:
    out = ffi.new(_BYTES)
    lib.secp256k1_ec_pubkey_serialize(ctx, out, ffi.new(_LENGTH, 33), point, _COMPRESSED)
    return ffi.buffer(out, 33)[:]


def secp_negated(point: Parsed) -> Parsed:
    lib.secp256k1_ec_pubkey_negate(ctx, negated := ffi.new(_PARSED, point[0]))
    return negated


def secp_sum(points: list[Parsed]) -> Parsed | None:
    if len(points) < 2:
        return points[0] if points else None
    total = ffi.new(_PARSED)
    # With valid points, the only failure is a sum that is the identity.
    return total if lib.secp256k1_ec_pubkey_combine(ctx, total, points, len(points)) else None


def secp_secret_sum(of_base: int, terms: Terms) -> Parsed | None:
    """of_base·G + Σ k·P, in a time that depends on no scalar, except that of_base may be zero."""
    return secp_sum([_secret_product(scalar, point) for scalar, point in terms] + _times_g(of_base))


def secp_public_sum(of_base: int, terms: Terms) -> Parsed | None:
    """The same, quicker, for scalars that everyone knows."""
    products = _times_g(of_base)
    for scalar, point in terms:
        products.append(product := ffi.new(_PARSED, point[0]))
        _succeeds(lib.secp256k1_ec_pubkey_tweak_mul(ctx, product, scalar.to_bytes(32, "big")))
    return secp_sum(products)


def _times_g(scalar: int) -> list[Parsed]:
    if not scalar:
        return []
    product = ffi.new(_PARSED)
    _succeeds(lib.secp256k1_ec_pubkey_create(ctx, product, scalar.to_bytes(32, "big")))
    return [product]


def _secret_product(scalar: int, point: Parsed) -> Parsed:
    """The library's plain multiplication is not constant-time, but ECDH without its hash is.

    That gives x and y, and a parsed point is those two with their bytes reversed. The library does
    not promise this layout, so it is checked below. Parsing instead would not be constant-time.
    """
    out, factor = ffi.new(_BYTES), scalar.to_bytes(32, "big")
    _succeeds(lib.secp256k1_ecdh(ctx, out, point, factor, _COORDINATES, ffi.NULL))
    both = ffi.buffer(out)[:]
    ffi.memmove(product := ffi.new(_PARSED), both[31::-1] + both[:31:-1], 64)
    return product


def _succeeds(status: object) -> None:
    if not status:
        raise RuntimeError("libsecp256k1 has refused a checked input")


def _check_layout() -> None:
    (base,) = _times_g(1)
    if ffi.buffer(_secret_product(1, base))[:] != ffi.buffer(base)[:]:
        raise ImportError("this build of libsecp256k1 stores its keys in an unknown layout")


_check_layout()
