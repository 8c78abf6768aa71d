"""The host's link for tablets, in the browser's lobby."""

import io

import pytest
import zxingcpp

from harness.browser import Tab, address_of
from harness.processes import Processes
from harness.routes import start_relay
from skatnet.store.preferences import preferences


@pytest.mark.slow
def test_it_can_be_copied_and_its_code_read_without_scrolling(browser, tmp_path):
    from PIL import Image  # it comes with the extra `browser`

    with Processes(tmp_path) as processes:
        _relay, port = start_relay(processes)
        preferences(tmp_path / "Anna").update({"site": f"skat.example 127.0.0.1:{port}"})
        tab = Tab(browser, address_of(processes.host("--no-browser", ui="web"))).at("lobby")
        tab.choose("site").choose("yes").until(lambda page: page["qr"])
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tab.view.screenshot())))
        shown = tab.view.locator(".to-copy", has_text="https://skat.example/#")
        assert code.text == shown.locator("code").inner_text()
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        shown.locator("button").click()
        shown.get_by_text("Copied").wait_for()
        assert tab.view.evaluate("navigator.clipboard.readText()") == code.text
        assert tab.faults_for_axe() == tab.faults == []
