"""Running a command from the menu, and coming back whatever happens."""

import argparse
import io
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.files import make_folder, write_private
from ...ui.full import pages
from ...ui.full.pages import Item
from ..parser import build_parser

Action = Callable[[], object]


class Errands:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.messages: list[str] = []
        """For the next list that is shown."""
        self.line = ""
        """Words with a slip in them, to be corrected and not typed again."""
        self.password = ""
        """For the tables of this run. It is never stored."""

    def loop(self, title: Callable[[], str], items: Callable[[], list[Item[Action]]]) -> None:
        """Offer the list again after each choice. Both may change with the language."""
        while action := pages.choose(title(), items(), self.take_messages()):
            self.do(action)

    def take_messages(self) -> list[str]:
        messages, self.messages = self.messages, []
        return messages

    def agrees(self, question: str) -> bool:
        """The messages so far stand above the question."""
        answers = [Item("1", _("no"), False), Item("2", _("yes"), True)]
        return bool(pages.choose("", answers, [*self.take_messages(), question]))

    def do(self, action: Action) -> None:
        """After a double-click, an error that ended the program would close its window unread."""
        try:
            with _same_signals():
                action()
        except EOFError:
            raise
        except Failure as failure:
            self.messages.append(str(failure))
        except Exception as error:
            path = self.folder / "last-error.txt"
            with suppress(Failure):
                make_folder(self.folder)
                write_private(path, traceback.format_exc().encode(errors="replace"))
            text = _("Something went wrong in skatnet ({cause}). The details are in {path}.")
            self.messages.append(text.format(cause=type(error).__name__, path=safe(str(path))))

    def parsed(self, *arguments: str) -> argparse.Namespace:
        line = [f"--data-dir={self.folder}", *arguments]
        return build_parser(line).parse_args(line)

    def run(self, *arguments: str) -> None:
        args = self.parsed(*arguments)
        import_module(f"..commands.{args.module}", __package__).run(args)

    def output_of(self, *arguments: str) -> list[str]:
        with redirect_stdout(output := io.StringIO()):
            self.run(*arguments)
        return output.getvalue().splitlines()

    def show_output(self, title: str, *arguments: str) -> None:
        print(_("One moment…"), flush=True)
        with redirect_stdout(output := io.StringIO()), redirect_stderr(output):
            try:
                self.run(*arguments)
            except Failure as failure:
                print(failure)
            except SystemExit:  # wrong usage, which the parser has explained
                output = io.StringIO(output.getvalue().strip().rpartition("\n")[2])
        pages.read(title, output.getvalue().splitlines())


@contextmanager
def _same_signals() -> Iterator[None]:
    """A table takes them over, and has no reason of its own to give them back."""
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    handlers = {n: signal.getsignal(n) for n in signal.Signals if n.name in names}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
