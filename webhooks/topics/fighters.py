"""The topics about those whom an account follows or manages. They say only what is public of adults."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import News, User
from binders.models import Follow
from games.trading.enums import Tier
from registry import notifications
from registry.api.public_serializers import PublicBoutSerializer
from registry.enums import FightResult
from registry.models import Membership, Profile, RecordEntry
from registry.public.records import public_bout, shown_entries
from registry.public.rises import public_rises
from webhooks.topics.topic import Accounts, Message, Topic, subject_ids

_RESULTS = {
    FightResult.WIN: _("%(fighter)s beat %(opponent)s."),
    FightResult.LOSS: _("%(fighter)s lost to %(opponent)s."),
    FightResult.DRAW: _("%(fighter)s drew with %(opponent)s."),
    FightResult.NO_CONTEST: _("%(fighter)s and %(opponent)s fought to no contest."),
}


def _interested(profile_ids: Collection[int], among: Accounts) -> set[tuple[int, int]]:
    """Pair each public adult with the accounts that are theirs, manage their gym, or follow them or it."""
    adults = Profile.objects.public_adults().filter(pk__in=profile_ids).order_by()
    kept = adults.annotate(keeper=Coalesce("owner", "registrant")).filter(keeper__in=among)
    follows = Follow.objects.filter(
        Q(profile__in=adults) | Q(profile__merged_into__in=adults), user__in=among
    )
    places = Membership.objects.filter(profile__in=adults)
    at_gyms = Follow.objects.filter(user__in=among, gym__memberships__in=places.settled())
    return set(
        kept.values_list("pk", "keeper").union(
            follows.values_list(Coalesce("profile__merged_into", "profile"), "user"),
            at_gyms.values_list("gym__memberships__profile", "user"),
            places.in_force().filter(gym__managers__in=among).values_list("profile", "gym__managers"),
        )
    )


def _interested_in_person(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    return _interested(subject_ids(news), among)


def _interested_in_either_side(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    entries_of = defaultdict(list)
    for pk, *sides in RecordEntry.objects.filter(pk__in=subject_ids(news)).values_list(
        "pk", *RecordEntry.sides
    ):
        for profile_id in filter(None, sides):
            entries_of[profile_id].append(pk)
    return [
        (pk, user) for profile, user in _interested(list(entries_of), among) for pk in entries_of[profile]
    ]


def _result(news: News, owner: User) -> Message | None:
    entry = shown_entries().filter(pk=int(news.subject_id)).select_related("fighter", "opponent").first()
    if entry is None:
        return None
    # A bout between two of them is told once, from the winner's side.
    both = [entry.fighter, entry.opponent][:: -1 if entry.result == FightResult.LOSS else 1]
    theirs = _interested(entry.profile_ids, [owner.pk])
    person = next((each for each in both if each and (each.pk, owner.pk) in theirs), None)
    if person is None:
        return None
    bout = public_bout(entry.seen_by(person.pk), timezone.localdate())
    words = {"fighter": person.public_name, "opponent": bout.opponent or gettext("an unnamed opponent")}
    details = " · ".join(filter(None, [bout.method, bout.event]))
    return Message(
        str(_RESULTS[FightResult(bout.result)]) % words,
        reverse("registry:fighter", args=[person.pk]),
        {"fighter": _fighter(person), "bout": PublicBoutSerializer(bout).data},
        (details,) if details else (),
    )


def _rose(news: News, owner: User) -> Message | None:
    rise = public_rises().filter(card=news.facts["card"], after=news.facts["tier"]).first()
    if rise is None or (person := rise.card.profile) is None:
        return None
    words = {"fighter": person.public_name, "tier": Tier(rise.after).label}
    if rise.before:
        text = gettext("%(fighter)s has risen to %(tier)s.")
    else:
        text = gettext("%(fighter)s has a card: %(tier)s.")
    return Message(
        text % words,
        reverse("registry:card", args=[rise.card_id]),
        {
            "fighter": _fighter(person),
            "card": rise.card_id,
            "before": rise.before or None,
            "after": rise.after,
        },
    )


def _fighter(person: Profile) -> dict[str, Any]:
    return {"id": person.pk, "name": person.public_name}


TOPICS = [
    Topic(notifications.FOUGHT.code, _("A recent result is verified"), _interested_in_either_side, _result),
    Topic(notifications.ROSE.code, _("A card is issued, or rises a tier"), _interested_in_person, _rose),
]
