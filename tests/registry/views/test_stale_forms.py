"""A form that was left open does not undo what somebody else saved meanwhile. Everyone here is fictional."""

import pytest

from registry.models import RecordEntry
from registry.services.profiles import create_profile, update_profile, withdraw_consent
from registry.services.submitting import edit_entry
from registry.services.verifying import change_title_level, link_opponent, verify
from tests.support.forms import form_with
from tests.support.registry import bout, consenting_person, verified_bouts, verified_title


@pytest.fixture
def odile(reviewer, player):
    return consenting_person(reviewer, "Odile Varga", player, gym="Quay Gym", country="HU")


@pytest.fixture(params=["the reviewer's", "the fighter's"])
def left_open(request, client, reviewer, player, odile):
    """Open a profile form, and return a function that saves it and the account that edits meanwhile."""
    is_reviewers = request.param == "the reviewer's"
    address = f"/admin/registry/profile/{odile.pk}/change/" if is_reviewers else "/my-card/profile/"
    client.force_login(reviewer if is_reviewers else player)
    values = form_with(client.get(address), "gym")
    return lambda **typed: client.post(address, values | typed), player if is_reviewers else reviewer


def test_two_edits_of_a_profile_both_hold(left_open, player, reviewer, odile):
    save, other = left_open
    update_profile(other, odile, gym="Hill Gym", country="AT", ring_names=["The Heron"])
    verify(reviewer, odile.changes.waiting())
    withdraw_consent(player, odile)
    assert save(weight_class="Flyweight").status_code == 302
    odile.refresh_from_db()
    assert (odile.gym, odile.country, odile.weight_class) == ("Hill Gym", "AT", "Flyweight")
    assert (odile.ring_names.get().name, odile.consent) == ("The Heron", "withdrawn")


def test_two_edits_of_one_field_show_a_conflict(left_open, reviewer, odile):
    save, other = left_open
    update_profile(other, odile, gym="Hill Gym")
    verify(reviewer, odile.changes.waiting())
    page = save(gym="Dock Gym")
    odile.refresh_from_db()
    assert ("Hill Gym" in page.text, form_with(page, "gym")["gym"], odile.gym) == (
        True,
        ["Dock Gym"],
        "Hill Gym",
    )


def test_a_bouts_form_keeps_an_opponent_linked_meanwhile_and_tells_namesakes_apart(reviewer, odile, client):
    [entry] = verified_bouts(reviewer, odile, wins=1)
    first, second = (create_profile(reviewer, "Tomas Brandt") for _ in range(2))
    address = f"/admin/registry/recordentry/{entry.pk}/change/"
    client.force_login(reviewer)
    values = form_with(client.get(address), "event")
    link_opponent(reviewer, entry, first)
    client.post(address, values | {"event": "Quay Night", "verify_now": "on"})
    entry = RecordEntry.objects.verified().get()
    assert (entry.event, entry.opponent) == ("Quay Night", first)

    address = f"/admin/registry/recordentry/{entry.pk}/change/"
    client.post(address, form_with(client.get(address), "event") | {"opponent": second.pk})
    assert RecordEntry.objects.verified().get().opponent == second


def test_a_titles_form_keeps_a_level_set_meanwhile(reviewer, odile, client):
    title = verified_title(reviewer, odile, "regional")
    address = f"/admin/registry/title/{title.pk}/change/"
    client.force_login(reviewer)
    values = form_with(client.get(address), "level")
    change_title_level(reviewer, title, "national")
    client.post(address, values | {"link": "https://example.org/belt"})
    title.refresh_from_db()
    assert (title.level, title.evidence.count()) == ("national", 1)


def test_an_edit_of_a_bout_that_was_corrected_meanwhile_keeps_what_was_typed(reviewer, player, odile, client):
    [entry] = verified_bouts(reviewer, odile, wins=1)
    address = f"/my-card/entry/{entry.pk}/edit/"
    client.force_login(player)
    values = form_with(client.get(address), "event")
    verify(reviewer, [edit_entry(reviewer, entry, bout(0, "draw"))])
    page = client.post(address, values | {"event": "Quay Night"})
    assert ("it is superseded" in page.text, "Quay Night" in page.text) == (True, True)
