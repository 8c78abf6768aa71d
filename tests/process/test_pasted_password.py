"""A password that comes along with the host's line."""

import pytest

import skatnet


@pytest.fixture
def line(processes):
    host = processes.host("--password", "open sesame", "--seats", 3, "--bots", 1, "--auto")
    return f"skatnet join 127.0.0.1:{host.expect('listening')['port']} --password"


def test_it_is_used_but_neither_shown_nor_stored(processes, line):
    bruno = processes.run("join", f'{line}="open sesame"', name="Bruno")
    bruno.expect("deal")
    bruno.send(command="quit")
    assert bruno.status() == 0 and "sesame" not in "".join(bruno.lines + bruno.errors)
    files = [path for path in processes.folder.rglob("*") if path.is_file()]
    assert files and not any(
        b"sesame" in path.read_bytes() for path in files if path.suffix != ".lock"
    )


def test_the_flag_wins(processes, line):
    clara = processes.run("join", f"{line} open sesame", "--password", "barley", name="Clara")
    assert clara.expect("error")["code"] == "wrong_password"
    processes.run("join", f"{line} barley", "--password", "open sesame").expect("lobby")


def test_a_function_may_join_with_it(line, tmp_path):
    def player(_view):
        raise InterruptedError

    table = {"join": f"{line} open sesame", "data_dir": tmp_path / "function"}
    with pytest.raises(skatnet.Failure, match="password"):
        skatnet.play(player, password="barley", **table)
    with pytest.raises(InterruptedError):
        skatnet.play(player, **table)
