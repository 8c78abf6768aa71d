"""A key is never replaced without a word."""

import shutil
from pathlib import Path

import pytest

RELEASE_1 = Path(__file__).parents[1] / "fixtures" / "release-1" / "Anna"


def notices(process):
    """Those of a table that opens and is closed again."""
    process.expect("lobby")
    process.send(command="quit")
    assert process.status() == 0
    return {notice["code"]: notice["message"] for notice in process.all("notice")}


def keep_only(trace, home):
    home.mkdir()
    (shutil.copytree if (RELEASE_1 / trace).is_dir() else shutil.copy)(
        RELEASE_1 / trace, home / trace
    )


@pytest.mark.parametrize("trace", ["preferences.json", "acquaintances.json", "journals", "matches"])
def test_any_trace_of_the_name_brings_a_notice(processes, trace):
    keep_only(trace, processes.folder / "home")
    told = notices(processes.host("--new", name="anna", home="home"))["key_replaced"]
    assert "new key" in told and "ratings" in told and "identity --restore" in told
    assert "key_replaced" not in notices(processes.host(name="Zora", home="home"))


def test_it_is_repeated_until_the_backup_is_restored_as_told(processes):
    keep_only("acquaintances.json", processes.folder / "Anna")
    notices(processes.host())
    (new,) = processes.folder.glob("Anna/identities/*.json")
    assert str(new) in notices(processes.host())["key_replaced"]
    backup = RELEASE_1 / "identities" / new.name
    restore = "identity", "--restore", backup, "--replace"
    assert processes.run(*restore, home="Anna", ui=None).status() == 0
    assert not notices(processes.host())


def test_a_first_key_brings_none_even_after_a_failed_start(processes):
    assert processes.run("join", "a..b", name="Anna").status() == 1
    assert not notices(processes.host())
    assert processes.host(name=None, home="Anna").expect("lobby")["you"] == "Anna"


def test_an_unfinished_match_asks_for_its_key(processes):
    first = processes.run("play", name="Anna")
    first.expect("deal")
    notices(first)
    shutil.rmtree(processes.folder / "Anna" / "identities")
    assert processes.run("play", name="Anna").expect("error")["code"] == "missing_identity"
    assert "key_replaced" in notices(processes.run("play", "--new", name="Anna"))
