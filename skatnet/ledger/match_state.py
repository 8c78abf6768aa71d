"""What the log means: who is due, which entries are valid, and where each one leads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low

from ..base.safe_text import is_name
from ..crypto.deck import Deck
from ..crypto.hashing import Context
from ..protocol import house_rules
from ..rules import Claim, Concede, Deal, IllegalMove, Match, Move, RuleSet, Scoring, is_aside
from ..rules.abandoned import costs_a_leaver
from ..rules.taking_back import moves_that_stay
from ..wire.entries import Action, Call, Cite, Entry, Join
from ..wire.statements import FINISH, REDEAL, REFUSALS, STOP, UNDO, Aside, Feature, Kind, Root, Stub
from .abandoned import Abandoned
from .clocks import Clocks
from .codes import EntryFault
from .deal_state import DealState, InvalidEntry, move_in, move_of
from .editions import Edition, edition_of
from .signing import NO_PARENT, Signed, id_of, is_authentic, offer_of, stub_digest
from .takeover import following, takeover_in


def ends_turn(action: Action) -> bool:
    move = move_of(action)
    return move is not None and not is_aside(move)


@dataclass(frozen=True)
class MatchState:
    edition: Edition
    root: Root
    id: bytes
    match: Match
    clocks: Clocks | None
    joins: tuple[Join, ...] = ()
    attempts: int = 0
    dealing: DealState | None = None
    """The current attempt; None before all have joined and after the end."""
    scored: DealState | None = None
    """The last deal that was scored."""
    abandoned: tuple[Abandoned, ...] = ()
    take_backs: int = 0

    @classmethod
    def new(cls, root: Root) -> MatchState:
        settings, seats = root.settings, len(root.roster)
        edition, rules = edition_of(root), house_rules(settings)
        if not edition.has_claims:
            rules |= RuleSet.NO_CLAIMS
        match = Match.new(seats, settings.cycles, Scoring(settings.scoring), rules)
        if takeover := takeover_in(settings, root.context):
            match = following(match, takeover, root.roster)
        clocks = None if settings.clock is None else Clocks.new(settings.clock, seats)
        return cls(edition, root, id_of(root), match, clocks)

    @property
    def joined(self) -> int:
        return len(self.joins)

    @property
    def started(self) -> int:
        """One player's clock cannot move it outside what the others' say."""
        if self.all_joined and self.edition.dates_joins:
            return median_low(join.time for join in self.joins)
        return self.root.started

    @property
    def own_names(self) -> tuple[str, ...]:
        """What the players call themselves, as far as their joins say."""
        given = {seat: join.name for seat, join in enumerate(self.joins)}
        return tuple(given.get(seat) or p.name for seat, p in enumerate(self.root.roster))

    @property
    def finish_scope(self) -> int:
        """A wish to finish holds while this stays the same."""
        return self.attempts if self.edition.has_lapsing_wishes else self.match.cycle

    @property
    def move_scope(self) -> int:
        """A move that is made out of turn holds while this stays the same.

        Otherwise a Kontra against a game that was taken back could be cited against the next.
        """
        return self.attempts + self.take_backs

    def may_wish(self, word: str) -> bool:
        """Whether `FINISH` or `STOP` would change anything."""
        if word == FINISH:
            return not self.match.is_last_cycle
        return Feature.EARLY_END in self.root.settings.features and not self.match.is_last_deal

    def must_agree_to(self, word: str) -> list[int]:
        """For `REDEAL` or one of `UNDO`. Raises `InvalidEntry` if that is not possible now."""
        if Feature.TAKE_BACKS not in self.root.settings.features:
            raise InvalidEntry(EntryFault.NOT_IN_THIS_MATCH)
        if self.dealing is None or not self.deciding:
            raise InvalidEntry(EntryFault.NO_DEAL_TO_CHANGE)
        if word == REDEAL:
            return list(self.match.seated)
        self.moves_that_stay(word)
        return sorted(self.dealing.seats)

    def moves_that_stay(self, undo: str) -> int:
        """Raises `InvalidEntry`."""
        assert self.dealing is not None
        if (position := self.dealing.position_of(UNDO.index(undo))) is None:
            raise InvalidEntry(EntryFault.NOT_A_PLAYER)
        try:
            return moves_that_stay(self.dealing.deal, position)
        except IllegalMove as error:
            raise InvalidEntry(error.rule) from error

    @property
    def all_joined(self) -> bool:
        return self.joined == len(self.root.roster)

    @property
    def fingerprint(self) -> bytes | None:
        """What the check words are made from; None until it is known."""
        if not self.edition.hides_nonces:
            return self.id
        digest, nonces = self.edition.domain.digest, (join.nonce for join in self.joins)
        return digest("check words", self.id, *nonces) if self.all_joined else None

    @cached_property
    def due(self) -> int | None:
        """Remembered, like `deciding`, since a seat asks some ten times after each input."""
        if self.match.over:
            return None
        return self.joined if self.dealing is None else self.dealing.seats[self.dealing.due]

    @cached_property
    def deciding(self) -> bool:
        """Whether the due seat has a decision to make, rather than a step to take."""
        return self.dealing is not None and self.dealing.step is None

    def is_authentic(self, signed: Signed) -> bool:
        return is_authentic(self.edition, self.root, self.id, signed)

    def context(self, head: bytes) -> Context:
        assert self.due is not None
        return Context(self.edition.domain, self.id, self.attempts, self.due, head)

    def check(self, height: int, head: bytes, entry: Entry) -> None:
        """Raises `InvalidEntry` or `ProofError`. The stated time is never a reason to."""
        if isinstance(entry.action, Call):
            self._check_call(height, entry.action.evidence)
        elif isinstance(entry.action, Cite):
            if not all(map(self.is_authentic, entry.action.asides)):
                raise InvalidEntry(EntryFault.ASIDE_UNSIGNED)
            if entry.action.asides[0].word in REFUSALS:
                self._check_consent(entry.action.asides, height, head)
            else:
                self.check_cited(entry.action.asides)
        elif self.dealing is None:
            self._check_join(entry.action)
        else:
            try:
                self.dealing.check(self.context(head), entry.action)
            except IllegalMove as error:
                player = self.root.roster[self.dealing.seats[self.dealing.due]].name
                raise InvalidEntry(error.rule, player=player, **error.details) from error

    def aside_context(self, seat: int) -> Context:
        """It has no head, since nobody knows yet at which height the aside will be cited."""
        return Context(self.edition.domain, self.id, self.attempts, seat, NO_PARENT)

    def is_too_early_for(self, move: Move) -> bool:
        """Out of turn. The due seat sees an aside before it binds, and could slip in a Kontra."""
        if self.dealing is None or not self.edition.guards_kontra:
            return False
        deal = self.dealing.deal
        gives_away = isinstance(move, Concede | Claim) and RuleSet.KONTRA in deal.rules
        return gives_away and not all(map(deal.cards_played_by, deal.defenders))

    def check_cited(self, asides: Sequence[Aside], *, with_proof: bool = True) -> None:
        """For asides whose signatures hold. Raises `InvalidEntry` or `ProofError`."""
        dealing, first, match = self.dealing, asides[0], self.match
        if dealing is None or not self.deciding:
            raise InvalidEntry(EntryFault.ASIDE_MISPLACED)
        if (word := first.word) in (FINISH, STOP):
            wanted = [(seat, word, self.finish_scope, None, b"") for seat in match.seated]
            cited = [(a.signer, a.word, a.scope, a.hand, a.head) for a in asides]
            if cited != wanted or not self.may_wish(word):
                raise InvalidEntry(EntryFault[f"{word.upper()}_NOT_AGREED"])
            return
        move, position = move_in(first), dealing.position_of(first.signer)
        if move is None or position is None or len(asides) > 1 or first.scope != self.move_scope:
            raise InvalidEntry(EntryFault.ASIDE_MISPLACED)
        if self.is_too_early_for(move):
            raise InvalidEntry(EntryFault.ASIDE_TOO_EARLY)
        try:
            dealing.after_move(position, move, first.hand)
        except IllegalMove as error:
            player = self.root.roster[first.signer].name
            raise InvalidEntry(error.rule, player=player, **error.details) from error
        if first.hand is not None and with_proof:
            context, hand = self.aside_context(first.signer), first.hand
            dealing.unplayed_deck.check_hand(context, position, hand.cards, hand.proof)

    def after_entry(self, head: bytes, entry: Entry) -> MatchState:
        """The state after an entry that has passed `check`."""
        state, action, due = self, entry.action, self.due
        assert due is not None
        if self.clocks is not None and self.deciding:
            clocks = self.clocks.after(due, entry.spent_ms, ends_turn=ends_turn(action))
            state = replace(self, clocks=clocks)
        if isinstance(action, Call):
            return state.after_drop(action.evidence[0].signer)
        if self.dealing is None:
            assert isinstance(action, Join)
            state = replace(state, joins=(*self.joins, action))
            return state._with_new_attempt() if state.all_joined else state
        if not isinstance(action, Cite):
            dealing = self.dealing.after(self.context(head), action)
        elif move := move_in(aside := action.asides[0]):
            position = self.dealing.position_of(aside.signer)
            assert position is not None
            dealing = self.dealing.after_move(position, move, aside.hand)
        else:
            return state._after_agreement(aside.word)
        if self.edition.guards_kontra and (self.dealing.deal.kontra, dealing.deal.kontra) == (0, 1):
            dealing = replace(dealing, deal=replace(dealing.deal, awaits_re=True))
        if not dealing.is_finished:
            return replace(state, dealing=dealing)
        match = self.match.after_deal(dealing.result())
        return replace(state, match=match, scored=dealing)._with_new_attempt()

    def after_drop(self, seat: int) -> MatchState:
        if self.dealing is None:
            return replace(self, match=self.match.forfeited_by(seat))
        abandoned = self.abandoned + self.abandoned_by(seat)
        state = replace(self, match=self.match.after_leaving(seat), abandoned=abandoned)
        return state._with_new_attempt() if seat in self.dealing.seats else state

    def abandoned_by(self, seat: int) -> tuple[Abandoned, ...]:
        """The current deal, if that seat would have to pay for leaving it now."""
        dealing = self.dealing
        if dealing is None or seat not in dealing.seats or not costs_a_leaver(dealing.deal):
            return ()
        return (Abandoned(seat, self.match, dealing),) if self.edition.books_abandoned_deals else ()

    def _check_consent(self, asides: Sequence[Aside], height: int, head: bytes) -> None:
        word = asides[0].word
        wanted = [(seat, word, None) for seat in self.must_agree_to(word)]
        if [(each.signer, each.word, each.hand) for each in asides] != wanted:
            raise InvalidEntry(EntryFault.CONSENT_MISSING)
        if any((each.scope, each.head) != (height, head) for each in asides):
            raise InvalidEntry(EntryFault.CONSENT_STALE)

    def _after_agreement(self, word: str) -> MatchState:
        assert self.dealing is not None
        if word == FINISH:
            return replace(self, match=self.match.with_last_cycle())
        if word == STOP:
            return replace(self, match=self.match.with_last_deal())
        if word == REDEAL:
            return replace(self, match=self.match.dealt_again())._with_new_attempt()
        dealing = self.dealing.taken_back_to(self.moves_that_stay(word))
        return replace(self, dealing=dealing, take_backs=self.take_backs + 1)

    def _check_join(self, action: Action) -> None:
        if not isinstance(action, Join):
            raise InvalidEntry(EntryFault.JOIN_DUE)
        offered = self.root.roster[self.joined].nonce
        if self.edition.hides_nonces and offer_of(action.nonce) != offered:
            raise InvalidEntry(EntryFault.FALSE_NONCE)
        if self.edition.dates_joins and not is_name(action.name):
            raise InvalidEntry(EntryFault.JOIN_MISNAMED)

    def _with_new_attempt(self) -> MatchState:
        if self.match.over:
            return replace(self, dealing=None)
        attempt = self.attempts + 1
        return replace(
            self,
            attempts=attempt,
            dealing=DealState(
                attempt, self.match.players, Deal.dealt(self.match.deal_rules), Deck()
            ),
            clocks=None if self.clocks is None else self.clocks.for_new_deal(),
        )

    def _check_call(self, height: int, evidence: tuple[Stub, ...]) -> None:
        first, last = evidence[0], evidence[-1]
        if first.signer not in self.match.seated or first.signer == self.due:
            raise InvalidEntry(EntryFault.CALL_NAMES_NOBODY)
        if last.signer != first.signer or not all(self.is_authentic(stub) for stub in evidence):
            raise InvalidEntry(EntryFault.CALL_UNSIGNED)
        if first.kind is Kind.LEAVE:
            proven = last.height >= first.height
        else:
            proven = last.height == first.height
        different = stub_digest(self.edition, self.id, first) != stub_digest(
            self.edition, self.id, last
        )
        if not (proven and different if len(evidence) == 2 else first.kind is Kind.LEAVE):
            raise InvalidEntry(EntryFault.CALL_UNPROVEN)
        # Otherwise a real leave at the end of a match could be cited at its beginning.
        if len(evidence) == 1 and first.height > height + 1:
            raise InvalidEntry(EntryFault.CALL_TOO_EARLY)
