"""Simpler rules for the files of a match, which fail."""

from dataclasses import replace

from skatnet.ledger import evidence
from skatnet.ledger.audit import Reading
from skatnet.ledger.ledger import Ledger
from skatnet.records import archive, match_files
from skatnet.records.match_files import MAX_FILES_PER_SEALER, MatchFiles
from skatnet.records.summary import Summary

from ..variants import wrap


def _greatest_file_counts(patch, merit):
    def judge(exhibits):
        readings = [Reading(each.transcript, each.height) for each in exhibits]
        best = max(readings, key=lambda each: merit(each.ledger, each.transcript.items))
        return readings.index(best), best.conclusion()

    patch.setattr(match_files, "judge", judge)


def a_fork_outranks_everything(patch):
    """As in release 2."""

    def merit(ledger, items):
        is_confirmed = len(ledger.outcome().confirmers(ledger.edition, items)) > 1
        return ledger.log.fork is not None, is_confirmed, ledger.log.height, len(items)

    _greatest_file_counts(patch, merit)


def the_longest_file_counts_alone(patch):
    _greatest_file_counts(patch, lambda ledger, items: (ledger.log.height, len(items)))


def the_better_file_overwrites(patch):
    """As in release 2."""

    @wrap(patch, archive.Archive, "add")
    def _(original, self, data, summary):
        path, added = original(self, data, summary)
        if added is archive.Added.COUNTS:
            path = path.replace(self.files_of(summary)[0])
        return path, added


def a_full_quota_shuts_out_everything(patch):
    def have_room_for(files, data, summary):
        return len(files._held) <= MAX_FILES_PER_SEALER

    patch.setattr(MatchFiles, "have_room_for", have_room_for)


def a_false_seed_is_as_good(patch):
    @wrap(patch, evidence, "true_seed")
    def _(original, *arguments):
        return None if original(*arguments) else True


def a_fork_strikes_the_bookings(patch):
    patch.setattr(Ledger, "_abandoned_after", lambda ledger, fork: ())


def any_ending_is_rated(patch):
    patch.setattr(Summary, "is_rated_by", lambda summary, own_keys: summary.ranked)


def a_roster_is_proof_enough(patch):
    of = Summary.of
    patch.setattr(Summary, "of", lambda *arguments: replace(of(*arguments), has_begun=True))
