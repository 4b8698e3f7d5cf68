"""A gym or a promoter as a subject of moderation."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import Cause, Status
from registry.models import AttestedBlock, Organisation, Profile


class OrganisationSubject(Subject[Organisation]):
    kind = SubjectKind.ORGANISATION
    texts = {"name": _("Name"), "town": _("Town or city"), "website": _("Website")}
    hiding_means = _("It loses its name, its page and its verification. Its people keep their cards.")

    @classmethod
    def rows(cls) -> QuerySet[Organisation]:
        return Organisation.objects.all()

    @classmethod
    def public_rows(cls) -> QuerySet[Organisation]:
        return Organisation.objects.public()

    @property
    def path(self) -> str:
        return self.row.get_absolute_url()

    @property
    def owner_id(self) -> None:
        return None

    def account_ids(self) -> list[int]:
        return list(self.row.managers.values_list("pk", flat=True))

    @property
    def neutral_name(self) -> str:
        return f"{self.row.get_kind_display()} {self.id}"

    def hidden(self) -> Values:
        return {"status": Status.REVOKED, "name": self.neutral_name}

    def offers(self, action: Action) -> bool:
        return super().offers(action) and (action != Action.HIDE or self.row.is_verified)

    def write(self, values: Values) -> None:
        old, people = self.name, list(self.row.memberships.values_list("profile", flat=True))
        self._set(values)
        self.row.save()
        if self.name != old and people:
            lock_profiles(people)
            Profile.objects.filter(pk__in=people).rename_gym(old, self.name)
            AttestedBlock.objects.filter(profile__in=people, attested_by=old).update(attested_by=self.name)
            refresh(people, Cause.PROFILE_CHANGED)
