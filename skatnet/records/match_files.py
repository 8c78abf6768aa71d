"""The stored files of one match: what they show together, and whether another would add to that."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ..base.errors import Failure
from ..base.safe_text import safe
from ..ledger.audit import Audit
from ..ledger.evidence import Exhibit, facts_in, judge
from ..ledger.transcript import Transcript, sealer, unseal
from ..store.codes import Stored
from ..wire.statements import Certificate, End
from .checking import Findings, HeldFile, digest_of, read_transcript
from .index import Index
from .summary import Summary, digest_of_facts

MAX_FILES_PER_SEALER = 8
"""Of one match. Beyond that, a file is taken from them only if it matters."""
MAX_FILES_THAT_MATTER = 64
"""With one limit alone, a cheat could fill it, and so choose who learns of their fork."""


def _result(summary: Summary) -> object:
    return (
        summary.reason,
        summary.head,
        [(each.total, each.place) for each in summary.result.players],
    )


def _joint_digest(digests: Iterable[str]) -> str:
    first, *others = sorted(digests)
    return digest_of(" ".join((first, *others)).encode()) if others else first


class MatchFiles:
    """Its methods raise `Failure` if a file has changed since it was checked."""

    def __init__(self, index: Index, held: Mapping[Path, HeldFile]) -> None:
        self._index = index
        self._held = held
        self._paths = {each.digest: path for path, each in sorted(held.items(), reverse=True)}
        self._digest = _joint_digest(self._paths)

    def summary(self) -> tuple[Summary, Path]:
        """With the file whose log counts."""
        known = self._index.summary(self._digest)
        if known is None:
            known = self._index.summary(_joint_digest(self._telling)) or self._summarised()
            self._index.put_summary(self._digest, *known)
        return known[0], self._paths[known[1]]

    def findings(self) -> Findings:
        found = self._index.findings(self._digest)
        if found is None:
            self._index.remember(found := Findings.of(self._digest, self.judged[1]))
        return found

    @cached_property
    def judged(self) -> tuple[str, Audit]:
        """The digest of the file whose log counts, and the result."""
        counting, found = judge(list(self._telling.values()))
        return list(self._telling)[counting], found

    def lack(self, data: bytes, summary: Summary, own_keys: Collection[bytes]) -> bool:
        """Whether that file could change the result, now or together with a later one."""
        new, held = Exhibit(unseal(data), sealer(data), summary.height), self._exhibits.values()
        if new.facts - self._facts:
            return True
        if summary.result.finished and _result(summary) != _result(self.summary()[0]):
            return True
        # A seal tells which side of a fork its signer was on, as an `End` does.
        roster = new.transcript.root.roster
        ended = (roster[end.signer].key for end in new.transcript.items if isinstance(end, End))
        vouched = (each for each in held if each.sealer in (new.sealer, *own_keys))
        return new.sealer not in ended and not any(new.facts <= each.facts for each in vouched)

    def have_room_for(self, data: bytes, summary: Summary) -> bool:
        """Counted by sealer, so that a cheat's files cannot shut out a true one."""
        count = sum(each.sealer == sealer(data).hex() for each in self._held.values())
        if count < MAX_FILES_PER_SEALER:
            return True
        new = Exhibit(unseal(data), sealer(data), summary.height)
        return count < MAX_FILES_THAT_MATTER and (
            self._lack_others_word(new) or self._are_changed_by(new)
        )

    def _lack_others_word(self, new: Exhibit) -> bool:
        """A stand or a leave, say, which its sealer cannot make more of."""
        root = new.transcript.root
        signed = (item for item in new.transcript.items if not isinstance(item, Certificate))
        theirs = tuple(item for item in signed if root.roster[item.signer].key != new.sealer)
        return bool(facts_in(Transcript(root, theirs), 0) - self._facts)

    def _are_changed_by(self, new: Exhibit) -> bool:
        found = judge([*self._telling.values(), new])[1]
        before, after = self.summary()[0], Summary.of(found.transcript, found.outcome)
        return replace(before, evidence="").to_json() != replace(after, evidence="").to_json()

    def _summarised(self) -> tuple[Summary, str]:
        counting, found = self.judged
        summary = Summary.of(found.transcript, found.outcome)
        return replace(summary, evidence=digest_of_facts(self._facts)), counting

    @property
    def _facts(self) -> set[bytes]:
        return {fact for exhibit in self._exhibits.values() for fact in exhibit.facts}

    @cached_property
    def _exhibits(self) -> dict[str, Exhibit]:
        exhibits = {}
        for digest, path in sorted(self._paths.items()):
            if digest_of(data := read_transcript(path)) != digest:
                raise Failure(Stored.CHANGED_MEANWHILE, path=safe(str(path)))
            exhibits[digest] = Exhibit(unseal(data), sealer(data), self._held[path].height)
        return exhibits

    @cached_property
    def _telling(self) -> dict[str, Exhibit]:
        """Without the earlier stages of one player's copy, which a resumed match leaves behind."""

        def is_outgrown(early: Exhibit) -> bool:
            later = (each for each in self._exhibits.values() if each.sealer == early.sealer)
            is_merged = early.transcript.edition.has_stands
            return is_merged and any(early.facts < each.facts for each in later)

        return {digest: each for digest, each in self._exhibits.items() if not is_outgrown(each)}
