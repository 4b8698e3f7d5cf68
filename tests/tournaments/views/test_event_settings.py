"""The page that creates an event or changes its settings."""

from unittest.mock import ANY

from playwright.sync_api import expect

from tournaments.models import Tournament


def test_a_starting_time_is_typed_and_shown_in_the_viewers_zone(live_server, visit, organiser):
    page = visit(live_server.url, "organiser")
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    page.goto("/events/new/")
    page.get_by_label("Name").fill("Monsoon Cup")
    page.get_by_label("Starts").fill("2099-07-01T10:15")
    page.get_by_role("button", name="Open sign-up").click()

    expect(page.locator("time")).to_contain_text("10:15")
    assert Tournament.objects.get().starts_at.isoformat() == "2099-07-01T04:45:00+00:00"
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Starts")).to_have_value("2099-07-01T10:15")


def test_saving_the_settings_page_unchanged_keeps_the_line_ups(desk, client, organiser):
    event = desk(start=False)
    event.do("join", deck="boxing")
    client.force_login(organiser)
    form = {"name": "Test Open", "rules": "striking", "purse": "60", "top_tier": "", "title_final": "false"}

    assert client.post(f"/events/{event.id}/settings/", form).status_code == 302
    assert event.entry("organiser").lineup


def test_settings_saved_from_an_old_page_keep_what_was_changed_meanwhile(live_server, visit, desk):
    event = desk(
        2,
        start=False,
        format="swiss",
        tiebreaks=["wins", "bouts"],
        starts_at="2099-07-01T04:45:00Z",
        rated=False,
    )
    page = visit(live_server.url, "organiser")
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    page.goto(f"/events/{event.id}/settings/")
    meanwhile = {"cap": 8, "starts_at": "2099-07-02T04:45:00Z", "clubs_apart": True, "automatic": True}
    before = event.client.patch(event.path, meanwhile).json()

    page.get_by_label("Name").fill("Late Show")
    page.get_by_role("button", name="Save").click()

    expect(page.locator("main")).to_contain_text("The settings are saved")
    assert event.client.get(event.path).json() == before | {"name": "Late Show", "version": ANY}


def test_a_setting_that_the_start_has_since_fixed_is_refused_and_not_ignored(desk):
    event = desk(2)

    assert "these are fixed: format" in event.press("settings", name="Test Open", format="swiss").text
