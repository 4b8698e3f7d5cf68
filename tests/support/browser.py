"""Headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import PASSWORD, leave_out

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        leave_out("Chromium is not on PATH or named by CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """`visit(address, username)` opens a browser of its own, logged in. A script error fails the test."""
    contexts, errors = [], []

    def open_page(address, username=None, *, password=PASSWORD, viewport=DESKTOP):
        contexts.append(browser.new_context(base_url=address, viewport=viewport, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if username:
            page.goto("/accounts/login/")
            page.locator("[name=login]").fill(username)
            page.locator("[name=password]").fill(password)
            page.locator("main").get_by_role("button", name="Log in").click()
            page.wait_for_url("/")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
