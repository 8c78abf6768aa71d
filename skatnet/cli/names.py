"""The name to play under when none is given."""

from __future__ import annotations

import getpass
from contextlib import suppress
from pathlib import Path

from ..i18n import _
from ..store.preferences import preferences
from ..text import clean_name


def default_name(folder: Path) -> str:
    name = clean_name(preferences(folder).read().get("name", ""))
    with suppress(OSError, KeyError, ImportError):  # a user that the system has no name for
        name = name or clean_name(getpass.getuser())
    return name or _("Player")
