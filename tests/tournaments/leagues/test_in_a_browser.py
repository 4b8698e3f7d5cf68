"""A shop's season, from its first night to its final, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tournaments.models import Tournament
from tournaments.services import events, results

PLACE_POINTS, FOR_TURNING_UP, BEST_NIGHTS = [10, 7, 5, 3], 1, 2


def table_on_paper(nights):
    """Work out the table as a spreadsheet would, from nothing but each night's finishing order."""
    lines = []
    for name in {name for night in nights for name in night}:
        scores = [
            PLACE_POINTS[night.index(name)] + FOR_TURNING_UP if name in night else 0 for night in nights
        ]
        kept = sorted(range(len(nights)), key=lambda night: -scores[night])[:BEST_NIGHTS]
        cells = [
            "–" if not score else str(score) if n in kept else f"({score})" for n, score in enumerate(scores)
        ]
        medals = [sum(night[place] == name for night in nights) for place in range(len(PLACE_POINTS))]
        lines.append((sum(scores[night] for night in kept), medals, name, cells))
    lines.sort(reverse=True)
    return [[str(place), name, str(total), *cells] for place, (total, _, name, cells) in enumerate(lines, 1)]


@pytest.mark.slow
def test_three_nights_a_correction_and_a_final_give_the_table_worked_out_on_paper(
    live_server, visit, organiser
):
    page = visit(live_server.url, "organiser", path="/leagues/")

    def press(name):
        button = page.get_by_role("button", name=name, exact=True)
        with page.expect_navigation():
            button.or_(page.get_by_role("link", name=name, exact=True)).first.click()

    def add_guests(*names):
        page.get_by_label("Names, one a line").fill("\n".join(names))
        press("Add guests")

    def play(order):
        """Run a round robin in which everybody beats all those after them, and go back to the league."""
        night = Tournament.objects.latest("pk")
        events.start(organiser, night.pk)
        ids = [night.entries.get(display_name=name).pk for name in order]
        while match := night.matches.filter(ready=True).first():
            results.enter(organiser, night.pk, match.pk, winner=min(match.sides, key=ids.index))
        press("Desk")
        press("See the league’s table")

    def expect_table(nights):
        cells = [cell for line in table_on_paper(nights) for cell in line]
        expect(page.locator(".season tbody :is(td, th)")).to_have_text(cells)

    nights = [["Ada", "Bo", "Cy", "Dee"], ["Eli", "Cy", "Ada", "Bo"], ["Bo", "Ada", "Fay", "Dee"]]
    press("Start a league")
    page.get_by_label("Name").fill("Thursday League")
    page.get_by_label("Points for each place").fill("10, 7, 5, 3")
    page.get_by_label("For turning up").fill("1")
    page.get_by_label("Best nights that count").fill("2")
    press("Start the league")
    press("Set up the night")
    expect(page.get_by_label("Name")).to_have_value("Thursday League: night 1")
    page.get_by_label("Name").fill("Week 1")
    page.get_by_label("Played", exact=True).select_option("table")
    page.get_by_label("Format").select_option("round_robin")
    press("Open sign-up")
    add_guests(*nights[0])
    adas_link = page.locator(".people > li", has_text="Ada").locator("[data-copy]").get_attribute("data-copy")
    play(nights[0])

    press("Add the next night")
    for name in ("Ada", "Bo", "Cy"):
        page.get_by_role("checkbox", name=name).check()
    press("Enter those ticked")
    add_guests("Eli")
    play(nights[1])

    press("Add the next night")
    expect(page.locator("h1")).to_have_text("Week 3")
    for name in ("Ada", "Dee"):
        page.get_by_role("checkbox", name=name).check()
    press("Enter those ticked")
    add_guests("bo", "Fay")
    phone = visit(live_server.url, viewport=PHONE, path=adas_link[adas_link.index("/events/") :])
    phone.get_by_role("button", name="That is me").click()
    expect(phone.locator("h1")).to_have_text("Week 3")
    expect(phone.locator("#news")).to_contain_text("You are in")
    phone.close()
    play(nights[2])
    expect_table(nights)

    press("Week 1")
    press("Desk")
    with page.expect_navigation():
        page.locator("a.tie", has_text="Ada").filter(has_text="Bo").click()
    page.get_by_label("Bo wins").check()
    press("Preview the correction")
    press("Go ahead")
    press("Thursday League")
    before, nights[0] = table_on_paper(nights), ["Bo", "Ada", "Cy", "Dee"]
    assert [line[1] for line in before[:2]] == ["Ada", "Bo"]
    expect_table(nights)

    press("(4)")
    expect(page.locator("tr:target")).to_contain_text("Week 2 Does not count 4th place +3 Turning up +1 (4)")
    press("Season")
    press("Seed the final")
    for name in ("Dee", "Fay"):
        page.get_by_role("checkbox", name=name).uncheck()
    press("Make the final")
    press("Desk")
    press("Start the event")
    first, second, third, fourth = (line[1] for line in table_on_paper(nights)[:4])
    assert first == "Bo"
    expect(page.locator(".desk-matches .tie-side span")).to_have_text([first, fourth, second, third])
