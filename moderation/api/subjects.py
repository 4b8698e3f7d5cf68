"""What the API's reports and measures share: how they name their subject."""

from typing import Any

from rest_framework import mixins, serializers, viewsets
from rest_framework.response import Response

from common.api.fields import ID, PageField
from moderation.models import SubjectKind
from moderation.subjects.lookup import add_subjects


class SubjectRequest(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(SubjectKind.choices)
    subject = serializers.CharField(max_length=150, help_text="A player's username, or anything else's id.")


class AboutSubjectSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(SubjectKind.choices)
    subject = serializers.CharField(
        source="subject.key", allow_null=True, help_text="A username or an id. Null if it has been deleted."
    )
    name = serializers.CharField(source="subject.name", allow_null=True)
    page = PageField("subject.path", allow_null=True)
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class AboutSubjects(mixins.ListModelMixin, viewsets.GenericViewSet[Any]):
    """A base for a list of reports or measures, which loads a page's subjects together."""

    lookup_value_regex = ID

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = list(super().paginate_queryset(queryset) or [])
        add_subjects(page)
        return page

    def show(self, row: Any, status: int = 200) -> Response:
        add_subjects([row])
        return Response(self.get_serializer(row).data, status)
