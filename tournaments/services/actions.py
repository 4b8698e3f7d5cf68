"""The simple requests about an event, an entry or a match. Pages and the API both route from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy
from rest_framework.serializers import Serializer

from tournaments import forms
from tournaments.services import entries, events, guests, reseating, results, rounds, seeding, taking_back

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Action:
    service: Callable[..., None]
    """Takes the user, the ids in the address, and the form's values. Its docstring goes into the schema."""
    form: type[Serializer[Any]] = forms.Form
    done: "StrOrPromise" = ""
    """What a page says afterwards."""


ON_EVENT = {
    "invite": Action(entries.invite, forms.Accounts, "Invited."),
    "bots": Action(entries.add_bots, forms.Bots, "The bots are in."),
    "appoint": Action(events.appoint, forms.Account, "They can now run the event with you."),
    "dismiss": Action(events.dismiss, forms.Account, "They no longer organise this event."),
    "seeds": Action(seeding.set_seeds, forms.Seeds),
    "open-check-in": Action(events.open_check_in, done="Check-in is open."),
    "check-in-all": Action(entries.check_in_all, done="Everybody with a place is checked in."),
    "start": Action(events.start, done="The event has started."),
    "pair": Action(rounds.pair, forms.Pair),
    "pairings": Action(rounds.set_pairings, forms.Pairings),
    "swap": Action(rounds.swap, forms.Swap, "They have changed seats."),
    "seat": Action(reseating.seat, forms.Seating, gettext_lazy("They have a seat.")),
    "publish": Action(rounds.publish, done="The round is published."),
    "cut": Action(rounds.make_cut, done="The cut is made."),
    "take-back": Action(taking_back.take_back, forms.TakingBack, "Taken back."),
    "timer": Action(events.set_timer, forms.Timer),
    "show-lists": Action(events.show_lists, done="The lists are public."),
    "cancel": Action(events.cancel, done="The event is cancelled."),
}
ON_ENTRY = {
    "check-in": Action(entries.check_in, forms.Presence),
    "seed": Action(seeding.move_seed, forms.Seed, "Seeded by hand."),
    "drop": Action(entries.drop, forms.Consent, "Out of the event."),
    "disqualify": Action(entries.disqualify, forms.Consent, "Disqualified. Reinstating them undoes it."),
    "admit": Action(entries.admit, forms.Consent, "They are in."),
    "rename": Action(guests.rename, forms.Name, "Renamed."),
    "club": Action(entries.set_club, forms.Club, gettext_lazy("The club is saved.")),
    "renew-link": Action(guests.renew_link, done="The old link no longer works."),
}
ON_MATCH = {
    "result": Action(results.enter, forms.Slip),
    "report": Action(results.report, forms.Score),
    "correct": Action(results.correct, forms.Correction, "The result is corrected."),
    "reopen": Action(results.reopen, forms.Reopening, "The match is open again."),
}
