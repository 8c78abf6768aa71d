"""`skatnet relay`."""

import argparse
import asyncio
import json
import signal
import sys
from contextlib import suppress

from ...base.errors import Failure
from ...language.i18n import _
from ...net.link.ports import open_port
from ...net.relay.server import serve
from ...net.relay.switchboard import MAX_STREAMS, Switchboard
from ...net.tasks import new_loop

_SPARE_FILES = 200
"""For the process itself, and for a burst of connections that are about to be refused."""


def run(args: argparse.Namespace) -> int:
    try:
        port = open_port(args.bind, args.port)
    except Failure as failure:
        if args.ui == "json":
            print(
                json.dumps({"event": "error", "message": str(failure), "code": failure.code}),
                flush=True,
            )
        raise
    number, streams = port.getsockname()[1], _most_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if args.ui == "json":
            print(
                json.dumps({"event": "listening", "port": number, "streams": streams}), flush=True
            )
        else:
            text = _(
                "The relay listens on port {port}, with room for {streams} streams.\n"
                "For seven words, each player runs this once:\n"
                "  skatnet internet on --transit THIS-MACHINE:{port}\n"
                "Or the host sends an invite, which also keeps the players' addresses private:\n"
                "  skatnet host --relay THIS-MACHINE:{port}"
            )
            print(text.format(port=number, streams=streams), flush=True)
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(serve(port, Switchboard(streams)))
    return 0


def _most_streams() -> int:
    if sys.platform == "win32":
        return MAX_STREAMS
    else:  # noqa: RET505 (the type checker needs the branch)
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and yet refuses more than 10,240.
        for wanted in (MAX_STREAMS + _SPARE_FILES, 10_240, hard):
            with suppress(ValueError, OSError):
                if wanted > soft >= 0:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    soft = wanted
        return MAX_STREAMS if soft < 0 else min(MAX_STREAMS, max(soft - _SPARE_FILES, soft // 4))
