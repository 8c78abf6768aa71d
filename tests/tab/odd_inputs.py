"""Seeded inputs on the edges of what is valid, and what this platform's back end answers.

The odd points and signatures are made with plain numbers, so they depend on no back end.
"""

import hashlib
import random

from spake2.groups import expand_arbitrary_element_seed, expand_password

from skatnet.crypto.backend import backend
from skatnet.crypto.secp256k1 import SECP256K1

P, Q = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P)
SECP_FIELD, SECP_ORDER = 2**256 - 2**32 - 977, SECP256K1.order


def add(one, other):
    (x1, y1), (x2, y2) = one, other
    t = D * x1 * x2 * y1 * y2 % P
    inverse = pow(1 - t * t, -1, P)
    return (x1 * y2 + x2 * y1) * (1 - t) * inverse % P, (y1 * y2 + x1 * x2) * (1 + t) * inverse % P


def times(k, point):
    total = 0, 1
    for bit in f"{k:b}":
        total = add(add(total, total), point) if bit == "1" else add(total, total)
    return total


def decoded(text):
    sign, y = divmod(int.from_bytes(bytes.fromhex(text), "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    x = x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P
    return x if x & 1 == sign else P - x, y


def little(number):
    return number.to_bytes(32, "little")


def encoded(point):
    return little(point[1] | (point[0] & 1) << 255)


G = decoded("58" + "66" * 31)
ORDER_8 = decoded("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
SMALL = [times(k, ORDER_8) for k in range(8)]
NOT_CANONICAL = [little(y | sign << 255) for y in (1, P - 1, *range(P, 2**255)) for sign in (0, 1)]


def spoilt(chance, data):
    index = chance.randrange(len(data))
    flipped = data[:index] + bytes([data[index] ^ 1 << chance.randrange(8)]) + data[index + 1 :]
    return [data, flipped, data[:-1], data + b"\0", b""]


def signatures(chance):
    """Key and R each with a part of small order, R without any other part, and S too large."""
    secret, nonce = chance.randrange(Q), chance.randrange(Q)
    key, commitment = times(secret, G), times(nonce, G)
    odd_rs = [(nonce, encoded(add(commitment, each))) for each in SMALL]
    odd_rs += [(0, each) for each in (*map(encoded, SMALL), *NOT_CANONICAL[:8])]
    for a in (encoded(add(key, each)) for each in SMALL):
        for r, big_r in odd_rs:
            message = chance.randbytes(32)
            k = int.from_bytes(hashlib.sha512(big_r + a + message).digest(), "little")
            s = (r + k * secret) % Q
            for each in s, s + Q, s + 8 * Q, s ^ 1:
                yield a, message, big_r + little(each)
    pair = backend.signing_pair(chance.randbytes(32))
    for message in map(chance.randbytes, range(0, 300, 7)):
        signature = backend.sign(pair, message)
        yield from ((pair[32:], message, each) for each in spoilt(chance, signature))
        yield from ((each, message, signature) for each in spoilt(chance, pair[32:]))


def edwards_calls(chance):
    good = times(chance.randrange(Q), G)
    points = [encoded(each) for small in SMALL for each in (small, add(good, small))]
    points += NOT_CANONICAL + [chance.randbytes(32) for _ in range(100)]
    scalars = [little(each) for each in (0, 1, Q - 1, Q, 2**255, 2**256 - 1)]
    for point in points:
        scalar = chance.choice([*scalars, chance.randbytes(32)])
        yield "edwards_is_point", point
        yield "x25519_key_of", point
        yield "edwards_add", point, chance.choice(points)
        yield "edwards_sub", point, chance.choice(points)
        yield "edwards_times", scalar, point
        yield "edwards_times", chance.randbytes(32), point
        yield "edwards_times_base", scalar
        yield "x25519_base", scalar
    montgomery = [little((1 + y) * pow(1 - y, P - 2, P) % P) for _x, y in SMALL]
    for key in points + montgomery:
        yield "x25519", chance.randbytes(32), key
    for _ in range(10):
        yield "signing_pair", (secret := chance.randbytes(32))
        yield "x25519_secret_of", backend.signing_pair(secret)
    for case in signatures(chance):
        yield "is_signed", *case


def sealed(key, nonce, text, associated):
    return backend.encrypt(backend.cipher_key(key), nonce, text, associated)


def opened(key, nonce, text, associated):
    return backend.decrypt(backend.cipher_key(key), nonce, text, associated)


def symmetric_calls(chance):
    for size in *range(0, 140, 4), 1, 60_000:
        key, nonce, text, associated = map(chance.randbytes, (32, 12, size, size % 35))
        yield "sealed", key, nonce, text, associated
        for each in spoilt(chance, sealed(key, nonce, text, associated)):
            yield "opened", key, nonce, each, associated
            yield "opened", key, nonce, each, associated + b"\0"
    for size in 0, 6, 200:
        yield "argon2id", chance.randbytes(size), chance.randbytes(16), 2, 1 << 16
    for size in 1, 32, 33, 48, 400:
        yield "expand_password", chance.randbytes(size), size
        yield "expand_arbitrary_element_seed", chance.randbytes(size), size


def is_secp_point(data):
    return SECP256K1.member(data) is not None


def secp_sums(terms):
    terms = [(k, SECP256K1.trusted(point) if point else SECP256K1.base) for k, point in terms]
    (secret,) = SECP256K1.secret_sums([terms])
    assert SECP256K1.public_sum(terms) == secret
    return secret.data


def secp_calls(chance):
    xs = [*range(8), *range(SECP_FIELD - 4, SECP_FIELD + 8), SECP_ORDER, 2**256 - 1]
    xs += [chance.getrandbits(256) for _ in range(60)]
    forms = [bytes([first]) + x.to_bytes(32, "big") for x in xs for first in (0, 2, 3, 4, 6, 130)]
    for form in forms:
        yield from (("is_secp_point", each) for each in spoilt(chance, form))
    # Few points and odd scalars, so that terms meet, double and cancel. b"" stands for G.
    points = [b"", SECP256K1.base.data, bytes(33), *list(filter(is_secp_point, forms))[:16]]
    odd = [0, 1, -1, 2, -2, SECP_ORDER, SECP_ORDER - 1, SECP_ORDER + 1, 2**128, SECP_ORDER // 2]
    for count in [0, 39, 40, 41, 81, 130] + [1, 2, 3, 5] * 40:
        scalars = [*odd, *(chance.getrandbits(256) for _ in range(1 + count // 2))]
        terms = [(chance.choice(scalars), chance.choice(points)) for _ in range(count)]
        yield "secp_sums", terms
        yield "secp_sums", terms + [(-k, point) for k, point in terms]
        yield "secp_sums", terms + terms


def answers(seed):
    """[function, arguments, result], the last two as text."""
    chance, found = random.Random(seed), []
    here = (
        sealed,
        opened,
        is_secp_point,
        secp_sums,
        expand_password,
        expand_arbitrary_element_seed,
    )
    functions = vars(backend) | {each.__name__: each for each in here}
    for name, *arguments in (*edwards_calls(chance), *symmetric_calls(chance), *secp_calls(chance)):
        try:
            result = repr(functions[name](*arguments))
        except RuntimeError:
            result = "refused"
        found.append([name, repr(arguments), result])
    return found
