"""Release 1 and today's code at one table, and what each makes of the other's files."""

from tests.release.installations import assert_same_objects, objects, printed
from tests.release.tables import complete_end, declaring, seat, transcript_of


def assert_verifies(installation, player, end, folder):
    (verdict,) = objects(printed(installation, folder, "verify", "--json", transcript_of(player)))
    expected = {key: end[key] for key in ("head", "reason", "scores", "winners")}
    assert_same_objects([verdict], [{"valid": True, "ranked": True, "notes": [], **expected}])


def test_release_1_hosts_todays_guests(processes, old, new, tmp_path):
    players = anna, bruno, _clara = seat(processes, [old, new, new])
    processes.play(players, declaring("s G", "NOH"))
    end = complete_end(players, reference=anna)
    assert bruno.all("skat") and bruno.all("open")
    assert (bruno.expect("match_start")["protocol"], bruno.expect("lobby")["older"]) == (
        1,
        ["Anna"],
    )
    assert_verifies(old, bruno, end, tmp_path / "stranger")
    assert_verifies(new, anna, end, tmp_path / "stranger")

    home = tmp_path / "Anna"
    assert (home / "index.sqlite").is_file()
    commands = [("history", "--json"), ("ranking", "--json")]
    before = [objects(printed(old, home, *command)) for command in commands]
    for command, release_1 in zip(commands, before, strict=True):
        assert_same_objects(objects(printed(new, home, *command)), release_1)


def test_todays_host_seats_both_versions_behind_a_password(processes, old, new, tmp_path):
    players = seat(processes, [new, old, new, old], "--password", "Grün sticht")
    anna, bruno, clara, _doris = players
    for player in anna, clara:
        player.expect("lobby", protocol=1, older=["Bruno", "Doris"])
    for speaker in players:
        speaker.expect("match_start")
        speaker.send(chat=f"Schöne Grüße von {speaker.name} ♣")
        for player in players:
            player.expect("chat", player=speaker.name, text=f"Schöne Grüße von {speaker.name} ♣")
    processes.play(players, declaring("s H", "s N"))
    end = complete_end(players, reference=bruno)
    assert bruno.all("skat") and clara.all("skat")  # each version has declared
    assert_verifies(old, anna, end, tmp_path / "stranger")
    assert_verifies(new, bruno, end, tmp_path / "stranger")


def test_todays_guest_gives_release_1_the_password(processes, old, new):
    anna = processes.host("--password", "Grün sticht", installation=old)
    wrong = processes.join(anna, "--password", "Grün", name="Clara", installation=new)
    assert wrong.status() == 1
    bruno = processes.join(anna, "--password", "Grün sticht", name="Bruno", installation=new)
    assert bruno.expect("lobby")["players"] == ["Anna", "Bruno"]


def test_a_setting_of_version_2_tells_release_1_to_update(processes, old, new):
    anna = processes.host("--no-hints", installation=new)
    bruno = processes.join(anna, name="Bruno", installation=old)
    assert bruno.status() == 1 and "version" in bruno.expect("error")["message"]
    anna.send(command="settings", hints=True)
    anna.expect("lobby", 2)
    processes.join(anna, name="Bruno", installation=old).expect("lobby")
    anna.send(command="settings", hints=False)
    anna.expect("error", code="older_player")
