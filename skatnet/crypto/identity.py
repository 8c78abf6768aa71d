"""A player's lasting Ed25519 key."""

from contextlib import suppress
from functools import cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from nacl.bindings import (
    crypto_scalarmult,
    crypto_sign,
    crypto_sign_ed25519_pk_to_curve25519,
    crypto_sign_ed25519_sk_to_curve25519,
    crypto_sign_open,
    crypto_sign_seed_keypair,
)
from nacl.exceptions import BadSignatureError

_HOLDS_ONLY_WITH_COFACTOR = (
    "ef4f62f8479733ad879cfaced3c89a9c39dd4fc795ef2efa1c3eafe4d729a081",
    "8616e1e4cfd8b5f7d92d43d86e1b1451a2a65af864fcb126c2660ab34651b175",
    "61ab6e2a9073731a72da921f14d5822f3654ea050da045d4e1c00c894628f1ab"
    "affd45c96b2fcf1c41fed46adc57be7c6288117a941c0a7fd71bc63593d8d30a",
)


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.key, self._pair = crypto_sign_seed_keypair(secret)

    def shared_with(self, key: bytes) -> bytes:
        """What only we and that key's owner can compute: X25519 on the two identities."""
        ours = crypto_sign_ed25519_sk_to_curve25519(self._pair)
        return crypto_scalarmult(ours, crypto_sign_ed25519_pk_to_curve25519(key))

    def sign(self, message: bytes) -> bytes:
        return crypto_sign(message, self._pair)[:64]


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """The caller has checked that the key is of prime order."""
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
            crypto_sign_open(signature + message, key)
            return True
    return False


@cache
def _sodium_is_strict() -> bool:
    """A build that multiplies by the cofactor accepts more than other peers, and splits a table."""
    return not _sodium_accepts(*map(bytes.fromhex, _HOLDS_ONLY_WITH_COFACTOR))
