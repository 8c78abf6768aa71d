"""What a player can ask to see. Some only put into words what a picture shows anyway."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ...app.setting_rows import IN_THE_LOBBY, setting_rows
from ...language.i18n import N_, _
from ...language.terms import capitalised, card_name, contract_name, deal_name, doublings, game_name
from ...rules import Contract, SeatView, Trick
from ..faces import shown_trick
from ..model import TableModel
from ..page import Line, Panel
from ..qr import qr_code
from ..wording import sentences
from ..wording.check_words import check_words
from ..wording.connecting import tell_routes
from ..wording.evening import tell_takeover
from ..wording.rules_help import matadors_of, rules_now, value_of
from ..wording.teaching import coach_lines, open_cards_note
from .board import Scene
from .sheet import sheet


@dataclass(frozen=True, slots=True)
class Sight:
    """All that a panel may show."""

    model: TableModel
    view: SeatView | None
    scene: Scene | None
    """It outlasts its deal."""
    feed: Sequence[Line]

    @property
    def players(self) -> tuple[str, ...]:
        return self.scene.players if self.scene else ()


def panel(id: str, sight: Sight) -> Panel:
    _label, title, lines = PANELS[id]
    shown, match, scene = Panel(id, _(title), tuple(lines(sight))), sight.model.match, sight.scene
    if id == "sheet" and match is not None:
        return replace(shown, grid=sheet(sight.model, match))
    if id == "qr" and (link := sight.model.link):
        return replace(shown, qr=qr_code(link))
    if id == "last_trick" and scene is not None and (tricks := scene.view.deal.tricks):
        return replace(shown, trick=shown_trick(tricks[-1], scene.players, scene.nearest))
    return shown


def _help(sight: Sight) -> Iterable[str]:
    yield from rules_now(sight.view)
    if not sight.model.in_match and (lobby := sight.model.lobby) is not None:
        yield ""
        for row in setting_rows(IN_THE_LOBBY, lobby.seats, lobby.settings, len(lobby.players)):
            yield f"{row.phrase}: {row.explanation}"


def _proofs(sight: Sight) -> list[str]:
    if sight.model.practice is not None:
        return [open_cards_note()]
    paragraphs = [
        _(
            "All three players shuffle the deck while it is encrypted, and each proves that no "
            "card was added, lost or changed. So nobody, not even the host, can see or place one."
        ),
        "",
        _(
            "Every card played comes with proof that it was in that hand, and a card that does "
            "not follow suit with proof that the hand could not. Your computer checks each "
            "proof before it shows the move. A false one puts its author out of the match."
        ),
        "",
        _("No proof can stop two players from telling each other their cards."),
    ]
    return [*paragraphs, "", *_words(sight)] if sight.model.fingerprint else paragraphs


def _words(sight: Sight) -> list[str]:
    if sight.model.fingerprint is None:
        return [_("No match is being played.")]
    text = _("If everyone reads the same words here, you all play the same match:")
    return [text, f"    {check_words(sight.model.fingerprint)}"]


def _coach(sight: Sight) -> list[str]:
    if (coached := sight.model.coached) is None:
        return [_("The coach is thinking…")]
    return coach_lines(coached.players, coached.review)


def _messages(sight: Sight) -> list[str]:
    return [line.text for line in reversed(sight.feed)] or [""]


def _routes(sight: Sight) -> list[str]:
    return tell_routes(sight.model.routes)


def _score(sight: Sight) -> list[str]:
    if (match := sight.model.match) is None:
        return [_("No match is being played.")]
    return [sentences.tell_totals(match, sight.model.names)]


def _sheet(sight: Sight) -> Iterable[str]:
    if (match := sight.model.match) is not None:
        yield from tell_takeover(sight.model)
        for number, scored in enumerate(sight.model.scored, sight.model.on_sheet(1)):
            bock = " (Bock)" if scored.match.rows[-1].bock else ""
            yield f"{number}. {sentences.tell_result(scored)}{bock}"
        yield from sentences.tell_owed(match)
    yield from _score(sight)


def _last_trick(sight: Sight) -> list[str]:
    if sight.scene is None or not sight.scene.view.deal.tricks:
        return [_("No trick has been played yet.")]
    return [_plays(sight.scene.view.deal.tricks[-1], sight.players)]


def _plays(trick: Trick, players: Sequence[str]) -> str:
    return ", ".join(f"{players[who]}: {card_name(card)}" for who, card in trick.plays)


def _in_a_deal(tell: Callable[[Sight, SeatView], Iterable[str]]) -> Callable[[Sight], list[str]]:
    def lines(sight: Sight) -> list[str]:
        if sight.view is None:
            return [_("No deal is being played.")]
        return list(tell(sight, sight.view))

    return lines


@_in_a_deal
def _trick(sight: Sight, view: SeatView) -> Iterable[str]:
    yield _plays(view.deal.trick, sight.players) or _("No card is on the table.")


@_in_a_deal
def _game(sight: Sight, view: SeatView) -> Iterable[str]:
    deal = view.deal
    if deal.declarer is not None and deal.contract is not None:
        text = _("{player} plays {game}, at a bid of {bid}, and has {won} of {tricks} tricks.")
        yield text.format(
            player=sight.players[deal.declarer],
            game=contract_name(deal.contract),
            bid=deal.bid,
            won=deal.tricks_won_by(deal.declarer),
            tricks=len(deal.tricks),
        )
    else:
        yield deal_name(deal) or _("No game has been declared yet. The bid is {bid}.").format(
            bid=deal.bid
        )
    if words := ", ".join(doublings(deal)):
        yield _("Doubled: {words}.").format(words=words)
    if view.buried:
        text = _("You have buried: {cards}")
        if deal.variant.pushes_skat:
            text = _("You have pushed on: {cards}")
        yield text.format(cards=sentences.card_list(view.buried))


@_in_a_deal
def _worth(sight: Sight, view: SeatView) -> Iterable[str]:
    if view.position is None or deal_name(view.deal):
        yield _("That matters only until the game is declared.")
        return
    chances, text = sight.model.chances, _("{game}: {value}, as Hand {hand}")
    if view.deal.variant.may_pass_on_game:
        text = _("{game}: as Hand {hand}")
    for game in view.deal.variant.games:
        line = text.format(
            game=f"{capitalised(game_name(game))} {matadors_of(game, view)}".strip(),
            value=value_of(Contract(game), view),
            hand=value_of(Contract(game, hand=True), view),
        )
        if chances:
            line += _(", chance {chance}%").format(chance=round(100 * chances.get(game, 0)))
        yield line


def _link(sight: Sight) -> Iterable[str]:
    yield _("Point the camera of a tablet or phone at the code. It leads to:")
    yield sight.model.link or ""


PANELS: dict[str, tuple[str, str, Callable[[Sight], Iterable[str]]]] = {
    "help": (N_("help"), N_("Help"), _help),
    "proofs": (N_("What is proven"), N_("What is proven"), _proofs),
    "words": (N_("Check words"), N_("Check words"), _words),
    "coach": (N_("coach"), N_("Coach"), _coach),
    "messages": (N_("Messages, newest first"), N_("Messages, newest first"), _messages),
    "routes": (N_("Connections"), N_("Connections"), _routes),
    "qr": (N_("QR code"), N_("For tablets and phones"), _link),
    "sheet": (N_("list"), N_("Score sheet"), _sheet),
    "score": (N_("Totals"), N_("Totals"), _score),
    "last_trick": (N_("Last trick"), N_("Last trick"), _last_trick),
    "trick": (N_("The trick"), N_("The trick"), _trick),
    "game": (N_("Game"), N_("Game"), _game),
    "worth": (N_("Your hand's worth"), N_("Your hand's worth"), _worth),
}
"""By the id of its offer: that offer's label, the title, and the lines."""
