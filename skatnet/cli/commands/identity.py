"""`skatnet identity`: find, back up and move the keys that ratings belong to."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.codes import Stored
from ...store.files import data_dir, make_folder, set_aside
from ...store.identities import Identities, StoredIdentity, file_stem, read_identity, write_identity
from ...store.preferences import acquaintances, preferences
from ..environment import default_name


def run(args: argparse.Namespace) -> int:
    folder = data_dir(args.data_dir)
    identities = Identities(folder)
    if args.replace and not args.restore:
        args.parser.error(_("--replace goes with --restore"))
    if args.backup:
        _back_up(identities, args.name or default_name(folder), Path(args.backup))
    elif args.restore:
        stored = _restore(identities, Path(args.restore), args.name, may_replace=args.replace)
        preferences(folder).update({"name": stored.name})
        # Or the next table would take it for a new key, made in place of a lost one.
        acquaintances(folder).update({stored.identity.key.hex(): stored.name})
    else:
        return _list(identities, as_json=args.json)
    return 0


def _list(identities: Identities, *, as_json: bool) -> int:
    paths, status = sorted(identities.folder.glob("*.json")), 0
    for path in paths:
        try:
            stored = read_identity(path)
        except Failure as failure:
            print(json.dumps({"error": str(failure)}) if as_json else failure)
            status = 1
            continue
        fields = {"name": stored.name, "key": stored.identity.key.hex(), "path": str(path)}
        text = _("{name}\n  public key: {key}\n  secret key in: {path}")
        print(json.dumps(fields) if as_json else text.format(**fields))
    if not (paths or as_json):
        print(_("You have no identity yet. Your first table makes one."))
    return status


def _back_up(identities: Identities, name: str, target: Path) -> None:
    path = identities.path(file_stem(name))
    if not path.exists():
        message = _("There is no identity called {name}. skatnet identity lists yours.")
        raise Failure(message.format(name=name))
    target = target / path.name if target.is_dir() else target
    if target.exists():
        raise Failure(
            _("{path} exists already. Choose a new file name.").format(path=safe(str(target)))
        )
    write_identity(replace(read_identity(path), path=target))
    text = _("{name} is saved in {path}. Keep it secret: whoever has it can play as you.")
    print(text.format(name=name, path=safe(str(target))))


def _restore(
    identities: Identities, source: Path, name: str | None, *, may_replace: bool
) -> StoredIdentity:
    stored = read_identity(source, may_be_pipe=True)
    name = name or stored.name
    path = identities.path(file_stem(name))
    make_folder(identities.folder)
    if path.exists():
        try:
            is_other = read_identity(path).secret != stored.secret
        except Failure:
            set_aside(path, "damaged")
        else:
            if is_other and not may_replace:
                raise Failure(Stored.NAME_HAS_KEY, name=name)
            if is_other:
                kept = safe(str(set_aside(path, "replaced")))
                print(_("The other key is kept as {path}.").format(path=kept))
    write_identity(stored := replace(stored, name=name, path=path))
    print(_("You now play as {name}.").format(name=name))
    return stored
