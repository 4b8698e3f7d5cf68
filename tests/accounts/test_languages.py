import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone, translation
from playwright.sync_api import expect

from accounts.models import Notification, User
from accounts.news import mail
from accounts.news.outbox import announce
from accounts.services import languages, mail_choices
from common.background import run_aside
from common.front.limits import BodyLimit, TooLarge
from operations.personal_data.deleting import delete_account
from registry import notifications
from registry.models import Profile
from tests.support import PASSWORD
from tests.support.bouts import start_bout
from tests.support.browser import PHONE
from tests.support.registry import carded_fighter

THAI = {"Accept-Language": "th-TH,th;q=0.9,en;q=0.8"}


def language_of(reply):
    [declared] = re.findall(r'<html lang="([\w-]+)"', reply.text)
    assert ("ข้ามไปที่เนื้อหา" in reply.text) == (declared == "th")
    return declared


def has_thai(text):
    return bool(re.search("[ก-๙]", text))


@pytest.mark.parametrize(
    ("asked", "given"),
    [("th-TH", "th"), ("de, th;q=0.5", "th"), ("en-US,th;q=0.5", "en-gb"), ("de", "en-gb"), (";;=", "en-gb")],
)
def test_a_page_is_in_the_browsers_language_and_tells_caches_so(client, db, asked, given):
    reply = client.get("/accounts/login/", headers={"Accept-Language": asked})

    assert language_of(reply) == reply["Content-Language"] == given
    assert {"Accept-Language", "Cookie"} <= set(reply["Vary"].split(", "))
    assert translation.get_language() == "en-gb"


def test_a_visitors_choice_beats_the_browsers_until_it_is_taken_back(client, db):
    client.post("/language/", {"language": "en-gb"})
    assert language_of(client.get("/nowhere/", headers=THAI)) == "en-gb"

    client.post("/language/", {"language": ""})
    assert language_of(client.get("/nowhere/", headers=THAI)) == "th"


def test_a_language_that_the_site_lacks_is_refused(client, player, api):
    assert client.post("/language/", {"language": "xx"}).status_code == 400
    assert list(api(player).patch("/api/v1/me/language/", {"language": "xx"}).json()["fields"]) == [
        "language"
    ]


def test_an_accounts_choice_reaches_its_other_browsers_but_not_the_admin(client, administrator, api):
    client.force_login(administrator)

    assert api(administrator).patch("/api/v1/me/language/", {"language": "th"}).json() == {"language": "th"}

    assert language_of(client.get("/account/")) == "th"
    assert client.cookies["django_language"].value == "th"
    assert not has_thai(client.get("/admin/").text)


def test_a_chosen_language_that_the_site_has_dropped_counts_as_no_choice(client, make_user):
    user = make_user("player", language="fr", browser_language="th")
    assert user.reading_language == "th"

    client.force_login(user)
    assert language_of(client.get("/account/")) == "en-gb"


def test_the_api_answers_the_same_in_either_language(player, rival, reviewer, api):
    bout, fighter = start_bout(player, rival), carded_fighter(reviewer, "Mara Quill")
    languages.choose(player, "th")
    english, thai = api(player), api(player)
    thai.cookies["django_language"] = "th"

    for path in (
        "cards/",
        f"fighters/{fighter.pk}/",
        f"bouts/{bout.pk}/events/",
        "decks/0/",
        "cards/?tier=x",
    ):
        assert thai.get(f"/api/v1/{path}", headers=THAI).json() == english.get(f"/api/v1/{path}").json()


def test_each_reader_is_mailed_the_same_news_in_their_own_language(make_user, settings, mailoutbox):
    settings.SENDS_MAIL = True
    readers = [make_user("chose", language="th"), make_user("browses"), make_user("english")]
    Client(headers=THAI).post("/accounts/login/", {"login": "browses", "password": PASSWORD})
    for user in readers:
        EmailAddress.objects.create(user=user, email=f"{user.username}@example.org", verified=True)
        mail_choices.choose(user, {"card": True})

    with translation.override("th"):
        profile = Profile.objects.create(name="Mara Quill")
        announce(notifications.BOUTS_IMPORTED, profile, [user.pk for user in readers])
        mail.send_due()

    assert {each.to[0]: (has_thai(each.subject), has_thai(each.body)) for each in mailoutbox} == {
        "chose@example.org": (True, True),
        "browses@example.org": (True, True),
        "english@example.org": (False, False),
    }


def test_a_reset_link_comes_in_the_accounts_language_whoever_asks(client, make_user, mailoutbox):
    make_user("player", email="player@example.org", language="th")

    client.post("/accounts/password/reset/", {"email": "player@example.org"})

    [sent] = mailoutbox
    assert "ขอตั้งรหัสผ่านใหม่" in sent.body
    assert "receiving" not in sent.body


def test_what_django_itself_says_is_in_thai(client, player):
    refused = client.post("/accounts/signup/", {"username": "somchai", "password1": "abc123"}, headers=THAI)
    assert all(map(has_thai, refused.context["form"].errors["password1"]))

    then = timezone.now() - timedelta(days=3, minutes=1)
    Notification.objects.create(user=player, stored_text="Old news.", created_at=then)
    client.force_login(player)
    assert ">3\N{NO-BREAK SPACE}วันที่แล้ว<" in client.get("/notifications/", headers=THAI).text


def test_a_body_that_the_front_refused_is_explained_in_the_readers_language():
    with pytest.raises(TooLarge) as refusal:
        BodyLimit("POST", "/language/").check(10**9)

    with translation.override("th"):
        assert "ขนาดใหญ่เกินไป" in refusal.value.detail


@pytest.mark.slow
def test_work_done_aside_is_done_in_the_callers_language():
    with translation.override("th"):
        assert run_aside(translation.gettext, "Log in") == "เข้าสู่ระบบ"
    assert run_aside(translation.gettext, "Log in") == "Log in"


def test_spectators_who_share_a_stream_are_each_pushed_their_own_language(listen, player, rival):
    bout = start_bout(player, rival, game="fightcard")
    streams = [listen(f"/bouts/{bout.pk}/stream/", headers) for headers in (THAI, {})]
    for stream in streams:
        stream.next(lambda message: message.name == "table")

    bout.save_change(failures=1)

    pushed = [stream.next(lambda message: message.name == "table") for stream in streams]
    assert [has_thai(message.data) for message in pushed] == [True, False]


@pytest.mark.slow
def test_one_press_changes_the_language_of_the_page(visit, front_server):
    page = visit(front_server.url, path="/accounts/login/", viewport=PHONE)

    page.get_by_role("banner").get_by_role("link", name="ไทย").click()
    expect(page.get_by_role("heading", name="เข้าสู่ระบบ")).to_be_visible()

    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_the_names_that_the_site_gives_to_guests_and_deleted_accounts_are_translated(player):
    guest = User.objects.create_user("guest-1", guest_name="Ada")
    delete_account(player)
    player.refresh_from_db()

    with translation.override("th"):
        assert (guest.shown_name, player.shown_name) == ("Ada (ผู้เยี่ยมชม)", f"ผู้เล่นที่ลบบัญชีแล้ว {player.pk}")
    assert player.username == player.shown_name == f"Deleted player {player.pk}"
