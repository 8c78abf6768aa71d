"""A re-encrypting shuffle, and the proof that it keeps the same cards without showing their order.

Terelius and Wikström, "Proofs of restricted shuffles" (2010), in the letters of
protocol/05-hidden-cards.md. The shuffler commits to the permutation as a matrix, in the points C.
Hashing these gives a weight u_j for each input, and v is u in the shuffled order. One set of
`Equations` then shows three things:

- the matrix is a permutation (the sum of the C, and the chain F, which shows Π v_i = Π u_j);
- v is u, moved by that matrix;
- the outputs weighted by v are a re-encryption of the inputs weighted by u.

Comparing plain sums would let a cheat move value from one ciphertext to another, and so would
weights that were known before the C were fixed. Checking the shuffle only after the deal would be
too late: a shuffler who had copied a ciphertext could by then have read another player's card.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from .elgamal import Ciphertext, pack_ciphertexts, paired
from .group import Group, Point, Sum, pack_points
from .hashing import Context, RandomBytes
from .sigma import Equations, Term

# Where each secret stands in the proof; the v_i follow, and then the s_i.
_ALPHA, _BETA, _GAMMA, _DELTA, _FIRST_V = range(5)


def shuffled(
    group: Group,
    inputs: Sequence[Ciphertext],
    key: Point,
    permutation: Sequence[int],
    randomisers: Sequence[int],
) -> tuple[Ciphertext, ...]:
    sums = []
    for source, rho in zip(permutation, randomisers, strict=True):
        a, b = inputs[source]
        sums += [[(1, a), (rho, group.base)], [(1, b), (rho, key)]]
    return paired(group.secret_sums(sums))


@dataclass(frozen=True)
class ShuffleClaim:
    """The claim that `outputs` hold the same cards as `inputs`."""

    context: Context
    key: Point
    inputs: Sequence[Ciphertext]
    outputs: Sequence[Ciphertext]

    def prove(
        self, permutation: Sequence[int], randomisers: Sequence[int], random: RandomBytes
    ) -> bytes:
        n, group, generators = len(self.inputs), self.context.group, self.context.domain.generators
        secret = group.pack_scalars([*permutation, *randomisers])
        blinders = self.context.scalars("blinders", 2 * n, *self._public, secret, random(32))
        r, s = blinders[:n], blinders[n:]

        columns = [[(blinder, group.base)] for blinder in r]
        for source, h_i in zip(permutation, generators[1 : n + 1], strict=True):
            columns[source].append((1, h_i))
        c = group.secret_sums(columns)
        u = self.weights(c)
        v = [u[source] for source in permutation]
        f, beta = [generators[0]], 0
        for s_i, v_i in zip(s, v, strict=True):
            f += group.secret_sums([[(s_i, group.base), (v_i, f[-1])]])
            beta = (s_i + v_i * beta) % group.order

        secrets = [sum(r), beta, _dot(u, r), -_dot(v, randomisers), *v, *s]
        return pack_points([*c, *f[1:]]) + self.claim(c, f[1:]).prove(secrets, random)

    def verify(self, proof: bytes) -> None:
        n, group = len(self.inputs), self.context.group
        size = 2 * n * group.point_size
        points = group.require_points(proof[:size], 2 * n)
        c, f = points[:n], points[n:]
        self.claim(c, f).verify(self.left_sides(c, f), proof[size:])

    def weights(self, c: Sequence[Point]) -> list[int]:
        return self.context.scalars("shuffle weights", len(c), *self._public, pack_points(c))

    def left_sides(self, c: Sequence[Point], f: Sequence[Point]) -> list[Point]:
        u, group, generators = self.weights(c), self.context.group, self.context.domain.generators
        sums: list[Sum] = [
            [(1, each) for each in c] + [(-1, group.total(generators[1 : len(c) + 1]))],
            [(1, f[-1]), (-prod(u), generators[0])],
            zip(u, c, strict=True),
            zip(u, [each.a for each in self.inputs], strict=True),
            zip(u, [each.b for each in self.inputs], strict=True),
        ]
        return [*group.public_sums(sums), *f]

    def claim(self, c: Sequence[Point], f: Sequence[Point]) -> Equations:
        n, g, generators = len(c), self.context.group.base, self.context.domain.generators
        v, s = range(_FIRST_V, _FIRST_V + n), range(_FIRST_V + n, _FIRST_V + 2 * n)
        previous = [generators[0], *f]
        equations: list[list[Term]] = [
            [(_ALPHA, g)],
            [(_BETA, g)],
            [(_GAMMA, g), *zip(v, generators[1 : n + 1], strict=True)],
            [(_DELTA, g), *zip(v, [each.a for each in self.outputs], strict=True)],
            [(_DELTA, self.key), *zip(v, [each.b for each in self.outputs], strict=True)],
            *([(s[i], g), (v[i], previous[i])] for i in range(n)),
        ]
        public = (*self._public, pack_points(c), pack_points(f))
        return Equations("shuffle proof", self.context, public, equations)

    @cached_property
    def _public(self) -> tuple[bytes, ...]:
        return self.key.data, pack_ciphertexts(self.inputs), pack_ciphertexts(self.outputs)


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))
