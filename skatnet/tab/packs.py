"""Libraries that a seat does not need come in packs, each fetched when it is first imported."""

import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..base.errors import N_, Code, Failure


class BadPack(Code):
    PACK_MISSING = N_(
        "This needs a part of skatnet that has not been loaded yet, and the site cannot be "
        "reached. Try again when you are online."
    )


class Packs:
    """For `sys.meta_path`."""

    def __init__(
        self, folder: Path, packs: Mapping[str, str], fetch: Callable[[str], memoryview]
    ) -> None:
        """`packs` has a file of the site for each module. A fetch that has failed is empty."""
        self._folder = folder
        self._packs = packs
        self._fetch = fetch
        self._unpacked: set[str] = set()

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        if (pack := self._packs.get(name)) is None:
            return None
        if pack not in self._unpacked:
            try:
                ZipFile(BytesIO(self._fetch(pack))).extractall(self._folder)
            except BadZipFile:
                raise Failure(BadPack.PACK_MISSING) from None
            self._unpacked.add(pack)
        parent = str(self._folder.joinpath(*name.split(".")[:-1]))
        sys.path_importer_cache.pop(parent, None)  # it may have been listed before
        return PathFinder.find_spec(name, [parent])


def install(packs: Mapping[str, str], fetch: Callable[[str], memoryview]) -> None:
    sys.meta_path.insert(0, Packs(Path("/packs"), packs, fetch))
