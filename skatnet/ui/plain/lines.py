"""What the plain interface prints: whole words, and nothing that needs a layout."""

from ...app.news import Closed, Coached, Found, Hint, Looking, News, TableOpen
from ...app.settings import describe_settings
from ...language.i18n import _
from ...language.terms import card_name, move_name, position_name, sum_of
from ...rules import Bid, Card, Declare, Move, Phase, Play, Position, SeatView
from ...table import events
from ..model import TableModel
from ..wording import connecting, sentences
from ..wording.rules_help import rules_now, value_note
from ..wording.sentences import card_list
from .typed import choices

_BIDS_SHOWN = 6


def help_lines(model: TableModel) -> list[str]:
    return [
        *rules_now(model.view),
        _("Moves: 18, yes, pass, skat, grand hand, ace of spades, SA, or a number from the list."),
        _("In a deal: cards, last, list, hint, concede, show."),
        _("After a deal: coach (could it be won, and where did it turn?)."),
        _("At any time: chat TEXT, leave (give up your seat), quit (come back later)."),
        _("For the host: start, bot, remove NAME, set cycles 2, set clock 5+3, internet."),
        _("How everyone is connected: network."),
    ]


class PlainText:
    def __init__(self, model: TableModel, *, prompts: bool) -> None:
        self._model = model
        self._prompts = prompts
        self._away: object = ((), False)
        self._lobby: list[str] = []
        self._host_lost = self._has_invited = False
        self._looking = ""
        self.listed: list[Found] = []
        """A table keeps its number, since the lines that were printed cannot change."""

    def lines(self, news: News) -> list[str]:
        match news:
            case TableOpen():
                return self._invitations(news)
            case Looking():
                return self._tables(news)
            case events.LobbyChanged():
                return self._lobby_lines(news)
            case events.MatchStarted() | events.AllJoined() if news.fingerprint:
                assert self._model.started is not None
                return [sentences.tell_start(self._model.started, news.fingerprint)]
            case events.Dealt():
                return self._dealt(news)
            case events.Turn():
                return self._turn(news.view) if self._prompts else []
            case events.Moved():
                finished = isinstance(news.move, Play) and not news.deal.trick.cards
                lines = [sentences.tell_move(news)]
                if finished and (winner := news.deal.tricks[-1].winner) is not None:
                    lines.append(_("{player} takes the trick.").format(player=news.players[winner]))
                return lines
            case events.SkatSeen():
                return [_("The skat: {cards}").format(cards=card_list(news.cards))]
            case events.HandOpened():
                text = _("{player} holds: {cards}")
                return [text.format(player=news.player, cards=card_list(news.cards))]
            case events.Scored():
                result, totals = (
                    news.match.rows[-1].result,
                    sentences.totals_line(news.match, news.names),
                )
                sums = [sum_of(result)] if result else []
                return [
                    sentences.tell_result(news),
                    *sums,
                    _("Totals: {totals}").format(totals=totals),
                ]
            case events.DealOpened():
                skat = [card for card in news.cards[-2:] if card is not None]
                text = _("The skat of deal {number} was: {cards}")
                lines = [text.format(number=news.number, cards=card_list(skat))] if skat else []
                return lines + list(map(str, sentences.seed_faults(news)))
            case events.Left():
                return [sentences.tell_left(news)]
            case events.Absences():
                away = (
                    tuple((each.player, each.seconds_left is None) for each in news.away),
                    news.stuck,
                )
                changed, self._away = away != self._away, away
                return [sentences.tell_absences(news)] if changed else []
            case events.HostLink():
                was_lost, self._host_lost = self._host_lost, not news.up
                if news.up:
                    return [_("The host is back.")] if was_lost else []
                return [_("The link to the host is lost; trying again.")]
            case events.Said():
                return [_("{player} says: {text}").format(player=news.player, text=news.text)]
            case events.MatchEnded():
                return self._final_table(news)
            case Coached():
                return sentences.coach_lines(news.players, news.review)
            case Hint():
                return [_("Hint: {move}").format(move=move_name(news.move))]
            case events.Refused():
                return [_("Not done: {reason}").format(reason=news.text)]
            case events.Notice():
                return [news.text]
            case Closed() if news.message:
                return [news.message]
        return []

    def position(self) -> list[str]:
        view = self._model.view
        if view is None:
            return [_("No deal is being played.")]
        return self._hand(view) + (self._task(view) if self._model.turn else [])

    def last_trick(self) -> list[str]:
        view = self._model.view
        if view is None or not view.deal.tricks:
            return [_("No trick has been played yet.")]
        players, trick = self._players(), view.deal.tricks[-1]
        return [", ".join(f"{players[who]}: {card_name(card)}" for who, card in trick.plays)]

    def score_sheet(self) -> list[str]:
        model = self._model
        if model.match is None:
            return [_("No match is being played.")]
        rows = [f"{n}. {sentences.tell_result(each)}" for n, each in enumerate(model.scored, 1)]
        totals = sentences.totals_line(model.match, model.names)
        return [*rows, _("Totals: {totals}").format(totals=totals)]

    def _invitations(self, news: TableOpen) -> list[str]:
        lines = [_("The table is open.")]
        if news.is_announced:
            lines.append(
                _("Friends on this network need no words: they choose Join (skatnet join).")
            )
        if news.words:
            lines += [
                _("Friends elsewhere need these seven words:"),
                f"    skatnet join {news.words}",
            ]
        elif self._prompts and not news.invite:
            lines.append(_("For friends in other homes, type internet."))
        if not self._has_invited:
            lines.append(_("By address, send each friend the line that fits:"))
            for invitation in news.invitations:
                lines += [f"  {invitation.label}:", f"    {invitation.line}"]
        self._has_invited = True
        return lines + [_("They also need your password (--password).")] * news.has_password

    def _tables(self, news: Looking) -> list[str]:
        if news.needs_answer:
            return []
        lines, heading = [], connecting.tell_looking(news)
        if heading != self._looking:
            self._looking = heading
            lines = [heading, _("Type a table's number, or the host's seven words.")]
            lines += [_("To look on the internet too, type internet.")] * (not news.internet.agreed)
        for table in news.tables:
            if table.key not in (each.key for each in self.listed):
                self.listed.append(table)
                lines.append(f"  {len(self.listed)}. {connecting.tell_table(table)}")
        return lines

    def _players(self) -> list[str]:
        match = self._model.match
        return [self._model.names[seat] for seat in match.players] if match else []

    def _lobby_lines(self, news: events.LobbyChanged) -> list[str]:
        lobby = news.lobby
        model, count = self._model, len(lobby.players)
        lines = [
            sentences.tell_lobby(lobby),
            _("Settings: {settings}").format(
                settings=", ".join(describe_settings(lobby.settings, count).values())
            ),
        ]
        lines += sentences.tell_versions(lobby)
        starts_itself = model.listening is None and model.ended is None
        if not model.is_host:
            lines.append(_("Waiting for {host} to START.").format(host=lobby.players[0].name))
        elif count >= 3 and self._prompts and not starts_itself:
            lines.append(_("Type start to begin."))
        old, self._lobby = self._lobby, lines
        return [line for line in lines if line not in old]

    def _dealt(self, news: events.Dealt) -> list[str]:
        model = self._model
        count = model.match.deal_count if model.match else news.number
        seating = ", ".join(
            f"{position_name(position)} {name}"
            for position, name in zip(Position, news.players, strict=True)
        )
        heading = _("Deal {number} of {count}, shuffled with proof: {seating}.")
        lines = ["", heading.format(number=news.number, count=count, seating=seating)]
        if not news.hand:
            return [*lines, _("You watch this deal.")]
        return [*lines, _("Your cards: {cards}").format(cards=card_list(news.hand))]

    def _hand(self, view: SeatView) -> list[str]:
        return [_("Your cards: {cards}").format(cards=card_list(view.hand, view.deal))]

    def _turn(self, view: SeatView) -> list[str]:
        has_changed = view.deal.phase in (Phase.PLAYING, Phase.DECLARING)
        return self._hand(view) * has_changed + self._task(view)

    def _task(self, view: SeatView) -> list[str]:
        model, phase, lines = self._model, view.deal.phase, []
        clocks = [(name, model.seconds_left(seat)) for seat, name in enumerate(model.names)]
        if shown := [
            f"{name} {sentences.minutes(left)}" for name, left in clocks if left is not None
        ]:
            lines.append(_("Clocks: {clocks}").format(clocks=", ".join(shown)))
        lines.append(sentences.tell_task(view, self._players()))
        if phase is Phase.BIDDING:
            moves = view.legal_moves()
            bids = [str(move) for move in moves if isinstance(move, Bid)]
            others = [move_name(move) for move in moves if not isinstance(move, Bid)]
            more = ["..."] * (len(bids) > _BIDS_SHOWN)
            return [*lines, "  " + ", ".join([*others, *bids[:_BIDS_SHOWN], *more])]
        lines += [f"  {n}. {_choice(each, view)}" for n, each in enumerate(choices(view), 1)]
        if phase is Phase.CHOOSING:
            lines.append(_("To announce, add a word: grand hand schneider, schwarz, or ouvert."))
        return lines

    def _final_table(self, ended: events.MatchEnded) -> list[str]:
        self._lobby = []
        if ended.forgotten:
            return []
        lines = ["", *sentences.final_table(ended.outcome, ended.names, ended.ratings)]
        return [*lines, _("The transcript is saved as {path}").format(path=ended.path)]


def _choice(choice: Card | Move, view: SeatView) -> str:
    if isinstance(choice, Card):
        return card_name(choice)
    if isinstance(choice, Declare):
        return f"{move_name(choice)}: {value_note(choice.contract, view)}"
    return move_name(choice)
