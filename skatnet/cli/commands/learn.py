"""`skatnet learn`."""

import argparse
from functools import partial

from ...app.lessons import LESSONS
from ...app.practice import course
from ...language.i18n import _
from ...store.files import data_dir
from .table import Visit, visit_practice


def run(args: argparse.Namespace) -> int:
    visit_course(args)
    return 0


def visit_course(args: argparse.Namespace) -> Visit:
    if (args.lesson or 0) > len(LESSONS):
        args.parser.error(_("there are {count} lessons").format(count=len(LESSONS)))
    return visit_practice(
        args, lambda name: partial(course, data_dir(args.data_dir), args.lesson, name)
    )
