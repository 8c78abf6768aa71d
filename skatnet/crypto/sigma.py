"""The one proof behind all others: knowledge of scalars w with Y_k = Σ w_m·P_km for every k.

It is Schnorr's proof for several equations at once. The prover puts a random nonce n_m in the
place of each secret, and gets T_k = Σ n_m·P_km. A hash of the T_k is the challenge h, and the
answers are z_m = n_m + h·w_m. Only h and the z_m are sent: the verifier recovers
T_k = Σ z_m·P_km − h·Y_k, and checks that these hash to h. A secret has one answer however many
equations it is in, which is what ties the equations together.

Hashing only the T_k would not do. A cheat could pick a Y after seeing h, or reuse a proof
elsewhere, so the hash also covers the label, the public values and the entry's context.
Nonces straight from the random source would give the secrets away if that source ever repeated
itself, so they are hashed from the secrets and the claim as well as from fresh bytes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .group import Point, ProofError, ProofFault, pack_points
from .hashing import Context, RandomBytes

Term = tuple[int, Point]
"""The index m of a secret, and the point P that it multiplies."""


@dataclass(frozen=True, slots=True)
class Equations:
    """The right sides of the equations. Only a verifier needs the left sides Y."""

    label: str
    context: Context
    public: tuple[bytes, ...]
    """Values that fix every Y and every P. A prover could fit a missing one to the challenge."""
    equations: Sequence[Sequence[Term]]

    def evaluate(self, scalars: Sequence[int]) -> Sequence[Point]:
        """The scalars may be secret."""
        sums = ([(scalars[m], point) for m, point in terms] for terms in self.equations)
        return self.context.group.secret_sums(sums)

    def challenge(self, commitments: Sequence[Point]) -> int:
        return self.context.scalar(self.label, *self.public, pack_points(commitments))

    def nonces(self, secrets: Sequence[int], fresh: bytes) -> list[int]:
        """One for each secret. Equal nonces would verify, and give the secrets away."""
        fields = (*self.public, self.context.group.pack_scalars(secrets), fresh)
        return self.context.scalars("nonces", len(secrets), self.label, *fields)

    def prove(self, secrets: Sequence[int], random: RandomBytes) -> bytes:
        nonces = self.nonces(secrets, random(32))
        h = self.challenge(self.evaluate(nonces))
        return self.context.group.pack_scalars(
            [h, *(n + h * w for n, w in zip(nonces, secrets, strict=True))]
        )

    def verify(self, left_sides: Sequence[Point], proof: bytes) -> None:
        secret_count = 1 + max([m for terms in self.equations for m, _ in terms])
        group = self.context.group
        h, *z = group.require_scalars(proof, 1 + secret_count)
        commitments = group.public_sums(
            [(-h, y)] + [(z[m], point) for m, point in terms]
            for terms, y in zip(self.equations, left_sides, strict=True)
        )
        if self.challenge(commitments) != h:
            name = self.label.upper().replace(" ", "_")
            raise ProofError(ProofFault.__members__.get(name, ProofFault.OTHER_PROOF))
