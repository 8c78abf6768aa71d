"""All that a reason can say of a card. present/wording/clauses.py has the words."""

from enum import Enum, auto


class Event(Enum):
    """What happens more often after the better card, or "otherwise" after the other one."""

    KEEPS_SPITZE = auto()
    SPITZE_HOLDS = auto()
    SPITZE_FAILS = auto()

    WINS_NOW = auto()
    WINS_IF_IT_STANDS = auto()
    CASHES_OUT = auto()
    LOSES_NOW = auto()
    ESCAPES_NOW = auto()
    SCHNEIDER_NOW = auto()
    AVOIDS_SCHWARZ = auto()

    SMEARED = auto()
    """It goes into the partner's trick, and is otherwise lost. As far as `PARTNER_LOSES`, the
    subject is an ace or a ten."""
    SMEARED_IN_HOPE = auto()
    BEST_CHANCE = auto()
    CASHED_IN_TIME = auto()
    BROUGHT_HOME = auto()
    TAKES_AND_SAVES = auto()
    GIVEN_AWAY = auto()
    KEEPS_THE_BETTER = auto()
    TRUMPED = auto()
    TRUMPED_NOW = auto()
    UNDERLED = auto()
    UNGUARDED = auto()
    TRUMPS_NOW = auto()
    OVERTRUMPS = auto()
    CATCHES_NOW = auto()
    KEPT_CATCHES = auto()
    HELD_OVER = auto()
    PARTNER_LOSES = auto()

    DRAWS_LAST_TRUMP = auto()
    DRAWS_TRUMPS = auto()
    DRAWS_SAFELY = auto()
    FORCES_HIGH_TRUMP = auto()
    DRAWS_CHEAPLY = auto()
    LETS_THEM_SCORE = auto()
    OVERTRUMPED = auto()
    PARTNER_TRUMPS = auto()
    TRICK_TRUMPED = auto()
    INTO_A_VOID = auto()
    PARTNER_IS_VOID = auto()
    PARTNER_CAN_ADD = auto()
    TRUMPS_LATER = auto()
    FORCES_TRUMP = auto()
    WINS_OR_FORCES = auto()
    FORCES_AND_KEEPS = auto()
    DECLARER_DISCARDS = auto()

    LONG_SUIT_FIRST = auto()
    LONG_SUIT_FROM_THE_TOP = auto()
    LONG_SUIT = auto()
    LONG_SUIT_FORCES = auto()
    GUARDS = auto()
    KEPT = auto()
    KEPT_TO_TRUMP = auto()
    KEPT_FOR_MORE = auto()
    LOSES_EARLY = auto()
    ONLY_LOSER = auto()
    SETS_UP = auto()
    KEEPS_THE_LEAD = auto()
    RUNS_INTO = auto()
    WINNERS_FIRST = auto()
    TEMPTS = auto()
    TAKES_TRICK = auto()
    TAKES_WHILE_IT_CAN = auto()
    BEFORE_THEY_SMEAR = auto()
    WINS_LEAD = auto()
    TAKES_THE_REST = auto()
    TAKES_FOR_PARTNER = auto()
    SHUTS_OUT = auto()
    IS_ENOUGH = auto()
    PARTNER_HAS_IT = auto()
    ADDS_FOR_PARTNER = auto()
    IS_SPARE = auto()
    ADDS_IN_HOPE = auto()
    ADDS_POINTS = auto()
    TRUMPED_ANYWAY = auto()
    SAVES_POINTS = auto()
    SAVES_BUT_BARES = auto()
    LETS_GO_CHEAPLY = auto()
    SHEDS_LOSER = auto()
    DECLARER_IN_THE_MIDDLE = auto()
    KEEPS_TRUMP = auto()
    KEEPS_TOP_TRUMP = auto()

    STUCK_NOW = auto()
    """From here on, in a Null or a Ramsch."""
    MAY_BE_OVERTAKEN = auto()
    STAYS_UNDER = auto()
    CLEARS_FOR_A_DISCARD = auto()
    TAKES_TO_DUCK_LATER = auto()
    SHEDS_THE_HIGHER = auto()
    TAKES_EITHER_WAY = auto()
    TAKES_AND_CLEARS = auto()
    SHEDS = auto()
    HAS_NO_GUARD = auto()
    KEEPS_LOW_CARD = auto()
    NEEDED_FOR_DUCKING = auto()
    STUCK_IN_SUIT = auto()
    UNLOADS = auto()
    TAKES_CHEAPLY = auto()
    MUST_TAKE_ANYWAY = auto()
    DEAD_SUIT = auto()
    GETS_IT_OVER = auto()
    COSTS_LESS = auto()
    DRAWS_FEWER_POINTS = auto()
    GIVES_MORE = auto()
    DECLARER_STUCK_NOW = auto()
    DECLARER_LIKELY_STUCK = auto()
    DECLARER_STUCK_IN_SUIT = auto()
    FREES_THE_DECLARER = auto()
    DECLARER_IS_VOID = auto()
    PARTNER_DISCARDS = auto()
    KEEPS_BAIT = auto()
    KEEPS_LOW_BAIT = auto()
    GETS_THE_LEAD = auto()

    ALREADY_WON = auto()
    """From here on, what happens after either card."""
    ALREADY_LOST = auto()
    WON_ANYWAY = auto()
    LOST_ANYWAY = auto()
    ALL_OURS = auto()
    ALL_THEIRS = auto()
    CHEAPER_GOES_FIRST = auto()
    BOTH_TAKE_TRICKS = auto()
    BOTH_BLANK = auto()
    BOTH_SMEAR = auto()
    EITHER_WINS = auto()
    BOTH_HIGH = auto()
    BOTH_CHEAP = auto()
    NEIGHBOURS = auto()
    COUNT_ALIKE = auto()
    SAME_TRICKS = auto()
    BOTH_LOST = auto()
    BOTH_COME_HOME = auto()
    TAKES_NO_MORE = auto()
    ANOTHER_HAS_LOST = auto()
    RAMSCH_LOST_ANYWAY = auto()
    BOTH_UNLOAD = auto()
    NEITHER_TAKES = auto()
    DECLARER_STUCK_ANYWAY = auto()
    DUCKS_ANYWAY = auto()
    DECLARER_GETS_BY = auto()
    OPEN_HAND_HOLDS = auto()
    OPEN_WEAK_SPOT = auto()
    DECLARER_IS_UNDER = auto()
    DECLARER_CAUGHT_ANYWAY = auto()
    FAILS_IN_SUIT = auto()

    @property
    def is_remote(self) -> bool:
        """A learner has to take it on trust, and cannot see it coming from the cards."""
        return self in _REMOTE

    @property
    def is_doubtful(self) -> bool:
        """True of the playouts, but often a side effect of the real point."""
        return self in _DOUBTFUL or self.is_remote

    @property
    def is_now(self) -> bool:
        """It speaks only of who gets this trick, and only after one of the two cards."""
        return self in _NOW

    @property
    def is_one_sided(self) -> bool:
        """It says nothing of what the first card does."""
        return self in _ONE_SIDED

    @property
    def is_vague(self) -> bool:
        """It says so little of these two cards that anything about them would teach more."""
        return self in _VAGUE


_ONE_SIDED = {
    *(Event.KEPT, Event.KEPT_TO_TRUMP, Event.KEPT_FOR_MORE, Event.KEPT_CATCHES, Event.HELD_OVER),
    *(Event.KEEPS_TRUMP, Event.KEEPS_TOP_TRUMP, Event.GUARDS, Event.UNGUARDED, Event.TRUMPED),
    *(Event.TRICK_TRUMPED, Event.INTO_A_VOID, Event.DECLARER_DISCARDS, Event.GIVEN_AWAY),
    *(Event.LOSES_NOW, Event.TRUMPED_NOW),
}
_NOW = {
    *(Event.WINS_NOW, Event.LOSES_NOW, Event.TAKES_TRICK, Event.WINS_LEAD, Event.STUCK_NOW),
    *(Event.TRUMPS_NOW, Event.GIVEN_AWAY),
}
_DOUBTFUL = {
    *(Event.PARTNER_TRUMPS, Event.KEPT, Event.KEPT_CATCHES, Event.KEPT_FOR_MORE),
    *(Event.KEEPS_TRUMP, Event.SETS_UP, Event.CATCHES_NOW, Event.FORCES_HIGH_TRUMP),
    *(Event.LOSES_EARLY, Event.UNDERLED, Event.LONG_SUIT, Event.WINS_LEAD),
    *(Event.LETS_GO_CHEAPLY, Event.SHEDS_LOSER),
}
_VAGUE = {
    *(Event.WON_ANYWAY, Event.COUNT_ALIKE, Event.LOST_ANYWAY, Event.ALREADY_LOST),
    *(Event.BOTH_CHEAP, Event.DECLARER_CAUGHT_ANYWAY, Event.DECLARER_IS_UNDER),
}
_REMOTE = {
    *(Event.DECLARER_LIKELY_STUCK, Event.TRICK_TRUMPED, Event.TRUMPS_LATER),
    *(Event.DECLARER_DISCARDS, Event.GETS_THE_LEAD, Event.KEEPS_THE_LEAD, Event.BEST_CHANCE),
    *(Event.STUCK_IN_SUIT, Event.DECLARER_STUCK_IN_SUIT, Event.GETS_IT_OVER),
    *(Event.PARTNER_DISCARDS, Event.DECLARER_IN_THE_MIDDLE),
}


class Aim(Enum):
    """What a card sets out to do, whatever comes of it."""

    DRAWS_TRUMPS = auto()
    GETS_OFF_LEAD = auto()
    FORCES_THE_DECLARER = auto()
    FORCES_A_TRUMP = auto()
    SURE_TRICK = auto()
    SCORES_OR_FORCES = auto()
    RUNS_FROM_THE_TOP = auto()
    CASHES = auto()
    PUTS_PARTNER_IN = auto()
    DRIVES_OUT_THE_ACE = auto()
    GAMBLES_ON_THE_ACE = auto()
    SETS_UP_THE_KING = auto()
    UNDERLEADS_THE_ACE = auto()
    CLEARS_ITS_SUIT = auto()
    RETURNS_THE_SUIT = auto()
    OPENS_THE_LONG_SUIT = auto()
    OFFERS_LITTLE = auto()
    OFFERS_NOTHING = auto()
    TAKES = auto()
    TRIES_TO_TAKE = auto()
    SUFFICES = auto()
    OVERTAKES = auto()
    OVERTAKES_FOR_THE_SEAT = auto()
    INVITES_POINTS = auto()
    MAKES_THEM_LEAD = auto()
    LETS_IT_GO = auto()
    THROWS_A_LOSER = auto()
    STAKES_ITS_POINTS = auto()
    SMEARS = auto()
    GAMBLES = auto()
    GOES_ANYWAY = auto()
    RISKS_THE_TRICK = auto()
    MAKES_A_VOID = auto()
    ATTACKS_LOW = auto()
    CANNOT_BE_DUCKED = auto()
    LEAVES_THEM_ON_TOP = auto()
    GOES_FIRST = auto()
    OPENS_A_SHORT_SUIT = auto()
    LETS_PARTNER_DISCARD = auto()

    SPENDS_A_TRUMP = auto()
    """From here on, what speaks against a card."""
    WINS_ANY_TIME = auto()
    HELPS_TO_DRAW = auto()
    RISKS_A_RUFF = auto()
    RISKS_THE_TEN = auto()
    AWAY_FROM_THE_ACE = auto()
    BARES_THE_TEN = auto()
    GIVES_UP_A_GUARD = auto()
    OFFERS_POINTS = auto()
    TRUMPS = auto()
    WASTES_A_TRUMP = auto()
    GIVES_POINTS = auto()
    RISKS_POINTS = auto()
    CAN_WAIT = auto()

    @property
    def is_idle(self) -> bool:
        """As a purpose, it only describes the card."""
        return self in _IDLE


_IDLE = {
    *(Aim.LETS_IT_GO, Aim.PUTS_PARTNER_IN, Aim.OFFERS_NOTHING, Aim.OFFERS_LITTLE),
    *(Aim.GOES_ANYWAY, Aim.GAMBLES, Aim.TRIES_TO_TAKE, Aim.STAKES_ITS_POINTS),
}
