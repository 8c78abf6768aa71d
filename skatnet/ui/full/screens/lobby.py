"""Before START: the lines to paste, who is here, and the settings."""

from functools import partial

from ....app import commands
from ....app.news import TableOpen
from ....app.settings import SETTINGS, describe_settings
from ....language.i18n import _
from ....wire.messages import Lobby
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from .finding import offer_internet
from .widgets import Button, confirm, draw_buttons

_LEAST_BOX = 8
_BELOW_BOXES = 2
"""A setting's explanation, and the buttons."""


def draw_lobby(canvas: Canvas, state: ScreenState, layout: Layout, lobby: Lobby) -> None:
    model, stage = state.model, layout.stage
    canvas.wants_mouse = False  # so that the invite can be selected and copied
    room = Area(stage.x, stage.y + 1, stage.width, stage.height - 1 - _LEAST_BOX - _BELOW_BOXES)
    y = _draw_invitations(canvas, room, model.listening) if model.listening else room.y
    y = min(y + 1, room.bottom)
    # A guest is shown only what is in force, so that no house rule is scrolled out of sight.
    keys = list(SETTINGS if model.is_host else describe_settings(lobby.settings, lobby.seats))
    height = min(max(len(keys) + 2, _LEAST_BOX), stage.bottom - _BELOW_BOXES - y)
    half = stage.width // 2
    _draw_players(canvas, state, Area(stage.x, y, half - 1, height), lobby)
    _draw_settings(canvas, state, Area(stage.x + half, y, half, height), lobby, keys)

    row = Area(stage.x, y + height + 1, stage.width)
    if model.is_host:
        ready = len(lobby.players) >= 3
        buttons = [
            Button("Enter", _("START"), partial(state.send, commands.Start()), enabled=ready)
        ]
        if len(lobby.players) < lobby.seats:
            buttons.append(Button("b", _("add a bot"), partial(state.send, commands.AddBot())))
        draw_buttons(canvas, row, buttons)
    elif model.owes_readiness:
        draw_buttons(
            canvas, row, [Button("Enter", _("I am ready"), partial(state.send, commands.BeReady()))]
        )
    else:
        canvas.centre(
            row, row.y, _("Waiting for {host} to START.").format(host=lobby.players[0].name)
        )
    if model.listening is not None:
        offer_internet(canvas, state, "i", model.listening.internet)
    if model.ended is not None:
        canvas.offer("o esc", _("final table"), partial(setattr, state, "shows_lobby", False))


def _draw_invitations(canvas: Canvas, area: Area, listening: TableOpen) -> int:
    """Returns the first free row. No border is drawn, so that a copied line is clean."""
    blocks = []
    if listening.words:
        heading = _("Friends elsewhere need these seven words:")
        blocks.append(
            [(heading, "class:title"), (f"  {listening.words.replace('-', ' ')}", "class:key")]
        )
    elif not listening.invite:
        blocks.append([(_("For friends in other homes, press i."), "class:title")])
    if listening.is_announced:
        blocks.append(
            [
                (
                    _("Friends on this network need no words: they choose Join (skatnet join)."),
                    "class:title",
                )
            ]
        )
    if listening.has_password:
        blocks.append([(_("They also need your password."), "class:title")])
    label = None
    for invitation in listening.invitations:
        lines = [(f"{invitation.label}:", "class:faint")] * (invitation.label != label)
        line, label = f"  {invitation.line}", invitation.label
        style = "class:faint" if listening.words or listening.is_announced else "class:key"
        blocks.append(
            lines + [(line[i : i + area.width], style) for i in range(0, len(line), area.width)]
        )
    y = area.y
    for lines in blocks:
        if y + len(lines) > area.bottom:
            break
        for text, style in lines:
            canvas.put(area.x, y, text, style)
            y += 1
    return y


def _draw_players(canvas: Canvas, state: ScreenState, box: Area, lobby: Lobby) -> None:
    model = state.model
    canvas.box(box, "class:faint", _("Players"))
    for seat in range(lobby.seats):
        y = box.y + 2 + seat
        canvas.put(box.x + 2, y, str(seat + 1), "class:faint")
        if seat >= len(lobby.players):
            canvas.put(box.x + 5, y, _("free"), "class:faint")
            continue
        player = lobby.players[seat]
        tags = (
            [_("you")] * (seat == model.lobby_seat)
            + [_("host")] * (seat == 0)
            + [_("bot")] * player.bot
            + [_("not ready")] * (player.name in model.company.unready)
        )
        start = canvas.put_right(box.right - 2, y, ", ".join(tags), "class:faint")
        canvas.put(box.x + 5, y, player.name, "class:title", start - box.x - 6)
        if model.is_host and seat:
            text = _("Remove {player} from the table?").format(player=player.name)
            remove = partial(state.send, commands.Remove(player.name))
            canvas.bind([str(seat + 1)], partial(confirm, state, text, remove))
    if model.is_host and len(lobby.players) > 1:
        canvas.explain(f"2-{len(lobby.players)}".removesuffix("-2"), _("remove"))


def _draw_settings(
    canvas: Canvas, state: ScreenState, box: Area, lobby: Lobby, keys: list[str]
) -> None:
    canvas.box(box, "class:faint", _("Settings"))
    values = {key: each.value(lobby.seats, lobby.settings) for key, each in SETTINGS.items()}
    is_host, room = state.model.is_host, box.height - 2
    state.setting = min(state.setting, len(keys) - 1)
    first = max(0, min(state.setting - room // 2, len(keys) - room))
    if first + room < len(keys):
        canvas.put_right(box.right - 2, box.bottom - 1, f" ↓ {_('more')} ", "class:faint")
    explanation = _(SETTINGS[keys[state.setting]].explanation)
    canvas.centre(Area(0, 0, canvas.width), box.bottom, explanation, "class:faint")
    for index, key in enumerate(keys[first : first + room], first):
        chosen = index == state.setting
        phrase = SETTINGS[key].phrase(values[key], len(lobby.players))
        text = f"← {phrase} →" if chosen and is_host else f"  {phrase}"
        canvas.put(
            box.x + 2, box.y + 1 + index - first, text, "class:focus" * chosen, box.width - 4
        )

    def change(by: int) -> None:
        key = keys[state.setting]
        state.send(commands.Configure(((key, SETTINGS[key].step(values[key], by)),)))

    canvas.bind(["up"], partial(setattr, state, "setting", (state.setting - 1) % len(keys)))
    canvas.bind(
        ["down", "tab"], partial(setattr, state, "setting", (state.setting + 1) % len(keys))
    )
    if is_host:
        canvas.bind(["left"], partial(change, -1))
        canvas.bind(["right"], partial(change, 1))
        canvas.explain("↑↓←→", _("settings"))
    else:
        canvas.explain("↑↓", _("explain a setting"))
