"""The many ways in which records spell results, methods, rounds and the like. None means not understood."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from games.text import fold
from games.trading.words import Discipline
from registry.words import BoutClass, BoutKind, Method, Result

T = TypeVar("T")
_remembered = lru_cache(maxsize=2048)


def _patterns(words: Mapping[T, str]) -> dict[T, re.Pattern[str]]:
    return {meaning: re.compile(rf"(?<!\w)(?:{pattern})(?!\w)") for meaning, pattern in words.items()}


_BLANK = re.compile(r"|n a|na|nan|null|none|nil|tba|tbd|tbc|unknown( opponent| fighter)?|not known")
_NOT_YET = re.compile(r"scheduled|upcoming|pending|next|sc|vs")
_RESULTS = _patterns(
    {
        Result.NO_CONTEST: "nc|n c|no contest|nocontest|nd|no decision|overturned|no result",
        Result.DRAW: "((technical|tech|split|majority|unanimous) )?draw|drawn|drew( with)?|d|tied?|empate|nul"
        "|unentschieden|ничья|เสมอ",
        Result.LOSS: "(def|defeated|beaten) by|l|loss|lost( to)?|loses?|loser|defeat|derrota|defaite"
        "|niederlage|поражение|แพ้",
        Result.WIN: "w|wins?|won|winner|victory|def|defeated|defeats|beat|bt|victoria|vitoria|victoire|sieg"
        "|победа|ชนะ",
    }
)
_JOINED_RESULT = re.compile(r"^([wld])(?=(t?ko|ud|sd|md|pts|rtd|dq|rsc|sub)\b)")
_METHODS = _patterns(
    {
        Method.TKO: "t ?k ?o|ko tko|tech(nical)? (ko|knock ?out)|rtd|ret|retired|retirement"
        "|rs[cf][hio]?|ab|abd|stoppage|doctor|towel|cuts?",
        Method.KO: "k ?o|knock ?out|kayo",
        Method.SUBMISSION: "submission|sub|tap ?out|choke|arm ?bar|rnc|kimura|guillotine|triangle|heel hook",
        Method.DECISION: "decision|dec|[usmt] ?d|pts|points|wp|nws|unanimous|split|majority|judges|draw",
        Method.DISQUALIFICATION: "dq|dsq|disq|disqualification|disqualified|hansoku make",
    }
)
_KINDS = _patterns(
    {
        BoutKind.EXHIBITION: "exhibition|exh?|exhib",
        BoutKind.WALKOVER: "walk ?over|w o|wo|bye|forfeit",
        BoutKind.CANCELLED: "cancell?ed|called off|postponed|scrapped",
        BoutKind.CONTEST: "contest$",
    }
)
_EXHIBITION_NOTE = re.compile(
    r"(an? )?exhibition( (bout|match|fight|only)\b.*)?|.*\ban exhibition (bout|match|fight)"
)
_CLASSES = _patterns({BoutClass.AMATEUR: "amateur|am|ammy", BoutClass.PRO: "pro|professional"})
_DISCIPLINES = _patterns(
    {
        Discipline.MUAY_THAI: "muay ?thai|thai ?boxing",
        Discipline.KICKBOXING: "kick ?boxing|k ?1",
        Discipline.LETHWEI: "lethwei|burmese boxing",
        Discipline.BOXING: "(?<!thai )(?<!kick )(?<!burmese )boxing",
        Discipline.KYOKUSHIN: "kyokushin(kai)?",
        Discipline.TAEKWONDO: "tae ?kwon ?do|tkd",
        Discipline.MMA: "mma|mixed martial arts",
        Discipline.WRESTLING: "(?<!submission )wrestling|greco roman",
        Discipline.JUDO: "judo",
        Discipline.BJJ: "bjj|jiu ?jitsu",
    }
)
_ROUND = re.compile(r"(?:r|rd|rnd|round)?\.? ?(\d{1,3})(?:\.0+)?(?:st|nd|rd|th)?(?![\d:]|\.\d)")
_TIME = re.compile(r"(?<![\d:])(\d{1,3})[:'m] ?([0-5]\d)(?::([0-5]\d))?(?![\d:])( ?am)?")
_NAME_MARKS = re.compile(r"^\*+|(\s*(\((i?c|\d+[-–]\d[-–\d]*|debut)\)|\*))+$", re.IGNORECASE)
_STATED = re.compile(r"(\d{1,3}) ?- ?(\d{1,3})(?: ?- ?(\d{1,3}))?(?![-\d])")


@_remembered
def plain(text: str) -> str:
    """Folded, with a space for any punctuation."""
    return " ".join(re.sub(r"[!-/:-@\[-`{-~]", " ", fold(text[:300])).split())


def _first(patterns: Mapping[T, re.Pattern[str]], text: str) -> T | None:
    """The meaning named earliest in the text."""
    found = {meaning: match.start() for meaning, words in patterns.items() if (match := words.search(text))}
    return min(found, key=found.__getitem__, default=None)


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(plain(text)))


def has_no_result(text: str) -> bool:
    return is_blank(text) or bool(_NOT_YET.fullmatch(plain(text)))


@_remembered
def result_of(text: str) -> tuple[Result | None, str] | None:
    """The result, which a bout that was no contest may lack, and the method if the same cell gives it."""
    words = _JOINED_RESULT.sub(r"\1 ", plain(text))
    if any(pattern.fullmatch(words) for pattern in _KINDS.values()) and kind_of(words):
        return None, ""
    for result, pattern in _RESULTS.items():
        if match := pattern.match(words):
            rest = re.sub(r"^(by|via|on) ", "", words[match.end() :].strip())
            if not rest or kind_of(rest):
                return result, ""
            if method_of(rest) is not Method.OTHER and _first(_RESULTS, rest) in (None, result):
                written = re.search(rf"{re.escape(rest.split()[0])}.*", text, re.IGNORECASE)
                method = written[0] if written else rest
                return result, method if "(" in method else method.rstrip(")")
            return (result, "") if result is Result.NO_CONTEST else None
    return None


@_remembered
def level_result(text: str) -> Result | None:
    """A draw or no contest, where a method or the winner's cell says so."""
    words = plain(text)
    if _RESULTS[Result.NO_CONTEST].match(words):
        return Result.NO_CONTEST
    return Result.DRAW if "draw" in words.split() or _RESULTS[Result.DRAW].fullmatch(words) else None


@_remembered
def method_of(text: str) -> Method | None:
    if is_blank(text):
        return None
    words = plain(text)
    return (
        Method.OTHER if _RESULTS[Result.NO_CONTEST].match(words) else _first(_METHODS, words) or Method.OTHER
    )


@_remembered
def kind_of(text: str) -> BoutKind | None:
    words = plain(text)
    return None if words.endswith("no contest") else _first(_KINDS, words)


def notes_say_exhibition(notes: str) -> bool:
    clauses = re.split(r"[.;,] ?", notes.lower()) if "exhibition" in notes.lower() else []
    return any(_EXHIBITION_NOTE.fullmatch(clause) for clause in clauses)


@_remembered
def class_of(text: str) -> BoutClass | None:
    return _only(_CLASSES, text)


@_remembered
def discipline_of(text: str) -> Discipline | None:
    return _only(_DISCIPLINES, text)


def _only(patterns: Mapping[T, re.Pattern[str]], text: str) -> T | None:
    found = [meaning for meaning, words in patterns.items() if words.search(plain(text))]
    return found[0] if len(found) == 1 else None


@_remembered
def round_of(text: str) -> int | None:
    """The round in which it ended: the 3 of `3 (12)`, `3/12` or `3, 2:10`."""
    words = fold(text[:40])
    if re.fullmatch(r"\d(\.\d+)?e\+?0?[01]", words):
        words = f"{float(words):g}"
    match = _ROUND.match(words)
    return int(match[1]) or None if match else None


@_remembered
def time_of(text: str) -> str | None:
    """As M:SS. A spreadsheet takes a typed 2:26 for hours and minutes, and saves it as 2:26:00."""
    match = _TIME.search(re.sub(r"^(\d{1,2})\.(\d\d)$", r"\1:\2", fold(text[:40])))
    if match is None:
        return None
    first, second, third = int(match[1]), int(match[2]), int(match[3] or 0)
    if match[4] and first == 12:
        first = 0
    if not third:
        return f"{first}:{second:02}"
    return f"{60 * first + second}:{third:02}"


def could_be_whole_minutes(text: str) -> bool:
    """00:03:00 is three minutes, unless a spreadsheet made it out of a typed 0:03."""
    return bool(re.fullmatch(r"0?0:\d\d:00", text))


def name_of(text: str) -> str:
    """Without a champion's mark or a record in brackets. Empty when nobody knows it."""
    is_a_given_name = text in ("Na", "Nan", "Nil")
    return "" if is_blank(text) and not is_a_given_name else _NAME_MARKS.sub("", text[:300])


def stated_record(text: str) -> tuple[int, int, int] | None:
    match = _STATED.match(fold(text[:40]))
    return (int(match[1]), int(match[2]), int(match[3] or 0)) if match else None
