"""What the history, the ranking and a season need to know of a match."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import starmap
from typing import NamedTuple

from ..protocol import PROTOCOLS, Feature
from ..rules import Ramsch, Row
from ..table.ledger.ledger import Outcome, Reason
from ..table.ledger.signing import is_ranked
from ..table.ledger.transcript import Transcript
from ..wire.statements import Certificate, Reveal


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
    """The transcript holds their signature of this result."""
    bot: bool = False


class Line(NamedTuple):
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
    is_ramsch: bool = False
    jungfrau: bool = False
    unseen_pushes: int = 0

    @classmethod
    def of(cls, row: Row) -> Line:
        scores, result = (row.players, row.points, row.bonuses), row.game
        if isinstance(ramsch := row.result, Ramsch):
            return cls(
                *scores,
                bock=row.bock,
                is_ramsch=True,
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
            result.bid * result.overbid,
            result.kontra,
            row.bock,
        )


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    started: int
    reason: str
    ranked: bool
    head: str
    deals: int
    length: int
    """Its decisions and seeds, so that padding makes no transcript longer."""
    players: tuple[Standing, ...]
    protocol: int = 1
    agreed: int = 0
    forked: bool = False
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, transcript: Transcript, outcome: Outcome) -> Summary:
        root, match = transcript.root, outcome.match
        heights = {item.height for item in transcript.items if isinstance(item, Certificate)}
        confirmers = outcome.confirmers(transcript.protocol, transcript.items)
        players = []
        for seat, player in enumerate(root.roster):
            games = [row.game for row in match.rows if row.game and row.declarer == seat]
            standing = Standing(
                player.name,
                player.key.hex(),
                match.totals[seat],
                match.places[seat],
                left=seat in match.left,
                deals=sum(seat in row.players for row in match.rows),
                declared=len(games),
                games_won=sum(game.won for game in games),
                confirms=seat in confirmers,
                bot=player.bot,
            )
            players.append(standing)
        return cls(
            transcript.id.hex(),
            root.started,
            outcome.reason.value,
            outcome.reason is not Reason.UNFINISHED and is_ranked(root.settings, root.roster),
            outcome.head.hex(),
            len(match.rows),
            len(heights) + sum(isinstance(item, Reveal) for item in transcript.items),
            tuple(players),
            transcript.protocol.version,
            outcome.agreed,
            outcome.forked,
            tuple(map(Line.of, match.rows)),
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
    def signed(self) -> tuple[bool, bool, int]:
        """Whether stands prove a fork, whether it is confirmed, and how much two have signed."""
        stood = self.forked and PROTOCOLS[self.protocol].has(Feature.STANDS)
        return stood, self.confirmed, self.agreed

    @property
    def precedence(self) -> tuple[int | str, ...]:
        """Of two transcripts of one match the greater counts, whichever came first.

        What no one player can make up comes first. Alone, one can only cut a log short and add
        a leave, a late or a fork without stands. A fork with stands outdates any earlier `End`.
        """
        complete = self.reason == Reason.COMPLETE.value
        ending = self.finished, complete, not self.forked, self.deals, self.head * self.finished
        places = str([player.place for player in self.players]) * self.finished
        return *self.signed, *ending, places, len(self.confirmed_by), self.length

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Summary:
        fields = json.loads(text)
        players = tuple(Standing(**each) for each in fields["players"])
        return cls(**fields | {"players": players, "lines": tuple(starmap(Line, fields["lines"]))})
