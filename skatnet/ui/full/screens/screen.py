"""The whole picture: which screen is shown, and the heading, messages and key bar around it."""

from functools import partial

from ....app import commands
from ....base.safe_text import MAX_CHAT
from ....language.i18n import _, pgettext
from ....language.terms import capitalised, contract_name
from ...wording.sentences import minutes, tell_absences, tell_versions
from ..state import Scene, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import LEAST_HEIGHT, LEAST_WIDTH, Layout
from ..toolkit.line_editor import LineEditor
from . import dialogs
from .finding import draw_finding
from .lobby import draw_lobby
from .result import draw_result
from .sheet import draw_final, sheet_dialog
from .table import draw_dealing, draw_table


def draw_screen(state: ScreenState, width: int, height: int, *, unicode: bool) -> Canvas:
    canvas = Canvas(width, height, unicode=unicode)
    if width < LEAST_WIDTH or height < LEAST_HEIGHT:
        _draw_too_small(canvas, state)
        return canvas
    layout = Layout.of(width, height)
    scene = _draw_stage(canvas, state, layout)
    if state.model.looking is None:
        _offer_everywhere(canvas, state, scene)
    _draw_heading(canvas, state, scene)
    _draw_feed(canvas, state, layout.feed)
    if state.dialog is not None:
        state.dialog(canvas, state)
    elif state.chat is not None:
        _draw_chat(canvas, state, layout.feed, state.chat)
    elif state.model.go_on is not None:
        dialogs.go_on_question(canvas, state, state.model.go_on)
    elif state.model.awaited is not None:
        dialogs.wait_question(canvas, state, state.model.awaited)
    draw_key_bar(canvas)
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
        canvas.centre(layout.stage, layout.stage.y + 8, _("Connecting…"))
    return None


def _offer_everywhere(canvas: Canvas, state: ScreenState, scene: Scene | None) -> None:
    if scene is not None and scene.view.deal.contract is not None:
        canvas.offer("l", _("last trick"), partial(state.open, dialogs.last_trick_dialog))
    if state.model.in_match:
        canvas.offer("s", _("list"), partial(state.open, sheet_dialog))
    if state.model.closed is None:
        canvas.offer("t", _("chat"), lambda: setattr(state, "chat", LineEditor(MAX_CHAT)))
    canvas.offer("? f1", _("help"), partial(state.open, dialogs.help_dialog))
    closed = state.model.closed is not None
    canvas.offer(
        "q", _("leave"), state.exit if closed else partial(state.open, dialogs.leave_dialog)
    )
    canvas.bind(["v"], partial(state.open, dialogs.proof_dialog))
    canvas.bind(["w"], partial(state.open, dialogs.routes_dialog))
    canvas.bind(["m"], partial(state.open, dialogs.messages_dialog))


def _draw_heading(canvas: Canvas, state: ScreenState, scene: Scene | None) -> None:
    model, parts = state.model, ["skatnet"]
    canvas.fill(Area(0, 0, canvas.width), "class:bar")
    right = canvas.width
    if model.started is not None and model.match is not None and not state.shows_lobby:
        deal = scene.view.deal if scene else None
        proven = _("✓ every card proven") if deal is None or deal.played else _("✓ deal proven")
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
                if canvas.measure(" · ".join(parts)) > right - 3:
                    del parts[-2]  # the declarer's seat is marked anyway
        elif model.has_seat and (left := model.seconds_left(model.started.seat)) is not None:
            parts.append(_("your clock {time}").format(time=minutes(left)))
    canvas.put(1, 0, " · ".join(parts), "class:bar bold", right - 3)


def _draw_feed(canvas: Canvas, state: ScreenState, area: Area) -> None:
    model, messages = state.model, list(state.feed)[-area.height :]
    if not model.host_up and model.ended is None:
        messages.append((_("The link to the host is lost; trying again."), "class:bad"))
    if model.lobby is not None and not model.in_match:
        messages += [(line, "class:turn") for line in tell_versions(model.lobby)]
    if model.absences.away:
        messages.append((tell_absences(model.absences), "class:bad"))
    if state.alert:
        messages.append((state.alert, "class:bad"))
    # A long message loses its end, not its author. The messages dialog has all of it.
    lines = [
        (line, style)
        for text, style in messages
        for line in canvas.wrap(text, area.width, most=area.height)
    ]
    for y, (line, style) in enumerate(
        lines[-area.height :], area.bottom - min(len(lines), area.height)
    ):
        canvas.put(area.x, y, line, style, area.width)


def _draw_chat(canvas: Canvas, state: ScreenState, feed: Area, editor: LineEditor) -> None:
    line = Area(feed.x, feed.bottom - 1, feed.width)

    def send() -> None:
        if editor.text.strip():
            state.send(commands.SendChat(editor.text))
        state.chat = None

    canvas.forget_bindings()
    canvas.offer("Enter", _("send"), send)
    canvas.offer("Esc", _("cancel"), partial(setattr, state, "chat", None))
    canvas.fill(line)
    x = canvas.put(line.x, line.y, _("Say:"), "class:key") + 1
    editor.draw(canvas, Area(x, line.y, line.right - x))


def draw_key_bar(canvas: Canvas) -> None:
    items, y = list(canvas.key_bar), canvas.height - 1
    # What does not fit is dropped before help and leaving, which stand last.
    while (
        len(items) > 3
        and sum(canvas.measure(f"{k} {text}  ") for k, text, _a in items) > canvas.width
    ):
        del items[-3]
    x = 1
    for keys, label, action in items:
        end = canvas.put(canvas.put(x, y, keys, "class:key") + 1, y, label)
        if action is not None:
            canvas.on_click(Area(x, y, end - x), action)
        x = end + 2


def _draw_too_small(canvas: Canvas, state: ScreenState) -> None:
    text = _(
        "The window is too small: {width}×{height}, and skatnet needs 80×24. The match goes on."
    )
    text = text.format(width=canvas.width, height=canvas.height)
    for y, line in enumerate(canvas.wrap(text, max(canvas.width, 4))):
        canvas.put(0, y, line)
    canvas.bind(["ctrl-c"], state.exit)
