"""The part of a dossier where a reviewer settles the mentions of somebody who has withdrawn."""

import re
from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from accounts.services.lookup import actor
from common.api.fields import ID
from common.errors import Refused
from registry.admin.decisions import SUBMISSIONS_A_PAGE, show_effects
from registry.models import Mention, Profile, RecordEntry
from registry.review.links import submission_url
from registry.review.previews import effects_of
from registry.services.settling_mentions import people_in, settle_mentions


class MentionRow(NamedTuple):
    mention: Mention
    holder: Profile
    """The mention is on this person's record."""
    url: str
    typed: list[tuple[str, str]]


def waiting_mentions(profile: Profile) -> list[MentionRow]:
    """Return the first page of a person's waiting mentions. The rest come up as these are settled."""
    return [_row(mention) for mention in profile.mentions.waiting().with_rows()[:SUBMISSIONS_A_PAGE]]


def _row(mention: Mention) -> MentionRow:
    row = mention.row
    labels = {field.name: capfirst(str(field.verbose_name)) for field in row._meta.fields}
    labels["opponent_name"] = gettext("Opponent")
    typed = [(labels[field], text) for field, text in mention.typed.items()]
    holder = row.fighter if isinstance(row, RecordEntry) else row.profile
    return MentionRow(mention, holder, submission_url(row), typed)


def settle(request: HttpRequest) -> None:
    """Settle the ticked mentions as the pressed button says, and report how it went."""
    ids = {int(pk) for pk in request.POST.getlist("mention") if re.fullmatch(ID, pk)}
    decision = partial(settle_mentions, actor(request), ids, request.POST["settle"])
    try:
        effects = effects_of(decision, people_in(ids), preview=False)
    except Refused as error:
        messages.error(request, error.detail)
        return
    done = ngettext("%(count)d mention settled.", "%(count)d mentions settled.", len(ids))
    messages.success(request, done % {"count": len(ids)})
    show_effects(request, effects)
