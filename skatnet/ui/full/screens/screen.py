"""The whole picture: which screen is shown, and the heading, messages and key bar around it."""

from functools import partial

from ....app import commands
from ....base.safe_text import MAX_CHAT
from ....language.i18n import _, pgettext
from ....language.terms import capitalised, contract_name, deal_name, doublings
from ....present.wording.sentences import minutes
from ....present.wording.teaching import practice_title
from ..state import Scene, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import LEAST_HEIGHT, LEAST_WIDTH, UNUSABLE_COLUMNS, Layout
from ..toolkit.line_editor import LineEditor
from . import dialogs
from .feed import draw_chat_line, draw_feed
from .final import draw_final
from .finding import draw_finding
from .lobby import draw_lobby
from .result import draw_result
from .sheet import sheet_dialog
from .table import draw_dealing, draw_table


def draw_screen(state: ScreenState, width: int, height: int, *, unicode: bool) -> Canvas:
    if state.practice is not None:
        canvas = draw_screen(state.practice, width, height, unicode=unicode)
        if state.turn is not None:
            canvas.put_right(width, 0, f" {_('The real match waits for you!')} ", "class:alarm")
        return canvas
    if state.replay is not None:
        return state.replay(width, height)
    canvas = Canvas(width, height, unicode=unicode)
    if width < LEAST_WIDTH or height < LEAST_HEIGHT:
        _draw_too_small(canvas, state)
        return canvas
    layout = Layout.of(width, height)
    scene = _draw_stage(canvas, state, layout)
    if state.model.looking is None:
        _offer_everywhere(canvas, state, scene)
    _draw_heading(canvas, state, scene)
    draw_feed(canvas, state, layout)
    if state.dialog is not None:
        state.dialog(canvas, state)
    elif state.chat is not None:
        draw_chat_line(canvas, state, layout, state.chat)
    elif state.model.go_on is not None:
        dialogs.go_on_question(canvas, state, state.model.go_on)
    elif state.model.asks_to_watch and state.model.lobby is None:
        dialogs.watch_question(canvas, state)
    elif state.model.is_paused:
        dialogs.break_notice(canvas, state)
        _offer_everywhere(canvas, state, scene)
    elif state.model.awaited is not None:
        dialogs.wait_question(canvas, state, state.model.awaited)
    canvas.draw_key_bar()
    asking = state.dialog is dialogs.leave_dialog or state.auto or state.model.lobby is None
    canvas.bind(["ctrl-c"], state.exit if asking else partial(state.open, dialogs.leave_dialog))
    return canvas


def _draw_stage(canvas: Canvas, state: ScreenState, layout: Layout) -> Scene | None:
    """Returns the deal that is on the table, if one is."""
    model, scene = state.model, state.scene
    if state.result is not None:
        last = state.result.match.rows[-1]
        if state.holds_trick and state.last_scene is not None and last.result is not None:
            draw_table(canvas, state, layout, state.last_scene)
            return state.last_scene
        draw_result(canvas, state, layout, state.result)
    elif model.in_match:
        if scene is not None and model.view is not None:
            draw_table(canvas, state, layout, scene)
            return scene
        draw_dealing(canvas, state, layout)
    elif model.ended is not None and not state.shows_lobby:
        draw_final(canvas, state, layout, model.ended)
    elif model.lobby is not None:
        draw_lobby(canvas, state, layout, model.lobby)
    elif model.looking is not None:
        draw_finding(canvas, state, layout.stage, model.looking)
    else:
        text = model.kept_out.text if model.kept_out else _("Connecting…")
        for y, line in enumerate(canvas.wrap(text, 60), layout.stage.y + 8):
            canvas.centre(layout.stage, y, line)
    return None


def _offer_everywhere(canvas: Canvas, state: ScreenState, scene: Scene | None) -> None:
    if scene is not None and scene.view.deal.contract is not None:
        # It lies on the table anyway, so the key needs no room in the bar.
        canvas.bind(["l"], partial(state.open, dialogs.last_trick_dialog))
    is_real = state.model.practice is None
    if is_real and state.model.match is not None and not state.shows_lobby:
        canvas.offer("s", _("list"), partial(state.open, sheet_dialog))
    if state.model.has_seat and not state.model.is_paused:
        canvas.offer("z", _("break"), partial(state.open, dialogs.proposals_dialog))
    if state.model.knocks:
        _offer_door(canvas, state)
    elif state.model.is_host and state.model.company.watchers:
        canvas.offer("k", _("watchers"), partial(_ask_whom_to_send_away, state))
    if is_real and state.model.closed is None:
        canvas.offer("t", _("chat"), lambda: setattr(state, "chat", LineEditor(MAX_CHAT)))
    canvas.offer("? f1", _("help"), partial(state.open, dialogs.help_dialog))
    closed = state.model.closed is not None
    canvas.offer(
        "q", _("leave"), state.exit if closed else partial(state.open, dialogs.leave_dialog)
    )
    canvas.bind(["v"], partial(state.open, dialogs.proof_dialog))
    if is_real:
        canvas.bind(["w"], partial(state.open, dialogs.routes_dialog))
    canvas.bind(["m"], partial(state.open, dialogs.messages_dialog))


def _offer_door(canvas: Canvas, state: ScreenState) -> None:
    """No card, bid or game has a key near f."""
    name = state.model.knocks[0]

    def admit() -> None:
        if state.model.now() >= state.knock_locked_until:
            state.send(commands.Admit(name))

    others, canvas.key_bar = canvas.key_bar, []  # first in the bar, where nothing is dropped
    canvas.offer("f", _("let {player} in").format(player=name), admit)
    canvas.offer("k", _("turn away"), partial(_ask_whom_to_send_away, state))
    canvas.key_bar += others


def _ask_whom_to_send_away(state: ScreenState) -> None:
    names = (*state.model.knocks, *state.model.company.watchers)
    state.open(partial(dialogs.send_away_dialog, names))


def _draw_heading(canvas: Canvas, state: ScreenState, scene: Scene | None) -> None:
    model, parts = state.model, ["skatnet"]
    canvas.fill(Area(0, 0, canvas.width), "class:bar")
    right, spare = canvas.width, []
    if model.started is not None and model.match is not None and not state.shows_lobby:
        deal = scene.view.deal if scene else None
        proven = _("✓ every card proven") if deal is None or deal.played else _("✓ deal proven")
        proven = proven if model.practice is None else _("open cards")
        if model.scored or model.view is not None:
            right = canvas.put_right(canvas.width - 1, 0, f"{proven} (v)", "class:bar")
            canvas.on_click(Area(right, 0, canvas.width), partial(state.open, dialogs.proof_dialog))
        if scene is not None and deal is not None:
            parts = [
                _("Deal {number}/{count}").format(number=scene.number, count=model.match.deal_count)
            ]
            if deal.declarer is not None:
                declarer = model.names[scene.seats[deal.declarer]]
                parts += [capitalised(contract_name(deal.contract))] if deal.contract else []
                parts += [declarer, pgettext("heading", "bid {value}").format(value=deal.bid)]
                spare = [-2, -1]  # the declarer first, whose seat is marked anyway
            elif deal.is_ramsch:
                parts.append(deal_name(deal))
            if words := list(dict.fromkeys(doublings(deal))):
                right = _draw_doubling(canvas, words, len(doublings(deal)))
        elif model.has_seat and (left := model.own_seconds_left) is not None:
            parts.append(_("your clock {time}").format(time=minutes(left)))
    if model.practice is not None:
        parts[0] = practice_title(model.practice)
    for index in spare:
        if canvas.measure(" · ".join(parts)) > right - 3:
            del parts[index]
    canvas.put(1, 0, " · ".join(parts), "class:bar bold", right - 3)


def _draw_doubling(canvas: Canvas, words: list[str], times: int) -> int:
    """In the place of the note on proofs. Returns where it begins."""
    canvas.fill(Area(canvas.width - 30, 0, 30), "class:bar")
    return canvas.put_right(
        canvas.width, 0, f" {' + '.join(words).upper()} ×{1 << times} ", "class:alarm"
    )


def _draw_too_small(canvas: Canvas, state: ScreenState) -> None:
    text = _(
        "The window is too small: {width}×{height}, and skatnet needs 80×24. The match goes on."
    )
    text = text.format(width=canvas.width + UNUSABLE_COLUMNS, height=canvas.height)
    for y, line in enumerate(canvas.wrap(text, max(canvas.width, 4))):
        canvas.put(0, y, line)
    canvas.bind(["ctrl-c"], state.exit)
