"""A gym's whole way from signing up to printed cards, on phones."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from registry.models import Card
from tests.support import PASSWORD
from tests.support.browser import PHONE
from tests.support.children import born_ago
from tests.support.photos import plain_photo

FIRST, LAST = ("Ada", "Bram", "Cleo", "Dev", "Esme"), ("Flint", "Gorse", "Hollin", "Marl", "Rook")
NAMES = [" ".join(name) for name in product(FIRST, LAST)]
CHILD, COACH, BY_PHONE = NAMES[0], NAMES[1], NAMES[2:4]


def attached(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def roster():
    rows = {name: f"{name},1995-06-07,{number + 3},1," for number, name in enumerate(NAMES)}
    rows[CHILD], rows[COACH] = f"{CHILD},{born_ago(14)},3,1,", f"{COACH},1970-01-02,,,Head coach"
    return "\n".join(["Name,Date of birth,Wins,Losses,Role", *rows.values(), ""]).encode()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_from_sign_up_through_a_roster_consent_and_one_review_to_25_printed_cards(
    live_server, visit, reviewer
):
    coach = visit(live_server.url, path="/fighters/", viewport=PHONE)
    coach.get_by_role("link", name="Gyms", exact=True).click()
    coach.get_by_role("link", name="Register a gym").click()
    coach.locator("main").get_by_role("link", name=re.compile("sign up", re.IGNORECASE)).click()
    coach.get_by_label("Username").fill("harbour")
    coach.get_by_label("Password").fill(PASSWORD)
    coach.locator("main").get_by_role("button", name="Sign up").click()
    coach.get_by_label("Name", exact=True).fill("Harbour Gym")
    coach.get_by_label("Website").fill("harbour.example.org")
    coach.get_by_role("button", name="Register").click()

    coach.get_by_role("link", name="From a spreadsheet").click()
    coach.get_by_label("Spreadsheet").set_input_files(attached("squad.csv", roster()))
    coach.get_by_label("Photos").set_input_files(
        [attached(f"{name}.png", plain_photo()) for name in BY_PHONE]
    )
    coach.get_by_role("button", name="Preview").click()
    coach.get_by_label("what is its discipline").select_option("boxing")
    coach.get_by_label("Amateur", exact=True).check()
    coach.get_by_label("In which year").select_option("2020")
    coach.get_by_role("button", name="Use these answers").click()
    expect(coach.locator(".planned img")).to_have_count(2)
    assert fits(coach)
    coach.get_by_role("button", name="Add 25 people").click()

    coach.get_by_role("link", name="Collect consent").click()
    phone = visit(live_server.url, viewport=PHONE)
    for name in (CHILD, *BY_PHONE):
        code = coach.locator(".person-code", has_text=name)
        code.locator("summary").click()
        expect(code.locator("svg")).to_be_visible()
        phone.goto(re.search(r"/consent/.+", code.get_by_role("button").get_attribute("data-copy"))[0])
        if name == CHILD:
            phone.get_by_label("Guardian's full name").fill("Gail Flint")
            phone.get_by_label("Guardian's phone number").fill("555 0100")
        phone.get_by_label("and I agree").check()
        assert fits(phone)
        phone.get_by_role("button", name="Give my consent").click()
        expect(phone.get_by_role("heading", name="Keep this page")).to_be_visible()
    coach.reload()
    expect(coach.locator("[name=people]")).to_have_count(22)
    coach.get_by_role("button", name="Tick all").click()
    coach.get_by_label("signed forms").set_input_files(attached("signed.pdf", b"%PDF-1.4"))
    coach.get_by_role("button", name="Send the signed forms").click()
    expect(coach.get_by_text("has been asked, and has answered")).to_be_visible()

    desk = visit(live_server.url, "reviewer", path="/admin/", viewport=PHONE)
    desk.get_by_role("link", name="Review them").click()
    desk.get_by_role("link", name="Harbour Gym").click()
    assert fits(desk)
    # A guardian's word by phone is flagged for checking, so the child alone starts unticked.
    expect(desk.locator("[name=item]:checked")).to_have_count(24)
    desk.get_by_role("button", name="Tick all").click()
    desk.get_by_role("button", name="Verify").click()
    expect(desk.get_by_text("People confirmed: 25. With a card: 25.")).to_be_visible()
    assert Card.objects.published().exclude(profile=None).count() == 25

    coach.get_by_role("link", name="Harbour Gym").click()
    expect(coach.locator(".lines .chip", has_text="Has a card")).to_have_count(25)
    assert fits(coach)
    coach.get_by_role("link", name="Choose cards to print").click()
    assert fits(coach)
    # A headless browser saves a PDF where another would show it.
    with coach.expect_download(timeout=120_000) as download:
        coach.get_by_role("button", name="Make the PDF").click()
    pdf = download.value.path().read_bytes()
    assert re.search(rb"/Count (\d+)", pdf)[1] == b"6"
    assert pdf.count(b"/Subtype /Image") == 50
