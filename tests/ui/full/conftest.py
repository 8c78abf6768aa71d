import pytest

from harness.terminal import NO_PTY, Terminals


@pytest.fixture
def terminals(tmp_path):
    if NO_PTY:
        pytest.skip(NO_PTY)
    with Terminals(tmp_path) as started:
        yield started
