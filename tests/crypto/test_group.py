import copy
import pickle

import pytest

from skatnet.crypto.edwards25519 import EDWARDS25519, EdwardsPoint
from skatnet.crypto.group import ProofError
from skatnet.crypto.hashing import LASTING, Context
from skatnet.crypto.secp256k1 import SECP256K1
from skatnet.protocol import DOMAIN

each_domain = pytest.mark.parametrize(
    "domain", [LASTING, DOMAIN], ids=["edwards25519", "secp256k1"]
)
P, Q = LASTING.card_points[0], DOMAIN.card_points[0]
FIELD = 2**255 - 19
ORDER_2 = EdwardsPoint((FIELD - 1).to_bytes(32, "little"))
ORDER_4 = EdwardsPoint(bytes(32))
OFF_CURVE = (2).to_bytes(32, "little")
OFF_SECP = b"\x02" + (5).to_bytes(32, "big")


@each_domain
def test_the_fixed_points_all_differ(domain):
    points = {domain.group.base, *domain.card_points, *domain.generators}
    assert len(points | {-point for point in points}) == 2 * 66


@each_domain
@pytest.mark.parametrize("kind", ["base", "other"])
def test_zero_and_the_identity_behave(domain, kind):
    group = domain.group
    point, zero, order = (
        group.base if kind == "base" else domain.card_points[0],
        group.identity,
        group.order,
    )
    assert (
        0 * point == order * point == point - point == 5 * zero == group.total([]) == -zero == zero
    )
    assert point + zero == zero + point == point - zero == (order + 1) * point == point
    assert -1 * point == zero - point == -point
    assert 3 * point == point + point + point == group.total([point, -point, zero, *[point] * 3])
    assert group.public_sum([(2, point), (0, point), (7, zero), (-2, point)]) == zero
    assert group.public_sum([]) == group.trusted(zero.data) == zero


@each_domain
def test_both_ways_to_multiply_agree_and_change_no_point(domain):
    points = [
        domain.group.base,
        *domain.card_points[:3],
        domain.group.trusted(domain.group.base.data),
    ]
    before = [point + point for point in points]
    terms = [(domain.scalar("test", index), point) for index, point in enumerate(points)]
    assert domain.group.public_sum(terms) == domain.group.total(k * point for k, point in terms)
    assert [point - -point for point in points] == before == pickle.loads(pickle.dumps(before))
    assert copy.deepcopy(before[0]) + points[0] == 3 * points[0]


@pytest.mark.parametrize(
    ("group", "data"),
    [
        *((EDWARDS25519, each.data) for each in (EDWARDS25519.identity, ORDER_2, ORDER_4)),
        *((EDWARDS25519, (P + each).data) for each in (ORDER_2, ORDER_4)),
        *((EDWARDS25519, each) for each in (OFF_CURVE, P.data[:31], P.data * 2, Q.data)),
        (EDWARDS25519, (FIELD + 1).to_bytes(32, "little")),
        *((SECP256K1, each) for each in (bytes(33), OFF_SECP, Q.data[1:], Q.data * 2, b"")),
        *((SECP256K1, bytes([first]) + Q.data[1:]) for first in (0, 1, 4, 5, 6, 7, 0x82)),
        (SECP256K1, b"\x02" + (2**256 - 2**32 - 977 + 1).to_bytes(32, "big")),
    ],
)
def test_only_members_of_the_group_pass(group, data):
    assert group.require_points(group.base.data, 1) == [group.base]
    with pytest.raises(ProofError):
        group.require_points(data, 1)


def test_multiplying_a_bad_point_is_not_taken_for_the_identity():
    with pytest.raises(RuntimeError):
        5 * EdwardsPoint(OFF_CURVE)
    with pytest.raises(RuntimeError):
        5 * SECP256K1.trusted(OFF_SECP)


@each_domain
def test_a_scalar_has_one_encoding(domain):
    group = domain.group
    assert group.require_scalars(group.pack_scalars([0, -1]), 2) == [0, group.order - 1]
    for data in group.order.to_bytes(32, "little"), bytes(31), bytes(64):
        with pytest.raises(ProofError):
            group.require_scalars(data, 1)


def test_fields_cannot_run_into_each_other():
    assert (
        len(
            {
                LASTING.digest("a", b"bc"),
                LASTING.digest("ab", b"c"),
                LASTING.digest("a", b"b", b"c"),
            }
        )
        == 3
    )


def test_permutations_are_uniform():
    context = Context(LASTING, bytes(32), 1, 0, bytes(32))
    drawn = [tuple(context.permutation("test", 4, index)) for index in range(2400)]
    counts = [drawn.count(order) for order in set(drawn)]
    assert len(counts) == 24
    assert sum((count - 100) ** 2 / 100 for count in counts) < 49.7  # χ², 23 degrees, p = 0.001
