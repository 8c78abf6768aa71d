"""`skatnet identity`."""

import argparse
import json
from pathlib import Path

from ...app.keys import back_up_key, restore_key, stored_keys
from ...base.errors import Remark
from ...language.i18n import _
from ...present.wording.records import restored_lines, tell_backup
from ...store.files import data_dir


def run(args: argparse.Namespace) -> int:
    folder = data_dir(args.data_dir)
    if args.replace and not args.restore:
        args.parser.error(_("--replace goes with --restore"))
    if args.backup:
        print(tell_backup(back_up_key(folder, Path(args.backup), args.name)))
    elif args.restore:
        restored = restore_key(folder, Path(args.restore), args.name, may_replace=args.replace)
        print(*restored_lines(restored), sep="\n")
    else:
        return _list(folder, as_json=args.json)
    return 0


def _list(folder: Path, *, as_json: bool) -> int:
    keys, status = list(stored_keys(folder)), 0
    for each in keys:
        if isinstance(each, Remark):
            print(json.dumps({"error": each.text}) if as_json else each)
            status = 1
            continue
        fields = {"name": each.name, "key": each.identity.key.hex(), "path": str(each.path)}
        text = _("{name}\n  public key: {key}\n  secret key in: {path}")
        print(json.dumps(fields) if as_json else text.format(**fields))
    if not (keys or as_json):
        print(_("You have no identity yet. Your first table makes one."))
    return status
