"""A link as a QR code: rows of modules, in which `1` is dark and `0` is light."""

from functools import lru_cache

MARGIN = 4
"""Light modules all round, as the standard asks."""
_BLOCKS = {"00": "█", "01": "▀", "10": "▄", "11": " "}


@lru_cache(maxsize=1)
def qr_code(link: str) -> tuple[str, ...]:
    """Without the margin. A screen has no smudges, so the smallest code is the easiest to read."""
    import segno  # only a host needs it

    return tuple("".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix)


def as_half_blocks(code: tuple[str, ...], margin: int = MARGIN) -> list[str]:
    """Two rows to a line. The light modules get the ink, since most terminals are dark."""
    side, blank = "0" * margin, ["0" * len(code)] * margin
    rows = [side + row + side for row in (*blank, *code, *blank, "0" * len(code))]
    pairs = zip(rows[::2], rows[1::2], strict=True)  # a code has an odd number of rows
    return ["".join(_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
