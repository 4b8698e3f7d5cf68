"""The models for a real person, their ring names and the ids that imported files gave them."""

import re
from datetime import date
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django_countries import countries
from django_countries.fields import CountryField

from accounts.models import User
from common.names import NameField
from games.text import fold
from games.trading.enums import CrewRole, Discipline, Tier
from games.translation import cached_by_language
from registry.card_art.looks import Build, Hair, Kit, KitColour, Look, Pose
from registry.careers.ages import is_adult, is_child
from registry.careers.dates import FIRST_YEAR
from registry.careers.form import FORM_LENGTH, RESULT_OF_LETTER
from registry.enums import Cause, Consent, Protection, result_mark
from registry.models.batches import Batch, BatchedQuerySet
from registry.models.search_columns import KEY_LENGTH, Folded, FoldedQuerySet, has_words, search_key
from registry.models.weight_classes import shown_weight_class, weight_key

NAME_LENGTH = 120
RETIRED_FIGHTER = gettext_noop("Retired fighter")
"""It stands for a hidden name. It is stored and exported in English, and translated only when shown."""
NAME_COLUMNS = ("name", "consent", "protection", "hidden")
"""The columns that `Profile.public_name` reads, for a query that loads only some."""
_FILTERED_BY = ("discipline", "country", "has_card", "crew_role", "owner")
# Thai is sorted by its consonants, though some vowels are written before theirs.
_LEADING_VOWEL = re.compile("([เ-ไ])(.)")
_FORM = ("winning_run", "last_fought")
PROVEN = Q(identity_verified=True) | ~Q(discipline="")
"""A filter for the profiles of which `is_proven` holds."""

NAME_MAY_BE_HIDDEN = Q(consent=Consent.WITHDRAWN) | Q(mentions_hidden=True)
"""A filter that an index answers, for those whose names may have to be kept off what others type."""


@cached_by_language()
def country_names() -> dict[str, str]:
    """Return the countries' names in the reader's language, by code and in alphabetical order."""
    # It is cached because `Country.name` translates anew each time, which slows a long list.
    return dict(sorted(countries, key=lambda country: _LEADING_VOWEL.sub(r"\2\1", fold(country[1]))))


class ProfileQuerySet(BatchedQuerySet["Profile"]):
    def current(self) -> Self:
        """Return one row for each person, leaving out unpublished imports and profiles merged away."""
        return self.live().filter(merged_into=None)

    def public(self) -> Self:
        """Return the profiles that anyone may see."""
        return self.filter(listed=True)

    def public_adults(self) -> Self:
        """Return the public profiles that may be shown at a gym, a place or an upcoming bout."""
        return self.public().filter(protection="")

    def named(self, *names: str) -> Self:
        """Return everyone who goes by one of these names or ring names. Namesakes are different people."""
        keys = {search_key(name) for name in names}
        by_ring_name = RingName.objects.filter(search_name__in=keys).values("profile")
        return self.filter(Q(search_name__in=keys) | Q(pk__in=by_ring_name))

    def search(self, text: str) -> Self:
        """Return the people with every word of the text somewhere in their names."""
        return self.filter(has_words(text))

    def rename_gym(self, old: str, new: str) -> None:
        """Change the gym's name on those of these profiles that give the old one."""
        self.filter(gym=old).update(gym=new, search_gym=search_key(new))


class Profile(Folded):
    """A real person: a fighter, one of a crew, or both.

    A card is published once the identity is verified, consent is given and the career supports a tier.
    """

    # This column is first because a search reads it in every row, and PostgreSQL reads a row in order.
    listed = models.BooleanField(default=False)
    """The profile is public: something on it is verified, it is not merged, and the name is not hidden."""
    name = NameField(max_length=NAME_LENGTH)
    native_name = NameField("name in own script", max_length=NAME_LENGTH, blank=True)
    nickname = NameField(max_length=60, blank=True)
    search_name = models.CharField(max_length=KEY_LENGTH, editable=False, db_index=True)
    search_text = models.TextField(editable=False)
    """Every name that they go by, so that a search reads one column of one table."""
    search_ring_names = models.TextField(editable=False, blank=True)
    """The part of `search_text` that comes from `ring_names`. It is written whenever they are."""
    gym = NameField(max_length=120, blank=True)
    search_gym = models.CharField(max_length=KEY_LENGTH, editable=False, blank=True, db_default="")
    country = CountryField(blank=True)
    weight_class = NameField(max_length=60, blank=True)
    search_weight = models.CharField(max_length=KEY_LENGTH, editable=False, blank=True, db_default="")
    photo = models.FileField(blank=True)
    """A prepared JPEG under a random name, which changes whenever the photo does."""

    # These say how a Fighter card with no photo is drawn. Ringside picks any that is left empty.
    pose = models.CharField(max_length=20, choices=Pose.choices(), blank=True)
    build = models.CharField(max_length=20, choices=Build.choices(), blank=True)
    hair = models.CharField(max_length=20, choices=Hair.choices(), blank=True)
    kit = models.CharField(max_length=20, choices=Kit.choices(), blank=True)
    kit_colour = models.CharField(max_length=20, choices=KitColour.choices(), blank=True)

    # Only the person and reviewers see these.
    birth_date = models.DateField(null=True, blank=True)
    stated_wins = models.PositiveSmallIntegerField(null=True, blank=True)
    stated_losses = models.PositiveSmallIntegerField(null=True, blank=True)
    stated_draws = models.PositiveSmallIntegerField(null=True, blank=True)

    owner = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="profile")
    """The account that a reviewer has matched to this person. Nobody else can set it."""
    registrant = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="+")
    """The account that registered the profile, which may edit it until a reviewer makes it the owner."""
    identity_verified = models.BooleanField(default=False)
    consent = models.CharField(max_length=10, choices=Consent, default=Consent.NOT_GIVEN)
    protection = models.CharField(max_length=10, choices=Protection, blank=True)
    """It is set by a child's birth date, and stays if that date is erased or they come of age.

    Only their own consent as an adult, or a reviewer's correction of the date, empties it.
    """
    hidden = models.BooleanField(default=False, db_default=False)
    """A moderator has taken the person out of public view."""
    photo_hidden = models.BooleanField(default=False, db_default=False)
    """A moderator has taken the present photo off their cards."""
    reviewer = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    """The reviewer who has taken this person's submissions from the pool."""
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    """The profile that took this one's place. It is always a current profile, so merges form no chain."""
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="profiles")
    created_at = models.DateTimeField(default=timezone.now)

    # These are computed from the verified career and stored for lists. Only `registry.cards.issuing` writes
    # them, and `listed`.
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    no_contests = models.PositiveIntegerField(default=0)
    form = models.CharField(max_length=FORM_LENGTH, blank=True, db_default="")
    winning_run = models.PositiveIntegerField(default=0, db_default=0)
    last_fought = models.DateField(null=True, blank=True)
    """These three are a `registry.careers.form.Form`."""
    tier = models.CharField(max_length=20, choices=Tier.choices(), blank=True)
    """The person's tier as a fighter, whether or not they have a card."""
    tier_rank = models.SmallIntegerField(default=-1)
    discipline = models.CharField(max_length=20, choices=Discipline.choices(), blank=True)
    crew_role = models.CharField(max_length=20, choices=CrewRole.choices(), blank=True)
    has_card = models.BooleanField(default=False)
    mentions_hidden = models.BooleanField(default=False)
    """Their name has been taken off what others typed, because they are protected or hidden."""
    stale_because = models.CharField(max_length=20, choices=Cause, blank=True, db_index=True)
    """While the columns above and the cards wait to be recomputed, this holds the cause."""
    stale_on = models.DateField(null=True, blank=True, db_index=True)
    """The day on which a verified bout or title dated in the future starts to count, or a child turns 18."""

    waiting_ring_names: list[str] | None = None
    """It is set only on the copy that `registry.services.profile_changes.as_edited` makes."""

    objects = ProfileQuerySet.as_manager()

    class Meta:
        indexes = [
            # Each of the gallery's orders has an index that ends in its filters, so that no row need be read.
            *(
                models.Index(
                    fields=[*order, *_FILTERED_BY, *(each for each in _FORM if f"-{each}" not in order)],
                    condition=Q(listed=True),
                    name=name,
                )
                for name, order in (
                    ("profile_gallery", ["-tier_rank", "search_name", "id"]),
                    ("profile_gallery_by_name", ["search_name", "id", "tier_rank"]),
                    ("profile_gallery_by_wins", ["-wins", "losses", "id", "tier_rank"]),
                    ("profile_gallery_by_run", ["-winning_run", "-wins", "id", "tier_rank"]),
                    ("profile_gallery_by_weight", ["search_weight", "-tier_rank", "search_name", "id"]),
                )
            ),
            # With no name or id in it, this one is small enough to count through.
            models.Index(fields=["tier_rank", *_FILTERED_BY], condition=Q(listed=True), name="profile_count"),
            # A search by gym reads all of this one, in place of the table.
            models.Index(fields=["search_gym", "protection", "listed", "id"], name="profile_gym"),
            # A feed reads this for each of the hundreds of people that it follows.
            models.Index(fields=["id", "listed", "protection", "last_fought"], name="profile_last_fought"),
            models.Index(fields=["birth_date"], condition=~Q(protection=""), name="profile_protected"),
            models.Index(fields=["id"], condition=NAME_MAY_BE_HIDDEN, name="profile_name_hidden"),
            # The index is partial, or SQLite would look for a name among everybody who is not merged.
            models.Index(
                fields=["merged_into"], condition=Q(merged_into__isnull=False), name="profile_merged"
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(merged_into=F("id")), name="profile_not_merged_into_itself"),
            models.CheckConstraint(
                condition=Q(owner=None) | Q(identity_verified=True, merged_into=None, registrant=None),
                name="owned_profile_is_verified",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        check_birth_date(self.birth_date)

    def fold(self) -> None:
        self.search_name = search_key(self.name)
        self.search_gym, self.search_weight = search_key(self.gym), weight_key(self.weight_class)
        self.search_text = fold(f"{self.name} {self.native_name} {self.nickname} {self.search_ring_names}")

    # Django's own versions of these three translate every choice at every call, which slows a long list.

    def get_tier_display(self) -> str:  # type: ignore[no-redef]
        return self.tier and Tier(self.tier).label

    def get_discipline_display(self) -> str:  # type: ignore[no-redef]
        return self.discipline and Discipline(self.discipline).label

    def get_crew_role_display(self) -> str:  # type: ignore[no-redef]
        return self.crew_role and CrewRole(self.crew_role).label

    def protect_if_child(self) -> None:
        """Start the protection of somebody whose birth date is a child's, without saving."""
        if is_child(self.birth_date) and not self.protection:
            self.protection = Protection.HIDDEN

    @property
    def is_proven(self) -> bool:
        """Return whether a reviewer has verified their identity, or any bout or title of theirs."""
        return self.identity_verified or bool(self.discipline)

    @property
    def is_protected(self) -> bool:
        """Return whether their gym, places and upcoming bouts are kept from the public, as a child's are."""
        return bool(self.protection)

    @property
    def needs_guardian(self) -> bool:
        """Return whether it is a guardian who consents for them."""
        return self.is_protected and not is_adult(self.birth_date)

    @property
    def has_come_of_age(self) -> bool:
        """Return whether they have turned 18, and are still protected for want of their own consent."""
        return self.is_protected and is_adult(self.birth_date)

    @property
    def name_is_hidden(self) -> bool:
        return self.hidden or self.consent == Consent.WITHDRAWN or self.protection == Protection.HIDDEN

    @property
    def public_gym(self) -> str:
        return "" if self.is_protected else self.gym

    @property
    def public_photo(self) -> str:
        """Return the name of the photo's file if a published card may show it, or else ""."""
        allowed = self.protection in ("", Protection.WITH_PHOTO) and not self.photo_hidden
        return (self.photo.name or "") if allowed else ""

    @property
    def public_name(self) -> str:
        """Return the name to show to strangers, as on an opponent's record."""
        return gettext(RETIRED_FIGHTER) if self.name_is_hidden else self.name

    @property
    def country_name(self) -> str:
        return country_names().get(str(self.country), "")

    @property
    def weight_class_name(self) -> str:
        return shown_weight_class(self.weight_class)

    @property
    def keeper_id(self) -> int | None:
        """Return the id of the profile's keeper: its owner or, failing that, its registrant.

        The keeper may edit the profile and is told of decisions about it.
        """
        return self.owner_id or self.registrant_id

    @property
    def record(self) -> str:
        return record_text(self.wins, self.losses, self.draws, self.no_contests)

    @property
    def form_in_words(self) -> str:
        """Return the results in `form` for a screen reader, such as "Win, Win, Loss"."""
        return _form_in_words(self.form)

    @property
    def form_marks(self) -> list[tuple[str, str]]:
        """Return each letter of `form`, with the mark that stands for it in the reader's language."""
        return [(letter, result_mark(RESULT_OF_LETTER[letter])) for letter in self.form]

    @property
    def look(self) -> Look:
        return Look(self.pose, self.build, self.hair, self.kit, self.kit_colour)

    @property
    def fighter_card_id(self) -> str:
        return f"fighter-{self.pk}"

    @property
    def corner_card_id(self) -> str:
        return f"crew-{self.pk}"


class Queue(Profile):
    """Profiles under another name, which gives the review queue its own place in the admin."""

    class Meta:
        proxy = True
        verbose_name = "person waiting"
        verbose_name_plural = "review queue"


@cached_by_language()
def _form_in_words(form: str) -> str:
    return ", ".join(str(RESULT_OF_LETTER[letter].label) for letter in form)


def check_birth_date(birth_date: date | None) -> None:
    if birth_date and not date(FIRST_YEAR, 1, 1) <= birth_date <= timezone.localdate():
        raise ValidationError(
            {"birth_date": gettext("Give a day in the past, with its year in the common era.")}
        )


def record_text(wins: int, losses: int, draws: int, no_contests: int = 0) -> str:
    """Return a record as text, such as "12–3–1" or "12–3–1 (2 NC)"."""
    return f"{wins}–{losses}–{draws}" + (f" ({no_contests} NC)" if no_contests else "")


class RingName(Folded):
    """Another name that the person has fought under."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="ring_names")
    name = NameField(max_length=NAME_LENGTH)
    search_name = models.CharField(max_length=KEY_LENGTH, editable=False, db_index=True)

    objects = FoldedQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["profile", "search_name"], name="ring_name_once")]

    def __str__(self) -> str:
        return self.name

    def fold(self) -> None:
        self.search_name = search_key(self.name)


class ExternalRef(models.Model):
    """The id that an imported file gave this person. Two files may use one id for different people."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="refs")
    ref = models.CharField(max_length=100, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "ref"], name="external_ref_once")]

    def __str__(self) -> str:
        return self.ref
