"""Reads a QR code with ZXing, which knows nothing of how ours are made."""

import numpy
import zxingcpp

_SCALE = 4


def read_qr(is_light):
    """From rows of modules, which may differ in length. All around them is dark."""
    width = max(map(len, is_light))
    rows = numpy.array([[*row, *[False] * (width - len(row))] for row in is_light], numpy.uint8)
    picture = numpy.pad(255 * rows, 4).repeat(_SCALE, 0).repeat(_SCALE, 1)
    (code,) = zxingcpp.read_barcodes(picture, try_invert=False)
    return code.text
