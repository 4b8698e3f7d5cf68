"""Lists what a column can mean, and recognises the headings of each meaning."""

import re
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from registry.imports.reading.phrases import Phrases, normalised
from registry.vocabulary import ENGLISH, LANGUAGES, word_list
from tabular import Headings, Row

IGNORE = "ignore"


class Column(TextChoices):
    DATE = "date", gettext_lazy("Date")
    RESULT = "result", gettext_lazy("Result")
    OPPONENT = "opponent", gettext_lazy("Opponent")
    FIGHTER = "fighter", gettext_lazy("Fighter")
    METHOD = "method", gettext_lazy("Method")
    ROUND = "round", gettext_lazy("Round")
    TIME = "time", gettext_lazy("Time")
    EVENT = "event", gettext_lazy("Event")
    LOCATION = "location", gettext_lazy("Location")
    NOTES = "notes", gettext_lazy("Notes")
    RECORD = "record", gettext_lazy("Running record")
    DISCIPLINE = "discipline", gettext_lazy("Discipline")
    CLASS = "class", gettext_lazy("Pro or amateur")
    KIND = "kind", gettext_lazy("Contest or exhibition")
    METHOD_DETAIL = "method_detail", gettext_lazy("Method's detail")
    METHOD_GROUP = "method_group", gettext_lazy("Method group")
    FIGHTER_ID = "fighter_id", gettext_lazy("Fighter's id")
    OPPONENT_ID = "opponent_id", gettext_lazy("Opponent's id")
    WINNER = "winner", gettext_lazy("Winner")
    LOSER = "loser", gettext_lazy("Loser")
    RED = "red", gettext_lazy("Red corner")
    BLUE = "blue", gettext_lazy("Blue corner")
    BOUT = "bout", gettext_lazy("Both fighters")
    YEAR = "year", gettext_lazy("Year")
    MONTH = "month", gettext_lazy("Month")
    DAY = "day", gettext_lazy("Day")


Cells = dict[Column, str]

SIDES = (Column.FIGHTER, Column.OPPONENT, Column.WINNER, Column.LOSER, Column.RED, Column.BLUE)
"""The columns that name one fighter."""


class IdOf(NamedTuple):
    """The meaning of a heading such as `winner_id`, which depends on the table's two sides."""

    side: Column


class ColumnUse(NamedTuple):
    """How one column was understood, as the report shows it."""

    key: str
    heading: str
    example: str
    meaning: str
    filled: int = 0
    """How many rows have something in it."""


def _headings(*languages: str) -> Headings[Column | IdOf]:
    names: dict[Column | IdOf, list[str]] = {}
    for language in map(LANGUAGES.__getitem__, languages):
        for meaning, its_names in language.get("headings", {}).items():
            column = Column(meaning)
            names.setdefault(column, []).extend(its_names)
            if column in SIDES:
                names[column] += _joined(its_names, language.get("name_words", ()))
                names.setdefault(IdOf(column), []).extend(_joined(its_names, language.get("id_words", ())))
    # A heading that two languages share takes the rank that the first gives it.
    return Headings({meaning: list(dict.fromkeys(its)) for meaning, its in names.items()})


def _joined(names: list[str], additions: list[str]) -> list[str]:
    """Return each name with each addition before and after it, as in `boxer id` and `id boxer`."""
    return [both for word in additions for name in names for both in (f"{name} {word}", f"{word} {name}")]


HEADINGS = _headings(*LANGUAGES)
_BY_LANGUAGE = {language: _headings(language) for language in LANGUAGES}
_UNNEEDED = Headings({True: word_list("unneeded")})
_UNNEEDED_WORDS = Phrases({True: [word for word in word_list("unneeded") if len(normalised(word)) > 1]})
_METHOD_AND_REFEREE = Headings({True: word_list("method_and_referee")})
_ID_WORDS = Phrases({True: word_list("id_words")})


def language_of(header: Row | None) -> str:
    """Return the language that knows most of the headings, which is English unless another knows more."""
    if header is None:
        return ENGLISH
    return max(_BY_LANGUAGE, key=lambda language: len(_BY_LANGUAGE[language].columns(header)))


def is_unneeded(heading: str) -> bool:
    """Return whether the heading is known to name something that a record does not keep."""
    return bool(_UNNEEDED.look_up(heading))


def mentions_something_unneeded(heading: str) -> bool:
    """Return whether the heading is like `opponent_gym`, whose column names no fighter."""
    return is_unneeded(heading) or bool(_UNNEEDED_WORDS.first_in(_words_of(heading)))


def includes_the_referee(heading: str) -> bool:
    return bool(_METHOD_AND_REFEREE.look_up(heading))


def names_an_id(heading: str) -> bool:
    return not is_unneeded(heading) and bool(_ID_WORDS.first_in(_words_of(heading)))


def names_the_round(heading: str) -> bool:
    """Return whether the heading is like `Round, time`."""
    meanings = map(HEADINGS.look_up, _words_of(heading).split())
    return any(found and found[0] is Column.ROUND for found in meanings)


def _words_of(heading: str) -> str:
    return normalised(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
