"""skatnet itself in a phone's tab, behind `skatnet relay --site`."""

import json
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from filelock import FileLock

import skatnet
from harness.browser import why_no_browser
from harness.processes import PATIENCE, Processes, agreed_end
from harness.tablet import Tablet, new_phone
from skatnet.store.identities import read_identity
from tools.site.__main__ import site_files, with_lists, write
from tools.site.pinned import CACHE, made_once

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
SCRIPT = "text/javascript"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One for all workers. It is built before the browser's namespace cuts pip and npm off."""
    if reason := why_no_browser() or (not shutil.which("npm") and "it needs Node"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        return made_once(shared / "site", lambda folder: write(site_files(), folder))


class Round:
    """A relay with the site, and a phone."""

    def __init__(self, processes, browser, folder):
        self.processes, self.folder, self.port = processes, folder, 0
        self.start_relay()
        self.address = f"http://127.0.0.1:{self.port}/"
        self.phone = new_phone(browser, PATIENCE)

    def start_relay(self):
        flags = "--site", self.folder, "--bind", "127.0.0.1", "--port", self.port
        self.relay = self.processes.run("relay", *flags)
        self.port = self.relay.expect("listening")["port"]

    def open_table(self, *flags):
        """Anna hosts, and Bruno has joined. Returns them, and the link."""
        transit = "--transit", f"127.0.0.1:{self.port}"
        anna = self.processes.host(*transit, *flags)
        words = anna.expect("listening")["words"]
        bruno = self.processes.run("join", words, *transit, name="Bruno")
        bruno.expect("lobby")
        return anna, bruno, f"{self.address}#{words}"

    def tap(self, link=None, **options):
        return Tablet(self.phone, link or self.address, **options)


@pytest.fixture
def round_(site, browser, forks_beside, tmp_path):
    shutil.copytree(site, tmp_path / "site")
    with Processes(tmp_path, forks_beside) as processes:
        made = Round(processes, browser, tmp_path / "site")
        yield made
        made.phone.close()


def play(tab, others, until):
    """Bruno declares a Grand in the first deal, and the tab in the second. The third is passed."""

    def choice_of(player):
        legal, declares = player.turn["legal"], player is others[1] and not player.all("result")
        wanted = ("18", "y", "GH", "p") if declares else ("p",)
        return next((move for move in wanted if move in legal), legal[0])

    def is_due(page):
        return (page["turn"] and tab.allows("move")) or page["stage"] == "result"

    while tab.until(lambda page: until() or is_due(page) or any(p.turn for p in others)):
        if until():
            return
        if is_due(tab.page):
            tab.decide(bids=len(others[0].all("result")) == 1)
        for player in (each for each in others if each.turn):
            player.move(choice_of(player))


def hand_and_trick(page):
    lying = [each["face"]["code"] for each in (page["trick"] or {"cards": []})["cards"]]
    return [held["face"]["code"] for held in page["hand"] if held], lying


def play_until_it_holds(count, tab, others):
    """And is to play one of them. Returns the hand and the trick."""

    def is_there():
        page = tab.page
        return page["turn"] and page["trick"] and len(hand_and_trick(page)[0]) == count

    play(tab, others, is_there)
    tab.until(lambda page: len(page["trick"]["cards"]) < 3)
    return hand_and_trick(tab.page)


def same_trick(tab, before):
    tab.until(lambda page: page["turn"] and hand_and_trick(page) == before)


def noted(tab, note):
    """The release that the offline copy has "in-use", or "ready"."""
    return tab.view.evaluate("async (note) => (await caches.match(note))?.text()", note)


def has_copy(tab):
    return tab.until(lambda _page: noted(tab, "in-use"))


def release_of(tab):
    return tab.view.locator('meta[name="release"]').get_attribute("content")


def publish_another(folder):
    release = json.loads((folder / "release.json").read_bytes())
    files = {
        path: (folder / path).read_bytes() for path in [*release["files"], "service-worker.js"]
    }
    files["index.html"] = files["index.html"].replace(release["id"].encode(), b"{release}")
    files["tab.css"] += b"/* newer */"
    write(with_lists(files), folder)
    return json.loads((folder / "release.json").read_bytes())["id"]


def test_a_phone_plays_a_match_and_comes_back_from_everything(round_):
    anna, bruno, link = round_.open_table("--seats", 3, "--cycles", 1)
    requested, others = [], [anna, bruno]
    round_.phone.on("request", requested.append)
    tab = round_.tap(link).at("entry")
    assert f"You trust whoever runs 127.0.0.1:{round_.port}" in tab.view.inner_text("main")
    tab.type("Clara").at("lobby")
    assert not [each.url for each in requested if each.resource_type == "xhr"], (
        "a seat needs a pack"
    )
    anna.send(command="start")
    first_release = has_copy(tab)

    # It is killed, and the site is updated meanwhile. The home screen's icon has no words.
    before, newer = play_until_it_holds(10, tab, others), publish_another(round_.folder)
    assert len(before[1]) == 2
    tab.kill()
    tab = round_.tap()
    same_trick(tab, before)
    tab.until(lambda _page: noted(tab, "ready") == newer)

    # The link is tapped again.
    before, older, tab = play_until_it_holds(7, tab, others), tab, round_.tap(link)
    assert "now open in another tab" in older.curtain()
    same_trick(tab, before)
    assert release_of(tab) == first_release

    # The network goes, and comes again.
    play_until_it_holds(5, tab, others)
    round_.relay.kill()
    round_.start_relay()
    play(tab, others, lambda: tab.page["stage"] == "final")
    assert agreed_end(others)["reason"] == "complete"

    tab.choose("exit").press('[data-offer="yes"]')
    tab.view.locator('[data-offer="records"]').wait_for()
    assert release_of(tab) == newer and tab.at("list").page["heading"] == ["Clara"]
    (transcript,) = tab.stored_files(round_.processes.folder / "Clara").glob("matches/*.skat")
    assert round_.processes.run("verify", transcript, ui=None).status() == 0
    verified = skatnet.verify(transcript)
    assert verified.head == skatnet.verify(anna.expect("match_end")["transcript"]).head
    assert (len(verified.records), "Clara" in verified.confirmed_by) == (3, True)
    tab.choose("records").choose("past").choose(f"replay {verified.match}")
    assert len(tab.until(lambda page: page["board"]["fortunes"])["chances"]) == 31
    tab.choose("exit").choose("back").choose("back").choose("course").choose("mistakes")
    tab.until(lambda _page: re.search("Find a better one|no unsolved mistake", tab.told()))
    addresses = [each.url.partition("#")[0] for each in requested]
    assert all(each.startswith(round_.address) for each in addresses)
    assert link.partition("#")[2] not in " ".join(addresses)


def test_with_no_network_it_plays_bots_teaches_and_keeps_a_list(round_):
    tab = round_.tap().at("entry").type("Anna").at("list")
    assert not any(map(tab.allows, ("host", "quit", "browser")))
    assert tab.faults_for_axe() == []
    has_copy(tab)
    tab.view.close()
    round_.relay.kill()

    tab.open().at("list").choose("play")
    while not (tab.at_a_decision() == "table" and tab.page["trick"]):
        tab.decide(bids=True)
    tab.choose("hint").until(lambda page: any(h and h["is_suggested"] for h in page["hand"]))
    tab.leave().choose("course").choose("lesson 1").until(lambda page: page["turn"])
    tab.leave().choose("back").choose("circle").at("list").choose("own").choose("old list")
    content = "Datum;Anna;Jürgen;Clara\n06.11.2026;48;;\n".encode("cp1252")
    file = {"name": "liste.csv", "mimeType": "text/csv", "buffer": content}
    tab.view.locator("input[type=file]").set_input_files(file)
    tab.until(lambda _page: "Jürgen" in tab.told())

    tab.open().at("list").choose("records")
    with tab.view.expect_download() as saving:
        tab.choose("backup")
    assert read_identity(saving.value.path()).name == "Anna"


def test_whatever_keeps_a_player_from_the_table_is_named_before_they_sit_down(round_):
    anna, _bruno, link = round_.open_table()
    tab = round_.tap(link.rpartition("-")[0]).at("entry").type("Clara")
    tab.until(lambda _page: "seven" in tab.told() and tab.allows("play"))
    assert "#" not in tab.view.url
    tab.type("127.0.0.2:32120").until(lambda _page: "A browser cannot reach" in tab.told())

    devtools, origin = round_.phone.new_cdp_session(tab.view), round_.address.rstrip("/")
    has_copy(tab)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    tab.type(link).until(lambda _page: "Make room on this device" in tab.told())
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})

    round_.relay.kill()
    tab.type(link).until(lambda _page: "cannot be reached. Check that you are online" in tab.told())
    assert all(len(each["players"]) < 3 for each in anna.all("lobby"))


@pytest.mark.parametrize(
    ("in_page", "in_worker", "told"),
    [
        ("delete Navigator.prototype.locks", "", "skatnet needs: Web Locks"),
        ("", "delete FileSystemFileHandle.prototype.createSyncAccessHandle", "createSyncAccess"),
        ("", "navigator.storage.getDirectory = async () => refused", "not let skatnet store"),
    ],
)
def test_a_browser_that_cannot_do_it_is_told_why(round_, in_page, in_worker, told):
    worker = f"{in_worker};{(round_.folder / 'worker.js').read_text()}"
    round_.phone.route("**/worker.js", lambda r: r.fulfill(body=worker, content_type=SCRIPT))
    assert told in round_.tap(before=in_page).curtain()


def test_plain_http_is_refused(round_):
    def serve(route):
        route.fulfill(path=round_.folder / (urlsplit(route.request.url).path[1:] or "index.html"))

    round_.phone.route("http://skat.example/**", serve)
    assert "plain http" in round_.tap("http://skat.example/").curtain()


def test_a_tab_that_does_not_let_go_keeps_the_other_from_starting(round_):
    """As one that is suspended does."""
    deaf = "navigator.locks.request = (_name, _options, run) => run()"
    first = round_.tap(before=deaf).at("entry")
    second = round_.tap()
    assert "does not let go" in second.curtain() and second.frames == []
    first.type("Anna").at("list")


def test_a_second_build_elsewhere_has_the_same_bytes(site, tmp_path):
    """From another folder, by another hash seed, and with skatnet's bytecode made anew."""
    for name in ("skatnet", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    (cache := tmp_path / "build/site").mkdir(parents=True)
    for name in ("downloads", "unpacked", "crypto"):
        (cache / name).symlink_to(CACHE / name)
    (cache / "bytecode").mkdir()
    for folder in (CACHE / "bytecode").iterdir():
        if b"skatnet/tab/main.pyc" not in (folder / "compiled").read_bytes():
            (cache / "bytecode" / folder.name).symlink_to(folder)
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "PYTHONPATH": ""}
    subprocess.run([sys.executable, "-m", "tools.site"], cwd=tmp_path, env=environment, check=True)
    sums = (tmp_path / "dist/site/SHA256SUMS").read_text()
    assert sums == (site / "SHA256SUMS").read_text()
    files = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    del files["SHA256SUMS"]
    listed = {name: digest for digest, name in map(str.split, sums.splitlines())}
    assert listed == {name: sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
