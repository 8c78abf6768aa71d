"""A name and a password, as the command line or a program gives them. Raises `Failure`."""

from ..base.decoding import decode_argument
from ..base.errors import Code, Failure
from ..base.safe_text import clean_name
from ..language.i18n import N_


class BadRequest(Failure):
    """What was asked for makes no sense, and nothing has been tried."""


class Undecodable(Code):
    UNDECODABLE_NAME = N_(
        "the name has letters that are not valid in this system's encoding; set the terminal to "
        "UTF-8, or give a --name without accents"
    )
    UNDECODABLE_PASSWORD = N_(
        "the password has letters that are not valid in this system's encoding; set the terminal "
        "to UTF-8, or agree on a password without accents"
    )


def read_name(text: str) -> str:
    """Empty if nothing usable is left."""
    return clean_name(_decoded(text, Undecodable.UNDECODABLE_NAME))


def read_password(text: str) -> str:
    return _decoded(text, Undecodable.UNDECODABLE_PASSWORD)


def _decoded(text: str, cause: Undecodable) -> str:
    if (decoded := decode_argument(text)) is None:
        raise Failure(cause)
    return decoded
