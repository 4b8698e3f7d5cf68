"""Says what the words in a cell mean, by the vocabulary of every language.

A function returns None for words that it does not understand.
"""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from games.trading.enums import Discipline
from registry.enums import BoutClass, BoutKind, FightResult, Method
from registry.imports.reading.phrases import Phrases, normalised
from registry.imports.reading.rounds_and_times import without_round_and_time
from registry.vocabulary import ENGLISH, LANGUAGES, word_list, words_by_meaning

# Thai gives a boy or a girl under 15 a title of their own.
CHILDS_TITLE = re.compile(r"ด\.[ชญ]\.|เด็กชาย|เด็กหญิง")

_cached = lru_cache(maxsize=2048)


def _normalised_words(name: str) -> set[str]:
    return set(map(normalised, word_list(name)))


_BLANK = {"", "na"} | _normalised_words("blank")
_NOT_YET = _normalised_words("not_yet")
_TOTALS = _normalised_words("totals")
_BEATS = _normalised_words("beats")
_CORNERS = dict.fromkeys(_normalised_words("first_corner"), FightResult.WIN) | dict.fromkeys(
    _normalised_words("second_corner"), FightResult.LOSS
)
_OPPONENT = set(map(normalised, words_by_meaning("headings")["opponent"]))
_CODES = {normalised(code) for codes in words_by_meaning("codes").values() for code in codes}
_CODES_BY_LANGUAGE = {
    name: {
        normalised(code): FightResult(result) for result, codes in language["codes"].items() for code in codes
    }
    for name, language in LANGUAGES.items()
    if "codes" in language
}
_BY = Phrases({True: word_list("by")})
_NOBODY_WON = Phrases({True: word_list("nobody_won")})
_RESULTS = Phrases({FightResult(name): its for name, its in words_by_meaning("results").items()})
_METHODS = Phrases({Method(name): its for name, its in words_by_meaning("methods").items()})
_KINDS = Phrases({BoutKind(name): its for name, its in words_by_meaning("kinds").items()})
_CLASSES = Phrases({BoutClass(name): its for name, its in words_by_meaning("classes").items()})
_DISCIPLINES = Phrases(words_by_meaning("disciplines"))
_SECTION_WORDS = Phrases(
    {
        True: chain(
            word_list("section_words"),
            words_by_meaning("headings")["record"],
            *words_by_meaning("classes").values(),
            *words_by_meaning("disciplines").values(),
        )
    }
)

_CODE_AND_METHOD = re.compile(r"^([wld])(?=(t?ko|ud|sd|md|pts|rtd|dq|rsc|sub)\d*\b)")
_EXHIBITION_NOTE = re.compile(
    r"(an? )?exhibition( (bout|match|fight|only)\b.*)?|.*\ban exhibition (bout|match|fight)"
)
_LONGEST_RESULT = 40


class StatedResult(NamedTuple):
    """What a cell of results says."""

    result: FightResult | None
    """The result is None for a single letter, and for an exhibition, a walkover or the like."""
    method: str = ""
    code: str = ""
    """A letter such as D, whose meaning depends on the rest of its column."""


@_cached
def is_blank(text: str) -> bool:
    return normalised(text) in _BLANK


@_cached
def has_no_result(text: str) -> bool:
    return is_blank(text) or normalised(text) in _NOT_YET


def is_a_total(text: str) -> bool:
    return normalised(text) in _TOTALS


def is_a_verb(text: str) -> bool:
    """Return whether the result is a word such as `def.`, which is that of the name before it."""
    return normalised(text) in _BEATS


def result_by_corner(text: str) -> FightResult | None:
    """Return the first fighter's result, if the text names the winning corner."""
    return _CORNERS.get(normalised(text))


@_cached
def result_of(text: str) -> StatedResult | None:
    """Return the result that opens or closes the text, with the method if the rest gives one."""
    said = _CODE_AND_METHOD.sub(r"\1 ", normalised(text))
    if result := _RESULTS.whole(said):
        return StatedResult(result, text if _METHODS.whole(said) else "")
    if _KINDS.whole(said):
        return StatedResult(None)
    found, code = _RESULTS.all_in(said), said.partition(" ")[0]
    if found and found[0].start == 0:
        stated, rest = StatedResult(found[0].meaning), said[found[0].end :]
    elif code in _CODES:
        stated, rest = StatedResult(None, code=code), said[len(code) :]
    elif found and found[-1].end == len(said):
        stated, rest = StatedResult(found[-1].meaning), said[: found[-1].start]
    else:
        return None
    return _with_method(stated, text, rest.strip())


def _with_method(stated: StatedResult, text: str, rest: str) -> StatedResult | None:
    """Return the result with the rest of its cell as the method, or None if the rest is something else."""
    by = next((found for found in _BY.all_in(rest) if found.start == 0), None)
    rest = rest[by.end :].strip() if by else rest
    if not rest or kind_of(rest):
        return stated
    if rest in _OPPONENT:
        # "Won by opponent" is not a win by some method.
        return None
    agrees = all(found.meaning == stated.result for found in _RESULTS.all_in(rest))
    if agrees and (by or method_of(rest) or text.endswith(")")):
        return stated._replace(method=_as_written(rest, text))
    return stated if stated.result is FightResult.NO_CONTEST else None


def _as_written(part: str, text: str) -> str:
    """Return the start or the end of the text, whichever reads as `part` once it is normalised."""
    text = text[:300]
    for cut in range(1, min(len(text), _LONGEST_RESULT)):
        for written in (text[cut:], text[:-cut]):
            if normalised(written) == part:
                written = written.strip(" -–:,·/").removeprefix("(")
                return written if "(" in written else written.rstrip(")")
    return part


@_cached
def is_a_way_to_win(text: str) -> bool:
    """Return whether a name before this text is the winner's, as it is before `by DQ` but not `retired`."""
    said, method = normalised(without_round_and_time(text)), method_of(text)
    if method in (None, Method.OTHER) or _RESULTS.first_in(said) or draw_or_no_contest(text):
        return False
    opens_with_by = any(found.start == 0 for found in _BY.all_in(said))
    return opens_with_by or method is Method.DECISION or said in (Method.KO, Method.TKO, Method.SUBMISSION)


def without_by(text: str) -> str:
    """Return a method without the word before it, as `TKO` for `by TKO`."""
    first, _, rest = text.partition(" ")
    return rest if rest and _BY.whole(normalised(first)) else text


@_cached
def draw_or_no_contest(text: str) -> FightResult | None:
    """Return a draw or no contest, where a method or the winner's cell says so."""
    said = normalised(without_round_and_time(text))
    for result, start, end in _RESULTS.all_in(said):
        # A short word such as "tie" is also part of the names of holds.
        is_plain = end - start > 3 or end - start == len(said) or not said[start:end].isascii()
        if (result is FightResult.NO_CONTEST and start == 0) or (result is FightResult.DRAW and is_plain):
            return result
    return FightResult.DRAW if said == "d" else None


@_cached
def says_nobody_won(text: str) -> bool:
    """Return whether the text is a double disqualification, a double knockout or the like."""
    return bool(_NOBODY_WON.first_in(normalised(text)))


@_cached
def method_of(text: str) -> Method | None:
    """Return the method that the text names first. A word for `other` counts only if there is no better."""
    level = draw_or_no_contest(text)
    if level is FightResult.NO_CONTEST:
        return Method.OTHER
    named = [found.meaning for found in _METHODS.all_in(normalised(without_round_and_time(text)))]
    if level:
        named.append(Method.DECISION)
    elif kind_of(text) or says_nobody_won(text):
        named.append(Method.OTHER)
    return min(named, key=lambda method: method is Method.OTHER, default=None)


@_cached
def kind_of(text: str) -> BoutKind | None:
    """Return whether the text marks an exhibition, a walkover, a cancelled bout or a contest."""
    said = normalised(text)
    if _RESULTS.whole(said) is FightResult.NO_CONTEST or said.endswith("no contest"):
        return None
    return _KINDS.first_in(said) or (BoutKind.CONTEST if said.split()[-1:] == [BoutKind.CONTEST] else None)


@_cached
def is_a_bye(name: str) -> bool:
    """Return whether a name is only a word such as `Bye`, which a bracket puts where nobody stood."""
    return _KINDS.whole(normalised(name)) is BoutKind.WALKOVER


@_cached
def notes_say_exhibition(notes: str) -> bool:
    return any(
        _EXHIBITION_NOTE.fullmatch(clause)
        or (len(clause) > 3 and _KINDS.whole(normalised(clause)) is BoutKind.EXHIBITION)
        for clause in re.split(r"[.;,。] ?", notes.lower())
    )


@_cached
def class_of(text: str) -> BoutClass | None:
    named = {found.meaning for found in _CLASSES.all_in(normalised(text))}
    return named.pop() if len(named) == 1 else None


@_cached
def discipline_of(text: str) -> Discipline | None:
    named = {found.meaning for found in _DISCIPLINES.all_in(normalised(text))}
    return Discipline(named.pop()) if len(named) == 1 and "other" not in named else None


def heads_a_section(text: str) -> bool:
    """Return whether the text gives a class or a discipline and no more, as `Amateur boxing record` does."""
    said = normalised(text)
    known = "".join(said[found.start : found.end] for found in _SECTION_WORDS.all_in(said))
    return known.replace(" ", "") == said.replace(" ", "") and bool(class_of(text) or discipline_of(text))


def read_codes(codes: set[str], language: str) -> dict[str, FightResult]:
    """Return the meanings that are beyond doubt, given all of a column's letters and its language.

    The letters are read together, because D is a draw beside W and a defeat beside V.
    """
    if language in _CODES_BY_LANGUAGE and codes <= _CODES_BY_LANGUAGE[language].keys():
        return _CODES_BY_LANGUAGE[language]
    english = _CODES_BY_LANGUAGE[ENGLISH]
    if any(english.get(code) in (FightResult.WIN, FightResult.LOSS) for code in codes):
        if codes <= english.keys():
            return english
        # Another language is mixed in, and D may be one of its letters.
        return {code: result for code, result in english.items() if result is not FightResult.DRAW}
    if language not in _CODES_BY_LANGUAGE:
        # Its letters need not mean what another language's do: an Italian P may be a draw.
        return {}
    fitting = [known for known in _CODES_BY_LANGUAGE.values() if codes <= known.keys()]
    meanings = {code: {known[code] for known in fitting} for code in codes}
    return {code: results.pop() for code, results in meanings.items() if len(results) == 1}
