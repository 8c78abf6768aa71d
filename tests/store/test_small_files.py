"""Identities and preferences, as editors save them."""

import json

import pytest

from skatnet.base.errors import Failure
from skatnet.store.identities import read_identity
from skatnet.store.preferences import preferences

IDENTITY = '{"format": 1,\r\n "name": "Jürgen", "secret": "%s"}\r\n' % ("Ab" * 32)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_identity_is_read_in_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "a").write_bytes(IDENTITY.encode(encoding))
    stored = read_identity(tmp_path / "a")
    assert (stored.name, stored.secret) == ("Jürgen", b"\xab" * 32)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an intact"),
        ("[" * 100_000, "not an intact"),
        (IDENTITY.replace("Ab", "", 1), "not an intact"),
        (IDENTITY.replace("1", "2"), "by a newer"),
    ],
    ids=["empty", "nested", "short secret", "later format"],
)
def test_an_unusable_identity_is_refused(tmp_path, text, cause):
    (tmp_path / "a").write_bytes(text.encode())
    with pytest.raises(Failure, match=cause):
        read_identity(tmp_path / "a")


def test_unreadable_preferences_are_kept_aside(tmp_path):
    slip = '{"values": {"name": "Anna",}}'
    (tmp_path / "preferences.json").write_text(slip)
    preferences(tmp_path).update({"lang": "de"})
    preferences(tmp_path).update({"name": "Clara"})
    assert preferences(tmp_path).read() == {"lang": "de", "name": "Clara"}
    (tmp_path / "preferences.json").write_text(slip * 2)
    preferences(tmp_path).update({"lang": "en"})
    assert [path.read_text() for path in sorted(tmp_path.glob("*.damaged*"))] == [slip, slip * 2]


def test_an_identity_with_separate_accents_has_the_same_name(tmp_path):
    text = json.dumps({"format": 1, "name": "Zoe\u0308", "secret": "00" * 32})
    (tmp_path / "a.json").write_text(text)
    assert read_identity(tmp_path / "a.json").name == "Zo\u00eb"
