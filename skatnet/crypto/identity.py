"""A player's lasting Ed25519 key."""

from contextlib import suppress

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
    """libsodium is quicker, but refuses some odd signatures that the protocol accepts."""
    if (len(key), len(signature)) == (32, 64):
        with suppress(BadSignatureError):
            crypto_sign_open(signature + message, key)
            return True
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
