"""`skatnet sheet`."""

import argparse

from ...present.menu.sheet import sheet_page
from .menu import run_pages


def run(args: argparse.Namespace) -> int:
    return run_pages(args, sheet_page(args.circle))
