"""The host's link and its QR code, on the full screen, in plain mode and in the settings."""

from dataclasses import replace

import pytest

from harness import table as tables
from harness.circles import Company, key
from harness.qr import read_qr
from harness.routes import start_relay
from harness.terminal import NO_PTY, Terminals
from skatnet.app import commands
from skatnet.app.internet import Internet, own_site
from skatnet.app.links import TabletSite
from skatnet.app.news import TableOpen
from skatnet.language.i18n import set_language
from skatnet.present.wording.circle import tell_matter
from skatnet.records.circle.matters import matters_in
from skatnet.ui.full.screens.screen import draw_screen
from tests.present.test_menu import Player
from tests.ui.sitters import Sitter, Typist

WORDS = "-".join(["flamingo"] * 7)
SITE = TabletSite.read("skat.example")
ELSEWHERE = TabletSite.read("stammtisch.pages.example/skat/ skat.example")
LONGEST = TabletSite.read(f"a.example/{'a' * 82} {'b' * 46}.example")


def opened(site, relay=None):
    internet = Internet((relay or site.relay,), agreed=True)
    return TableOpen(1, (), True, words=WORDS, is_announced=True, internet=internet, site=site)


def scanned(lines):
    """As on a dark terminal, where a block is light."""
    halves = [[each in blocks for each in line] for line in lines for blocks in ("█▀", "█▄")]
    return read_qr(halves)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("site", "size"), [(SITE, (80, 24)), (ELSEWHERE, (80, 24)), (LONGEST, (100, 32))]
)
def test_the_lobby_shows_the_link_and_a_key_its_code(language, site, size):
    set_language(language)
    anna = Sitter(tables.Table(3), size=size).take(opened(site))
    assert site.link(WORDS) in "".join(line.strip() for line in anna.text.splitlines())
    assert "Passwor" in anna.text.title() and "START" in anna.text
    assert scanned(anna.press("p").text.splitlines()) == site.link(WORDS)
    assert "START" in anna.press("esc").text


@pytest.mark.parametrize("width", [80, 160])
def test_a_link_that_is_broken_over_two_lines_says_so(width):
    text = Sitter(tables.Table(3), size=(width, 24)).take(opened(ELSEWHERE)).text
    assert (ELSEWHERE.link(WORDS) in text, "widen" in text) == (width > 80, width == 80)


def test_a_code_that_cannot_be_drawn_whole_is_not_drawn():
    anna = Sitter(tables.Table(3)).take(opened(LONGEST)).press("p")
    assert "make this window larger" in anna.text and "█" not in anna.text
    in_ascii = draw_screen(anna.state, 120, 50, unicode=False).text()
    assert "cannot draw the code" in in_ascii and "https://a.example/" in in_ascii


def test_plain_mode_prints_the_code_only_if_asked():
    anna = Typist(tables.Table(3))
    anna.interface.tell(opened(SITE))
    assert f"    {SITE.link(WORDS)}" in anna.lines and not any("█" in each for each in anna.lines)
    anna.interface.take_line("qr")
    assert scanned(anna.lines) == SITE.link(WORDS)


def test_at_another_relay_there_is_no_link_until_the_host_agrees():
    anna = Sitter(tables.Table(3)).take(opened(SITE, TabletSite.read("other.example").relay))
    assert "https://" not in anna.text and not anna.page.qr and "Press p." in anna.text
    anna.press("p")
    assert "relay skat.example:32121" in anna.page.question.text
    assert "beside other.example:32121" in anna.page.question.text
    assert not anna.press("n").controls.others
    assert anna.press("p y").controls.others == [commands.UseInternet(True, SITE)]


def test_the_settings_ask_before_they_use_a_sites_relay(tmp_path):
    anna = Player(tmp_path).type("Anna").pick("settings", "site").type("http://skat.example")
    assert "must begin with https://" in anna.told
    anna.type(ELSEWHERE.link(WORDS)).pick("no")
    assert (own_site(tmp_path), Internet.chosen(tmp_path).in_use) == (None, ())
    anna.pick("site").type(ELSEWHERE.link(WORDS)).pick("yes")
    assert (anna.note("site"), anna.note("internet")) == (ELSEWHERE.address, "on")
    assert Internet.chosen(tmp_path).in_use == (ELSEWHERE.relay,)
    assert "flamingo" not in (tmp_path / "preferences.json").read_text()
    assert anna.pick("site").type("").note("site") == "-"


@pytest.mark.parametrize(
    ("site", "told"),
    [
        (
            str(ELSEWHERE),
            "with the relay skat.example:32121. The rest stays. Whoever runs https://",
        ),
        ("javascript:alert(1)\x1b[2J", "Stammtisch: no site for tablets. The rest stays."),
    ],
    ids=["a site", "nonsense"],
)
def test_a_circles_members_are_told_which_site_they_sign_for(site, told):
    company = Company()
    company.write(replace(company.circle.roll.terms, site=site), "Bruno")
    (matter,) = matters_in(company.book, key("Anna"), [])
    assert told in tell_matter(matter)


@pytest.mark.slow
@pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)
def test_in_a_terminal_the_code_brings_its_own_black_and_white(tmp_path):
    """So it does not matter whether the terminal is dark or light."""
    with Terminals(tmp_path) as terminals:
        site = f"http://127.0.0.1:{start_relay(terminals)[1]}/"
        anna = terminals.open("host", "--bind", "127.0.0.1", "--port", "0", "--site", site)
        anna.expect("p shows")
        anna.press("p")
        anna.expect("Esc close")
        cells = [[anna.screen.buffer[y][x] for x in range(80)] for y in range(23)]
    halves = ("█▀", "█▄")
    colours = [[c.fg if c.data in ink else c.bg for c in row] for row in cells for ink in halves]
    for light in ({"ffffff"}, {"ffffff", "default"}):
        assert read_qr([[each in light for each in row] for row in colours]).startswith(site)
