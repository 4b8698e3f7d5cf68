"""The model for a gym or a promoter."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_countries.fields import CountryField

from accounts.models import User
from common.names import NameField
from games.text import fold
from registry.enums import Status
from registry.models.profiles import NAME_LENGTH, country_names
from registry.models.search_columns import KEY_LENGTH, Folded, FoldedQuerySet, has_words, search_key
from registry.models.submissions import Evidence


class OrganisationQuerySet(FoldedQuerySet["Organisation"]):
    def public(self) -> Self:
        """Return the organisations that anyone may see, which are the verified ones."""
        return self.filter(status=Status.VERIFIED)

    def gyms(self) -> Self:
        return self.filter(kind=Organisation.Kind.GYM)

    def promoters(self) -> Self:
        return self.filter(kind=Organisation.Kind.PROMOTER)

    def managed_by(self, user: User) -> Self:
        return self.filter(managers=user)

    def search(self, text: str) -> Self:
        """Return the organisations with every word of the text somewhere in their name or town."""
        return self.filter(has_words(text))


class Organisation(Folded):
    """A gym or a promoter. Its managers act for it at once, and it is public once a reviewer verifies it."""

    class Kind(models.TextChoices):
        GYM = "gym", _("Gym")
        PROMOTER = "promoter", _("Promoter")

    kind = models.CharField(max_length=10, choices=Kind)
    name = NameField(max_length=NAME_LENGTH)
    town = NameField(_("town or city"), max_length=NAME_LENGTH, blank=True)
    country = CountryField(blank=True)
    website = models.URLField(max_length=200, blank=True)
    search_name = models.CharField(max_length=KEY_LENGTH, editable=False, db_index=True)
    search_text = models.TextField(editable=False)
    managers = models.ManyToManyField(User, related_name="organisations")
    created_at = models.DateTimeField(default=timezone.now)

    # Only its managers and reviewers see these.
    statement = models.TextField(max_length=2000, blank=True)
    """How a reviewer can tell that the organisation is real, and that its managers speak for it."""
    evidence = models.ManyToManyField(Evidence, blank=True, related_name="organisation_set")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    reason = models.TextField(blank=True)
    """The reason for which it was rejected or revoked."""
    submitted_at = models.DateTimeField(default=timezone.now)
    trusted = models.BooleanField(default=False)
    """An administrator lets this promoter's results count with no reviewer, while it is verified."""

    objects = OrganisationQuerySet.as_manager()

    class Meta:
        ordering = ["search_name", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(kind__in=["gym", "promoter"]), name="organisation_has_a_kind")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("registry:organisation", args=[self.pk])

    def fold(self) -> None:
        self.search_name = search_key(self.name)
        self.search_text = fold(f"{self.name} {self.town}")

    @property
    def is_gym(self) -> bool:
        return self.kind == self.Kind.GYM

    @property
    def is_verified(self) -> bool:
        return self.status == Status.VERIFIED

    @property
    def place(self) -> str:
        """Return the town and the country, as far as they are known."""
        return ", ".join(filter(None, [self.town, country_names().get(str(self.country))]))
