import pytest
from nacl.exceptions import CryptoError

from skatnet.crypto.constants import CARD_POINTS, GENERATORS
from skatnet.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    ProofError,
    pack_scalars,
    require_points,
    require_scalars,
    total,
)
from skatnet.crypto.hashing import Context
from skatnet.protocol import VERSION_1

P = CARD_POINTS[0]
FIELD = 2**255 - 19
ORDER_2 = Point((FIELD - 1).to_bytes(32, "little"))
ORDER_4 = Point(bytes(32))
OFF_CURVE = (2).to_bytes(32, "little")


def test_the_constants_are_what_their_labels_hash_to():
    assert [VERSION_1.domain.point("card", card) for card in range(32)] == CARD_POINTS
    assert [VERSION_1.domain.point("generator", index) for index in range(33)] == GENERATORS
    assert len({G, *CARD_POINTS, *GENERATORS}) == 66


@pytest.mark.parametrize("point", [G, P], ids=["base", "other"])
def test_zero_and_the_identity_behave(point):
    assert 0 * point == ORDER * point == point - point == 5 * IDENTITY == total([]) == IDENTITY
    assert point + IDENTITY == IDENTITY + point == point - IDENTITY == (ORDER + 1) * point == point
    assert -1 * point == IDENTITY - point
    assert 3 * point == point + point + point


@pytest.mark.parametrize(
    "data",
    [
        IDENTITY.data,
        ORDER_2.data,
        ORDER_4.data,
        (P + ORDER_2).data,
        (P + ORDER_4).data,
        (FIELD + 1).to_bytes(32, "little"),
        OFF_CURVE,
        P.data[:31],
        P.data * 2,
    ],
    ids=bytes.hex,
)
def test_only_members_of_the_group_pass(data):
    assert require_points(P.data, 1) == [P]
    with pytest.raises(ProofError):
        require_points(data, 1)


def test_multiplying_a_bad_point_is_not_taken_for_the_identity():
    with pytest.raises(CryptoError):
        5 * Point(OFF_CURVE)


def test_a_scalar_has_one_encoding():
    assert require_scalars(pack_scalars([0, -1]), 2) == [0, ORDER - 1]
    for data in ORDER.to_bytes(32, "little"), bytes(31), bytes(64):
        with pytest.raises(ProofError):
            require_scalars(data, 1)


def test_fields_cannot_run_into_each_other():
    assert (
        len(
            {
                VERSION_1.domain.digest("a", b"bc"),
                VERSION_1.domain.digest("ab", b"c"),
                VERSION_1.domain.digest("a", b"b", b"c"),
            }
        )
        == 3
    )


def test_permutations_are_uniform():
    context = Context(VERSION_1.domain, bytes(32), 1, 0, bytes(32))
    drawn = [tuple(context.permutation("test", 4, index)) for index in range(2400)]
    counts = [drawn.count(order) for order in set(drawn)]
    assert len(counts) == 24
    assert sum((count - 100) ** 2 / 100 for count in counts) < 49.7  # χ², 23 degrees, p = 0.001
