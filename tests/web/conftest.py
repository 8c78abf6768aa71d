import os
from contextlib import ExitStack

import pytest

from harness.bare_tab import BareTab
from harness.browser import DESKTOP, Tab, address_of, chromium, why_no_browser
from harness.forks import Forks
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


@pytest.fixture(scope="module")
def forks_beside(browser):
    """Those of the session are in another namespace."""
    with Forks() as warm:
        yield warm


@pytest.fixture
def open_tab(browser):
    tabs = []

    def open_tab(process, device=DESKTOP):
        tabs.append(Tab(browser, address_of(process), device))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
        assert tab.faults == []
