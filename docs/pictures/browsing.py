"""What every guide does: logging in, pressing by label, and taking a picture."""

import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page

IMAGES = Path(__file__).parents[1] / "images"
WIDTH = 1100

LogIn = Callable[[str | None], Page]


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
