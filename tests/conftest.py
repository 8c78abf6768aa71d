import os

import pytest

from harness.namespaces import Network, why_not
from skatnet.language.i18n import Reader

# As the command line does. Beside other workers, numpy's spare threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Otherwise each of many hundred processes might compile skatnet anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def own_reader():
    """So that no test leaves its language to the next."""
    with Reader().reading():
        yield


@pytest.fixture
def network():
    if reason := why_not():
        pytest.skip(reason)
    with Network() as made:
        yield made
