"""Where the arithmetic comes from. native.py says what each function must do.

In a browser the same functions are one extension module, which tools/site/crypto.py compiles from
the sources of the very libsodium and libsecp256k1 that the native wheels contain.
"""

import sys

if sys.platform == "emscripten":
    import _skatnet_crypto as backend
else:
    from . import native as backend

__all__ = ["backend"]
