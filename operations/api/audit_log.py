"""The audit log in the API."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAdminUser

from common.api.fields import PageField, id_field, search_field
from common.api.requests import read_query
from common.models import AuditEntry
from operations.audit_log.filters import about_profiles, accounts_named, matching
from operations.audit_log.lines import add_lines
from registry.models import Profile


class AuditPersonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    profile = serializers.IntegerField(allow_null=True, help_text="Null for an account or an entrant.")


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor = serializers.CharField(allow_null=True, help_text="Null if the site itself did it.")
    what = serializers.CharField(source="line.what", help_text="The action in words.")
    subject = serializers.CharField(source="line.subject", help_text="What it was about, as that is now.")
    people = AuditPersonSerializer(source="line.people", many=True, help_text="Whom it was about.")
    details = serializers.CharField(source="line.details", help_text="The rest of `data` in words.")
    reason = serializers.CharField(source="line.reason", help_text="Empty if none was given.")
    page = PageField("line.path", allow_null=True, help_text="The subject's page, if it has one.")

    class Meta:
        model = AuditEntry
        fields = [
            *("id", "at", "actor", "action", "subject_type", "subject_id", "data"),
            *("what", "subject", "people", "details", "reason", "page"),
        ]


class AuditFilter(django_filters.FilterSet):  # type: ignore[misc]
    actor = django_filters.CharFilter(method="filter_actor", label="A username.")
    action = django_filters.CharFilter(label="Such as `entry.verified`.")
    subject_type = django_filters.CharFilter(label="Such as `registry.profile`.")
    subject_id = django_filters.CharFilter()

    def filter_actor(self, entries: QuerySet[AuditEntry], name: str, username: str) -> QuerySet[AuditEntry]:
        return entries.filter(actor__in=accounts_named(username))


class AuditQuery(serializers.Serializer[Any]):
    profile = id_field(required=False, help_text="The lines about this person and their career.")
    search = search_field("The name of a fighter, account, event or published deck.")


@extend_schema(parameters=[AuditQuery])
class AuditLog(generics.ListAPIView[AuditEntry]):
    """Every decision made on the site, newest first."""

    permission_classes = [IsAdminUser]
    queryset = AuditEntry.objects.select_related("actor").order_by("-id")
    serializer_class = AuditEntrySerializer
    filterset_class = AuditFilter

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        asked, found = read_query(AuditQuery, self.request), super().filter_queryset(queryset)
        if "profile" in asked:
            found = found.filter(about_profiles(Profile.objects.filter(pk=asked["profile"])))
        return found.filter(matching(asked["search"])) if asked["search"] else found

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = list(super().paginate_queryset(queryset) or ())
        add_lines(page)
        return page


urlpatterns = [path("audit-log/", AuditLog.as_view())]
