"""The "My card" pages, on which a person proves their career. Everyone here is fictional."""

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import User
from registry.models import Evidence, Profile, RecordEntry
from registry.services.profiles import create_profile
from registry.services.verifying import verify
from tests.registry.samples import PDF, picture
from tests.support import PASSWORD
from tests.support.browser import PHONE
from tests.support.registry import carded_crew, carded_fighter, verified_bouts, verified_title

BOUT = {"date": "2019", "result": "win", "discipline": "muay_thai", "bout_class": "pro", "kind": "contest"}


def upload(data, name="my passport.jpg"):
    return SimpleUploadedFile(name, data)


@pytest.fixture
def mara(reviewer, player, client):
    client.force_login(player)
    return carded_fighter(reviewer, owner=player)


@pytest.mark.slow
def test_from_sign_up_through_review_to_an_upgraded_card(live_server, visit, reviewer):
    phone = visit(live_server.url, viewport=PHONE)
    phone.goto("/")
    phone.get_by_role("navigation", name="Sections").get_by_role("link", name="My card").click()
    phone.get_by_role("link", name="Sign up to start").click()
    phone.get_by_label("Username").fill("fahsai")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.locator("main").get_by_role("button", name="Sign up").click()
    phone.get_by_label("Your name or ring name").fill("Fahsai Kiatwan")
    phone.get_by_role("button", name="Search").click()
    phone.get_by_role("link", name="Register").click()
    phone.get_by_label("Birth date").fill("1999-04-05")
    licence = {"name": "licence.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    phone.get_by_label("Photo or PDF").set_input_files(licence)
    phone.get_by_label("Publish a card").check()
    phone.get_by_role("button", name="Register").click()
    phone.get_by_role("link", name="Add a bout").first.click()
    phone.get_by_label("Discipline").select_option("muay_thai")
    for date, button in [
        ("2561", "Send and add another"),
        ("May 2019", "Send and add another"),
        ("3 June 2020", "Send for review"),
    ]:
        phone.get_by_label("Date").fill(date)
        phone.get_by_label("Result").select_option("win")
        phone.get_by_role("button", name=button).click()
        expect(phone.get_by_role("status")).to_contain_text("2018" if date == "2561" else date)
    expect(phone.get_by_text("would be 3–0–0, and your tier Prospect")).to_be_visible()

    desk = visit(live_server.url, "reviewer")
    desk.goto("/admin/")
    desk.get_by_role("link", name="Open the queue").click()
    desk.get_by_role("link", name="Fahsai Kiatwan").click()
    expect(desk.get_by_alt_text("Photo 1 of the evidence")).to_have_js_property("naturalWidth", 300)
    desk.get_by_role("button", name="all", exact=True).click()
    desk.get_by_role("button", name="Verify").click()
    expect(desk.get_by_text("Fahsai Kiatwan is now Prospect")).to_be_visible()

    phone.reload()
    expect(phone.locator(".my-cards")).to_contain_text("Prospect")
    expect(phone.get_by_text("You need 7 more verified bouts, or a verified regional title.")).to_be_visible()
    phone.get_by_role("link", name="Add a title").click()
    phone.get_by_label("Title").fill("Riverside Stadium flyweight")
    phone.get_by_label("Date").fill("2564")
    phone.get_by_label("Link").fill("example.org/results")
    phone.get_by_role("button", name="Send for review").click()
    expect(phone.get_by_role("status")).to_contain_text("waiting for review")

    desk.reload()
    desk.get_by_role("checkbox", name="Riverside Stadium flyweight, 2021").check()
    desk.get_by_label("Level").select_option("major_stadium")
    desk.get_by_role("button", name="Preview").click()
    expect(desk.get_by_role("region", name="Preview")).to_contain_text("Elite")
    desk.get_by_role("button", name="Verify").click()
    expect(desk.get_by_text("Fahsai Kiatwan is now Elite")).to_be_visible()

    phone.reload()
    expect(phone.locator(".my-cards")).to_contain_text("Elite")
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    phone.get_by_role("link", name="Notifications").click()
    expect(phone.get_by_text("upgraded from Prospect to Elite")).to_be_visible()
    phone.go_back()
    phone.get_by_role("link", name="Fight with it").click()
    expect(phone.locator("main")).to_contain_text("Fahsai Kiatwan")


@pytest.mark.parametrize(
    ("page", "given", "field", "message"),
    [
        ("entry", {"date": "3/4/2019"}, "date", "Write the month as a word"),
        ("entry", {"date": "30 February 2019"}, "date", "is not a date"),
        ("entry", {"result": ""}, "result", "needs its result"),
        ("entry", {"time": "2.75"}, "time", "minutes and seconds"),
        ("entry", {"link": "javascript:alert(1)"}, "link", "not a web address"),
        ("entry", {"file": b"<script>alert(1)</script>"}, "file", "cannot be read"),
        ("entry", {"file": picture()[:400]}, "file", "cannot be read"),
        ("entry", {"file": lambda: PDF + bytes(20 * 2**20)}, "file", "larger than 20 MB"),
        ("entry", {"file": lambda: picture((8000, 7501), "PNG", "1")}, "file", "60 megapixels"),
        ("block", {"first_year": 2010, "last_year": 2550}, "last_year", "before the first"),
        ("block", {"first_year": 98}, "first_year", "four digits"),
        ("block", {"wins": 0}, "wins", "from 1 to"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_explained_beside_its_field(client, mara, page, given, field, message):
    block = {"wins": 9, "losses": 0, "draws": 0, "first_year": 2001, "last_year": 2004, "attested_by": "Gym"}
    if file := given.get("file"):
        given = {"file": upload(file() if callable(file) else file)}
    response = client.post(f"/my-card/add/{page}/", BOUT | block | given)
    assert message in response.context["form"].errors[field][0]
    assert RecordEntry.objects.waiting().count() == mara.blocks.count() == 0


@pytest.mark.parametrize(
    ("data", "content_type"), [(PDF, "application/pdf"), (picture(), "image/jpeg")], ids=["pdf", "photo"]
)
def test_evidence_is_seen_only_by_its_owner_and_reviewers(
    client, mara, player, rival, reviewer, api, data, content_type
):
    client.post("/my-card/add/entry/", BOUT | {"file": upload(data, "../passport.html")})
    piece = Evidence.objects.get()
    assert "passport" not in piece.file.name
    address = f"/my-card/files/evidence/{piece.pk}/"
    for user, status in [(player, 200), (reviewer, 200), (rival, 404)]:
        client.force_login(user)
        for response in (client.get(address), api(user).get(f"/api/v1/evidence/{piece.pk}/")):
            assert response.status_code == status
            if status == 200:
                assert response["Content-Type"] == content_type
                assert b"Telltale" not in response.getvalue()
    client.logout()
    assert client.get(address).status_code == 302


def test_an_opponent_sees_the_shared_bout_from_their_side_but_not_its_evidence(
    client, mara, reviewer, rival, api
):
    ines = carded_fighter(reviewer, "Ines Roque", owner=rival)
    client.post("/my-card/add/entry/", BOUT | {"opponent_name": "Ines Roque", "link": "example.org/secret"})
    entry = RecordEntry.objects.waiting().get()
    client.force_login(rival)
    assert client.get(f"/my-card/entry/{entry.pk}/").status_code == 404
    verified_bouts(reviewer, ines, losses=1, opponent_name="Mara Quill", year=2019)
    shared = RecordEntry.objects.verified().get(opponent=mara)
    assert shared.evidence.count() == 1
    assert "secret" not in client.get(f"/my-card/entry/{shared.pk}/").text
    assert api(rival).get(f"/api/v1/record-entries/{shared.pk}/").json()["evidence"] == []
    client.force_login(mara.owner)
    assert client.get(f"/my-card/entry/{shared.pk}/edit/").context["form"]["result"].value() == "win"
    client.post(f"/my-card/entry/{shared.pk}/edit/", BOUT | {"method": "ko"})
    assert ("Method", "", "KO") in client.get(f"/my-card/entry/{shared.edits.get().pk}/").context["changes"]


def test_withdrawing_consent_deletes_the_photo(client, mara, reviewer, django_capture_on_commit_callbacks):
    client.post("/my-card/photo/", {"file": upload(picture())})
    verify(reviewer, mara.changes.all())
    name = Profile.objects.get().photo.name
    assert default_storage.exists(name)
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/my-card/consent/", {"consent": "withdrawn"})
    assert not default_storage.exists(name)
    assert "no photo is kept" in client.post("/my-card/photo/", {"file": upload(picture())}).text


def test_new_names_wait_for_review_while_the_rest_of_a_profile_is_edited(client, mara, reviewer):
    form = {
        "name": "Somebody Famous",
        "native_name": "ฟ้าใส",
        "country": "TH",
        "ring_names": "Quilly\r\n\r\nquilly",
    }
    client.post("/my-card/profile/", form)
    assert Profile.objects.values_list("name", "country").get() == ("Mara Quill", "TH")
    verify(reviewer, mara.changes.all())
    profile = Profile.objects.search("ฟ้าใส").get()
    assert (profile.name, profile.ring_names.count()) == ("Somebody Famous", 1)


def test_crew_claim_a_profile_and_become_a_corner_card(client, reviewer, rival):
    mara, crew = carded_fighter(reviewer, wins=10), create_profile(reviewer, "Old Stitch")
    client.force_login(rival)
    client.post(f"/my-card/this-is-me/{crew.pk}/", {"consents": "on", "birth_date": "1960-05-06"})
    assert "You say you are Old Stitch" in client.get("/my-card/").text
    verify(reviewer, crew.claims.all())
    client.post("/my-card/add/role/", {"role": "cutman"})
    assert list(client.get("/my-card/add/cornering/", {"name": "quill"}).context["found"]) == [mara]
    client.post("/my-card/add/cornering/", {"fighter": mara.pk})
    verify(reviewer, [crew.crew_applications.get(), crew.cornerings.get()])
    ((_, card),) = client.get("/my-card/").context["cards"]
    assert (card.name, card.role, card.tier) == ("Old Stitch", "cutman", "contender")


def test_the_page_escapes_what_was_typed_and_its_queries_do_not_grow(client, mara, reviewer):
    def load():
        with CaptureQueriesContext(connection) as captured:
            text = client.get("/my-card/").text
        return text, len(captured)

    _, few = load()
    opponent = carded_crew(reviewer, "<b>Bold</b>")
    verified_bouts(reviewer, mara, wins=8, opponent=opponent)
    verified_title(reviewer, mara, "regional")
    text, many = load()
    assert many == few
    assert "&lt;b&gt;Bold" in text
    assert "<b>Bold" not in text


def test_a_guest_keeps_their_account_before_they_register(client, api, db):
    guest = User.objects.create_user("guest-1")
    client.force_login(guest)

    assert api(guest).post("/api/v1/profiles/", {"name": "Mara Quill"}).json()["code"] == "guest"
    keep = "/account/keep/?next=/my-card/"
    assert keep in client.get("/my-card/register/", follow=True).text
    kept = client.post(keep, {"username": "mara", "password1": PASSWORD, "password2": PASSWORD})
    client.post("/my-card/register/", {"name": "Mara Quill", "birth_date": "1990-05-06"})

    assert (kept.url, Profile.objects.get().registrant) == ("/my-card/", guest)


def test_the_career_step_stops_asking_for_bouts_once_enough_are_waiting(client, player):
    client.force_login(player)
    client.post("/my-card/register/", {"name": "Mara Quill", "birth_date": "1990-05-06"})

    pages = [client.post("/my-card/add/entry/", BOUT, follow=True).text for _ in range(3)]

    assert ["enough for a card" in page for page in pages] == [False, False, True]


def test_a_bout_that_is_sent_again_after_back_is_pointed_out_and_can_be_withdrawn(client, mara):
    again = BOUT | {"opponent_name": "Ines Roque"}
    assert "may be the same bout" not in client.post("/my-card/add/entry/", again, follow=True).text

    page = client.post("/my-card/add/entry/", again | {"page_id": "after-back"}, follow=True)
    assert "may be the same bout as “Mara Quill v Ines Roque, 2019”" in page.text
    client.post(page.request["PATH_INFO"], {"withdraw": ""})

    assert RecordEntry.objects.waiting().count() == 1


def test_the_first_bout_is_offered_the_discipline_of_a_block_that_was_sent(client, player):
    client.force_login(player)
    client.post("/my-card/register/", {"name": "Mara Quill", "birth_date": "1990-05-06"})
    block = {"wins": 9, "losses": 0, "draws": 0, "first_year": 2010, "last_year": 2012, "attested_by": "Gym"}
    client.post("/my-card/add/block/", BOUT | block)

    assert client.get("/my-card/add/entry/").context["form"]["discipline"].value() == "muay_thai"
