"""Simpler rules for choosing between transcripts, which fail."""

from skatnet.store.summary import Summary


def precedence_of_release_1(patch):
    def precedence(self):
        complete = self.reason == "complete"
        return self.finished, complete, self.deals, self.head * self.finished, self.length

    patch.setattr(Summary, "precedence", property(precedence))


def one_end_is_enough(patch):
    patch.setattr(Summary, "confirmed", property(lambda self: bool(self.confirmed_by)))
