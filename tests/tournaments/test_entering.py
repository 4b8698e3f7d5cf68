"""Signing up, guests, check-in, seeding, and who may do what."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from openpyxl import Workbook
from rest_framework.test import APIClient
from selectolax.lexbor import LexborHTMLParser

from bouts.models import Rating
from common.errors import Refused
from tests.support import PASSWORD
from tournaments.api import request_serializers
from tournaments.services import actions, online
from tournaments.services.guest_list import read_guest_list

NAMES = ["Zoë Quill", "Ola Brandt", "Kit O'Neil"]


def statuses(event):
    return {entry["name"]: entry["status"] for entry in event.read("entries")}


def test_the_waiting_list_fills_places_in_order(desk, make_user):
    a, b, c, d = map(make_user, "abcd")
    event = desk(accounts=[a, b, c, d], cap=2, start=False)

    event.do(event.about("a", "drop"), a)

    assert statuses(event) == {"b": "entered", "c": "entered", "d": "waiting"}
    assert "a place came free" in c.notifications.get().text


def test_those_who_miss_check_in_give_way_and_can_enter_late(desk, make_user):
    a, b, c, d = map(make_user, "abcd")
    event = desk(accounts=[a, b, c, d], cap=2, start=False, format="round_robin")
    assert event.post(event.about("a", "check-in"), a).json()["code"] == "no_check_in"
    event.do("open-check-in")
    event.do(event.about("a", "check-in"), a)
    event.do(event.about("d", "check-in"))

    event.do("start")
    assert event.ready() == [("a", "d")]
    event.do(event.about("b", "admit"))
    assert len(event.read("matches")) == 3


def test_an_event_by_invitation_takes_only_those_invited(desk, player, rival):
    event = desk(by_invitation=True, start=False)
    event.do("invite", usernames=["Player"])

    assert event.post("join", rival).json()["code"] == "not_invited"
    assert statuses(event) == {"player": "invited"}
    assert event.do("join", player)["status"] == "entered"


def test_seeding_by_rating_at_random_and_by_hand(desk, player, rival):
    Rating.objects.create(user=player, game="trading", rating=1400)
    Rating.objects.create(user=rival, game="trading", rating=1700)
    event = desk(6, accounts=[player, rival], seeding="rating", start=False)
    by_rating = ["rival", "P1", "P2", "P3", "P4", "P5", "P6", "player"]
    assert list(statuses(event)) == by_rating

    event.client.patch(event.path, {"seeding": "random"})
    drawn = list(statuses(event))
    assert drawn != by_rating
    event.do(event.about(drawn[-1], "seed"), seed=2)
    event.do("start")
    assert list(statuses(event)) == [drawn[0], drawn[-1], *drawn[1:-1]]


@pytest.mark.parametrize(
    ("settings", "count", "reason"),
    [({}, 4097, "at most 4,096"), ({"format": "round_robin"}, 65, "at most 64")],
)
def test_a_field_over_the_limit_is_refused(desk, settings, count, reason):
    event = desk(mode="online", start=False, **settings)

    assert reason in event.post("bots", bot="random", count=count).json()["detail"]
    assert event.read("entries") == []


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"table_size": 4, "format": "swiss"}, "table_size"),
        ({"cut": 4}, "cut"),
        ({"groups": 2, "format": "swiss"}, "groups"),
        ({"best_of": 2}, "best_of"),
    ],
)
def test_settings_that_do_not_fit_name_their_field(api, player, settings, field):
    assert list(api(player).post("/api/v1/tournaments/", {"name": "X", **settings}).json()["fields"]) == [
        field
    ]


def test_new_terms_return_the_line_ups_and_the_start_fixes_the_format(desk, player):
    event = desk(1, start=False, rules="mma")
    event.do("join", player, deck="judo")
    event.client.patch(event.path, {"name": "Renamed"})
    assert event.entry("player").lineup

    assert event.client.patch(event.path, {"purse": 50}).json()["terms"]["rules"] == "mma"
    assert event.entry("player").lineup is None
    event.do("start")
    assert event.client.patch(event.path, {"format": "swiss"}).status_code == 409
    assert event.client.patch(event.path, {"purse": 60}).status_code == 409


def test_only_its_organisers_can_change_an_event(desk, api, player, administrator):
    event = desk(3, accounts=[player], format="swiss", automatic=True)
    entry, match = event.entry("P1").pk, event.match("P1", "P3")["id"]
    fields = {"usernames": ["player"], "username": "player", "bot": "random", "order": [], "tables": []}
    fields |= {"first": entry, "second": entry, "seed": 1, "name": "X", "winner": entry, "text": "X"}
    fields |= {"entry": entry, "club": "X"}
    routes = {
        "guests": request_serializers.Guests,
        **{name: action.serializer for name, action in actions.ON_EVENT.items()},
        **{f"entries/{entry}/{name}": action.serializer for name, action in actions.ON_ENTRY.items()},
        **{f"matches/{match}/{name}": action.serializer for name, action in actions.ON_MATCH.items()},
    }
    bodies = {
        route: {key: fields[key] for key in fields.keys() & form().fields} for route, form in routes.items()
    }
    version = event.event.version

    for client, status in [(api(), 401), (api(player), 403), (api(administrator), 403)]:
        assert {client.post(f"{event.path}{route}/", bodies[route]).status_code for route in routes} == {
            status
        }
        assert client.patch(event.path, {"name": "X"}).status_code == status
        assert client.get(f"{event.path}log/").status_code == status
        assert {entry["link"] for entry in client.get(f"{event.path}entries/").json()["results"]} == {None}
    pages = ["desk/", "people/", "links/", "settings/", "log/"]
    assert {event.page(page, player).status_code for page in pages} == {403}
    assert event.event.version == version

    event.do("appoint", username="player")
    assert event.post("timer", player).status_code == 200
    assert event.post("dismiss", player, username="organiser").json()["code"] == "owner"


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
    assert "Log in to sign up" in phone.get(f"/events/{event.id}/").text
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


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Zoë Quill\nOla Brandt\nKit O'Neil".encode(),
        " Zoë  Quill \r\n\r\nOla Brandt\r\nKit O'Neil\r\n".encode("utf-16"),
        "1. Zoë Quill\n2. Ola Brandt\n3) Kit O'Neil".encode(),
        "1\tZoë Quill\tz@example.org\n2\tOla Brandt\n3\tKit O'Neil\tk@example.org".encode(),
        "Club;NAME\nNorth;Zoë Quill\nSouth;Ola Brandt\n;Kit O'Neil".encode("cp1252"),
        "Surname,First name\nQuill,Zoë\nBrandt,Ola\nO'Neil,Kit".encode("utf-8-sig"),
        workbook(["Spring Open"], [], ["No.", "Player"], *enumerate(NAMES, 1), [None, "Total: 3"]),
    ],
    ids=["plain", "utf-16", "numbered", "no headings", "excel", "two columns", "xlsx"],
)
def test_a_guest_list_reads_the_same_however_it_was_saved(data):
    assert [row.name for row in read_guest_list(data).rows] == NAMES


def test_a_comma_inside_a_name_is_kept_and_an_unclear_column_is_not_guessed():
    assert [row.name for row in read_guest_list(b"Al King, Jr.\nBo\nCy").rows] == ["Al King, Jr.", "Bo", "Cy"]
    assert "Line 2 has more than one column" in read_guest_list(b"Name\nAl;North\nBo;South").warnings[0]
    with pytest.raises(Refused, match="which column"):
        read_guest_list(b"Zoe,North\nOla,South")


@pytest.mark.parametrize(
    ("data", "names"),
    [
        (b"Al\nBo\nFighter\nCy", ["Al", "Bo", "Fighter", "Cy"]),
        (b"Spring Open\nPlayers\nAl\nBo", ["Al", "Bo"]),
        (b"Players\nName,Club\nAl,North\nBo,South", ["Al", "Bo"]),
        (b"Al <al@example.org>,\nBo (bo@example.org)\nCy (North)", ["Al", "Bo", "Cy (North)"]),
    ],
)
def test_names_are_told_from_titles_headings_and_mail_addresses(data, names):
    assert [row.name for row in read_guest_list(data).rows] == names


def test_an_upload_adds_each_name_once_and_says_what_it_skipped(desk):
    event = desk(1, start=False)
    file = SimpleUploadedFile(
        "list.xlsx", workbook(["Name", "Club"], ["Zoë"], ["p1"], ["ZOE"], [None, "North"])
    )

    reply = event.client.post(f"{event.path}guests/", {"file": file}, format="multipart").json()

    assert [(entry["name"], entry["status"]) for entry in reply["added"]] == [("Zoë", "entered")]
    assert [row["line"] for row in reply["skipped"]] == [3, 4, 5]


def test_a_guest_added_at_the_door_is_checked_in_and_the_desk_can_check_in_the_rest(desk, organiser):
    event = desk(2, start=False, cap=3)
    event.do("open-check-in")
    event.do("guests", text="Walk In")

    assert "Still to come: P1, P2." in event.page("desk/", organiser).text
    event.do("check-in-all")
    assert event.read("log")[0]["text"] == "Checked in P1, P2"
    event.do("start")
    assert set(statuses(event).values()) == {"entered"}


def test_somebody_removed_is_told_and_somebody_who_leaves_is_not(desk, player, rival):
    event = desk(accounts=[player, rival], start=False)

    event.do(event.about("player", "drop"))
    event.do(event.about("rival", "drop"), rival)

    assert player.notifications.get().text == "Test Open: the organiser has taken you out of it."
    assert not rival.notifications.exists()
