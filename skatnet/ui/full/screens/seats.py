"""The players around the table, the trick between them, and the totals."""

from ....language.i18n import _, ngettext
from ....language.terms import move_name, position_name
from ....rules import Bid, Deal, Hold, Pass, Phase, Position
from ...wording.sentences import minutes, sorting_game
from ..state import Scene, ScreenState
from ..toolkit.canvas import DOUBLE, ROUND, Area, Canvas
from ..toolkit.cards import draw_back, draw_card, draw_chips
from ..toolkit.layout import Layout

_LOW_TIME = 30


def nearest(scene: Scene) -> Position:
    """Who is drawn at the bottom. For someone who only watches, that is rearhand."""
    return Position.REARHAND if scene.view.position is None else scene.view.position


def cards_held(deal: Deal, position: Position) -> int:
    with_skat = deal.phase is Phase.BURYING and position is deal.declarer
    return 10 + 2 * with_skat - len(deal.cards_played_by(position))


def role(deal: Deal, position: Position) -> str:
    if deal.declarer is None:
        return position_name(position)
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
    deal, me = scene.view.deal, nearest(scene)
    for area, position in ((layout.left, me.next()), (layout.right, me.next(2))):
        _draw_opponent(canvas, state, area, scene, position)
    name = state.model.names[scene.seats[me]]
    parts = [name, position_name(me)] + [role(deal, me)] * (deal.declarer is not None)
    parts += [standing(deal, me), clock(state, scene.seats[me])[0]]
    style = "class:turn" if deal.to_move is me else "class:faint"
    stage = layout.stage
    canvas.put(stage.x, layout.own_y, "─" * stage.width, "class:faint")
    canvas.centre(stage, layout.own_y, f" {' · '.join(filter(None, parts))} ", style)


def _draw_opponent(
    canvas: Canvas, state: ScreenState, area: Area, scene: Scene, position: Position
) -> None:
    deal, seat = scene.view.deal, scene.seats[position]
    name, due = state.model.names[seat], deal.to_move is position
    is_open = position is deal.declarer and deal.open_hand is not None
    box = Area(area.x, area.y, area.width, 4 + is_open)
    canvas.box(box, "class:turn" if due else "class:faint", name, DOUBLE if due else ROUND)
    x, right = box.x + 2, box.right - 2
    if any(each.player == name for each in state.model.absences.away):
        canvas.put(x, box.y + 1, _("away"), "class:bad")
    else:
        canvas.put(x, box.y + 1, role(deal, position), "class:good" * (position is deal.declarer))
    canvas.put_right(right, box.y + 1, *clock(state, seat))
    if is_open and deal.open_hand is not None:
        cards = sorting_game(deal).sort(deal.open_hand)
        draw_chips(canvas, box.x + 1, box.y + 2, cards[:5])
        draw_chips(canvas, box.x + 1, box.y + 3, cards[5:])
        canvas.put_right(right, box.bottom - 1, f" {standing(deal, position)} ")
    else:
        start = canvas.put_right(right, box.y + 2, standing(deal, position), "class:title")
        canvas.put(x, box.y + 2, "▒" * min(cards_held(deal, position), start - x - 1), "class:back")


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
    area, view = layout.left, scene.view
    y = area.y + 5
    if view.deal.tricks and (last := view.deal.tricks[-1]).winner is not None:
        text = _("last trick: {player}").format(player=state.model.names[scene.seats[last.winner]])
        canvas.put(area.x + 1, y, text, "class:faint", area.width - 1)
        draw_chips(canvas, area.x + 1, y + 1, last.cards)
    if view.buried:
        x = canvas.put(area.x + 1, y + 3, _("buried:"), "class:faint")
        draw_chips(canvas, x + 1, y + 3, sorted(view.buried))


def draw_totals(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    area, match = layout.right, state.model.match
    if match is None:
        return
    for seat, (name, total) in enumerate(zip(state.model.names, match.totals, strict=True)):
        y, note = area.y + 5 + seat, ""
        if seat in match.left:
            note = f" ({_('left')})"
        elif not match.over and seat not in match.players:
            note = f" ({_('deals')})"
        start = canvas.put_right(area.right - 2, y, str(total), "class:title")
        room = start - area.x - 3 - canvas.measure(note)
        canvas.put(canvas.put(area.x + 2, y, name, "class:faint", room), y, note, "class:faint")
