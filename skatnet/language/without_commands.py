"""By code: what to say in place of a flag or a command, to someone who has come by the menu."""

from ..base.errors import N_

WITHOUT_COMMANDS = {
    "seat_kept": N_("Your seat is kept. To come back, choose “Go on”."),
    "leave_unheard": N_("Nobody could be told that you left. To tell them, choose “Go on”."),
    "host_gone": N_("The host is gone. For another match, one of you must host."),
    "table_closed": N_("The host has closed the table. For another match, one of you must host."),
    "not_at_home": N_(
        "That table is not on this network. To look further, turn the internet on in the settings."
        " A host with an older skatnet must update first."
    ),
    "no_transit": N_(
        "The relay {place} cannot be reached. If web pages load, it is probably down. Try later, "
        "or run your own: skatnet relay, on a machine that all can reach, says how."
    ),
    "firewall": N_(
        "The other guests may link to you directly. If a firewall asks, allow skatnet, or you may "
        "see no more tables at home. To undo a “no”, see the test in the settings."
    ),
    "blocked_at_home": N_(
        "The table at {place} is announced, but lets nobody in. If it is still open, a firewall "
        "is in the way, and the test in the host's settings says how to allow skatnet. Or both of "
        "you turn the internet on, and you use the words."
    ),
    "no_relay_agreed": N_(
        "No relay was tried, since you have agreed to none. To play between homes, turn the "
        "internet on in the settings."
    ),
    "relay_unreached": N_(
        "The relay {place} cannot be reached. If web pages load, then it is down or a firewall "
        "blocks its port. Try later or by a phone's hotspot, or run your own: skatnet relay, on a "
        "machine that all can reach, says how."
    ),
    "course_paused": N_("The course remembers how far you have got."),
    "course_done": N_("That was the last lesson. Now go back, and play against bots."),
    "wrong_password": N_("The password is wrong or missing. Ask the host."),
    "key_in_use": N_("You are already at this table from somewhere else. Quit there first."),
    "resuming": N_("Resuming your unfinished match as {name}."),
    "set_aside": N_("An unfinished match was set aside. You will find it under Records."),
    "shared_match": N_(
        "You have an unfinished match with these players. You will find it under Records."
    ),
    "came_without_match": N_(
        "{player} came without this match. If it is over, leave and host a new one."
    ),
    "seat_not_resumed": N_(
        "A match is under way, and you have a seat in it. To take it, go to the computer on which "
        "you played: it is under Records there. If that match is over, ask the host for a new one."
    ),
    "cannot_write": N_("Cannot write {path}: {cause}. Fix that, and try again."),
    "missing_identity": N_(
        "Your unfinished match needs the key of {name}, which is missing. If you have a backup, "
        "restore it under Records."
    ),
    "key_replaced": N_(
        "A new key was made for {name}: the old one is missing, and any ratings belong to it. "
        "If you have a backup, restore it under Records."
    ),
    "name_has_key": N_("Another key already has the name {name} here."),
    "newer_journal": N_(
        "The journal {path} was written by a newer skatnet. Update this one to resume the match."
    ),
    "damaged_journal": N_("The journal {path} is damaged, so its match cannot be resumed safely."),
}
