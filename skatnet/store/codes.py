"""What can go wrong with the data folder, and what a player is told about it."""

from ..base.errors import Code
from ..language.i18n import N_


class Stored(Code):
    CANNOT_WRITE = N_(
        "Cannot write {path}: {cause}. Fix that, then run the command again. Keep this data "
        "folder if you have played with it: your key and any unfinished match are in it."
    )
    CANNOT_READ = N_("Cannot read {path}: {cause}.")
    NEWER_IDENTITY = N_("{path} was written by a newer skatnet. Update this one.")
    DAMAGED_IDENTITY = N_(
        "{path} is not an intact identity. You need a good backup of it, or another name."
    )
    MISSING_IDENTITY = N_(
        "Your unfinished match needs the key of {name}, which is missing. Run skatnet identity "
        "--restore FILE with a backup, or add --new to go on with a new key."
    )
    KEY_REPLACED = N_(
        "A new key was made for {name}: the old one is missing, and any ratings belong to it. "
        "If you have a backup, run skatnet identity --restore FILE --replace to set {path} aside."
    )
    NAME_HAS_KEY = N_(
        "Another key already has the name {name} here. Restore under another --name, or add "
        "--replace to set that key aside."
    )
    NEWER_JOURNAL = N_(
        "The journal {path} was written by a newer skatnet. Update this one to resume the "
        "match, or add --new to decline."
    )
    DAMAGED_JOURNAL = N_(
        "The journal {path} is damaged, so its match cannot be resumed safely. Add --new to "
        "go on without it."
    )
    UNREADABLE_JOURNAL = N_("The journal {file} cannot be read, and is left as it is.")
    DAMAGED_FILE = N_("{file} is not the JSON that skatnet wrote. It is kept as {path}.")
    NOT_VERIFIED = N_("{path} does not verify: {fault}.")
    CHANGED_MEANWHILE = N_("{path} changed while it was being read. Try again.")
    RETIRED = N_(
        "An unfinished match of skatnet 1 cannot go on. Its scored deals count, and its journal "
        "is kept as {path}."
    )
    NOT_RETIRED = N_(
        "An unfinished match of skatnet 1 cannot go on, and its deals cannot be counted. {fault}"
    )
    ALREADY_OVER = N_("An old journal of a match that has ended was set aside. Its result stays.")
    COPY_SET_ASIDE = N_(
        "There were two journals of one match. The one that knows more is used, and the other "
        "is kept as a .copy file."
    )
    BROUGHT_UP_TO_DATE = N_(
        "The journal of an unfinished match was an old copy, and has been brought up to date."
    )
    NAME_IN_USE = N_("The name {wanted} is in use on this machine, so you are {name}.")
    SEAT_HELD = N_(
        "Another skatnet holds {name}'s seat here. To take it over, close that one first."
    )
    SET_ASIDE = N_("An unfinished match was set aside. --resume goes back to it.")
    HAD_PASSWORD = N_(
        "This match was begun with a password. Without it you cannot link to those who give it."
    )
    RESUMING = N_("Resuming your unfinished match as {name}. For a new match instead, add --new.")
