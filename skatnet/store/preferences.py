"""What is remembered between runs. Losing it costs nothing, so a bad file stops nothing."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from .codes import Stored
from .files import make_folder, read_json, set_aside, write_json

FORMAT = 1
T = TypeVar("T")


class Remembered(Generic[T]):
    """A small file of values by key. One of another type is passed over."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self._path = path
        self._kind = kind

    def read(self) -> dict[str, T]:
        with suppress(Failure):
            return self._values() or {}
        return {}

    def update(self, changes: dict[str, T]) -> None:
        self.write(self.read() | changes)

    def write(self, values: dict[str, T]) -> None:
        if values != self.read():
            with suppress(Failure):
                make_folder(self._path.parent)
                self._set_aside_if_damaged()
                write_json(self._path, {"format": FORMAT, "values": values})

    def inspect(self) -> Remark | None:
        """What to tell the player if the file cannot be used. A damaged one is set aside."""
        try:
            kept = self._set_aside_if_damaged()
        except Failure as failure:
            return failure.remark
        if kept is None:
            return None
        return Remark(Stored.DAMAGED_FILE, file=self._path.name, path=safe(str(kept)))

    def _values(self) -> dict[str, T] | None:
        values = (read_json(self._path) or {}).get("values")
        if not isinstance(values, dict):
            return None
        return {key: value for key, value in values.items() if isinstance(value, self._kind)}

    def _set_aside_if_damaged(self) -> Path | None:
        """A slip in editing it by hand can still be fixed."""
        if not os.path.exists(self._path) or self._values() is not None:
            return None
        return set_aside(self._path, "damaged")


def preferences(data_dir: Path) -> Remembered[str]:
    """The name, language and suits, the consent to relays, and the menu's choices."""
    return Remembered(data_dir / "preferences.json", str)


def acquaintances(data_dir: Path) -> Remembered[str]:
    """The name of each key that we have played with."""
    return Remembered(data_dir / "acquaintances.json", str)
