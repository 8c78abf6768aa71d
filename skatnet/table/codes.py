"""The causes that the core gives. Their sentences are in language/remarks.py."""

from enum import auto

from ..base.errors import Code


class Denial(Code):
    """Why a player's command is refused. A move that breaks a rule has that `Rule` instead."""

    NO_MATCH = auto()
    NOT_AT_TABLE = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_FEW_LEFT = auto()
    TOO_MANY_PLAYERS = auto()
    NO_SUCH_GUEST = auto()
    ALREADY_STARTED = auto()
    WRONG_DATE = auto()
    CHAT_LENGTH = auto()
    CHAT_TOO_FAST = auto()
    OUT_OF_MATCH = auto()
    STILL_DEALING = auto()
    NOT_IN_DEAL = auto()
    NO_BREAK = auto()
    NO_MORE_BREAKS = auto()
    LAST_CYCLE_ALREADY = auto()


class Alert(Code):
    """What a player should know."""

    BAD_MESSAGE = auto()
    CAME_WITHOUT_MATCH = auto()
    MATCH_GIVEN_UP = auto()
    MATCH_UNKNOWN = auto()
    OTHER_HOST = auto()
    SHARED_MATCH = auto()
    BEING_ASKED = auto()
    DECLINED = auto()
    HELD_FOR_BREAK = auto()
    HELD_BACK = auto()
    FINISH_LAPSED = auto()
    HINT_TAKEN = auto()
    BREAK_DECLINED = auto()
    OLD_JOURNAL = auto()
    HELD_FOR_TABLE = auto()
    MATCH_OVER = auto()
    CAME_LATE = auto()
    CAME_MISDATED = auto()


class Dismissal(Code):
    """Why the host has no seat for us: a member for each `Refusal` on the wire."""

    TABLE_FULL = auto()
    MATCH_UNDER_WAY = auto()
    REMOVED = auto()
    TABLE_CLOSED = auto()
    KEY_IN_USE = auto()
    SEAT_NOT_RESUMED = auto()
    CLOCKS_DIFFER = auto()
    UNKNOWN_TO_US = auto()
    """Not the host's word: its lobby has a feature that we lack."""


class Stop(Code):
    """Why this process gives its seat up rather than risk signing twice."""

    TAKEN_OVER = auto()
    OUTDATED_COPY = auto()
    CARDS_ELSEWHERE = auto()


class MessageFault(Code):
    """What no honest peer sends."""

    FALSE_SIGNATURE = auto()
    ONLY_FROM_HOST = auto()
    ONLY_FROM_GUEST = auto()
    UNSAFE_NAME = auto()
    BAD_CONTACT = auto()
    UNSOUND_ROSTER = auto()
    NOT_ON_ROSTER = auto()
    OTHER_ROOT = auto()
    NONCE_MISSING = auto()


class EntryFault(Code):
    """Why an entry is invalid, unless it breaks a `Rule` or has a `ProofFault`."""

    JOIN_DUE = auto()
    MOVE_DUE = auto()
    COMMIT_DUE = auto()
    SHUFFLE_DUE = auto()
    SHARE_HANDS_DUE = auto()
    SHARE_SKAT_DUE = auto()
    DISCLOSE_DUE = auto()
    HAND_OVER_DUE = auto()
    MISSPELT_MOVE = auto()
    VOID_PROOF_MISPLACED = auto()
    BURIAL_MISPLACED = auto()
    CALL_NAMES_NOBODY = auto()
    CALL_UNSIGNED = auto()
    CALL_UNPROVEN = auto()
    CALL_TOO_EARLY = auto()
    FALSE_NONCE = auto()
    JOIN_MISNAMED = auto()
    ASIDE_TOO_EARLY = auto()
    BURIAL_UNPROVEN = auto()
    ASIDE_UNSIGNED = auto()
    ASIDE_MISPLACED = auto()
    FINISH_NOT_AGREED = auto()


class TranscriptFault(Code):
    """Why a transcript does not verify."""

    NOT_A_TRANSCRIPT = auto()
    NEWER_TRANSCRIPT = auto()
    UNKNOWN_FEATURE = auto()
    TRANSCRIPT_TOO_LARGE = auto()
    SEAL_BROKEN = auto()
    SEALED_BY_STRANGER = auto()
    MALFORMED = auto()
    UNSOUND_PLAYERS = auto()
    FORGED = auto()
    GAP = auto()
    INVALID_DECISION = auto()
    STRAY_SEED = auto()
