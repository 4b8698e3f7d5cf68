"""Takes the name of somebody who has withdrawn off other people's records, until a reviewer settles it.

A protected child counts as withdrawn here, even with a guardian's consent: a bout that is not linked to
their profile would otherwise tell where they fought.

Other people's profiles are not locked here. Each field is changed only if it still says what was read.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.migrations import Migration
from django.db.models import Q, QuerySet
from django.urls import reverse
from more_itertools import chunked

from accounts.models import Notification
from common.db.built_once import built_once
from registry.enums import Consent
from registry.matching.name_finder import NameFinder, NameIndex
from registry.models import AttestedBlock, Batch, Cornering, Mention, Profile, RecordEntry, Submission, Title
from registry.models.mentions import MentioningRow
from registry.models.profiles import NAME_MAY_BE_HIDDEN, PROVEN, RETIRED_FIGHTER
from registry.models.search_columns import search_key
from registry.models.submissions import profile_ids_of

_PUBLIC_TEXT: dict[type[MentioningRow], tuple[str, ...]] = {
    RecordEntry: ("event", "location", "method_text"),
    Title: ("name",),
    AttestedBlock: ("attested_by",),
}
_PRIVATE_TEXT = ("notes", "reason")
_TEXTS_A_QUERY = 500
_NAMING = (
    *("pk", "merged_into", "name", "native_name", "nickname", "search_ring_names"),
    *("identity_verified", "discipline"),
)


def apply_consent(*profiles: Profile) -> None:
    """Hide each person's name on other people's records if they have withdrawn, and otherwise put it back."""
    hidden = [each for each in profiles if each.consent == Consent.WITHDRAWN or each.mentions_hidden]
    if hidden:
        _hide_everywhere(*hidden)
    waiting = Mention.objects.waiting().filter(profile__in=set(profiles) - set(hidden))
    # Few people have any, and the query for their rows is a large one to build.
    if waiting.exists():
        mentions = list(waiting.with_rows())
        waiting.delete()
        restore_names(mentions)


def merge_mentions(keep: Profile, duplicate: Profile) -> None:
    """Give the kept profile the duplicate's mentions, and treat all as its consent now requires."""
    duplicate.mentions.update(profile=keep)
    apply_consent(keep)


def hide_withdrawn_names(rows: Iterable[Submission]) -> None:
    """Hide the name of anybody who has withdrawn on rows that are becoming public."""
    listed = [row for row in rows if isinstance(row, MentioningRow)]
    if listed:
        _hide(listed, _names_of(_withdrawn()))


def hide_in_batch(batch: Batch) -> None:
    """Hide the name of anybody who has withdrawn on the bouts that an import verified."""
    names = _names_of(_withdrawn())
    if names.finders:
        _hide(_rows_naming(names, RecordEntry.objects.verified().filter(batch=batch)), names)


def hidden_names() -> NameIndex:
    """Return an index of the names that are kept off what others type, for text that is hidden when shown."""
    return _hidden_names(frozenset(_namings()))


@built_once
def _namings() -> QuerySet[Profile, Any]:
    people = _withdrawn().order_by()
    merged = Profile.objects.filter(merged_into__in=people)
    return people.values_list(*_NAMING).union(merged.values_list(*_NAMING), all=True)


@lru_cache(maxsize=1)
def _hidden_names(namings: frozenset[tuple[object, ...]]) -> NameIndex:
    """Build the index, which is too slow for a page, again only when the columns that it reads differ."""
    return _names_of(_withdrawn())


def hide_earlier_withdrawals(plan: Sequence[tuple[Migration, bool]] = (), **kwargs: Any) -> None:
    """Hide the names of those who withdrew before mentions existed, once, when a site is upgraded."""
    if any(migration.name.endswith("_find_authors_and_reasons") and not back for migration, back in plan):
        for profile in _withdrawn():
            with transaction.atomic():
                _hide_everywhere(profile)


def copy_to_edit(entry: RecordEntry, edit: RecordEntry) -> None:
    """Give an edit the mentions of the entry that it corrects, in the fields that it leaves alone."""
    for mention in entry.mentions.all():
        kept = [field for field, text in mention.shown.items() if getattr(edit, field) == text]
        if kept or mention.is_someone_else:
            Mention.objects.create(
                profile_id=mention.profile_id,
                entry=edit,
                typed={field: mention.typed[field] for field in kept},
                shown={field: mention.shown[field] for field in kept},
                is_someone_else=mention.is_someone_else,
            )


def restore_names(mentions: Collection[Mention]) -> None:
    """Restore what was typed, except the names of any other people who have withdrawn."""
    rows: dict[MentioningRow, MentioningRow] = {}
    for mention in mentions:
        _rewrite(rows.setdefault(mention.row, mention.row), mention.shown, mention.typed)
    hide_withdrawn_names(rows)


def _withdrawn() -> QuerySet[Profile]:
    """Return those who have withdrawn and of whom something is verified. Anybody can register any name."""
    hidden = Profile.objects.current().filter(NAME_MAY_BE_HIDDEN)
    return hidden.filter(PROVEN | Q(mentions_hidden=True)).order_by("pk")


def _names_of(profiles: QuerySet[Profile]) -> NameIndex:
    if not (people := list(profiles.prefetch_related("ring_names"))):
        return NameIndex({})
    merged = defaultdict(list)
    for duplicate in Profile.objects.filter(merged_into__in=people):
        merged[duplicate.merged_into_id].append(duplicate)
    finders = {}
    for person in people:
        selves = [person, *merged[person.pk]]
        finders[person.pk] = NameFinder(
            [name for each in selves for name in (each.name, each.native_name)],
            [*(each.nickname for each in selves), *map(str, person.ring_names.all())],
            exact=not person.is_proven,
        )
    return NameIndex(finders)


def _hide_everywhere(*profiles: Profile) -> None:
    ids = [profile.pk for profile in profiles]
    names = _names_of(Profile.objects.filter(pk__in=ids))
    shared = RecordEntry.objects.live().about(*ids).exclude(opponent=None)
    rows: list[MentioningRow] = [*shared]
    for model in _PUBLIC_TEXT:
        rows += _rows_naming(names, model.objects.live())
    _hide(dict.fromkeys(rows), names)
    crews = Cornering.objects.filter(fighter__in=ids).values_list("profile", flat=True)
    # Stored sentences name a linked opponent by the profile's name, and no mention records that.
    rewordings = {profile.name: RETIRED_FIGHTER for profile in profiles}
    _reword_notifications({*profile_ids_of(shared), *crews} - set(ids), rewordings)


def _rows_naming(names: NameIndex, rows: QuerySet[Any]) -> list[MentioningRow]:
    """Return the rows with one of the names in a public field. Each different text is looked at once."""
    found: dict[int, MentioningRow] = {}
    fields = _PUBLIC_TEXT[rows.model] + (("opponent_name",) if rows.model is RecordEntry else ())
    for field in fields:
        among = rows.filter(opponent=None) if field == "opponent_name" else rows
        texts = among.order_by().values_list(field, flat=True).distinct()
        naming = [
            text
            for text in texts
            if any(_without_name(names.finders[pk], field, text) != text for pk in names.likely(text))
        ]
        for some in chunked(naming, _TEXTS_A_QUERY):
            found |= among.filter(**{f"{field}__in": some}).in_bulk()
    return [found[pk] for pk in sorted(found)]


def _without_name(finder: NameFinder, field: str, text: str) -> str:
    if field == "opponent_name":
        return RETIRED_FIGHTER if finder.is_name(text) else text
    return finder.replace(text, RETIRED_FIGHTER)


def _fields_of(row: MentioningRow) -> tuple[str, ...]:
    if not isinstance(row, RecordEntry):
        return _PUBLIC_TEXT[type(row)]
    return (*(() if row.opponent_id else ("opponent_name",)), *_PUBLIC_TEXT[RecordEntry], *_PRIVATE_TEXT)


def _hide(rows: Iterable[MentioningRow], names: NameIndex) -> None:
    if not names.finders:
        return
    for row in rows:
        for pk in names.likely(*(getattr(row, field) for field in _fields_of(row))):
            if row.profile_ids != [pk]:
                _hide_on(row, pk, names.finders[pk])


def _hide_on(row: MentioningRow, profile_id: int, finder: NameFinder) -> None:
    """Take one person's name out of a row, and out of what its keepers were told about it."""
    limits = {field.name: field.max_length for field in row._meta.fields}
    # What they wrote about themselves in private is shown to nobody else.
    own_words = _PRIVATE_TEXT if row.profile_ids[0] == profile_id else ()
    shown = {
        field: hidden[: limits[field]]
        for field in _fields_of(row)
        if field not in own_words
        and (hidden := _without_name(finder, field, getattr(row, field))) != getattr(row, field)
    }
    if not shown or row.mentions.filter(profile=profile_id, is_someone_else=True).exists():
        return
    typed = {field: getattr(row, field) for field in shown}
    _rewrite(row, typed, shown)
    Mention.objects.create(profile_id=profile_id, typed=typed, shown=shown, **{row.noun: row})
    _reword_notifications(
        set(row.profile_ids) - {profile_id}, {typed[field]: shown[field] for field in shown}
    )


def _rewrite(row: MentioningRow, old: Mapping[str, str], new: Mapping[str, str]) -> None:
    """Change each of a row's fields to its new text, if the stored row still has the old text."""
    for field, text in new.items():
        changes = {field: text} | ({"search_event": search_key(text)} if field == "event" else {})
        if type(row).objects.filter(pk=row.pk, **{field: old[field]}).update(**changes):
            for name, value in changes.items():
                setattr(row, name, value)


def _reword_notifications(profile_ids: Collection[int], rewordings: Mapping[str, str]) -> None:
    """Replace these texts in the sentences that release 1 stored for these people about their careers."""
    if not profile_ids:
        return
    people = Profile.objects.filter(pk__in=profile_ids)
    theirs = Q(user__in=people.values("owner")) | Q(user__in=people.values("registrant"))
    for notification in Notification.objects.filter(theirs, stored_path=reverse("registry:mine")):
        text = notification.stored_text
        for old in sorted(rewordings, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda found: rewordings[found[0]], text)
        if text != notification.stored_text:
            Notification.objects.filter(pk=notification.pk).update(stored_text=text)
