"""The words and numbers in a list's cells, in German and English."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ...language.i18n import _
from ...records.paper import MAX_POINTS
from ...rules import Game, Level
from .findings import BadRow, quoted

T = TypeVar("T")


class Column(StrEnum):
    """Each value is the headings that mean it. Of two columns, the one named earlier is read."""

    DATE = "datum,date,spieltag,spielabend,abend,evening,termin,tag,day"
    SERIES = "serie,series,liste,list"
    TABLE = "tisch,table"
    NUMBER = (
        "nr,no,nummer,number,spielnr,spiel nr,spielnummer,lfd nr,deal,deal no,game no,runde,round"
    )
    PLAYER = "alleinspieler,declarer,solist,soloist,spieler,spielerin,player,name,wer,who"
    PRESENT = "anwesend,mitspieler,gegenspieler,teilnehmer,present,players,defenders"
    GAME = "spielart,spieltyp,game type,contract,farbe,trumpf,suit,trump,spiel,game"
    BASE = "grundwert,base value,base"
    MATADORS = "spitzen,matadors,matadore,mit ohne,with without,buben,jacks"
    WITH = "mit,with,mit spitzen"
    WITHOUT = "ohne,without,ohne spitzen"
    LEVEL = "stufe,gewinnstufe,stufen,gewinnstufen,level,levels,ansage"
    HAND = "hand"
    SCHNEIDER = "schneider"
    SCHNEIDER_ANNOUNCED = "schneider angesagt,schneider announced,schneider ang"
    SCHWARZ = "schwarz"
    SCHWARZ_ANNOUNCED = "schwarz angesagt,schwarz announced,schwarz ang"
    OUVERT = "offen,ouvert,open"
    SPITZE = "spitze,mit spitze,with spitze,spitze angesagt,spitze announced"
    RESULT = "g v,w l,gewonnen verloren,won lost,gew verl,ausgang,outcome,ergebnis,result"
    WON = "gewonnen,won,gewonnene spiele,spiele gewonnen,games won,won games,gew,siege,wins,g,w"
    LOST = "verloren,lost,verlorene spiele,spiele verloren,games lost,lost games,verl,losses,v,l"
    CARD_POINTS = "augen,augenzahl,card points,pips,eyes"
    VALUE = "wert,spielwert,value,game value"
    POINTS = "punkte,spielpunkte,points,pkt,pts,score,gesamtpunkte,total points,punktzahl"
    BID = "reizwert,gereizt,gereizt bis,gebot,reizung,bid"
    BOCK = "bock,bockrunde"
    KONTRA = "kontra,contra"
    RE = "re"
    PUSHES = "geschoben,schieben,schieber,schübe,pushes,pushed"
    JUNGFRAU = "jungfrau"
    SUM = "summe,gesamt,total,sum"
    OTHER = (
        "bemerkung,bemerkungen,anmerkung,notiz,notizen,kommentar,hinweis,note,notes,remark,remarks,"
        "comment,comments,geber,dealer,ort,place,platz,rang,rank,spiele,games,deals,partien,matches,"
        "kasse,pott,euro,eur,betrag,balance,saldo,kontrolle,check,uhrzeit,zeit,time,jahr,year,"
        "monat,month,wochentag,weekday,seeger fabian,ramsch,eingepasst,id"
    )


class Unplayed(Enum):
    """The deals in which no game is declared."""

    RAMSCH = "ramsch,schieberamsch"
    DURCHMARSCH = "durchmarsch"
    PASSED = "eingepasst,eingemischt,gepasst,passe,pass,passed,passed in"


def _by_word(meanings: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split(",")}


_COLUMNS = _by_word({column: column.value for column in Column})
_KINDS: dict[str, Game | Unplayed] = _by_word(
    {
        Game.CLUBS: "kreuz,eichel,treff,clubs,club,acorns,♣",
        Game.SPADES: "pik,grün,gruen,blatt,laub,schippe,spades,spade,leaves,♠",
        Game.HEARTS: "herz,rot,hearts,heart,♥",
        Game.DIAMONDS: "karo,caro,schellen,schell,diamonds,diamond,bells,♦",
        Game.GRAND: "grand",
        Game.NULL: "null",
        **{kind: kind.value for kind in Unplayed},
    }
)
_LEVELS = _by_word(
    {
        Level.GAME: "einfach,normal,spiel,simple,plain,game,und,and,in",
        **{level: Column[level.name].value for level in Level if level is not Level.GAME},
    }
)
_PHRASES = sorted({*_KINDS, *_LEVELS}, key=len, reverse=True)
_PHRASE = re.compile("|".join([*(f"{each}(?!\\S)" for each in _PHRASES), r"\S+"]))
_MARKS = _by_word({True: "x,1,ja,j,yes,y,true,wahr,✓,✔", False: ",0,nein,n,no,false,falsch"})
_RESULTS = _MARKS | _by_word({True: f"{Column.WON.value},win,sieg", False: Column.LOST.value})
del _RESULTS[""]
_SUMS = re.compile(
    r"(?:(?:zwischen|end|gesamt|tages|abend)?(?:summen?|stand|ergebnis)|(?:ins)?gesamt|übertrag"
    r"|(?:sub ?|grand )?totals?|sum|carried (?:over|forward))(?: .*)?"
)
_MATADORS = re.compile(r"(?:(?:mit|with|m)|(ohne|without|o)) ?(\d\d?)")
_NUMBER = re.compile(r"([-+(]?) ?(\d[\d.,' ]{0,20}?)(e[-+]?\d\d?)?([-)]?)", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_DASHES = str.maketrans("−–—‐‑’", "-----'")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """In lower case, with a space for all punctuation."""
    return " ".join(re.findall(r"[^\W_]+|[♣♠♥♦✓✔]", unicodedata.normalize("NFKC", text).casefold()))


def column_called(heading: str) -> Column | None:
    """A unit in brackets is passed over."""
    if heading == "#":
        return Column.NUMBER
    return _COLUMNS.get(plain(heading)) or _COLUMNS.get(plain(heading.partition(" (")[0]))


def rank_of(heading: str) -> int:
    words = list(_COLUMNS)
    return words.index(plain(heading)) if plain(heading) in words else len(words)


@lru_cache(maxsize=4096)
def is_sum_label(text: str) -> bool:
    return text in ("Σ", "∑") or (text[:1].isalpha() and bool(_SUMS.fullmatch(plain(text))))


def is_passed(text: str) -> bool:
    return _KINDS.get(plain(text)) is Unplayed.PASSED


@lru_cache(maxsize=1 << 14)
def number_in(text: str) -> float | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_DASHES).lower())
    if not found or (signs := found[1] + found[4]) not in ("", "+", "-", "()"):
        return None
    digits = found[2]
    if not found[3] and (grouped := _THOUSANDS.fullmatch(digits)):  # points have no thousandths
        digits = digits.replace(grouped[1], "")
    try:
        size = float(digits.replace(",", ".") + (found[3] or ""))
    except ValueError:
        return None
    return size if signs in ("", "+") else -size


def may_mean_a_number(text: str) -> bool:
    """Such as "4B", a spreadsheet's error or a formula."""
    return text.startswith(("#", "=")) or any(map(str.isdigit, text))


def whole_number(text: str) -> int | None:
    """None for an empty cell. Raises `BadRow`."""
    if not text:
        return None
    if (number := number_in(text)) is not None and number.is_integer():
        if abs(number) <= MAX_POINTS:
            return int(number)
        cause = _("{text} is too large.")
    elif text.startswith("="):
        cause = _("The formula {text} was saved without its result. Open and save the file.")
    else:
        cause = _("{text} is not a whole number.")
    raise BadRow(cause.format(text=quoted(text)))


def matadors_in(text: str) -> int | None:
    """Such as -2 or "ohne 2". Raises `BadRow`."""
    if found := _MATADORS.fullmatch(plain(text)):
        return -int(found[2]) if found[1] else int(found[2])
    return whole_number(text)


@lru_cache(maxsize=1024)
def mark_in(text: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    return _MARKS.get(_keyword(text))


@lru_cache(maxsize=1024)
def has_won(text: str) -> bool | None:
    return True if text == "+" else _RESULTS.get(_keyword(text))


def _keyword(text: str) -> str:
    return (plain(text) or text) if (number := number_in(text)) is None else f"{number:g}"


class GameWords(NamedTuple):
    kinds: frozenset[Game | Unplayed]
    levels: frozenset[Level]
    unknown: tuple[str, ...]


@lru_cache(maxsize=1024)
def game_words(*cells: str) -> GameWords:
    """Such as "Grand Hand" and "Schneider angesagt", however they are spread over the cells."""
    kinds, levels, unknown = set(), set(), []
    for cell in cells:
        phrases = _PHRASE.findall(plain(cell))
        kinds |= {_KINDS[each] for each in phrases if each in _KINDS}
        levels |= {_LEVELS[each] for each in phrases if each in _LEVELS}
        if any(each not in _KINDS and each not in _LEVELS for each in phrases):
            unknown.append(cell)
    return GameWords(frozenset(kinds), frozenset(levels), tuple(unknown))
