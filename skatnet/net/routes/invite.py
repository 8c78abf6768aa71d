"""An invite: a relay's address, a mark of the host's key, and a secret kept from the relay."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, field

from ...base.errors import Failure
from ...crypto.hashing import LASTING
from ...crypto.meeting import Meeting
from ..link.address import (
    RELAY_PORT,
    TABLE_PORT,
    Address,
    BadAddress,
    parse_address,
    split_password,
    unwrap,
)
from .words import Words, find_words

_MARK_SIZE = 12
_SECRET_SIZE = 10
_CHECK_SIZE = 3
_CODE_LENGTH = (_MARK_SIZE + _SECRET_SIZE + _CHECK_SIZE) * 8 // 5
_LIKE_A_CODE = re.compile(r"[a-z2-7]{28}$")
"""No name ends like this: even a .onion name has its long part first."""


class _Undated(Meeting):
    """An invite lasts for one match anyway, so its tokens need not depend on anyone's clock."""

    def tokens(self, unix_time: float, *, listening: bool) -> set[bytes]:
        return {LASTING.digest("invite token", self.seed)}


@dataclass(frozen=True, slots=True)
class Invite:
    relay: Address
    mark: bytes
    secret: bytes = field(repr=False)

    @classmethod
    def of_host(cls, relay: Address, journal_secret: bytes, host_key: bytes = b"") -> Invite:
        """Made from the journal, so that it still works after a restart."""
        secret = LASTING.digest("invite secret", journal_secret)[:_SECRET_SIZE]
        return cls(relay, _mark_of(host_key, secret), secret)

    def is_from(self, key: bytes) -> bool:
        return _mark_of(key, self.secret) == self.mark

    @property
    def meeting(self) -> Meeting:
        """Where the host waits for anyone."""
        return _Undated(LASTING.digest("invite meeting", self.mark, self.secret))

    def meeting_of(self, pair: Meeting) -> Meeting:
        """Apart from that pair's own meeting, whose link may go direct."""
        return _Undated(LASTING.digest("invite pair", self.secret, pair.seed))

    def __str__(self) -> str:
        check = LASTING.digest("invite", str(self.relay), self.mark, self.secret)[:_CHECK_SIZE]
        return f"{self.relay}/{base64.b32encode(self.mark + self.secret + check).decode().lower()}"


def _mark_of(host_key: bytes, secret: bytes) -> bytes:
    return LASTING.digest("invite host", secret, host_key)[:_MARK_SIZE]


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
    invite = Invite(relay, data[:_MARK_SIZE], data[_MARK_SIZE : _MARK_SIZE + _SECRET_SIZE])
    if not str(invite).endswith(f"/{code}"):
        raise mistyped
    return invite
