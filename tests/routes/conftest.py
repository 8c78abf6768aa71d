import pytest

from harness.namespaces import Network, why_not
from harness.processes import Processes


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture
def network():
    if reason := why_not():
        pytest.skip(reason)
    with Network() as made:
        yield made
