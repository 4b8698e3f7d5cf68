"""The API for the caller's own webhooks and their deliveries."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from accounts.services.lookup import actor, viewer
from common.api.fields import ID, ListField, NullableChoiceField, PageField
from common.api.requests import read_body
from common.web import rate_limits
from webhooks.models import (
    URL_LENGTH,
    Attempt,
    Delivery,
    DeliveryStatus,
    Format,
    OffReason,
    Outcome,
    Webhook,
    WebhookQuerySet,
)
from webhooks.sending.bodies import body_of
from webhooks.services import managing
from webhooks.topics.lookup import TOPICS

EVENTS = list(TOPICS)
_MOST_EVENTS = 100


class NewWebhookSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(max_length=URL_LENGTH)
    events = ListField(child=serializers.ChoiceField(EVENTS), max_length=_MOST_EVENTS, allow_empty=False)
    format = serializers.ChoiceField(Format.choices, default=Format.STANDARD)


class WebhookChangeSerializer(NewWebhookSerializer):
    active = serializers.BooleanField(help_text="Switching it off drops the deliveries that wait.")


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    events = serializers.ListField(child=serializers.ChoiceField(EVENTS))
    active = serializers.BooleanField()
    off_reason = NullableChoiceField(OffReason.choices)
    page = PageField()

    class Meta:
        model = Webhook
        fields = [
            "id",
            "url",
            "format",
            "events",
            "active",
            "off_reason",
            "created_at",
            "last_delivered_at",
            "page",
        ]
        read_only_fields = fields


class WebhookWithSecretSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = read_only_fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliveryAttemptSerializer(serializers.Serializer[Attempt]):
    at = serializers.DateTimeField()
    outcome = serializers.ChoiceField(Outcome.choices)
    http_status = serializers.IntegerField(allow_null=True)
    milliseconds = serializers.IntegerField()


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    event = serializers.CharField(help_text="One of the webhook's `events`, or `webhook.test`: its `type`.")
    message_id = serializers.CharField(help_text="Its `webhook-id` header.")
    next_attempt_at = serializers.DateTimeField(source="due_at", allow_null=True)
    attempts = DeliveryAttemptSerializer(many=True, help_text="The latest 20, oldest first.")

    class Meta:
        model = Delivery
        fields = ["id", "message_id", "event", "status", "created_at", "next_attempt_at", "attempts"]
        read_only_fields = fields


class DeliveryWithBodySerializer(DeliverySerializer):
    body = serializers.SerializerMethodField(help_text="What would be sent now. Null if nothing would.")

    class Meta(DeliverySerializer.Meta):
        fields = read_only_fields = [*DeliverySerializer.Meta.fields, "body"]

    def get_body(self, delivery: Delivery) -> dict[str, Any] | None:
        return body_of(delivery)


class WebhookFilter(django_filters.FilterSet):  # type: ignore[misc]
    active = django_filters.BooleanFilter(method="switched_on")

    def switched_on(self, webhooks: WebhookQuerySet, name: str, value: bool) -> QuerySet[Webhook]:
        return webhooks.switched_on() if value else webhooks.exclude(off_reason="")


class DeliveryFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=DeliveryStatus.choices)


@extend_schema_view(retrieve=extend_schema(description="One webhook, without its secret."))
class Webhooks(viewsets.ReadOnlyModelViewSet[Webhook]):
    """The caller's webhooks, oldest first."""

    permission_classes = [IsAuthenticated]
    queryset = Webhook.objects.none()
    serializer_class = WebhookSerializer
    filterset_class = WebhookFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Webhook]:
        user = viewer(self.request)
        return user.webhooks.all() if user else Webhook.objects.none()

    @extend_schema(request=NewWebhookSerializer, responses={201: WebhookWithSecretSerializer})
    def create(self, request: Request) -> Response:
        """Add a webhook. Its deliveries follow Standard Webhooks, and are signed with the `secret`."""
        rate_limits.spend(request, "webhooks")
        webhook = managing.create_webhook(actor(request), **read_body(NewWebhookSerializer, request))
        return Response(WebhookWithSecretSerializer(webhook).data, 201)

    @extend_schema(request=WebhookChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a webhook, or switch it on or off."""
        rate_limits.spend(request, "webhooks")
        changes = read_body(WebhookChangeSerializer, request, partial=True)
        return Response(WebhookSerializer(managing.change_webhook(actor(request), int(pk), **changes)).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a webhook, with its deliveries."""
        managing.delete_webhook(actor(request), int(pk))
        return Response(status=204)

    @extend_schema(responses=WebhookWithSecretSerializer)
    @action(["get"], detail=True)
    def secret(self, request: Request, pk: str) -> Response:
        """A webhook with its secret."""
        return Response(WebhookWithSecretSerializer(managing.webhook_of(actor(request), int(pk))).data)

    @extend_schema(request=None, responses=WebhookWithSecretSerializer)
    @action(["post"], detail=True, url_path="renew-secret")
    def renew_secret(self, request: Request, pk: str) -> Response:
        """Replace a webhook's secret. Every attempt from now on is signed with the new one."""
        rate_limits.spend(request, "webhooks")
        return Response(WebhookWithSecretSerializer(managing.renew_secret(actor(request), int(pk))).data)

    @extend_schema(request=None, responses={202: DeliverySerializer})
    @action(["post"], detail=True)
    def test(self, request: Request, pk: str) -> Response:
        """Send a webhook a `webhook.test` message."""
        rate_limits.spend(request, "webhooks")
        return Response(DeliverySerializer(managing.send_test(actor(request), int(pk))).data, 202)


@extend_schema(parameters=[OpenApiParameter("id", int, OpenApiParameter.PATH)])
@extend_schema_view(retrieve=extend_schema(description="One delivery, with its body."))
class Deliveries(viewsets.ReadOnlyModelViewSet[Delivery]):
    """A webhook's deliveries of the last 30 days, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Delivery.objects.none()
    filterset_class = DeliveryFilter
    lookup_url_kwarg = "delivery_id"
    lookup_value_regex = ID

    def get_serializer_class(self) -> type[DeliverySerializer]:
        return DeliveryWithBodySerializer if self.action == "retrieve" else DeliverySerializer

    def get_queryset(self) -> QuerySet[Delivery]:
        if getattr(self, "swagger_fake_view", False):
            return Delivery.objects.none()
        return managing.webhook_of(actor(self.request), int(self.kwargs["id"])).deliveries.all()

    @extend_schema(request=None, responses={202: DeliverySerializer})
    @action(["post"], detail=True)
    def resend(self, request: Request, id: str, delivery_id: str) -> Response:
        """Send a delivery again, under the same `webhook-id`."""
        rate_limits.spend(request, "webhooks")
        delivery = managing.send_again(actor(request), int(id), int(delivery_id))
        return Response(DeliverySerializer(delivery).data, 202)


router = SimpleRouter()
router.register("webhooks", Webhooks)
router.register(f"webhooks/(?P<id>{ID})/deliveries", Deliveries)
urlpatterns = router.urls
