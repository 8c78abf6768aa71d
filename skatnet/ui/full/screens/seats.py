"""The players around the table, the trick between them, and the totals."""

from collections.abc import Sequence

from ....language.i18n import _, ngettext
from ....language.terms import move_name, position_name
from ....present.wording.rules_help import running_count
from ....present.wording.sentences import game_in_short, minutes, scorers, sorting_game
from ....rules import Bid, Card, Deal, Hold, Kontra, Pass, Phase, Position, Re
from ..state import Scene, ScreenState
from ..toolkit.canvas import DOUBLE, ROUND, Area, Canvas
from ..toolkit.cards import draw_back, draw_card, draw_chips
from ..toolkit.layout import Layout

_LOW_TIME = 30
_OPEN_ROWS = 8


def nearest(scene: Scene) -> Position:
    """Who is drawn at the bottom. For someone who only watches, that is rearhand."""
    return Position.REARHAND if scene.view.position is None else scene.view.position


def cards_held(deal: Deal, position: Position) -> int:
    with_skat = deal.phase is Phase.BURYING and position is deal.to_move
    return 10 + 2 * with_skat - len(deal.cards_played_by(position))


def role(deal: Deal, position: Position) -> str:
    if deal.declarer is None:
        return position_name(position)
    if said := [move for who, move in deal.moves if who is position and move in (Kontra(), Re())]:
        return move_name(said[0]).upper() + "!"
    return _("declarer") if position is deal.declarer else _("defender")


def standing(deal: Deal, position: Position) -> str:
    """What a player last said, or has taken."""
    if position in deal.conceded:
        return _("conceded")
    if deal.contract is not None:
        tricks = deal.tricks_won_by(position)
        return ngettext("{count} trick", "{count} tricks", tricks).format(count=tricks)
    said = [m for who, m in deal.moves if who is position and isinstance(m, Bid | Hold | Pass)]
    return (
        _("“{word}”").format(word=move_name(said[-1]))
        if said and deal.phase is Phase.BIDDING
        else ""
    )


def clock(state: ScreenState, seat: int) -> tuple[str, str]:
    left = state.model.seconds_left(seat)
    return ("", "") if left is None else (minutes(left), "class:bad" if left < _LOW_TIME else "")


def draw_seats(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    model, deal, me = state.model, scene.view.deal, scene.view.position
    for area, position in _sides(layout, scene):
        draw_player(canvas, state, area, scene, position, layout)
    if me is not None:
        parts = [position_name(me)] + [role(deal, me)] * (deal.declarer is not None)
        parts += [standing(deal, me), clock(state, scene.seats[me])[0]]
        if model.shows_count and (count := running_count(scene.view)):
            parts = [role(deal, me), *count, parts[-1]]
    elif model.has_seat:
        parts = [_("you dealt, so you rest and watch")]
    else:
        parts = [_("you watch until the next START")]
    style = "class:turn" if scene.view.is_to_move else "class:faint"
    stage = layout.stage
    canvas.put(stage.x, layout.own_y, "─" * stage.width, "class:faint")
    canvas.centre(stage, layout.own_y, f" {' · '.join(filter(None, [model.me, *parts]))} ", style)


def open_cards(scene: Scene, position: Position) -> list[Card] | None:
    deal = scene.view.deal
    if position is not deal.declarer or deal.open_hand is None:
        return None
    return sorting_game(deal).sort(deal.open_hand)


def _sides(layout: Layout, scene: Scene) -> list[tuple[Area, Position]]:
    return [(layout.left, nearest(scene).next()), (layout.right, nearest(scene).next(2))]


def _room_below(layout: Layout, scene: Scene | None, side: int) -> Area:
    """What the player's box leaves of the left (0) or the right (1) side."""
    area = (layout.left, layout.right)[side]
    is_open = scene is not None and open_cards(scene, _sides(layout, scene)[side][1]) is not None
    used = 4 + _OPEN_ROWS if is_open and layout.is_large else 5
    return Area(area.x, area.y + used, area.width, area.height - used)


def draw_player(
    canvas: Canvas,
    state: ScreenState,
    area: Area,
    scene: Scene,
    position: Position,
    layout: Layout | None,
) -> None:
    """With a `layout`, an open hand is drawn in the box, as large as that allows."""
    deal, seat = scene.view.deal, scene.seats[position]
    name, due = state.model.names[seat], deal.to_move is position
    cards = open_cards(scene, position) if layout else None
    is_large = layout is not None and layout.is_large
    box = Area(
        area.x, area.y, area.width, 4 if cards is None else 3 + _OPEN_ROWS if is_large else 5
    )
    canvas.box(box, "class:turn" if due else "class:faint", name, DOUBLE if due else ROUND)
    x, right = box.x + 2, box.right - 2
    if any(each.player == name for each in state.model.absences.away):
        canvas.put(x, box.y + 1, _("away"), "class:bad")
    else:
        canvas.put(x, box.y + 1, role(deal, position), "class:good" * (position is deal.declarer))
    canvas.put_right(right, box.y + 1, *clock(state, seat))
    if cards is None:
        start = canvas.put_right(right, box.y + 2, standing(deal, position), "class:title")
        canvas.put(x, box.y + 2, "▒" * min(cards_held(deal, position), start - x - 1), "class:back")
        return
    for row, five in enumerate((cards[:5], cards[5:])):
        if is_large:
            _draw_small_cards(canvas, x + 1, box.y + 2 + 4 * row, five)
        else:
            draw_chips(canvas, box.x + 1, box.y + 2 + row, five)
    canvas.put_right(right, box.bottom - 1, f" {standing(deal, position)} ")


def _draw_small_cards(canvas: Canvas, x: int, y: int, cards: Sequence[Card]) -> None:
    for index, card in enumerate(cards):
        draw_card(canvas, Area(x + 6 * index, y, 5, 4), card)


def draw_trick(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    deal, middle, me = scene.view.deal, layout.middle, nearest(scene)
    width, height = layout.card_width, layout.card_height
    trick = deal.tricks[-1] if state.holds_trick and deal.tricks else deal.trick
    x = middle.x + (middle.width - width) // 2
    y = middle.y + max(0, (middle.height - 2 * height) // 2)
    places = {
        me: (x, y + height - 1),
        me.next(): (x - layout.pitch, y),
        me.next(2): (x + layout.pitch, y),
    }
    for position, card in trick.plays:
        area = Area(*places[position], width, height)
        draw_card(canvas, area, card, chosen=position is trick.winner)
    if trick.winner is not None:
        text = _("{player} takes it").format(player=state.model.names[scene.seats[trick.winner]])
        canvas.centre(middle, y + 2 * height - 1, text, "class:title")


def draw_skat(canvas: Canvas, layout: Layout) -> None:
    middle = layout.middle
    x = middle.x + (middle.width - layout.pitch - layout.card_width) // 2
    for column in (x, x + layout.pitch):
        draw_back(canvas, Area(column, middle.y + 2, layout.card_width, layout.card_height))


def draw_notes(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    """Under the left seat: the last trick, and what the declarer has buried."""
    area, view = _room_below(layout, scene, 0), scene.view
    x, has_room = area.x + 1, area.height > 9
    if view.deal.tricks and (last := view.deal.tricks[-1]).winner is not None:
        text = _("last trick: {player}").format(player=state.model.names[scene.seats[last.winner]])
        canvas.put(x, area.y, text, "class:faint", area.width - 1)
        (_draw_small_cards if has_room else draw_chips)(canvas, x, area.y + 1, last.cards)
    if view.buried:
        y = area.y + (6 if has_room else 3)
        draw_chips(
            canvas, canvas.put(x, y, _("buried:"), "class:faint") + 1, y, sorted(view.buried)
        )


def draw_totals(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene | None) -> None:
    """Under the right seat. Those who watch follow, and then as many past deals as fit."""
    area, model, match = _room_below(layout, scene, 1), state.model, state.model.match
    if match is None:
        return
    lines = []
    for seat, (name, total) in enumerate(zip(model.names, match.totals, strict=True)):
        is_resting = not match.over and seat not in match.players
        note = _("left") if seat in match.left else _("deals") if is_resting else ""
        lines.append((name, note, str(total), "class:title"))
    lines += [(name, _("watches"), "", "") for name in model.company.watchers]
    spare = area.height - len(lines) - 2
    if layout.is_large and spare > 0:
        lines.append(("", "", "", ""))
        for row in match.rows[-spare:]:
            who, points = scorers(row, model.names)
            value = f"{points:+}" * bool(points)
            lines.append((f"{row.number}. {who or '-'}", game_in_short(row), value, "class:faint"))
    for y, (name, note, figure, style) in enumerate(lines[: area.height], area.y):
        note = f" ({note})" * bool(note)
        room = canvas.put_right(area.right - 2, y, figure, style) - area.x - 3
        end = canvas.put(area.x + 2, y, name, "class:faint", max(6, room - canvas.measure(note)))
        canvas.put(end, y, note, "class:faint", area.x + 2 + room - end)
