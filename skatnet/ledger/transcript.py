"""A match as one file's bytes, sealed by the player who saved it."""

import re
from dataclasses import dataclass

from ..base.errors import Failure
from ..crypto.identity import Identity, is_signed
from ..wire.codec import WireError, WireFault, encode
from ..wire.statements import Item, Root
from .codes import TranscriptFault
from .editions import EDITIONS, Edition, edition_of
from .signing import id_of

MAX_SIZE = 16_000_000
FIRST_WORDS = b"skatnet transcript "
_SEAL_SIZE = 32 + 64


@dataclass(frozen=True, slots=True)
class Transcript:
    root: Root
    items: tuple[Item, ...]

    @property
    def id(self) -> bytes:
        return id_of(self.root)

    @property
    def edition(self) -> Edition:
        return edition_of(self.root)


def seal(transcript: Transcript, identity: Identity) -> bytes:
    """The seal covers what no other signature does: the order, and that nothing is missing."""
    parts = map(encode, (transcript.root, *transcript.items))
    first_line = FIRST_WORDS + b"%d\n" % transcript.edition.version
    body = first_line + b"".join(len(part).to_bytes(2, "big") + part for part in parts)
    return body + identity.key + identity.sign(transcript.edition.domain.digest("transcript", body))


def sealer(data: bytes) -> bytes:
    """The key under the seal, which `unseal` checks."""
    return data[-_SEAL_SIZE:-64]


def unseal(data: bytes) -> Transcript:
    """Checks the form and the seal, but not the log. Raises `Failure`."""
    first_line = re.match(FIRST_WORDS + rb"([1-9]\d{0,8})\n", data)
    if first_line is None:
        raise Failure(TranscriptFault.NOT_A_TRANSCRIPT)
    edition = EDITIONS.get(int(first_line[1]))
    if edition is None:
        raise Failure(TranscriptFault.NEWER_TRANSCRIPT)
    if len(data) > MAX_SIZE:
        raise Failure(TranscriptFault.TRANSCRIPT_TOO_LARGE)
    body, key, signature = data[:-_SEAL_SIZE], sealer(data), data[-64:]
    if not is_signed(key, edition.domain.digest("transcript", body), signature):
        raise Failure(TranscriptFault.SEAL_BROKEN)
    parts, offset = [], first_line.end()
    while offset < len(body):
        end = offset + 2 + int.from_bytes(body[offset : offset + 2], "big")
        parts.append(body[offset + 2 : end])
        offset = end
    try:
        if offset != len(body) or not parts or not all(parts):
            raise WireError(WireFault.WRONG_PART)
        root, items = edition.decode_root(parts[0]), tuple(map(edition.decode_item, parts[1:]))
    except WireError as error:
        if error.remark.code is WireFault.UNKNOWN_NAME:
            raise Failure(TranscriptFault.UNKNOWN_FEATURE, **error.remark.details) from error
        raise Failure(TranscriptFault.MALFORMED, fault=error.remark) from error
    if key not in (player.key for player in root.roster):
        raise Failure(TranscriptFault.SEALED_BY_STRANGER)
    return Transcript(root, items)
