"""Follows the guides in Chromium, by the labels that they name, and takes their pictures again.

It changes the site, so give it a new demo each time:

    RINGSIDE_HOME=$(mktemp -d) .venv/bin/ringside serve --demo
    .venv/bin/python docs/take_pictures.py http://127.0.0.1:8000 PASSWORD
"""

import argparse
import io
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

IMAGES = Path(__file__).parent / "images"
WIDTH = 1100
# Everybody here is fictional.
FIGHTER = "Wren Ashdown"
RECORD = """Date,Opponent,Result,Method
4 May 2021,Sunniva Marlowe,Win,KO
18 September 2021,Odile Fenwick,Loss,Decision
07/03/2022,Perpetua Lund,Win,TKO
"""
GUESTS = "Hollis Varga\nMarit Oyelaran\nCaspian Thorne\nLiesl Amadi\nTeodor Finch\nZainab Kerrigan"

LogIn = Callable[[str | None], Page]


def press(within: Page | Locator, label: str) -> None:
    """Press the first button or link that has exactly this label."""
    button = within.get_by_role("button", name=label, exact=True)
    button.or_(within.get_by_role("link", name=label, exact=True)).first.click()


def take(page: Page, name: str, height: int) -> None:
    """Save the top of the page's own content, without the site's header."""
    page.wait_for_load_state("load")
    page.evaluate("scrollTo(0, 0); document.fonts.ready")
    box = page.locator("main").bounding_box()
    assert box
    page.set_viewport_size({"width": WIDTH, "height": int(box["y"]) + height})
    strip = page.screenshot(clip={"x": 0, "y": box["y"], "width": WIDTH, "height": height})
    Image.open(io.BytesIO(strip)).save(IMAGES / f"{name}.webp", quality=65, method=6)


def get_a_card(log_in: LogIn) -> None:
    page = log_in(None)
    press(page, "My card")
    press(page, "Sign up to start")
    page.locator("[name=username]").fill("wren")
    for field in page.locator("[type=password]").all():
        field.fill("a fictional pass phrase")
    press(page.locator("main"), "Sign up")
    page.get_by_label("Your name or ring name").fill(FIGHTER)
    press(page, "Search")
    press(page, "Register")
    page.locator("[name=name]").fill(FIGHTER)
    page.get_by_label("Birth date").fill("1996-02-14")
    page.get_by_label("How can a reviewer tell that this is you?").fill("Ask my coach at Larkfield Gym.")
    page.get_by_label("Publish a card with my name").check()
    press(page, "Register")
    press(page, "Add a bout")
    page.locator("[name=opponent_name]").fill("Isaura Penhale")
    page.locator("[name=date]").fill("9 March 2019")
    page.locator("[name=result]").select_option("win")
    page.locator("[name=discipline]").select_option("boxing")
    press(page, "Send for review")
    expect(page.get_by_role("heading", name="What your card needs")).to_be_visible()
    take(page, "my-card", 700)

    press(page, "Import a table")
    page.get_by_label("Or paste a table").fill(RECORD)
    page.get_by_label("Discipline").select_option("boxing")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Your call")).to_be_visible()
    take(page, "import-preview", 790)
    page.get_by_label("Day first").check()
    press(page, "Use these answers")
    press(page, "Import 3 bouts")
    press(page, "Go to your card")


def ask_a_guardian(log_in: LogIn) -> None:
    page = log_in("rival")
    page.goto("/my-card/register/")
    page.locator("[name=name]").fill("Robin Ashdown")
    page.get_by_label("Birth date").fill(f"{datetime.now(UTC).year - 12}-01-01")
    press(page, "Register")
    press(page, "Ask them")
    guardian = log_in(None)
    guardian.goto(urlsplit(page.locator(".secret-address").inner_text()).path)
    expect(guardian.get_by_role("button", name="Give my consent")).to_be_visible()
    take(guardian, "guardian", 760)


def run_a_gym(log_in: LogIn) -> None:
    page = log_in("coach")
    press(page, "Fighters")
    press(page, "Gyms")
    press(page, "Lantern Street Boxing Club")
    expect(page.get_by_role("link", name="Choose cards to print")).to_be_visible()
    take(page, "roster", 760)
    press(page, "Collect consent")
    press(page, "Print the forms")


def review(log_in: LogIn) -> None:
    page = log_in("reviewer")
    press(page, "Review")
    press(page, "Open the queue")
    press(page, FIGHTER)
    press(page, "Take into my queue")
    press(page, "those without a warning")
    press(page, "Preview")
    expect(page.get_by_text("Preview: nothing has changed yet")).to_be_visible()
    take(page, "dossier", 760)
    press(page, "Verify")
    page.get_by_label("Submissions").get_by_role("link", name="Verified").click()
    expect(page.get_by_role("button", name="Revoke")).to_be_visible()
    take(page, "verified", 680)
    page.locator("[name=item]").last.check()
    page.get_by_label("Reason").fill("The promoter has no record of it.")
    press(page, "Revoke")
    page.goto("/admin/")
    press(page, "Look for doubles")


def moderate(log_in: LogIn) -> None:
    page = log_in("reviewer")
    press(page, "Review")
    press(page, "Reports")
    press(page, "Gazelle is a coward")
    page.get_by_label("Reason, which they will read").fill("A deck's name is not for taunting people.")
    take(page, "moderating", 640)
    press(page, "Rename")
    press(page, "Undo")


def fight(page: Page, exchanges: int) -> None:
    """Play this many exchanges of a bout's first round, and pick an attack for the next."""
    for exchange in range(1, exchanges + 2):
        form = page.locator(f"form[data-prompt=r1-e{exchange}]")
        form.locator(".face:has([name=attack]:enabled), .basic:has([name=attack])").first.click()
        if exchange <= exchanges:
            press(form, "Lock in")


def show_the_site(log_in: LogIn) -> None:
    """Take the README's picture: the front page, beside a bout on a phone."""
    front, phone = log_in(None), log_in(None)
    front.set_viewport_size({"width": 1280, "height": 844})
    phone.set_viewport_size({"width": 390, "height": 844})
    press(phone, "Fight now")
    fight(phone, exchanges=2)
    both = Image.new("RGB", (1680, 844), "#33333d")
    for page, left in ((front, 0), (phone, 1290)):
        both.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    both.save(IMAGES / "ringside.webp", quality=80, method=6)


def play(log_in: LogIn) -> None:
    page = log_in(None)
    press(page, "Fight now")
    fight(page, exchanges=2)
    take(page, "table", 800)
    press(page, "More")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Throw in the towel")
    expect(page.get_by_role("link", name="Keep this account")).to_be_visible()
    press(page, "Replay")

    host = log_in("player")
    press(host, "Play")
    press(host, "New bout")
    host.get_by_text("A friend", exact=True).click()
    take(host, "new-bout", 760)
    press(host, "Ring the bell")
    friend = log_in("rival")
    friend.goto(host.get_by_label("Send this link").input_value())
    press(friend, "Take the seat")
    expect(friend.get_by_role("button", name="Call the bout off")).to_be_visible()


def play_alone(log_in: LogIn) -> None:
    page = log_in("player")
    press(page, "Play")
    page.locator("main").get_by_role("link", name="Campaign").click()
    expect(page.get_by_role("heading", name="The road to the title")).to_be_visible()
    take(page, "campaign", 760)
    press(page, "Daily bout")
    press(page, "Take your one try")
    expect(page.get_by_role("button", name="Lock in")).to_be_visible()


def build_a_deck(log_in: LogIn) -> None:
    page = log_in("player")
    press(page, "Decks")
    press(page, "Muay Thai")
    press(page, "Edit")
    press(page.get_by_label("Your deck", exact=True), "Remove Teep")
    expect(page.get_by_role("button", name="Complete this deck for me")).to_be_visible()
    page.wait_for_load_state("networkidle")
    take(page, "builder", 760)
    press(page, "Complete this deck for me")
    expect(page.get_by_role("link", name="Fight", exact=True)).to_be_visible()
    press(page, "Done")
    press(page, "Publish")
    press(page, "Lab")
    page.get_by_label("Bouts").select_option(index=0)
    press(page, "Run in the lab")
    expect(page.get_by_role("heading", name="What to try")).to_be_visible(timeout=300_000)
    take(page, "lab-report", 730)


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
    page.get_by_role("link", name="Harbour Cup").first.click()
    press(page, "Bracket")
    page.locator("a.tie").first.click()
    winner = page.locator("main .lead").inner_text()
    outcomes = page.locator("label:has([name=outcome][required])")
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


def look_after_an_account(log_in: LogIn) -> None:
    page = log_in("player")
    press(page.get_by_role("banner"), "player")
    expect(page.get_by_role("heading", name="Your data")).to_be_visible()
    take(page, "account", 920)
    with page.expect_download():
        press(page, "Download")
    press(page, "Your tokens")
    page.get_by_label("Name for a new token").fill("Sparring bot")
    press(page, "Create token")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()
    press(page, "Your account")
    press(page, "Delete…")
    press(page, "Keep it")


def write_a_bot(log_in: LogIn) -> None:
    page = log_in("sparring_bot")
    page.goto("/account/tokens/")
    page.get_by_label("Name for a new token").fill("My first bot")
    page.get_by_label("Play bouts").check()
    press(page, "Create token")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()
    page.goto("/account/tokens/")
    take(page, "bot-account", 960)


def promote_a_show(log_in: LogIn) -> None:
    page = log_in("organiser")
    for label in ("Fighters", "Shows", "Saltmouth Fight Nights", "List a show"):
        press(page, label)
    page.get_by_label("Name").fill("Slack Water")
    page.get_by_label("Date").fill("2025-03-08")
    press(page, "List the show")
    press(page, "Send the results")
    page.get_by_label("Or paste a table").fill("Red,Blue,Winner\nIsolde Farthing,Nerys Coldwell,Red")
    page.get_by_label("Link").fill("example.org/fictional-results")
    press(page, "Check the bouts")
    press(page, "Send 1 result")
    desk = log_in("reviewer")
    for label in ("Review", "Review shows", "Slack Water", "Approve every bout", "All shows"):
        press(desk, label)
    desk.get_by_text("Storm on the Quay").click()
    expect(desk.get_by_role("heading", name="Cards that rose")).to_be_visible()
    take(desk, "show", 960)


def follow_fighters(log_in: LogIn) -> None:
    page = log_in("player")
    press(page, "Fighters")
    page.get_by_role("link", name="Sanne Kuiperdijk").click()
    press(page, "Follow")
    press(page, "Fighters")
    press(page, "Feed")
    take(page, "feed", 620)
    press(page, "Ludovica Ferrandini")
    press(page, "Compare")
    page.get_by_role("link", name="Sanne Kuiperdijk").click()
    take(page, "comparison", 820)


def trade(log_in: LogIn) -> None:
    page = log_in("player")
    press(page, "Binder")
    press(page, "Trades")
    press(page, "Who has what I want?")
    press(page, "Make an offer to rival")
    take(page, "offer", 790)


def hand_out_cards(log_in: LogIn) -> None:
    page = log_in("coach")
    page.goto("/print-runs/")
    press(page, "Make the run")
    with page.expect_download() as download:
        press(page, "PDF for a print shop")
    sides = []
    for number in "12":
        command = ["pdftoppm", "-r", "130", "-f", number, "-l", number, str(download.value.path())]
        sides.append(Image.open(io.BytesIO(subprocess.check_output(command))))
    front, back = sides
    both = Image.new("RGBA", (2 * front.width + 20, front.height))
    both.paste(front)
    both.paste(back, (front.width + 20, 0))
    both.save(IMAGES / "printed-card.webp", quality=75, method=6)


def collect(log_in: LogIn) -> None:
    page, screens = log_in(None), Image.new("RGB", (3 * 400 - 10, 700))
    page.set_viewport_size({"width": 390, "height": 700})

    def add_screen(number: int) -> None:
        page.wait_for_load_state("load")
        screens.paste(Image.open(io.BytesIO(page.screenshot(animations="disabled"))), (400 * number, 0))

    press(page, "Binder")
    add_screen(0)
    for label in ["Open the pack", "Turn it over", *["Next card"] * 4]:
        press(page, label)
        page.wait_for_load_state("load")
    add_screen(1)
    press(page, "See all five")
    add_screen(2)
    screens.save(IMAGES / "pack.webp", quality=65, method=6)
    press(page, "See your binder")
    expect(page.get_by_role("link", name="Keep your account")).to_be_visible()

    page = log_in("player")
    press(page, "Binder")
    take(page, "binder", 1330)


GUIDES = [
    show_the_site,
    get_a_card,
    ask_a_guardian,
    run_a_gym,
    review,
    moderate,
    play,
    play_alone,
    collect,
    follow_fighters,
    trade,
    hand_out_cards,
    build_a_deck,
    run_an_event,
    put_an_event_right,
    run_a_league,
    look_after_an_account,
    write_a_bot,
    promote_a_show,
]


def visitor(browser: Browser, address: str, password: str) -> LogIn:
    """Return a function that opens the front page in a new browser, as an account or as a stranger."""

    def log_in(username: str | None) -> Page:
        context = browser.new_context(
            base_url=address, viewport={"width": WIDTH, "height": 900}, reduced_motion="reduce"
        )
        page = context.new_page()
        page.goto("/")
        if username:
            press(page, "Log in")
            page.locator("[name=login]").fill(username)
            page.locator("[name=password]").fill(password)
            press(page.locator("main"), "Log in")
            page.wait_for_url("/")
        return page

    return log_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address")
    parser.add_argument("password", help="The one that the demo printed.")
    parser.add_argument("--only", nargs="+", choices=[guide.__name__ for guide in GUIDES])
    options = parser.parse_args()
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
        browser = playwright.chromium.launch(executable_path=program)
        for guide in GUIDES:
            if not options.only or guide.__name__ in options.only:
                guide(visitor(browser, options.address, options.password))
                for context in browser.contexts:
                    context.close()


if __name__ == "__main__":
    main()
