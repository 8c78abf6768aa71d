"""What is remembered between runs. Losing it costs nothing, so a bad file stops nothing."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from .codes import Stored
from .files import BadFile, DamagedFileError, make_folder, read_json, set_aside, write_json

FORMAT = 1
T = TypeVar("T")


class Remembered(Generic[T]):
    """A small file of values by key. One of another type is passed over."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self.path = path
        self._kind = kind

    def read(self) -> dict[str, T]:
        with suppress(Failure, DamagedFileError):
            return {key: v for key, v in self._values().items() if isinstance(v, self._kind)}
        return {}

    def update(self, changes: dict[str, T]) -> None:
        self.write(self.read() | changes)

    def write(self, values: dict[str, T]) -> None:
        if values != self.read():
            with suppress(Failure):
                make_folder(self.path.parent)
                self._set_aside_if_damaged()
                write_json(self.path, {"format": FORMAT, "values": values})

    def inspect(self) -> Remark | None:
        """What to tell the player if the file cannot be used. A damaged one is set aside."""
        if not os.path.exists(self.path):
            return None
        try:
            return self._set_aside_if_damaged() or self._ignored_value()
        except Failure as failure:
            return failure.remark

    def _values(self) -> dict[str, Any]:
        content = read_json(self.path)
        if not isinstance(values := content.get("values"), dict):
            cause = BadFile.BAD_VALUE if "values" in content else BadFile.KEY_MISSING
            raise DamagedFileError(cause, key="values")
        return values

    def _ignored_value(self) -> Remark | None:
        """Only files of texts are edited by hand."""
        for key, value in self._values().items() if self._kind is str else ():
            if not isinstance(value, str):
                return Remark(BadFile.VALUE_IGNORED, path=safe(str(self.path)), key=safe(key, 40))
        return None

    def _set_aside_if_damaged(self) -> Remark | None:
        """A slip in editing it by hand can still be fixed."""
        try:
            if os.path.exists(self.path):
                self._values()
        except DamagedFileError as damage:
            kept = safe(str(set_aside(self.path, "damaged")))
            return Remark(Stored.DAMAGED_FILE, file=damage.after(self.path.name), path=kept)
        return None


def preferences(data_dir: Path) -> Remembered[str]:
    """The name, language and suits, the consent to relays, and the menu's choices."""
    return Remembered(data_dir / "preferences.json", str)


def acquaintances(data_dir: Path) -> Remembered[str]:
    """The name of each key that we have played with."""
    return Remembered(data_dir / "acquaintances.json", str)
