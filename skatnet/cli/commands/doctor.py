"""`skatnet doctor`."""

import argparse
import asyncio
import json

from ...app.doctor import checks
from ...language.i18n import _
from ...net.tasks import new_loop, settle
from ..environment import chosen_internet


def run(args: argparse.Namespace) -> int:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(_report(args))


async def _report(args: argparse.Namespace) -> int:
    labels, status = {True: _("works"), False: _("problem"), None: _("note")}, 0
    async for check in checks(chosen_internet(args), args.proxy):
        fields = {"check": check.what, "ok": check.ok, "code": check.remark.code.word}
        line = f"{labels[check.ok] + ':':<12}{check.remark}"
        print(
            json.dumps(fields | {"message": check.remark.text}) if args.json else line, flush=True
        )
        status |= check.ok is False
    await settle()
    return status
