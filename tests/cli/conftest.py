import json
from dataclasses import dataclass

import pytest

from skatnet.cli import main
from skatnet.cli.environment import choose_language


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def skatnet(tmp_path, capsys, monkeypatch):
    """Runs a command line in this process, with the data folder `tmp_path / home`."""

    def run(*arguments, home="home", lang="en"):
        status = main([*map(str, arguments), "--lang", lang, "--data-dir", str(tmp_path / home)])
        return Done(status, *capsys.readouterr())

    yield run
    choose_language(["--lang", "en", "--data-dir", str(tmp_path / "nothing remembered")])
