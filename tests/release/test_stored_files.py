"""Data folders that releases wrote, and what they printed about them. These tests need no git."""

import hashlib
import json
import os
import shutil
import struct
import zlib

import msgpack
import pytest

import skatnet
from harness.processes import NAMES
from harness.releases import CHECKOUT
from tests.release.installations import assert_same_objects, objects, printed
from tests.release.tables import assert_resumes, complete_end

STORED = CHECKOUT / "tests" / "fixtures" / "release-1"
STORED_2 = STORED.with_name("release-2")
INDEXED_AT = 1_800_000_000
"""The transcripts' modification time in the index, which ignores a row with another."""


def expected(file):
    return (STORED / "printed" / file).read_text(encoding="utf-8")


def restore(folder, name, *parts, stored=STORED):
    """Copies are new files, so a journal counts as recent."""
    for part in parts:
        paths = list((stored / name).glob(part))
        assert paths
        for path in paths:
            target = folder / name / path.relative_to(stored / name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    return folder / name


def assert_same_history_and_ranking(new, home):
    rows = [row | {"transcript": str(home / row["transcript"])} for row in history()]
    assert_same_objects(objects(printed(new, home, "history", "--json")), rows)
    ranking = objects(expected("ranking.jsonl"))
    assert_same_objects(objects(printed(new, home, "ranking", "--json")), ranking)


def history():
    return objects(expected("history.jsonl"))


@pytest.mark.parametrize("index", [0, 1], ids=["three", "four"])
@pytest.mark.slow
def test_a_played_out_match_verifies(new, tmp_path, index):
    path = STORED / "Anna" / history()[index]["transcript"]
    verdict = objects(expected("verify.jsonl"))[index]
    assert_same_objects(objects(printed(new, tmp_path, "verify", "--json", path)), [verdict])

    verified = skatnet.verify(path)
    for key in ("match", "reason", "ranked", "scores", "head"):
        assert getattr(verified, key) == verdict[key]
    assert list(verified.winners) == verdict["winners"]
    records = [
        line for line in expected("export.sgf").splitlines() if verdict["match"][:16] in line
    ]
    assert list(verified.records) == records


def test_an_archive_with_its_index_reads_the_same(new, tmp_path):
    home = restore(tmp_path, "Anna", "identities/*", "matches/*", "index.sqlite")
    for path in home.glob("matches/*"):
        os.utime(path, (INDEXED_AT, INDEXED_AT))
    assert_same_history_and_ranking(new, home)
    assert printed(new, home, "export") == expected("export.sgf")
    assert printed(new, home, "export", "--csv") == expected("export.csv")


@pytest.mark.slow
def test_imported_transcripts_give_the_same_history_and_ranking(new, tmp_path):
    printed(new, tmp_path, "import", STORED / "Anna" / "matches")
    assert_same_history_and_ranking(new, tmp_path)


def test_the_preferences_apply(processes, new, tmp_path):
    home = restore(tmp_path, "Anna", "preferences.json")

    def scored(*flags):
        return printed(new, home, "score", STORED / "printed" / "export.sgf", *flags)

    remembered = scored()
    assert remembered == scored("--lang", "de", "--suits", "german")
    assert remembered not in (scored("--lang", "en"), scored("--suits", "french"))
    nameless = processes.host(name=None, home="Anna", installation=new)
    assert nameless.expect("lobby")["you"] == "Anna"


def test_acquaintances_are_known_by_their_keys(processes, new, tmp_path):
    restore(tmp_path, "Anna", "identities/*", "acquaintances.json")
    restore(tmp_path, "Clara", "identities/*")
    anna = processes.host(installation=new)
    for name in ("Clara", "Bruno"):  # only Bruno has a new key
        processes.join(anna, name=name, installation=new).expect("lobby")

    def warnings(name):
        return [notice for notice in anna.all("notice") if name in notice["message"]]

    processes.wait(lambda: warnings("Bruno"), "a warning about Bruno", anna)
    assert not warnings("Clara")


def move_journal(home, address):
    """Make a journal fit a command with this address, and forget its own port.

    The port that the table had may belong to anybody by now. The records stay as they are.
    """
    (path,) = home.glob("journals/*")
    version, frames = path.read_bytes().split(b"\n", 1)
    end = 12 + int.from_bytes(frames[:4], "big")
    name, asked_name, role, _address, _port, *rest = msgpack.unpackb(frames[12:end])
    header = msgpack.packb([name, asked_name, role, address, 0, *rest])
    length = struct.pack(">I", len(header))
    frame = length + struct.pack(">II", zlib.crc32(length), zlib.crc32(header)) + header
    path.unlink()
    digest, stem = hashlib.sha256(address.encode()).hexdigest()[:8], path.name.split("-", 2)[2]
    path.with_name(f"{role}-{digest}-{stem}").write_bytes(version + b"\n" + frame + frames[end:])


@pytest.mark.slow
def test_a_match_of_release_1_is_kept_as_unfinished_and_a_new_one_begins(processes, new, tmp_path):
    homes = [restore(tmp_path, name, "identities/*", "journals/*") for name in NAMES]
    journals = [next(home.glob("journals/*")).read_bytes() for home in homes]
    players = processes.table(4, installation=new)
    match = json.loads(expected("mid-trick.json"))["match"]
    for player, home, journal in zip(players, homes, journals, strict=True):
        player.expect("notice", code="retired")
        player.expect("match_start", resumed=False, protocol=3)
        assert journal in [path.read_bytes() for path in home.glob("journals/*")]
        (listed,) = objects(printed(new, home, "history", "--json"))
        assert (listed["match"], listed["reason"]) == (match, "unfinished")


def test_a_match_of_release_2_resumes_in_the_middle_of_a_trick(processes, new, tmp_path):
    parts = "identities/*", "journals/*"
    homes = [restore(tmp_path, name, *parts, stored=STORED_2) for name in NAMES[:3]]
    move_journal(homes[0], "127.0.0.1 0 None")
    players = [processes.host("--no-direct", installation=new)]
    for home in homes[1:]:
        move_journal(home, f"127.0.0.1:{players[0].expect('listening')['port']}")
        players.append(processes.join(players[0], "--no-direct", name=home.name, installation=new))

    stored = json.loads((STORED_2 / "printed" / "mid-trick.json").read_bytes())
    for player in players:
        told, turn = stored["told"][player.name], stored["turns"][player.name]
        assert_resumes(processes, player, stored["match"], told, turn)
        assert player.expect("match_start")["settings"]["kontra"]
    processes.play(players)
    complete_end(players, reference=players[0])
