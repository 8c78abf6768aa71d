import pytest

from harness.terminal import NO_PTY, Terminals
from skatnet.language.i18n import set_language
from skatnet.language.terms import use_german_suits


@pytest.fixture
def terminals(tmp_path):
    if NO_PTY:
        pytest.skip(NO_PTY)
    with Terminals(tmp_path) as started:
        yield started


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")
    use_german_suits(False)
