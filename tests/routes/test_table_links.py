"""A site for tablets: its address, the settings that name it, and joining by a link to it."""

import pytest

from harness.processes import PATIENCE
from harness.routes import seat_guests, start, start_relay
from skatnet.app.going_on import current_matches, request_to_go_on
from skatnet.app.internet import PUBLIC_RELAY, Internet, name_site, own_site
from skatnet.app.links import TabletSite, site_in, words_in
from skatnet.base.errors import Failure
from skatnet.net.link.address import Address
from skatnet.net.link.ports import open_port
from skatnet.net.routes.words import Words
from skatnet.store.preferences import preferences

WORDS = str(Words((1, 2, 3, 4, 5, 6)))
SITE, RELAY = TabletSite.read("skat.example"), Address("skat.example", 32121)


@pytest.mark.parametrize(
    ("typed", "link", "relay"),
    [
        ("Skat.Example", "https://skat.example/#W", "skat.example:32121"),
        (" https://skät.example:8443/Skat/?a=1 ", "https://xn--skt-rla.example:8443/Skat/#W", None),
        ("http://localhost:4000", "http://localhost:4000/#W", "localhost:4000"),
        ("a.example/s/ b.example", "https://a.example/s/#W/b.example:32121", "b.example:32121"),
        ("a.example a.example:32121", "https://a.example/#W", "a.example:32121"),
        ("a.example [2001:db8::7]:9", "https://a.example/#W/%5B2001:db8::7%5D:9", None),
        (f"https://a.example/#{WORDS}/b.example:9", "https://a.example/#W/b.example:9", None),
    ],
)
def test_a_site_survives_its_link_and_being_stored(typed, link, relay):
    site = TabletSite.read(typed)
    assert site.link("W") == link and relay in (None, str(site.relay))
    assert TabletSite.stored(str(site)) == site_in(site.link(WORDS)) == site
    assert "alibi" not in str(site)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("http://skat.example/", "site_not_https"),
        ("http://localhost.example/", "site_not_https"),
        ("https://skat.example/" + "a" * 100, "site_too_long"),
        (f"skat.example {'a' * 60}.example", "site_too_long"),
        ("skat.example relay.example:99999", "bad_port"),
        ("skat.example is our site", "not_an_address"),
        *(
            (each, "not_a_site")
            for each in (
                *("", "javascript:alert(1)", "ftp://skat.example/", "https://", "https://[::1"),
                *("https://skat.example@other.example/", "https://skat.example:0/", "https://a..b"),
                *("https://skat.example/<b>", "https://skat.example/\x1b[2J", "https://a.b/\nc"),
                *("https://skat.example/\u202e", "https://skat.example\\@b/", "https://a.b/\ud800"),
            )
        ),
    ],
    ids=ascii,
)
def test_what_is_no_site_is_refused_with_the_cause(typed, code):
    with pytest.raises(Failure) as refusal:
        TabletSite.read(typed)
    assert refusal.value.code == code and str(refusal.value).isprintable()
    assert TabletSite.stored(typed) is None


@pytest.mark.parametrize(
    "pasted",
    [
        f"#{WORDS}",
        f"{WORDS}/relay.example:9",
        f"https://hotel.example/golf/#{WORDS.replace('-', '%2D')}",
        f"See https://maps.example/#map and <https://skat.example/#{WORDS}/relay.example:9>.",
    ],
)
def test_the_words_are_read_from_the_fragment_alone(pasted):
    assert words_in(pasted) == WORDS


@pytest.mark.parametrize(
    "text",
    ["", "host.example/invite", f"https://maps.example/#map {WORDS}", "https://a.example/#x"],
)
def test_another_link_names_no_relay(text):
    assert (words_in(text), site_in(text)) == (text, None)


def test_naming_a_site_is_a_yes_to_its_relay_and_to_no_public_one(tmp_path):
    assert name_site(tmp_path, SITE).in_use == Internet.chosen(tmp_path).in_use == (RELAY,)
    moved = TabletSite.read("new.example")
    assert name_site(tmp_path, moved).in_use == (moved.relay,) and own_site(tmp_path) == moved
    assert name_site(tmp_path, None).in_use == (moved.relay,) and own_site(tmp_path) is None


def test_the_relays_that_were_in_use_stay(tmp_path):
    Internet().answered(tmp_path, agreed=True)
    assert name_site(tmp_path, SITE).in_use == (RELAY, PUBLIC_RELAY)
    assert name_site(tmp_path, None).in_use == (PUBLIC_RELAY,)
    Internet().answered(tmp_path, agreed=False)
    assert name_site(tmp_path, None).in_use == ()
    assert Internet.chosen(tmp_path).also_at(RELAY).in_use == (RELAY,)


def command(processes, *arguments, status=0):
    done = processes.run(*arguments, home="Anna", ui=None)
    assert done.status() == status, done.report()
    return "\n".join(done.lines + done.errors)


@pytest.mark.slow
def test_the_command_names_a_site_warns_of_another_relay_and_forgets(processes):
    told = command(processes, "internet", "on", "--site", "skat.example")
    assert "uses the relay skat.example:32121." in told and "link to https://skat.example/" in told
    assert "Tablets get no link" in command(processes, "internet", "on", "--transit", "b.example")
    assert "https://" in command(processes, "internet", "--site", "http://a.example", status=2)
    assert "only with on" in command(processes, "internet", "off", "--site", "a.example", status=2)
    assert own_site(processes.folder / "Anna") == SITE
    assert "skat.example" not in command(processes, "internet", "--no-site")


def host_by_words(processes, *flags, **options):
    return processes.host("--no-direct", *flags, **options)


@pytest.mark.slow
def test_computers_that_join_by_the_link_meet_at_the_sites_relay(processes):
    _relay, port = start_relay(processes)
    site = "--site", "https://skat.example/", "--transit", f"127.0.0.1:{port}"
    anna = host_by_words(processes, *site)
    opened = anna.expect("listening")
    assert opened["link"] == f"https://skat.example/#{opened['words']}/127.0.0.1:{port}"
    guests = seat_guests(processes, f"Come! {opened['link']}.", "--no-direct")
    guests[0].expect("notice", code="site_not_kept")
    start([anna, *guests])
    guests[0].kill()
    folder = processes.folder / "Bruno"
    again = request_to_go_on(folder, current_matches(folder)[0], None)
    assert again.links.transits == (Address("127.0.0.1", port),)
    assert Internet.chosen(folder).in_use == ()


@pytest.mark.slow
def test_a_host_is_told_that_the_link_is_dead_while_the_relay_is_down(processes):
    relay, port = start_relay(processes)
    relay.kill()
    host_by_words(processes, "--site", f"http://127.0.0.1:{port}").expect(
        "notice", code="link_is_dead"
    )


@pytest.mark.slow
def test_a_circles_relay_is_called_only_after_the_hosts_yes(processes):
    with open_port("127.0.0.1", 0) as relay:
        address = f"127.0.0.1:{relay.getsockname()[1]}"
        preferences(processes.folder / "Anna").update({"name": "Anna", "site": "own.example"})
        command(processes, "circle", "new", "Stammtisch", "Bruno", "Clara")
        command(processes, "circle", "terms", "--site", "skat.example", "--transit", address)
        command(processes, "circle", "terms", "--stake", "1")
        assert f"https://skat.example/ {address}" in command(processes, "circle")

        anna = host_by_words(processes, "--circle", "Stammtisch", ui="plain")
        anna.expect_line("To agree to that, type tablets.")
        anna.type("tablets")
        anna.expect_line(f"wait at the relay {address}.")
        relay.setblocking(False)
        with pytest.raises(BlockingIOError):
            relay.accept()
        anna.type("yes")
        assert anna.expect_line("https://skat.example/#").endswith(address)
        relay.settimeout(PATIENCE)
        with relay.accept()[0] as call:
            assert call.recv(13) == b"please relay "
    assert list(map(str, Internet.chosen(processes.folder / "Anna").in_use)) == [address]
    command(processes, "circle", "terms", "--no-site")
    assert "skat.example" not in command(processes, "circle")
