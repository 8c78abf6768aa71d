"""What honest people do in a season. Each thing is put to the circle, and entered in the truth."""

from harness.circles import match_of, sheet_with
from skatnet.records.circle.book import Part
from skatnet.records.circle.sheets import sheet_id
from skatnet.records.circle.signing import stake_in
from skatnet.wire.notes import (
    Admission,
    Payment,
    Removal,
    SamePerson,
    Somebody,
    Stakes,
    Strike,
    Terms,
)

from .cheat import NAME
from .truth import Evening, Handover

STAKES = Stakes(1, 2), Stakes(1, 10), Stakes(2), Stakes(1, 1, 150), Stakes(1, 4, 60)


def _one_each(world, computers):
    """Of each person's computers."""
    return list(
        {each.name: each for each in world.chance.sample(computers, len(computers))}.values()
    )


def _everyone(world, writer):
    """As the writer's list names them."""
    roll = writer.folder.get(world.circle).roll
    keyed = [each.somebody for each in _one_each(world, world.computers)]
    people = [*keyed, world.cheat.somebody, *(Somebody(name, None) for name in world.keyless)]
    return [roll.find(each).somebody for each in people]


def _deals(world, seats):
    values = 18, 24, 48, 72, -36, -96
    return [(world.chance.randrange(seats), world.chance.choice(values)) for _ in range(4)]


def _evening(players, deals, day, stakes):
    names = [each.name for each in players]
    scored = [(names[seat], points) for seat, points in deals]
    return Evening(day, stake_in(stakes), stakes.cap, names, scored)


def _ask_the_cheat(world, note, writer, *, may_refuse):
    """Returns whether he ever signs."""
    when = world.chance.choice(["at once", "late", "never" if may_refuse else "late"])
    world.seen.add(f"he signs {when}")
    if when != "never":
        world.cheat.answer(note, writer, is_late=when == "late")
    return when != "never"


def play_online(world):
    chance, computers = world.chance, _one_each(world, world.computers)
    seated = [each for each in computers if each.name in world.truth.members][:2]
    seated += [each for each in computers if each not in seated][: chance.randrange(2)]
    cheat = chance.choice([world.cheat.somebody, Somebody("Gustav", world.cheat.guest.key)])
    players = [*(each.somebody for each in seated), cheat]
    stakes, deals = (
        seated[0].folder.get(world.circle).roll.terms.stakes,
        _deals(world, len(players)),
    )
    evening, leaver = _evening(players, deals, world.day, stakes), None
    if chance.random() < 0.6:
        leaver = chance.choice([0, len(players) - 1, len(players) - 1])
        evening.charge = players[leaver].name, -48
    match = match_of(world.new_id(), players, deals, world.circle, world.day, stakes, leaver)
    world.truth.entries[match.id] = evening
    for each in seated:
        each.matches[match.id] = match
    world.saw("match")


def enter_sheet(world, writer, people, earlier=None):
    """`earlier` is the id of an evening and of its sheet."""
    players, circle = world.chance.sample(people, world.chance.randint(3, 4)), world.circle
    day, stakes, replaces = world.day, writer.folder.get(circle).roll.terms.stakes, None
    if earlier is not None:
        replaces = earlier[1]
        replaced = writer.folder.get(circle).minutes.sheets[replaces]
        day, stakes = replaced.day, replaced.stakes
    deals = _deals(world, len(players))
    sheet = sheet_with(players, deals, day, stakes, replaces)
    world.sheets.add(id := sheet_id(sheet))
    evening = world.truth.entries[earlier[0] if earlier else id.hex()] = _evening(
        players, deals, day, stakes
    )
    evening.sheet = id
    return world.propose(writer, sheet)


def play_with_real_cards(world):
    writer = world.chance.choice(world.members)
    note = enter_sheet(world, writer, _everyone(world, writer))
    _ask_the_cheat(world, note, writer, may_refuse=True)
    world.saw("sheet")


def _settled_in(world, book):
    """The entries that the book has as they really are, and that nothing is on its way for."""

    def is_settled(id, entry):
        is_latest = book.sheets.get(id) == entry.sheet
        return is_latest and entry.strikes <= set(book.strikes[id])

    held = {*book.entries, *book.payments}
    return [id for id, e in world.truth.entries.items() if id in held and is_settled(id, e)]


def correct(world):
    writer = world.chance.choice(world.members)
    book = writer.book(world.circle)
    ids = [id for id in _settled_in(world, book) if id in book.sheets and not book.strikes[id]]
    if ids:
        id = world.chance.choice(ids)
        note = enter_sheet(world, writer, _everyone(world, writer), (id, book.sheets[id]))
        _ask_the_cheat(world, note, writer, may_refuse=True)
        world.saw("correction")


def pay(world):
    writer = world.chance.choice(world.members)
    payer, payee = world.chance.sample(_everyone(world, writer), 2)
    cents = world.chance.randint(1, 500)
    note = world.propose(writer, Payment(world.day, payer, payee, cents))
    if _ask_the_cheat(world, note, writer, may_refuse=True) or payee.name != NAME:
        world.truth.entries[note.hex()] = Handover(payer.name, payee.name, cents)
    world.saw("payment")


def strike_or_restore(world):
    chance, writer = world.chance, world.chance.choice(world.members)
    book = writer.book(world.circle)
    if not (ids := _settled_in(world, book)):
        return
    struck = [id for id in ids if book.struck[id]]
    id = chance.choice(struck if struck and chance.random() < 0.5 else ids)
    entry, parts = world.truth.entries[id], {"all": Part()}
    if id in book.entries and id not in book.sheets:
        parts[1] = Part(1)
        for booking in book.entries[id].bookings:
            parts["charge"] = Part(booking.number, True)
    which = chance.choice(list(parts))
    restores, keys = which in entry.struck, tuple(map(bytes.fromhex, sorted(book.keys[id])))
    strike = Strike(bytes.fromhex(id), *parts[which], restores, keys)
    note = world.propose(writer, strike, book.strikes[id][-4:])
    before, after = entry.leads(entry.struck), entry.leads(entry.struck ^ {which})
    is_his_loss = any(after[name] < before[name] for name in (NAME, "Gustav"))
    may_refuse = which != "charge" and not entry.strikes
    if _ask_the_cheat(world, note, writer, may_refuse=may_refuse) or not is_his_loss:
        entry.struck ^= {which}
    entry.strikes.add(note)
    world.saw("restoring" if restores else "strike")


def change_terms(world):
    world.truth.stakes = world.chance.choice(STAKES)
    world.change_roll(world.chance.choice(world.members), Terms(world.truth.stakes, b""))
    world.saw("cap" if world.truth.stakes.cap else "terms")


def admit(world):
    guests = [each for each in world.computers if each.key not in world.insiders]
    if guests:
        guest = world.chance.choice(guests)
        world.insiders.add(guest.key)
        world.change_roll(world.chance.choice(world.members), Admission(guest.somebody), guest)
        world.truth.members.add(guest.name)
        world.saw("admission")


def remove(world):
    writer, *others = _one_each(world, world.members)
    if len(others) > 2:
        theirs = [each for each in world.members if each.name == others[0].name]
        world.meet([writer, *theirs])
        note = world.change_roll(writer, Removal(others[0].somebody))
        world.shut_out_by |= {each.key: note for each in theirs}
        world.truth.members.remove(others[0].name)
        world.saw("removal")


def remove_the_cheat(world):
    writer = world.chance.choice(world.members)
    world.removal_of_cheat = note = world.change_roll(writer, Removal(world.cheat.somebody))
    world.shut_out_by |= {key: note for key, name in world.owners.items() if name == NAME}
    world.truth.members.remove(NAME)
    world.saw("he is removed")


def pair(world):
    old = world.chance.choice(world.members)
    if sum(each.name == old.name for each in world.computers) == 1:
        new = world.new_computer(old.name)
        world.insiders.add(new.key)
        world.change_roll(old, SamePerson(old.somebody, new.somebody), new)
        world.computers.append(new)
        world.saw("second computer")


def lose_a_key(world):
    writer, loser, *_others = _one_each(world, world.members)
    lost, new = [e for e in world.members if e.name == loser.name], world.new_computer(loser.name)
    world.meet([writer, *lost])
    world.computers = [each for each in world.computers if each not in lost]
    world.insiders.add(new.key)
    world.change_roll(writer, SamePerson(loser.somebody, new.somebody, is_lost=True), new)
    world.computers.append(new)
    world.saw("lost key")


def get_a_key(world):
    """A guest who was only a name."""
    if "Lotte" in world.keyless:
        lotte, writer = world.new_computer("Lotte"), world.chance.choice(world.members)
        world.change_roll(writer, SamePerson(Somebody("Lotte", None), lotte.somebody), lotte)
        world.keyless.remove("Lotte")
        world.computers.append(lotte)
        world.saw("a name gets a key")


ALL = (
    *(play_online, play_with_real_cards, strike_or_restore) * 4,
    *(correct, pay) * 2,
    *(change_terms, admit, remove, pair, lose_a_key, get_a_key),
)
