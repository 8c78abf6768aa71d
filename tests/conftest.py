import os

import pytest

from harness.namespaces import Network, why_not

# As the command line does. Beside other workers, numpy's spare threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def network():
    if reason := why_not():
        pytest.skip(reason)
    with Network() as made:
        yield made
