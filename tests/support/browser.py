"""The `browser` and `visit` fixtures, which open pages in headless Chromium."""

import os
import re
import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from accounts.models import User
from tests.support import leave_out

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}
# The headless shell comes first: with no window to draw, it takes well under half the processor time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Chromium logs most breaches by itself, but not one that a script catches, such as a refused `eval`.
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (breach) =>
    console.error(`Policy violation: ${breach.effectiveDirective} ${breach.blockedURI}`))"""
# A test is quicker than any person, and would press what the page's deferred scripts have yet to wire up.
HIDE_UNTIL_SCRIPTS_HAVE_RUN = """{
    const veil = new CSSStyleSheet();
    veil.replaceSync("html { visibility: hidden }");
    document.adoptedStyleSheets = [veil];
    addEventListener("DOMContentLoaded", () => { veil.disabled = true; }, true);
}"""
# Chromium logs a stream that is cut, as each is when a test's server stops before its browser.
CUT_STREAM = r"net::ERR_\w+ at \S+/stream/"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *NAMES])), None)
    if path is None:
        leave_out("Chromium is not on PATH or named by CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


class Visits:
    """Opens browsers, and keeps whatever their pages complain of."""

    def __init__(self, browser):
        self.browser, self.contexts, self.complaints, self.expected = browser, [], [], [CUT_STREAM]

    def __call__(self, address, username=None, *, password=None, path=None, viewport=DESKTOP):
        context = self.browser.new_context(base_url=address, viewport=viewport, reduced_motion="reduce")
        self.contexts.append(context)
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(HIDE_UNTIL_SCRIPTS_HAVE_RUN)
        context.on("weberror", lambda event: self.complaints.append(f"Uncaught {event.error}"))
        context.on("console", self._note_console_error)
        page = context.new_page()
        if password:
            page.goto("/accounts/login/")
            page.locator("[name=login]").fill(username)
            page.locator("[name=password]").fill(password)
            page.locator("main").get_by_role("button", name="Log in").click()
            page.wait_for_url("/")
        elif username:
            context.add_cookies([_session_cookie(username) | {"url": address}])
            path = path or "/"
        if path:
            page.goto(path)
        return page

    def _note_console_error(self, message):
        if message.type == "error":
            self.complaints.append(f"{message.text} at {message.location['url']}")

    def allow(self, *patterns):
        """Let pass the console errors that match, such as "status of 400" for a form sent wrong."""
        self.expected += patterns

    @property
    def unexpected(self):
        return [text for text in self.complaints if not any(re.search(each, text) for each in self.expected)]

    def close(self):
        for context in self.contexts:
            context.close()


def _session_cookie(username):
    client = Client()
    client.force_login(User.objects.get(username=username))
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key, "httpOnly": True}


@pytest.fixture
def visit(browser):
    """`visit(address, username)` opens a browser of its own, logged in, at `path` or the home page.

    A stranger's opens no page unless given a `path`. With a `password` it logs in through the form, as it
    must on a site in another process.

    A script error, a console error or a breach of the content security policy fails the test, unless
    `visit.allow` names it.
    """
    visits = Visits(browser)
    yield visits
    visits.close()
    assert not visits.unexpected, "\n".join(visits.unexpected)
