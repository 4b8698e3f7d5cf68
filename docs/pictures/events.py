"""The guides for organisers."""

import re

from playwright.sync_api import expect

from docs.pictures.browsing import LogIn, press, take

# Everybody here is fictional.
GUESTS = "Hollis Varga\nMarit Oyelaran\nCaspian Thorne\nLiesl Amadi\nTeodor Finch\nZainab Kerrigan"


def run_an_event(log_in: LogIn) -> None:
    page = log_in("organiser")
    press(page, "Events")
    press(page, "Organise one")
    page.get_by_label("Name", exact=True).fill("Larkfield Open")
    page.get_by_label("Played", exact=True).select_option(label="In person")
    page.get_by_label("Format", exact=True).select_option(label="Swiss")
    press(page, "Open sign-up")
    press(page, "People")
    page.get_by_label("Names, one a line").fill(GUESTS)
    press(page, "Add guests")
    press(page, "Desk")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Start the event")
    press(page, "Publish the round")
    press(page, "Start timer")
    page.get_by_role("button", name=re.compile("wins")).first.click()
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    take(page, "desk", 680)
    press(page, "Take back the round")
    press(page, "Leave it as it is")


def put_an_event_right(log_in: LogIn) -> None:
    page = log_in("organiser")
    press(page, "Events")
    press(page, "Finished")
    page.get_by_role("link", name="Harbour Cup").first.click()
    press(page, "Bracket")
    page.locator("a.tie").first.click()
    winner = page.locator("main .lead").inner_text()
    outcomes = page.locator("label:has([name=outcome]:not([value='']))")
    outcomes.filter(has_not_text=winner.split()[0]).first.click()
    press(page, "Preview the correction")
    expect(page.get_by_role("button", name="Go ahead")).to_be_visible()
    button = page.get_by_role("button", name="Go ahead").bounding_box()
    assert button
    take(page, "preview-of-a-ruling", int(button["y"] + page.evaluate("scrollY")) + 30)
    press(page, "Leave it as it is")

    press(page, "Events")
    page.get_by_role("link", name="Friday Fight Night").first.click()
    press(page, "People")
    press(page, "Drop")
    press(page, "Go ahead")
    press(page, "Reinstate")


def run_a_league(log_in: LogIn) -> None:
    page = log_in("organiser")
    for label in ("Events", "Leagues", "Lantern Street League"):
        press(page, label)
    expect(page.get_by_role("heading", name="The table")).to_be_visible()
    take(page, "league", 900)
    press(page, "Add people")
    page.get_by_role("checkbox").first.check()
    press(page, "Enter those ticked")
