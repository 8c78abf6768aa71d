"""The menu's ways to a table, and back to one."""

from dataclasses import replace
from functools import partial

from ...app.circles import circle_names
from ...app.going_on import recently_hosted, request_to_go_on, resumable_matches
from ...app.lessons import LESSONS
from ...app.profile import bot_level, default_name
from ...app.requests import (
    CourseRequest,
    Departure,
    HostRequest,
    JoinRequest,
    Links,
    MatchRequest,
    PlayRequest,
    Seating,
)
from ...app.sitting import Interrupted, Resume
from ...base.errors import Failure
from ...language.i18n import _
from ..presenter import Action, Offers
from ..wording.records import tell_interrupted
from .menu import Menu, MenuPage, list_page

_CANNOT_RESUME = ("damaged_journal", "newer_journal", "missing_identity")
_PORT_TAKEN = ("port_in_use", "port_reserved")


def play(menu: Menu) -> None:
    _visit(menu, PlayRequest(bot_level(menu.data_dir), Seating(resume=Resume.NEVER)))


def join(menu: Menu, target: str = "") -> None:
    _visit(menu, JoinRequest(target))


def host(menu: Menu) -> None:
    """Whoever has a circle most often hosts for it, and should not be able to forget that."""

    def choose(circle: str) -> None:
        menu.back()
        host_for(menu, circle)

    if not (names := circle_names(menu.data_dir)):
        host_for(menu, "")
        return
    offers = Offers()
    for name in names:
        offers.add(f"for {name}", _("For {circle}").format(circle=name), partial(choose, name))
    offers.add("none", _("For no circle"), partial(choose, ""))
    menu.open(lambda _menu: list_page(_("Host a table"), offers))


def host_for(menu: Menu, circle: str) -> None:
    """A recent match of this host's would be taken up unasked, with no way to a new one."""
    request = HostRequest(bot_level(menu.data_dir), links=Links(menu.password), circle=circle)
    if recent := recently_hosted(menu.data_dir):
        menu.open(partial(_old_or_new_page, recent, request))
    else:
        _visit(menu, request)


def _old_or_new_page(recent: Interrupted, request: HostRequest, menu: Menu) -> MenuPage:
    def begin_anew() -> None:
        menu.back()
        _visit(menu, _without_resuming(request))

    offers = Offers()
    offer_to_go_on(offers, recent, partial(_close_list_and_go_on, menu, recent))
    offers.add("new", _("A new match"), begin_anew, note=_("the other is set aside"))
    return list_page(_("Host a table"), offers, [_("You have an unfinished match.")])


def unfinished_page(menu: Menu) -> MenuPage:
    offers = Offers()
    for match in resumable_matches(menu.data_dir):
        offer_to_go_on(offers, match, partial(_close_list_and_go_on, menu, match))
    if not offers.listed:
        raise Failure(_("No match is unfinished."))
    return list_page(_("Unfinished matches"), offers, digits=[offers.listed[0].id])


def course_page(menu: Menu) -> MenuPage:
    from ...app.practice import lessons_done, next_lesson  # it loads the bots

    notes = {next_lesson(menu.data_dir): _("go on here")}
    notes |= dict.fromkeys(done := lessons_done(menu.data_dir), _("done"))
    offers = Offers()
    for number, lesson in enumerate(LESSONS, 1):
        learn = partial(menu.hand_over, CourseRequest(number))
        note = notes.get(number, "")
        offers.add(f"lesson {number}", _(lesson.title), learn, note=note, is_on=number in done)
    mistakes, note = partial(menu.slowly, partial(_set_puzzles, menu)), _("as puzzles")
    offers.add("mistakes", _("Learn from your mistakes"), mistakes, note=note)
    return list_page(_("Learn Skat"), offers)


def _set_puzzles(menu: Menu) -> None:
    from ...app.mistakes import request_for

    menu.hand_over(request_for(menu.stored, default_name(menu.data_dir)))


def offer_to_go_on(offers: Offers, match: Interrupted, action: Action) -> None:
    """Two who share a computer may both have a seat in it, so its id has the name too."""
    id = f"go on {match.id.hex()} {match.header.name}"
    offers.add(id, _("Go on"), action, note=tell_interrupted(match))


def go_on(menu: Menu, match: Interrupted) -> None:
    def sit_down(password: str | None) -> None:
        _visit(menu, request_to_go_on(menu.data_dir, match, password))

    if match.header.approach.has_password:
        menu.ask_line(_("Go on"), _("The table's password:"), sit_down)
    else:
        sit_down(menu.password if match.header.role == "host" else None)


def _close_list_and_go_on(menu: Menu, match: Interrupted) -> None:
    menu.back()
    go_on(menu, match)


def _visit(menu: Menu, request: MatchRequest) -> None:
    menu.hand_over(request, partial(_after_visit, menu, request))


def _after_visit(menu: Menu, request: MatchRequest, departure: Departure) -> None:
    """Where a command would advise another flag, the menu asks, or just does it."""
    code = departure.failure_code
    if isinstance(request, HostRequest) and code in _PORT_TAKEN and request.port != 0:
        _visit(menu, replace(request, port=0))  # the list and the words lead to any port
        return
    menu.say(*departure.remarks)
    if code in _CANNOT_RESUME:
        question = _("Set that match aside, and begin a new one?")
        menu.ask_yes_or_no("set_aside", question, partial(_set_aside_if_agreed, menu, request))
    elif isinstance(request, JoinRequest) and code == "wrong_password":
        again = partial(_join_with_password, menu, replace(request, target=departure.target))
        menu.ask_line(_("Join a table"), _("The table's password:"), again)
    elif code.startswith("word"):
        menu.words = departure.target


def _set_aside_if_agreed(menu: Menu, request: MatchRequest, agreed: bool) -> None:
    if agreed:
        _visit(menu, _without_resuming(request))


def _join_with_password(menu: Menu, request: JoinRequest, password: str) -> None:
    if password:
        _visit(menu, replace(request, links=replace(request.links, password=password)))


def _without_resuming(request: MatchRequest) -> MatchRequest:
    return replace(request, seating=replace(request.seating, resume=Resume.NEVER))
