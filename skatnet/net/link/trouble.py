"""Each way in which connecting fails, with what to try next."""

from ...base.errors import Code, Failure
from ...language.i18n import N_


class Trouble(Code):
    NAME_NOT_FOUND = N_(
        "The name in {place} was not found. Check its spelling and your network, "
        "or ask for a line with a numeric address."
    )
    REFUSED = N_(
        "{place} refused the connection. Check that skatnet is running there, "
        "and that the port is the one it printed."
    )
    UNREACHABLE = N_(
        "There is no route to {place}. Try another of the host's lines, "
        "or ask them for the table's seven words. On a Mac, allow your terminal program under "
        "System Settings, Privacy & Security, Local Network."
    )
    NO_ANSWER = N_(
        "{place} did not answer in time. A firewall or router may be in the way: "
        "try another of the host's lines, or ask them for the table's seven words."
    )
    NOT_SKATNET = N_("What answers at {place} is not a skatnet table. Check the address and port.")
    OTHER_VERSION = N_(
        "{advice} ({place} speaks version {theirs} of the protocol, and you speak version {ours}.)"
    )
    KNOCKING = N_(
        "Waiting for the host to let you in. You have not played together yet, and you came "
        "to {place} without the words, an invite or a password."
    )
    DOOR_CROWDED = N_("Too many are knocking at {place}. skatnet keeps trying.")
    TURNED_AWAY = N_("Whoever hosts at {place} has turned you away. Check the address.")
    NOT_WANTED = N_("What answers at {place} is a guest, not the host. Check the address and port.")
    WRONG_PASSWORD = N_(
        "The password for {place} is wrong or missing. Ask the host, and give it with --password."
    )
    BUSY = N_("{place} has had too many attempts to connect. Wait a minute and try again.")
    CUT_OFF = N_("{place} closed the connection before it was set up. Try again.")
    IS_RELAY = N_(
        "{place} is a relay, so the invite was cut off. Copy the host's whole line again."
    )
    NOT_RELAY = N_("What answers at {place} is not a skatnet relay. Check the address and port.")
    RELAY_VERSION = N_("The relay {place} runs an older skatnet. Whoever runs it must update it.")
    RELAY_FULL = N_("The relay {place} is full. Try again later, or use another relay.")
    NOT_AT_RELAY = N_(
        "The relay {place} answers, but this invite's table is not there. "
        "Ask the host whether it is still open, and for the newest invite."
    )
    SOMEONE_ELSE = N_(
        "Someone other than your host answers at {place}. Ask the host for the words."
    )
    NOBODY_THERE = N_(
        "Nobody is there yet, at the relay {place}. Ask the host whether the table is open to the "
        "internet, and to read its words again. A host with an older skatnet must update first."
    )
    NO_TRANSIT = N_(
        "The relay {place} cannot be reached. If web pages load, it is probably down. For your "
        "own, run skatnet relay on a machine that all can reach, and add --transit MACHINE:32121."
    )
    BAD_TRANSIT = N_(
        "The relay {place} answers, but did not put you through. Try again, "
        "or agree on another relay."
    )
    BLOCKED_AT_HOME = N_(
        "The table at {place} is announced, but lets nobody in. If it is still open, a firewall "
        "is in the way, and skatnet doctor tells the host how to allow skatnet. Or both of you "
        "turn the internet on, and you use the words."
    )
    ONLY_BY_RELAY = N_(
        "A browser cannot reach {place}, only the relay of this site. Ask the host for the "
        "table's link or its seven words."
    )
    NEEDS_TOR = N_(
        "{place} can only be reached through Tor. Start Tor, "
        "and add --proxy socks5://127.0.0.1:9050"
    )
    NO_PROXY = N_("The proxy {place} cannot be reached. Check that Tor or ssh -D is running.")
    PROXY_REFUSES = N_(
        "{place} does not serve as a SOCKS5 proxy, or wants a login. Check the --proxy URL."
    )
    NOT_FOUND_BY_PROXY = N_(
        "The proxy could not find or reach {place}. Check the address, and that the host is there."
    )


class Update(Code):
    HOST_MUST_UPDATE = N_("The host has an older skatnet, and must update it before you can play.")
    YOU_MUST_UPDATE = N_("The host has a newer skatnet. You must update yours before you can play.")


DOOR_PAUSES = {Trouble.KNOCKING: 1.0, Trouble.DOOR_CROWDED: 5.0, Trouble.TURNED_AWAY: 10.0}
"""What a host's door may answer, and after how many seconds to call again."""
LASTING_TROUBLES = (Trouble.WRONG_PASSWORD, Trouble.OTHER_VERSION)
"""These do not pass by waiting."""


class ConnectFailure(Failure):
    def __init__(self, trouble: Trouble, place: object, **details: object) -> None:
        super().__init__(trouble, place=place, **details)
        self.trouble = trouble
        self.place = place
