from django.apps import apps
from django.db.models.signals import post_migrate

from accounts.signals import reviewer_stood_down
from registry.catalogue import sync_catalogue
from registry.services.queue import return_to_pool

post_migrate.connect(sync_catalogue, sender=apps.get_app_config("registry"))
reviewer_stood_down.connect(return_to_pool)
