"""A unit of time that makes figures from different machines comparable."""

import statistics
import time
import timeit

from nacl import bindings as sodium

_BATCH = 1000


def multiplication_seconds(batches=5):
    """The CPU time of one libsodium variable-base multiplication, here and now."""
    scalar = sodium.crypto_core_ed25519_scalar_reduce(bytes(range(64)))
    point = sodium.crypto_scalarmult_ed25519_base_noclamp(scalar)
    times = timeit.repeat(
        lambda: sodium.crypto_scalarmult_ed25519_noclamp(scalar, point),
        timer=time.process_time,
        number=_BATCH,
        repeat=batches,
    )
    # The mean, because the CPU time that it measures is a sum over fast and slow moments too.
    return statistics.mean(times) / _BATCH
