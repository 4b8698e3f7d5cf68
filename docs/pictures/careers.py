"""The guides for fighters, coaches, promoters, reviewers and moderators."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

from playwright.sync_api import expect

from docs.pictures.browsing import LogIn, press, take

# Everybody here is fictional.
FIGHTER = "Wren Ashdown"
RECORD = """Date,Opponent,Result,Method
4 May 2021,Sunniva Marlowe,Win,KO
18 September 2021,Odile Fenwick,Loss,Decision
07/03/2022,Perpetua Lund,Win,TKO
"""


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
