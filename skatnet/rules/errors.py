"""What the engine refuses, and why. Interfaces translate a `Rule`; its value is the English."""

from collections.abc import Mapping

from ..base.errors import N_, Code


class Rule(Code):
    DEAL_OVER = N_("the deal is over")
    OUT_OF_TURN = N_("it is not {player}'s turn")
    BID_OR_PASS = N_("{player} must bid or pass")
    HOLD_OR_PASS = N_("{player} must hold or pass")
    NO_SUCH_BID = N_("no game is worth {value}, so it cannot be bid")
    BID_TOO_LOW = N_("a bid must be higher than {value}")
    LONE_FOREHAND = N_("after two passes forehand takes 18 or passes")
    PICK_UP_OR_HAND = N_("{player} must pick up the skat or declare a Hand game")
    BURY_FIRST = N_("{player} must bury two cards first")
    BURY_TWO = N_("two different cards must be buried")
    DECLARE = N_("{player} must declare a game")
    HAND_AFTER_PICK_UP = N_(
        "Hand, announcements and an open suit game or Grand are not allowed after a pick-up"
    )
    NULL_BELOW_BID = N_("this Null game is worth less than the bid of {value}")
    PLAY_A_CARD = N_("{player} must play a card")
    NOT_HELD = N_("{player} does not hold {card}")
    ALREADY_PLAYED = N_("{card} has already been played")
    FOLLOW = N_("{player} must follow {suit}")
    ONLY_IN_PLAY = N_("that is possible only during card play")
    ONLY_DECLARER_SHOWS = N_("only the declarer may show cards")
    ALREADY_SHOWN = N_("the cards have already been shown")
    ALREADY_CONCEDED = N_("{player} has already conceded")
    NOT_IN_RAMSCH = N_("in a Ramsch nobody concedes, shows cards, doubles or claims")
    TAKE_OR_PUSH = N_("the skat must be taken, or pushed on unseen")
    JACK_PUSHED = N_("whoever has taken the skat may not push a jack")
    NO_KONTRA = N_("this table plays without Kontra and Re")
    ONLY_DEFENDERS_KONTRA = N_("only a defender may say Kontra")
    ONLY_BIDDERS_KONTRA = N_("at this table only a defender who has bid or held may say Kontra")
    ALREADY_KONTRA = N_("Kontra has already been said")
    KONTRA_TOO_LATE = N_("Kontra must be said before one's own first card")
    ONLY_DECLARER_RE = N_("only the declarer may say Re")
    RE_NEEDS_KONTRA = N_("Re is the answer to a Kontra")
    ALREADY_RE = N_("Re has already been said")
    RE_TOO_LATE = N_("Re must be said before one's next card after the Kontra")
    ANSWER_KONTRA = N_("the declarer must first answer the Kontra, with Re or a pass")
    RE_DECLINED = N_("Re must be said right after the Kontra")
    GRAND_HAND_OR_PASS = N_("in a Ramsch round, one plays a Grand Hand or passes")
    NO_SPITZE = N_("this table plays without Spitze")
    NOTHING_TO_TAKE_BACK = N_("there is no move of one's own to take back in this deal")
    BACK_ACROSS_PICK_UP = N_("nothing can be taken back from before the skat was picked up")
    NO_CLAIMS = N_("a match of skatnet 1 has no claims")
    ONLY_DECLARER_CLAIMS = N_("only the declarer may claim the rest")
    CLAIM_UNPROVEN = N_(
        "a claim needs a hand that cannot lose a trick, however the other cards lie"
    )

    def template(self, details: Mapping[str, object]) -> str:
        """Without a `player`, it addresses whoever has tried the move."""
        if "player" not in details and self in _TO_THE_PLAYER:
            return _TO_THE_PLAYER[self]
        return super().template(details)


_TO_THE_PLAYER = {
    Rule.OUT_OF_TURN: N_("it is not your turn"),
    Rule.BID_OR_PASS: N_("you must bid or pass"),
    Rule.HOLD_OR_PASS: N_("you must hold or pass"),
    Rule.PICK_UP_OR_HAND: N_("you must pick up the skat or declare a Hand game"),
    Rule.BURY_FIRST: N_("you must bury two cards first"),
    Rule.DECLARE: N_("you must declare a game"),
    Rule.PLAY_A_CARD: N_("you must play a card"),
    Rule.NOT_HELD: N_("you do not hold {card}"),
    Rule.FOLLOW: N_("you must follow {suit}"),
    Rule.ALREADY_CONCEDED: N_("you have already conceded"),
}


class IllegalMove(ValueError):
    """A move that breaks `rule`. `details` fills the rule's text, except for the player."""

    def __init__(self, rule: Rule, **details: object) -> None:
        super().__init__(rule.value.format(player="the player", **details))
        self.rule = rule
        self.details = details


class NotationError(ValueError):
    """`text` spells no card, game or move."""

    def __init__(self, text: str) -> None:
        self.text = text[:40]
        super().__init__(f"{self.text!r} is not a card, a game or a move")
