"""A show's pages and API, as a promoter, a reviewer and an administrator use them."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from registry.models import AttestedBlock, Card, Organisation, ShowSheet
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.shows.reviewing import approve
from tests.support.browser import PHONE
from tests.support.forms import post_forms, values_of
from tests.support.news import told
from tests.support.photos import plain_photo
from tests.support.registry import bout, carded_fighter, consenting_person

RED = ["Ada Reyes", "Bram Holt", "Cleo Marsh", "Dov Farrow", "Eda Gault"]
RED += ["Finn Ossery", "Gia Tamblin", "Hugo Wexley", "Ines Corran", "Joss Pellam"]
BLUE = ["Kai Dunmore", "Lena Sorrel", "Milo Ashby", "Nia Brandt", "Otto Quill"]
BLUE += ["Pia Lund", "Rui Vasco", "Sol Imber", "Tess Yarrow", "Uri Zelnik"]


def submit_form(client, path, changes):
    """Send a page's form as a browser would, and follow it."""
    [form] = [each for each in post_forms(client.get(path).text) if not each.attributes.get("action")]
    return client.post(path, values_of(form) | changes, follow=True)


def test_results_are_typed_in_over_the_bill_and_a_slip_loses_no_typing(quay, show, client):
    quay.bill(show, "Al Roe,Bo Poe", "Cy Orr,Di Fay")
    client.force_login(quay.manager)
    path = f"/shows/{show.pk}/results/new/"

    longer = submit_form(client, path, {"form-0-method": "KO", "more": ""})
    assert len(LexborHTMLParser(longer.text).css("fieldset")) == 8
    first = {"form-0-winner": "blue", "form-0-method": "KO", "link": "example.org/results"}
    assert "The bout with Di Fay has no result" in submit_form(client, path, first).text
    preview = submit_form(client, path, {"form-1-winner": "draw"})
    submit_form(client, preview.request["PATH_INFO"], {"child:cy orr": "on", "send": ""})

    bouts = ShowSheet.objects.get(status="pending").bouts_with_corners()
    assert [(b.result, b.method, b.corners.all()[0].is_child) for b in bouts] == [
        ("loss", "ko", False),
        ("draw", "", True),
    ]


def test_a_preview_that_has_changed_is_not_sent(quay, show, client, reviewer):
    sheet = quay.draft(show, "Mara Quill,Bo Poe,Red")
    client.force_login(quay.manager)
    [form] = post_forms(client.get(f"/shows/drafts/{sheet.pk}/").text)
    carded_fighter(reviewer, "Mara Quill")

    reply = client.post(f"/shows/drafts/{sheet.pk}/", values_of(form) | {"send": ""}, follow=True)

    assert "Check it again" in reply.text
    assert ShowSheet.objects.get().status == "draft"


def test_an_unverified_promoters_show_is_its_own_secret_and_cannot_be_approved(quay, show, api, reviewer):
    sheet = quay.results(show, "Al Roe,Bo Poe,Red")
    quay.promoter.status = "pending"
    quay.promoter.save()

    assert [api(user).get("/api/v1/shows/").json()["count"] for user in (None, quay.manager)] == [0, 1]
    assert api().get(f"/shows/{show.pk}/").status_code == 404
    assert api(reviewer).post(f"/api/v1/show-sheets/{sheet.pk}/approve/").json()["code"] == "unverified"


def test_a_show_whose_results_counted_cannot_be_deleted(quay, show, api, reviewer):
    approve(reviewer, quay.results(show, "Al Roe,Bo Poe,Red"))

    assert api(quay.manager).delete(f"/api/v1/shows/{show.pk}/").json()["code"] == "has_results"


def test_a_program_sends_a_trusted_show_and_an_administrator_undoes_it(quay, api, administrator, mara):
    promoter, trust = api(quay.manager), f"/api/v1/promoters/{quay.promoter.pk}/trust/"
    api(administrator).put(trust, {"trusted": True}, format="json")
    details = {"name": "Quay Night 1", "date": "2021-03-04", "town": "Saltmouth", "discipline": "boxing"}
    show = promoter.post("/api/v1/shows/", details | {"promoter": quay.promoter.pk}, format="json").json()
    given = {"bouts": [{"red": "Mara Quill", "blue": "Bo Poe", "winner": "red"}], "link": "example.org/r"}
    sheet = promoter.post(f"/api/v1/shows/{show['id']}/sheets/", given, format="json").json()

    preview = promoter.post(f"/api/v1/show-sheets/{sheet['id']}/preview/").json()
    sent = promoter.post(f"/api/v1/show-sheets/{sheet['id']}/send/").json()

    assert (preview["bouts"][0]["red"]["profile"], preview["errors"]) == (mara.pk, [])
    assert (sent["status"], sent["by_trust"]) == ("published", True)
    assert api().get(f"/api/v1/shows/{show['id']}/").json()["bouts"][0]["result"] == "win"
    undo = {"trusted": False, "undo": True}
    assert api(administrator).put(trust, undo, format="json").status_code == 400
    assert api(administrator).get(trust).json() == {"trusted": True, "shows": 1}
    undone = api(administrator).put(trust, undo | {"reason": "Invented."}, format="json")
    assert undone.json() == {"trusted": False, "shows": 0}
    assert api().get(f"/api/v1/shows/{show['id']}/").json()["bouts"] == []


@pytest.mark.slow
def test_a_ten_bout_show_goes_from_its_sheet_to_upgraded_cards_on_phones(
    live_server, visit, quay, reviewer, player
):
    fighters = [consenting_person(reviewer, name, player if name == RED[0] else None) for name in RED]
    years = {"first_year": 2015, "last_year": 2020, "discipline": "boxing", "attested_by": "Harbour Gym"}
    verify(reviewer, [submit(reviewer, each, AttestedBlock(wins=9, **years)) for each in fighters])
    submit(player, fighters[0], bout(opponent_name=BLUE[0], year=2024, month=3, day=9))
    carded_fighter(reviewer, RED[1], gym="Hilltop Gym")
    rows = [f"{red};{blue};{red};TKO;2" for red, blue in zip(RED, BLUE, strict=True)]
    sheet = "\r\n".join(["Quay Night 7", "Red corner;Blue corner;Winner;Method;Round", *rows]).encode()

    phone = visit(live_server.url, "promoter", path="/shows/", viewport=PHONE)
    phone.get_by_role("link", name="Quay Nights").click()
    phone.get_by_role("link", name="List a show").click()
    for label, value in {"Name": "Quay Night 7", "Date": "2024-03-09", "Town or city": "Saltmouth"}.items():
        phone.get_by_label(label).fill(value)
    phone.get_by_label("Discipline").select_option("boxing")
    phone.get_by_role("button", name="List the show").click()
    phone.get_by_role("link", name="Send the results").click()
    for label, name, data in (
        ("Choose a file", "night.csv", sheet),
        ("Photo or PDF", "a.png", plain_photo()),
    ):
        phone.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    phone.get_by_role("button", name="Check the bouts").click()
    expect(phone.get_by_text("1 question below needs your answer")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    phone.get_by_label(f"{RED[1]} · 9–0–0").check()
    phone.get_by_role("button", name="Send 10 results").click()
    expect(phone.get_by_text("The results are with the reviewers")).to_be_visible()

    desk = visit(live_server.url, "reviewer", path="/admin/", viewport=PHONE)
    desk.get_by_role("link", name="Review shows").click()
    desk.get_by_role("link", name="Quay Night 7").click()
    expect(desk.get_by_text("will count once")).to_have_count(1)
    desk.get_by_role("button", name="Approve every bout").click()

    expect(desk.locator(".poster-bouts > li")).to_have_count(10)
    expect(desk.get_by_text("Prospect to Contender")).to_have_count(10)
    assert desk.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    cards = Card.objects.published().filter(profile__in=fighters).select_related("revision")
    assert [(card.tier, card.revision.record) for card in cards] == [("contender", "10–0–0")] * 10
    assert told(player, "Quay") == ["Your win over Kai Dunmore at Quay Night 7 is on your record."]


def test_a_new_promoter_is_led_to_send_results_and_their_reviewer_to_verify_them_first(
    client, quay, show, reviewer
):
    Organisation.objects.update(status="pending")
    desk, send = f"/organisations/{quay.promoter.pk}/manage/", reverse("registry:new_results", args=[show.pk])
    client.force_login(quay.manager)
    assert send in client.get(desk).text

    sheet = quay.results(show, "Al Roe,Bo Poe,Red")

    assert send not in client.get(desk).text
    client.force_login(reviewer)
    assert (
        f"/admin/registry/organisation/{quay.promoter.pk}/" in client.get(f"/shows/sheets/{sheet.pk}/").text
    )
