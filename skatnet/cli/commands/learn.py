"""`skatnet learn`."""

import argparse

from ...app.requests import CourseRequest
from ...store.files import data_dir
from ..environment import remember_reader
from ..visiting import visit_table


def run(args: argparse.Namespace) -> int:
    remember_reader(args)
    visit_table(data_dir(args.data_dir), CourseRequest(args.lesson, args.name), args.ui)
    return 0
