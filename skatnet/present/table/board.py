"""A deal as it lies on the table: the seats, the trick, the hand and what is beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...app.news import News
from ...language.i18n import _, ngettext, pgettext
from ...language.terms import (
    capitalised,
    contract_name,
    deal_name,
    doublings,
    game_name,
    in_order,
    move_name,
    position_name,
)
from ...records.results import SheetLine
from ...rules import (
    Bid,
    Bury,
    Card,
    Contract,
    Deal,
    Declare,
    Game,
    Hold,
    Kontra,
    Pass,
    Phase,
    Play,
    Position,
    Rank,
    Re,
    SeatView,
)
from ...table import events
from ..faces import face, faces, shown_trick
from ..model import TableModel
from ..page import (
    Board,
    GameChoice,
    Grid,
    Held,
    Line,
    Offer,
    Page,
    Pile,
    SeatShown,
    Stage,
    Tone,
)
from ..typed import announces
from ..wording.rules_help import matadors_of, running_count, value_of
from ..wording.sentences import (
    game_in_short,
    minutes,
    scorers,
    skat_put_down,
    sorting_game,
    tell_declaring,
    tell_task,
)
from .decision import OwnMoves, offer_for

TRICK_STAYS = 1.4
_LOW_TIME = 30
_WORTH_PLAYING = 0.7
"""A loss costs double, so an even chance is not enough."""


@dataclass(frozen=True, slots=True)
class Scene:
    view: SeatView
    seats: tuple[int, ...]
    players: tuple[str, ...]
    number: int

    @property
    def nearest(self) -> Position:
        """For someone who only watches, that is rearhand."""
        return Position.REARHAND if self.view.position is None else self.view.position


class DealOnTable:
    """It keeps what the eye needs: each card in its place, and a full trick for a moment."""

    def __init__(self, model: TableModel, decision: OwnMoves) -> None:
        self.scene: Scene | None = None
        self.last_scene: Scene | None = None
        """The end of the deal just scored, which is shown for a moment before its result."""
        self.trick_until = 0.0
        self._model = model
        self._decision = decision
        self._slots: list[Card] = []

    @property
    def holds_trick(self) -> bool:
        return self._model.now() < self.trick_until

    def take(self, news: News) -> None:
        match news:
            case events.MatchStarted():
                self.scene = self.last_scene = None
            case events.Restored():
                self.trick_until = 0.0
            case events.Dealt():
                self._slots = []
            case events.Left(redeal=True) | events.Redealt():
                self.scene = None
            case events.TakenBack():
                self.trick_until = 0.0
                self._slots = self._slots if news.deal.contract else []
            case events.SkatSeen():
                self._slots = []  # the two cards go into their places
            case events.Moved():
                self._see(news)
            case events.Situation(view=view) if view is not None:
                seats, names = news.match.players, self._model.names
                players = tuple(names[seat] for seat in seats)
                self.scene = Scene(view, seats, players, news.match.deal_number)
                self._slots += in_order(sorting_game(view.deal), view.hand - set(self._slots))
            case events.Turn() if news.view.deal.trick.cards and len(news.view.hand) > 1:
                self.trick_until = 0.0  # the cards to answer matter more than the last trick

    def sort_again(self) -> None:
        if self.scene is not None:
            self._slots = in_order(sorting_game(self.scene.view.deal), self._slots)

    def dealing_page(self) -> Page:
        match = self._model.match
        text = _("Shuffling, and checking each shuffle's proof…")
        if match is not None and match.over:
            text = _("Closing the match…")
        board = Board(skat=_face_down(), totals=totals_grid(self._model))
        return Page(Stage.DEALING, prompt=Line(text), board=board)

    def page(self, scene: Scene, offers: Sequence[Offer]) -> Page:
        if scene is self.scene and (view := self._decision.view) is not None:
            scene = replace(scene, view=view)
        view, deal, trick = scene.view, scene.view.deal, None
        if deal.contract is not None:
            lying = deal.tricks[-1] if self.holds_trick and deal.tricks else deal.trick
            trick = shown_trick(lying, scene.players, scene.nearest, _("{player} takes it"))
        prompt = Line(_waiting_for(scene))
        if self._decision.turn is not None and deal.phase is not Phase.OVER:
            prompt = Line(tell_task(view, scene.players), Tone.NOTICE)
        return Page(
            Stage.TABLE,
            heading=_heading(self._model, scene),
            badge=_doubling(deal),
            seats=tuple(self._seat(scene, scene.nearest.next(n)) for n in range(3)),
            trick=trick,
            hand=self._hand(view),
            prompt=prompt,
            board=self._board(scene, offers),
        )

    def _see(self, moved: events.Moved) -> None:
        move, deal, scene = moved.move, moved.deal, self.scene
        is_pushed = isinstance(move, Bury) and not deal.variant.declares_after_burial
        if isinstance(move, Declare) or is_pushed:
            self._slots = []  # sorted anew, for the game
        if isinstance(move, Play) and not deal.trick.cards:
            self.trick_until = self._model.now() + TRICK_STAYS
        elif isinstance(move, Play) and moved.player == self._model.me and scene is not None:
            # Whoever leads has seen enough of the last trick, unless that card has played itself.
            self.trick_until = self.trick_until if len(scene.view.hand) == 1 else 0.0
        if scene is not None and deal.phase is Phase.OVER:
            view = replace(scene.view, deal=deal, hand=scene.view.hand - deal.played)
            self.scene = self.last_scene = replace(scene, view=view)

    def _hand(self, view: SeatView) -> tuple[Held | None, ...]:
        deal, decision = view.deal, self._decision
        if deal.phase in (Phase.OVER, Phase.DECLARING):
            return tuple(Held(face(card)) for card in in_order(sorting_game(deal), view.hand))
        is_due, suggested = decision.turn is not None, decision.suggested
        allowed = deal.playable(view.hand) if is_due else view.hand

        def held(card: Card) -> Held:
            if deal.phase is Phase.PLAYING and not (is_due and deal.awaits_re):
                offer, is_barred = offer_for(Play(card)), card not in allowed
                is_trump = card in sorting_game(deal).trumps
                return Held(face(card), offer, is_barred, False, card is suggested, is_trump)
            if deal.phase is Phase.BURYING and is_due:
                is_barred = card in deal.variant.unburiable
                return Held(face(card), f"mark:{card.name}", is_barred, card in decision.marked)
            return Held(face(card))

        return tuple(held(card) if card in view.hand else None for card in self._slots)

    def _seat(self, scene: Scene, position: Position) -> SeatShown:
        deal, name = scene.view.deal, scene.players[position]
        with_skat = deal.phase is Phase.BURYING and position is deal.to_move
        open_cards = None
        if position is deal.declarer and deal.open_hand is not None:
            open_cards = faces(sorting_game(deal).sort(deal.open_hand))
        is_away = any(each.player == name for each in self._model.absences.away)
        return SeatShown(
            name,
            _("away") if is_away else _role(deal, position),
            _standing(deal, position),
            _clock(self._model.seconds_left(scene.seats[position])),
            is_own=position is scene.view.position,
            is_due=position is deal.to_move,
            is_declarer=position is deal.declarer,
            is_away=is_away,
            held=(12 if with_skat else 10) - len(deal.cards_played_by(position)),
            open_cards=open_cards,
        )

    def _board(self, scene: Scene, offers: Sequence[Offer]) -> Board:
        view, deal = scene.view, scene.view.deal
        board = Board(self._own_line(scene), totals=totals_grid(self._model))
        if deal.tricks:
            caption = _("last trick: {player}")
            last = shown_trick(deal.tricks[-1], scene.players, scene.nearest, caption)
            board = replace(board, last_trick=last)
        if view.buried:
            board = replace(board, buried=Pile(skat_put_down(deal), faces(sorted(view.buried))))
        if deal.phase is Phase.BURYING and view.picked_up:
            board = replace(board, picked_up=Pile(_("In the skat:"), faces(sorted(view.picked_up))))
        if deal.contract is not None:
            game = deal.contract.game
            name = capitalised(contract_name(deal.contract)) if deal.declarer is not None else ""
            return replace(
                board,
                count=" · ".join(running_count(view)) if self._model.shows_count else "",
                game=name or deal_name(deal),
                trumps=_trumps(game),
                trump_suit=_suit_of(game),
            )
        may_declare = deal.variant.has_declarer and view.position is not None
        if may_declare and (deal.phase is Phase.BIDDING or view.is_to_move):
            board = replace(board, games=_games(view, offers), declaring=tell_declaring(deal))
            return replace(board, worth=worth(view, self._model.chances))
        return board if deal.phase is Phase.BURYING else replace(board, skat=_face_down())

    def _own_line(self, scene: Scene) -> Line:
        model, deal, me = self._model, scene.view.deal, scene.view.position
        if me is None and model.has_seat:
            parts = [_("you rest in this deal, and watch")]
        elif me is None:
            parts = [_("you watch until the next START")]
        else:
            parts = list(dict.fromkeys([position_name(me), _role(deal, me), _standing(deal, me)]))
            if model.shows_count and (count := running_count(scene.view)):
                parts = [_role(deal, me), *count]
            parts.append(_clock(model.seconds_left(scene.seats[me])).text)
        tone = Tone.NOTICE if scene.view.is_to_move else Tone.FAINT
        return Line(" · ".join(filter(None, [model.me, *parts])), tone)


def worth(view: SeatView, chances: Mapping[Game, float]) -> Grid:
    """The game, its value with the skat and as Hand, and its chance if that is known."""
    only_hand = view.deal.variant.may_pass_on_game

    def value(game: Game, hand: bool) -> Line:
        if only_hand and not hand:
            return Line("")
        points = value_of(Contract(game, hand), view)
        return Line(str(points), Tone.FAINT if points < view.deal.bid else Tone.STRONG)

    def chance(game: Game) -> Line:
        if game not in chances:
            return Line("")
        is_good = chances[game] >= _WORTH_PLAYING
        return Line(f"{chances[game]:.0%}", Tone.GOOD if is_good else Tone.FAINT)

    run, games = matadors_of(Game.GRAND, view), view.deal.variant.games
    if len({matadors_of(game, view) for game in games if game is not Game.NULL}) > 1:
        run += "+"
    rows = (
        (Line(capitalised(game_name(game))), value(game, False), value(game, True), chance(game))
        for game in games
    )
    aces = (None if g.trump_suit is None else Card.of(g.trump_suit, Rank.ACE) for g in games)
    heading = run, "" if only_hand else _("Skat"), _("Hand"), _("Win") if chances else ""
    return Grid(_("Your hand's worth"), heading, tuple(rows), suits=faces(aces))


def _games(view: SeatView, offers: Sequence[Offer]) -> tuple[tuple[GameChoice, ...], ...]:
    by_id = {offer.id: offer for offer in offers}
    rows: list[tuple[GameChoice, ...]] = []
    for move in view.legal_moves() if view.deal.phase is not Phase.BURYING else ():
        if not isinstance(move, Declare) or (offer := by_id.get(offer_for(move))) is None:
            continue
        game, value = move.contract.game, value_of(move.contract, view)
        shown = Line(str(value))
        if value < view.deal.bid:
            shown = Line(_("too low! {value}").format(value=value), Tone.BAD)
        offer = replace(offer, label=capitalised(offer.label))
        choice = GameChoice(offer, shown, faces(in_order(game, view.hand)), _suit_of(game))
        if announces(move):
            rows[-1] += (replace(choice, announced=_announced(move.contract)),)
        else:
            rows.append((choice,))
    return tuple(rows)


def _announced(contract: Contract) -> tuple[str, ...]:
    levels = {
        "Schneider": contract.schneider,
        "Schwarz": contract.schwarz,
        "Ouvert": contract.ouvert,
        "Spitze": contract.spitze,
    }
    return tuple(name for name, is_announced in levels.items() if is_announced)


def _suit_of(game: Game) -> str:
    return "" if game.trump_suit is None else str(game.trump_suit)


def _trumps(game: Game) -> str:
    if game is Game.NULL:
        return _("No trumps")
    if game is Game.GRAND:
        return _("Trumps: only the jacks")
    return _("Trumps: jacks and {suit}").format(suit=game_name(game))


def _face_down() -> Pile:
    return Pile(_("Skat"), (None, None))


def _clock(left: float | None) -> Line:
    if left is None:
        return Line("")
    return Line(minutes(left), Tone.BAD if left < _LOW_TIME else Tone.PLAIN)


def _role(deal: Deal, position: Position) -> str:
    if deal.declarer is None:
        return position_name(position)
    role = _("declarer") if position is deal.declarer else _("defender")
    said = [move for who, move in deal.moves if who is position and move in (Kontra(), Re())]
    return f"{role} {move_name(said[0]).upper()}!" if said else role


def _standing(deal: Deal, position: Position) -> str:
    if position in deal.conceded:
        return _("conceded")
    if deal.contract is not None:
        tricks = deal.tricks_won_by(position)
        return ngettext("{count} trick", "{count} tricks", tricks).format(count=tricks)
    said = [m for who, m in deal.moves if who is position and isinstance(m, Bid | Hold | Pass)]
    if said and deal.auction.to_move is not None:
        return _("“{word}”").format(word=move_name(said[-1]))
    return ""


def _heading(model: TableModel, scene: Scene) -> tuple[str, ...]:
    deal, count = scene.view.deal, model.match.deal_count if model.match else scene.number
    number, count = model.on_sheet(scene.number), model.on_sheet(count)
    parts = [_("Deal {number}/{count}").format(number=number, count=count)]
    if deal.declarer is None:
        name = _("Ramsch round") if deal.variant.may_pass_on_game else deal_name(deal)
        return tuple(filter(None, [*parts, name]))
    if deal.contract is not None:
        parts.append(capitalised(contract_name(deal.contract)))
    bid = (
        pgettext("heading", "bid {value}").format(value=deal.bid) if deal.bid else _("Ramsch round")
    )
    return (*parts, scene.players[deal.declarer], bid)


def _doubling(deal: Deal) -> Line:
    if not (words := doublings(deal)):
        return Line("")
    return Line(f"{' + '.join(dict.fromkeys(words)).upper()} ×{1 << len(words)}", Tone.BAD)


def _waiting_for(scene: Scene) -> str:
    deal, auction, names = scene.view.deal, scene.view.deal.auction, scene.players
    if deal.to_move is None or scene.view.is_to_move:
        return ""
    if deal.phase is Phase.BIDDING and auction.listener is not None and auction.bidder is not None:
        text = _("{bidder} is to bid to {listener}.")
        if auction.answering:
            text = _("{bidder} bids {value} to {listener}.")
        bidder, listener = names[auction.bidder], names[auction.listener]
        return text.format(bidder=bidder, listener=listener, value=deal.bid)
    if deal.phase is Phase.BIDDING:
        text = _("{player} may take 18.")
    elif deal.awaits_re:
        text = _("{player} may answer the Kontra with Re.")
    elif deal.phase is Phase.PLAYING:
        text = _("{player} is to play.")
    elif deal.variant.may_pass_on_game:
        text = _("{player} may play a Grand Hand in place of the Ramsch.")
    elif deal.variant.pushes_skat:
        text = _("{player} has the skat to push on.")
    else:
        text = _("{player} has the game at {bid}, and is deciding.")
    return text.format(player=names[deal.to_move], bid=deal.bid)


def totals_grid(model: TableModel) -> Grid | None:
    """A name, a note and a figure: for each who is here, and in the footer for each past deal."""
    if (match := model.match) is None:
        return None
    rows = []
    for seat, (name, total) in enumerate(zip(model.names, match.totals, strict=True)):
        is_resting = not match.over and seat not in match.players
        rest = _("deals") if is_resting and seat == match.dealer else _("rests")
        note = _("left") if seat in match.left else rest if is_resting else ""
        rows.append((Line(name), Line(note), Line(str(total), Tone.STRONG)))
    rows += [(Line(name), Line(_("watches")), Line("")) for name in model.company.watchers]
    past = []
    for row in match.rows:
        who, points = scorers(row, model.names)
        figure = Line(f"{points:+}" if points else "", Tone.FAINT)
        game = Line(game_in_short(SheetLine.of(row)))
        past.append((Line(f"{model.on_sheet(row.number)}. {who or '-'}"), game, figure))
    return Grid(rows=tuple(rows), footer=tuple(past))
