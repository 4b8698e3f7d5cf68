"""Adding guests, their names and private links, and their leaving and coming back."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient
from selectolax.lexbor import LexborHTMLParser

from operations.personal_data.deleting import delete_account
from tests.support import PASSWORD
from tests.tournaments.helpers import workbook
from tournaments.services import online


def test_an_organiser_can_say_how_a_guest_list_is_encoded(desk):
    event = desk(start=False)
    assert 'value="utf-8" selected' not in event.page("people/", event.organiser).text

    event.press(
        "guests", file=SimpleUploadedFile("guests.csv", "Ян".encode("cp1251")), encoding="windows-1251"
    )

    assert [entry["name"] for entry in event.read("entries")] == ["Ян"]


def test_a_guest_who_leaves_and_signs_up_again_is_the_same_guest(desk):
    event = desk(2, start=False, by_invitation=True)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"), before.user)
    assert event.client.get("/api/v1/tournaments/").json()["results"][0]["field_size"] == 1

    phone = Client()
    assert "You have left" in phone.post(before.link, follow=True).text
    phone.post(f"/events/{event.id}/join/")

    assert (event.entry("P1").status, event.entry("P1").link) == ("entered", before.link)


def test_a_guest_who_left_keeps_their_link_when_the_organiser_adds_them_again(desk):
    event = desk(2, start=False)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"), before.user)

    event.do("guests", text="P1")

    assert (event.entry("P1").status, event.entry("P1").link) == ("entered", before.link)


def test_a_guest_who_was_removed_comes_back_under_their_name_with_a_new_link(desk):
    event, other = desk(2, start=False), desk(start=False)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"))

    assert event.do("join", before.user)["name"] == other.do("join", before.user)["name"] == "P1"
    assert event.entry("P1").link not in (None, before.link)
    assert other.entry("P1").link is None


def test_a_guest_who_deletes_their_account_leaves_no_entry(desk):
    event = desk(2, start=False)

    delete_account(event.entry("P1").user)

    assert [entry["name"] for entry in event.read("entries")] == ["P2"]


def test_a_guests_link_lets_them_check_in_and_enter_until_it_is_renewed(desk):
    event = desk(2, start=False)
    event.do("open-check-in")
    link, phone = event.read("entries")[0]["link"], Client()
    program = APIClient(headers={"Authorization": f"Guest {link.split('/')[-2]}"})

    assert "That is me" in phone.get(link).text
    assert "_auth_user_id" not in phone.session
    assert "Check in now" in phone.post(link, follow=True).text
    phone.post(f"/events/{event.id}/entries/{event.entry('P1').pk}/check-in/")
    assert program.post(f"{event.path}join/", {"deck": "boxing"}).json()["checked_in"]

    event.do(event.about("P1", "renew-link"))
    assert phone.get(link).status_code == 404
    assert "Log in to enter" in phone.get(f"/events/{event.id}/").text
    assert program.get(event.path).status_code == 401


def test_the_link_opens_nothing_once_the_guest_has_kept_the_account(desk):
    event = desk(2, start=False)
    guest = event.entry("P1")
    link = guest.link
    guest.user.set_password("a password of their own")
    guest.user.save()

    assert Client().post(link).status_code == 404
    assert guest.user.shown_name == guest.user.username


def test_a_bout_calls_a_guest_by_their_name_until_they_keep_the_account(desk, player):
    event = desk(accounts=[player], mode="online", game="fisto", start=False)
    event.do("guests", text="สมชาย")
    event.do("start")
    online.advance(event.id)
    guest = event.entry("สมชาย").user
    bout, phone = guest.seats.get().bout, Client()
    phone.force_login(guest)

    def names():
        return {seat["name"] for seat in event.client.get(f"/api/v1/bouts/{bout.pk}/").json()["seats"]}

    assert names() == {"player", "สมชาย (guest)"}
    event.do(event.about("สมชาย", "rename"), name="player two")
    assert names() == {"player", "player two (guest)"}
    assert guest.username not in LexborHTMLParser(phone.get(bout.get_absolute_url()).text).body.text()
    phone.post(
        reverse("accounts:keep"), {"username": "somchai", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert names() == {"player", "somchai"}


def test_an_upload_adds_each_name_once_and_says_what_it_skipped(desk):
    event = desk(1, start=False)
    file = SimpleUploadedFile(
        "list.xlsx", workbook(["Name", "Club"], ["Zoë"], ["p1"], ["ZOE"], [None, "North"])
    )

    reply = event.client.post(f"{event.path}guests/", {"file": file}, format="multipart").json()

    assert [(entry["name"], entry["status"]) for entry in reply["added"]] == [("Zoë", "entered")]
    assert [row["line"] for row in reply["skipped"]] == [3, 4, 5]
