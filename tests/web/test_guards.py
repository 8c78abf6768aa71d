"""Only the player's own page gets anything from `skatnet web`, or changes anything in it."""

import json
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from harness.bare_tab import BareTab, fetch, texts
from harness.browser import address_of
from harness.processes import Processes
from skatnet.ui.web.choices import MAX_FILES, MAX_MESSAGE, MAX_VALUE, store_files
from skatnet.ui.web.server import MAX_TABS, PAGE

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
LIST = b"Date,Anna,Bruno,Clara\n2026-11-06,48,,\n"


@pytest.fixture(scope="module")
def address(tmp_path_factory, forks):
    """Of a start menu that the tests share. It must outlive them all without a complaint."""
    with Processes(tmp_path_factory.mktemp("menu"), forks) as processes:
        menu = processes.run("web", "--no-browser", ui=None)
        with BareTab(address_of(menu)) as tab:
            tab.enter("Anna").at("list")
        yield tab.address
        with BareTab(tab.address) as tab:
            to_the_start(tab).choose("quit")
        assert (menu.status(), menu.errors[1:]) == (0, [])


@pytest.fixture
def tab(address, bare_tab):
    return to_the_start(bare_tab(address))


def to_the_start(tab):
    while not any(each["id"] == "quit" for each in tab.at("list", "entry", "text").page["offers"]):
        tab.choose("back")
    return tab


def assert_nothing_has_changed(tab):
    """Messages are taken in order, so this one's step is still good only if none has counted."""
    count = len(tab.frames)
    assert tab.attempt("settings") and tab.page["heading"] == ["Settings"]
    assert len(tab.frames) == count + 1


def test_a_wrong_token_host_or_origin_gets_nothing(address):
    own, port, token = urlsplit(address).netloc, urlsplit(address).port, address.split("/")[3]
    good = {"Origin": f"http://{own}"}
    hosts = [f"skat.example:{port}", f"127.0.0.1.example:{port}", "127.0.0.1", [], [own, own]]
    origins = ["http://skat.example", "null", "", f"https://{own}", f"http://127.0.0.1:{port + 1}"]
    origins += [f"http://localhost:{port}", [good["Origin"], "http://skat.example"]]
    tokens = ["", token[:-1], token + "x", token.swapcase(), "%C3%A4", f"x/{token}", f"?{token}"]
    wrong = [(each, good) for each in tokens]
    wrong += [(token, {"Host": each, "Origin": f"http://{each}"}) for each in hosts]
    wrong += [(token, good | {"Host": each}) for each in hosts]
    wrong += [(token, {"Origin": each}) for each in origins]
    for path, headers, status in (("", {}, 200), ("main.js", {}, 200), ("socket", UPGRADE, 101)):
        assert fetch(address, path, **headers, **good).status == status
        for given, more in wrong:
            response = fetch(address, f"/{given}/{path}", **headers, **more)
            assert (response.status, response.body) == (403, b""), (path, given, more)
            assert token not in str(response.headers)
    assert fetch(address, "socket", **UPGRADE).status == 403


def test_no_path_leads_out_of_the_page(address):
    odd = ["../server.py", "%2e%2e/server.py", "..%2fserver.py", "..\\server.py", "../page/main.js"]
    odd += ["style/../main.js", "./main.js", "style", "style/", "main.js%00", "socket/", "document"]
    odd += [f"{urlsplit(address).path}/{(PAGE / 'main.js').as_uri()[7:]}"]
    for path in odd:
        response = fetch(address, path)
        assert (response.status, response.body) == (404, b""), path


def test_each_file_comes_with_a_policy_that_allows_nothing_from_elsewhere(address):
    files = [path for path in PAGE.rglob("*") if path.is_file()]
    assert len(files) > 10
    for path in files:
        response = fetch(address, path.relative_to(PAGE).as_posix())
        assert response.body == path.read_bytes(), path
        rules = [rule.split() for rule in response.headers["Content-Security-Policy"].split(";")]
        assert ["default-src", "'self'"] in rules and ["frame-ancestors", "'none'"] in rules
        sources = {source for _name, *each in rules for source in each}
        assert sources == {"'self'", "'none'", f"ws://{urlsplit(address).netloc}"}
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert "Set-Cookie" not in response.headers


def test_a_browser_keeps_no_page_that_would_stay_blank_once_skatnet_has_stopped(address):
    assert fetch(address).headers["Cache-Control"] == "no-store"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_menu_listens_on_loopback_only(processes):
    menu = processes.run("web", "--no-browser", ui=None)
    port, proc = urlsplit(address_of(menu)).port, Path(f"/proc/{menu.popen.pid}")
    assert fetch(address_of(menu)).status == 200
    own = set()
    for each in (proc / "fd").iterdir():
        with suppress(FileNotFoundError):
            own.add(str(each.readlink()))
    tables = [path for path in (proc / "net").iterdir() if path.name[:3] in ("tcp", "udp")]
    rows = [line.split() for path in tables for line in path.read_text().splitlines()[1:]]
    (loopback,) = struct.unpack("=I", socket.inet_aton("127.0.0.1"))
    assert {row[1] for row in rows if f"socket:[{row[9]}]" in own} == {f"{loopback:08X}:{port:04X}"}


def test_a_message_that_the_page_would_not_send_changes_nothing(tab):
    good = json.loads(tab.message("records"))
    faults = [{"step": str(tab.step)}, {"step": None}, {"step": tab.step + 0.0}, {"offer": ["a"]}]
    faults += [{"step": tab.step - 1}, {"step": tab.step + 1}, {"step": -1}, {"value": None}]
    faults += [{"value": "x" * (MAX_VALUE + 1)}, {"value": "\ud800"}, {"files": "ab"}]
    faults += [{"files": [each]} for each in ("ab", ["a"], ["a", "?"], ["a", "ä"], [1, ""], {})]
    faults += [{"files": [["a", ""]] * (MAX_FILES + 1)}]
    messages = [json.dumps(good | fault) for fault in faults]
    messages += ["", "{", "null", "[]", "{}", "9" * 5000, "[" * 100_000, '{"a":' * 100_000]
    for message in (*messages, json.dumps(good).encode(), b"\xff\x00"):
        tab.socket.send(message)
    assert_nothing_has_changed(tab)


def test_an_unknown_offer_changes_nothing_but_the_tab_is_not_left_waiting(tab):
    page = tab.page
    for offer in ("browser", "move:CJ", "", "yes", "x" * 10_000):
        assert not tab.attempt(offer)
        assert tab.page == page


def test_an_oversized_message_ends_only_its_own_link(tab, bare_tab):
    other = bare_tab(tab.address)
    with pytest.raises(ConnectionClosed):
        other.socket.send(tab.message("records").ljust(MAX_MESSAGE + 1))
        other.read()
    assert_nothing_has_changed(tab)


def test_two_tabs_that_choose_at_one_step_make_one_choice(tab, bare_tab):
    other, sound = bare_tab(tab.address), tab.frames[-1]["has_sound"]
    switch = tab.message("prefer", "sound")
    for each in (tab, other, tab, other):
        each.socket.send(switch)
    other.read()
    assert other.attempt("records")
    tab.until(lambda page: page["heading"] == ["Records"])
    assert tab.attempt("back")
    assert [frame["has_sound"] for frame in tab.frames[-3:]] == [not sound] * 3


def test_one_tab_too_many_takes_the_place_of_the_oldest(processes, bare_tab):
    menu = processes.run("web", "--no-browser", ui=None)
    oldest, *others = [bare_tab(menu) for _tab in range(MAX_TABS + 1)]
    with pytest.raises(ConnectionClosed):
        oldest.read()
    others[-1].enter("Anna")
    assert [each.at("list").page["heading"] for each in others] == [["Anna"]] * MAX_TABS


def test_a_path_that_is_typed_in_place_of_an_upload_is_not_read(tab, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(LIST)
    tab.choose("records").choose("import").enter(str(path))
    assert (tab.page["heading"], tab.page["matters"]) == (["Records"], [])


def test_an_upload_is_read_whatever_its_name(tab):
    tab.choose("circle").choose("own").choose("old list")
    tab.choose("answer", files=[("../../ <b>\x00'\ud800\\.csv", LIST)])
    assert "48" in texts(tab.at("text").page, "lines")


def test_uploads_stay_in_their_folder_and_apart(tmp_path):
    names = ["../up", "/root.csv", "C:\\a.csv", "..", ".", "", "con", "a\x00b", "\ud800", "ü" * 999]
    files = tuple((name, b"%d" % number) for number, name in enumerate([*names, "same", "same"]))
    (private := tmp_path / "a" / "b").mkdir(parents=True)
    folder = store_files(files, private)
    stored = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent for path in stored} == {folder} and folder.parent == private
    assert sorted(path.read_bytes() for path in stored) == sorted(content for _n, content in files)
