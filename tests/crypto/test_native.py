"""What concerns only the native back end. tests/tab runs the other tests here on the browser's."""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from skatnet.crypto import identity, native
from skatnet.crypto.secp256k1 import SECP256K1
from skatnet.protocol import DOMAIN

Q = DOMAIN.card_points[0]


def test_secp256k1_is_openssls():
    for k in 1, 2, SECP256K1.order - 1, DOMAIN.scalar("test"):
        secret = ec.derive_private_key(k, ec.SECP256K1())
        form = serialization.Encoding.X962, serialization.PublicFormat.CompressedPoint
        assert (k * SECP256K1.base).data == secret.public_key().public_bytes(*form)
        other = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256K1(), Q.data)
        assert (k * Q).data[1:] == secret.exchange(ec.ECDH(), other)


def test_a_secret_product_meets_only_constant_time_functions(monkeypatch):
    point, expected = 7 * SECP256K1.base, 22 * 7 * SECP256K1.base
    library, called = native.lib, set()

    class Watched:
        def __getattr__(self, name):
            called.add(name)
            return getattr(library, name)

    monkeypatch.setattr(native, "lib", Watched())
    (total,) = SECP256K1.secret_sums([[(19, point), (14, SECP256K1.base), (1, point)]])
    assert called == {
        f"secp256k1_{each}" for each in ("ecdh", "ec_pubkey_create", "ec_pubkey_combine")
    }
    assert total == expected


def test_a_libsodium_that_accepts_too_much_is_not_asked(monkeypatch):
    monkeypatch.setattr(native.sodium, "crypto_sign_open", lambda *_signed: b"")
    monkeypatch.setattr(native, "_sodium_is_strict", native._sodium_is_strict.__wrapped__)
    anna = identity.Identity(bytes(32))
    assert identity.is_signed(anna.key, b"18", anna.sign(b"18"))
    assert not identity.is_signed(anna.key, b"20", anna.sign(b"18"))


def test_a_public_sum_with_g_is_right_where_recovering_a_key_cannot_express_it():
    group, g = SECP256K1, SECP256K1.base
    xs = range(group.order - 6, group.order + 6)
    around_the_order = [
        group.member(bytes([y]) + x.to_bytes(32, "big")) for x in xs for y in (2, 3)
    ]
    cases = [[(5, g), (7, point), (3, Q)] for point in (Q, -Q, *filter(None, around_the_order))]
    cases += [[(6, g), (-2, 3 * g)], [(6, g), (-2, 3 * g), (3, Q)], [(6, g), (2, 3 * g)]]
    assert group.public_sums(cases) == group.secret_sums(cases)
