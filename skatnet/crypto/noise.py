"""Noise_NNpsk0_25519_ChaChaPoly_SHA256, with empty handshake payloads."""

import hashlib
import hmac

from .backend import backend

PROTOCOL = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
_KEY_SIZE = 32
_TAG_SIZE = 16


class NoiseError(ValueError):
    """A message was made with another key, or was altered, replayed or reordered."""


class Cipher:
    """One direction of a link."""

    def __init__(self, key: bytes) -> None:
        self._key = backend.cipher_key(key)
        self._count = 0

    def encrypt(self, plaintext: bytes, associated: bytes = b"") -> bytes:
        return backend.encrypt(self._key, self._next_nonce(), plaintext, associated)

    def decrypt(self, ciphertext: bytes, associated: bytes = b"") -> bytes:
        plaintext = backend.decrypt(self._key, self._next_nonce(), ciphertext, associated)
        if plaintext is None:
            raise NoiseError("the message is not authentic")
        return plaintext

    def _next_nonce(self) -> bytes:
        self._count += 1
        return bytes(4) + (self._count - 1).to_bytes(8, "little")


class Noise:
    """The initiator writes and then reads; the responder reads and then writes."""

    def __init__(self, initiator: bool, psk: bytes, prologue: bytes, ephemeral: bytes) -> None:
        self._initiator = initiator
        self._ephemeral = ephemeral
        self._remote = b""
        self.hash = self._chain = hashlib.sha256(PROTOCOL).digest()
        self._mix_hash(prologue)
        self._chain, to_hash, self._key = self._derive(psk)
        self._mix_hash(to_hash)

    def write(self) -> bytes:
        public = backend.x25519_base(self._ephemeral)
        self._mix_ephemeral(public, agree=not self._initiator)
        tag = Cipher(self._key).encrypt(b"", self.hash)
        self._mix_hash(tag)
        return public + tag

    def read(self, message: bytes) -> None:
        if len(message) != _KEY_SIZE + _TAG_SIZE:
            raise NoiseError("a handshake message has the wrong size")
        self._remote, tag = message[:_KEY_SIZE], message[_KEY_SIZE:]
        self._mix_ephemeral(self._remote, agree=self._initiator)
        Cipher(self._key).decrypt(tag, self.hash)
        self._mix_hash(tag)

    def split(self) -> tuple[Cipher, Cipher]:
        """The ciphers for sending and for receiving."""
        first, second, _ = map(Cipher, self._derive(b""))
        return (first, second) if self._initiator else (second, first)

    def _mix_ephemeral(self, public: bytes, *, agree: bool) -> None:
        self._mix_hash(public)
        self._chain, self._key, _ = self._derive(public)
        if agree:
            shared = backend.x25519(self._ephemeral, self._remote)
            if shared is None:
                raise NoiseError("the ephemeral key has a small order")
            self._chain, self._key, _ = self._derive(shared)

    def _mix_hash(self, data: bytes) -> None:
        self.hash = hashlib.sha256(self.hash + data).digest()

    def _derive(self, material: bytes) -> tuple[bytes, bytes, bytes]:
        key = hmac.digest(self._chain, material, "sha256")
        first = hmac.digest(key, b"\x01", "sha256")
        second = hmac.digest(key, first + b"\x02", "sha256")
        return first, second, hmac.digest(key, second + b"\x03", "sha256")
