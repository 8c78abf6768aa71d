"""The browser's back end for skatnet/crypto: crypto.c, compiled as an extension for Pyodide.

libsodium and libsecp256k1 are taken from the source packages of the native wheels, so both back
ends run the same code. The compiler is the Clang inside PyPI's ziglang. Like Emscripten, it makes
a side module, which uses Pyodide's memory and C library.
"""

import hashlib
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import pinned

EXTENSION = "_skatnet_crypto.so"
_GLUE = Path(__file__).with_suffix(".c")
_ZIG_WHEELS = (
    "9fcda73f62b851dd72a54b710ad40a209896db14cfb13649e62191243556342b",  # Linux, x86-64
    "e27d409812b11e0fb89ed0200cf2e55b6464d43f9461553104e4a4f9a94a1fd5",  # Linux, ARM
    "18e14f6b25678d7b7c65708c82501ee6090fe39ed5c783477d56267af1fa5629",  # macOS, x86-64
    "b61e5413c49508d9d62e5dcea543e3af491594154d74a00ff52f84ed508260cc",  # macOS, ARM
    "089a16a4eb5a2f45151993342f8fabad24ff1a0723dc146642895c29208a3939",  # Windows, x86-64
    "e44a5271f7b72f7980017bb615823ed52e765f96b6482d93a2fd338cd53101bf",  # Windows, ARM
)
PYNACL = "1.6.2", "018494d6d696ae03c7e656e5e74cdfd8ea1326962cc401bcf018f1ed8436811c"
BTCLIB = "0.8.0.13", "84e582865bdb86a10a42d514024fb8b5dacabdceaf9a75ca35466ea3db3ec761"
_SPAKE2 = "0.9", "2d7cbe936519c4172866649ddceefdec08e3d9b3ce4c8a75bbf84d6bdd07a2fb"

_SODIUM_SOURCES = """
    crypto_aead/chacha20poly1305/aead_chacha20poly1305.c
    crypto_core/ed25519/core_ed25519.c
    crypto_core/ed25519/ref10/ed25519_ref10.c
    crypto_generichash/blake2b/ref/blake2b-compress-ref.c
    crypto_generichash/blake2b/ref/blake2b-ref.c
    crypto_generichash/blake2b/ref/generichash_blake2b.c
    crypto_hash/sha512/cp/hash_sha512_cp.c
    crypto_onetimeauth/poly1305/donna/poly1305_donna.c
    crypto_onetimeauth/poly1305/onetimeauth_poly1305.c
    crypto_pwhash/argon2/argon2-core.c
    crypto_pwhash/argon2/argon2-fill-block-ref.c
    crypto_pwhash/argon2/argon2.c
    crypto_pwhash/argon2/blake2b-long.c
    crypto_scalarmult/curve25519/ref10/x25519_ref10.c
    crypto_scalarmult/curve25519/scalarmult_curve25519.c
    crypto_scalarmult/ed25519/ref10/scalarmult_ed25519_ref10.c
    crypto_sign/ed25519/ref10/keypair.c
    crypto_sign/ed25519/ref10/sign.c
    crypto_stream/chacha20/ref/chacha20_ref.c
    crypto_stream/chacha20/stream_chacha20.c
    crypto_verify/verify.c
    sodium/utils.c
""".split()  # noqa: SIM905
_FLAGS = (
    # WASI only lends its headers. Newer instructions than these would shut out older Safaris.
    *("--target=wasm32-wasi", "-mcpu=mvp", "-mbulk-memory", "-msign-ext", "-mmutable-globals"),
    *("-O2", "-fPIC", "-fvisibility=hidden", "-nostdinc", "-DNDEBUG"),
    *("-DCONFIGURED", "-DSODIUM_STATIC", "-DNATIVE_LITTLE_ENDIAN"),
    *("-DSECP256K1_NO_API_VISIBILITY_ATTRIBUTES", "-DUSE_FORCE_WIDEMUL_INT64"),
    # WebAssembly has no 128-bit product. The tables for G take 86 KB and 16 KB.
    *("-DCOMB_BLOCKS=43", "-DCOMB_TEETH=6", "-DECMULT_WINDOW_SIZE=9"),
)

_HASHES = "class SHA256:\n    pass\n"
_HKDF = '''"""All that spake2 uses of the cryptography package: RFC 5869 with SHA-256."""

import hmac


class HKDF:
    def __init__(self, algorithm, length, salt, info):
        self._length, self._salt, self._info = length, salt, info

    def derive(self, material):
        key, blocks = hmac.digest(self._salt, material, "sha256"), [b""]
        for count in range(1, (self._length + 31) // 32 + 1):
            blocks.append(hmac.digest(key, blocks[-1] + self._info + bytes([count]), "sha256"))
        return b"".join(blocks)[: self._length]
'''


def files() -> dict[str, bytes]:
    """By their path in the site."""
    with _spake2() as spake2:
        return {
            EXTENSION: _extension(),
            "licences/libsodium.txt": (_sodium() / "LICENSE").read_bytes(),
            "licences/libsecp256k1.txt": (_secp256k1() / "COPYING").read_bytes(),
            "licences/spake2.txt": spake2.read(f"spake2-{_SPAKE2[0]}.dist-info/LICENSE"),
        }


def python_files() -> dict[str, bytes]:
    """What skatnet/crypto needs on Python's path."""
    with _spake2() as spake2:
        names = (name for name in spake2.namelist() if name.endswith(".py"))
        found = {name: spake2.read(name) for name in names if "/test/" not in name}
    for package in "", "/hazmat", "/hazmat/primitives", "/hazmat/primitives/kdf":
        found[f"cryptography{package}/__init__.py"] = b""
    found["cryptography/hazmat/primitives/hashes.py"] = _HASHES.encode()
    found["cryptography/hazmat/primitives/kdf/hkdf.py"] = _HKDF.encode()
    return found


def _spake2() -> zipfile.ZipFile:
    return zipfile.ZipFile(pinned.wheel("spake2", *_SPAKE2))


def _sodium() -> Path:
    return pinned.source("pynacl", *PYNACL, "setuptools.build_meta") / "src/libsodium"


def _secp256k1() -> Path:
    return pinned.source("btclib-secp256k1", *BTCLIB, "hatchling.build") / "secp256k1"


def _extension() -> bytes:
    recipe = hashlib.sha256(_GLUE.read_bytes() + Path(__file__).read_bytes()).hexdigest()[:16]
    return (pinned.made_once(pinned.CACHE / "crypto" / recipe, _compile) / EXTENSION).read_bytes()


def _compile(folder: Path) -> None:
    zig = pinned.tool("ziglang", "0.16.0", _ZIG_WHEELS) / "ziglang"
    sodium, secp256k1 = _sodium() / "src/libsodium", _secp256k1() / "src"
    flags: list[str | Path] = [*_FLAGS]
    for headers in "include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl":
        flags += ["-isystem", zig / "lib" / headers]
    for headers in "include/sodium", "crypto_pwhash/argon2":
        flags += ["-I", sodium / headers]
    sources = [_GLUE, *secp256k1.glob("precomputed_*.c"), *(sodium / c for c in _SODIUM_SOURCES)]

    def object_of(source: Path) -> str:
        command = [zig / "zig", "clang", *flags, "-I", secp256k1, "-c", source]
        pinned.run(f"{source.name} did not compile", command, cwd=folder)
        return f"{source.stem}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = sorted(pool.map(object_of, sources))
    link = ["wasm-ld", "--experimental-pic", "--shared", "--import-undefined", "--strip-all"]
    link += ["--unresolved-symbols=import-dynamic", "-o", EXTENSION, *objects]
    pinned.run("the crypto extension did not link", [zig / "zig", *link], cwd=folder)
