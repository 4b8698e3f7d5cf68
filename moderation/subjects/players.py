"""An account as a subject of moderation."""

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import GUEST_NAME_LENGTH, Notification, User
from accounts.usernames import case_key
from accounts.views.forms import clean_new_username, taking_username
from bouts.models import Bout, Status
from common.errors import Refused
from common.push.publishing import announce
from moderation.models import Action, SubjectKind
from moderation.subjects.base import Subject, Values, reword
from tournaments.models import Tournament
from tournaments.services.access import involving


class PlayerSubject(Subject[User]):
    kind = SubjectKind.PLAYER
    texts = {"name": _("Name")}
    actions = (Action.RENAME, Action.SUSPEND)

    @classmethod
    def rows(cls) -> QuerySet[User]:
        return User.objects.filter(is_active=True)

    @property
    def key(self) -> str:
        return self.row.username

    @property
    def name(self) -> str:
        return self.row.shown_name

    @property
    def path(self) -> str:
        return reverse("bouts:player", args=[self.row.username])

    @property
    def owner_id(self) -> int:
        return self.id

    def text(self, field: str) -> str:
        return self.name

    def offers(self, action: Action) -> bool:
        return super().offers(action) and not (action == Action.SUSPEND and self.row.is_suspended)

    def renamed(self, field: str, text: str) -> Values:
        name = text or f"Player{self.id}"
        if len(name) > GUEST_NAME_LENGTH:
            message = gettext("A name has at most %(count)d characters.")
            raise Refused.about("text", message % {"count": GUEST_NAME_LENGTH})
        try:
            clean_new_username(name, user=self.row)
        except ValidationError as error:
            raise Refused.about("text", " ".join(error.messages)) from None
        # A guest's username is made from the name that the organiser typed, so both go.
        return {"username": name} | ({"guest_name": name} if self.row.guest_name else {})

    def write(self, values: Values) -> None:
        user, old = self.row, self.name
        user.former_names.create(case_key=user.case_key, shape_key=user.shape_key)
        user.former_names.filter(case_key=case_key(values["username"])).delete()
        self._set(values)
        with taking_username():
            user.save(update_fields=list(values))
        events = list(Tournament.objects.filter(involving(user)).order_by("pk").select_for_update())
        user.entries.exclude(display_name="").update(display_name=user.guest_name)
        # Pages are kept by version, and open ones redrawn when it rises.
        for event in events:
            event.save_change()
        bouts = Bout.objects.filter(pk__in=user.seats.values("bout"))
        bouts.update(version=F("version") + 1)
        if open_ids := list(
            bouts.filter(status__in=[Status.WAITING, Status.LIVE]).values_list("pk", flat=True)
        ):
            announce("bout", *open_ids)
        others = User.objects.filter(seats__bout__in=bouts)
        reword(
            Notification.objects.filter(user__in=others, stored_text__startswith=f"{old} "), old, self.name
        )
