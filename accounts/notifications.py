"""The kinds of news about a person's own account."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.news.kinds import Kind, Subjects

_ACCOUNTS = Subjects(
    User.objects.all(), page=lambda story: reverse("accounts:account"), gone=_("This account is gone.")
)
_NEW_ROLE = {
    "member": _("Your role is now: member."),
    "reviewer": _("Your role is now: reviewer."),
    "administrator": _("Your role is now: administrator."),
}

ROLE_SET = Kind(
    "account.role_set",
    _ACCOUNTS,
    lambda story: _NEW_ROLE[story.facts["role"]],
    page=lambda story: reverse("admin:index") if story.subject.is_staff else "",
)
TOKENS_REVOKED = Kind("account.tokens_revoked", _ACCOUNTS, _("An administrator revoked your API tokens."))
ADDRESS_TAKEN = Kind(
    "account.address_taken",
    _ACCOUNTS,
    _("Your email address was confirmed by another account, so it was removed from yours."),
    page=lambda story: reverse("accounts:email"),
)
