from django.apps import apps
from django.db.models.signals import post_migrate

from registry.catalogue import sync_catalogue

post_migrate.connect(sync_catalogue, sender=apps.get_app_config("registry"))
