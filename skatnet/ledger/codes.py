"""Why an entry or a transcript is not accepted."""

from ..base.errors import N_, Code


class EntryFault(Code):
    """Why an entry is invalid, unless it breaks a `Rule` or has a `ProofFault`."""

    JOIN_DUE = N_("a join is due")
    MOVE_DUE = N_("a move is due")
    COMMIT_DUE = N_("the step commit is due")
    SHUFFLE_DUE = N_("the step shuffle is due")
    SHARE_HANDS_DUE = N_("the shares of the hands are due")
    SHARE_SKAT_DUE = N_("the shares of the skat are due")
    DISCLOSE_DUE = N_("the declarer's cards must be disclosed")
    HAND_OVER_DUE = N_("the pushed skat must be handed over")
    MISSPELT_MOVE = N_("the move is misspelt or lacks its proof")
    VOID_PROOF_MISPLACED = N_("the void proof goes with a card that does not follow")
    BURIAL_MISPLACED = N_("buried cards must be disclosed just when there are some")
    CALL_NAMES_NOBODY = N_("the call names no other seated player")
    CALL_UNSIGNED = N_("the called player did not sign the evidence")
    CALL_UNPROVEN = N_("the evidence shows neither a leave nor a double signature")
    CALL_TOO_EARLY = N_("the call cites a leave from later in the match")
    FALSE_NONCE = N_("the join does not open the player's nonce")
    JOIN_MISNAMED = N_("the name in the join is not plain text")
    ASIDE_TOO_EARLY = N_("nobody concedes or claims out of turn until both defenders have played")
    BURIAL_UNPROVEN = N_("a burial needs its proof")
    ASIDE_UNSIGNED = N_("the cited player did not sign that")
    ASIDE_MISPLACED = N_("what is cited does not belong here")
    FINISH_NOT_AGREED = N_("not everyone has agreed that this cycle is the last")
    STOP_NOT_AGREED = N_("not everyone has agreed that this deal is the last")
    NOT_IN_THIS_MATCH = N_("this match was begun without that possibility")
    NO_DEAL_TO_CHANGE = N_("that is possible only while a player is to move")
    NOT_A_PLAYER = N_("only someone who plays in this deal can take a move back")
    CONSENT_STALE = N_("that consent was given for another position than the present one")
    CONSENT_MISSING = N_("not all who have to agree to that have done so")


class TranscriptFault(Code):
    """Why a transcript does not verify."""

    NOT_A_TRANSCRIPT = N_("it is not a skatnet transcript, or was changed by a text editor")
    NEWER_TRANSCRIPT = N_("it was written by a newer skatnet; update this one")
    UNKNOWN_FEATURE = N_("its match has “{name}”, which this skatnet does not know; update it")
    TRANSCRIPT_TOO_LARGE = N_("it is larger than any transcript can be")
    SEAL_BROKEN = N_("its seal is broken: the file was changed or cut short")
    SEALED_BY_STRANGER = N_("it was sealed by someone who did not play")
    MALFORMED = N_("it is malformed ({fault})")
    UNSOUND_PLAYERS = N_("its list of players is unsound")
    UNSOUND_TAKEOVER = N_("it does not say properly what it takes over from the match before")
    FORGED = N_("at height {height}, a signature said to be {player}'s is false")
    GAP = N_("at height {height}, the log does not go on with a final decision")
    INVALID_DECISION = N_("at height {height}, {player} signed an invalid entry ({fault})")
    STRAY_SEED = N_("it holds a seed twice, or one of a deal that its log does not end")
