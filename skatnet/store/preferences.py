"""What is remembered between runs. Losing it costs nothing, so a bad file is passed over."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ..errors import Failure
from .files import make_folder, read_json, write_json

FORMAT = 1


class Remembered:
    """A small file of texts by key."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, str]:
        with suppress(Failure):
            values = (read_json(self._path) or {}).get("values")
            if isinstance(values, dict):
                return {key: value for key, value in values.items() if isinstance(value, str)}
        return {}

    def update(self, changes: dict[str, str]) -> None:
        old = self.read()
        if old | changes != old:
            with suppress(Failure, OSError):
                make_folder(self._path.parent)
                if self._path.exists() and read_json(self._path) is None:
                    # A slip in editing it by hand can still be mended.
                    self._path.replace(self._path.with_suffix(".damaged"))
                write_json(self._path, {"format": FORMAT, "values": old | changes})


def preferences(data_dir: Path) -> Remembered:
    """The keys are name, lang and suits."""
    return Remembered(data_dir / "preferences.json")


def acquaintances(data_dir: Path) -> Remembered:
    """The name of each key that we have played with."""
    return Remembered(data_dir / "acquaintances.json")
