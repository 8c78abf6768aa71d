"""Simpler rules for a circle, which fail."""

from skatnet.records.circle import book, exchange, minutes, quorum
from skatnet.records.circle.circle import Circle
from skatnet.records.circle.quorum import Need, Quorum
from skatnet.wire.notes import Membership

from ..variants import wrap


def one_signature_is_enough(patch):
    patch.setattr(quorum, "_two_members", lambda roll: Need(roll.voices, 1))


def a_lone_note_needs_no_second_voice(patch):
    patch.setattr(Circle, "with_second_voice", lambda circle, held, needed: needed)


def any_signature_is_believed(patch):
    patch.setattr(minutes, "is_genuine", lambda answer: True)


def a_receipt_is_enough_from_anyone(patch):
    @wrap(patch, quorum, "for_payment")
    def _(original, payment, roll):
        payee = roll.find(payment.payee)
        return Quorum(((Need({payee.id}, 1),),)) if payee.keys else original(payment, roll)


def a_guest_and_a_bystander_lift_a_charge(patch):
    @wrap(patch, quorum, "for_strike")
    def _(original, losers, roll, players, dropped):
        usual, *pardon = original(losers, roll, players, dropped).ways
        return Quorum((usual, *(way[1:] for way in pardon)))


def one_member_in_a_match_is_enough(patch):
    patch.setattr(book, "counts_for", lambda circle, match: True)


def a_writer_has_a_quota(patch):
    @wrap(patch, minutes.Minutes, "_may_write")
    def _(original, self, note, roll):
        theirs = (each for each in self.notes.values() if each.note.writer == note.writer)
        is_full = sum(isinstance(each.body, Membership) for each in theirs) >= 40
        return not (is_full and isinstance(note.body, Membership)) and original(self, note, roll)


def an_old_past_may_invite(patch):
    patch.setattr(exchange, "_is_overtaken", lambda circle, held: False)
