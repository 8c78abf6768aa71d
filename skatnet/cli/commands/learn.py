"""`skatnet learn`."""

import argparse
import asyncio
from functools import partial

from ...app.commands import Command
from ...app.lessons import LESSONS
from ...app.news import Closed, Show
from ...app.practice import course
from ...language.i18n import _
from ...store.files import data_dir
from ...store.preferences import preferences
from ...table.events import Notice
from .table import Visit, visit_practice


def run(args: argparse.Namespace) -> int:
    visit_course(args)
    return 0


def visit_course(args: argparse.Namespace) -> Visit:
    if (args.lesson or 0) > len(LESSONS):
        args.parser.error(_("there are {count} lessons").format(count=len(LESSONS)))
    folder = data_dir(args.data_dir)
    damage = preferences(folder).inspect()

    async def table(name: str, show: Show, queue: asyncio.Queue[Command]) -> Closed:
        if damage:
            show(Notice.of(damage))
        return await course(folder, args.lesson, name, show, queue)

    return visit_practice(args, lambda name: partial(table, name))
