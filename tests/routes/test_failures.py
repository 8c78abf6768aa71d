"""Each way in which connecting fails is told apart from the others."""

import socket
import time
from types import SimpleNamespace

import pytest

from harness.routes import failure_of, play_out, seat_guests, start
from harness.strangers import credentials
from harness.taps import Server, Socks, saying
from skatnet.app import doctor
from skatnet.app.internet import Internet
from skatnet.base.errors import Failure
from skatnet.net.link import dial
from skatnet.net.link.address import Address
from skatnet.net.link.proxy import connector
from skatnet.net.link.trouble import ConnectFailure, Trouble
from skatnet.net.relay import requests as relay_protocol
from skatnet.net.relay.transit import InviteRelay
from skatnet.net.routes.ladder import Ladder
from skatnet.protocol import GREETING, VERSION

ONION = "a" * 56 + ".onion"
WEB_SERVER = b"HTTP/1.1 400 Bad Request\r\n\r\n"


async def trouble_with(port, connect=dial.connect_directly, host="127.0.0.1"):
    with pytest.raises(ConnectFailure) as caught:
        await dial.Route(Address(host, port), connect, credentials()).dial()
    return caught.value.trouble


@pytest.fixture
def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def looked_up(monkeypatch):
    """The names that were asked of this machine's resolver, which knows none."""
    names, resolve = [], socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        if host == "127.0.0.1":
            return resolve(host, *arguments, **options)
        names.append(host)
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return names


def test_each_trouble_has_its_own_text_with_the_place_and_a_next_step():
    assert len(Trouble) == len(Trouble.__members__)
    for trouble in Trouble:
        text = str(ConnectFailure(trouble, "THERE", advice="Update it.", theirs=2, ours=1))
        assert "THERE" in text
        assert ". " in text


async def test_an_unknown_name(looked_up):
    assert await trouble_with(1, host="anna.invalid") is Trouble.NAME_NOT_FOUND


async def test_a_closed_port(closed_port):
    assert await trouble_with(closed_port) is Trouble.REFUSED
    assert await trouble_with(1, connector(f"socks5://127.0.0.1:{closed_port}")) is Trouble.NO_PROXY


async def test_silence(monkeypatch):
    monkeypatch.setattr(dial, "DIAL_TIME", 0.2)
    with Server(lambda caller: caller.makefile("rb").read()) as server:
        assert await trouble_with(server.port) is Trouble.NO_ANSWER


@pytest.mark.parametrize(
    ("words", "trouble"),
    [
        (WEB_SERVER, Trouble.NOT_SKATNET),
        (b"", Trouble.NOT_SKATNET),
        (b"skatnet %d\n" % (VERSION + 1), Trouble.OTHER_VERSION),
        (GREETING, Trouble.CUT_OFF),
        (GREETING + b"\0\0", Trouble.BUSY),
        (relay_protocol.ABOUT, Trouble.IS_RELAY),
        (relay_protocol.OLDER_RELAY, Trouble.IS_RELAY),
    ],
)
async def test_answers_in_place_of_a_table(words, trouble):
    with saying(words) as server:
        assert await trouble_with(server.port) is trouble


@pytest.mark.parametrize(
    ("words", "trouble"),
    [
        (WEB_SERVER, Trouble.NOT_RELAY),
        (GREETING, Trouble.NOT_RELAY),
        (b"", Trouble.NOT_RELAY),
        (relay_protocol.OLDER_RELAY, Trouble.RELAY_VERSION),
        (relay_protocol.FULL, Trouble.RELAY_FULL),
    ],
)
async def test_answers_in_place_of_a_relay(words, trouble):
    with saying(words) as server, pytest.raises(ConnectFailure) as caught:
        await InviteRelay(Address("127.0.0.1", server.port), dial.connect_directly).check()
    assert caught.value.trouble is trouble


@pytest.mark.parametrize("words", [WEB_SERVER, b"", b"\5", b"\5\xff"])
async def test_answers_in_place_of_a_proxy(words):
    with saying(words) as server:
        connect = connector(f"socks5://{server.address}")
        assert await trouble_with(1, connect) is Trouble.PROXY_REFUSES


@pytest.mark.parametrize(
    ("code", "trouble"),
    [
        (1, Trouble.NOT_FOUND_BY_PROXY),
        (2, Trouble.PROXY_REFUSES),
        (3, Trouble.UNREACHABLE),
        (4, Trouble.NOT_FOUND_BY_PROXY),
        (5, Trouble.REFUSED),
        (6, Trouble.NO_ANSWER),
    ],
)
async def test_a_proxy_is_asked_for_the_name_and_its_refusal_is_named(looked_up, code, trouble):
    with Socks("other.onion", None, failure=code) as proxy:
        assert await trouble_with(7, connector(proxy.url), ONION) is trouble
    assert (proxy.asked, looked_up) == ([(ONION, 7)], [])


async def test_an_onion_name_without_a_proxy_is_not_given_to_the_resolver(looked_up):
    assert await trouble_with(7, host=ONION) is Trouble.NEEDS_TOR
    assert not looked_up


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:9050", "http://me:secret@x", "socks5://[", "socks5://"]
)
def test_a_malformed_proxy_url_is_not_repeated(url):
    with pytest.raises(Failure, match=r"^--proxy takes a URL such as socks5://127.0.0.1:9050$"):
        connector(url)


def test_a_match_at_an_onion_address_and_who_is_turned_away(processes):
    anna = processes.host("--seats", 3, "--password", "null ouvert")
    with Socks(ONION, anna.expect("listening")["port"]) as proxy:
        flags = ("--proxy", proxy.url, "--password", "null ouvert")
        players = [anna, *seat_guests(processes, ONION, *flags)]
        assert "password" in failure_of(processes.join(anna, name="Doris"))
        assert "table is full" in failure_of(processes.run("join", ONION, *flags, name="Doris"))
        start(players)
        assert "under way" in failure_of(processes.run("join", ONION, *flags, name="Doris"))
        play_out(processes, players)
    assert set(proxy.asked) == {(ONION, 32120)}


def test_a_host_whose_relay_is_absent_is_told_and_prints_no_invite(processes, closed_port):
    anna = processes.host("--relay", f"127.0.0.1:{closed_port}")
    assert f"127.0.0.1:{closed_port} refused" in failure_of(anna)
    assert not anna.all("listening")


@pytest.mark.parametrize("words", [b"\5\0", b"\5\0\5\0\0\3"])
async def test_a_proxy_that_greets_and_then_hangs_up_has_not_found_the_host(words):
    """That is what ssh -D does."""
    with saying(words) as server:
        connect = connector(f"socks5://{server.address}")
        assert await trouble_with(1, connect) is Trouble.NOT_FOUND_BY_PROXY


async def test_a_proxy_gets_longer_than_a_direct_call(monkeypatch):
    monkeypatch.setattr(dial, "DIAL_TIME", 0.01)
    with Server(lambda caller: time.sleep(0.3)) as slow, Socks(ONION, slow.port) as proxy:
        ladder = Ladder(
            SimpleNamespace(identity=credentials().identity, name="Bruno"),
            "",
            connector(proxy.url),
        )
        with pytest.raises(ConnectFailure) as caught:
            await ladder.route(Address(ONION, 7)).dial()
    assert caught.value.trouble is Trouble.NOT_SKATNET


@pytest.mark.parametrize("when", ["in the lobby", "after the match"])
@pytest.mark.slow
def test_a_watcher_whose_table_closes_has_not_failed(processes, when):
    players = processes.table(3, start=when == "after the match")
    anna = players[0]
    if when == "after the match":
        anna.expect("match_start")
    doris = processes.join(anna, "--watch", name="Doris")
    doris.expect("lobby")
    if when == "after the match":
        processes.play(players)
        doris.expect("match_end")
    anna.close_input()
    assert (doris.status(), doris.all("error")) == (0, [])


@pytest.mark.parametrize(
    ("system", "named"),
    [("win32", ("Allow an app", "Private")), ("darwin", ("Privacy & Security, Local Network",))],
)
async def test_the_doctor_names_the_settings_that_it_cannot_test(monkeypatch, system, named):
    monkeypatch.setattr(doctor, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(doctor, "home_interfaces", list)
    monkeypatch.setattr(doctor, "TABLE_PORT", 0)
    (check,) = [each async for each in doctor.checks(Internet(), None) if each.what == "firewall"]
    assert check.ok is None
    assert all(each in check.remark.text for each in named)
