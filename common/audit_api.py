import django_filters
from django.urls import path
from rest_framework import generics, serializers
from rest_framework.permissions import IsAdminUser

from common.models import AuditEntry


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor = serializers.CharField(allow_null=True, help_text="Null if the site itself did it.")

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "action", "subject_type", "subject_id", "data"]


class AuditFilter(django_filters.FilterSet):  # type: ignore[misc]
    actor = django_filters.CharFilter("actor__username", "iexact", label="A username.")
    action = django_filters.CharFilter(label="Such as `entry.verified`.")
    subject_type = django_filters.CharFilter(label="Such as `registry.profile`.")
    subject_id = django_filters.CharFilter()


class AuditLog(generics.ListAPIView[AuditEntry]):
    """Every decision made on the site, newest first."""

    permission_classes = [IsAdminUser]
    queryset = AuditEntry.objects.select_related("actor").order_by("-id")
    serializer_class = AuditEntrySerializer
    filterset_class = AuditFilter


urlpatterns = [path("audit-log/", AuditLog.as_view())]
