"""The table of actions on a league or a member, from which both pages and API make routes."""

from django.utils.translation import gettext_lazy as _

from tournaments.api.request_serializers import Account, Name
from tournaments.leagues import managing, nights, roster
from tournaments.leagues.request_serializers import MemberMerge, RemoveNight
from tournaments.services.actions import Action

ON_LEAGUE = {
    "appoint": Action(managing.appoint, Account, _("They can now run the league with you.")),
    "dismiss": Action(managing.dismiss, Account, _("They no longer organise this league.")),
    "remove-night": Action(nights.remove_night, RemoveNight, _("The event is no longer in the league.")),
}
ON_MEMBER = {
    "merge": Action(roster.merge, MemberMerge, _("They now share one line in the table.")),
    "separate": Action(roster.separate, done=_("They are two people again.")),
    "rename": Action(roster.rename, Name, _("Renamed.")),
    "renew-link": Action(roster.renew_link, done=_("The old link no longer works.")),
    "remove": Action(roster.remove, done=_("They are off the roster.")),
}
