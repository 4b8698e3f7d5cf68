"""Works out how far each child is shown when their profile is recomputed, and follows up any change."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from accounts.news.kinds import Kind
from accounts.news.outbox import Item, announce_all
from registry import notifications
from registry.card_art.image_cache import delete_images_of_cards
from registry.careers.ages import coming_of_age
from registry.enums import Consent, Protection
from registry.models import GuardianConsent, Profile
from registry.services import mentions


def set_protection(profiles: Collection[Profile]) -> None:
    """Set how far each protected person is shown, from their guardians' verified consents, without saving."""
    for profile in profiles:
        profile.protect_if_child()
    if not (protected := [profile for profile in profiles if profile.is_protected]):
        return
    allow_photo = defaultdict(list)
    for consent in GuardianConsent.objects.verified().filter(profile__in=protected):
        allow_photo[consent.profile_id].append(consent.allows_photo)
    for profile in protected:
        if answers := allow_photo[profile.pk]:
            profile.protection = Protection.WITH_PHOTO if all(answers) else Protection.GUARDED
        else:
            profile.protection = Protection.HIDDEN


def follow_protection(before: dict[int, Profile], profiles: Collection[Profile]) -> None:
    """Bring mentions and stored images into line with these recomputed profiles, and tell their keepers."""
    if changed := [each for each in profiles if each.mentions_hidden != before[each.pk].mentions_hidden]:
        mentions.apply_consent(*changed)
    for profile in profiles:
        if profile.protection != before[profile.pk].protection:
            delete_images_of_cards([profile.fighter_card_id, profile.corner_card_id])
    if told := [each for each in profiles if each.is_protected and each.consent != Consent.WITHDRAWN]:
        announce_all(
            Item(kind, each, [each.keeper_id], {})
            for each in told
            if each.keeper_id
            for kind in _news(before[each.pk], each)
        )


def _news(before: Profile, now: Profile) -> Iterator[Kind[Profile]]:
    if now.birth_date and now.has_come_of_age:
        # Only the first refresh since the birthday finds the profile still due by that day.
        if before.stale_on and before.stale_on <= coming_of_age(now.birth_date):
            yield notifications.COME_OF_AGE
    elif _is_held_back(now) and not _is_held_back(before):
        yield notifications.GUARDIAN_NEEDED


def _is_held_back(profile: Profile) -> bool:
    """Return whether something about them is verified, and is kept from the public for want of a guardian."""
    return profile.protection == Protection.HIDDEN and profile.mentions_hidden
