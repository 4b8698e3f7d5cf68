"""Protects the audit log again after every migration, and checks the connection before a request."""

from django.apps import apps
from django.core.signals import request_started
from django.db.models.signals import post_migrate

from common import audit
from common.db.lasting_connections import close_if_ended

post_migrate.connect(audit.protect, sender=apps.get_app_config("common"))
request_started.connect(close_if_ended)
