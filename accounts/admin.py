"""The admin's list of accounts, with actions that set roles, issue reset links and revoke tokens."""

from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from knox.models import AuthToken

from accounts.models import User
from accounts.services import bot_accounts
from accounts.services.administration import (
    Role,
    having_role,
    issue_reset_link,
    revoke_tokens,
    role_of,
    set_role,
)
from accounts.services.lookup import actor
from common.errors import Refused
from common.web.admin import ReadOnly, WithActions


def _role_action(role: Role, description: str) -> Callable[..., None]:
    """Return an admin action that gives this role to the selected accounts."""

    def grant(model_admin: "UserAdmin", request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            try:
                set_role(actor(request), user, role)
            except Refused as error:
                messages.error(request, f"{user}: {error}")
            else:
                messages.success(request, f"{user} now has the role of {role}.")

    grant.__name__ = f"make_{role}"
    return admin.action(description=description)(grant)


class RoleFilter(admin.SimpleListFilter):
    title = parameter_name = "role"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(role, role.capitalize()) for role in Role]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        role = self.value()
        return queryset.filter(having_role(role)) if role else queryset


class BotFilter(admin.BooleanFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "bot account"


@admin.register(User)
class UserAdmin(ReadOnly, WithActions[User]):
    list_display = fields = ("username", "role", "email", "date_joined", "last_login", "moderation")
    list_display_links = None
    list_filter = [RoleFilter, ("is_bot", BotFilter)]
    search_fields = ["username", "email"]
    search_help_text = "A username or an email address"
    ordering = ["-date_joined"]
    actions = [
        _role_action(Role.REVIEWER, "Make reviewer"),
        _role_action(Role.ADMINISTRATOR, "Make administrator"),
        _role_action(Role.MEMBER, "Remove role"),
        "reset_links",
        "revoke_tokens",
        "mark_as_bot",
        "unmark_as_bot",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_active=True)

    @admin.display(ordering="is_staff")
    def role(self, user: User) -> str:
        if user.is_suspended:
            return gettext("Suspended")
        if user.is_bot and not user.is_staff:
            return "Bot"
        return "Guest" if user.is_guest else role_of(user).capitalize()

    def moderation(self, user: User) -> str:
        url = reverse("admin:moderation_case", args=["player", user.pk])
        return format_html('<a href="{}">{}</a>', url, gettext("Rename or suspend"))

    @admin.action(description="Password reset link")
    def reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        context: dict[str, Any] = self.admin_site.each_context(request) | {
            "title": "Password reset links",
            "links": [(user, issue_reset_link(actor(request), user)) for user in users],
        }
        return render(request, "accounts/reset_links.html", context)

    @admin.action(description="Revoke API tokens")
    def revoke_tokens(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = sum(revoke_tokens(actor(request), user) for user in users)
        messages.success(request, f"{count} token{pluralize(count)} revoked, and any webhooks switched off.")

    @admin.action(description="Mark as a bot")
    @transaction.atomic
    def mark_as_bot(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            bot_accounts.mark_as_bot(actor(request), user)
        messages.success(request, "They are marked as bots.")

    @admin.action(description="Mark as a person")
    def unmark_as_bot(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            bot_accounts.unmark_as_bot(actor(request), user)
        messages.success(request, "They are no longer marked as bots.")


# Roles replace groups, and people manage their own addresses and make their own tokens.
admin.site.unregister([Group, EmailAddress, AuthToken])
