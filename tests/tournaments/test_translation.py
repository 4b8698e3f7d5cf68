"""What events store in English reaches a reader in their own language."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.pseudo_language import ASKS_FOR_PSEUDO, outside_brackets, pseudo_language
from tests.tournaments.helpers import DOUBLE, ROBIN
from tournaments.formats.event import Facts, derive
from tournaments.formats.plan import Format, Plan
from tournaments.formats.titles import title_in_words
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
