"""`skatnet learn`."""

import argparse

from ...app.requests import CourseRequest
from ...app.visits import Visit
from ...store.files import data_dir
from ..browser import chosen_ui
from ..environment import remember_reader
from ..visiting import run_visit


def run(args: argparse.Namespace) -> int:
    visit = Visit(data_dir(args.data_dir), CourseRequest(args.lesson, args.name))
    remember_reader(args)
    with chosen_ui(args) as ui:
        run_visit(visit, ui)
    return 0
