"""What events store in English reaches a reader in their own language."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from common.models import AuditEntry
from tests.support.pseudo_language import ASKS_FOR_PSEUDO, outside_brackets, pseudo_language
from tests.tournaments.helpers import DOUBLE, ROBIN
from tournaments.api.request_serializers import Settings
from tournaments.formats.event import Facts, derive
from tournaments.formats.plan import Format, Plan
from tournaments.formats.titles import title_in_words
from tournaments.models import Entry
from tournaments.reports import event_log
from tournaments.services import events


@pytest.mark.parametrize("plan", [Plan(format=Format.SINGLE_ELIMINATION, third_place=True), DOUBLE, ROBIN])
def test_every_title_and_label_of_a_draw_is_translated_and_unchanged_in_english(plan):
    matches = derive(plan, Facts(seeds=range(1, 33))).matches
    stored = sorted({text for match in matches for text in (match.title, *match.awaits) if text})

    with pseudo_language():
        assert [run for text in stored for run in outside_brackets(title_in_words(text))] == []
    assert list(map(title_in_words, stored)) == stored


def test_why_an_event_is_held_up_is_stored_in_english_and_translated_on_the_desk(desk, client, organiser):
    event = desk(1, start=False, automatic=True, starts_at=timezone.now() - timedelta(minutes=1))
    events.start_on_time(event.id)
    client.force_login(organiser)

    with pseudo_language():
        page = client.get(f"/events/{event.id}/desk/", headers=ASKS_FOR_PSEUDO).text

    assert event.event.problem == "It could not start on time. An event needs at least 2 entrants, not 1."
    assert "⟦It could not start on time. ⟦An event needs at least 2 entrants, not 1.⟧⟧" in page


def test_a_bot_is_named_in_the_readers_language_until_it_is_renamed():
    usual, renamed = (Entry(bot="novice", display_name=name) for name in ("Novice bot 12", "House bot 12"))

    with pseudo_language():
        assert (usual.name, renamed.name) == ("⟦⟦Novice⟧ bot 12⟧", "House bot 12")
    assert usual.name == "Novice bot 12"


def test_the_log_calls_each_changed_setting_by_its_label_on_the_form(db):
    names = [*Settings.Meta.fields, "choices", "terms"]
    everything = AuditEntry(action="event.changed", data={"settings": names})
    two = AuditEntry(action="event.changed", data={"settings": ["cap", "terms"]})

    with pseudo_language():
        [text] = event_log.texts_of([everything])

    assert outside_brackets(text.removeprefix("⟦Changed the settings: ").removesuffix("⟧")) == []
    assert event_log.texts_of([two]) == ["Changed the settings: Most entrants, The terms"]


def test_a_guest_list_may_have_thai_headings(desk):
    added = desk(start=False).do("guests", text="ชื่อ,นามสกุล,สังกัด\nมะลิ,ใจดี,ค่ายดาวเหนือ")["added"]

    assert [(each["name"], each["club"]) for each in added] == [("มะลิ ใจดี", "ค่ายดาวเหนือ")]


@pytest.mark.parametrize("file", ["results.json", "matches.csv", "standings.csv"])
def test_an_export_is_the_same_in_every_language(desk, file):
    event = desk(3, format="round_robin")
    event.favourites_win()
    path = f"/events/{event.id}/{file}"

    with pseudo_language():
        translated = Client().get(path, headers=ASKS_FOR_PSEUDO).content

    assert translated == Client().get(path).content
