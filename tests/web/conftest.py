import os
from contextlib import ExitStack

import pytest

from harness.bare_tab import BareTab
from harness.browser import address_of, chromium, why_no_browser
from harness.namespaces import Network, why_not


@pytest.fixture
def bare_tab():
    """Opens one, given an address or the process that prints it."""
    with ExitStack() as tabs:
        yield lambda to: tabs.enter_context(BareTab(to if isinstance(to, str) else address_of(to)))


@pytest.fixture(scope="module")
def browser(forks):
    """Where there are namespaces, it and all that the module starts can reach only loopback.

    It asks for `forks` so that those of the whole session are not made in there.
    """
    if reason := why_no_browser():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with ExitStack() as stack:
        if not why_not():
            stack.enter_context(stack.enter_context(Network()).alone())
        yield stack.enter_context(chromium())
