"""Protects the audit log again after every migration."""

from django.apps import apps
from django.db.models.signals import post_migrate

from common import audit

post_migrate.connect(audit.protect, sender=apps.get_app_config("common"))
