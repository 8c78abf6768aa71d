"""An invite: a relay's address, the table's token there, and a secret that the relay never sees."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, field

from ...base.errors import Failure
from ...crypto.hashing import LASTING
from ..link.address import (
    RELAY_PORT,
    TABLE_PORT,
    Address,
    BadAddress,
    parse_address,
    split_password,
    unwrap,
)
from ..relay.requests import TOKEN_SIZE, token_of
from .words import Words, find_words

_SECRET_SIZE = 10
_CHECK_SIZE = 3
_CODE_LENGTH = (TOKEN_SIZE + _SECRET_SIZE + _CHECK_SIZE) * 8 // 5
_LIKE_A_CODE = re.compile(r"[a-z2-7]{28}$")
"""No name ends like this: even a .onion name has its long part first."""


def relay_claim(journal_secret: bytes) -> bytes:
    """Whoever shows this to a relay may wait there under its token."""
    return LASTING.digest("relay claim", journal_secret)


@dataclass(frozen=True, slots=True)
class Invite:
    relay: Address
    token: bytes
    secret: bytes = field(repr=False)

    @classmethod
    def of_host(cls, relay: Address, journal_secret: bytes) -> Invite:
        """Made from the journal, so that it still works after a restart."""
        secret = LASTING.digest("invite secret", journal_secret)[:_SECRET_SIZE]
        return cls(relay, token_of(relay_claim(journal_secret)), secret)

    def __str__(self) -> str:
        check = LASTING.digest("invite", str(self.relay), self.token, self.secret)[:_CHECK_SIZE]
        return f"{self.relay}/{base64.b32encode(self.token + self.secret + check).decode().lower()}"


def parse_target(text: str) -> Address | Invite | Words:
    """What `skatnet join` was given. Raises `Failure`."""
    if words := find_words(split_password(text)[0]):
        return words
    bare = unwrap(text)
    place, slash, code = bare.rpartition("/")
    code = code.lower()
    if not place and _LIKE_A_CODE.search(code) and code.isalnum():
        raise Failure(BadAddress.INVITE_LACKS_BEGINNING)
    if not slash and not _LIKE_A_CODE.search(code):
        return parse_address(text, TABLE_PORT)
    if slash and len(code) < _CODE_LENGTH:
        raise Failure(BadAddress.INVITE_CUT_OFF)
    mistyped = Failure(BadAddress.INVITE_MISTYPED)
    try:
        data = base64.b32decode(code, casefold=True)
        relay = parse_address(place, RELAY_PORT)
    except (ValueError, Failure):
        raise mistyped from None
    invite = Invite(relay, data[:TOKEN_SIZE], data[TOKEN_SIZE : TOKEN_SIZE + _SECRET_SIZE])
    if not str(invite).endswith(f"/{code}"):
        raise mistyped
    return invite
