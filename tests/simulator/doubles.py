"""Cheap stand-ins for the cryptography, patched into this process only.

The deck lies face up and a proof is a marker, so they hide nothing. They keep what agreement
depends on: a proof or a seed can be false, a seed opens only its owner's cards, and an entry that
is written again comes out different.
"""

from collections import namedtuple
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from random import Random
from unittest.mock import patch

from skatnet.crypto import reveal
from skatnet.crypto.deck import SKAT_SLOTS, Deck, burial_slots
from skatnet.crypto.group import ProofError, ProofFault
from skatnet.crypto.hashing import Domain
from skatnet.crypto.holder import Holder
from skatnet.crypto.identity import Identity
from skatnet.ledger import evidence, match_state, signing, transcript
from skatnet.ledger.match_state import MatchState
from skatnet.ledger.round import Round
from skatnet.records import match_files
from skatnet.table.lobby import chat
from skatnet.table.seat import author
from skatnet.wire.codec import Decoder
from skatnet.wire.messages import decode_message

_TRUE = b"true"
_Commitment, _Key = namedtuple("Commitment", "context digest key"), namedtuple("Key", "data")
decode = lru_cache(4096)(decode_message)


def _signature(key, message):
    return blake2b(key + message).digest()


def _is_signed(key, message, signature):
    return signature == _signature(key, message)


@dataclass(frozen=True, slots=True)
class OpenDeck(Deck):
    slots: tuple = tuple(range(32))

    def _check(self, *arguments):
        if not arguments[-1].startswith(_TRUE):
            raise ProofError(ProofFault.PLAY_PROOF)

    check_commit = check_shuffle = check_shares = check_burial = _check
    check_play = check_void = check_hand = check_buried = check_hand_over = _check

    def after_commit(self, context, digest, key):
        commitment = _Commitment(context, digest, _Key(key))
        return replace(self, commitments=(*self.commitments, commitment))

    def after_shuffle(self, cards):
        return replace(self, slots=tuple(cards))

    def after_shares(self, slots, shares):
        return self

    def _ciphertexts(self, checked):
        return tuple(checked)

    def shared_skat(self):
        return self.at(SKAT_SLOTS)


class OpenSeed:
    secret_key = 0

    def __init__(self, context, data):
        self.data = self.commitment = data
        self.key = _Key(data)

    def permutation(self):
        return _permutation(self.data)

    def read(self, cards):
        return list(cards)


class OpenHolder(Holder):
    def _prove(self, *arguments):
        return _TRUE + self._random(4)

    prove_key = prove_play = prove_hand = prove_buried = prove_void = _prove

    def shuffle(self, context, deck):
        return bytes(deck.at(self.seed.permutation())), self._prove()

    def share(self, context, deck, slots):
        return b"", self._prove()

    def hand_over(self, context, deck, taker):
        return bytes(deck.at(SKAT_SLOTS)), self._prove()

    def bury(self, context, deck, cards):
        held = deck.at(burial_slots(self.player))
        return bytes(sorted(held, key=lambda card: card in cards)), self._prove()


@lru_cache(64)
def _permutation(seed):
    return Random(seed).sample(range(32), 32)


def _remembered(function, key_of):
    answers = {}

    def remembered(*arguments):
        if (known := answers.get(key := key_of(*arguments))) is None:
            known = answers[key] = function(*arguments), arguments  # which keeps their ids in use
        return known[0]

    return remembered


@contextmanager
def shared_work():
    """These are pure, and all peers and readers of a run call them with the same arguments."""
    with ExitStack() as stack:
        for owner, name, key_of in (
            (MatchState, "new", lambda root: root),
            (MatchState, "after_entry", lambda state, head, entry: (id(state), head, id(entry))),
            (MatchState, "after_drop", lambda state, seat: (id(state), seat)),
            (Round, "certified", lambda round, certificate: (round.parent, id(certificate))),
            (match_files, "unseal", lambda data: data),
            (evidence, "facts_in", lambda transcript, height: (id(transcript), height)),
        ):
            double = _remembered(getattr(owner, name), key_of)
            stack.enter_context(patch.object(owner, name, double))
        yield


@contextmanager
def cheap_cryptography():
    with ExitStack() as stack:
        for owner, name, double in (
            (match_state, "Deck", OpenDeck),
            (author, "Seed", OpenSeed),
            (author, "Holder", OpenHolder),
            (reveal, "Seed", OpenSeed),
            (reveal, "_shuffled_as_committed", lambda *arguments: True),
            (Identity, "sign", lambda self, message: _signature(self.key, message)),
            (signing, "is_signed", _is_signed),
            (chat, "is_signed", _is_signed),
            (transcript, "is_signed", _is_signed),
            # These three are pure, and every peer calls them with the same arguments.
            (Domain, "digest", lru_cache(1024)(Domain.digest)),
            (signing, "is_point", lru_cache(8)(signing.is_point)),
            (Decoder, "__call__", lru_cache(4096)(Decoder.__call__)),
        ):
            stack.enter_context(patch.object(owner, name, double))
        yield
