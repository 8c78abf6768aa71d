import os
import signal

import pytest

from harness.forks import Forks
from harness.namespaces import Network, why_not
from harness.processes import Processes
from skatnet.language.i18n import Reader

# As the command line does. Beside other workers, numpy's spare threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Otherwise each of many hundred processes might compile skatnet anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background job ignores Ctrl-C, and would pass that on to the tests that press it.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run only the tests that are marked slow")


def _has_chosen(config):
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    return has_paths or config.option.keyword or config.option.markexpr


def pytest_terminal_summary(terminalreporter, config):
    if not (config.option.slow or _has_chosen(config)):
        terminalreporter.line(
            "Left out: the slow tests, and with them all that need Chromium. "
            "`python run.py test --slow` runs them."
        )


def pytest_collection_modifyitems(config, items):
    """Slow tests are left out, unless they are asked for: by --slow, a path, -k or -m."""
    if not config.option.slow and _has_chosen(config):
        return
    chosen, left_out = [], []
    for item in items:
        is_slow = item.get_closest_marker("slow") is not None
        (chosen if is_slow == config.option.slow else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = chosen


@pytest.fixture(autouse=True, scope="session")
def own_documents(tmp_path_factory):
    """So that what the menu saves does not land among the developer's files."""
    os.environ["XDG_DOCUMENTS_DIR"] = str(tmp_path_factory.mktemp("documents"))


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


@pytest.fixture(scope="session")
def forks():
    with Forks() as warm:
        yield warm


@pytest.fixture
def processes(tmp_path, forks):
    with Processes(tmp_path, forks) as started:
        yield started
