"""Bytes as the text that somebody typed or saved."""

from json import detect_encoding


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows' form of Latin-1. Never raises."""
    # Statistical detectors need more text than a name or a move: charset-normalizer reads "♠A" in
    # UTF-8 as Chinese, and chardet does the same to {"name":"Ä"} in UTF-16.
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def decode_argument(text: str) -> str | None:
    """Text from the system, in which Python leaves undecodable bytes as lone surrogates.

    Valid UTF-8 is no accident. Any other bytes could be one of many letters, and give None.
    """
    try:
        return text.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return None
