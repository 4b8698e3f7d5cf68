"""This app's configuration, and the one that puts Ringside's own admin site in place of Django's."""

from django.contrib.admin import apps as admin_apps

from common.apps import RingsideConfig


class OperationsConfig(RingsideConfig):
    default = True
    name = "operations"


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "operations.views.admin_site.Site"
