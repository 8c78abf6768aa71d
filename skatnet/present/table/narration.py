"""The table's news as lines: one narration for the feed, for plain mode and for screen readers.

Most lines are `is_pictured`, and a screen leaves them out of its feed.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

from ...app.news import (
    CircleNews,
    Closed,
    Coached,
    Hint,
    Knocks,
    Looking,
    News,
    Practice,
    TableOpen,
    Teaching,
)
from ...language.i18n import _, ngettext
from ...language.results import sum_of
from ...language.terms import capitalised, card_name, move_name, position_name
from ...ledger.takeover import absent_from
from ...records.circle.signing import label_in
from ...records.sync_news import Syncing
from ...rules import (
    Bid,
    Card,
    Declare,
    Hold,
    Kontra,
    Move,
    Pass,
    Phase,
    Play,
    Position,
    Re,
    RuleSet,
    SeatView,
)
from ...table import events
from ...table.codes import Alert
from ...wire.codec import MAX_SEATS
from ...wire.messages import Lobby
from ..model import TableModel
from ..page import Line, Tone
from ..typed import choices
from ..wording import connecting, evening, sentences, teaching
from ..wording.circle import matter_in_short, tell_label, tell_missing
from ..wording.rules_help import bid_warning, running_count, value_note
from ..wording.season import money
from ..wording.sentences import card_list
from .decision import ASIDES
from .starting import lapse_notes, settings_told, sheet_notes, usually_follows

_BIDS_SHOWN = 6


def pictured(texts: Iterable[str]) -> Iterator[Line]:
    return (Line(text, is_pictured=True) for text in texts)


def pointer(offer: str, about: str = "", text: str = "") -> Line:
    """The interface says how to take the offer."""
    return Line(text, offer=offer, about=about, is_pictured=True)


class Narration:
    def __init__(self, model: TableModel, *, prompts: bool) -> None:
        self._model = model
        self._prompts = prompts
        self._told: dict[str, list[Line]] = {}
        self._roster = ""
        self._away: object = ((), False)
        self._unready: tuple[str, ...] = ()
        self._tables: dict[bytes, str] = {}
        self._host_lost = self._has_invited = False

    def lines(self, news: News, table_numbers: Mapping[bytes, int]) -> Iterator[Line]:
        """The model already includes the news."""
        yield from (Line(text, Tone.NOTICE) for text in evening.tell_event(news, self._model))
        if isinstance(news, Looking) and not news.needs_answer:
            yield from self._looking(news, table_numbers)
        yield from self._of_the_company(news)
        yield from self._of_the_match(news)
        yield from self._of_the_deal(news)

    def turn(self, view: SeatView, *, with_hand: bool = False) -> Iterator[Line]:
        """Each card is read out once: in the numbered list if it has a number, else before."""
        deal = view.deal
        if deal.awaits_re:
            yield from pictured([tell_hand(view), sentences.tell_task(view, self._players)])
            return
        if deal.phase is Phase.PLAYING:
            if rest := view.hand.difference(deal.playable(view.hand)):
                yield from pictured(
                    [_("You cannot play: {cards}").format(cards=card_list(rest, deal))]
                )
        elif deal.phase is Phase.DECLARING or (with_hand and deal.phase is not Phase.BURYING):
            yield from pictured([tell_hand(view)])
        yield from pictured(self._task(view))
        if deal.phase is Phase.CHOOSING and deal.variant.has_declarer:
            yield pointer("move", "announce")
        if any(isinstance(m, Declare) and m.contract.spitze for m in view.legal_moves()):
            yield pointer("move", "spitze")

    @property
    def _players(self) -> list[str]:
        match = self._model.match
        return [self._model.names[seat] for seat in match.players] if match else []

    def _new(self, topic: str, lines: Iterable[Line]) -> list[Line]:
        """Those that were not there when that topic was last told."""
        old, self._told[topic] = self._told.get(topic, []), list(lines)
        return [line for line in self._told[topic] if line not in old]

    def _of_the_company(self, news: News) -> Iterator[Line]:
        model = self._model
        match news:
            case TableOpen():
                yield from self._invitations(news)
            case Knocks():
                gone = _("{player} is no longer knocking.")
                yield from pictured(gone.format(player=name) for name in model.ended_knocks)
                for name in model.new_knocks:
                    yield pointer("admit", name, connecting.tell_knock(name))
            case events.LobbyChanged():
                yield from self._lobby(news.lobby)
                yield from self._new("circle", circle_matters(model))
            case CircleNews():
                for matter in news.agreed:
                    yield Line(f"{_('Agreed:')} {matter_in_short(matter)}", Tone.GOOD)
                for matter in news.opposed:
                    yield Line(f"{matter_in_short(matter)}: {tell_missing(matter)}", Tone.NOTICE)
                yield from self._new("circle", circle_matters(model))
            case events.CompanyChanged():
                yield from self._company()
            case Syncing() if not (news.matches % 10 or model.in_match):
                yield from pictured(evening.tell_syncing(model))
            case events.HostLink():
                was_lost, self._host_lost = self._host_lost, not news.up
                if not news.up:
                    yield from pictured([_("The link to the host is lost; trying again.")])
                elif was_lost:
                    yield from pictured([_("The host is back.")])
            case events.Absences() if model.knows_who_is_away:
                running = tuple((each.player, each.seconds_left is None) for each in news.away)
                if (running, news.stuck) != self._away:
                    self._away = running, news.stuck
                    yield from pictured([sentences.tell_absences(news)])
            case events.Said():
                text = _("{player} says: {text}").format(player=news.player, text=news.text)
                yield Line(text, Tone.CHAT)
            case events.Notice():
                has_the_page = news is model.kept_out and model.lobby is None
                yield Line(news.text, Tone.NOTICE, is_pictured=has_the_page)
                if news.code is Alert.CAME_TO_FULL_TABLE and self._prompts:
                    yield pointer("room")
            case Closed() if news.message and not news.failed:  # a failure goes to standard error
                yield Line(news.message, Tone.NOTICE)

    def _of_the_match(self, news: News) -> Iterator[Line]:
        model = self._model
        match news:
            case events.MatchStarted() if model.practice is None:
                yield Line(sentences.tell_start(news), Tone.FAINT)
                yield from (Line(text, Tone.NOTICE) for text in evening.tell_takeover(model))
            case events.Requests():
                yield from self._new("requests", pictured(evening.tell_awaited(model)))
            case Practice(is_searching=True):
                yield from pictured([teaching.searching_note()])
            case Practice():
                yield from pictured(["", teaching.practice_title(news)])
                yield Line(teaching.open_cards_note(), Tone.FAINT)
            case events.Proposals():
                yield from pictured(line.text for line in evening.tell_proposals(model))
                for wish, names in asdict(news).items():
                    if self._prompts and model.has_seat and names and model.me not in names:
                        yield pointer("wish", wish)
            case events.Left():
                yield Line(sentences.tell_left(news), Tone.BAD)
            case events.Scored():
                yield Line(sentences.tell_result(news), Tone.FAINT)
                if result := news.match.rows[-1].result:
                    yield from pictured([sum_of(result, sentences.players_of(news))])
                totals = sentences.tell_totals(news.match, news.names)
                causes = sentences.tell_causes(news.match.rows[-1])
                yield from pictured([totals, *causes, *sentences.tell_owed(news.match)])
            case events.DealOpened():
                if skat := [card for card in news.cards[-2:] if card is not None]:
                    text = _("The skat of deal {number} was: {cards}")
                    number = model.on_sheet(news.number)
                    yield from pictured([text.format(number=number, cards=card_list(skat))])
                yield from (Line(fault.text, Tone.BAD) for fault in sentences.seed_faults(news))
            case Coached():
                yield from pictured(teaching.coach_lines(news.players, news.review))
            case events.MatchEnded():
                self._told.pop("lobby", None)
                yield from pictured(() if news.forgotten else ["", *final_lines(news)])

    def _of_the_deal(self, news: News) -> Iterator[Line]:
        model = self._model
        match news:
            case events.Dealt():
                yield from pictured(self._dealt(news))
            case events.Announced():
                is_doubling = isinstance(news.move, Kontra | Re)
                yield Line(sentences.tell_move(news), Tone.BAD if is_doubling else Tone.NOTICE)
            case events.Moved():
                yield from self._moved(news)
            case events.SkatSeen():
                yield from pictured([_("The skat: {cards}").format(cards=card_list(news.cards))])
            case events.HandOpened():
                text = _("{player} holds: {cards}")
                yield from pictured([text.format(player=news.player, cards=card_list(news.cards))])
            case events.Situation() if self._prompts:
                yield from self._new("asides", _chances_to_speak(news.view))
            case Hint() if model.hint is not None:
                deal = model.view.deal if model.view else None
                yield from pictured([teaching.tell_hint(news, deal)])
            case Teaching(solves=False):
                yield from pictured(teaching.tell_teaching(news))
                if model.turn is None and model.scored:
                    yield pointer("go_on")

    def _moved(self, moved: events.Moved) -> Iterator[Line]:
        move, deal = moved.move, moved.deal
        if not self._model.is_old_news:
            is_bidding = isinstance(move, Bid | Hold | Pass) and deal.variant.has_declarer
            tone = Tone.BAD if isinstance(move, Kontra | Re) else Tone.FAINT
            is_pictured = is_bidding or isinstance(move, Play)
            yield Line(sentences.tell_move(moved), tone, is_pictured=is_pictured)
        if isinstance(move, Play) and not deal.trick.cards:
            winner = moved.players[deal.trick.leader]
            yield from pictured([_("{player} takes the trick.").format(player=winner)])

    def _dealt(self, dealt: events.Dealt) -> Iterator[str]:
        model = self._model
        seating = ", ".join(
            f"{position_name(position)} {name}"
            for position, name in zip(Position, dealt.players, strict=True)
        )
        if model.practice is None:
            count = model.match.deal_count if model.match else dealt.number
            heading = _("Deal {number} of {count}, shuffled with proof: {seating}.")
            number, count = model.on_sheet(dealt.number), model.on_sheet(count)
            yield from ("", heading.format(number=number, count=count, seating=seating))
        else:
            yield capitalised(seating)
        if (match := model.match) is not None:
            seated = (model.names[seat] for seat in match.seated)
            if resting := [name for name in seated if name not in dealt.players]:
                text = ngettext("{players} rests.", "{players} rest.", len(resting))
                yield text.format(players=sentences.listed(resting))
            if RuleSet.IN_BOCK in match.deal_rules:
                yield _("Bock: this deal counts double.")
            if RuleSet.IN_RAMSCH_ROUND in match.deal_rules:
                yield _("This deal is part of a Ramsch round.")
        if dealt.hand:
            yield _("Your cards: {cards}").format(cards=card_list(dealt.hand))
        else:
            yield _("You watch this deal.")

    def _task(self, view: SeatView) -> Iterator[str]:
        model = self._model
        clocks = ((name, model.seconds_left(seat)) for seat, name in enumerate(model.names))
        shown = [f"{name} {sentences.minutes(left)}" for name, left in clocks if left is not None]
        if shown:
            yield _("Clocks: {clocks}").format(clocks=", ".join(shown))
        yield from bid_warning(view)
        if model.shows_count and (count := running_count(view)):
            yield capitalised(", ".join(count))
        yield sentences.tell_task(view, self._players)
        if view.deal.phase is Phase.BIDDING:
            moves = view.legal_moves()
            bids = [str(move) for move in moves if isinstance(move, Bid)]
            others = [move_name(move) for move in moves if not isinstance(move, Bid)]
            more = ["..."] if len(bids) > _BIDS_SHOWN else []
            yield "  " + ", ".join([*others, *bids[:_BIDS_SHOWN], *more])
        for number, choice in enumerate(choices(view), 1):
            yield f"  {number}. {_choice(choice, view)}"

    def _invitations(self, table: TableOpen) -> Iterator[Line]:
        yield from pictured([_("The table is open.")])
        if table.is_announced:
            yield from pictured([connecting.tell_announced()])
        if table.words:
            heading = _("Friends elsewhere need these seven words:")
            yield from pictured([heading, f"    skatnet join {table.words}"])
        elif self._prompts and not table.invite:
            yield pointer("internet")
        if table.link:
            yield from pictured([connecting.tell_link(), f"    {table.link}"])
            yield from [pointer("qr")] if self._prompts else ()
        elif table.site:
            yield from pictured([connecting.tell_no_link()])
            yield from [pointer("site")] if self._prompts else ()
        if not self._has_invited:
            self._has_invited = True
            yield from pictured([_("By address, send each friend the line that fits:")])
            for invitation in table.invitations:
                yield from pictured([f"  {invitation.label}:", f"    {invitation.line}"])
        if table.has_password:
            yield from pictured([_("They also need your password.")])

    def _looking(self, looking: Looking, numbers: Mapping[bytes, int]) -> Iterator[Line]:
        if heading := self._new("looking", pictured([connecting.tell_looking(looking)])):
            yield from (*heading, pointer("join"))
            if not looking.internet.agreed:
                yield pointer("internet", "look")
            if looking.has_stopped:
                yield pointer("look")
        old, self._tables = self._tables, {table.key: table.name for table in looking.tables}
        if not looking.has_stopped:
            gone = (name for key, name in old.items() if key not in self._tables)
            yield from pictured(_("The table of {host} has gone.").format(host=n) for n in gone)
        new = (table for table in looking.tables if table.key not in old)
        yield from pictured(f"  {numbers[t.key]}. {connecting.tell_table(t)}" for t in new)

    def _lobby(self, lobby: Lobby) -> list[Line]:
        model, roster = self._model, sentences.tell_lobby(lobby)
        settings = ", ".join(settings_told(model, lobby).values())
        lines = [*pictured([roster, _("Settings: {settings}").format(settings=settings)])]
        notes = sheet_notes(model) if model.ended is None else lapse_notes(model)
        lines += pictured(line.text for line in notes)
        starts_itself = model.listening is None and model.ended is None
        if not model.is_host:
            lines += pictured([sentences.tell_waiting_for_start(lobby)])
        elif len(lobby.players) >= 3 and self._prompts and not starts_itself:
            lines.append(pointer("start", "follow" if usually_follows(model) else ""))
        lines = self._new("lobby", lines)
        if model.ended is not None and roster != self._roster:
            lines[0] = Line(roster, Tone.NOTICE)  # the final table does not list who plays next
        self._roster = roster
        return lines

    def _company(self) -> Iterator[Line]:
        model = self._model
        lines = [Line(text, Tone.NOTICE) for text in evening.tell_watchers(model)]
        lines += [*seat_matters(model), *pictured(evening.tell_readiness(model))]
        if model.owes_readiness:
            lines.append(pointer("ready"))
        yield from self._new("company", lines)
        awaited, self._unready = self._unready, model.company.unready
        if awaited and not self._unready and model.ended is not None:
            yield from pictured([_("Everyone is ready.")])


def seat_matters(model: TableModel) -> Iterator[Line]:
    has_room = model.is_host and model.lobby is not None and model.lobby.seats < MAX_SEATS
    for text in evening.tell_waiting_for_a_seat(model):
        yield Line(text, Tone.NOTICE, "room" if has_room else "", is_pictured=True)


def circle_matters(model: TableModel) -> Iterator[Line]:
    """For which list the table plays, or that it could keep one."""
    if model.lobby is not None and (label := label_in(model.lobby.context)):
        yield Line(tell_label(label), Tone.STRONG, is_pictured=True)
    elif model.circle.suggests_founding and model.closed is None:
        text = _("Do you play together often? You can keep one list, with a cash box.")
        yield Line(text, Tone.NOTICE, "circle", is_pictured=True)


def tell_hand(view: SeatView) -> str:
    return _("Your cards: {cards}").format(cards=card_list(view.hand, view.deal))


def final_lines(ended: events.MatchEnded) -> Iterator[str]:
    absent = absent_from(ended.transcript.root)
    yield from sentences.final_table(ended.outcome, ended.names, ended.ratings, absent)
    yield from sentences.tell_rest(ended.outcome)
    if ended.evening and len(ended.evening[0].totals) - 1 > len(ended.outcome.match.rows):
        totals = ", ".join(f"{each.name} {each.totals[-1]}" for each in ended.evening)
        yield _("The whole evening: {totals}").format(totals=totals)
    if stake := evening.tell_stake(ended):
        won = (f"{e.name} {money(e.cents, '+')}" for e in ended.evening if e.cents is not None)
        yield _("Tonight, {stake}: {amounts}").format(stake=stake, amounts=", ".join(won))
    if ended.path is not None:
        yield _("The transcript is saved as {path}").format(path=ended.path)


def _choice(choice: Card | Move, view: SeatView) -> str:
    if isinstance(choice, Card):
        return card_name(choice)
    if isinstance(choice, Declare):
        return f"{move_name(choice)}: {value_note(choice.contract, view)}"
    return move_name(choice, view.deal)


def _chances_to_speak(view: SeatView | None) -> Iterator[Line]:
    """What a player might otherwise miss the moment for."""
    if view is None:
        return
    allowed = () if view.deal.awaits_re else view.asides()
    yield from (pointer(name) for name in ("kontra", "re", "claim") if ASIDES[name] in allowed)
    if evening.may_give_up(view):
        yield pointer("concede", text=f"{_('Do you give up?')} {evening.cost_of_giving_up(view)}")
