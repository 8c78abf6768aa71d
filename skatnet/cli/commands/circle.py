"""`skatnet circle` and its actions."""

import argparse
import json
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from ...app.arguments import BadRequest
from ...app.bookkeeper import Bookkeeper
from ...app.circles import (
    CIRCLE_SUFFIX,
    FILE_REACH,
    found_alone,
    name_among,
    save_circle_file,
    with_seats,
)
from ...app.documents import new_document
from ...app.seasons import period_between
from ...app.settings import settings_as_json, with_changes
from ...base.errors import Failure
from ...base.safe_text import clean_name, safe
from ...language.i18n import _
from ...ledger.signing import seats_allowed
from ...present.circle_fields import as_number, matter_fields, site_fields
from ...present.wording.circle import (
    circle_lines,
    gap_lines,
    tell_file_saved,
    tell_founded,
    tell_no_circle,
    tell_outcome,
    waiting_lines,
)
from ...present.wording.season import cash_lines
from ...records.cash import CashBox
from ...records.circle.matters import Matter
from ...records.circle.signing import stake_in, stakes_of
from ...records.results import Person, key_in
from ...records.stored import StoredMatches
from ...wire.notes import Stakes
from ..environment import named_site
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    stored = stored_matches(args)
    if args.action == "new":
        circle = found_alone(stored.data_dir, args.name, args.members, _stakes(args, Stakes()))
        keeper = Bookkeeper(stored, circle.id.hex())
        print(json.dumps(_fields(keeper)) if args.json else tell_founded(circle.name))
    elif args.action is None:
        _show(args, _keepers(args, stored))
    elif args.action in ("yes", "no"):
        _answer(args, _keepers(args, stored))
    else:
        _ACTIONS[args.action](args, _the_keeper(args, stored))
    return 0


def report(args: argparse.Namespace, waiting: Matter | None) -> None:
    """What has become of a change."""
    if not args.json:
        print(tell_outcome(waiting))
    elif waiting is None or waiting.counts:
        print(json.dumps({"counts": True}))
    else:
        print(json.dumps(matter_fields(waiting)))


def _keepers(args: argparse.Namespace, stored: StoredMatches) -> list[Bookkeeper]:
    if args.circle is not None:
        return [Bookkeeper(stored, args.circle)]
    keepers = (Bookkeeper(stored, each.id.hex()) for each in stored.circles().shown)
    return [each for each in keepers if each.circle.is_founded or each.matters]


def _the_keeper(args: argparse.Namespace, stored: StoredMatches) -> Bookkeeper:
    if args.circle is not None:
        return Bookkeeper(stored, args.circle)
    if not (circles := stored.circles().ours):
        raise Failure(tell_no_circle())
    if len(circles) > 1:
        names = ", ".join(name_among(circles, each) for each in circles)
        raise BadRequest(
            _("you have several circles, so add --circle: {names}").format(names=names)
        )
    return Bookkeeper(stored, circles[0].id.hex())


def _show(args: argparse.Namespace, keepers: list[Bookkeeper]) -> None:
    if args.json:
        for keeper in keepers:
            print(json.dumps(_fields(keeper)))
        return
    circles, has_question = [keeper.circle for keeper in keepers], False
    for keeper in keepers:
        print(*[""] * (keeper is not keepers[0]), name_among(circles, keeper.circle), sep="\n")
        print(*circle_lines(keeper), *waiting_lines(keeper.matters, with_ids=True), sep="\n")
        has_question |= any(each.may_answer for each in keeper.matters)
    if has_question:
        print("", _("To answer, run: skatnet circle yes ID, or skatnet circle no ID"), sep="\n")
    if not keepers:
        print(tell_no_circle())


def _fields(keeper: Bookkeeper) -> dict[str, object]:
    circle = keeper.circle
    stakes, members = circle.roll.terms.stakes, (p for p in circle.roll.people if p.is_member)
    return {
        "name": circle.name,
        "id": circle.id.hex(),
        "founded": circle.is_founded,
        "members": [
            {"name": each.name, "key": key_in(each.id), "keys": [key.hex() for key in each.keys]}
            for each in members
        ],
        "stake": as_number(stake_in(stakes)),
        "cap": stakes.cap,
        "seats": seats_allowed(keeper.settings),
        "settings": settings_as_json(keeper.settings),
        **site_fields(keeper.site),
        "waiting": [matter_fields(each) for each in keeper.matters if not each.counts],
        "unconfirmed": [matter_fields(each) for each in keeper.matters if each.counts],
    }


def _answer(args: argparse.Namespace, keepers: list[Bookkeeper]) -> None:
    agrees = args.action == "yes"
    found = [
        (keeper, matter)
        for keeper in keepers
        for matter in keeper.matters
        if matter.id.startswith(args.id.lower())
        and (matter.may_answer or (matter.is_own and not (agrees or matter.counts)))
    ]
    if not found:
        raise Failure(_("Nothing of that kind waits for your answer. See skatnet circle."))
    if len(found) > 1:
        ids = ", ".join(matter.id[:6] for _keeper, matter in found)
        raise BadRequest(
            _("several things are waiting, so add one of these: {ids}").format(ids=ids)
        )
    keeper, matter = found[0]
    left = keeper.answer(matter, agrees=agrees)
    if agrees:
        report(args, left)
    else:
        print(json.dumps({"counts": matter.counts}) if args.json else _("Your no is noted."))


def _stakes(args: argparse.Namespace, old: Stakes) -> Stakes:
    stakes = old if args.stake is None else stakes_of(args.stake, old.cap)
    return stakes if args.cap is None else replace(stakes, cap=args.cap)


def _admit(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    name = clean_name(args.person)
    is_known = keeper.people_called(name) or keeper.strangers_called(name) or _is_key(name)
    report(args, keeper.admit(keeper.find(args.person) if is_known else Person.called(name)))


def _is_key(text: str) -> bool:
    return len(text) >= 6 and set(text.lower()) <= set("0123456789abcdef")


def _remove(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    report(args, keeper.remove(keeper.find(args.person)))


def _terms(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    typed = (each.partition("=") for each in args.settings)
    texts = {key.casefold(): value for key, _equals, value in typed}
    seats, settings = with_changes(seats_allowed(keeper.settings), keeper.settings, texts)
    if seats_allowed(settings := with_seats(settings, seats)) != seats:
        raise Failure(_("A circle's table has four seats or five. Three can play at either."))
    if args.transit and not args.site:
        raise BadRequest(_("--transit goes only with --site"))
    stakes = _stakes(args, keeper.circle.roll.terms.stakes)
    site = None if args.no_site else named_site(args) or keeper.site
    report(args, keeper.change_terms(stakes, settings, site))


def _cash(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    since, until = period_between(args.since, args.until)
    keeper.require_member()
    box = CashBox(keeper.book.matches, keeper.book.paid, since, until)
    if not args.json:
        print(*cash_lines(box), *gap_lines(keeper), *waiting_lines(keeper.matters), sep="\n")
        return
    payments = box.payments
    for each in box.balances:
        person = {"name": each.person.name, "key": key_in(each.person.id)}
        figures = {"before": each.before, "won": each.won, "paid": each.paid, "open": each.open}
        pays = [{"name": to.name, "cents": c} for who, to, c in payments if who == each.person]
        print(json.dumps({**person, **figures, "pays": pays}))


def _paid(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    payer, payee = (keeper.book.roll.known_as(keeper.find(n)) for n in (args.payer, args.payee))
    due = keeper.book.cash_box.payments
    cents = next((c for a, b, c in due if (a.id, b.id) == (payer.id, payee.id)), None)
    if args.amount is None and cents is None:
        text = _("the cash box has no payment from {payer} to {payee}, so add the amount")
        raise BadRequest(text.format(payer=payer.name, payee=payee.name))
    report(args, keeper.pay(payer, payee, (cents or 0) if args.amount is None else args.amount))


def _save(args: argparse.Namespace, keeper: Bookkeeper) -> None:
    path = new_document(CIRCLE_SUFFIX[1:]) if args.file is None else Path(args.file)
    if path.suffix.lower() != CIRCLE_SUFFIX:
        raise BadRequest(_("the file's name must end in .circle"))
    since = args.since[0] if args.since else date.today() - timedelta(FILE_REACH)
    matches = save_circle_file(keeper.stored, keeper.circle, path, since)
    fields = {"file": safe(str(path)), "matches": matches}
    print(json.dumps(fields) if args.json else tell_file_saved(path, matches))


_ACTIONS = {
    "admit": _admit,
    "remove": _remove,
    "terms": _terms,
    "cash": _cash,
    "paid": _paid,
    "save": _save,
}
