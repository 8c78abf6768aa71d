"""Positions of one deal, with every move that is open and some that are not."""

from skatnet.rules import BID_VALUES, OpenDeal, Position, parse_card, parse_move

from .common import Json

FIELDS = {
    "bid_values": "every value that can be bid",
    "cards": "ten each for forehand, middlehand and rearhand, then the skat",
    "moves": "the moves so far, each by the player in turn; a burial is written as 'D8.D7'",
    "to_move": "0 forehand, 1 middlehand, 2 rearhand; null once the deal is over",
    "legal": "all that he may do now, in no set order, leaving out RE and SC",
    "move": "a move that the player in turn must be refused",
    "reason": "the rule that it breaks, as 06-moves.md names it",
}
CARDS = (
    "CJ SJ CA CT CK SA ST HA H7 D9 HJ CQ C9 SK SQ S9 HT HK DA DT "
    "DJ C8 C7 S8 S7 HQ H9 H8 DK DQ D8 D7"
)
_WON = "18 y p p"
_BURIED = f"{_WON} s D8.D7"
_POSITIONS = {
    "middlehand opens": "",
    "forehand answers": "18",
    "middlehand bids on": "240 y",
    "nothing is higher than 264": "264 y",
    "rearhand bids to middlehand": "120 p 121",
    "rearhand bids to forehand": "p 18",
    "forehand is alone": "p p",
    "passed in": "p p p",
    "pick up or Hand": _WON,
    "a bid of 36 rules out Null Hand": "36 y p p",
    "any two of twelve are buried": f"{_WON} s",
    "declaring": _BURIED,
    "a bid of 24 rules out plain Null": "24 y p p s D8.D7",
    "any card may lead": f"{_BURIED} G",
    "in Grand only jacks follow a jack": f"{_BURIED} G CJ",
    "in Grand the jack of hearts is no heart": f"{_BURIED} G HA",
    "in clubs a jack follows a club": f"{_BURIED} C CA",
    "in Null a jack belongs to its suit": f"{_BURIED} N H7",
    "a player who cannot follow plays anything": f"{_BURIED} G CJ HJ DJ SJ",
    "the winner leads": f"{_BURIED} G D9 DA DQ",
    "Null ends with the declarer's first trick": f"{_BURIED} N CA C9 C7",
    "a defender who concedes stays in turn": f"{_BURIED} G CA RE",
}
_REFUSED = (
    ("", "y", "BID_OR_PASS"),
    ("", "19", "NO_SUCH_BID"),
    ("18", "20", "HOLD_OR_PASS"),
    ("20 y", "20", "BID_TOO_LOW"),
    ("p p", "20", "LONE_FOREHAND"),
    ("p p p", "18", "DEAL_OVER"),
    (_WON, "G", "PICK_UP_OR_HAND"),
    (_WON, "RE", "ONLY_IN_PLAY"),
    ("36 y p p", "NH", "NULL_BELOW_BID"),
    (f"{_WON} s", "G", "BURY_FIRST"),
    (f"{_WON} s", "D8.D8", "BURY_TWO"),
    (f"{_WON} s", "D8.DA", "NOT_HELD"),
    (_BURIED, "CA", "DECLARE"),
    (_BURIED, "GH", "HAND_AFTER_PICK_UP"),
    (_BURIED, "GO", "HAND_AFTER_PICK_UP"),
    (f"{_BURIED} G", "p", "PLAY_A_CARD"),
    (f"{_BURIED} G", "D7", "NOT_HELD"),
    (f"{_BURIED} G HA", "HJ", "FOLLOW"),
    (f"{_BURIED} G CJ HJ DJ", "CJ", "ALREADY_PLAYED"),
    (f"{_BURIED} G CA", "SC", "ONLY_DECLARER_SHOWS"),
    (f"{_BURIED} G SC", "SC", "ALREADY_SHOWN"),
    (f"{_BURIED} G CA RE", "RE", "ALREADY_CONCEDED"),
)


def played(cards: str, moves: str) -> OpenDeal:
    game = OpenDeal([parse_card(name) for name in cards.split()])
    for move in moves.split():
        game.push(parse_move(move))
    return game


def _position(name: str, moves: str) -> Json:
    game = played(CARDS, moves)
    to_move: Position | None = game.deal.to_move
    legal = " ".join(map(str, game.legal_moves()))
    return {"name": name, "moves": moves, "to_move": to_move, "legal": legal}


def build() -> Json:
    return {
        "about": "The moves of 06-moves.md, with open cards. Lists of moves are split at spaces.",
        "fields": FIELDS,
        "bid_values": BID_VALUES,
        "cards": CARDS,
        "accepted": [_position(name, moves) for name, moves in _POSITIONS.items()],
        "refused": [{"moves": moves, "move": move, "reason": why} for moves, move, why in _REFUSED],
    }
