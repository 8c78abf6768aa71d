"""What the plain interface prints: whole words, and nothing that needs a layout."""

from ...app.news import (
    Closed,
    Coached,
    Found,
    Hint,
    Knocks,
    Looking,
    News,
    Practice,
    Syncing,
    TableOpen,
    Teaching,
)
from ...app.settings import SETTINGS, describe_settings
from ...language.i18n import _
from ...language.results import sum_of
from ...language.terms import (
    capitalised,
    card_name,
    contract_name,
    deal_name,
    doublings,
    game_name,
    move_name,
    position_name,
)
from ...present.model import TableModel
from ...present.typed import choices
from ...present.wording import connecting, evening, sentences, teaching
from ...present.wording.check_words import check_words
from ...present.wording.rules_help import (
    bid_warning,
    matadors_of,
    rules_now,
    running_count,
    value_note,
    value_of,
)
from ...present.wording.sentences import card_list
from ...rules import (
    Bid,
    Card,
    Claim,
    Contract,
    Deal,
    Declare,
    Game,
    Kontra,
    Move,
    Phase,
    Play,
    Position,
    Re,
    SeatView,
)
from ...table import events

_BIDS_SHOWN = 6


def help_lines(model: TableModel) -> list[str]:
    return [
        *rules_now(model.view),
        _("Moves: 18, yes, pass, skat, grand hand, ace of spades, SA, or a number from the list."),
        _("To look: cards, game, trick, last, worth, score, list, hint."),
        _("In a deal: concede, show, claim (the rest), kontra, re, undo (a burial)."),
        _("If all agree: pause, finish (the last round). To end a break: resume."),
        _("After a deal: coach (where did it turn?), again 1, 2 or 3 (play it from that seat)."),
        _("To switch: count (running points and trumps), sort (the order of your cards)."),
        _("At any time: chat TEXT, leave (give up your seat), quit (come back later)."),
        _("For the host: start, bot, remove NAME, set cycles 2, set clock 5+3, internet."),
        _("If someone knocks: admit NAME (or just f) lets them in, remove NAME turns them away."),
        _("How everyone is connected: network. To be sure who is at the table: words."),
        *(_(each.explanation) for each in SETTINGS.values() if not model.in_match),
    ]


class PlainText:
    def __init__(self, model: TableModel, *, prompts: bool) -> None:
        self._model = model
        self._prompts = prompts
        self._away: object = ((), False)
        self._lobby: list[str] = []
        self._host_lost = self._has_invited = False
        self._offers: list[str] = []
        self._company: list[str] = []
        self._unready: tuple[str, ...] = ()
        self._looking = ""
        self._open_keys: set[bytes] = set()
        self.listed: list[Found] = []
        """A table keeps its number, since the lines that were printed cannot change."""

    def lines(self, news: News) -> list[str]:
        match news:
            case TableOpen():
                return self._invitations(news)
            case Knocks():
                return self._knocks()
            case Looking():
                return self._tables(news)
            case events.LobbyChanged():
                return self._lobby_lines(news)
            case events.MatchStarted():
                return [sentences.tell_start(news)] * (self._model.practice is None)
            case Practice():
                return ["", teaching.practice_title(news), teaching.open_cards_note()]
            case Teaching():
                is_over = self._model.turn is None
                return teaching.tell_teaching(news) + [_("Type next to go on.")] * is_over
            case events.Announced():
                return [sentences.tell_move(news)]
            case events.Proposals():
                return [*evening.tell_proposals(self._model), *self._how_to_agree(news)]
            case events.CompanyChanged():
                return self._company_lines()
            case Syncing() if not (news.matches % 10 or self._model.in_match):
                return evening.tell_syncing(self._model)
            case events.Dealt():
                return self._dealt(news)
            case events.Turn():
                return self.turn(news.view) if self._prompts else []
            case events.Moved():
                finished = isinstance(news.move, Play) and not news.deal.trick.cards
                lines = [sentences.tell_move(news)] * (not self._model.is_old_news)
                if finished and (winner := news.deal.tricks[-1].winner) is not None:
                    lines.append(_("{player} takes the trick.").format(player=news.players[winner]))
                return lines
            case events.SkatSeen():
                return [_("The skat: {cards}").format(cards=card_list(news.cards))]
            case events.HandOpened():
                text = _("{player} holds: {cards}")
                return [text.format(player=news.player, cards=card_list(news.cards))]
            case events.Situation() if self._prompts:
                old, self._offers = self._offers, _offers(news.view)
                return [line for line in self._offers if line not in old]
            case events.Scored():
                result, totals = (
                    news.match.rows[-1].result,
                    sentences.totals_line(news.match, news.names),
                )
                sums = [sum_of(result, sentences.players_of(news))] if result else []
                return [
                    sentences.tell_result(news),
                    *sums,
                    _("Totals: {totals}").format(totals=totals),
                    *sentences.tell_bock(news.match),
                ]
            case events.DealOpened():
                skat = [card for card in news.cards[-2:] if card is not None]
                text = _("The skat of deal {number} was: {cards}")
                lines = [text.format(number=news.number, cards=card_list(skat))] if skat else []
                return lines + list(map(str, sentences.seed_faults(news)))
            case events.Left():
                return [sentences.tell_left(news)]
            case events.Absences() if self._model.knows_who_is_away:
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
                return teaching.coach_lines(news.players, news.review)
            case Hint():
                return [teaching.tell_hint(news, self._deal)] * (self._model.hint is not None)
            case events.Refused():
                return [_("Not done: {reason}").format(reason=news.text)]
            case events.Notice():
                return [news.text]
            case Closed() if news.message:
                return [news.message]
        return evening.tell_event(news)

    @property
    def _deal(self) -> Deal | None:
        return self._model.view.deal if self._model.view else None

    def position(self, view: SeatView) -> list[str]:
        return self.turn(view, with_hand=True) if self._model.turn else self._hand(view)

    def game(self, view: SeatView) -> list[str]:
        deal = view.deal
        if deal.is_ramsch:
            return [deal_name(deal), *_doublings(deal)]
        if deal.declarer is None or deal.contract is None:
            return [_("No game has been declared yet. The bid is {bid}.").format(bid=deal.bid)]
        text = _("{player} plays {game}, at a bid of {bid}, and has {won} of {tricks} tricks.")
        facts = {
            "won": deal.tricks_won_by(deal.declarer),
            "tricks": len(deal.tricks),
            "bid": deal.bid,
        }
        player = self._players()[deal.declarer]
        lines = [text.format(player=player, game=contract_name(deal.contract), **facts)]
        lines += _doublings(deal)
        return lines + [_("You have buried: {cards}").format(cards=card_list(view.buried))] * bool(
            view.buried
        )

    def trick(self, view: SeatView) -> list[str]:
        plays = (
            f"{self._players()[who]}: {card_name(card)}" for who, card in view.deal.trick.plays
        )
        return [", ".join(plays) or _("No card is on the table.")]

    def worth(self, view: SeatView) -> list[str]:
        if view.position is None or deal_name(view.deal):
            return [_("That matters only until the game is declared.")]
        chances = self._model.chances
        return [
            _("{game}: {value}, as Hand {hand}").format(
                game=f"{capitalised(game_name(game))} {matadors_of(game, view)}".strip(),
                value=value_of(Contract(game), view),
                hand=value_of(Contract(game, hand=True), view),
            )
            + _(", chance {chance}%").format(chance=round(100 * chances.get(game, 0)))
            * bool(chances)
            for game in Game
        ]

    def check_words(self) -> list[str]:
        if self._model.fingerprint is None:
            return [_("No match is being played.")]
        text = _("If everyone reads the same words here, you all play the same match:")
        return [f"{text} {check_words(self._model.fingerprint)}"]

    def _how_to_agree(self, proposals: events.Proposals) -> list[str]:
        ways = (
            (proposals.pause, _("To agree, type pause.")),
            (proposals.finish, _("To agree, type finish.")),
        )
        is_asked = self._prompts and self._model.has_seat
        return [text for names, text in ways if is_asked and names and self._model.me not in names]

    def _company_lines(self) -> list[str]:
        model = self._model
        lines = evening.tell_watchers(model) + evening.tell_readiness(model)
        lines += [_("Type ready when you want to play on.")] * model.owes_readiness
        old, self._company = self._company, lines
        awaited, self._unready = self._unready, model.company.unready
        is_last = bool(awaited) and not self._unready and model.ended is not None
        return [line for line in lines if line not in old] + [_("Everyone is ready.")] * is_last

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
        rows = [
            f"{n}. {sentences.tell_result(each)}" + " (Bock)" * each.match.rows[-1].bock
            for n, each in enumerate(model.scored, 1)
        ]
        rows += sentences.tell_bock(model.match)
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
        return lines + [_("They also need your password.")] * news.has_password

    def _knocks(self) -> list[str]:
        model = self._model
        lines = [_("{player} is no longer knocking.").format(player=n) for n in model.ended_knocks]
        if len(model.knocks) == 1:
            how = _("Type f or admit to let them in, or remove {player} to turn them away.")
        else:
            how = _("Type admit {player} to let them in, or remove {player} to turn them away.")
        for name in model.new_knocks:
            lines.append(f"{connecting.tell_knock(name)} {how.format(player=name)}")
        return lines

    def _tables(self, news: Looking) -> list[str]:
        if news.needs_answer:
            return []
        lines, heading = [], connecting.tell_looking(news)
        if heading != self._looking:
            self._looking = heading
            lines = [heading, _("Type a table's number, or the host's seven words.")]
            lines += [_("To look on the internet too, type internet.")] * (not news.internet.agreed)
            lines += [_("To look on the internet again, type look.")] * news.has_stopped
        open_keys = {table.key for table in news.tables}
        for number, table in enumerate(self.listed, 1):
            if table.key in open_keys - self._open_keys:
                lines.append(f"  {number}. {connecting.tell_table(table)}")
            elif table.key in self._open_keys - open_keys and not news.has_stopped:
                lines.append(_("The table of {host} has gone.").format(host=table.name))
        self._open_keys = open_keys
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
        lines = lines if model.practice is None else [capitalised(seating)]
        if not news.hand:
            return [*lines, _("You watch this deal.")]
        return [*lines, _("Your cards: {cards}").format(cards=card_list(news.hand))]

    def _hand(self, view: SeatView) -> list[str]:
        return [_("Your cards: {cards}").format(cards=card_list(view.hand, view.deal))]

    def turn(self, view: SeatView, *, with_hand: bool = False) -> list[str]:
        """Each card is read out once: in the numbered list if it has a number, else before."""
        phase, rest = view.deal.phase, view.hand.difference(view.deal.playable(view.hand))
        if view.deal.awaits_re:
            return [*self._hand(view), sentences.tell_task(view, self._players())]
        if phase is Phase.PLAYING:
            kept = _("You cannot play: {cards}").format(cards=card_list(rest, view.deal))
            return [kept] * bool(rest) + self._task(view)
        is_needed = phase is Phase.DECLARING or (with_hand and phase is not Phase.BURYING)
        return self._hand(view) * is_needed + self._task(view)

    def _task(self, view: SeatView) -> list[str]:
        model, phase, lines = self._model, view.deal.phase, []
        clocks = [(name, model.seconds_left(seat)) for seat, name in enumerate(model.names)]
        if shown := [
            f"{name} {sentences.minutes(left)}" for name, left in clocks if left is not None
        ]:
            lines.append(_("Clocks: {clocks}").format(clocks=", ".join(shown)))
        lines += bid_warning(view)
        if model.shows_count and (count := running_count(view)):
            lines.append(capitalised(", ".join(count)))
        lines.append(sentences.tell_task(view, self._players()))
        if phase is Phase.BIDDING:
            moves = view.legal_moves()
            bids = [str(move) for move in moves if isinstance(move, Bid)]
            others = [move_name(move) for move in moves if not isinstance(move, Bid)]
            more = ["..."] * (len(bids) > _BIDS_SHOWN)
            return [*lines, "  " + ", ".join([*others, *bids[:_BIDS_SHOWN], *more])]
        lines += [f"  {n}. {_choice(each, view)}" for n, each in enumerate(choices(view), 1)]
        if phase is Phase.CHOOSING and not view.deal.is_ramsch:
            lines.append(_("To announce, add a word: grand hand schneider, schwarz, or ouvert."))
        return lines

    def _final_table(self, ended: events.MatchEnded) -> list[str]:
        self._lobby = []
        if ended.forgotten:
            return []
        lines = ["", *sentences.final_table(ended.outcome, ended.names, ended.ratings)]
        if ended.evening and len(ended.evening[0][1]) - 1 > len(ended.outcome.match.rows):
            totals = ", ".join(f"{name} {points[-1]}" for name, points in ended.evening)
            lines.append(_("The whole evening: {totals}").format(totals=totals))
        saved = _("The transcript is saved as {path}").format(path=ended.path)
        return lines + [saved] * (ended.path is not None)


def _choice(choice: Card | Move, view: SeatView) -> str:
    if isinstance(choice, Card):
        return card_name(choice)
    if isinstance(choice, Declare):
        return f"{move_name(choice)}: {value_note(choice.contract, view)}"
    return move_name(choice, view.deal)


def _doublings(deal: Deal) -> list[str]:
    words = ", ".join(doublings(deal))
    return [_("Doubled: {words}.").format(words=words)] * bool(words)


def _offers(view: SeatView | None) -> list[str]:
    """What a player might otherwise miss the moment for."""
    texts: dict[Move, str] = {
        Kontra(): _("Until your first card you may type kontra."),
        Re(): _("Until your next card you may type re."),
        Claim(): _("You cannot lose another trick. To end the deal, type claim."),
    }
    question = _("Do you give up? If so, type concede. Otherwise just play on.")
    asides = view.asides() if view and not view.deal.awaits_re else ()
    lines = [texts[move] for move in asides if move in texts]
    if view is not None and evening.may_give_up(view):
        lines.append(f"{question} {evening.cost_of_giving_up(view)}")
    return lines
