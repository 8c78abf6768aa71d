"""Help, the proofs explained, the last trick, and the ways out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ....app import commands
from ....app.settings import SETTINGS
from ....language.i18n import _, language, reader, set_language, set_reader
from ....language.terms import german_suits, order_after, order_name, position_name
from ....present.wording import evening
from ....present.wording.check_words import check_words
from ....present.wording.connecting import tell_routes
from ....present.wording.rules_help import rules_now
from ....present.wording.sentences import ask_go_on, ask_wait, cost_of_leaving
from ....present.wording.teaching import coach_lines, open_cards_note
from ....rules import Phase, Position
from ....table import events
from ..state import ScreenState
from ..toolkit.canvas import Action, Area, Canvas
from ..toolkit.cards import draw_card
from .widgets import Button, closable, dialog_box, draw_buttons, question, text_dialog, yes_keys


def help_dialog(canvas: Canvas, state: ScreenState) -> None:
    view = state.model.view
    choosing = {
        Phase.BIDDING: _(
            "The buttons show the keys to bid, hold and pass. Digits or ↑↓ change the bid."
        ),
        Phase.BURYING: _("A card's key or a click marks it. Mark two, and press Enter."),
    }
    playing = _(
        "A card's number, an arrow or a click chooses it; the same again, or Enter, plays it."
    )
    keys = [
        choosing.get(view.deal.phase, playing) if view else playing,
        "",
        _("l last trick · s score sheet · t chat · m messages · h hint"),
        _("c concede · o declarer shows cards · v what is proven · q leave"),
        _("a the rest is mine · x Kontra or Re"),
        _("z break or last round · w the way to each player"),
    ]
    if not state.model.in_match and (lobby := state.model.lobby) is not None:
        keys = [
            f"{each.phrase(each.value(lobby.seats, lobby.settings), len(lobby.players))}: "
            + _(each.explanation)
            for each in SETTINGS.values()
        ]
    text_dialog(canvas, state, _("Help"), [*rules_now(view), "", *keys], "?")

    def switch_language() -> None:
        set_language("en" if language() == "de" else "de")
        state.remember({"lang": language()})

    def switch_suits() -> None:
        set_reader(replace(reader(), german_suits=not german_suits()))
        state.remember({"suits": "german" if german_suits() else "french"})

    canvas.offer("e", "English" if language() == "de" else "Deutsch", switch_language)
    canvas.offer("g", _("French suits") if german_suits() else _("German suits"), switch_suits)

    def switch_order() -> None:
        set_reader(replace(reader(), order=order_after(reader().order)))
        state.remember({"order": reader().order})
        state.sort_again()
        state.open(None)
        state.warn(order_name())

    def switch_counting() -> None:
        set_reader(replace(reader(), counts=not reader().counts))
        state.remember({"counts": "on" if reader().counts else "off"})
        state.open(None)

    if view is not None:
        canvas.offer("o", _("sort"), switch_order)
    if view is not None and state.model.allows_hints:
        canvas.offer("c", _("stop counting") if reader().counts else _("count"), switch_counting)


def proof_dialog(canvas: Canvas, state: ScreenState) -> None:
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
    if fingerprint := state.model.fingerprint:
        text = _("If everyone reads the same words here, you all play the same match:")
        paragraphs += ["", text, f"    {check_words(fingerprint)}"]
    paragraphs = paragraphs if state.model.practice is None else [open_cards_note()]
    text_dialog(canvas, state, _("What is proven"), paragraphs, "v")


def coach_dialog(canvas: Canvas, state: ScreenState, number: int) -> None:
    coached, lines = state.model.coached, [_("The coach is thinking…")]
    if coached is not None and coached.number == number:
        lines = coach_lines(coached.players, coached.review)
    text_dialog(canvas, state, _("Coach"), lines, "c")


def messages_dialog(canvas: Canvas, state: ScreenState) -> None:
    lines = [text for text, _style in reversed(state.feed)] or [""]
    text_dialog(canvas, state, _("Messages, newest first"), lines, "m")


def routes_dialog(canvas: Canvas, state: ScreenState) -> None:
    text_dialog(canvas, state, _("Connections"), tell_routes(state.model.routes), "w")


def last_trick_dialog(canvas: Canvas, state: ScreenState) -> None:
    inside = dialog_box(canvas, _("Last trick"), 54, 8)
    closable(canvas, state, "l")
    scene = state.scene
    if scene is None or not scene.view.deal.tricks:
        canvas.centre(inside, inside.y + 3, _("No trick has been played yet."))
        return
    trick = scene.view.deal.tricks[-1]
    for index, (position, card) in enumerate(trick.plays):
        column, won = Area(inside.x + 18 * index, inside.y, 17), position is trick.winner
        draw_card(canvas, Area(column.x + 5, column.y + 1, 7, 6), card, chosen=won)
        canvas.centre(
            column, column.y + 7, state.model.names[scene.seats[position]], "class:good" * won
        )


def leave_dialog(canvas: Canvas, state: ScreenState) -> None:
    model = state.model

    def leave() -> None:
        state.open(None)
        state.send(commands.Leave())

    stay = Button("Esc n", _("stay"), partial(state.open, None))
    if model.has_seat:
        text = _("Come back later, or give up your seat and rank last?")
        text = " ".join([text, *cost_of_leaving(model.view)])
        buttons = [
            Button("b", _("come back later"), state.exit),
            Button("x", _("give up the seat"), leave),
        ]
    else:
        needed = model.is_host and model.in_match
        text = (
            _("The others may need your table to finish. Close it?")
            if needed
            else _("Leave the table?")
        )
        buttons = [Button(f"{yes_keys()} q", _("yes"), state.exit)]
    question(canvas, text, [*buttons, stay])


def go_on_question(canvas: Canvas, state: ScreenState, asked: events.GoOnQuestion) -> None:
    yes = Button(yes_keys(), _("go on"), partial(state.send, commands.AnswerGoOn(True)))
    no = Button("n", _("set it aside"), partial(state.send, commands.AnswerGoOn(False)))
    question(canvas, ask_go_on(asked), [yes, no])


def send_away_dialog(names: Sequence[str], canvas: Canvas, state: ScreenState) -> None:
    """For the host. The names are those of the moment it was opened, so no number shifts."""

    def remove(name: str) -> None:
        state.open(None)
        state.send(commands.Remove(name))

    inside = dialog_box(canvas, _("Whom do you want to send away?"), 50, len(names) + 2)
    for number, name in enumerate(names, 1):
        button = Button(str(number), name, partial(remove, name))
        draw_buttons(canvas, Area(inside.x, inside.y + number, inside.width), [button])
    canvas.offer("Esc k", _("back"), partial(state.open, None))


def watch_question(canvas: Canvas, state: ScreenState) -> None:
    yes = Button(yes_keys(), _("watch"), partial(state.send, commands.AnswerWatch(True)))
    no = Button("n esc", _("no"), partial(state.send, commands.AnswerWatch(False)))
    question(canvas, evening.ask_watch(), [yes, no])


def proposals_dialog(canvas: Canvas, state: ScreenState) -> None:
    def button(keys: str, label: str, wish: commands.Wish) -> Button:
        def send() -> None:
            state.open(None)
            state.send(wish)

        return Button(keys, label, send)

    model = state.model
    buttons = [button("1", _("break"), commands.Wish("pause"))]
    buttons += [button("2", _("last round"), commands.Wish("finish"))]
    buttons += [button("3", _("no break"), commands.Wish("resume"))] * bool(model.proposals.pause)
    text = _(
        "A break stops the clocks. A last round ends the match once everyone has dealt, and "
        "nobody forfeits. Either needs all of you."
    )
    back = Button("Esc z", _("back"), partial(state.open, None))
    question(canvas, " ".join([text, *evening.tell_proposals(model)]), [*buttons, back])


def break_notice(canvas: Canvas, state: ScreenState) -> None:
    resume = Button("z", _("end the break"), partial(state.send, commands.Wish("resume")))
    question(canvas, _("Break. The clocks stand still."), [resume] * state.model.has_seat)


def wait_question(canvas: Canvas, state: ScreenState, asked: events.WaitQuestion) -> None:
    wait = Button("w", _("keep waiting"), partial(state.send, commands.AnswerWait(True)))
    drop = Button("x", _("stop waiting"), partial(state.send, commands.AnswerWait(False)))
    question(canvas, ask_wait(asked), [wait, drop])


def ask_seat(canvas: Canvas, choose: Callable[[Position], None], back: Action) -> None:
    """For playing a deal again."""
    seats = [Button(str(each + 1), position_name(each), partial(choose, each)) for each in Position]
    text = _("Play this deal again, against bots. From which seat?")
    question(canvas, text, seats)
    canvas.offer("Esc q", _("back"), back)
