"""The projector, and the pages to print."""

import re

import pytest
from django.db.models.signals import post_init

from tournaments.models import Entry


@pytest.mark.parametrize("settings", [{}, {"start": False}, {"start": False, "by_invitation": True}])
def test_a_guest_who_scans_the_projectors_code_is_told_to_use_their_own_link(desk, settings):
    event = desk(2, **settings)

    assert "your own link" in event.page().text
    assert "your own link" in event.page("projector/").text
    assert "your own link" not in event.page(user=event.entry("P1").user).text


def test_the_guests_links_warn_when_no_phone_could_open_them(desk, organiser, settings):
    event = desk(2, start=False)
    assert "only on this computer" in event.page("links/", organiser).text

    settings.SITE_URL = "http://192.168.1.20:8000"
    assert "only on this computer" not in event.page("links/", organiser).text


@pytest.mark.parametrize("format", ["swiss", "round_robin", "single_elimination", "double_elimination"])
@pytest.mark.parametrize("page", ["pairings/", "projector/"])
def test_pairings_in_mid_round_list_everybody_once(desk, format, page):
    event = desk(7, format=format, automatic=True)
    event.beat(*event.ready()[0])

    listed = re.findall(r'(?:<th scope="row">|<span>)(P\d)', event.page(page).text)

    assert listed == [f"P{number}" for number in range(1, 8)]


def test_a_podium_from_tables_shows_points(desk):
    event = desk(4, game="fisto", format="swiss", table_size=4, rounds=1, automatic=True)
    event.do(f"matches/{event.read('matches')[0]['id']}/result", places=[1, 2, 3, 4])

    for page in ("", "projector/"):
        podium = event.page(page).text.split('class="podium"')[1].split("</ol>")[0]
        assert re.findall(r"(\d) points", podium) == ["4", "3", "2"]


def test_the_projector_of_a_large_event_turns_through_every_name_once_and_starts_again(desk, monkeypatch):
    monkeypatch.setattr("tournaments.views.projector_and_print._NAMES_A_SCREEN", 4)
    event, names, turns = desk(9, format="swiss", automatic=True), [], [""]
    for _ in range(3):
        page = event.page(f"projector/{turns[-1]}")
        names += [seat.name for seat in page.context["seats"]]
        turns.append(page.text.split('data-next-page="')[1].partition('"')[0])

    assert names == [f"P{number}" for number in range(1, 10)]
    assert turns[1:] == ["?page=2", "?page=3", "?page=1"]


def test_the_projector_loads_only_the_entries_that_it_shows(desk, monkeypatch):
    monkeypatch.setattr("tournaments.views.projector_and_print._NAMES_A_SCREEN", 2)
    event, loaded = desk(16, format="swiss", automatic=True), set()

    def note(instance, **_):
        loaded.add(instance.name)

    post_init.connect(note, Entry)
    try:
        seats = event.page("projector/").context["seats"]
    finally:
        post_init.disconnect(note, Entry)

    assert loaded == {name for seat in seats for name in (seat.name, *seat.opponents)}
    assert len(loaded) <= 4
