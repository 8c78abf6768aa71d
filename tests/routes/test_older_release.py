"""Release 2 and this one meet, and the players are told who must update."""

import pytest

from harness.releases import NoHistory, extract_release
from harness.routes import failure_of, host_at, join_at, start_relay
from skatnet.net.routes.invite import Invite, parse_target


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


@pytest.mark.slow
def test_a_guest_is_told_that_the_host_must_update(network, processes, release_2):
    anna = host_at(home := network.home(), processes, installation=release_2)
    for message in by_list_and_by_address(network, processes, home):
        assert message.startswith("The host has an older skatnet, and must update")
    assert len(anna.all("lobby")) == 1


@pytest.mark.slow
def test_an_older_guest_finds_the_table_and_both_are_told(network, processes, release_2):
    anna = host_at(home := network.home(), processes, "--open")
    for message in by_list_and_by_address(network, processes, home, installation=release_2):
        assert "speaks version 3" in message and "older one should update" in message
    assert [each["code"] for each in anna.all("notice")] == ["older_caller"]
    assert len(anna.all("lobby")) == 1


@pytest.mark.slow
def test_an_older_relay_is_named_and_an_older_host_is_told_at_a_new_one(
    network, processes, release_2
):
    with network.alone():
        older = processes.run("relay", "--port", 0, installation=release_2)
        place = f"127.0.0.1:{older.expect('listening')['port']}"
        invite = Invite.of_host(parse_target(place), bytes(32), bytes(32))
        anna = processes.host("--transit", place)
        turned_away = [
            processes.host("--relay", place, name="Bruno"),
            processes.run("join", invite, name="Clara"),
            processes.run("join", anna.expect("listening")["words"], "--transit", place),
        ]
        newer = f"127.0.0.1:{start_relay(processes)[1]}"
        doris = processes.host("--relay", newer, name="Doris", installation=release_2)
        assert "Update the older one" in failure_of(doris)
        for each in turned_away:
            assert "must update" in failure_of(each)
            assert each.expect("error")["code"] == "relay_version"
    assert "must update" in anna.expect("notice", code="retrying")["message"]
    assert len(anna.all("notice")) <= 2, "it is not said again at each try"
