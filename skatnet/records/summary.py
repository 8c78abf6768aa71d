"""What the history, the ranking and a season need to know of a match."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import starmap
from typing import NamedTuple

from ..ledger.abandoned import charges
from ..ledger.editions import EDITIONS
from ..ledger.evidence import facts_in
from ..ledger.ledger import Outcome, Reason
from ..ledger.reveals import seeds_in
from ..ledger.signing import is_ranked
from ..ledger.transcript import Transcript
from ..rules import Ramsch, Result, Row
from ..rules.abandoned import Charge


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    key: str
    total: int
    place: int
    left: bool
    deals: int
    declared: int
    games_won: int
    confirms: bool = False
    """They have signed this result, and have neither left nor cheated."""
    bot: bool = False
    saw_end: bool = False
    """They have signed a result, which a later fork may have changed."""
    stayed_to_end: bool = False
    """And were still seated when they did."""
    own_name: str = ""
    """`name` is the one at that table, where a second Bruno was Bruno2."""
    settles: bool = False
    """They were seated for at least one deal that counts in the money."""
    lead: int = 0
    """Their points over each other player's, deal by deal. The stake is paid for each."""


class SheetLine(NamedTuple):
    """One deal, as a club's list has it. Players are seats."""

    players: Sequence[int]
    points: Sequence[int]
    bonuses: Sequence[int]
    declarer: int | None = None
    contract: str = ""
    won: bool = False
    matadors: int = 0
    levels: Sequence[str] = ()
    overbid_at: int = 0
    """The bid, if the game fell short of it."""
    kontra: int = 0
    bock: bool = False
    variant_name: str = ""
    """What was played, if nobody has declared it."""
    jungfrau: bool = False
    unseen_pushes: int = 0

    @classmethod
    def of(cls, row: Row) -> SheetLine:
        scores, result = (row.players, row.points, row.bonuses), row.game
        if isinstance(ramsch := row.result, Ramsch):
            return cls(
                *scores,
                bock=row.bock,
                variant_name=ramsch.variant_name,
                jungfrau=ramsch.jungfrau,
                unseen_pushes=ramsch.unseen_pushes,
            )
        if result is None:
            return cls(*scores, bock=row.bock)
        levels, game = tuple(level.name for level in result.levels), str(result.contract)
        return cls(
            *scores,
            row.declarer,
            game,
            result.won,
            result.matadors,
            levels,
            result.bid if result.overbid else 0,
            result.kontra,
            row.bock,
        )


class Booking(NamedTuple):
    """A deal that was abandoned after the bidding. It counts only in the money."""

    number: int
    leaver: int
    contract: str
    """Empty in a Ramsch, and if no game had been declared."""
    leads: Sequence[int]

    @classmethod
    def of(cls, charge: Charge) -> Booking:
        contract = str(charge.result.contract) if isinstance(charge.result, Result) else ""
        return cls(charge.number, charge.leaver, contract, charge.leads)


def digest_of_facts(facts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(facts))).hexdigest()


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    started: int
    reason: str
    ranked: bool
    head: str
    deals: int
    players: tuple[Standing, ...]
    protocol: int = 1
    scoring: int = 0
    lines: tuple[SheetLine, ...] = ()
    bookings: tuple[Booking, ...] = ()
    proposed: int = 0
    """The root's date. Unlike `started`, it is the same in every file of the match."""
    height: int = 0
    """How many decisions its log has."""
    evidence: str = ""
    """A digest of all that its files show, to compare with a friend's."""
    has_begun: bool = True
    """Until all have joined, a roster is only its host's word."""

    @classmethod
    def of(cls, transcript: Transcript, outcome: Outcome) -> Summary:
        root, match, items = transcript.root, outcome.match, transcript.items
        confirmers = outcome.confirmers(transcript.edition, items)
        witnesses = outcome.witnesses(items)
        charged = [*charges(outcome.abandoned, seeds_in(items)), *outcome.surcharges]
        leads = [*map(match.leads_in, match.rows), *(charge.leads for charge in charged)]
        settled: list[Row | Charge] = [*match.rows, *charged]
        players = []
        for seat, (player, place) in enumerate(zip(root.roster, match.places, strict=True)):
            games = [row.game for row in match.rows if row.game and row.declarer == seat]
            standing = Standing(
                player.name,
                player.key.hex(),
                match.totals[seat],
                place,
                left=seat in match.left,
                deals=sum(seat in row.players for row in match.rows),
                declared=len(games),
                games_won=sum(game.won for game in games),
                confirms=seat in confirmers,
                bot=player.bot,
                saw_end=seat in witnesses,
                stayed_to_end=witnesses.get(seat, False),
                own_name=player.name if player.bot else outcome.own_names[seat],
                settles=any(seat in deal.seated for deal in settled),
                lead=sum(deal[seat] for deal in leads),
            )
            players.append(standing)
        return cls(
            transcript.id.hex(),
            outcome.started,
            outcome.reason.value,
            outcome.reason is not Reason.UNFINISHED and is_ranked(root.settings, root.roster),
            outcome.head.hex(),
            len(match.rows),
            tuple(players),
            transcript.edition.version,
            root.settings.scoring,
            tuple(map(SheetLine.of, match.rows)),
            tuple(map(Booking.of, charged)),
            root.started,
            outcome.height,
            digest_of_facts(facts_in(transcript, outcome.height)),
            outcome.has_begun,
        )

    @property
    def finished(self) -> bool:
        return self.reason != Reason.UNFINISHED.value

    @property
    def winners(self) -> list[str]:
        return [player.name for player in self.players if self.finished and player.place == 1]

    @property
    def confirmed_by(self) -> list[str]:
        return [player.name for player in self.players if player.confirms]

    @property
    def confirmed(self) -> bool:
        """One player's word is no confirmation: a forger signs their own forgery."""
        return len(self.confirmed_by) > 1

    @property
    def keys(self) -> set[str]:
        return {player.key for player in self.players}

    def is_rated_by(self, own_keys: Collection[str]) -> bool:
        """An ending that one player has made up moves no rating."""
        is_vouched = (
            sum(player.stayed_to_end for player in self.players) > 1
            or any(player.saw_end and player.key in own_keys for player in self.players)
            or not EDITIONS[self.protocol].has_stands
        )
        return self.ranked and is_vouched

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Summary:
        fields = json.loads(text)
        players = tuple(Standing(**each) for each in fields["players"])
        lines = tuple(starmap(SheetLine, fields["lines"]))
        bookings = tuple(starmap(Booking, fields["bookings"]))
        return cls(**fields | {"players": players, "lines": lines, "bookings": bookings})
