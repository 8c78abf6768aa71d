"""The handshake worked out step by step from 02-links.md, without skatnet's own or `spake2`."""

import hashlib
import unicodedata

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings as sodium

from skatnet.crypto.hashing import LASTING

Q = 2**252 + 27742317777372353535851937790883648493
M = bytes.fromhex("15cfd18e385952982b6a8f8c7854963b58e34388c8e6dae891db756481a02312")
N = bytes.fromhex("f04f2e7eb734b2a8f8b472eaf9c3c632576ac64aea650b496a8a20ff00e583c3")
Steps = dict[str, bytes]

_times = sodium.crypto_scalarmult_ed25519_noclamp
_times_base = sodium.crypto_scalarmult_ed25519_base_noclamp


def _sha(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _scalar(data: bytes) -> bytes:
    return (int.from_bytes(data, "big") % Q).to_bytes(32, "little")


def _kdf(chain: bytes, material: bytes) -> tuple[bytes, bytes, bytes]:
    output = HKDF(SHA256(), 96, chain, b"").derive(material)
    return output[:32], output[32:64], output[64:]


def seal(key: bytes, count: int, associated: bytes, plaintext: bytes) -> bytes:
    nonce = bytes(4) + count.to_bytes(8, "little")
    return ChaCha20Poly1305(key).encrypt(nonce, plaintext, associated)


def spake(password: str, secret: bytes, dialler_random: bytes, listener_random: bytes) -> Steps:
    pw = LASTING.digest("password", unicodedata.normalize("NFC", password), secret)
    w = _scalar(HKDF(SHA256(), 48, b"", b"SPAKE2 pw").derive(pw))
    x, y = _scalar(dialler_random), _scalar(listener_random)
    first = sodium.crypto_core_ed25519_add(_times_base(x), _times(w, M))
    second = sodium.crypto_core_ed25519_add(_times_base(y), _times(w, N))
    shared = _times(x, sodium.crypto_core_ed25519_sub(second, _times(w, N)))
    psk = _sha(_sha(pw) + _sha(b"") + _sha(b"") + first + second + shared)
    return {"pw": pw, "w": w, "x": x, "y": y, "X": first, "Y": second, "K": shared, "psk": psk}


def noise(version: int, offers: Steps, dialler_secret: bytes, listener_secret: bytes) -> Steps:
    greeting = b"skatnet %d\n" % version
    prologue = greeting + b"A" + offers["X"] + greeting + b"B" + offers["Y"]
    name = _sha(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
    chain, to_hash, _ = _kdf(name, offers["psk"])
    h = _sha(_sha(name + prologue) + to_hash)
    steps = {"prologue": prologue, "ck at start": chain, "h at start": h}
    for step, letter, secret in ((3, "E", dialler_secret), (4, "F", listener_secret)):
        public = steps[letter] = sodium.crypto_scalarmult_base(secret)
        h = _sha(h + public)
        chain, key, _ = _kdf(chain, public)
        if step == 4:
            steps["X25519"] = sodium.crypto_scalarmult(secret, steps["E"])
            chain, key, _ = _kdf(chain, steps["X25519"])
        tag = seal(key, 0, h, b"")
        h = _sha(h + tag)
        steps |= {f"ck {step}": chain, f"k {step}": key, f"tag {step}": tag, f"h {step}": h}
    steps["dialler's key"], steps["listener's key"], _ = _kdf(chain, b"")
    return steps
