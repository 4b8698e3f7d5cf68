"""Connects the registry's functions to the signals that they answer."""

from django.apps import apps
from django.core.signals import request_finished, request_started
from django.db.models.signals import post_delete, post_migrate, post_save

from accounts.signals import reviewer_stood_down
from registry.card_art.image_cache import delete_images_of_cards, delete_images_of_profile
from registry.cards.catalogue import sync_catalogue
from registry.models import Evidence, ImportJob, Profile, SheetPhoto
from registry.organisations.sheets.uploading import delete_photo_file
from registry.services.children import finish_upgrade
from registry.services.evidence import delete_file
from registry.services.files import delete_unclaimed_files, note_stored_files
from registry.services.import_jobs import delete_upload
from registry.services.mentions import hide_earlier_withdrawals
from registry.services.queue import return_to_pool
from registry.signals import cards_changed

post_migrate.connect(sync_catalogue, sender=apps.get_app_config("registry"))
post_migrate.connect(hide_earlier_withdrawals, sender=apps.get_app_config("registry"))
post_migrate.connect(finish_upgrade, sender=apps.get_app_config("registry"))
reviewer_stood_down.connect(return_to_pool)
cards_changed.connect(delete_images_of_cards)
post_save.connect(delete_images_of_profile, sender=Profile)
post_delete.connect(delete_upload, sender=ImportJob)
post_delete.connect(delete_file, sender=Evidence)
post_delete.connect(delete_photo_file, sender=SheetPhoto)
request_started.connect(note_stored_files)
request_finished.connect(delete_unclaimed_files)
