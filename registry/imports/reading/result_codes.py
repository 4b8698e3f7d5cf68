"""The letters in a column of results, which are read together: D is a draw beside W and a defeat beside V."""

from registry.enums import Result
from registry.imports.reading.phrases import normalised
from registry.vocabulary import ENGLISH, LANGUAGES

_CODES = {
    name: {normalised(code): Result(result) for result, codes in language["codes"].items() for code in codes}
    for name, language in LANGUAGES.items()
    if "codes" in language
}


def read_codes(codes: set[str], language: str) -> dict[str, Result]:
    """Return the meanings that are beyond doubt, given all of a column's letters and its language.

    The letters are read together, because D is a draw beside W and a defeat beside V.
    """
    if language in _CODES and codes <= _CODES[language].keys():
        return _CODES[language]
    english = _CODES[ENGLISH]
    if any(english.get(code) in (Result.WIN, Result.LOSS) for code in codes):
        if codes <= english.keys():
            return english
        # Another language is mixed in, and D may be one of its letters.
        return {code: result for code, result in english.items() if result is not Result.DRAW}
    if language not in _CODES:
        # Its letters need not mean what another language's do: an Italian P may be a draw.
        return {}
    fitting = [known for known in _CODES.values() if codes <= known.keys()]
    meanings = {code: {known[code] for known in fitting} for code in codes}
    return {code: results.pop() for code, results in meanings.items() if len(results) == 1}
