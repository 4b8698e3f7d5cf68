"""The "My card" page, which shows a person's cards, career and next steps."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.services.lookup import viewer
from registry.careers.career import Career
from registry.careers.queries import career_of
from registry.careers.tiers import next_tier, tier_of
from registry.enums import SHOWN, Consent, Protection, Status
from registry.models import Claim, Profile, RecordEntry
from registry.models.profiles import NAME_LENGTH
from registry.review.flags import stated_mismatch
from registry.review.previews import standing_of
from registry.services.access import kept_profile
from registry.services.claims import claimable

MOST_FOUND = 20


class ChecklistStep(NamedTuple):
    """One of the things that a person needs for a card, and whether it is done."""

    name: str
    done: bool
    text: str
    action: str = ""
    url: str = ""


@require_safe
def my_card(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    profile = kept_profile(user) if user else None
    if user is None or profile is None:
        return _start(request, user)
    career = career_of(profile)
    hoped = career_of(profile, if_verified=True)
    claim = user.claims.filter(profile=profile).latest("pk") if profile.registrant_id else None
    lists = career_lists(profile)
    context = {
        "profile": profile,
        "cards": [(row, row.playable()) for row in profile.cards.published().select_related("revision")],
        "steps": _steps(profile, claim, is_enough_waiting=_is_enough_waiting(profile, hoped)),
        "next_tier": next_tier(career) if career.bouts or career.titles or not lists["crew"] else None,
        "hoped": standing_of(hoped) if hoped != career else None,
        **lists,
    }
    return render(request, "registry/my_card/overview.html", context)


def career_lists(profile: Profile) -> dict[str, object]:
    """Return what `career_lists.html` shows: all that was sent about a career, whatever came of it."""
    return {
        "mismatch": stated_mismatch(profile),
        "sides": RecordEntry.objects.live().filter(status__in=SHOWN).record_of(profile),
        "titles": profile.titles.live().filter(status__in=SHOWN).order_by("-year", "-pk"),
        "blocks": profile.blocks.live().filter(status__in=SHOWN).order_by("-last_year", "-pk"),
        "waiting_changes": profile.changes.waiting().order_by("pk"),
        "crew": [
            *profile.crew_applications.filter(status__in=SHOWN).select_related("profile"),
            *profile.cornerings.filter(status__in=SHOWN).select_related("profile", "fighter"),
        ],
    }


def _start(request: HttpRequest, user: User | None) -> HttpResponse:
    """Show the page on which somebody without a profile finds theirs or registers."""
    context: dict[str, object] = {}
    if user:
        claim = user.claims.filter(status__in=SHOWN).select_related("profile").order_by("pk").last()
        name = search_text(request)
        found = claimable().search(name).order_by("search_name", "pk")[:MOST_FOUND] if name else []
        context = {"claim": claim, "name": name, "found": found}
    return render(request, "registry/my_card/start.html", context)


def search_text(request: HttpRequest) -> str:
    """Return the name that was typed into a search box."""
    return request.GET.get("name", "").strip()[:NAME_LENGTH]


def _is_enough_waiting(profile: Profile, hoped: Career) -> bool:
    """Return whether what is waiting for review would earn a card once it is verified."""
    return bool(tier_of(hoped)) or any(
        parts.waiting().exists() for parts in (profile.titles, profile.crew_applications)
    )


def _steps(profile: Profile, claim: Claim | None, *, is_enough_waiting: bool) -> list[ChecklistStep]:
    identity = ChecklistStep(_("Identity"), True, _("A reviewer has confirmed who you are."))
    if claim:
        url = reverse("registry:submission", args=[claim.noun, claim.pk])
        identity = ChecklistStep(
            _("Identity"), False, _("Waiting for a reviewer to confirm who you are."), _("Add evidence"), url
        )
        if claim.status == Status.REJECTED:
            identity = ChecklistStep(
                _("Identity"),
                False,
                _("Rejected: %(reason)s") % {"reason": claim.shown_reason},
                _("See what you can do"),
                url,
            )
    consent = ChecklistStep(_("Consent"), True, _("You agree to a card with your name."))
    if profile.consent != Consent.GIVEN or profile.has_come_of_age:
        text = _("No card is published until you agree to one.")
        consent = ChecklistStep(_("Consent"), False, text, _("Give consent"), reverse("registry:consent"))
    career = ChecklistStep(_("Career"), True, _("What is verified supports a card."))
    if not (profile.tier or profile.crew_role):
        text = _("A card needs three verified bouts, a verified title or a verified crew role.")
        career = ChecklistStep(_("Career"), False, text, _("Add a bout"), reverse("registry:add_entry"))
        if is_enough_waiting:
            career = ChecklistStep(
                _("Career"), False, _("What you have sent is enough for a card, once it is verified.")
            )
    return [identity, consent, *([_guardian_step(profile)] if profile.needs_guardian else []), career]


def _guardian_step(profile: Profile) -> ChecklistStep:
    name, url = _("Guardian"), reverse("registry:ask_guardian")
    if profile.protection != Protection.HIDDEN:
        return ChecklistStep(name, True, _("A reviewer has verified your guardian’s consent."))
    if profile.guardian_consents.waiting().exists():
        return ChecklistStep(
            name, False, _("Your guardian’s consent is waiting for review."), _("See it"), url
        )
    text = _("You are under 18, so nothing about you is public until a parent or guardian consents.")
    return ChecklistStep(name, False, text, _("Ask them"), url)
