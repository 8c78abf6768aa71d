"""The causes that a peer gives."""

from ..base.errors import N_, Code


class Denial(Code):
    """Why a player's command is refused. A move that breaks a rule has that `Rule` instead."""

    NO_MATCH = N_("no match is being played")
    NOT_AT_TABLE = N_("you are not at a table yet")
    TOO_FEW_PLAYERS = N_("START needs three players; invite someone, or add a bot")
    TOO_FEW_LEFT = N_("too few players are left to START")
    TOO_MANY_PLAYERS = N_("too many players are seated for that; remove one first")
    NO_SUCH_GUEST = N_("no guest has that name")
    ALREADY_STARTED = N_("the match is already under way")
    WRONG_DATE = N_("this computer's date is wrong; set it, then START again")
    HAS_NAMESAKE = N_(
        "{player} has a circle of that name already. To get into it, sit down at their table, and "
        "let two members take you in. To found another, choose another name"
    )
    OTHER_TERMS = N_(
        "{player} knows another stake for this circle. Let your lists catch up with each other, "
        "then START again"
    )
    NO_CONSENT = N_("the skatnet of {player} has not answered about the circle; START again")
    CHAT_LENGTH = N_("a chat line has 1 to {most} characters")
    CHAT_TOO_FAST = N_("too many chat lines at once; wait a moment")
    OUT_OF_MATCH = N_("you have no seat in this match")
    STILL_DEALING = N_("the cards are still being dealt")
    NOT_IN_DEAL = N_("you are not playing in this deal")
    NO_BREAK = N_("there is no break, and nobody has proposed one")
    NO_MORE_BREAKS = N_("no more breaks can be taken in this match")
    LAST_CYCLE_ALREADY = N_("this is the last cycle already")
    LAST_DEAL_ALREADY = N_("this is the last deal already")
    NO_REQUEST = N_("nobody is asking for that now")
    TOO_LATE_TO_ASK = N_("that deal is over, so it stands as it was played")
    REFUSED_ALREADY = N_("that has been turned down, and cannot be asked for again")
    ASKED_TOO_OFTEN = N_("that has been asked for in vain three times in this deal")
    NOTHING_TO_FOLLOW = N_("there is no finished match of tonight whose sheet could go on")
    OTHER_SHEET = N_(
        "{player} has another result of the last match, or none, and so cannot go on with this "
        "sheet. Wait until past matches have been exchanged, or START a new match"
    )


class Alert(Code):
    """What a player should know."""

    BAD_MESSAGE = N_("{player} sent a bad message ({fault}), so the link was closed.")
    CAME_WITHOUT_MATCH = N_(
        "{player} came without this match. If it is over, start again with --new."
    )
    MATCH_GIVEN_UP = N_("The match is set aside: not all want to go on, or it ended without you.")
    MATCH_UNKNOWN = N_(
        "Your match is set aside: this table is not going on with it, or it ended without you."
    )
    OTHER_HOST = N_("Someone other than the host of your match answers at this address.")
    SHARED_MATCH = N_("You have an unfinished match with these players. --resume goes back to it.")
    BEING_ASKED = N_("{player} is being asked whether to go on.")
    DECLINED = N_("{player} does not want to go on, or no longer has that match.")
    HELD_FOR_BREAK = N_("Noted. It takes effect after the break.")
    HELD_BACK = N_("Noted. It takes effect in your turn, or once both defenders have played.")
    FINISH_LAPSED = N_("Not everyone agreed to a last round during that deal, so play goes on.")
    STOP_LAPSED = N_("Not everyone agreed to stop after that deal, so play goes on.")
    REQUEST_REFUSED = N_("{player} says no, so the deal stands as it is.")
    REQUEST_WITHDRAWN = N_("{player} no longer asks for that.")
    REQUEST_LAPSED = N_("Play has gone on, so that request has lapsed.")
    REQUEST_REPEATED = N_("{player} asks again for what the table has turned down. It is ignored.")
    CAME_TO_FULL_TABLE = N_(
        "{player} wants to join, but every seat is taken. A table can have five."
    )
    UNSEEN_MATCH = N_(
        "The host goes on from a match that you have not seen. If you have missed none, the "
        "totals may be false."
    )
    MISSTATED_SHEET = N_(
        "The host wants to go on from the last match with other figures than you have. You do not "
        "join that match."
    )
    HINT_TAKEN = N_("{player} takes a hint.")
    BREAK_DECLINED = N_("The break has been turned down, or its proposal has lapsed.")
    OLD_JOURNAL = N_(
        "The table has moves of yours that this computer had not saved: its files are an older "
        "copy. You go on from where the table is."
    )
    HELD_FOR_TABLE = N_("Noted. It is sent as soon as the other players have answered.")
    MATCH_OVER = N_("That match has ended already: this computer had an older copy of it.")
    CAME_LATE = N_("{player} wants to join, and may watch until this match is over.")
    CAME_MISDATED = N_(
        "{player} cannot sit down: their computer's clock and yours are hours apart. "
        "Whoever has the wrong date or time should set it."
    )


class Dismissal(Code):
    """Why the host has no seat for us: a member for each `Refusal` on the wire."""

    TABLE_FULL = N_("The table is full. Ask the host to make room, or open another.")
    MATCH_UNDER_WAY = N_("A match is under way at this table. Join again when it is over.")
    REMOVED = N_("The host has sent you away.")
    TABLE_CLOSED = N_(
        "The host has closed the table. For another match, someone must run: skatnet host"
    )
    KEY_IN_USE = N_(
        "You are already at this table from somewhere else. Quit there, or use another --name."
    )
    SEAT_NOT_RESUMED = N_(
        "A match is under way, and you have a seat in it. To take it, join from the computer "
        "on which you played, with --resume. If that match is over, ask the host to start "
        "again with --new."
    )
    CLOCKS_DIFFER = N_(
        "The host's clock and this computer's are hours apart. Whoever has the wrong date or "
        "time should set it. Then join again."
    )
    UNKNOWN_TO_US = N_(
        "This table plays with “{name}”, which your skatnet does not know. Update it, or ask "
        "the host to play without."
    )
    """Not the host's word: its lobby has a feature that we lack."""


class Stop(Code):
    """Why this process gives its seat up rather than risk signing twice."""

    TAKEN_OVER = N_(
        "Another skatnet with your key has just taken your seat, perhaps on another computer. "
        "This one stops, so that you do not move twice. Go on there."
    )
    OUTDATED_COPY = N_(
        "The table has another move of yours than the one saved here, so these files are an old "
        "copy. Go on from the computer on which you last played. Nothing was sent from this one."
    )
    CARDS_ELSEWHERE = N_(
        "These files are an old copy, and cannot read the cards that you hold now. Go on from the "
        "computer on which you last played. Until then the others see you as away."
    )


class MessageFault(Code):
    """What no honest peer sends."""

    FALSE_SIGNATURE = N_("a signature is false")
    ONLY_FROM_HOST = N_("only the host sends that")
    ONLY_FROM_GUEST = N_("only a guest sends that")
    UNSAFE_NAME = N_("the name is not plain text")
    BAD_CONTACT = N_("a contact is no IP address")
    UNSOUND_ROSTER = N_("the list of players is unsound")
    NOT_ON_ROSTER = N_("we are not on the list of players")
    OTHER_ROOT = N_("the match is not what the lobby showed")
    MISSTATED_TAKEOVER = N_("the match misstates what it takes over from the one before")
    NONCE_MISSING = N_("the match lacks our nonce")
