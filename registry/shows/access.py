"""Finds the shows and sheets that an account may see, and locks them."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Conflict, Forbidden, NotFound
from registry.enums import Status
from registry.models import Organisation, Show, ShowSheet
from registry.models.shows import SheetStatus
from registry.organisations.access import lock_organisation, require_manager, require_standing


def visible_shows(user: User | None) -> QuerySet[Show]:
    """Return the public shows, with those that the user may see as a manager or reviewer."""
    shows = Show.objects.select_related("promoter")
    if user is None:
        return shows.public()
    own = Q(promoter__in=user.organisations.all())
    return shows if user.is_reviewer else shows.filter(own | Q(promoter__status=Status.VERIFIED))


def visible_sheets(user: User) -> QuerySet[ShowSheet]:
    """Return the sheets of the user's promoters and, for a reviewer, every sheet that has been sent."""
    own = Q(show__promoter__in=user.organisations.all())
    sheets = ShowSheet.objects.select_related("show__promoter")
    return sheets.filter(own | ~Q(status=SheetStatus.DRAFT) if user.is_reviewer else own)


def require_promoter(user: User, promoter: Organisation) -> None:
    """Refuse unless the user manages this promoter, and no reviewer has turned it down."""
    require_manager(user, promoter)
    if promoter.is_gym:
        raise Forbidden(_("A gym cannot list shows. Register as a promoter too."), code="not_promoter")
    require_standing(promoter)


def lock_show(show: Show) -> Show:
    """Lock the show's promoter, as every change to its shows does first, and bring the show up to date."""
    promoter = lock_organisation(show.promoter)
    try:
        show.refresh_from_db()
    except Show.DoesNotExist:
        raise NotFound(_("This show has been deleted.")) from None
    show.promoter = promoter
    return show


def lock_sheet(sheet: ShowSheet, *expected: SheetStatus) -> ShowSheet:
    """Lock the sheet's show, bring the sheet up to date, and refuse unless it has one of these statuses."""
    show = lock_show(sheet.show)
    if not ShowSheet.objects.filter(pk=sheet.pk, status__in=expected).exists():
        raise Conflict(_("This sheet has been sent, decided or replaced. Look again."), code="wrong_status")
    sheet.refresh_from_db()
    sheet.show = show
    return sheet
