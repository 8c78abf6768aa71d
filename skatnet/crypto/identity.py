"""A player's lasting Ed25519 key."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from nacl.bindings import (
    crypto_scalarmult,
    crypto_sign_ed25519_pk_to_curve25519,
    crypto_sign_ed25519_sk_to_curve25519,
)


class Identity:
    def __init__(self, secret: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.key = self._private.public_key().public_bytes_raw()

    def shared_with(self, key: bytes) -> bytes:
        """What only we and that key's owner can compute: X25519 on the two identities."""
        ours = crypto_sign_ed25519_sk_to_curve25519(self._private.private_bytes_raw() + self.key)
        return crypto_scalarmult(ours, crypto_sign_ed25519_pk_to_curve25519(key))

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message)


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
