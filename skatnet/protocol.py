"""A version of the protocol, as a value that is handed to whatever hashes, signs or decodes.

A link takes its version from the greeting, and a file from its first line. Nothing reads a
global, so one process can serve links, matches and files of different versions side by side.
"""

from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any

from .crypto.edwards25519 import EDWARDS25519
from .crypto.group import Group
from .crypto.hashing import Domain
from .crypto.secp256k1 import SECP256K1
from .wire.codec import Decoder
from .wire.entries import Entry
from .wire.messages import Message
from .wire.saved import Saved
from .wire.statements import Item, Root, Root2


class Feature(Flag):
    """What version 2 adds. Version 1 is the same code with none of them."""

    NONE = 0
    HIDDEN_NONCES = auto()
    """The root holds hashes of the nonces, so that nobody can choose the check words."""
    ENDS = auto()
    """The players sign the result."""
    STANDS = auto()
    """A second decision ends the match only if another player has applied it."""
    CERTAIN_FORFEITS = auto()
    """A leave takes effect even if the due seat never calls it."""
    MEETING_AGAIN = auto()
    """Any player of an unfinished match may host it, and invites the others back."""
    ASIDES = auto()
    """Players can concede out of turn, take a break, and agree on a last cycle."""
    CLAIMS = auto()
    """A declarer who cannot lose another trick may end the deal."""
    EVENING = auto()
    """Latecomers watch, guests say when they are ready, and all share their transcripts."""


@dataclass(frozen=True, slots=True, order=True)
class Protocol:
    version: int
    features: Feature = field(compare=False)
    domain: Domain = field(compare=False)
    root: type[Root] = field(compare=False)
    decode_message: Decoder[Message] = field(compare=False, repr=False)
    decode_entry: Decoder[Entry] = field(compare=False, repr=False)
    decode_saved: Decoder[Saved] = field(compare=False, repr=False)
    decode_root: Decoder[Root] = field(compare=False, repr=False)
    decode_item: Decoder[Item] = field(compare=False, repr=False)

    @property
    def greeting(self) -> bytes:
        return b"skatnet %d\n" % self.version

    def has(self, feature: Feature) -> bool:
        return feature in self.features


def _version(number: int, root: type[Root], group: Group, features: Feature) -> Protocol:
    decoders = (Decoder[Any](each, number) for each in (Message, Entry, Saved, root, Item))
    return Protocol(number, features, Domain(f"skatnet/{number}", group), root, *decoders)


VERSION_1 = _version(1, Root, EDWARDS25519, Feature.NONE)
VERSION_2 = _version(2, Root2, SECP256K1, ~Feature.NONE)
PROTOCOLS = {each.version: each for each in (VERSION_1, VERSION_2)}
NEWEST = max(PROTOCOLS.values())


def protocol_of(root: Root) -> Protocol:
    """A link or a journal of one version may carry a match of an older one."""
    return PROTOCOLS[root.SINCE]
