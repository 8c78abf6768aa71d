"""Why a pairing has not come about. The menu shows these too, so they name no flag."""

from ...base.errors import Code
from ...language.i18n import N_


class Unpaired(Code):
    NOBODY_TO_PAIR = N_(
        "Nobody has played here as {name}. Begin on the computer that you have played on, and "
        "enter its seven words on this one."
    )
    PAIRING_HAS_NO_WAY = N_(
        "Without the local network, pairing needs a relay. Turn the internet on, on both computers."
    )
    PAIRING_NOT_AT_HOME = N_(
        "No computer on this network shows these words. They work once, for ten minutes. If your "
        "old computer is elsewhere, turn the internet on, on both computers."
    )
    PAIRING_NOT_FOUND = N_(
        "No computer shows these words. They work once, for ten minutes. If your old computer is "
        "on another network, both must have the internet on, with the same relay."
    )
    PAIRING_BLOCKED = N_(
        "Your old computer is at {place}, but lets nobody in. Allow skatnet in its firewall, or "
        "turn the internet on, on both computers."
    )
    PAIRING_OTHER_VERSION = N_("The two computers have different versions of skatnet. Update both.")
    PAIRING_EXPIRED = N_("The words were good for ten minutes, and those are over. Begin again.")
    NOBODY_HAS_CALLED = N_("No computer has come yet. First enter the words on the new one.")
    NOT_A_NUMBER_TO_PAIR = N_("The new computer shows six digits. Type just those.")
    WRONG_PAIRING_NUMBER = N_("That is not the number that the other computer shows. Try again.")
    PAIRING_NOT_CONFIRMED = N_(
        "The number was wrong three times, so nothing was paired. If you typed it right, someone "
        "else may have seen the words. Begin again, with new words."
    )
    PAIRING_CUT_OFF = N_(
        "The other computer has stopped, or the connection is lost. Nothing is harmed: begin "
        "again, with new words, and what has arrived is not sent twice."
    )
    PAIRING_GARBLED = N_(
        "The other computer has sent something that does not belong in a pairing. Update skatnet "
        "on both, and begin again."
    )
    PAIRING_TOO_LARGE = N_(
        "That is more than a pairing carries. Move some of the old matches to another folder, "
        "pair again, and import them from there."
    )
    PAIRING_SAME_KEY = N_(
        "{name} here is a copy of {name} on the other computer, from a backup or a shared folder. "
        "They are one person already, so nothing was changed."
    )
    PAIRING_NAME_BUSY = N_(
        "Another skatnet is playing here as {name}. Close it, and begin again with new words."
    )
