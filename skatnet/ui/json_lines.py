"""`--ui json`: one object a line, in and out. See docs/json.md."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..app import commands
from ..app.commands import Command
from ..app.news import (
    CircleNews,
    Closed,
    Coached,
    Hint,
    Knocks,
    News,
    PlayerRoute,
    Routes,
    TableOpen,
)
from ..app.seasons import read_stake
from ..app.settings import as_typed, settings_as_json
from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from ..ledger.editions import edition_of
from ..present.circle_fields import label_fields, matter_fields
from ..present.model import TableModel
from ..present.wording.check_words import check_words
from ..present.wording.sentences import seed_faults, tell_left
from ..present.wording.teaching import advice_fields, coach_lines
from ..protocol import VERSION
from ..records.circle.signing import label_in
from ..records.export import iss_record
from ..records.sync_news import Synced, Syncing
from ..rules import Card, Match, NotationError, parse_card, parse_move
from ..table import events
from ..wire.statements import Takeover
from .line_io import BadLine, LineInterface

Fields = dict[str, Any]
_BARE_COMMANDS: dict[str, Command] = {
    "start": commands.Start(),
    "leave": commands.Leave(),
    "quit": commands.Quit(),
    "hint": commands.AskHint(),
    "coach": commands.AskCoach(),
    "add_bot": commands.AddBot(),
    "pause": commands.Propose("pause"),
    "resume": commands.Propose("resume"),
    "finish": commands.Propose("finish"),
    "undo": commands.Propose("undo"),
    "redeal": commands.Propose("redeal"),
    "refuse": commands.Propose("refuse"),
}
_PROPOSALS = {
    "pause": {"what": "pause"},
    "finish": {"what": "finish"},
    "stop": {"what": "finish", "after": "deal"},
}


def json_line(event: str, fields: Fields) -> str:
    return json.dumps({"event": event, **fields})


class JsonInterface(LineInterface):
    def __init__(self) -> None:
        super().__init__()
        self.model = TableModel()
        self._held_start: events.MatchStarted | None = None
        self._ways: object = None
        self._circle = CircleNews()
        self._proposals = events.Proposals()
        self._consents: set[tuple[str, str]] = set()

    def tell(self, news: News) -> None:
        self.model.apply(news)
        if isinstance(news, events.MatchStarted):
            self._held_start, self._proposals = news, events.Proposals()
        # `match_start` has the check words, so it waits for them unless something goes wrong.
        is_overdue = isinstance(news, events.Absences | events.Left | events.MatchEnded | Closed)
        lines = list(self._events(news))
        if self._held_start and (self.model.fingerprint or is_overdue):
            lines.insert(0, ("match_start", self._match_start(self._held_start)))
            self._held_start = None
        for event, fields in lines:
            self.write(json_line(event, fields))

    def _match_start(self, started: events.MatchStarted) -> Fields:
        fingerprint = self.model.fingerprint
        return {
            "match": started.id.hex(),
            "words": check_words(fingerprint) if fingerprint else "",
            "players": [player.name for player in started.root.roster],
            "settings": settings_as_json(started.root.settings),
            "resumed": started.resumed,
            "protocol": edition_of(started.root).version,
            "follows": _takeover(self.model.takeover),
        }

    def _circle_events(self, news: CircleNews) -> Iterator[tuple[str, Fields]]:
        old, self._circle = self._circle, news
        for matter in news.agreed:
            yield "agreed", {**matter_fields(matter), "counts": True, "missing": []}
        for matter in news.due:
            if matter.id not in (each.id for each in old.due):
                yield "question", matter_fields(matter)
        for each in news.lookalikes:
            if each not in old.lookalikes:
                yield "lookalike", {"player": each.player.name, "circle": each.circle_name}

    def _new_consents(self, requests: Sequence[events.Request]) -> Iterator[tuple[str, Fields]]:
        old, self._consents = self._consents, {(r.word, p) for r in requests for p in r.agreed}
        for request in requests:
            about = (
                {"what": "undo", "move": str(request.move)} if request.move else {"what": "redeal"}
            )
            for player in request.agreed:
                if (request.word, player) not in old:
                    yield "proposal", {"player": player, **about, "by": request.agreed[0]}

    def take_line(self, line: str) -> None:
        try:
            if (request := json.loads(line)) == {"command": "routes"}:
                self.write(json_line("routes", _routes(self.model.routes)))
            else:
                self.send(_command(request))
        except NotationError as error:
            raise Failure(BadLine.NOT_A_MOVE, text=safe(error.text)) from None
        except (ValueError, RecursionError):
            raise Failure(BadLine.NOT_JSON) from None

    def _events(self, news: News) -> Iterator[tuple[str, Fields]]:
        match news:
            case TableOpen():
                lines = [{"label": each.label, "target": each.target} for each in news.invitations]
                where = {"port": news.port, "invitations": lines, "invite": news.invite}
                yield "listening", {**where, "words": news.words, "link": news.link}
            case Knocks():
                yield from (("knock_ended", {"player": name}) for name in self.model.ended_knocks)
                yield from (("knock", {"player": name}) for name in self.model.new_knocks)
            case Routes():
                # Round trips waver all the time, so a change in them alone is not worth a line.
                ways = [(each.player, each.via) for each in news.routes]
                if ways != self._ways:
                    self._ways = ways
                    yield "routes", _routes(news.routes)
            case events.LobbyChanged(lobby=lobby):
                yield (
                    "lobby",
                    {
                        "players": [player.name for player in lobby.players],
                        "bots": [player.name for player in lobby.players if player.bot],
                        "you": news.name,
                        "seats": lobby.seats,
                        "protocol": VERSION,
                        "older": [],
                        "settings": settings_as_json(lobby.settings),
                        "circle": label_fields(label_in(lobby.context)),
                    },
                )
            case events.AllJoined() if not self._held_start:
                yield "words", {"words": check_words(news.fingerprint)}
            case events.Dealt():
                yield (
                    "deal",
                    {
                        "number": news.number,
                        "dealer": news.dealer,
                        "players": news.players,
                        "hand": _cards(news.hand),
                    },
                )
            case events.Situation(clocks=clocks, deciding=deciding):
                if clocks is not None and deciding is not None:
                    names = self.model.names
                    left = {
                        name: clocks.seconds_left(seat, news.elapsed if seat == deciding else 0)
                        for seat, name in enumerate(names)
                    }
                    yield "clocks", {"seconds": left, "running": names[deciding]}
            case events.Turn():
                legal, asides = news.view.legal_moves(), news.view.asides()
                yield "turn", {"legal": [*map(str, legal)], "asides": [*map(str, asides)]}
            case events.Moved():
                yield "move", {"player": news.player, "move": str(news.move)}
            case events.Announced():
                yield "aside", {"player": news.player, "move": str(news.move)}
            case events.Proposals():
                old, self._proposals = self._proposals, news
                for word, fields in _PROPOSALS.items():
                    for player in getattr(news, word):
                        if player not in getattr(old, word):
                            yield "proposal", {"player": player, **fields}
            case events.Requests():
                yield from self._new_consents(news.open)
            case events.TakenBack():
                for player, move in news.moves:
                    yield "undone", {"player": player, "move": str(move)}
            case events.Redealt():
                yield "redeal", {}
            case events.Paused():
                yield "paused", {"paused": news.paused}
            case events.LastCycle():
                yield "last_cycle", {"deals": news.last_deal}
            case events.CompanyChanged():
                yield "company", {"watchers": news.watchers, "unready": news.unready}
            case CircleNews():
                yield from self._circle_events(news)
            case Syncing():
                yield "syncing", {"matches": news.matches}
            case Synced() if news.matches:
                yield "synced", {"matches": news.matches}
            case events.SkatSeen():
                yield "skat", {"cards": _cards(news.cards)}
            case events.HandOpened():
                yield "open", {"player": news.player, "cards": _cards(news.cards)}
            case events.Scored():
                row = news.match.rows[-1]
                yield (
                    "result",
                    {
                        "number": row.number,
                        "declarer": None if row.declarer is None else news.names[row.declarer],
                        "value": row.result.value if row.result else 0,
                        "scores": _scores(news.match, news.names),
                        "changes": _changes(news),
                        "bock": row.bock,
                        "owed": news.match.owed.deals,
                    },
                )
            case events.DealOpened():
                yield "record", {"number": news.number, "record": iss_record(news)}
                for fault in seed_faults(news):
                    yield "notice", _remark(fault)
            case events.Left():
                yield "left", {"player": news.player}
                cause = news.cause.value
                yield "dropped", {"player": news.player, "cause": cause, "message": tell_left(news)}
            case events.Absences():
                away = {each.player: each.seconds_left for each in news.away}
                yield "away", {"players": away, "stuck": news.stuck}
            case events.Said():
                yield "chat", {"player": news.player, "text": news.text}
            case events.MatchEnded(outcome=outcome, names=names):
                yield (
                    "match_end",
                    {
                        "reason": outcome.reason.value,
                        "scores": _scores(outcome.match, names),
                        "winners": [names[seat] for seat in outcome.winners],
                        "left": [names[seat] for seat in outcome.match.left],
                        "head": outcome.head.hex(),
                        "transcript": news.path,
                        "forgotten": news.forgotten,
                        "ratings": dict(zip(names, news.ratings, strict=False)),
                    },
                )
            case events.HostLink():
                yield "host_link", {"up": news.up}
            case Coached():
                yield (
                    "coach",
                    {"number": news.number, "lines": coach_lines(news.players, news.review)},
                )
            case Hint():
                yield "hint", advice_fields(news.move, news.reason, news.asked)
            case events.Notice():
                yield "notice", _remark(news)
            case events.Refused():
                yield "error", _remark(news)
            case Closed() if news.remarks:
                yield (
                    "error" if news.failed else "notice",
                    {**_remark(news.remarks[0]), "message": news.message},
                )


def _cards(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in sorted(cards)]


def _scores(match: Match, names: Sequence[str]) -> dict[str, int]:
    return dict(zip(names, match.totals, strict=True))


def _changes(scored: events.Scored) -> dict[str, int]:
    """Of the totals, and so with Seeger-Fabian's points where those count."""
    *earlier, row = scored.match.rows
    before = earlier[-1].totals if earlier else scored.match.carried
    return {
        name: new - old for name, old, new in zip(scored.names, before, row.totals, strict=True)
    }


def _takeover(takeover: Takeover | None) -> Fields | None:
    if takeover is None:
        return None
    return {
        "match": takeover.match.hex(),
        "deals": takeover.deals_before,
        "deals_left": takeover.deals_left,
        "scores": {column.name: column.total for column in takeover.columns},
        "owed": takeover.owed,
    }


def _routes(routes: Iterable[PlayerRoute]) -> Fields:
    return {
        "players": {
            each.player: {"via": each.via.word.removeprefix("via_"), "ms": each.round_trip_ms}
            for each in routes
        }
    }


def _remark(remark: Remark) -> Fields:
    return {"message": remark.text, "code": remark.code.word}


def _command(request: object) -> Command:
    match request:
        case {"move": str(text)}:
            return commands.MakeMove(parse_move(text))
        case {"chat": str(text)}:
            return commands.SendChat(text)
        case {"command": "finish", "after": "deal"}:
            return commands.Propose("stop")
        case {"command": "finish", "after": after} if after != "cycle":
            raise Failure(BadLine.UNKNOWN_COMMAND)
        case {"command": "start", "follow": follows}:
            if not isinstance(follows, bool):
                raise Failure(BadLine.UNKNOWN_COMMAND)
            return commands.Start(follows)
        case {"command": "hint", "card": card}:
            if not isinstance(card, str):
                raise Failure(BadLine.UNKNOWN_COMMAND)
            return commands.AskHint(card=parse_card(card))
        case {"command": str(name)} if name in _BARE_COMMANDS:
            return _BARE_COMMANDS[name]
        case {"command": "admit", "player": str(name)}:
            return commands.Admit(name)
        case {"command": "remove", "player": str(name)}:
            return commands.Remove(name)
        case {"command": "answer", "id": str(id), "agree": bool(agrees)}:
            return commands.AnswerMatter(id, agrees)
        case {"command": "same", "player": str(name), "agree": bool(is_same)}:
            return commands.AnswerLookalike(name, is_same)
        case {"command": "circle", "name": str(name), **more}:
            stake = read_stake(str(more["stake"])) if "stake" in more else None
            return commands.UseCircle(name, stake)
        case {"command": "settings", **changes}:
            return commands.Configure(
                tuple((str(k), as_typed(value)) for k, value in changes.items())
            )
        case {"command": _name}:
            raise Failure(BadLine.UNKNOWN_COMMAND)
    raise Failure(BadLine.UNKNOWN_REQUEST)
