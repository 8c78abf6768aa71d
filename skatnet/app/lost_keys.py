"""Notices that a name has a new key, although this data folder knew it under another."""

from collections.abc import Iterator
from pathlib import Path

from ..base.errors import Remark
from ..base.safe_text import safe
from ..records.archive import Archive
from ..store.codes import Stored
from ..store.identities import StoredIdentity, file_stem
from ..store.preferences import acquaintances, preferences


def lost_key_notices(data_dir: Path, stored: StoredIdentity) -> list[Remark]:
    """To be asked before the new key's journal is begun."""
    stem, known = file_stem(stored.name), acquaintances(data_dir).read()
    if stored.identity.key.hex() in known:
        return []
    # This holds until the new key has played, in case its first table never opened.
    was_known = stem in (file_stem(safe(name)) for name in known.values())
    if was_known or (stored.is_new and stem in _other_traces(data_dir)):
        return [Remark(Stored.KEY_REPLACED, name=stored.name, path=safe(str(stored.path)))]
    return []


def _other_traces(data_dir: Path) -> Iterator[str]:
    """The file stems of earlier names, the quickest to find first."""
    yield file_stem(safe(preferences(data_dir).read().get("name", "")))
    for journal in data_dir.glob("journals/*"):
        yield from journal.name.split("-")
    for summary, _path in Archive(data_dir).listing(seconds=1).matches:
        players = summary.result.players
        yield from (file_stem(player.name) for player in players if not player.person.bot)
