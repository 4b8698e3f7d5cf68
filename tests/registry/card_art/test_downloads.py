"""A card's images and photo, and when they are drawn again or deleted. Everyone here is fictional."""

import pytest

from registry.card_art import image_cache, text_layout
from registry.card_art.image_cache import card_png, image_inputs_of
from registry.card_art.photo_urls import photo_urls
from registry.models import Card
from registry.services.profiles import set_photo, update_profile, withdraw_consent
from tests.support.photos import near, opened, plain_photo
from tests.support.registry import carded_crew, carded_fighter, verified_bouts, verified_title


def card_of(profile):
    return Card.objects.get(pk=profile.fighter_card_id)


def test_the_image_shows_the_photo_and_the_preview_is_sized_for_links(client, mara):
    image = client.get(f"/cards/{mara.fighter_card_id}/card.png")
    assert image["Content-Disposition"] == 'inline; filename="mara-quill.png"'
    assert near(opened(image.content).getpixel((375, 250)), (0, 200, 0))
    assert opened(client.get(f"/cards/{mara.fighter_card_id}/preview.jpg").content).size == (1200, 630)


def test_an_image_is_drawn_once(client, mara, monkeypatch):
    address = f"/cards/{mara.fighter_card_id}/card.png"
    first = client.get(address)
    monkeypatch.setattr(image_cache, "run_aside_promptly", lambda draw: pytest.fail("it was drawn again"))
    assert client.get(address).content == first.content
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_a_new_record_name_photo_or_address_replaces_the_image(reviewer, mara, settings, kept):
    changes = [
        lambda: None,
        lambda: verified_bouts(reviewer, mara, wins=1),
        lambda: update_profile(reviewer, mara, name="Mara Quill-Oduya"),
        lambda: set_photo(reviewer, mara, plain_photo("blue")),
        lambda: setattr(settings, "SITE_URL", "https://elsewhere.example"),
    ]
    images = set()
    for change in changes:
        change()
        images.add(card_png(card_of(mara)))
    assert (len(images), len(kept())) == (len(changes), 1)
    assert (
        image_inputs_of(card_of(mara)).address == f"https://elsewhere.example/cards/{mara.fighter_card_id}/"
    )


def test_withdrawing_consent_deletes_the_images_and_closes_every_address(
    client, reviewer, mara, kept, django_capture_on_commit_callbacks
):
    addresses = [f"/cards/{mara.fighter_card_id}/{name}" for name in ("card.png", "preview.jpg", "photo.jpg")]
    assert [client.head(address).status_code for address in addresses] == [200] * 3
    assert len(kept()) == 2
    with django_capture_on_commit_callbacks(execute=True):
        withdraw_consent(reviewer, mara)
    assert kept() == []
    addresses.append(f"/cards/{mara.fighter_card_id}/print.pdf")
    assert [client.get(address).status_code for address in addresses] == [410] * 4
    assert photo_urls([mara.fighter_card_id]) == {}


def test_an_image_finished_after_consent_was_withdrawn_is_not_kept(reviewer, kept):
    profile = carded_fighter(reviewer)
    read_before = Card.objects.select_related("profile", "revision").get(pk=profile.fighter_card_id)
    withdraw_consent(reviewer, profile)
    assert card_png(read_before)
    assert kept() == []


def test_a_lost_photo_file_gives_way_to_the_art(client, mara):
    mara.photo.storage.delete(mara.photo.name)
    assert client.get(f"/cards/{mara.fighter_card_id}/card.png").status_code == 200
    assert client.get(f"/cards/{mara.fighter_card_id}/photo.jpg").status_code == 404


def test_photo_addresses_take_one_query(client, reviewer, mara, django_assert_num_queries):
    ids = [mara.fighter_card_id, carded_crew(reviewer).corner_card_id, "jab", "unknown"]
    with django_assert_num_queries(1):
        urls = photo_urls(ids)
    assert list(urls) == [mara.fighter_card_id]
    assert near(opened(client.get(urls[mara.fighter_card_id]).getvalue()).getpixel((5, 5)), (0, 200, 0))


@pytest.mark.parametrize(
    ("details", "name"),
    [
        ({"name": "Ren Takamori", "native_name": "髙森 蓮"}, "Ren Takamori"),
        ({"name": "髙森蓮 Ren Takamori"}, "Ren Takamori"),
        ({"name": "髙森 蓮", "native_name": "Ren Takamori"}, "Ren Takamori"),
        ({"name": "髙森 蓮", "ring_names": ["Ren"]}, "Ren"),
        ({"name": "髙森 蓮"}, "Fighter {}"),
    ],
)
def test_a_latin_name_stands_in_for_a_script_the_machine_lacks(reviewer, details, name, monkeypatch):
    monkeypatch.setattr(text_layout, "_installed_fonts", list)
    profile = carded_fighter(reviewer, **details)
    inputs = image_inputs_of(card_of(profile))
    assert (inputs.name, inputs.native_name) == (name.format(profile.pk), "")


def test_the_ribbon_gives_the_best_titles_verified_level_before_its_name(reviewer, mara):
    for level in ("national", "regional"):
        verified_title(reviewer, mara, level)
    assert image_inputs_of(card_of(mara)).title == "National title · Harbour Belt"
