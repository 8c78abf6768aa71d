"""Addresses and invites, as they arrive from a chat."""

import string

import pytest

from skatnet.base.errors import Failure
from skatnet.net.link.address import Address, split_password
from skatnet.net.routes.interfaces import Reach, choose_addresses
from skatnet.net.routes.invite import Invite, parse_target

RELAYS = [Address("relay.example", 32121), Address("192.0.2.7", 443), Address("2001:db8::7", 9)]
INVITES = [Invite.of_host(relay, bytes(32)) for relay in RELAYS]
WRAPPINGS = [
    "{}",
    "  {}\r\n",
    '"{}"',
    "'{}'",
    "„{}“",
    "<{}>",
    "\ufeff\u200e{}\u00a0",
    "skatnet join {}",
    "Skatnet Join {}.",
    '$ skatnet  join "{}"',
    "`skatnet join {}`",
    "python -m skatnet join {}",
    "skatnet.exe join {}",
    "on this computer:\n  skatnet join {}",
    "skatnet join {} --password PASSWORD",
]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_what_comes_along_with_a_paste_is_ignored(wrapping):
    for target in RELAYS + INVITES:
        assert parse_target(wrapping.format(target)) == target


@pytest.mark.parametrize(
    ("line", "password"),
    [
        ("skatnet join {}", ""),
        ("skatnet join {} --password", ""),
        ("skatnet join {} --password sesame", "sesame"),
        ("{} --password=sesame\u200e\r\nSee you!", "sesame"),
        ("{} —password sesame.", "sesame."),
        ("{} --password open  sesame --name Anna", "open  sesame"),
        ("{} --password we join sesame", "we join sesame"),
        ('skatnet join "{}" --password " open --sesame" --new', " open --sesame"),
        ("{} --password='it's sesame'", "it's sesame"),
        ("{} --password „open sesame“.", "open sesame"),
        ("{} --password sesame'", "sesame'"),
        ("{} --password <sesame", "<sesame"),
        ("`skatnet join {} --password sesame`", "sesame"),
        ('"skatnet join {} --password "open sesame""', "open sesame"),
        ('"{}" --password "sesame"', "sesame"),
        ("skatnet join --password sesame {}", "sesame"),
        ("skatnet join --password 'open sesame' {}", "open sesame"),
    ],
)
def test_a_pasted_password_is_found_and_never_repeated(line, password):
    for target in RELAYS + INVITES:
        text = line.format(target)
        assert (parse_target(text), split_password(text)[1]) == (target, password)
    for wrong in ("a..b", "192.0.2.7:0"):
        with pytest.raises(Failure) as caught:
            parse_target(line.format(wrong))
        assert "sesame" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.0.2.7", "192.0.2.7", 32120),
        ("192.0.2.7 : 80", "192.0.2.7", 80),
        ("192.0.2.1 80", "192.0.2.1", 80),
        ("Anna.Example", "anna.example", 32120),
        ("bücher.example:5", "bücher.example", 5),
        ("http://anna.example:5/", "anna.example", 5),
        ("2001:db8::7", "2001:db8::7", 32120),
        ("2001:db8::7 80", "2001:db8::7", 80),
        ("[2001:db8::7]", "2001:db8::7", 32120),
        ("[fe80::1%Eth0]:5", "fe80::1%Eth0", 5),
        ("a" * 56 + ".onion", "a" * 56 + ".onion", 32120),
    ],
)
def test_forms_of_an_address(text, host, port):
    assert parse_target(text) == Address(host, port)


@pytest.mark.parametrize(
    "text",
    ["", "192.168.1", "192.168.1.256", "[2001:db8::7", "a..b", "\x1b[2J", "\udcff", "::1%a..b"],
)
def test_what_is_no_address(text):
    with pytest.raises(Failure, match="is not an address") as caught:
        parse_target(text)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("port", ["", "0", "65536", "-1", "http", "٣"])
def test_what_is_no_port(port):
    with pytest.raises(Failure, match="from 1 to 65535"):
        parse_target(f"192.0.2.7:{port}")


@pytest.mark.parametrize("invite", INVITES, ids=str)
class TestInvite:
    def test_survives_capitals_and_a_line_break_anywhere(self, invite):
        text = str(invite)
        assert parse_target(text.upper()) == invite
        for at in range(len(text)):
            assert parse_target(f"{text[:at]}\n {text[at:]}") == invite

    def test_cut_off_anywhere_in_its_code(self, invite):
        text = str(invite)
        for end in range(text.index("/") + 2, len(text)):
            with pytest.raises(Failure, match="invite is cut off"):
                parse_target(text[:end])

    def test_without_its_beginning(self, invite):
        text = str(invite)
        for begin in range(1, text.index("/") + 12):
            with pytest.raises(Failure, match=r"invite (lacks its beginning|is mistyped)"):
                parse_target(text[begin:])

    def test_with_any_one_character_wrong_missing_or_too_many(self, invite):
        text = str(invite)
        for at in range(len(text)):
            before, after = text[:at], text[at + 1 :]
            typed = {before + after}
            for key in string.ascii_lowercase + string.digits + ".:-_/ü":
                typed |= {before + key + after, before + key + text[at:]}
            for wrong in typed - {text}:
                try:
                    assert parse_target(wrong) == invite, wrong  # stray punctuation does no harm
                except Failure as failure:
                    assert str(failure).startswith("The invite "), wrong


FOUND = [
    ("lo", "127.0.0.1"),
    ("eth0", "fe80::1"),
    ("eth0", "2a00::1"),
    ("eth0", "2a00::2"),
    ("eth1", "11.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("utun3", "100.100.1.2"),
    ("wlan0", "192.168.1.20"),
]


def test_the_lines_are_labelled_and_the_likeliest_comes_first():
    assert [(reach, str(each)) for reach, each in choose_addresses(FOUND, "::", 7, ipv6=True)] == [
        (Reach.LOCAL_NETWORK, "192.168.1.20:7"),
        (Reach.VPN, "100.100.1.2:7"),
        (Reach.PUBLIC, "11.0.0.1:7"),
        (Reach.PUBLIC_IPV6, "[2a00::1]:7"),
        (Reach.THIS_MACHINE, "127.0.0.1:7"),
    ]


def test_only_addresses_that_are_served_get_a_line():
    assert Reach.PUBLIC_IPV6 not in dict(choose_addresses(FOUND, "0.0.0.0", 7, ipv6=False))
    bound = choose_addresses(FOUND, "100.100.1.2", 7, ipv6=False)
    assert bound == [(Reach.VPN, Address("100.100.1.2", 7))]
