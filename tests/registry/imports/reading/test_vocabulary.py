"""The files of words for each language, which anyone may add to."""

from collections import defaultdict

import pytest

from games.trading.enums import Discipline
from registry.enums import BoutClass, BoutKind, FightResult, Method
from registry.imports.reading.columns import HEADINGS, Column
from registry.imports.reading.phrases import normalised
from registry.vocabulary import LANGUAGES, words_by_meaning

MEANINGS = {
    "results": FightResult.values,
    "methods": Method.values,
    "kinds": BoutKind.values,
    "classes": BoutClass.values,
    "disciplines": [*Discipline, "other"],
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_only_lists_that_english_has(language):
    for name, content in LANGUAGES[language].items():
        assert name in LANGUAGES["en"]
        if isinstance(content, dict):
            assert content.keys() <= LANGUAGES["en"][name].keys()
    assert len(LANGUAGES[language].get("months", ())) in (0, 12)


@pytest.mark.parametrize("section", MEANINGS)
def test_a_word_has_one_meaning_in_all_languages(section):
    meanings = defaultdict(set)
    for meaning, words in words_by_meaning(section).items():
        assert meaning in MEANINGS[section]
        for word in words:
            meanings[normalised(word).replace(" ", "")].add(meaning)
    assert "" not in meanings
    assert {word: its for word, its in meanings.items() if len(its) > 1} == {}


def test_a_heading_has_one_meaning_in_all_languages():
    for meaning, headings in words_by_meaning("headings").items():
        assert {heading: HEADINGS.look_up(heading)[0] for heading in headings} == dict.fromkeys(
            headings, Column(meaning)
        )
