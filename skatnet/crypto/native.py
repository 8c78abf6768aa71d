"""The back end on a computer: libsodium, OpenSSL and libsecp256k1, from their wheels.

Its twin for the browser is tools/site/crypto.c, and the two must agree on every input. A function
that may be given a stranger's bytes answers None or False. The others raise `RuntimeError` if the
library refuses what their caller should have checked.
"""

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


def cipher_key(key: bytes) -> Any:
    """What `encrypt` and `decrypt` take in place of its 32 bytes."""
    return ChaCha20Poly1305(key)


def encrypt(key: ChaCha20Poly1305, nonce: bytes, plaintext: bytes, associated: bytes) -> bytes:
    return key.encrypt(nonce, plaintext, associated)


def decrypt(
    key: ChaCha20Poly1305, nonce: bytes, ciphertext: bytes, associated: bytes
) -> bytes | None:
    try:
        return key.decrypt(nonce, ciphertext, associated)
    except InvalidTag:
        return None


def argon2id(password: bytes, salt: bytes, passes: int, memory: int) -> bytes:
    """32 bytes, from one lane, 16 bytes of salt, and `memory` in bytes."""
    algorithm = sodium.crypto_pwhash_ALG_ARGON2ID13
    return sodium.crypto_pwhash_alg(32, password, salt, passes, memory, algorithm)


# secp256k1. The identity has no parsed form: as a result it is None, and it is never passed in.

Parsed = Any
"""A point in the library's own form. It is never changed, so it may be shared."""
Job = tuple[int, list[tuple[int, Parsed]], list[Parsed]]
"""(g, [(k, P), …], [Q, …]) stands for g·G + Σ k·P + Σ Q. Scalars are reduced, and no k is zero."""

_ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
_PARSED = ffi.typeof("secp256k1_pubkey *")
_SIGNATURE = ffi.typeof("secp256k1_ecdsa_recoverable_signature *")
_BYTES = ffi.typeof("unsigned char[64]")
_COORDINATES = lib.btclib_secp256k1_ecdh_hash_function_xy
_BY_PARITY = b"\x02", b"\x03"


def secp_parse(data: bytes) -> Parsed | None:
    point = ffi.new(_PARSED)
    is_valid = len(data) == 33 and lib.secp256k1_ec_pubkey_parse(ctx, point, data, 33)
    return point if is_valid else None


def secp_negated(point: Parsed) -> Parsed:
    lib.secp256k1_ec_pubkey_negate(ctx, negated := ffi.new(_PARSED, point[0]))
    return negated


def secp_sums(jobs: list[Job], is_secret: bool) -> list[tuple[bytes, Parsed] | None]:
    """Each sum, encoded and parsed. If `is_secret`, the time shows only whether g is zero.

    The library's plain multiplication is not constant-time, but key generation is, and so is ECDH
    without its hash. That gives x and y, and parsing those would not be constant-time either. But
    a parsed point is just the two with their bytes reversed. The library does not promise this
    layout, so it is checked below. A deal spends half its time here, hence one flat loop.
    """
    new, view, out = ffi.new, ffi.buffer, ffi.new(_BYTES)
    sums: list[tuple[bytes, Parsed] | None] = []
    for of_base, products, added in jobs:
        parts, status = [*added], 1
        if of_base and products and not is_secret and (part := _recovered(of_base, *products[0])):
            parts.append(part)
            products = products[1:]
        elif of_base:
            parts.append(part := new(_PARSED))
            status = lib.secp256k1_ec_pubkey_create(ctx, part, of_base.to_bytes(32, "big"))
        for scalar, point in products:
            parts.append(part := new(_PARSED, point[0]))
            factor = scalar.to_bytes(32, "big")
            if is_secret:
                status &= lib.secp256k1_ecdh(ctx, out, point, factor, _COORDINATES, ffi.NULL)
                both = view(out)[:]
                ffi.memmove(part, both[31::-1] + both[:31:-1], 64)
            else:
                status &= lib.secp256k1_ec_pubkey_tweak_mul(ctx, part, factor)
        if not status:
            raise RuntimeError("libsecp256k1 has refused a checked input")
        total = parts[0] if (count := len(parts)) == 1 else new(_PARSED)
        # With valid points, the only failure is a sum that is the identity.
        if count == 1 or (count and lib.secp256k1_ec_pubkey_combine(ctx, total, parts, count)):
            both = view(total)[:]
            sums.append((_BY_PARITY[both[32] & 1] + both[31::-1], total))
        else:
            sums.append(None)
    return sums


def _recovered(of_base: int, scalar: int, point: Parsed) -> Parsed | None:
    """g·G + k·P in one run of doublings, or None in the rare cases that this cannot express.

    Recovering the key of an ECDSA signature (r, s) on m computes (s·P − m·G) / r, where r is P's x.
    """
    both, total, signature = ffi.buffer(point)[:], ffi.new(_PARSED), ffi.new(_SIGNATURE)
    r = int.from_bytes(both[:32], "little")
    r_and_s = (r << 256 | scalar * r % _ORDER).to_bytes(64, "big")
    m = (-of_base * r % _ORDER).to_bytes(32, "big")
    parse = lib.secp256k1_ecdsa_recoverable_signature_parse_compact  # refuses an r above the order
    is_parsed = parse(ctx, signature, r_and_s, both[32] & 1)
    return total if is_parsed and lib.secp256k1_ecdsa_recover(ctx, total, signature, m) else None


def _has_known_layout() -> bool:
    """Two points with different parity, multiplied by 1, must be what they were in both forms."""
    for data in (first + (1).to_bytes(32, "big") for first in _BY_PARITY):
        point = secp_parse(data)
        (same,) = secp_sums([(0, [(1, point)], [])], True)
        if not same or (same[0], ffi.buffer(same[1])[:]) != (data, ffi.buffer(point)[:]):
            return False
    return True


if not _has_known_layout():
    raise ImportError("this build of libsecp256k1 stores its keys in an unknown layout")
