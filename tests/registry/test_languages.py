"""What changes with the reader's language, and what must not. Everyone here is fictional."""

import pytest
from django.utils import translation

from games.trading.enums import Discipline
from registry.card_art.image_cache import card_png
from registry.card_art.text_layout import paragraphs
from registry.careers.dates import PartialDate, parse_date
from registry.enums import Method, SiteReason
from registry.guardians.mail import send_owed
from registry.imports.findings import Options
from registry.imports.reading import words
from registry.imports.tasks import work_on_import
from registry.models import Card, CrewApplication, ImportJob
from registry.models.profiles import country_names
from registry.organisations.sheets.columns import BLANK_SHEET, known_headings
from registry.services import import_jobs
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.views.forms import ProfileForm
from tabular import Row
from tests.support.children import born_ago, guardians_word
from tests.support.pseudo_language import ASKS_FOR_PSEUDO, PSEUDO, outside_brackets, pseudo_language
from tests.support.registry import carded_crew, carded_fighter, consenting_person, verified_bouts


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path


@pytest.mark.parametrize("date", [PartialDate(2019), PartialDate(2019, 3), PartialDate(2019, 3, 9)])
def test_a_thai_date_is_in_the_buddhist_era_and_is_read_back_as_itself(date):
    with translation.override("th"):
        written = str(date)
    assert "9 มีนาคม 2562".endswith(written)
    assert parse_date(written) == date


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_an_exported_record_is_the_same_in_every_language(client, reviewer, suffix):
    mara = carded_fighter(reviewer)
    verified_bouts(reviewer, mara, wins=1, method="decision", opponent_name="")
    address = f"/fighters/{mara.pk}/record.{suffix}"
    english = client.get(address).content
    with pseudo_language():
        assert client.get(address, headers=ASKS_FOR_PSEUDO).content == english
    assert b"Decision" in english
    assert b"Unknown opponent" in english


def test_the_empty_roster_sheet_is_understood_in_every_language(settings):
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            headings = Row(1, tuple(str(column.label) for column in BLANK_SHEET))
        assert known_headings().columns(headings) == {column: [at] for at, column in enumerate(BLANK_SHEET)}


def test_an_import_knows_the_sites_own_words_in_every_language(settings):
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            assert [words.method_of(str(each.label)) for each in Method] == list(Method)
            assert [words.discipline_of(each.label) for each in Discipline] == list(Discipline)


def test_a_reason_that_the_site_gives_is_stored_in_english_and_shown_translated(reviewer):
    stitch = carded_crew(reviewer)
    first = stitch.crew_applications.get()
    with pseudo_language():
        verify(reviewer, [submit(reviewer, stitch, CrewApplication(role="trainer"))])
        first.refresh_from_db()
        assert (first.reason, first.shown_reason) == (SiteReason.LATER_ROLE, "⟦A later role was verified.⟧")


def test_an_import_is_reported_in_its_owners_language_with_english_values(reviewer):
    table = "Date,Opponent,Result\n3 May 2019,Ivo Brandt,Win\n"
    with pseudo_language():
        reviewer.language = PSEUDO
        reviewer.save()
        with translation.override("en-gb"):
            job = import_jobs.start(reviewer, None, table, Options("Mara Quill"))
            work_on_import(job.pk)
    report = ImportJob.objects.get().report
    assert report["questions"][0]["text"].startswith("⟦The file does not say which discipline")
    assert [(bout["date"], bout["result"]) for bout in report["sample"]] == [("3 May 2019", "Win")]


def test_a_guardian_is_mailed_in_the_language_in_which_they_consented(reviewer, settings, mailoutbox):
    settings.SENDS_MAIL = True
    child = consenting_person(reviewer, "Tam Quill", birth_date=born_ago(12))
    with pseudo_language():
        consent = guardians_word(child)
        with translation.override("en-gb"):
            verify(reviewer, [consent])
            send_owed()
    assert mailoutbox[-1].subject.endswith("⟦Your consent for Tam Quill is verified⟧")


def test_every_explanation_of_a_card_is_translated(reviewer):
    revision = Card.objects.get(pk=carded_fighter(reviewer).fighter_card_id).revision
    with pseudo_language():
        stats = [text for stat in revision.stat_lines for text in (stat.name, stat.evidence)]
        assert outside_brackets(" ".join([revision.tier_rule, revision.signature_rule, *stats])) == []


def test_countries_are_offered_in_thai_alphabetical_order():
    with translation.override("th"):
        codes = [code for code, _name in ProfileForm().fields["country"].widget.choices]
        assert country_names()["TH"] == "ไทย"
    wanted = ["KH", "KR", "JP", "TH", "LA"]
    assert [code for code in codes if code in wanted] == wanted


def test_each_language_keeps_its_own_image_of_a_card(client, reviewer, tmp_path):
    card = Card.objects.get(pk=carded_fighter(reviewer).fighter_card_id)
    english = card_png(card)
    with pseudo_language():
        other = client.get(f"/cards/{card.pk}/card.png", headers=ASKS_FOR_PSEUDO)
    assert other["Content-Disposition"] == f'inline; filename="mara-quill-{PSEUDO}.png"'
    assert sorted(file.name.split(".")[0] for file in tmp_path.glob("card-images/*/*")) == ["en-gb", PSEUDO]
    assert card_png(card) == english


def test_thai_breaks_between_phrases_and_then_between_words():
    rows = [row.text for row in paragraphs(("ถ้าเข้าเต็ม คู่ต่อสู้เสียแรง",), 30, 200)]
    assert rows == ["ถ้าเข้าเต็ม", "คู่ต่อสู้เสียแรง"]
    words = ["เมื่อ", "คุณ", "สวน", "กลับ", "ได้", "สำเร็จ"]
    lines = paragraphs(("".join(words),), 30, 120)
    assert all(row.width <= 120 for row in lines)
    assert "".join(row.text for row in lines) == "".join(words)
    assert all(row.text.startswith(tuple(words)) for row in lines)
