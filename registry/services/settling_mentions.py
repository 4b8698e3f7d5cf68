"""Settles mentions: a reviewer says whether each hidden name meant the person who withdrew."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.cards.issuing import lock_profiles
from registry.models import Mention, RecordEntry
from registry.models.mentions import MentionOutcome
from registry.services.access import require_reviewer
from registry.services.mentions import restore_names
from registry.services.queue import release_finished
from registry.services.verifying import link_opponent


def people_in(mention_ids: Collection[int]) -> set[int]:
    """Return the people mentioned, and those whose records mention them."""
    mentions = Mention.objects.filter(pk__in=mention_ids).with_rows()
    return {pk for mention in mentions for pk in (mention.profile_id, *mention.row.profile_ids)}


@transaction.atomic
def settle_mentions(reviewer: User, mention_ids: Collection[int], outcome: str) -> None:
    """Link, clear or restore hidden names, all or none. What was typed is no longer kept with the mention.

    A mention that is not the opponent of a standing bout has nothing to link, so linking clears it.
    """
    if outcome not in MentionOutcome.values:
        raise Refused.about("outcome", _("A mention is linked, cleared or found to be somebody else."))
    if not mention_ids:
        raise Refused.about("mentions", _("Tick at least one mention first."))
    people = people_in(mention_ids)
    lock_profiles(people)
    require_reviewer(reviewer, people)
    waiting = Mention.objects.waiting().filter(pk__in=mention_ids)
    mentions = list(waiting.with_rows())
    if len(mentions) != len(set(mention_ids)):
        raise Conflict(_("Some of these mentions have already been settled. Look again."), code="settled")
    if outcome == MentionOutcome.SOMEONE_ELSE:
        waiting.update(is_someone_else=True, typed={}, shown={})
        restore_names(mentions)
    else:
        waiting.delete()
    for mention in mentions:
        done, entry = outcome, mention.entry
        if outcome == MentionOutcome.LINKED:
            if entry and mention.names_the_opponent and _still_stands(entry):
                link_opponent(reviewer, entry, mention.profile)
            else:
                done = MentionOutcome.CLEARED
        audit.record(reviewer, f"mention.{done}", mention.row, profile=mention.profile_id)
    release_finished({mention.profile_id for mention in mentions})


def _still_stands(entry: RecordEntry) -> bool:
    """Return whether the stored entry still stands. Linking one bout can supersede another."""
    return RecordEntry.objects.standing().filter(pk=entry.pk).exists()
