"""All that an interface is given to draw. It is frozen, and has only what JSON has."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum, auto

BACK = "back"
"""The offer that leaves a list, an entry or a text."""
DOWNLOAD = "download"
"""As the offer of a line: it is about a file that has just been saved."""


class Stage(StrEnum):
    LIST = auto()
    """Offers to pick from, under some lines: the start menu, the settings, the course."""
    ENTRY = auto()
    """One line to be typed."""
    TEXT = auto()
    """Lines to read, such as the season."""
    CONNECTING = auto()
    FINDING = auto()
    LOBBY = auto()
    DEALING = auto()
    TABLE = auto()
    RESULT = auto()
    FINAL = auto()
    REPLAY = auto()
    CLOSED = auto()
    """The interface should end."""


class Tone(StrEnum):
    PLAIN = auto()
    FAINT = auto()
    STRONG = auto()
    NOTICE = auto()
    GOOD = auto()
    BAD = auto()
    CHAT = auto()
    TO_COPY = auto()
    REFUSAL = auto()


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tone: Tone = Tone.PLAIN
    offer: str = ""
    """One that answers it. The interface adds which key or word that is."""
    about: str = ""
    """The value for that offer, such as a name."""
    is_pictured: bool = False
    """The page shows this by itself, so only those who get lines alone need it."""
    cells: tuple[str, ...] = ()
    """If the text is a row of a table. The first of such lines is its heading."""


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    label: str
    enabled: bool = True
    why_not: str = ""
    note: str = ""
    key: str = ""
    """In a list: the letter or digit that picks it, if `Page.digits` has none for it."""
    is_on: bool | None = None
    """For a switch, or for what can be ticked off. The label or the note says it too."""


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    answers: tuple[Offer, ...]
    otherwise: str = ""
    """The answer that Esc, or any other input, stands for. Without one, the question stays."""


@dataclass(frozen=True, slots=True)
class TextField:
    """A line of text. It is sent as the value of `offer`."""

    offer: str
    label: str = ""
    text: str = ""
    """What the line holds at first."""
    default: str = ""
    """What an empty line means."""
    is_path: bool = False


@dataclass(frozen=True, slots=True)
class Face:
    code: str
    name: str
    rank: str
    """As printed in the corner."""
    suit: str
    """Always clubs, spades, hearts or diamonds."""
    suit_name: str
    is_german: bool


Faces = tuple[Face | None, ...]
"""None is a card that is not known, or not there."""


@dataclass(frozen=True, slots=True)
class Held:
    face: Face
    offer: str = ""
    """What picking it does."""
    is_barred: bool = False
    is_marked: bool = False
    is_suggested: bool = False
    is_trump: bool = False


@dataclass(frozen=True, slots=True)
class SeatShown:
    name: str
    role: str = ""
    standing: str = ""
    """What they last said, or have taken."""
    clock: Line = Line("")
    is_own: bool = False
    is_due: bool = False
    is_declarer: bool = False
    is_away: bool = False
    held: int = 0
    open_cards: Faces | None = None


@dataclass(frozen=True, slots=True)
class Played:
    face: Face
    seat: int
    """In `Page.seats`."""
    player: str
    wins: bool


@dataclass(frozen=True, slots=True)
class TrickShown:
    cards: tuple[Played, ...]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Pile:
    label: str
    cards: Faces


@dataclass(frozen=True, slots=True)
class Grid:
    """A table of texts. Whoever makes one says what its columns are."""

    title: str = ""
    heading: tuple[str, ...] = ()
    rows: tuple[tuple[Line, ...], ...] = ()
    footer: tuple[tuple[Line, ...], ...] = ()
    notes: tuple[str, ...] = ()
    suits: Faces = ()
    """For each row, a card whose suit stands beside it."""


@dataclass(frozen=True, slots=True)
class GameChoice:
    offer: Offer
    worth: Line
    hand: Faces
    """Sorted for this game."""
    suit: str = ""
    announced: tuple[str, ...] = ()
    """What it adds to the first of its row, with all that this implies."""


@dataclass(frozen=True, slots=True)
class SettingShown:
    phrase: str
    explanation: str
    previous: str = ""
    next: str = ""
    """Values for the offer `set`."""
    is_on: bool | None = None
    """If it is a switch."""


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    points: tuple[int, ...]
    money: str = ""


@dataclass(frozen=True, slots=True)
class Fortunes:
    """The declarer's chance through a deal. A place is the number of cards played so far."""

    label: str
    chances: tuple[int, ...]
    """In per cent, for each place. The offer `go_to` takes a place as its value."""
    place: int
    turnings: tuple[int, ...] = ()
    """The places before the cards that changed the outcome."""


@dataclass(frozen=True, slots=True)
class Panel:
    """Something to look at, over the page. Its lines say all that its picture shows."""

    id: str
    title: str
    lines: tuple[str, ...]
    trick: TrickShown | None = None
    grid: Grid | None = None
    qr: tuple[str, ...] = ()
    """As `qr_code` makes it."""


@dataclass(frozen=True, slots=True)
class Board:
    """What lies on the table beside the seats, the trick and the hand."""

    own_line: Line = Line("")
    last_trick: TrickShown | None = None
    skat: Pile | None = None
    """With unknown cards while it lies face down."""
    picked_up: Pile | None = None
    buried: Pile | None = None
    worth: Grid | None = None
    games: tuple[tuple[GameChoice, ...], ...] = ()
    """A row for each game that can be declared, with its announcements."""
    declaring: str = ""
    """The prompt to go with them."""
    totals: Grid | None = None
    count: str = ""
    """Of card points and trumps, for a player who has asked for that."""
    game: str = ""
    trumps: str = ""
    """Both in words, once the game is known."""
    trump_suit: str = ""
    fortunes: Fortunes | None = None


@dataclass(frozen=True, slots=True)
class Page:
    stage: Stage
    heading: tuple[str, ...] = ()
    title: str = ""
    """Of the box that holds the lines, if they have one."""
    badge: Line = Line("")
    """For a corner: what is proven, or what doubles the deal."""
    lines: tuple[Line, ...] = ()
    notes: tuple[Line, ...] = ()
    """To stand below the rest."""
    seats: tuple[SeatShown, ...] = ()
    """At a table: the nearest first, then clockwise."""
    trick: TrickShown | None = None
    hand: tuple[Held | None, ...] = ()
    """A card keeps its place through a deal."""
    prompt: Line = Line("")
    turn: int = 0
    """Not 0 while the player has to decide, and different for each decision."""
    offers: tuple[Offer, ...] = ()
    digits: tuple[str, ...] = ()
    """In a list: the offer that each digit picks, from 0 on, or nothing."""
    usual: str = ""
    """In a list: the offer that Enter alone picks. It is the first."""
    question: Question | None = None
    entry: TextField | None = None
    panel: Panel | None = None
    board: Board = Board()
    tables: tuple[Offer, ...] = ()
    """Those that were found. The id of each is its number, as a value for the offer `join`."""
    settings: tuple[SettingShown, ...] = ()
    qr: tuple[str, ...] = ()
    """Of the link in a lobby's lines, as `qr_code` makes it."""
    podium: Grid | None = None
    sheet: Grid | None = None
    """Above a list or an entry, its first two columns are words and the others figures."""
    chart: tuple[Curve, ...] = ()
    """Of an evening or a season."""
    stake: str = ""
    """What the chart's money is reckoned at."""
    feed: tuple[Line, ...] = ()
    """What has happened, the newest last."""
    matters: tuple[Line, ...] = ()
    """What is still open: who is away, who knocks, what is proposed, why the last input failed."""

    def offer(self, wanted: str) -> Offer | None:
        return next((each for each in self.offers if each.id == wanted), None)

    def allows(self, wanted: str) -> bool:
        return any(each.id == wanted and each.enabled for each in self.offers)

    @property
    def rows(self) -> tuple[Offer, ...]:
        """What a list or a question has to pick from: the offers without a place of their own."""
        offers = self.question.answers if self.question else self.offers
        placed = (BACK, self.entry.offer) if self.entry and not self.question else (BACK,)
        return tuple(offer for offer in offers if offer.id not in placed)

    @property
    def keys(self) -> dict[str, str]:
        """The key of each row that has one, by its id. The answers to a question are numbered."""
        digits = ("", *(row.id for row in self.rows)) if self.question else self.digits
        numbered = {offer: str(digit) for digit, offer in enumerate(digits[:10]) if offer}
        return {row.id: row.key for row in self.rows if row.key} | numbered

    @property
    def calls(self) -> set[str]:
        """What the player is waited for. A new one should call back someone who has looked away."""
        calls = {f"knock {line.text}" for line in self.matters if line.offer in ("admit", "remove")}
        if self.turn:
            calls.add(f"turn {self.turn}")
        if self.question is not None and self.question.id in ("wait", "go_on", "request"):
            calls.add(self.question.id)
        return calls

    def as_json(self) -> str:
        return json.dumps(asdict(self))
