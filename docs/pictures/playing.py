"""The guides for players and programmers, and the README's picture."""

import io

from PIL import Image
from playwright.sync_api import Page, expect

from docs.pictures.browsing import IMAGES, LogIn, press, take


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
