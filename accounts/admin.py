from collections.abc import Callable
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.administration import Role, issue_reset_link, role_of, set_role
from accounts.lookup import actor
from accounts.models import User
from common.admin_access import ReadOnly
from common.errors import Refused

admin.site.site_header = admin.site.site_title = "Ringside"
admin.site.index_title = "Review and administration"
# One login page, with its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


def _granting(role: Role, description: str) -> Callable[..., None]:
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


@admin.register(User)
class UserAdmin(ReadOnly, admin.ModelAdmin[User]):
    list_display = ["username", "email", "role", "date_joined", "last_login"]
    fields = ["username", "email", "role", "date_joined", "last_login"]
    search_fields = ["username", "email"]
    ordering = ["username"]
    actions = [
        _granting(Role.REVIEWER, "Make reviewer"),
        _granting(Role.ADMINISTRATOR, "Make administrator"),
        _granting(Role.MEMBER, "Remove role"),
        "reset_links",
    ]

    @admin.display(ordering="is_staff")
    def role(self, user: User) -> str:
        return role_of(user).capitalize()

    @admin.action(description="Issue a password reset link")
    def reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        context: dict[str, Any] = self.admin_site.each_context(request) | {
            "title": "Password reset links",
            "links": [(user, issue_reset_link(actor(request), user)) for user in users],
        }
        return render(request, "accounts/reset_links.html", context)


# Roles replace groups, and people manage their own addresses.
admin.site.unregister([Group, EmailAddress])
