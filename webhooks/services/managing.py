"""What an account can do with its own webhooks. An address may be a secret, so none is audited."""

import re
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from accounts.services.standing import require_not_suspended
from common import audit
from common.background import queue_after_commit
from common.errors import Conflict, Forbidden, NotFound, Refused
from webhooks import tasks
from webhooks.models import Delivery, DeliveryStatus, Format, OffReason, Webhook, new_secret
from webhooks.sending.addresses import require_usable_url
from webhooks.services.switching_off import switch_off
from webhooks.topics.lookup import TEST, TOPICS

MOST_WEBHOOKS = 10
_DISCORD_ADDRESS = re.compile(r"https://(\w+\.)?discord(app)?\.com/api/webhooks/[^/]+/[^/]+$")


def webhook_of(user: User, pk: int) -> Webhook:
    return _one(user.webhooks.all(), pk)


def delivery_to(webhook: Webhook, pk: int) -> Delivery:
    if delivery := webhook.deliveries.select_related("news").filter(pk=pk).first():
        return delivery
    raise NotFound(_("This webhook has no such delivery. It may be too old to have been kept."))


@transaction.atomic
def create_webhook(user: User, url: str, events: Collection[str], format: str = Format.STANDARD) -> Webhook:
    if user.is_guest:
        raise Forbidden(
            _("Give your guest account a name and a password before you add a webhook."), code="guest"
        )
    require_usable_url(url)
    _require_format_to_suit(url, format)
    _lock_unless_suspended(user)
    if user.webhooks.count() >= MOST_WEBHOOKS:
        detail = _("An account can have %(most)d webhooks. Delete one first.") % {"most": MOST_WEBHOOKS}
        raise Conflict(detail, code="too_many_webhooks")
    webhook = user.webhooks.create(url=url, events=_in_order(events), format=format)
    audit.record(user, "webhook.created", user, webhook=webhook.pk)
    return webhook


@transaction.atomic
def change_webhook(user: User, pk: int, *, active: bool | None = None, **changes: Any) -> Webhook:
    """Switch a webhook on or off, and change any of its `url`, `events` and `format`."""
    _lock_unless_suspended(user)
    webhook = _locked(user, pk)
    if "events" in changes:
        changes["events"] = _in_order(changes["events"])
    if changed := {name: value for name, value in changes.items() if getattr(webhook, name) != value}:
        if "url" in changed:
            require_usable_url(changed["url"])
        _require_format_to_suit(changed.get("url", webhook.url), changed.get("format", webhook.format))
        Webhook.objects.filter(pk=pk).update(**changed)
        audit.record(user, "webhook.changed", user, webhook=pk, fields=sorted(changed))
    if active is False:
        switch_off(webhook, OffReason.OWNER, user)
    elif active and not webhook.active:
        Webhook.objects.filter(pk=pk).update(off_reason="")
        audit.record(user, "webhook.switched_on", user, webhook=pk)
    return webhook_of(user, pk)


@transaction.atomic
def renew_secret(user: User, pk: int) -> Webhook:
    webhook = _locked(user, pk)
    webhook.secret = new_secret()
    webhook.save(update_fields=["secret"])
    audit.record(user, "webhook.secret_renewed", user, webhook=pk)
    return webhook


@transaction.atomic
def delete_webhook(user: User, pk: int) -> None:
    _locked(user, pk).delete()
    audit.record(user, "webhook.deleted", user, webhook=pk)


@transaction.atomic
def send_test(user: User, pk: int) -> Delivery:
    webhook = _locked(user, pk)
    _require_on(webhook)
    queue_after_commit(tasks.deliver_next, pk)
    return webhook.deliveries.create(event=TEST)


@transaction.atomic
def send_again(user: User, pk: int, delivery_id: int) -> Delivery:
    """Make a delivery due now, under its old id, and start its count of tries again."""
    webhook = _locked(user, pk)
    delivery = delivery_to(webhook, delivery_id)
    _require_on(webhook)
    delivery.status, delivery.due_at, delivery.tries = DeliveryStatus.WAITING, timezone.now(), 0
    delivery.save(update_fields=["status", "due_at", "tries"])
    queue_after_commit(tasks.deliver_next, pk)
    return delivery


def _one(webhooks: QuerySet[Webhook], pk: int) -> Webhook:
    if webhook := webhooks.filter(pk=pk).first():
        return webhook
    raise NotFound(_("You have no such webhook."))


def _locked(user: User, pk: int) -> Webhook:
    return _one(user.webhooks.select_for_update(), pk)


def _lock_unless_suspended(user: User) -> None:
    """Lock the account, so that a suspension either comes first or finds the webhook and switches it off."""
    require_not_suspended(lock_account(user))


def _require_on(webhook: Webhook) -> None:
    if not webhook.active:
        raise Conflict(_("This webhook is switched off. Switch it on first."), code="switched_off")


def _in_order(events: Collection[str]) -> list[str]:
    if not (codes := [code for code in TOPICS if code in events]):
        raise Refused.about("events", _("Choose at least one thing to be told of."))
    return codes


def _require_format_to_suit(url: str, format: str) -> None:
    if format != Format.DISCORD and _DISCORD_ADDRESS.match(url):
        raise Refused.about("format", _("Discord takes only readable messages. Choose those."))
