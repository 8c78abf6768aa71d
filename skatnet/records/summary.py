"""What a transcript says in short: the match's result, and the evidence for it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from datetime import date
from fractions import Fraction
from itertools import starmap
from typing import NamedTuple

from ..ledger.abandoned import charges
from ..ledger.editions import EDITIONS
from ..ledger.evidence import facts_in
from ..ledger.ledger import Outcome, Reason
from ..ledger.reveals import seeds_in
from ..ledger.signing import is_ranked
from ..ledger.takeover import decode_takeover, takeover_in
from ..ledger.transcript import Transcript
from ..rules import Row, Scoring
from ..rules.abandoned import Charge
from ..wire.codec import encode
from ..wire.statements import Takeover
from .circle.signing import wager_in
from .results import Booking, MatchResult, Person, SheetLine, Standing, Wager


def digest_of_facts(facts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(facts))).hexdigest()


class Signatory(NamedTuple):
    """A seat's key, and what it has signed about the end of the match."""

    key: str
    confirms: bool
    """They have signed this result, and have neither left nor cheated."""
    saw_end: bool
    """They have signed a result, which a later fork may have changed."""
    stayed_to_end: bool
    """They were still seated when they signed it."""


@dataclass(frozen=True, slots=True)
class Summary:
    result: MatchResult
    signatories: tuple[Signatory, ...]
    """By seat."""
    reason: str
    ranked: bool
    head: str
    protocol: int
    proposed: int
    """The root's date. Unlike the result's `started`, it is the same in every file of the match."""
    height: int
    """How many decisions its log has."""
    evidence: str
    """A digest of all that its files show, to compare with a friend's."""
    has_begun: bool
    """All have joined. Until then only the host vouches for the list of players."""
    rules: str = ""
    """The house rules' words."""
    follows: str = ""
    """The id of the match whose sheet this one goes on with."""
    leaves: str = ""
    """Its `takeover`, encoded and in hex."""
    takes: str = ""
    """The same for `taken_over`."""

    @classmethod
    def of(cls, transcript: Transcript, outcome: Outcome) -> Summary:
        root, result = transcript.root, _result_of(transcript, outcome)
        confirmers = outcome.confirmers(transcript.edition, transcript.items)
        witnesses = outcome.witnesses(transcript.items)
        taken, left = takeover_in(root.settings, root.context), outcome.takeover(root)
        is_whole = result.finished and not outcome.match.ends_in_mid_cycle
        signatories = tuple(
            Signatory(
                player.key.hex(),
                confirms=seat in confirmers,
                saw_end=seat in witnesses,
                stayed_to_end=witnesses.get(seat, False),
            )
            for seat, player in enumerate(root.roster)
        )
        return cls(
            result,
            signatories,
            reason=outcome.reason.value,
            ranked=is_whole and is_ranked(root.settings, root.roster),
            head=outcome.head.hex(),
            protocol=transcript.edition.version,
            proposed=root.started,
            height=outcome.height,
            evidence=digest_of_facts(facts_in(transcript, outcome.height)),
            has_begun=outcome.has_begun,
            rules=str(outcome.match.rules),
            follows=taken.match.hex() if taken else "",
            leaves=encode(left).hex() if left else "",
            takes=encode(taken).hex() if taken else "",
        )

    @property
    def takeover(self) -> Takeover | None:
        """What it has left to a match that follows."""
        return decode_takeover(bytes.fromhex(self.leaves)) if self.leaves else None

    @property
    def taken_over(self) -> Takeover | None:
        """From the match that it follows."""
        return decode_takeover(bytes.fromhex(self.takes)) if self.takes else None

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def confirmed_by(self) -> list[str]:
        seats = zip(self.result.players, self.signatories, strict=True)
        return [player.name for player, signatory in seats if signatory.confirms]

    @property
    def confirmed(self) -> bool:
        """It takes two, since a forger would sign their own forgery."""
        return len(self.confirmed_by) > 1

    @property
    def keys(self) -> set[str]:
        return {each.key for each in self.signatories}

    def is_rated_by(self, own_keys: Collection[str]) -> bool:
        """An ending that one player has made up moves no rating."""
        is_vouched = (
            sum(each.stayed_to_end for each in self.signatories) > 1
            or any(each.saw_end and each.key in own_keys for each in self.signatories)
            or not EDITIONS[self.protocol].has_stands
        )
        return self.ranked and is_vouched

    def to_json(self) -> str:
        """Without the fields' names, because a season reads thousands of these."""
        return json.dumps(astuple(self), default=str)

    @classmethod
    def from_json(cls, text: str) -> Summary:
        result, signatories, *evidence = json.loads(text)
        id, started, players, lines, bookings, scoring, finished, wager, *_paper = result
        result = MatchResult(
            id,
            started,
            tuple(Standing(Person(*person), *figures) for person, *figures in players),
            tuple(starmap(SheetLine, lines)),
            tuple(starmap(Booking, bookings)),
            Scoring(scoring),
            finished,
            wager and Wager(wager[0], Fraction(wager[1]), wager[2], date.fromisoformat(wager[3])),
        )
        return cls(result, tuple(starmap(Signatory, signatories)), *evidence)


def rated_results(
    summaries: Iterable[Summary], own_keys: Iterable[bytes] = ()
) -> list[MatchResult]:
    """Those that count for the ranking, on a computer that has these keys."""
    own = {key.hex() for key in own_keys}
    return [summary.result for summary in summaries if summary.is_rated_by(own)]


def _result_of(transcript: Transcript, outcome: Outcome) -> MatchResult:
    root, match = transcript.root, outcome.match
    charged = [*charges(outcome.abandoned, seeds_in(transcript.items)), *outcome.surcharges]
    leads = [*map(match.leads_in, match.rows), *(charge.leads for charge in charged)]
    settled: list[Row | Charge] = [*match.rows, *charged]
    players = []
    for seat, (player, place) in enumerate(zip(root.roster, match.places, strict=True)):
        games = [row.game for row in match.rows if row.game and row.declarer == seat]
        own_name = player.name if player.bot else outcome.own_names[seat]
        standing = Standing(
            Person(player.key.hex(), own_name or player.name, player.bot),
            player.name,
            match.totals[seat],
            place,
            left=seat in match.left,
            deals=sum(seat in row.players for row in match.rows),
            declared=len(games),
            games_won=sum(game.won for game in games),
            settles=any(seat in deal.seated for deal in settled),
            lead=sum(deal[seat] for deal in leads),
        )
        players.append(standing)
    return MatchResult(
        transcript.id.hex(),
        outcome.started,
        tuple(players),
        tuple(map(SheetLine.of, match.rows)),
        tuple(map(Booking.of, charged)),
        match.scoring,
        finished=outcome.reason is not Reason.UNFINISHED,
        wager=wager_in(root, outcome.started),
    )
