"""A sentence for each code of the core, and the wording of any remark."""

from ..base.errors import Remark
from ..rules import IllegalMove, Rule
from .i18n import N_, _, reader
from .terms import refusal
from .without_commands import WITHOUT_COMMANDS

SENTENCES = {
    # Denial
    "no_match": N_("no match is being played"),
    "not_at_table": N_("you are not at a table yet"),
    "too_few_players": N_("START needs three players; invite someone, or add a bot"),
    "too_few_left": N_("too few players are left to START"),
    "too_many_players": N_("too many players are seated for that; remove one first"),
    "no_such_guest": N_("no guest has that name"),
    "wrong_date": N_("this computer's date is wrong; set it, then START again"),
    "already_started": N_("the match is already under way"),
    "chat_length": N_("a chat line has 1 to {most} characters"),
    "chat_too_fast": N_("too many chat lines at once; wait a moment"),
    "out_of_match": N_("you have no seat in this match"),
    "still_dealing": N_("the cards are still being dealt"),
    "not_in_deal": N_("you are not playing in this deal"),
    "no_break": N_("there is no break, and nobody has proposed one"),
    "no_more_breaks": N_("no more breaks can be taken in this match"),
    "last_cycle_already": N_("this is the last cycle already"),
    # Alert
    "held_for_break": N_("Noted. It takes effect after the break."),
    "held_back": N_("Noted. It takes effect once Kontra and Re are settled."),
    "finish_lapsed": N_("Not everyone agreed to a last round during that deal, so play goes on."),
    "came_misdated": N_(
        "{player} cannot sit down: their computer's clock and yours are hours apart. "
        "Whoever has the wrong date or time should set it."
    ),
    "break_declined": N_("The break has been turned down, or its proposal has lapsed."),
    "hint_taken": N_("{player} takes a hint."),
    "came_late": N_("{player} wants to join, and was told that a match is under way."),
    "bad_message": N_("{player} sent a bad message ({fault}), so the link was closed."),
    "came_without_match": N_(
        "{player} came without this match. If it is over, start again with --new."
    ),
    "match_given_up": N_("The match is set aside: not all want to go on, or it ended without you."),
    "match_unknown": N_(
        "Your match is set aside: this table is not going on with it, or it ended without you."
    ),
    "other_host": N_("Someone other than the host of your match answers at this address."),
    "shared_match": N_(
        "You have an unfinished match with these players. --resume goes back to it."
    ),
    "being_asked": N_("{player} is being asked whether to go on."),
    "declined": N_("{player} does not want to go on."),
    "old_journal": N_(
        "The table has moves of yours that this computer had not saved: its files are an older "
        "copy. You go on from where the table is."
    ),
    "held_for_table": N_("Noted. It is sent as soon as the other players have answered."),
    "match_over": N_("That match has ended already: this computer had an older copy of it."),
    # Stop
    "taken_over": N_(
        "Another skatnet with your key has just taken your seat, perhaps on another computer. "
        "This one stops, so that you do not move twice. Go on there."
    ),
    "outdated_copy": N_(
        "The table has another move of yours than the one saved here, so these files are an old "
        "copy. Go on from the computer on which you last played. Nothing was sent from this one."
    ),
    "cards_elsewhere": N_(
        "These files are an old copy, and cannot read the cards that you hold now. Go on from the "
        "computer on which you last played. Until then the others see you as away."
    ),
    # Dismissal
    "table_full": N_("The table is full. Ask the host to make room, or open another."),
    "match_under_way": N_("A match is under way at this table. Join again when it is over."),
    "removed": N_("The host has sent you away."),
    "table_closed": N_(
        "The host has closed the table. For another match, someone must run: skatnet host"
    ),
    "key_in_use": N_(
        "You are already at this table from somewhere else. Quit there, or use another --name."
    ),
    "seat_not_resumed": N_(
        "A match is under way, and you have a seat in it. To take it, join from the computer "
        "on which you played, with --resume. If that match is over, ask the host to start "
        "again with --new."
    ),
    "clocks_differ": N_(
        "The host's clock and this computer's are hours apart. Whoever has the wrong date or "
        "time should set it. Then join again."
    ),
    "unknown_to_us": N_(
        "This table plays with “{name}”, which your skatnet does not know. Update it, or ask "
        "the host to play without."
    ),
    # MessageFault
    "false_signature": N_("a signature is false"),
    "only_from_host": N_("only the host sends that"),
    "only_from_guest": N_("only a guest sends that"),
    "unsafe_name": N_("the name is not plain text"),
    "bad_contact": N_("a contact is no IP address"),
    "unsound_roster": N_("the list of players is unsound"),
    "not_on_roster": N_("we are not on the list of players"),
    "other_root": N_("the match is not what the lobby showed"),
    "nonce_missing": N_("the match lacks our nonce"),
    # EntryFault
    "join_due": N_("a join is due"),
    "move_due": N_("a move is due"),
    "commit_due": N_("the step commit is due"),
    "shuffle_due": N_("the step shuffle is due"),
    "share_hands_due": N_("the shares of the hands are due"),
    "share_skat_due": N_("the shares of the skat are due"),
    "disclose_due": N_("the declarer's cards must be disclosed"),
    "hand_over_due": N_("the pushed skat must be handed over"),
    "misspelt_move": N_("the move is misspelt or lacks its proof"),
    "void_proof_misplaced": N_("the void proof goes with a card that does not follow"),
    "burial_misplaced": N_("buried cards must be disclosed just when there are some"),
    "call_names_nobody": N_("the call names no other seated player"),
    "call_unsigned": N_("the called player did not sign the evidence"),
    "call_too_early": N_("the call cites a leave from later in the match"),
    "false_nonce": N_("the join does not open the player's nonce"),
    "join_misnamed": N_("the name in the join is not plain text"),
    "aside_too_early": N_("nobody concedes or claims out of turn until both defenders have played"),
    "burial_unproven": N_("a burial needs its proof"),
    "call_unproven": N_("the evidence shows neither a leave nor a double signature"),
    "aside_unsigned": N_("the cited player did not sign that"),
    "aside_misplaced": N_("what is cited does not belong here"),
    "finish_not_agreed": N_("not everyone has agreed that this cycle is the last"),
    # TranscriptFault
    "not_a_transcript": N_("it is not a skatnet transcript, or was changed by a text editor"),
    "newer_transcript": N_("it was written by a newer skatnet; update this one"),
    "unknown_feature": N_("its match has “{name}”, which this skatnet does not know; update it"),
    "transcript_too_large": N_("it is larger than any transcript can be"),
    "seal_broken": N_("its seal is broken: the file was changed or cut short"),
    "sealed_by_stranger": N_("it was sealed by someone who did not play"),
    "malformed": N_("it is malformed ({fault})"),
    "unsound_players": N_("its list of players is unsound"),
    "forged": N_("at height {height}, a signature said to be {player}'s is false"),
    "gap": N_("at height {height}, the log does not go on with a final decision"),
    "invalid_decision": N_("at height {height}, {player} signed an invalid entry ({fault})"),
    "stray_seed": N_("it holds a seed twice, or one of a deal that its log does not end"),
    # WireFault
    "too_large": N_("the message is too large"),
    "not_msgpack": N_("not msgpack within the limits"),
    "not_shortest": N_("not in the shortest encoding"),
    "wrong_type": N_("expected {type}"),
    "wrong_size": N_("expected a size from {least} to {most}"),
    "unknown_value": N_("unknown {type}"),
    "wrong_fields": N_("{type} has {count} fields"),
    "unknown_tag": N_("unknown message type"),
    "wrong_part": N_("a part has the wrong length"),
    "not_sorted": N_("a set is not in rising order"),
    "unknown_name": N_("“{name}” is unknown"),
    # ProofFault
    "point_count": N_("expected {count} points"),
    "not_in_group": N_("a point is not in the group"),
    "scalar_count": N_("expected {count} scalars"),
    "scalar_too_large": N_("a scalar is not below the group's order"),
    "foreign_slot": N_("the slot is not in the player's hand"),
    "card_list": N_("expected {count} different cards in rising order"),
    "no_card": N_("the point is no card"),
    "key_proof": N_("the key proof fails"),
    "shuffle_proof": N_("the shuffle proof fails"),
    "share_proof": N_("the share proof fails"),
    "play_proof": N_("the play proof fails"),
    "void_proof": N_("the void proof fails"),
    "open_hand_proof": N_("the open hand proof fails"),
    "buried_cards_proof": N_("the buried cards proof fails"),
    "hand_over_proof": N_("the skat that is handed over is not the one that was pushed"),
    "other_proof": N_("the proof fails"),
}


def sentence(remark: Remark) -> str:
    code, details = remark.code, dict(remark.details)
    if isinstance(code, Rule):
        player = details.pop("player", None)
        return refusal(IllegalMove(code, **details), None if player is None else str(player))
    text = SENTENCES.get(code.word, code.value)
    return _(WITHOUT_COMMANDS.get(code.word, text) if reader().is_in_menu else text).format(
        **details
    )
