"""The guides for fans, and for handing out cards."""

import io
import subprocess

from PIL import Image
from playwright.sync_api import expect

from docs.pictures.browsing import IMAGES, LogIn, press, take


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
