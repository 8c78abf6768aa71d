"""What a relay and its clients say before a stream is paired. See protocol/02-links.md."""

from ...crypto.hashing import LASTING

GREETING = b"skatnet relay 1\n"
WAIT, DIAL = b"W", b"D"
CLAIM_SIZE = 32
TOKEN_SIZE = 12
WAITING, PAIRED, NOBODY, FULL = b".", b"+", b"-", b"!"


def token_of(claim: bytes) -> bytes:
    """A hash of the claim, so that knowing a token is not enough to take its owner's calls."""
    return LASTING.digest("relay token", claim)[:TOKEN_SIZE]
