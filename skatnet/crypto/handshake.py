"""A link's handshake: SPAKE2 on the password, Noise keyed by it, then each end's identity.

1. Each end sends a SPAKE2 offer. With the same password, both arrive at the same strong key.
2. That is the pre-shared key of Noise NNpsk0, whose two messages confirm it and make the link's
   keys. The prologue holds the greetings and offers, so a change to those fails here.
3. Inside the encryption, each end sends its Ed25519 key and signs its role and the Noise hash.
   The dialler goes first, so that the listener shows its key only to a caller that it lets in.

Using the password itself as the pre-shared key would let anyone who recorded a handshake try
passwords offline. With SPAKE2, each guess costs a connection. The password shows only that the
other end was invited, not who it is, hence the signatures. They cover the hash so that they are
useless on any other link, and the role so that one cannot be sent back to its signer.
"""

import unicodedata
from enum import Enum
from functools import cached_property

from spake2 import SPAKE2_A, SPAKE2_B

from .edwards25519 import is_point
from .hashing import LASTING, Domain, RandomBytes
from .identity import Identity, is_signed
from .noise import Cipher, Noise, NoiseError


class NoEntry(Enum):
    """What a listener says in place of its introduction."""

    WAIT = b"w"
    TURNED_AWAY = b"t"
    CROWDED = b"c"
    NOT_WANTED = b"n"


class KeptOut(Exception):
    def __init__(self, answer: NoEntry) -> None:
        self.answer = answer


def link_password(password: str, invite_secret: bytes = b"") -> bytes:
    """The same password counts as the same however a keyboard composes its accents."""
    typed = unicodedata.normalize("NFC", password).encode(errors="replace")
    return LASTING.digest("password", typed, invite_secret)


class Handshake:
    """One end: first the offers, then the messages of `noise`, then the introductions."""

    noise: Noise
    their_name = ""
    """From a dialler's introduction, and not yet cleaned."""

    def __init__(
        self,
        domain: Domain,
        greeting: bytes,
        identity: Identity,
        password: bytes,
        random: RandomBytes,
        *,
        dialling: bool,
    ) -> None:
        self._domain = domain
        self._greeting = greeting
        self._identity = identity
        self._random = random
        self._dialling = dialling
        self._spake = (SPAKE2_A if dialling else SPAKE2_B)(password, entropy_f=random)
        self.offer: bytes = self._spake.start()

    def take_offer(self, offer: bytes) -> None:
        # The spake2 package raises a different error for each flaw, so none is left to it.
        side = b"B" if self._dialling else b"A"
        if offer[:1] != side or not is_point(offer[1:]) or offer[1:] == self.offer[1:]:
            raise NoiseError("the key offer is malformed")
        first, second = (self.offer, offer) if self._dialling else (offer, self.offer)
        prologue = self._greeting + first + self._greeting + second
        self.noise = Noise(self._dialling, self._spake.finish(offer), prologue, self._random(32))

    @cached_property
    def _ciphers(self) -> tuple[Cipher, Cipher]:
        return self.noise.split()

    @property
    def sending(self) -> Cipher:
        return self._ciphers[0]

    @property
    def receiving(self) -> Cipher:
        return self._ciphers[1]

    def introduction(self, name: str = "") -> bytes:
        """Our key and its signature, encrypted. Only a dialler gives a name."""
        signature = self._identity.sign(self._signed(self._dialling))
        return self.sending.encrypt(self._identity.key + signature + name.encode())

    def refusal(self, answer: NoEntry) -> bytes:
        return self.sending.encrypt(answer.value)

    def take_introduction(self, frame: bytes) -> bytes:
        """Returns the key that the other end has proven. A dialler may get `KeptOut` instead."""
        plaintext = self.receiving.decrypt(frame)
        if self._dialling and plaintext in (each.value for each in NoEntry):
            raise KeptOut(NoEntry(plaintext))
        end = len(plaintext) if self._dialling else 96
        key, signature = plaintext[:32], plaintext[32:end]
        if not (is_point(key) and is_signed(key, self._signed(not self._dialling), signature)):
            raise NoiseError("the other end did not prove its key")
        self.their_name = plaintext[end:].decode(errors="replace")
        return key

    def _signed(self, dialling: bool) -> bytes:
        return self._domain.digest("link", "dialler" if dialling else "listener", self.noise.hash)
