"""The player's moves, and every guard that keeps a slip from costing a game."""

from functools import partial

from ...app import commands
from ...app.commands import Sender
from ...app.news import Hint, News, Teaching, Told
from ...base.errors import Failure, Remark
from ...language.i18n import _
from ...language.terms import capitalised, card_name, contract_name, move_name, objection, refusal
from ...rules import (
    BID_VALUES,
    Bid,
    Bury,
    Card,
    Claim,
    Concede,
    Declare,
    Hold,
    IllegalMove,
    Kontra,
    Move,
    Phase,
    Play,
    Re,
    Rule,
    RuleSet,
    SeatView,
    ShowCards,
    card_points,
)
from ...rules.taking_back import moves_that_stay
from ...table import events
from ...wire.statements import UNDO, Feature
from ..model import TableModel
from ..presenter import Offers, Presenter
from ..typed import read_move
from ..why_not import offer_why_not
from ..wording import evening
from ..wording.rules_help import bid_warning, value_note, value_of

HOLD_LOCK = 2.0
ASIDES: dict[str, Move] = {
    "kontra": Kontra(),
    "re": Re(),
    "claim": Claim(),
    "concede": Concede(),
    "show": ShowCards(),
}


def offer_for(move: Move) -> str:
    return f"move:{move}"


class OwnMoves:
    def __init__(self, model: TableModel, asker: Presenter, send: Sender, *, auto: bool) -> None:
        self.number = 0
        """Rises whenever the player is asked anew."""
        self.marked: list[Card] = []
        self.burial: Bury | None = None
        """Sent only together with the game, so that it can be undone until then."""
        self.hold_locked_until = 0.0
        self._model = model
        self._asker = asker
        self._send = send
        self._auto = auto
        self._declaration: Declare | None = None
        """Sent once its burial is final."""
        self._is_sent = self._plays_on = False
        self._last_bids = (0, 0)
        self._deals = 0

    @property
    def turn(self) -> events.Turn | None:
        """The decision that the person has to make now."""
        view = self._model.view
        if view is None or self._auto or self._is_sent or self._declaration is not None:
            return None
        is_interrupted = view.deal.awaits_re and not view.is_to_move
        return None if is_interrupted else self._model.turn

    @property
    def view(self) -> SeatView | None:
        """As if a burial that is held back had been made."""
        view = self._model.view
        if view is not None and self.burial is not None and view.deal.phase is Phase.BURYING:
            return view.after_burial(self.burial)
        return view

    @property
    def suggested(self) -> Card | None:
        """The card of a hint or a lesson, or the only one that may be played."""
        advice, view = self._model.hint or self._model.teaching, self.view
        if self.turn is None or view is None or view.deal.phase is not Phase.PLAYING:
            return None
        if isinstance(advice, Hint | Teaching) and isinstance(advice.move, Play):
            return advice.move.card
        playable = view.deal.playable(view.hand)
        return playable[0] if len(playable) == 1 else None

    def take(self, news: News) -> None:
        match news:
            case events.Dealt() | events.MatchEnded() | events.TakenBack():
                self._deals += 1
                self._last_bids, self._plays_on = (0, 0), False
                self._begin_anew()
            case events.Moved(move=Bid(value)):
                self._last_bids = self._last_bids[1], value
            case events.Turn():
                self._begin_turn(news)
            case events.Refused():
                if self._declaration is not None:  # it is the burial that was refused
                    self._begin_anew()
                self._is_sent = False

    def add_offers(self, offers: Offers) -> None:
        view, turn = self.view, self.turn
        for name, move in ASIDES.items():
            if move != Re() or (view is not None and RuleSet.KONTRA in view.deal.rules):
                say = partial(self._make, move)
                offers.add(name, self._label(move), say, why_not=self._objection(move))
        if view is None:
            return
        offers.add_with_value("move", _("your move"), self._make_typed)
        if self._is_asked_to_give_up:
            offers.add("play_on", _("play on"), self._play_on)
        offers.add("hint", _("hint"), self._ask_for_hint, why_not=self._why_no_hint)
        offer_why_not(offers, self._asker, view, self._ask_why_not, self._why_no_hint)
        no_undo = _("only a burial can be undone, and only until you declare")
        can_undo = turn is not None and bool(self.burial or self.marked)
        offers.add("undo", _("undo"), self._undo, why_not=None if can_undo else no_undo)
        take_back = partial(self._send, commands.Propose("undo"))
        offers.add("take_back", _("take back"), take_back, why_not=self._why_no_take_back)
        if turn is not None and view.deal.phase is Phase.BURYING:
            self._add_marks(offers, view)
            return
        moves = view.legal_moves() if turn else []
        if view.deal.phase is Phase.PLAYING:
            moves = list(dict.fromkeys([*moves, *map(Play, sorted(view.hand))]))
        for move in moves:
            make, why_not = partial(self._make, move), self._objection(move)
            note = _note_on(move, view)
            offers.add(offer_for(move), self._label(move), make, why_not=why_not, note=note)

    def _begin_anew(self) -> None:
        self.number += 1
        self.marked, self.burial, self._declaration = [], None, None
        self._is_sent, self.hold_locked_until = False, 0.0

    def _begin_turn(self, turn: events.Turn) -> None:
        view, declaration = turn.view, self._declaration
        deal, (before, last) = view.deal, self._last_bids
        self._begin_anew()
        if declaration is not None and deal.phase is Phase.DECLARING:
            self._answer(declaration)
        elif deal.phase is Phase.BIDDING and deal.auction.answering:
            if any(before < value < last for value in BID_VALUES):
                self.hold_locked_until = self._model.now() + HOLD_LOCK
        elif deal.phase is Phase.PLAYING and not deal.awaits_re and len(view.hand) == 1:
            self._answer(Play(min(view.hand)))  # the last trick plays itself

    def _label(self, move: Move) -> str:
        view = self.view
        if isinstance(move, Bid):
            return _("bid {value}").format(value=move.value)
        if isinstance(move, Hold) and view is not None:
            return _("hold {value}").format(value=view.deal.bid)
        if isinstance(move, Concede) and self._is_asked_to_give_up:
            return _("the cards are open: give up")
        return move_name(move, view.deal if view else None)

    @property
    def _is_asked_to_give_up(self) -> bool:
        return evening.may_give_up(self.view) and not self._plays_on

    def _play_on(self) -> None:
        self._plays_on = True

    def _objection(self, move: Move) -> str | None:
        view = self.view
        if view is None or view.position is None:
            return _("you are not playing a deal")
        if self.turn is None and move not in ASIDES.values():
            return _("it is not your turn")
        if isinstance(move, Hold) and self._model.now() < self.hold_locked_until:
            return _("That bid skipped values. Look again before you hold.")
        has_led = self._is_sent and view.is_to_move and not view.deal.trick.cards
        if isinstance(move, Claim) and has_led:  # the view lacks that card, and the table has it
            return _("one moment")
        return objection(view, move)

    def _make_typed(self, text: str) -> None:
        if self.turn is None or (view := self.view) is None:
            raise Failure(_("it is not your turn"))
        self._make(read_move(text, view))

    def _make(self, move: Move) -> None:
        """Every move comes this way, whichever interface has chosen it."""
        if reason := self._objection(move):
            raise Failure(reason)
        view = self.view
        assert view is not None
        if move in ASIDES.values() and not view.deal.awaits_re:
            self._say_out_of_turn(move, view)
        elif isinstance(move, Re) and (text := _question_before(move, view)):
            # A Kontra comes out of turn, and may find the finger on its way to a card.
            self._asker.confirm("aside", text, partial(self._answer_if_due, self.number, move))
        elif isinstance(move, Bury) and view.deal.variant.declares_after_burial:
            self.burial, self.marked = move, sorted(move.cards or (), key=self._when_marked)
            self.number += 1
        elif isinstance(move, Declare) and value_of(move.contract, view) < view.deal.bid:
            game, note = capitalised(contract_name(move.contract)), value_note(move.contract, view)
            text = _("{game} is {note} Declare it all the same?").format(game=game, note=note)
            self._asker.confirm("overbid", text, partial(self._answer_if_due, self.number, move))
        elif _gives_spitze_away(move, view):
            text = _("That is your Spitze. Play it now, and lose the game?")
            self._asker.confirm("spitze", text, partial(self._answer_if_due, self.number, move))
        else:
            self._answer(move)

    def _when_marked(self, card: Card) -> int:
        return self.marked.index(card) if card in self.marked else len(self.marked)

    def _answer_if_due(self, number: int, move: Move) -> None:
        if number != self.number or self.turn is None:
            raise Failure(_("it is too late for that"))
        self._answer(move)

    def _answer(self, move: Move) -> None:
        if (turn := self.turn) is None:
            return
        self._is_sent = True
        if self.burial is not None and isinstance(move, Declare):
            self._declaration, move = move, self.burial
        self._send(commands.MakeMove(move, turn.serial))

    def _say_out_of_turn(self, move: Move, view: SeatView) -> None:
        deal = self._deals

        def send() -> None:
            if deal != self._deals:  # the question has stood until the next deal
                raise Failure(_("it is too late for that"))
            self._send(commands.MakeMove(move))

        if (text := _question_before(move, view)) is None:
            send()
        else:
            self._asker.confirm("aside", text, send)

    def _add_marks(self, offers: Offers, view: SeatView) -> None:
        variant = view.deal.variant
        for card in sorted(view.hand):
            why_not = Remark(Rule.JACK_PUSHED).text if card in variant.unburiable else None
            mark = partial(self._mark, card)
            offers.add(f"mark:{card.name}", card_name(card), mark, why_not=why_not)
        if len(self.marked) == 2:
            label = _("push these on")
            if variant.declares_after_burial:
                label = _("bury these ({points} points)").format(points=card_points(self.marked))
            offers.add("bury", label, partial(self._make, Bury(frozenset(self.marked))))

    def _mark(self, card: Card) -> None:
        if card in self.marked:
            self.marked.remove(card)
        else:
            self.marked = [*self.marked[-1:], card]

    def _undo(self) -> None:
        if self.burial is None:
            self.marked.pop()
        else:
            self.burial = None
            self.number += 1

    @property
    def _why_no_take_back(self) -> str | None:
        view = self._model.view
        if view is None or view.position is None:
            return _("you are not playing a deal")
        if self._auto or not self._model.has_feature(Feature.TAKE_BACKS):
            return _("that cannot be done now")
        try:
            moves_that_stay(view.deal, view.position)
        except IllegalMove as error:
            return refusal(error, None)
        return self._model.why_barred(UNDO[self._model.names.index(self._model.me)])

    @property
    def _why_no_hint(self) -> str | None:
        if not self._model.allows_hints:
            return Remark(Told.NO_HINTS).text
        return _("it is not your turn") if self.turn is None else None

    def _ask_for_hint(self) -> None:
        self._send(commands.AskHint(self.burial))

    def _ask_why_not(self, card: Card) -> None:
        self._send(commands.AskHint(card=card))


def _gives_spitze_away(move: Move, view: SeatView) -> bool:
    contract = view.deal.contract
    is_it = isinstance(move, Play) and contract is not None and move.card is contract.spitze_card
    return is_it and view.position is view.deal.declarer and len(view.legal_moves()) > 1


def _note_on(move: Move, view: SeatView) -> str:
    if isinstance(move, Bid):
        return " ".join(bid_warning(view, move.value))
    return value_note(move.contract, view) if isinstance(move, Declare) else ""


def _question_before(aside: Move, view: SeatView) -> str | None:
    """A claim is proven, and so cannot be a slip."""
    match aside:
        case Concede() if view.position is view.deal.declarer:
            return _("Concede? The defenders get this trick and all the rest.")
        case Concede():
            return f"{_('Concede?')} {evening.cost_of_giving_up(view)}"
        case ShowCards():
            return _("Lay your cards open? Play goes on.")
        case Kontra() | Re():
            return _("Say {word}, and double the game?").format(word=move_name(aside))
    return None
