"""Names and passwords that the system could not decode."""

import sys

import pytest

import skatnet

needs_bytes = pytest.mark.skipif(sys.platform == "win32", reason="Windows passes no raw bytes")
LATIN_1 = "J\udcfcrgen"


@needs_bytes
def test_utf_8_is_read_right_in_an_ascii_locale(processes, monkeypatch):
    host = processes.host("--password", "Grüße")
    for key, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "LOGNAME": "Käthe"}.items():
        monkeypatch.setenv(key, value)
    for name, seated in (("Jürgen", "Jürgen"), (None, "Käthe")):
        guest = processes.join(host, "--password", "Grüße", name=name)
        assert guest.expect("lobby")["you"] == seated


@needs_bytes
@pytest.mark.parametrize(
    ("command", "what"),
    [
        (("play", "--name", LATIN_1), "the name"),
        (("join", "127.0.0.1:1", "--name", "Jo", "--password", LATIN_1), "the password"),
        (("join", f"127.0.0.1:1 --password {LATIN_1}", "--name", "Jo"), "the password"),
        (("play",), "login name"),
    ],
)
def test_other_bytes_are_refused(processes, monkeypatch, command, what):
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("LOGNAME", LATIN_1)
    process = processes.run(*command)
    assert process.status() == 2
    said = process.errors[-1]
    assert what in said and "encoding" in said and "rgen" not in said


@pytest.mark.parametrize("what", ["name", "password"])
def test_a_function_is_refused_a_lone_surrogate(tmp_path, what):
    with pytest.raises(skatnet.Failure) as refused:
        skatnet.play(skatnet.advise, data_dir=tmp_path, **{what: "J\ud800"})
    assert refused.value.code == f"undecodable_{what}"
