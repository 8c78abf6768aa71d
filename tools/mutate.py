"""Remove each check in turn, and print those whose loss no test notices.

    python -m tools.mutate [--only REGEX] [pytest arguments]

In a temporary copy, each place becomes `stand_in if probe.enter(n) else probe.leave(n, original)`.
So the tests are collected once, and a mutant is a fork with its number switched on.
"""

import argparse
import ast
import builtins
import os
import re
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Callable
from multiprocessing import Pipe
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from tools.mutants import Mutant, instrumented

SOURCES = """crypto/*.py ledger/*.py table/seat/gossip.py
    rules/abandoned.py"""
TESTS = """table/test_ledger_refusals.py crypto table/test_refusals.py test_vectors_l*.py
    test_vectors.py table/test_cheats_*.py table/test_log.py cli/test_verify.py
    table/test_house_rules.py table/test_asides.py table/test_kontra.py
    rules/test_abandoned.py table/test_abandoned.py table/test_evidence.py table/test_editions.py
    table/test_take_backs.py table/test_following.py"""
SECONDS_PER_TEST = 60


class Probe:
    """The switch in the copied source, and the pytest plugin that throws it."""

    def __init__(self, mutants: list[Mutant], only: str) -> None:
        self.mutants, self.only = mutants, only
        self.active: int | None = None
        self.mattered: Counter[int] = Counter()

    def enter(self, number: int) -> bool:
        self.mattered[number] += 1
        return number == self.active

    def leave(self, number: int, value: object) -> object:
        self.mattered[number] -= self.mutants[number].is_idle(value)
        return value

    def passes(self, test: pytest.Item) -> bool:
        self.mattered.clear()
        signal.alarm(SECONDS_PER_TEST)
        return not any(report.failed for report in runtestprotocol(test, log=False))

    def survey(self, tests: list[pytest.Item]) -> list[set[int] | None]:
        """For each test, the mutants that could change it; None if it fails as it is."""
        return [set(+self.mattered) if self.passes(test) else None for test in tests]

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests = session.items
        survey = forked(self.survey, tests)
        if session.testsfailed or not survey:
            pytest.exit("the tests could not be collected, or one of them hangs")
        for test in (test for test, found in zip(tests, survey, strict=True) if found is None):
            print("left out, as it fails unmutated:", test.nodeid)
        chosen = [n for n, mutant in enumerate(self.mutants) if re.search(self.only, mutant.name)]
        killed = 0
        for self.active in chosen:
            able = [
                t for t, found in zip(tests, survey, strict=True) if self.active in (found or ())
            ]
            if not able or forked(lambda some: all(map(self.passes, some)), able):
                print("survived:", self.mutants[self.active].name, flush=True)
            else:
                killed += 1
        print(f"{len(chosen)} mutants, {killed} killed, {len(chosen) - killed} survived")
        return True


def forked(work: Callable[[list[pytest.Item]], Any], tests: list[pytest.Item]) -> Any:
    """The result of the work, done in a child process; None if the child hangs or dies."""
    reading, writing = Pipe(duplex=False)
    if (child := os.fork()) == 0:
        try:
            writing.send(work(tests))
        finally:
            os._exit(0)
    writing.close()
    try:
        return reading.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", default="", help="only mutants whose name matches")
    options, arguments = parser.parse_known_args()
    mutants: list[Mutant] = []
    with TemporaryDirectory() as folder:
        copy = Path(folder, "tree")
        ignored = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(Path(__file__).parents[1], copy, ignore=ignored)
        for path in (p for each in SOURCES.split() for p in sorted((copy / "skatnet").glob(each))):
            tree = instrumented(path.name, ast.parse(path.read_bytes()), mutants)
            path.write_text(ast.unparse(tree), encoding="utf-8")
        probe = vars(builtins)["probe"] = Probe(mutants, options.only)
        os.chdir(copy)
        sys.path.insert(0, str(copy))
        usual = [str(p) for each in TESTS.split() for p in sorted(Path("tests").glob(each))]
        return pytest.main(["-qq", "--tb=no", *(arguments or usual)], plugins=[probe])


if __name__ == "__main__":
    sys.exit(main())
