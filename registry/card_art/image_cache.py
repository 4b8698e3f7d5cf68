"""Gives the images of published cards, and keeps them on disk until anything that they show changes."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.background import run_aside_promptly
from common.web.links import public_url
from games.trading.enums import CardType
from registry.card_art.card_face import face_of
from registry.card_art.inputs import ImageInputs
from registry.card_art.rendering import ImageFiles
from registry.card_art.text_layout import drawable
from registry.enums import TitleLevel
from registry.models import Card, Profile
from registry.public.records import public_titles


@cache
def design_version() -> str:
    """Return a hash of the code, data and translations that draw cards, so that old images are replaced."""
    sources = sorted(file for file in Path(__file__).parent.rglob("*") if file.suffix in (".py", ".toml"))
    sources += sorted(file for folder in settings.LOCALE_PATHS for file in Path(folder).rglob("*.mo"))
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:10]


def card_png(card: Card) -> bytes:
    with image_files_for([card]) as images:
        return images[card.pk].kept("png") or run_aside_promptly(images[card.pk].card)


def preview_jpeg(card: Card) -> bytes:
    with image_files_for([card]) as images:
        return images[card.pk].kept("jpg") or run_aside_promptly(images[card.pk].preview)


@contextmanager
def image_files_for(cards: Sequence[Card]) -> Iterator[dict[str, ImageFiles]]:
    """Give each card's image files by its id, and afterwards delete those of any retired meanwhile."""
    try:
        yield {card.pk: images_of(card) for card in cards}
    finally:
        # Consent withdrawn while an image was being drawn would otherwise leave it on the disk.
        people = [card.pk for card in cards if card.profile_id]
        delete_images(Card.objects.filter(pk__in=people, published=False).values_list("pk", flat=True))


def images_of(card: Card) -> ImageFiles:
    """Return a card's image files, under a version that changes with anything that they show."""
    inputs = image_inputs_of(card)
    version = sha256(f"{design_version()}{inputs!r}".encode()).hexdigest()[:16]
    return ImageFiles(inputs, _folder(card.pk), f"{get_language()}.{version}")


def delete_images(card_ids: Iterable[str]) -> None:
    for card_id in card_ids:
        shutil.rmtree(_folder(card_id), ignore_errors=True)


def image_inputs_of(card: Card) -> ImageInputs:
    """Gather from the database everything that a card's image shows."""
    profile = card.profile
    face = face_of(card.playable(), profile.look) if profile else face_of(card.playable())
    address = public_url(reverse("registry:card", args=[card.pk]))
    if profile is None or card.revision is None:
        return ImageInputs(face, face.card.shown_name, address)
    name = next(filter(None, map(drawable, _names(profile))), f"{face.card.type.label} {profile.pk}")
    native_name, nickname = (
        text if (text := drawable(other)) != name else "" for other in (profile.native_name, profile.nickname)
    )
    is_fighter = card.type == CardType.FIGHTER
    details = (profile.country_name, profile.weight_class_name if is_fighter else "", profile.public_gym)
    return ImageInputs(
        face,
        name,
        address,
        photo=profile.photo.path if profile.public_photo and Path(profile.photo.path).is_file() else "",
        native_name=native_name,
        nickname=nickname,
        details=tuple(filter(None, map(drawable, details))),
        record=card.revision.record if is_fighter else "",
        title=_best_title(profile) if is_fighter else "",
    )


def _names(profile: Profile) -> Iterator[str]:
    """Yield the person's name, then the names that can stand in for it if no font here has its script."""
    yield profile.name
    yield " ".join(word for word in profile.name.split() if drawable(word))
    yield from (profile.native_name, profile.nickname)
    yield from (ring_name.name for ring_name in profile.ring_names.all())


def _best_title(profile: Profile) -> str:
    """Return the ribbon's text for the person's best verified title, or "" if they have none.

    The level comes first, since a title's own name may claim more than a reviewer found.
    """
    today, levels = timezone.localdate(), TitleLevel.values
    won = [title for title in public_titles(profile) if title.date.earliest <= today]
    best = max(won, key=lambda title: (levels.index(title.level), -title.pk), default=None)
    if best is None:
        return ""
    level = _("%(level)s title") % {"level": best.get_level_display()}
    return drawable(f"{level} · {best.name}") or level


def _folder(card_id: str) -> Path:
    return Path(settings.HOME, "card-images", card_id)


def delete_images_of_cards(card_ids: Sequence[str], **kwargs: Any) -> None:
    """Delete these cards' images once the transaction commits. It receives `cards_changed`."""
    transaction.on_commit(partial(delete_images, list(card_ids)))


def delete_images_of_profile(instance: Profile, created: bool, **kwargs: Any) -> None:
    """Delete the images of a person's cards when their profile is saved."""
    if not created:
        delete_images_of_cards([instance.fighter_card_id, instance.corner_card_id])
