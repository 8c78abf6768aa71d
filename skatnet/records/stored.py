"""Listing, finding, rating and importing stored matches."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _
from ..store.files import make_folder
from .archive import SUFFIX, Added, Archive, Listing, Progress
from .checking import CheckedFile
from .circle.book import with_people
from .circle.folder import CircleFolder
from .ranking import Career, Ranking
from .results import MatchResult
from .retired import retire_old_matches
from .summary import Summary, rated_results


@dataclass(frozen=True, slots=True)
class Imported:
    path: Path
    outcome: Added | str
    """Or what is wrong with the file."""

    @property
    def failed(self) -> bool:
        return isinstance(self.outcome, str) or self.outcome is Added.TOO_MANY


class StoredMatches:
    """Transcripts are checked on all cores, which only a program's main thread may start."""

    def __init__(self, data_dir: Path, warn: Callable[[str], object], progress: Progress) -> None:
        """`warn` is told of files that are passed over, or put away."""
        self.data_dir = data_dir
        self._archive = Archive(data_dir)
        self._warn = warn
        self._progress = progress

    def listing(self) -> Listing:
        for notice in retire_old_matches(self.data_dir):
            self._warn(str(notice))
        listing = self._archive.listing(progress=self._progress)
        for fault in listing.damaged:
            self._warn(_("Skipped: {fault}").format(fault=fault))
        return listing

    def summaries(self) -> list[Summary]:
        """The oldest first."""
        return [summary for summary, _path in self.listing().matches]

    def results(self) -> list[MatchResult]:
        return [summary.result for summary in self.summaries()]

    def circles(self) -> CircleFolder:
        folder = CircleFolder(self.data_dir, self._archive.own_keys)
        for trouble in folder.troubles:
            self._warn(str(trouble))
        return folder

    def ranking(self) -> list[Career]:
        rated, people = (
            rated_results(self.summaries(), self._archive.own_keys),
            self.circles().people,
        )
        return Ranking(with_people(match, people) for match in rated).table

    def find(self, name: str) -> list[Path]:
        """The files for a path, the beginning of a stored match's ID, or `last`."""
        if name != "last" and (Path(name).exists() or not re.fullmatch("[0-9a-fA-F]{4,64}", name)):
            return [Path(name)]
        listing = self.listing()
        matches = listing.matches
        if name == "last":
            found = [each for each in matches if each[0].result.deals][-1:]
            if not matches:
                raise Failure(_("No match is stored yet. Try: skatnet play"))
            found = found or matches[-1:]
        else:
            found = [each for each in matches if each[0].id.startswith(name.lower())]
        if len(found) > 1:
            raise Failure(
                _("Several matches begin with {name}. Give more of the ID.").format(name=name)
            )
        if not found:
            message = _("No stored match is called {name}. skatnet history lists them.")
            raise Failure(message.format(name=safe(name)))
        return listing.paths_of(*found[0])

    def verdicts(self, matches: Sequence[Sequence[Path]]) -> Iterator[CheckedFile]:
        """One for each match, from all its files."""
        verdicts = self._examined([paths[0] for paths in matches])
        for verdict, paths in zip(verdicts, matches, strict=True):
            if len(paths) > 1:
                with self._archive.together(paths) as files:
                    verdict = verdict._replace(findings=files.findings())
            yield verdict

    def import_files(self, sources: Iterable[Path]) -> Iterator[Imported]:
        """Transcripts, or folders of them."""
        paths = []
        for source in sources:
            found = [source]
            if source.is_dir():  # opening a pipe that lies there would wait for ever
                found = sorted(path for path in source.rglob(f"*{SUFFIX}") if path.is_file())
            if not found:
                fault = _("{path} holds no .skat file.").format(path=safe(str(source)))
                yield Imported(source, fault)
            paths += found
        make_folder(self._archive.folder)  # so that the index can remember the first file too
        for path, data, findings in self._examined(paths):
            if isinstance(findings, str):
                yield Imported(path, findings)
            else:
                yield Imported(path, self._archive.add(data, findings.summary)[1])

    def _examined(self, paths: Sequence[Path]) -> Iterator[CheckedFile]:
        with closing(self._archive.examine(paths, on_all_cores=True)) as verdicts:
            yield from self._progress(verdicts, len(paths))
