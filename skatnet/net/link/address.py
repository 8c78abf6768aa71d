"""Addresses, as people type and paste them."""

import re
from dataclasses import dataclass
from ipaddress import ip_address

from ...base.errors import Code, Failure
from ...base.safe_text import safe
from ...base.word_list import WORDS
from ...language.i18n import N_

TABLE_PORT = 32120
RELAY_PORT = 32121
TRANSIT_PORT = 4001
_WRAPPING = " \t\r\n\u00a0\"'`“”„‘’«»<>"
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# A phone turns two hyphens into a dash.
_PASSWORD_FLAG = re.compile(r"(?i)(?<![\w-])(?:--|[–—]-?)password(?:=|\s+|$)")
_COMMAND = re.compile(r"(?is)^(.*\s)?join\s+")
_CLOSERS = {'"': '"', "'": "'", "`": "`", "„": "“”", "“": "”", "‚": "‘’", "‘": "’", "«": "»"}
_CLOSERS |= {"»": "«", "<": ">"}
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")


class BadAddress(Code):
    NOT_AN_ADDRESS = N_("“{text}” is not an address. It should look like 192.168.1.20:32120.")
    BAD_PORT = N_("The port in “{text}” must be a number from 1 to 65535.")
    BAD_PROXY = N_("--proxy takes a URL such as socks5://127.0.0.1:9050")
    INVITE_LACKS_BEGINNING = N_("The invite lacks its beginning. Copy the host's whole line again.")
    INVITE_CUT_OFF = N_("The invite is cut off. Copy the host's whole line again.")
    INVITE_MISTYPED = N_("The invite is mistyped. Copy the host's whole line again.")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def split_password(text: str) -> tuple[str, str]:
    """A pasted line without its --password, and that password or else nothing."""
    text = re.sub(rf"^(\s|{_INVISIBLE.pattern})+", "", text)
    flag = _PASSWORD_FLAG.search(text)
    if flag is None:
        return text, ""
    before, after = text[: flag.start()], text[flag.end() :]
    value = re.sub(rf"(\s|{_INVISIBLE.pattern})+$", "", after.partition("\n")[0][:1000])
    around = tuple(_CLOSERS.get(before[:1], ""))
    if value.endswith(around) and not any(mark in before[1:] for mark in around):
        value = value[:-1]  # the end of the quotes around the whole line
    has_address = bool(_without_wrapping(before))
    closers = _CLOSERS.get(value[:1])
    quoted = closers and re.match(rf".(.*?)[{closers}](?=[.,;]?(\s|$))", value)
    # Without quotes, it runs to the next flag; ahead of the address it is one word.
    found = quoted or re.match(r"(.*?)(?=\s+--\w|$)" if has_address else r"(\S*)", value)
    assert found
    if has_address:
        return before.rstrip(), found[1]
    return _PASSWORD_FLAG.split(after[found.end() :])[0], found[1]


def unwrap(text: str) -> str:
    """Without the quotes, spaces, command words and scheme that come along with a paste."""
    return re.sub(r"^[a-z]+://", "", _without_wrapping(split_password(text)[0][:1000]))


def _without_wrapping(text: str) -> str:
    text = _INVISIBLE.sub("", text).lstrip(_WRAPPING)
    text = _COMMAND.sub("", text).strip(_WRAPPING + ".,;/")
    # Removing this space would turn "10.0.0.1 80" into another machine's address.
    if spaced := re.fullmatch(r"([^\s/]*[^\s/.:])\s+([0-9]+)", text):
        host, port = spaced.groups()
        if ":" not in host or host.endswith("]"):
            return f"{host}:{port}"
        if host.count(":") > 1 and "[" not in host:
            return f"[{host}]:{port}"
    return "".join(text.split())


def parse_address(text: str, default_port: int) -> Address:
    """HOST, HOST:PORT, an IPv6 address, or one in brackets with or without a port."""
    text, _password = split_password(text)
    bare = unwrap(text)
    port: str | None
    if bracketed := re.fullmatch(r"\[(.*)\](?::(.*))?", bare):
        host, port = bracketed.groups()
    elif bare.count(":") == 1:
        host, port = bare.split(":")
    else:
        host, port = bare, None
    if not _is_host(host) or not _is_plainly_meant(host, text, has_port=port is not None):
        raise Failure(BadAddress.NOT_AN_ADDRESS, text=safe(text, 80))
    name, percent, interface = host.partition("%")
    host = name.lower() + percent + interface
    if port is None:
        return Address(host, default_port)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) <= 0xFFFF):
        raise Failure(BadAddress.BAD_PORT, text=safe(text, 80))
    return Address(host, int(port))


def _is_plainly_meant(host: str, text: str, *, has_port: bool) -> bool:
    """A name goes to the resolver, so it must not be a piece of some pasted sentence.

    It stands alone or after skatnet's command, in one piece. Any word could be a name without a
    dot, so such a name may have nothing else around it.
    """
    if ":" in host or re.fullmatch(r"[0-9.]*", host):
        return True
    has_dot, parts = "." in host, host.lower().split("-")
    is_time_of_day = has_dot and host.rstrip(".").rpartition(".")[2][0].isdigit()  # "8.30pm"
    if is_time_of_day or (len(parts) > 1 and set(parts) <= set(WORDS)):
        return False
    before = ".*" if has_dot or has_port else r"\W*(\S+ -m |\S*[/\\])?"
    command = rf"({before}skatnet\S*\s+join\s+[{_WRAPPING}]*)?"
    after = rf"(\s*:\s*\S*|\s+[0-9]+)?[{_WRAPPING}.,;/]*" if has_dot else r"(:\S*)?/?"
    line = _INVISIBLE.sub("", text[:1000]).strip(_WRAPPING)
    return bool(re.fullmatch(rf"(?is){command}([a-z]+://)?{re.escape(host)}{after}", line))


def _is_host(host: str) -> bool:
    try:
        encoded = host.encode("idna")
        # The resolver would read a cut-off "192.168.1" as some other address.
        if ":" in host or re.fullmatch(r"[0-9.]*", host):
            ip_address(host)
            return True
        return len(encoded) <= 253 and _HOST_NAME.fullmatch(host) is not None
    except ValueError:
        return False
