"""`skatnet learn`."""

import argparse

from ...app.mistakes import request_for
from ...app.profile import default_name
from ...app.requests import CourseRequest
from ...app.visits import Visit
from ...store.files import data_dir
from ..browser import chosen_ui
from ..environment import remember_reader
from ..visiting import run_visit
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    folder, request = data_dir(args.data_dir), CourseRequest(args.lesson, args.name)
    puzzles = args.mistakes and request_for(stored_matches(args), args.name or default_name(folder))
    visit = Visit(folder, puzzles or request)
    remember_reader(args)
    with chosen_ui(args) as ui:
        run_visit(visit, ui)
    return 0
