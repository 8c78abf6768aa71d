"""The number that the new computer shows, and that is typed into the old one.

Words can be overheard, and a question that takes a "yes" gets one. A number has to be read off the
computer that is really at the other end. It is never sent: it is the password of a second
handshake, so each end learns that the other knows it, and each guess uses up one of three tries.
The password also holds the keys that the link has proven, so nobody can pass the steps on.
"""

import re
import secrets
from unicodedata import normalize

from ...base.errors import Failure
from ...crypto.handshake import Handshake, link_password
from ...crypto.identity import Identity
from ...crypto.noise import NoiseError
from ...net.link.secure import Credentials
from ...wire.pairing import NumberStep
from .codes import Unpaired
from .conversation import Conversation

TRIES = 3


def new_number() -> str:
    return f"{secrets.randbelow(10**6):06}"


def read_number(typed: str) -> str:
    number = re.sub(r"[\s.,-]", "", normalize("NFKC", typed))
    if not re.fullmatch("[0-9]{6}", number):
        raise Failure(Unpaired.NOT_A_NUMBER_TO_PAIR)
    return number


def is_number_shown(talk: Conversation, me: Identity, other: bytes, number: str) -> bool:
    """One try, on the old computer."""
    handshake = _handshake(me, number, me.key + other, dialling=True)
    try:
        talk.send(NumberStep(handshake.offer))
        handshake.take_offer(talk.receive(NumberStep).data)
        talk.send(NumberStep(handshake.noise.write()))
        handshake.noise.read(talk.receive(NumberStep).data)
    except NoiseError:
        return False
    return True


def is_number_typed(talk: Conversation, me: Identity, other: bytes, number: str) -> bool:
    """One try, on the new computer."""
    handshake = _handshake(me, number, other + me.key, dialling=False)
    try:
        handshake.take_offer(talk.receive(NumberStep).data)
        talk.send(NumberStep(handshake.offer))
        handshake.noise.read(talk.receive(NumberStep).data)
    except NoiseError:
        talk.send(NumberStep(b""))
        return False
    talk.send(NumberStep(handshake.noise.write()))
    return True


def _handshake(me: Identity, number: str, keys: bytes, *, dialling: bool) -> Handshake:
    return Credentials(me, link_password(number, keys)).handshake(dialling=dialling)
