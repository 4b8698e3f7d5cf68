"""Everything that a player can do to a stored deck."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from common import audit
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.names import require_name, tidy_name
from decks.models import NAME_LENGTH, Cause, Deck, DeckVersion, Use
from decks.services.legality import CardLookup, assess_counts, fighter_in_play, read_list, refusal
from decks.services.storage import keep_version, store_cards
from games.trading.decks.completion import complete
from games.trading.decks.list_lines import MAX_CARD_LINES, BadDeck
from games.trading.decks.lists import MAX_COUNT
from games.trading.decks.ready_made import deck_led_by
from games.trading.decks.rules import FindingCode
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, RuleSet

MOST_DECKS = 200
_LONGEST_ID = 18
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


@dataclass(frozen=True)
class Change:
    """A new number of copies of one card. `was` is the number that the caller believes is stored."""

    card: str
    count: int
    was: int | None = None


@dataclass(frozen=True)
class ParsedList:
    """The title and cards of a deck list, with a warning for each line that deserves a second look."""

    title: str | None
    card_ids: list[str]
    warnings: list[str]


def visible_deck(user: User | None, deck_id: int) -> Deck:
    """Return the user's own deck or a published one, or raise NotFound."""
    deck = Deck.objects.visible_to(user).select_related("owner").filter(pk=deck_id).first()
    if deck is None:
        raise NotFound(_("There is no such deck, or it is private."))
    return deck


def use_deck(user: User | None, deck_id: int, use: Use) -> Deck:
    """Return a deck that the user may play, and have its history keep the version returned."""
    deck = visible_deck(user, deck_id)
    keep_version(deck, use)
    return deck


def deck_from_parameter(user: User | None, asked: str) -> Deck | None:
    """Return the visible deck whose id is in a request's parameter, or None if that is no number."""
    return visible_deck(user, int(asked[:_LONGEST_ID])) if asked.isdecimal() else None


def own_deck(user: User, deck_id: int) -> Deck:
    """Return the user's own deck. Somebody else's raises Forbidden, or NotFound if it is private."""
    deck = visible_deck(user, deck_id)
    if deck.owner_id != user.pk:
        raise Forbidden(_("This deck is someone else's. Make a copy to have one of your own."))
    return deck


def locked_deck(user: User, deck_id: int, version: int | None = None) -> Deck:
    """Return the user's deck, locked until the transaction ends.

    If `version` is given and the deck has moved on from it, raise Conflict.
    """
    deck = Deck.objects.select_for_update().filter(pk=deck_id, owner=user).first() or own_deck(user, deck_id)
    if version is not None and version != deck.version:
        raise Conflict(
            _("The deck was changed elsewhere: it is at version %(now)s, not %(version)s. Nothing was saved.")
            % {"now": deck.version, "version": version},
            code="stale_deck",
        )
    return deck


@transaction.atomic
def create_deck(user: User, name: str, card_ids: Iterable[str], *, published: bool = False) -> Deck:
    """Store a deck, legal or not. `card_ids` has one element for each copy."""
    counts = Counter(card_ids)
    _check_storable(counts)
    lock_account(user)
    if user.decks.count() >= MOST_DECKS:
        raise Conflict(
            _("An account may keep %(most)s decks. Delete one first.") % {"most": MOST_DECKS},
            code="too_many_decks",
        )
    deck = Deck(owner=user)
    deck.set_name(_clean_name(name))
    deck.save()
    store_cards(deck, counts, Cause.CREATED)
    _set_published(user, deck, published)
    return deck


@transaction.atomic
def update_deck(
    user: User,
    deck_id: int,
    *,
    name: str | None = None,
    published: bool | None = None,
    card_ids: Iterable[str] | None = None,
    version: int | None = None,
) -> Deck:
    """Change whatever is given. `card_ids` replaces all the cards."""
    deck = locked_deck(user, deck_id, version)
    if card_ids is not None:
        counts = Counter(card_ids)
        _check_storable(counts, deck.counts)
        store_cards(deck, counts, Cause.REPLACED)
    if name is not None and name != deck.name:
        _set_name(deck, name)
    if published is not None:
        _set_published(user, deck, published)
    return deck


@transaction.atomic
def rename_deck(user: User, deck_id: int, name: str, was: str | None = None) -> Deck:
    """Rename a deck, unless it is no longer called `was`."""
    deck = locked_deck(user, deck_id)
    if was is not None and deck.name not in (was, _clean_name(name)):
        detail = _("The deck was renamed “%(name)s” elsewhere.") % {"name": deck.name}
        raise Conflict(detail, code="stale_deck")
    _set_name(deck, name)
    return deck


@transaction.atomic
def change_cards(user: User, deck_id: int, changes: Sequence[Change]) -> Deck:
    """Set the count of some cards and leave the rest, so that two tabs' edits merge and a retry is safe."""
    deck = locked_deck(user, deck_id)
    stored = deck.counts
    for change in changes:
        now = stored.get(change.card, 0)
        if change.was is not None and now not in (change.was, change.count):
            name = CardLookup([change.card]).name(change.card)
            raise Conflict(
                _("%(name)s was changed elsewhere, and the deck now has %(now)s.")
                % {"name": name, "now": now},
                code="stale_deck",
            )
    counts = stored | {change.card: change.count for change in changes}
    _check_storable(counts, stored)
    store_cards(deck, counts, Cause.EDITED)
    return deck


def copy_deck(user: User, deck_id: int) -> Deck:
    """Give the user a private copy of a deck, without any cards that have been retired."""
    source = visible_deck(user, deck_id)
    playable = CardLookup(source.counts).playable
    name = tidy_name(_("Copy of %(deck)s") % {"deck": source.name})[:NAME_LENGTH]
    return create_deck(user, name, (id for id in source.card_ids if id in playable))


@transaction.atomic
def delete_deck(user: User, deck_id: int) -> None:
    deck = locked_deck(user, deck_id)
    audit.record(user, "deck.deleted", deck)
    deck.delete()


@transaction.atomic
def restore_version(user: User, deck_id: int, number: int) -> Deck:
    deck = locked_deck(user, deck_id)
    store_cards(deck, version_of(deck, number).counts, Cause.RESTORED)
    return deck


@transaction.atomic
def complete_deck(user: User, deck_id: int, rules: RuleSet | None = None) -> Deck:
    """Add whatever the deck lacks to be legal, suited to the rule set, or by default to its own."""
    deck = locked_deck(user, deck_id)
    counts = Counter(deck.counts)
    assessment = assess_counts(counts)
    try:
        if retired := [
            problem for problem in assessment.problems if problem.code is FindingCode.RETIRED_CARD
        ]:
            raise BadDeck(*retired)
        counts.update(card.id for card in complete(assessment.cards, rules))
    except BadDeck as error:
        opening = _("Adding cards cannot make this deck legal.")
        raise refusal(opening, error.problems, code="cannot_complete", field="deck") from error
    store_cards(deck, counts, Cause.COMPLETED)
    return deck


def version_of(deck: Deck, number: int) -> DeckVersion:
    version = deck.versions.filter(number=number).first()
    if version is None:
        raise NotFound(_("The deck's history has no version %(number)s.") % {"number": number})
    return version


def starter_name(discipline: Discipline) -> str:
    return _("%(discipline)s starter") % {"discipline": discipline.label}


def starter_ids(discipline: Discipline) -> list[str]:
    return [card.id for card in starter_deck(discipline).cards]


def ready_made(fighter_id: str) -> tuple[str, list[str]]:
    """Return a name and the cards for a new deck led by this Fighter, or raise Refused."""
    fighter = fighter_in_play(fighter_id)
    # Not the person's name, which a deck would keep after they had withdrawn.
    name = _("My %(discipline)s deck") % {"discipline": fighter.disciplines[0].label}
    return name, [card.id for card in deck_led_by(fighter).cards]


def read_list_to_store(data: bytes | str, *, skip_unread: bool = False) -> ParsedList:
    """Read a deck list to be stored. A line that gives no card refuses it, unless such lines may go."""
    deck_list = read_list(data)
    if deck_list.problems and not (skip_unread and deck_list.entries):
        raise refusal(_("Some lines cannot be read."), deck_list.problems, code="unread_lines", field="list")
    title = tidy_name(deck_list.title or "")[:NAME_LENGTH] or None
    card_ids = [entry.card.id for entry in deck_list.entries for _copy in range(entry.count)]
    return ParsedList(title, card_ids, list(map(str, deck_list.warnings)))


def _clean_name(name: str) -> str:
    name = " ".join(_CONTROLS.sub(" ", name).split())
    if len(name) > NAME_LENGTH:
        message = _("A deck's name may have at most %(most)s characters.") % {"most": NAME_LENGTH}
        raise Refused.about("name", message)
    require_name("name", name)
    return name or _("Untitled deck")


def _set_name(deck: Deck, name: str) -> None:
    deck.set_name(_clean_name(name))
    deck.updated_at = timezone.now()
    deck.save(update_fields=["name", "search_text", "updated_at"])


def _set_published(user: User, deck: Deck, published: bool) -> None:
    if published and deck.hidden:
        raise Conflict(_("A moderator has hidden this deck, so it cannot be published."), code="hidden")
    if deck.published != published:
        deck.published = published
        deck.save(update_fields=["published"])
        if published:
            keep_version(deck, Use.PUBLISHED)
        audit.record(user, "deck.published" if published else "deck.unpublished", deck)


def _check_storable(counts: Mapping[str, int], stored: Mapping[str, int] | None = None) -> None:
    """Refuse cards that do not exist, and numbers out of bounds. A draft may break any other rule."""
    if sum(map(bool, counts.values())) > MAX_CARD_LINES:
        raise Refused(
            _("Even a draft may hold at most %(most)s different cards.") % {"most": MAX_CARD_LINES},
            code="too_large",
        )
    changed = {id: count for id, count in counts.items() if count and count != (stored or {}).get(id)}
    cards = CardLookup(changed)
    if unknown := [id for id in changed if id not in cards.playable]:
        messages = [_("No card in play has the id [%(id)s].") % {"id": id} for id in unknown]
        raise Refused(" ".join(messages), code="unknown_card", fields={"cards": messages})
    if out_of_range := {id: count for id, count in changed.items() if not 1 <= count <= MAX_COUNT}:
        message = _("The count for %(card)s must be from 1 to %(most)s, not %(count)s.")
        messages = [
            message % {"card": cards.name(id), "most": MAX_COUNT, "count": count}
            for id, count in out_of_range.items()
        ]
        raise Refused(" ".join(messages), code="bad_count", fields={"cards": messages})
