from skatnet.crypto import native
from skatnet.crypto.secp256k1 import SECP256K1


def test_a_secret_product_meets_only_constant_time_functions(monkeypatch):
    point, expected = 7 * SECP256K1.base, 22 * 7 * SECP256K1.base
    library, called = native.lib, set()

    class Watched:
        def __getattr__(self, name):
            called.add(name)
            return getattr(library, name)

    monkeypatch.setattr(native, "lib", Watched())
    total = 21 * point + point
    assert called == {"secp256k1_ecdh", "secp256k1_ec_pubkey_combine"}
    assert total == expected
