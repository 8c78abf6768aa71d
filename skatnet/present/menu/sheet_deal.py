"""The questions about one deal with real cards. Each is answered with one key."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from ...base.errors import Failure
from ...language.i18n import _, decimal, pgettext
from ...language.terms import capitalised, contract_name, game_name
from ...records.paper import MAX_POINTS
from ...records.sheet import KeptDeal, ScoredDeal, Statement
from ...rules import BID_VALUES, Contract, Game, Position, RuleSet
from ...rules.rounds import chosen_causes
from ...rules.stated import StatedGame, StatedRamsch, losing_points, may_announce_spitze
from ..presenter import Action, Offers
from ..wording.sheet import matadors_name, tell_consequences, tell_deal, value_of
from .menu import MenuPage
from .sheet_desk import SheetDesk, digit_for, read_number

_GAMES = (Game.DIAMONDS, Game.HEARTS, Game.SPADES, Game.CLUBS, Game.GRAND, Game.NULL)
_GRAND_HAND = Contract(Game.GRAND, hand=True)
_MATADOR_KEYS = "1234567890e"


@dataclass(frozen=True, slots=True)
class Pencil:
    """A deal that is being entered, and where it goes."""

    index: int
    deal: KeptDeal
    is_correction: bool = False

    def by(self, *scorers: int) -> "Pencil":
        return replace(self, deal=self.deal.with_scorers(*scorers))

    def stating(self, stated: Statement) -> "Pencil":
        return replace(self, deal=replace(self.deal, stated=stated))


def offer_beginnings(desk: SheetDesk, pencil: Pencil, offers: Offers) -> None:
    """The answers to "Who played?". A Ramsch round has no bidding, so nothing is passed in."""
    ramsch, in_round = desk.opening(_loser_page, pencil), is_in_ramsch_round(desk, pencil)
    if in_round:
        offers.add("ramsch", "Ramsch", ramsch, key="r")
    for seat, key, why_not in _candidates(desk, pencil):
        action, note = desk.opening(_game_page, pencil.by(seat)), _("rests") if why_not else ""
        if in_round:
            action = desk.opening(_matadors_page, pencil.by(seat), _GRAND_HAND, 1)
        offers.add(f"player {seat}", desk.name(seat), action, why_not=why_not, note=note, key=key)
    if not in_round:
        passed = partial(_write, desk, pencil.by().stating(None))
        offers.add("passed", capitalised(_("passed in")), passed, key="0")
        if RuleSet.RAMSCH in desk.sheet.rules:
            offers.add("ramsch", "Ramsch", ramsch, key="r")


def declarer_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    """For a deal further up the list."""
    offer_beginnings(desk, pencil, offers := Offers())
    question = _("Who played deal {number}?")
    if is_in_ramsch_round(desk, pencil):
        question = _("Deal {number} is in a Ramsch round. Was it a Ramsch, or whose Grand Hand?")
    return desk.asking(question.format(number=pencil.index + 1), offers)


def _candidates(desk: SheetDesk, pencil: Pencil) -> list[tuple[int, str, str]]:
    """Each seated player with their key, and why they cannot have played.

    Only the next deal bars anyone. Further up, the list may be wrong about who has rested.
    """
    rests = _("{player} rests in this deal. If that is wrong, choose another dealer first.")
    is_next = pencil.index == len(desk.sheet.deals)
    barred = set(pencil.deal.seated) - set(pencil.deal.players) if is_next else set()
    return [
        (seat, digit_for(number), rests.format(player=desk.name(seat)) if seat in barred else "")
        for number, seat in enumerate(pencil.deal.seated, 1)
    ]


def _scored(desk: SheetDesk, pencil: Pencil) -> ScoredDeal:
    sheet = desk.sheet
    return pencil.deal.scored(sheet.before(pencil.index), sheet.rules, sheet.scoring)


def is_in_ramsch_round(desk: SheetDesk, pencil: Pencil) -> bool:
    return desk.sheet.before(pencil.index).owed.adds == RuleSet.IN_RAMSCH_ROUND


def _write(desk: SheetDesk, pencil: Pencil) -> None:
    sheet, scored = desk.sheet, _scored(desk, pencil)
    put = sheet.corrected if pencil.is_correction else sheet.with_deal
    said = f"{pencil.index + 1}. {tell_deal(scored, sheet.people)}."
    desk.change(put(pencil.index, pencil.deal), " ".join([said, *tell_consequences(scored)]))


def _declarer(desk: SheetDesk, pencil: Pencil) -> str:
    return desk.name(pencil.deal.scorers[0])


# A declared game


def _game_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    offers = Offers()
    for number, game in enumerate(_GAMES, 1):
        action = desk.opening(_matadors_page, pencil, Contract(game), 1)
        if game is Game.NULL:
            action = desk.opening(ending_page, pencil, StatedGame(Contract(game)))
        offers.add(game.name.lower(), capitalised(game_name(game)), action, key=str(number))
    offers.add("value", _("Only the value"), desk.opening(_value_page, pencil), key="7")
    return desk.asking(_("What did {player} play?").format(player=_declarer(desk, pencil)), offers)


def _value_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    def answer(text: str) -> None:
        if not (value := read_number(text, range(-MAX_POINTS, MAX_POINTS + 1))):
            raise Failure(_("No game is worth 0. Go back if the deal was passed in."))
        _write(desk, pencil.stating(value))

    question = _("What goes on the list for {player}, with every doubling? A loss has a minus: -48")
    return desk.asking_for_text(question.format(player=_declarer(desk, pencil)), answer)


def _matadors_page(desk: SheetDesk, pencil: Pencil, contract: Contract, sign: int) -> MenuPage:
    offers = Offers()
    for count, key in enumerate(_MATADOR_KEYS[: len(contract.game.trumps)], 1):
        action = desk.opening(ending_page, pencil, StatedGame(contract, sign * count))
        offers.add(f"matadors {sign * count}", matadors_name(sign * count), action, key=key)
    other = _("Without…") if sign > 0 else _("With…")
    offers.add("other", other, desk.redrawing(_matadors_page, pencil, contract, -sign), key="o")
    if contract == _GRAND_HAND:  # for a table that does not keep to its Ramsch round
        offers.add("game", _("Another game…"), desk.opening(_game_page, pencil), key="7")
    question = _("With how many?") if sign > 0 else _("Without how many?")
    return desk.asking(
        question, offers, [f"{_declarer(desk, pencil)}: {capitalised(contract_name(contract))}"]
    )


def ending_page(desk: SheetDesk, pencil: Pencil, game: StatedGame) -> MenuPage:
    """`game` is still a won one."""
    rules, offers, scored = desk.sheet.rules, Offers(), _scored(desk, pencil.stating(game))
    is_unbid = scored.is_dealt_again

    def offer_ending(id: str, label: str, ended: StatedGame, key: str) -> None:
        stated = pencil.stating(ended)
        value = value_of(_scored(desk, stated).line)
        offers.add(id, f"{label} {decimal(value, '+d')}", partial(_write, desk, stated), key=key)

    offer_ending("won", _("Won"), game, "1")
    offer_ending("lost", _("Lost"), lost := replace(game, won=False), "2")
    if not game.contract.null_value:
        if game.overbids(rules) and not is_unbid:
            offers.add("overbid", _("Overbid…"), desk.opening(_bid_page, pencil, lost), key="3")
        if RuleSet.BOCK_AFTER_SIXTY in chosen_causes(rules) and not game.schneider:
            offer_ending("split", _("Lost 60:60"), replace(lost, is_split=True), "4")
    for id, label, key, is_on, switched in _levels(game, rules):
        if not (is_unbid and id == "hand"):
            action = desk.redrawing(ending_page, pencil, switched)
            offers.add(id, label, action, note=_("on") if is_on else "", key=key, is_on=is_on)
    said = tell_deal(scored, desk.sheet.people)
    question = _("First any extras by their letters. Then: won or lost?")
    if desk.menu.is_in_browser:
        question = _("First mark any extras. Then: won or lost?")
    return desk.asking(question, offers, [said], usual="won")


def _levels(game: StatedGame, rules: RuleSet) -> list[tuple[str, str, str, bool, StatedGame]]:
    """Each switch: its id, label and key, whether it is on, and the game once it is pressed."""
    now, kind = game.contract, game.contract.game

    def declared(**flags: bool) -> StatedGame:
        return replace(game, contract=Contract(kind, **flags, spitze=now.spitze))

    if now.null_value:
        switches = [
            ("hand", "Hand", "h", now.hand, declared(hand=not now.hand, ouvert=now.ouvert)),
            ("ouvert", "Ouvert", "o", now.ouvert, declared(hand=now.hand, ouvert=not now.ouvert)),
        ]
    else:
        schneider = replace(game, schneider=not game.schneider, schwarz=False)
        schwarz = replace(game, schneider=not game.schwarz, schwarz=not game.schwarz)
        announced = declared(hand=True, schneider=not now.schneider)
        all_tricks = declared(hand=True, schwarz=not now.schwarz)
        switches = [
            ("hand", "Hand", "h", now.hand, declared(hand=not now.hand)),
            ("schneider", "Schneider", "s", game.schneider, schneider),
            ("schwarz", "Schwarz", "z", game.schwarz, schwarz),
            ("ouvert", "Ouvert", "o", now.ouvert, declared(hand=True, ouvert=not now.ouvert)),
            ("schneider announced", _("Schneider announced"), "a", now.schneider, announced),
            ("schwarz announced", _("Schwarz announced"), "b", now.schwarz, all_tricks),
        ]
    if (RuleSet.SPITZE in rules or now.spitze) and may_announce_spitze(kind, game.matadors):
        spitze = replace(game, contract=replace(now, spitze=not now.spitze))
        switches.append(("spitze", "Spitze", "p", now.spitze, spitze))
    if RuleSet.KONTRA in rules or game.kontra:
        switches += [
            ("kontra", "Kontra", "k", game.kontra > 0, replace(game, kontra=int(not game.kontra))),
            ("re", "Re", "r", game.kontra > 1, replace(game, kontra=1 if game.kontra > 1 else 2)),
        ]
    return switches


def _bid_page(desk: SheetDesk, pencil: Pencil, lost: StatedGame) -> MenuPage:
    overbids = lost.overbids(rules := desk.sheet.rules)

    def answer(text: str) -> None:
        bid = read_number(text, range(overbids[0], max(BID_VALUES) + 1))
        if bid not in overbids:
            raise Failure(_("No game is worth {value}, so it cannot be bid.").format(value=bid))
        _write(desk, pencil.stating(replace(lost, overbid_at=bid)))

    question = _("The game is worth {value}. How high did {player} bid?").format(
        value=lost.result(Position.FOREHAND, rules).game_value, player=_declarer(desk, pencil)
    )
    return desk.asking_for_text(question, answer)


# A Ramsch


def _players(desk: SheetDesk, pencil: Pencil, then: Mapping[int, Action]) -> Offers:
    offers = Offers()
    for seat, key, why_not in _candidates(desk, pencil):
        if seat in then and not why_not:
            offers.add(f"player {seat}", desk.name(seat), then[seat], key=key)
    return offers


def _loser_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    then = {seat: desk.opening(_points_page, pencil.by(seat)) for seat in pencil.deal.seated}
    offers = _players(desk, pencil, then)
    nobody = partial(_write, desk, pencil.by().stating(StatedRamsch()))
    offers.add("nobody", _("Nobody"), nobody, key="0")
    tie = desk.opening(_tie_page, pencil, ())
    offers.add("tie", _("Two of them…"), tie, key=pgettext("key for two losers", "t"))
    offers.add("durchmarsch", "Durchmarsch…", desk.opening(_durchmarsch_page, pencil), key="d")
    return desk.asking(_("Who lost the Ramsch?"), offers)


def _tie_page(desk: SheetDesk, pencil: Pencil, first: tuple[int, ...]) -> MenuPage:
    others = [seat for seat in pencil.deal.seated if seat not in first]
    if not first:
        then = {seat: desk.opening(_tie_page, pencil, (seat,)) for seat in others}
        return desk.asking(_("Who is one of the two?"), _players(desk, pencil, then))
    then = {seat: desk.opening(_points_page, pencil.by(*first, seat)) for seat in others}
    return desk.asking(_("And who is the other?"), _players(desk, pencil, then))


def _durchmarsch_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    stated = StatedRamsch(durchmarsch=True)
    then = {seat: desk.opening(ramsch_page, pencil.by(seat), stated) for seat in pencil.deal.seated}
    return desk.asking(_("Who took every trick?"), _players(desk, pencil, then))


def _points_page(desk: SheetDesk, pencil: Pencil) -> MenuPage:
    def answer(text: str) -> None:
        points = read_number(text, losing_points(len(pencil.deal.scorers), desk.sheet.rules))
        desk.opening(ramsch_page, pencil, StatedRamsch(points))()

    question = _("How many card points did {player} take, before any doubling?")
    return desk.asking_for_text(question.format(player=_declarer(desk, pencil)), answer)


def ramsch_page(desk: SheetDesk, pencil: Pencil, ramsch: StatedRamsch) -> MenuPage:
    offers, stated = Offers(), pencil.stating(ramsch)
    scored = _scored(desk, stated)
    label = _("Write down {value}").format(value=decimal(value_of(scored.line), "+d"))
    offers.add("write", label, partial(_write, desk, stated), key="1")
    if not ramsch.durchmarsch:
        action = desk.redrawing(ramsch_page, pencil, replace(ramsch, jungfrau=not ramsch.jungfrau))
        note = _("on") if ramsch.jungfrau else ""
        offers.add("jungfrau", "Jungfrau", action, note=note, key="j", is_on=ramsch.jungfrau)
    is_pushed = RuleSet.SCHIEBERAMSCH in desk.sheet.rules or scored.is_in_ramsch_round
    if is_pushed or ramsch.unseen_pushes:
        pushes = (ramsch.unseen_pushes + 1) % (len(Position) + 1)
        action = desk.redrawing(ramsch_page, pencil, replace(ramsch, unseen_pushes=pushes))
        note, key = f"{ramsch.unseen_pushes}×", pgettext("key for a push", "p")
        offers.add("push", capitalised(_("pushed unseen")), action, note=note, key=key)
    said = tell_deal(scored, desk.sheet.people)
    return desk.asking(_("Did anything double it?"), offers, [said], usual="write")
