"""`skatnet pair`."""

import argparse
from contextlib import closing

from ...app.pairing.request import PairingRequest
from ...present.menu.pairing import PairingPages
from ..environment import named_transits
from .menu import run_pages


def run(args: argparse.Namespace) -> int:
    request = PairingRequest(
        args.name, named_transits(args), args.internet, args.proxy, args.bind, args.port
    )
    with closing(PairingPages(request)) as pages:
        run_pages(args, pages.of_command(" ".join(args.words).strip()))
    return 0 if pages.has_paired else 1
