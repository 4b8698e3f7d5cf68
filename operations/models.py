"""Stores whether a site is a demo or awaits an administrator, and the text of its own pages."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class SitePage(models.TextChoices):
    """The pages whose text the operator writes. Each is a column of `Installation`."""

    PRIVACY = "privacy", _("Privacy")
    TERMS = "terms", _("Terms")
    CONTACT = "contact", _("Contact")


class Installation(models.Model):
    """The one row of facts about this site."""

    setup_token = models.CharField(
        max_length=64, blank=True, help_text="Creates the first administrator, once."
    )
    demo_password = models.CharField(max_length=64, blank=True, help_text="Set only on a demo site.")
    privacy = models.TextField(blank=True, default="", db_default="")
    terms = models.TextField(blank=True, default="", db_default="")
    contact = models.TextField(blank=True, default="", db_default="")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_installation")]

    def __str__(self) -> str:
        return "Demo site" if self.demo_password else "Site"

    @classmethod
    def locked(cls) -> "Installation":
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @classmethod
    def is_demo(cls) -> bool:
        return cls.objects.exclude(demo_password="").exists()
