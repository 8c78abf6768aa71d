"""Bytes as the text that somebody typed or saved."""

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


def decode_text(data: bytes, others: tuple[str, ...] = ()) -> str:
    """Read UTF-8, UTF-16, UTF-32, Windows' form of Latin-1, or one of `others`. Never raises."""
    # Our own files are ASCII, and chardet would cost every process 35 MB and a tenth of a second.
    if data.isascii() and b"\0" not in data:
        return data.decode()
    # Not charset-normalizer: even among these encodings it takes "♠A" and "Müller" for Chinese
    # or Arabic.
    from chardet import detect

    found = detect(data, include_encodings=_ENCODINGS + others, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")


def decode_argument(text: str) -> str | None:
    """Text from the system, in which Python leaves undecodable bytes as lone surrogates.

    Valid UTF-8 is no accident. Any other bytes could be one of many letters, and give None.
    """
    try:
        return text.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return None
