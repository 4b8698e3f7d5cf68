"""The catalogues against the source. `scripts/translate` puts right whatever these find out of step."""

import re
import shutil

import polib
import pytest

from scripts import catalogues
from tests.support import leave_out
from tests.support.site import ROOT


@pytest.fixture(scope="module", params=catalogues.LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return polib.pofile(str(catalogues.path_of(language)))


def keys(entries):
    return {(each.msgctxt, each.msgid, each.msgid_plural) for each in entries if not each.obsolete}


@pytest.mark.slow
def test_the_catalogue_has_exactly_the_messages_of_the_source(catalogue):
    if not shutil.which("xgettext"):
        leave_out("xgettext is not on PATH")

    assert keys(catalogue) == keys(catalogues.source_messages()), "Run scripts/translate."


def test_the_compiled_catalogue_is_the_written_one(catalogue, language):
    is_in_step = catalogues.path_of(language).with_suffix(".mo").read_bytes() == catalogue.to_binary()

    assert is_in_step, "Run scripts/translate."


def test_every_message_is_translated_with_its_own_placeholders(catalogue):
    assert [each.msgid for each in catalogue if not (each.obsolete or each.translated())] == []
    assert [(each.msgid, fault) for each in catalogue if (fault := catalogues.fault_in(each))] == []


@pytest.mark.parametrize(
    ("english", "thai", "fault"),
    [
        ("%(name)s wins", "%(name)s ชนะ", ""),
        ("%(name)s wins", "%(nam)s ชนะ", "Only one of the two has %(nam)s and %(name)s"),
        ("{count} cards", "การ์ด", "Only one of the two has {count}"),
        ("<b>Red</b>", "<b>แดง", "Only one of the two has </b>"),
        ("%(share)d%% won", "ชนะ %(share)d%", "A per cent sign must be written %%"),
    ],
)
def test_a_translation_that_would_break_its_sentence_is_noticed(english, thai, fault):
    assert catalogues.fault_in(polib.POEntry(msgid=english, msgstr=thai)) == fault


def test_a_reworded_message_loses_its_translation_which_stays_at_hand():
    source = [polib.POEntry(msgid="Log in"), polib.POEntry(msgid="Join us")]

    entries = {each.msgid: each for each in catalogues.refreshed("th", source) if not each.msgctxt}

    assert (entries["Log in"].msgstr, entries["Join us"].msgstr) == ("เข้าสู่ระบบ", "")
    assert (entries["Sign up"].obsolete, entries["Sign up"].msgstr) == (True, "สมัครสมาชิก")


def test_a_new_language_starts_with_its_own_number_of_plural_forms():
    [entry] = catalogues.refreshed("pl", [polib.POEntry(msgid="A card", msgid_plural="Cards")])

    assert catalogues.translations_of(entry) == [""] * 4


def test_scripts_have_no_words_of_their_own():
    keys_of_the_keyboard = {"Enter", "Escape", "Tab", "Home", "End", "Backspace", "Delete"}
    in_english_pages = {"api-reference.js", "person-picker.js"}
    scripts = (each for each in (ROOT / "static/js").rglob("*.js") if each.name not in in_english_pages)
    code = "\n".join(re.sub(r"//.*|/\*[\s\S]*?\*/", "", each.read_text()) for each in scripts)

    assert set(re.findall(r'["`]([A-Z][a-z]+\b[ a-z:,.!?…]*)["`]', code)) - keys_of_the_keyboard == set()
