"""A version of the protocol, as a value that is handed to whatever hashes, signs or decodes.

A link takes its version from the greeting, and a file from its first line. Nothing reads a
global, so one process can serve links, matches and files of different versions side by side.
"""

from dataclasses import dataclass, field

from .crypto.hashing import Domain
from .wire.codec import Decoder
from .wire.entries import Entry
from .wire.messages import Message
from .wire.saved import Saved
from .wire.statements import Item, Root


@dataclass(frozen=True, slots=True, order=True)
class Protocol:
    version: int
    domain: Domain = field(compare=False)
    decode_message: Decoder[Message] = field(compare=False, repr=False)
    decode_entry: Decoder[Entry] = field(compare=False, repr=False)
    decode_saved: Decoder[Saved] = field(compare=False, repr=False)
    decode_root: Decoder[Root] = field(compare=False, repr=False)
    decode_item: Decoder[Item] = field(compare=False, repr=False)

    @property
    def greeting(self) -> bytes:
        return b"skatnet %d\n" % self.version


VERSION_1 = Protocol(
    1, Domain("skatnet/1"), *(Decoder(each) for each in (Message, Entry, Saved, Root, Item))
)
PROTOCOLS = {each.version: each for each in (VERSION_1,)}
NEWEST = max(PROTOCOLS.values())
