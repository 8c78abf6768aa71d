"""What a relay and its clients say before a stream is paired. See protocol/02-links.md."""

import re
from dataclasses import dataclass

from ...crypto.hashing import LASTING

PAIRED = b"ok\n"
BAD_REQUEST, IMPATIENT = b"bad handshake\n", b"impatient\n"
FULL = b"full\n"
"""Only skatnet's relay says this. To other clients, any word but `ok` is a refusal."""
ABOUT = b"skatnet relay 2\n"
"""For a skatnet that takes the relay for a table, or for the relay of release 2."""
OLDER_RELAY = b"skatnet relay 1\n"
MAX_REQUEST = 104
_REQUEST = re.compile(rb"please relay (\w{64})(?: for side (\w{16}))?\n")


@dataclass(frozen=True, slots=True)
class Request:
    token: bytes
    side: bytes | None

    def fits(self, other: "Request") -> bool:
        """For two with the same token."""
        return self.side is None or self.side != other.side


def read_request(line: bytes) -> Request | None:
    found = _REQUEST.fullmatch(line)
    return Request(found[1], found[2]) if found else None


def request_for(token: bytes, *, listening: bool) -> bytes:
    """All diallers name the same side, so that the relay never pairs two of them."""
    side = LASTING.digest("transit side", token, "listener" if listening else "dialler")[:8]
    return f"please relay {token.hex()} for side {side.hex()}\n".encode()
