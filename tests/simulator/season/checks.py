"""What must hold during a season, and at its end."""

from collections import Counter, defaultdict

from skatnet.records.cash import CashBox
from skatnet.records.circle.signing import note_id
from skatnet.wire.notes import (
    Membership,
    Notes,
    Petition,
    Strike,
    Written,
    decode_minute,
    decode_note,
)

from ..violation import require


class Witness:
    def __init__(self, world):
        self.world = world
        self._counted = defaultdict(set)

    def _is_outsider(self, sender, key):
        """As far as the sender can know."""
        world = self.world
        if key not in world.insiders:
            return True
        circle = sender.folder.get(world.circle)
        return key in world.shut_out_by and world.shut_out_by[key] in circle.counted

    def match_passes(self, sender, key):
        require(not self._is_outsider(sender, key), "leak", f"{sender.name} gives away a match")

    def message_passes(self, sender, key, message):
        if isinstance(message, Petition):
            self.world.seen.add("petition")
            body, name = decode_note(message.written.note).body, self.world.owners[key]
            if isinstance(body, Strike):
                people = sender.book(self.world.circle).people_in(body.target.hex())
                body = [each.name for each in people]
            elif getattr(body, "replaces", None):
                body = body, sender.folder.get(self.world.circle).minutes.sheets[body.replaces]
            require(repr(name) in repr(body), "leak", f"{name} is shown {body}")
        elif isinstance(message, Notes) and self._is_outsider(sender, key):
            for minute in map(decode_minute, message.minutes):
                if isinstance(minute, Written):
                    is_roll = isinstance(decode_note(minute.note).body, Membership)
                    is_true = note_id(minute.note) in self.world.true_notes
                    require(is_roll, "leak", f"{sender.name} gives away a note, true: {is_true}")

    def look_at(self, computer):
        """Nothing that has counted ever stops counting."""
        book = computer.book(self.world.circle)
        notes = book.circle.minutes.notes
        counted = {id for id in book.circle.counted if not isinstance(notes[id].body, Strike)}
        counted |= {id for ids in book.strikes.values() for id in ids}
        counted &= self.world.true_notes
        require(self._counted[computer] <= counted, "taken back", f"at {computer.name}'s")
        self._counted[computer] = counted


def list_in(book):
    box, roll = CashBox(book.matches, book.paid), book.roll
    members = {each.name for each in roll.people if each.is_member}
    return members, roll.terms.stakes, book.matches, set(book.paid), box.balances, box.payments


def judge(truth, books, cheat):
    """`books` are those of all honest members' computers."""
    lists = list(map(list_in, books))
    require(all(each == lists[0] for each in lists), "disagreement", "the lists differ")
    members, stakes, matches, paid, balances, payments = lists[0]
    require(sum(each.open for each in balances) == 0, "sum", "the balances do not cancel")

    shown, (cents, slack) = Counter(), truth.balances()
    for each in balances:
        shown[each.person.name] += each.open
    gain = shown[cheat] - cents[cheat]
    require(gain <= slack[cheat], "gain", f"{gain} cents")
    for name in {*shown, *cents}:
        wrong = f"{name} has {shown[name]} for {cents[name]}"
        require(abs(shown[name] - cents[name]) <= slack[name], "money", wrong)
    require({each.id for each in (*matches, *paid)} == truth.standing, "entries", "others stand")
    require((members, stakes) == (truth.members, truth.stakes), "roll", (members, stakes))

    for payer, payee, amount in payments:
        shown[payer.name] += amount
        shown[payee.name] -= amount
    require(not any(shown.values()), "sum", "the payments leave something open")
