import json
import sys

import pytest

from skatnet.store.identities import Identities


@pytest.fixture
def backup(skatnet, tmp_path):
    Identities(tmp_path / "home").claim("Jürgen")[1].release()
    assert skatnet("identity", "--name", "Jürgen", "--backup", tmp_path / "key.json").status == 0
    return tmp_path / "key.json"


def keys(skatnet, home):
    return {row["name"]: row["key"] for row in skatnet("identity", "--json", home=home).objects}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_backup_moves_the_key_to_another_machine(skatnet, backup, encoding):
    text = json.dumps(json.loads(backup.read_bytes()), ensure_ascii=False, indent=1)
    backup.write_text(text, encoding, newline="\r\n")
    assert "play as Jürgen" in skatnet("identity", "--restore", backup, home="new").out
    assert keys(skatnet, "new") == keys(skatnet, "home") != {}


def test_the_secret_is_never_printed_and_only_its_owner_reads_it(skatnet, backup):
    out = skatnet("identity").out
    assert "Jürgen" in out and json.loads(backup.read_bytes())["secret"] not in out
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0


def test_nothing_is_overwritten(skatnet, backup, tmp_path):
    assert "exists already" in skatnet("identity", "--name", "Jürgen", "--backup", backup).err
    Identities(tmp_path / "new").claim("Jürgen")[1].release()
    before = keys(skatnet, "new")
    assert "Another key" in skatnet("identity", "--restore", backup, home="new").err
    assert skatnet("identity", "--restore", backup, "--name", "Jo", home="new").status == 0
    assert keys(skatnet, "new") == before | {"Jo": keys(skatnet, "home")["Jürgen"]}


def test_a_replaced_key_is_kept_each_time(skatnet, backup, tmp_path):
    identities, replaced = Identities(tmp_path / "new"), []
    for _round in range(2):
        stored, lock = identities.claim("Jürgen")
        lock.release()
        replaced.append(stored.path.read_bytes())
        assert "kept as" in skatnet("identity", "--restore", backup, "--replace", home="new").out
        assert keys(skatnet, "new") == keys(skatnet, "home")
        stored.path.unlink()
    kept = sorted(identities.folder.glob("*.replaced*"))
    assert [path.read_bytes() for path in kept] == replaced
    with pytest.raises(SystemExit, match="2"):
        skatnet("identity", "--replace")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"\n}', '",\n}', "line 4: there is a comma after the last value"),
        ('"\n}', "", "line 4: it ends too soon"),
        ("1,", "1", "line 2: a comma is missing"),
        ("1,", "1, // mine", "line 2: comments are not allowed"),
        ('"name"', "“name”", "line 3: text must stand in plain double quotes"),
        ('"name":', '"name"=', "line 3: “=” does not belong in column 9"),
        ("1,", '1,\n"name": "Jo",', "line 4: “name” is given twice"),
        ('"secret": "', '"secret": "0', "the value of “secret” is not valid"),
        ('"secret"', '"Secret"', "“secret” is missing"),
    ],
)
def test_a_damaged_backup_is_refused_with_the_cause(skatnet, backup, old, new, cause, line_end):
    secret = json.loads(backup.read_bytes())["secret"]
    backup.write_text(backup.read_text().replace(old, new), "utf-8", newline=line_end)
    done = skatnet("identity", "--restore", backup, home="new")
    assert done.status == 1 and f"key.json ({cause}" in done.err and keys(skatnet, "new") == {}
    assert secret not in done.err
