"""The kinds of news about a trade. They name no card, since the offer's page does that."""

from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Subjects
from binders.models import Trade

_TRADES = Subjects(
    Trade.objects.select_related("sender", "receiver"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about an offer that is no longer here."),
    words=lambda story: {
        "name": story.subject.other_than(story.reader_id).shown_name,
        "reason": story.subject.get_lapse_display(),
    },
)
OFFERED = Kind("trade.offered", _TRADES, _("%(name)s has offered you a trade."))
GIFT_OFFERED = Kind("trade.gift_offered", _TRADES, _("%(name)s has a gift for your binder."))
COUNTERED = Kind("trade.countered", _TRADES, _("%(name)s has countered your offer."))
CHANGED = Kind("trade.changed", _TRADES, _("%(name)s has changed their offer."))
ACCEPTED = Kind("trade.accepted", _TRADES, _("%(name)s has accepted your offer."))
DECLINED = Kind("trade.declined", _TRADES, _("%(name)s has declined your offer."))
LAPSED = Kind("trade.lapsed", _TRADES, _("Your offer to %(name)s has lapsed. %(reason)s"))
