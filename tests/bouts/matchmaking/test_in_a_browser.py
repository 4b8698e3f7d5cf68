"""The queue, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from bouts.models import Bout
from tests.operations.test_accessibility import faults_on
from tests.support.browser import PHONE

pytestmark = pytest.mark.slow


def test_a_waiting_page_is_pushed_its_bout_and_a_closed_one_gets_none(
    front_server, visit, make_user, monkeypatch
):
    # No page asks by itself, and the stream never checks, so only an announcement can start the bout.
    monkeypatch.setattr("bouts.matchmaking.pages.CHECK_IN_SECONDS", 3600)
    monkeypatch.setattr("common.push.hub.TICK_SECONDS", 3600)

    def queue_as(name):
        page = visit(front_server.url, make_user(name).username, path="/play/", viewport=PHONE)
        page.get_by_role("button", name="Play now").first.click()
        return page

    gone = queue_as("gone")
    expect(gone.get_by_role("heading", name="Finding an opponent")).to_be_visible()
    assert list(faults_on(gone)) == []
    gone.close()
    ada = queue_as("ada")
    expect(ada.get_by_role("button", name="Fight a bot instead")).to_be_visible()
    ivo = queue_as("ivo")

    for page in (ada, ivo):
        expect(page).to_have_url(re.compile(r"/bouts/\d+/$"))
    assert [seat.user.username for seat in Bout.objects.get().seats.all()] == ["ada", "ivo"]
