import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from allauth.account.models import EmailAddress
from django.core.mail.backends import locmem
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.models import Notification
from accounts.news import mail
from accounts.news.inbox import mark_read
from accounts.news.outbox import announce
from accounts.services import mail_choices
from bouts.live import advancing
from bouts.models.table import CORRESPONDENCE_SECONDS
from bouts.services import play
from common.models import AuditEntry
from registry import notifications
from registry.models import Profile
from registry.services.rejecting import reject
from registry.services.submitting import submit
from tests.support.bouts import prompt_of, start_bout
from tests.support.events import Desk
from tests.support.registry import bout, consenting_person
from tests.support.services import free_port


@pytest.fixture(autouse=True)
def _site_sends_mail(settings, time_machine):
    settings.SENDS_MAIL = True
    time_machine.move_to(timezone.now())


def subscribe(user, *topics, verified=True):
    EmailAddress.objects.create(user=user, email=f"{user.username}@example.org", verified=verified)
    mail_choices.choose(user, dict.fromkeys(topics, True))


def card_news(*users):
    profile = Profile.objects.create(name="Mara Quill")
    announce(notifications.BOUTS_IMPORTED, profile, [user.pk for user in users])


def by_correspondence(*players):
    table = start_bout(*players, game="fisto", clock_seconds=CORRESPONDENCE_SECONDS)
    advancing.advance(table.pk)
    return table


def take_turn(table, user):
    while prompt := prompt_of(table, user):
        play.choose(user, table.pk, prompt["id"], prompt["default"])
        advancing.advance(table.pk)


def test_the_worker_mails_a_match_to_whoever_asked_with_a_link_that_stops_it(
    player, rival, worker, mailoutbox
):
    subscribe(player, "match")
    subscribe(rival, "turn", "card")

    event = Desk(rival, accounts=[player, rival], format="swiss", automatic=True)
    worker.settle()

    [message] = mailoutbox
    assert (message.to, message.subject) == (
        ["player@example.org"],
        "[Ringside] Test Open: Round 1 is at table 1.",
    )
    assert event.event.get_absolute_url() in message.body
    stop = re.search(r"without logging in: (\S+)", message.body)[1]
    assert message.extra_headers["List-Unsubscribe"] == f"<{stop}>"
    mail_program = Client(enforce_csrf_checks=True)
    assert "Stop the mail?" in mail_program.get(stop).text
    assert mail_program.post(stop[:-2] + "/").status_code == 404
    assert mail_choices.chosen_by(player) == {"match"}
    assert "Mail is stopped" in mail_program.post(stop, {"List-Unsubscribe": "One-Click"}).text
    assert (mail_choices.chosen_by(player), mail_choices.chosen_by(rival)) == (set(), {"turn", "card"})


def test_the_sweep_sends_what_a_lost_message_left_once_and_as_one_mail(player, reviewer, mailoutbox):
    profile = consenting_person(reviewer, "Mara Quill", player)
    subscribe(player, "card")
    card_news(player)
    reject(reviewer, [submit(reviewer, profile, bout(), [])], "<No> proof.\nBcc: other@example.org")
    assert mailoutbox == []

    tasks.mail_news()
    tasks.mail_news()

    [message] = mailoutbox
    assert message.subject.endswith("<No> proof. Bcc: other@example.org (and 1 more)")
    assert "<No> proof." in message.body
    assert "imported verified bouts" in message.body


@pytest.mark.parametrize("why", ["unconfirmed", "read", "turned off"])
def test_mail_that_is_not_wanted_by_the_time_it_would_go_is_dropped(player, mailoutbox, why):
    subscribe(player, "card", verified=why != "unconfirmed")
    card_news(player)
    if why == "read":
        mark_read(player, player.notifications.get().pk)
    mail_choices.choose(player, {"card": why != "turned off"})

    tasks.mail_news()

    assert (mailoutbox, player.notifications.get().mail_due_at) == ([], None)


def test_each_turn_is_mailed_but_a_quick_run_of_them_is_not(player, rival, mailoutbox, time_machine):
    def mails_after(**wait):
        time_machine.shift(timedelta(**wait))
        tasks.mail_news()
        return len(mailoutbox)

    subscribe(player, "turn")
    table = by_correspondence(player, rival)
    assert mails_after(seconds=1) == 1

    take_turn(table, player)
    take_turn(table, rival)
    assert mails_after(minutes=1) == 1
    take_turn(table, player)
    assert mails_after(minutes=10) == 1, "They have moved, so it is no longer their turn"

    take_turn(table, rival)
    assert mails_after(seconds=1) == 2
    assert mailoutbox[1].subject == f"[Ringside] It is your move in bout {table.pk}"


def test_mail_is_tried_again_while_the_server_is_down_and_given_up_in_the_end(
    player, settings, mailoutbox, time_machine
):
    subscribe(player, "card")
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    card_news(player)
    for _ in range(mail.MOST_ATTEMPTS):
        time_machine.move_to(player.notifications.get().mail_due_at)
        tasks.mail_news()
    assert player.notifications.get().mail_due_at is None

    card_news(player)
    tasks.mail_news()
    settings.EMAIL_BACKEND = working
    tasks.mail_news()
    assert mailoutbox == []
    time_machine.shift(mail.FIRST_RETRY)
    tasks.mail_news()
    assert len(mailoutbox) == 1


class RefusesPlayer(locmem.EmailBackend):
    def send_messages(self, messages):
        if messages[0].to == ["player@example.org"]:
            raise SMTPRecipientsRefused({})
        return super().send_messages(messages)


def test_a_refused_address_holds_up_nobody_elses_mail(player, rival, settings, mailoutbox):
    settings.EMAIL_BACKEND = f"{__name__}.RefusesPlayer"
    for user in (player, rival):
        subscribe(user, "card")
        card_news(user)

    tasks.mail_news()

    assert [message.to for message in mailoutbox] == [["rival@example.org"]]


def test_a_site_that_sends_no_mail_owes_none(player, settings):
    settings.SENDS_MAIL = False
    subscribe(player, "card")
    card_news(player)

    assert Notification.objects.get().mail_due_at is None


def test_the_page_and_the_api_hold_one_choice(player, client, api):
    program = api(player)
    client.force_login(player)
    assert "until you have a confirmed address" in client.get("/account/mail/").text
    client.post("/account/mail/", {"turn": "on", "card": "on"})
    subscribe(player)

    reply = program.patch("/api/v1/me/mail/", {"card": False, "match": True}).json()

    assert reply == {"turn": True, "match": True, "card": False, "address": "player@example.org"}
    assert program.patch("/api/v1/me/mail/", {"turns": True}).status_code == 400
    client.post("/account/mail/", {"csrfmiddlewaretoken": ""})
    assert mail_choices.chosen_by(player) == set()
    assert [entry.data for entry in AuditEntry.objects.filter(action="mail.chosen").order_by("pk")] == [
        {"turn": True, "card": True},
        {"card": False, "match": True},
        {"turn": False, "match": False},
    ]


def test_choosing_is_limited_on_the_page_and_in_the_api(player, client, api, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"mail_choices": (0, 0)}
    client.force_login(player)

    assert client.post("/account/mail/", {"turn": "on"}).status_code == 429
    assert api(player).patch("/api/v1/me/mail/", {"turn": True}).status_code == 429
    assert mail_choices.chosen_by(player) == set()
