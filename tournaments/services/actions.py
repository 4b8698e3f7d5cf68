"""The table of actions on an event, an entry or a match, from which both pages and API make routes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from rest_framework.serializers import Serializer

from tournaments.api import request_serializers
from tournaments.leagues import nights
from tournaments.leagues.request_serializers import FromRoster
from tournaments.services import entries, events, guests, reseating, results, rounds, seeding, taking_back

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Action:
    """A service, with the serializer that checks a request for it."""

    service: Callable[..., None]
    """The function to call with the user, the ids in the URL and the serializer's values.

    Its docstring describes the route in the OpenAPI schema.
    """
    serializer: type[Serializer[Any]] = request_serializers.PlainSerializer
    done: "StrOrPromise" = ""
    """The message that a page shows afterwards."""


ON_EVENT = {
    "invite": Action(entries.invite, request_serializers.Accounts, _("Invited.")),
    "from-roster": Action(nights.enter_from_roster, FromRoster, _("They are added.")),
    "bots": Action(entries.add_bots, request_serializers.Bots, _("The bots are in.")),
    "appoint": Action(events.appoint, request_serializers.Account, _("They can now run the event with you.")),
    "dismiss": Action(events.dismiss, request_serializers.Account, _("They no longer organise this event.")),
    "seeds": Action(seeding.set_seeds, request_serializers.Seeds),
    "open-check-in": Action(events.open_check_in, done=_("Check-in is open.")),
    "check-in-all": Action(entries.check_in_all, done=_("Everybody with a place is checked in.")),
    "start": Action(events.start, done=_("The event has started.")),
    "pair": Action(rounds.pair, request_serializers.Pair),
    "pairings": Action(rounds.set_pairings, request_serializers.Pairings),
    "swap": Action(rounds.swap, request_serializers.Swap, _("They have changed seats.")),
    "seat": Action(reseating.seat, request_serializers.Seating, _("They have a seat.")),
    "publish": Action(rounds.publish, done=_("The round is published.")),
    "cut": Action(rounds.make_cut, done=_("The cut is made.")),
    "take-back": Action(taking_back.take_back, request_serializers.TakeBack, _("Taken back.")),
    "timer": Action(events.set_timer, request_serializers.Timer),
    "show-lists": Action(events.show_lists, done=_("The line-ups are public.")),
    "cancel": Action(events.cancel, done=_("The event is cancelled.")),
}
ON_ENTRY = {
    "check-in": Action(entries.check_in, request_serializers.Presence),
    "seed": Action(seeding.move_seed, request_serializers.Seed, _("Seeded by hand.")),
    "drop": Action(entries.drop, request_serializers.Consent, _("Out of the event.")),
    "disqualify": Action(
        entries.disqualify, request_serializers.Consent, _("Disqualified. Reinstating them undoes it.")
    ),
    "admit": Action(entries.admit, request_serializers.Consent, _("They are in.")),
    "rename": Action(guests.rename, request_serializers.Name, _("Renamed.")),
    "club": Action(entries.set_club, request_serializers.Club, _("The club is saved.")),
    "renew-link": Action(guests.renew_link, done=_("The old link no longer works.")),
}
ON_MATCH = {
    "result": Action(results.enter, request_serializers.Slip),
    "report": Action(results.report, request_serializers.Score),
    "correct": Action(results.correct, request_serializers.Correction, _("The result is corrected.")),
    "reopen": Action(results.reopen, request_serializers.Reopening, _("The match is open again.")),
}
