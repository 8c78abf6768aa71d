"""Release 2 and this one meet, and the players are told who must update."""

import pytest

from harness.releases import NoHistory, extract_release
from harness.routes import failure_of, host_at, join_at


@pytest.fixture(scope="module")
def release_2(tmp_path_factory):
    try:
        return extract_release(2, tmp_path_factory.mktemp("release"))
    except NoHistory as reason:
        pytest.skip(str(reason))


def by_list_and_by_address(network, processes, home, **options):
    sofa = network.beside(home)
    guests = [
        join_at(sofa, processes, "Bruno", **options),
        join_at(sofa, processes, "Clara", home.address, **options),
    ]
    for guest in guests:
        yield failure_of(guest)
        assert guest.expect("error")["code"] == "other_version"


def test_a_guest_is_told_that_the_host_must_update(network, processes, release_2):
    anna = host_at(home := network.home(), processes, installation=release_2)
    for message in by_list_and_by_address(network, processes, home):
        assert message.startswith("The host has an older skatnet, and must update")
    assert len(anna.all("lobby")) == 1


def test_an_older_guest_finds_the_table_and_both_are_told(network, processes, release_2):
    anna = host_at(home := network.home(), processes, "--open")
    for message in by_list_and_by_address(network, processes, home, installation=release_2):
        assert "speaks version 3" in message and "older one should update" in message
    assert [each["code"] for each in anna.all("notice")] == ["older_caller"]
    assert len(anna.all("lobby")) == 1
