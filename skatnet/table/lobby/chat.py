"""Signed chat. It travels outside the log and is never stored."""

from ...base.errors import Failure
from ...base.rate import Bucket
from ...base.safe_text import MAX_CHAT, safe
from ...crypto.hashing import LASTING
from ...crypto.identity import Identity, is_signed
from ...wire.messages import Chat
from ..codes import Denial, MessageFault
from ..outputs import BadMessage

BURST = 10
PER_SECOND = 1.0
_SLACK = 3
"""A reader allows more than a writer does, because a slow link bunches lines up."""


def chat_digest(table: bytes, key: bytes, serial: int, text: str) -> bytes:
    return LASTING.digest("chat", table, key, serial, text)


class ChatRoom:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self._own_rate = Bucket(BURST, PER_SECOND)
        self._rates: dict[bytes, Bucket] = {}
        self._serials: dict[bytes, int] = {}

    def write(self, table: bytes, text: str, now: float) -> Chat:
        """Raises `Failure`."""
        text, key = safe(text).strip(), self._identity.key
        if not 0 < len(text) <= MAX_CHAT:
            raise Failure(Denial.CHAT_LENGTH, most=MAX_CHAT)
        if not self._own_rate.take(now):
            raise Failure(Denial.CHAT_TOO_FAST)
        # Taken from the time, so that it still rises after a restart.
        serial = self._serials[key] = max(self._serials.get(key, 0) + 1, int(now * 1000))
        return Chat(key, serial, text, self._identity.sign(chat_digest(table, key, serial, text)))

    def admit(self, table: bytes, chat: Chat, now: float) -> bool:
        """Whether a line from someone at the table is to be shown and passed on."""
        if chat.serial <= self._serials.get(chat.key, 0):
            return False
        message = chat_digest(table, chat.key, chat.serial, chat.text)
        if not is_signed(chat.key, message, chat.signature):
            raise BadMessage(MessageFault.FALSE_SIGNATURE)
        self._serials[chat.key] = chat.serial
        rate = self._rates.setdefault(chat.key, Bucket(BURST * _SLACK, PER_SECOND * _SLACK))
        return rate.take(now)
