"""`skatnet relay`."""

import argparse
import asyncio
import json
import signal
import sys
from contextlib import suppress
from pathlib import Path

from ...base.errors import Failure
from ...language.i18n import _
from ...net.link.ports import open_port
from ...net.relay.downloads import MAX_DOWNLOADS, Downloads
from ...net.relay.server import serve
from ...net.relay.site import Site
from ...net.relay.switchboard import MAX_STREAMS, Switchboard
from ...net.tasks import new_loop

_SPARE_FILES = 200
"""For the process itself, and for a burst of connections that are about to be refused."""


def run(args: argparse.Namespace) -> int:
    try:
        site = None if args.site is None else Site(Path(args.site))
        port = open_port(args.bind, args.port)
    except Failure as failure:
        if args.ui == "json":
            _tell_program(event="error", message=str(failure), code=failure.code)
        raise
    number, (streams, downloads) = port.getsockname()[1], _room(has_site=site is not None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if args.ui == "json":
            _tell_program(event="listening", port=number, streams=streams)
        else:
            print(_what_next(number, streams, site), flush=True)
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(serve(port, Switchboard(streams), site, Downloads(downloads)))
    return 0


def _tell_program(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _what_next(port: int, streams: int, site: Site | None) -> str:
    text = _(
        "The relay listens on port {port}, with room for {streams} streams.\n"
        "For seven words, each player runs this once:\n"
        "  skatnet internet on --transit THIS-MACHINE:{port}\n"
        "Or the host sends an invite, which also keeps the players' addresses private:\n"
        "  skatnet host --relay THIS-MACHINE:{port}"
    ).format(port=port, streams=streams)
    if site is None:
        return text
    for_tablets = _(
        "It serves the page in {folder}. To try it on this machine: http://localhost:{port}/\n"
        "Tablets need https, so put a proxy such as Caddy in front: see docs/tablet-server.md.\n"
        "For a link and a QR code in the lobby, the host then runs this once:\n"
        "  skatnet internet on --site https://THIS-MACHINE/ --transit THIS-MACHINE:{port}"
    )
    return text + "\n" + for_tablets.format(folder=site.folder, port=port)


def _room(*, has_site: bool) -> tuple[int, int]:
    """For how many streams and downloads. A download takes two open files."""
    files = _most_files(MAX_STREAMS + 2 * MAX_DOWNLOADS)
    downloads = min(MAX_DOWNLOADS, files // 4) if has_site else 0
    return min(MAX_STREAMS, files - 2 * downloads), downloads


def _most_files(needed: int) -> int:
    if sys.platform == "win32":
        return needed
    else:  # noqa: RET505 (the type checker needs the branch)
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and yet refuses more than 10,240.
        for wanted in (needed + _SPARE_FILES, 10_240, hard):
            with suppress(ValueError, OSError):
                if wanted > soft >= 0:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    soft = wanted
        return needed if soft < 0 else min(needed, max(soft - _SPARE_FILES, soft // 4))
