"""`skatnet doctor`."""

import argparse
import json

from ...app.doctor import Check, examine
from ...present.wording.doctor import tell_check
from ..environment import chosen_internet


def run(args: argparse.Namespace) -> int:
    def report(check: Check) -> None:
        print(json.dumps(_fields(check)) if args.json else tell_check(check), flush=True)

    checks = examine(chosen_internet(args), args.proxy, report)
    return 1 if any(check.ok is False for check in checks) else 0


def _fields(check: Check) -> dict[str, object]:
    remark = check.remark
    return {"check": check.what, "ok": check.ok, "code": remark.code.word, "message": remark.text}
