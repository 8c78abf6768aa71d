"""A player's lasting Ed25519 key."""

from .backend import backend


class Identity:
    def __init__(self, secret: bytes) -> None:
        self._pair = backend.signing_pair(secret)
        self.key = self._pair[32:]

    def shared_with(self, key: bytes) -> bytes:
        """What only we and that key's owner can compute: X25519 on the two identities."""
        shared = backend.x25519(backend.x25519_secret_of(self._pair), backend.x25519_key_of(key))
        assert shared is not None  # only a key of prime order has been converted
        return shared

    def sign(self, message: bytes) -> bytes:
        return backend.sign(self._pair, message)


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """The caller has checked that the key is of prime order."""
    return backend.is_signed(key, message, signature)
