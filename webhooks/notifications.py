"""The news that tells an account that its webhook was switched off."""

from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Subjects
from webhooks.models import OffReason, Webhook

_WEBHOOKS = Subjects(
    Webhook.objects.only("url"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a webhook that has since been deleted."),
    words=lambda story: {"host": story.subject.host},
)
SENTENCES = {
    OffReason.FAILING: _("Your webhook to %(host)s kept failing, so it has been switched off."),
    OffReason.GONE: _("Your webhook to %(host)s has been switched off, as its receiver asked."),
    OffReason.REVOKED: _("Your webhook to %(host)s was switched off when your API tokens were revoked."),
}
SWITCHED_OFF = Kind("webhook.switched_off", _WEBHOOKS, lambda story: SENTENCES[story.facts["reason"]])
