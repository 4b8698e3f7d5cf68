import re

import pytest
from playwright.sync_api import expect

from tests.support import wait_until


def test_a_script_put_into_a_page_does_not_run_and_the_breach_is_noticed(live_server, visit):
    page = visit(live_server.url)
    page.goto("/accounts/login/")
    assert visit.unexpected == []

    page.evaluate("""() => {
        document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
        document.body.insertAdjacentHTML("beforeend", "<button id=bait onclick='window.ran = true'>");
    }""")
    page.locator("#bait").click()

    def breaches():
        assert page.evaluate("window.ran") is None
        return {text.split()[2] for text in visit.unexpected if text.startswith("Policy violation")}

    wait_until(lambda: breaches() == {"script-src-elem", "script-src-attr"})
    visit.allow("Policy")


def test_the_policy_names_no_other_origin(client, db):
    for path in ("/", "/admin/login/", "/api/v1/docs/", "/cards/art.svg", "/nowhere/"):
        rules = dict(rule.split(" ", 1) for rule in client.get(path)["Content-Security-Policy"].split("; "))

        assert rules["default-src"] == rules["script-src"] == "'self'"
        assert set(" ".join(rules.values()).split()) <= {
            "'self'",
            "'none'",
            "'unsafe-inline'",
            "data:",
            "blob:",
        }


def test_the_admins_widgets_work_under_the_policy(live_server, visit, administrator):
    page = visit(live_server.url, "admin")

    page.goto("/admin/registry/title/add/")
    page.locator(".select2-selection").click()
    expect(page.locator(".select2-results")).to_contain_text("No results")


@pytest.mark.slow
def test_the_api_reference_sends_its_example_as_whoever_is_logged_in(live_server, visit, player):
    page = visit(live_server.url, "player")

    page.goto("/api/v1/docs/#/Decks/decksCreate")
    # Swagger UI shows the button a moment before it has read the operation.
    expect(page.locator(".body-param__text")).to_have_value(re.compile("My first deck"))
    # By key, since a click first waits for the page to stop scrolling to the link's target.
    page.get_by_role("button", name="Execute").press("Enter")

    expect(page.locator(".live-responses-table")).to_contain_text('"legal": true')
    assert player.decks.get().name == "My first deck"
