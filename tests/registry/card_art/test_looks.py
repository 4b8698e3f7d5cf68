"""The drawing on a Fighter card that has no photo. Everyone here is fictional."""

import pytest
from playwright.sync_api import expect

from games.trading.enums import Discipline
from registry.card_art.image_cache import images_of
from registry.card_art.looks import NO_CHOICE, Look, likeness_named, likeness_of, variations
from registry.card_art.photo_urls import photo_urls, portraits
from registry.card_art.pictograms.svg import likeness_svg
from registry.models import Card
from registry.services.profiles import update_profile, withdraw_consent
from tests.support.registry import carded_fighter

CHOSEN = Look("flex", "heavy", "ponytail", "sports_top", "pink")


@pytest.fixture
def odile(reviewer, player):
    return carded_fighter(reviewer, "Odile Varga", owner=player)


@pytest.mark.parametrize("discipline", Discipline)
def test_a_gym_of_25_who_choose_nothing_look_different(discipline):
    assert len({likeness_of(f"fighter-{n}", discipline, NO_CHOICE) for n in range(1, 26)}) >= 20


@pytest.mark.parametrize("part", Look._fields)
def test_every_choice_changes_the_drawing_and_can_be_read_from_its_name(part):
    choices = [each for _, each in variations(likeness_of("fighter-1", Discipline.MMA, NO_CHOICE), part)]
    assert len({likeness_svg(each) for each in choices}) == len(choices)
    assert [likeness_named(each.name) for each in choices] == choices


@pytest.mark.parametrize("name", ["boxing", "boxing-flex-heavy-bun-gi-mauve", "mma-flex-lean-bun-gi-red-red"])
def test_a_drawing_that_does_not_exist_is_not_found(client, db, name):
    assert client.get(f"/cards/art/{name}.svg").status_code == 404


def test_the_owners_choice_shows_on_pages_and_the_image_and_makes_no_revision(odile, player, client):
    def card():
        return Card.objects.get(pk=odile.fighter_card_id)

    version, revision = images_of(card()).version, card().revision_id
    client.force_login(player)
    assert client.post("/my-card/drawing/", CHOSEN._asdict()).status_code == 302

    address = "/cards/art/boxing-flex-heavy-ponytail-sports_top-pink.svg"
    assert all(
        address in client.get(path).text for path in ("/my-card/", "/cards/?type=fighter", "/fighters/")
    )
    assert client.get(address)["Content-Type"] == "image/svg+xml"
    assert images_of(card()).version != version
    assert card().revision_id == revision
    assert photo_urls([odile.fighter_card_id]) == {}

    client.post("/my-card/drawing/", {"reset": ""})
    assert images_of(card()).version == version


def test_a_program_chooses_one_part_and_gives_it_back(odile, player, api):
    def patch(**parts):
        return api(player).patch(f"/api/v1/profiles/{odile.pk}/", parts)

    assert patch(kit="gi").json().items() >= {"kit": "gi", "pose": None}.items()
    assert list(patch(pose="moonwalk").json()["fields"]) == ["pose"]
    assert patch(kit=None).json()["kit"] is None


def test_a_retired_card_loses_its_chosen_look(odile, player):
    update_profile(player, odile, **CHOSEN._asdict())
    assert portraits([odile.fighter_card_id]) == {odile.fighter_card_id: CHOSEN}
    withdraw_consent(player, odile)
    assert portraits([odile.fighter_card_id]) == {}


@pytest.mark.slow
def test_a_fighter_sees_each_choice_at_once_and_turns_their_card_over(odile, live_server, visit):
    page = visit(live_server.url, "player", path="/my-card/drawing/")
    for label in ("Flex", "Heavy", "Ponytail", "Sports Top", "Pink"):
        page.locator(".drawing-choices").get_by_text(label, exact=True).click()
    assert "boxing-" + "-".join(CHOSEN) in page.locator(".drawing-preview use").get_attribute("href")
    page.get_by_role("button", name="Save the drawing").click()
    expect(page.get_by_text("Your drawing is saved.")).to_be_visible()
    odile.refresh_from_db()
    assert odile.look == CHOSEN

    # The image never arrives, as if it were still being drawn.
    page.route("**/card.png?*", lambda route: None)
    page.goto(f"/cards/{odile.fighter_card_id}/", wait_until="domcontentloaded")
    expect(page.locator(".showcase-front .card-name")).to_be_visible()
    expect(page.locator(".showcase-back")).to_be_hidden()
    page.get_by_text("Turn the card over").click()
    expect(page.locator(".showcase-back")).to_have_js_property("naturalWidth", 750)
    expect(page.locator(".showcase-front")).to_be_hidden()
