"""A match as one file's bytes, sealed by the player who saved it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...base.errors import Failure
from ...crypto.hashing import digest
from ...crypto.identity import Identity, is_signed
from ...language.i18n import _
from ...wire.codec import Decoder, WireError, encode
from ...wire.statements import Certificate, Reveal, Root, Statement

FORMAT = 1
MAX_SIZE = 16_000_000
FIRST_WORDS = b"skatnet transcript "
_FIRST_LINE = FIRST_WORDS + b"%d\n" % FORMAT
_SEAL_SIZE = 32 + 64

Item = Statement | Certificate | Reveal
_decode_root = Decoder[Root](Root)
_decode_item = Decoder[Item](Item)


@dataclass(frozen=True, slots=True)
class Transcript:
    root: Root
    items: tuple[Item, ...]


def seal(transcript: Transcript, identity: Identity) -> bytes:
    """The seal covers what no other signature does: the order, and that nothing is missing."""
    parts = map(encode, (transcript.root, *transcript.items))
    body = _FIRST_LINE + b"".join(len(part).to_bytes(2, "big") + part for part in parts)
    return body + identity.key + identity.sign(digest("transcript", body))


def sealer(data: bytes) -> bytes:
    """The key under the seal, which `unseal` checks."""
    return data[-_SEAL_SIZE:-64]


def unseal(data: bytes) -> Transcript:
    """Checks the form and the seal, but not the log. Raises `Failure`."""
    if not data.startswith(_FIRST_LINE):
        version = re.match(FIRST_WORDS + rb"(\d{1,9})\n", data)
        if version and int(version[1]) > FORMAT:
            raise Failure(_("it was written by a newer skatnet; update this one"))
        raise Failure(_("it is not a skatnet transcript, or was changed by a text editor"))
    if len(data) > MAX_SIZE:
        raise Failure(_("it is larger than any transcript can be"))
    body, key, signature = data[:-_SEAL_SIZE], sealer(data), data[-64:]
    if not is_signed(key, digest("transcript", body), signature):
        raise Failure(_("its seal is broken: the file was changed or cut short"))
    parts, offset = [], len(_FIRST_LINE)
    while offset < len(body):
        end = offset + 2 + int.from_bytes(body[offset : offset + 2], "big")
        parts.append(body[offset + 2 : end])
        offset = end
    try:
        if offset != len(body) or not parts or not all(parts):
            raise WireError("a part has the wrong length")
        transcript = Transcript(_decode_root(parts[0]), tuple(map(_decode_item, parts[1:])))
    except WireError as error:
        raise Failure(_("it is malformed ({fault})").format(fault=error)) from error
    if key not in (player.key for player in transcript.root.roster):
        raise Failure(_("it was sealed by someone who did not play"))
    return transcript
