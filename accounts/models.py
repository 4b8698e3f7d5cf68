"""The models for users, their former names, blocks and API tokens, their news and what of it is mailed."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.news.kinds import MailTopic, Wording, put_into_words
from accounts.usernames import KEY_LENGTH, case_key, shape_key, validate_username
from common.names import NameField

TOKEN_NAME_LENGTH = 60
GUEST_NAME_LENGTH = 80
DELETED_NAME = gettext_noop("Deleted player %(number)d")
"""The username of a deleted account. It is stored in English, and translated when it is shown."""
_SUSPENSION_COLUMNS = {"suspended_at", "suspension_reason", "session_round"}


class Users(UserManager["User"]):
    """A manager that fills in the username keys on bulk creation, which bypasses `User.save`."""

    use_in_migrations = False

    def bulk_create(self, objs: Iterable["User"], *args: Any, **kwargs: Any) -> list["User"]:
        users = list(objs)
        for user in users:
            user.set_name_keys()
        return super().bulk_create(users, *args, **kwargs)


class User(AbstractUser):
    """An account. Anyone may play; reviewers are Django's staff, and administrators its superusers.

    An inactive account has been deleted, and holds nothing but its place in other people's results.
    """

    username = models.CharField(max_length=150, unique=True, validators=[validate_username])
    case_key = models.CharField(max_length=KEY_LENGTH, editable=False)
    shape_key = models.CharField(max_length=KEY_LENGTH, editable=False)
    namesake = models.PositiveBigIntegerField(default=0, editable=False)
    """The account's id if release 1 let it have a name like an older account's, and otherwise 0."""
    guest_name = NameField(
        max_length=GUEST_NAME_LENGTH, blank=True, help_text="What an organiser called this guest."
    )
    suspended_at = models.DateTimeField(null=True, blank=True, editable=False)
    suspension_reason = models.TextField(blank=True, editable=False, default="", db_default="")
    session_round = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    """Raising it ends every session of the account, as a new password would."""
    language = models.CharField(max_length=15, blank=True, editable=False, default="", db_default="")
    """The language that they chose, or nothing if they leave it to the browser."""
    browser_language = models.CharField(max_length=15, blank=True, editable=False, default="", db_default="")
    """The language in which they last logged in, which mail goes by if they have chosen none."""
    is_bot = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case_key", "namesake"], name="one_account_a_name_in_any_case"),
            models.UniqueConstraint(fields=["shape_key", "namesake"], name="one_account_a_name_by_its_look"),
        ]

    def save(self, *args: Any, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        fields = None if update_fields is None else set(update_fields)
        if fields is None and not self._state.adding:
            # Or a request that loaded the account just before it was suspended would lift the suspension.
            fields = {each.name for each in self._meta.fields if not each.primary_key} - _SUSPENSION_COLUMNS
        if fields is None or "username" in fields:
            self.set_name_keys()
            fields = fields and fields | {"case_key", "shape_key", "namesake"}
        super().save(*args, update_fields=fields, **kwargs)

    def set_name_keys(self) -> None:
        """Bring the keys that keep usernames apart up to date with the username."""
        keys = case_key(self.username), shape_key(self.username)
        if keys != (self.case_key, self.shape_key):
            self.case_key, self.shape_key, self.namesake = *keys, 0

    def get_session_auth_hash(self) -> str:
        return self._in_this_round(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._in_this_round, super().get_session_auth_fallback_hash())

    def _in_this_round(self, session_hash: str) -> str:
        return f"{session_hash}:{self.session_round}" if self.session_round else session_hash

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Keep the name as typed. Django's NFKC would split Thai ำ in two, which its owner cannot type."""
        return username

    @property
    def shown_name(self) -> str:
        """Return the name to show to others: the username, or a guest's name with a mark after it.

        An organiser may call a guest anything, so the mark keeps one from passing for an account.
        """
        if self.guest_name and self.is_guest:
            return gettext("%(name)s (guest)") % {"name": self.guest_name}
        return self.labelled_username

    @property
    def labelled_username(self) -> str:
        """Return the username as others read it: marked if it is a bot's, and translated if it is deleted."""
        if self.username == DELETED_NAME % {"number": self.pk or 0}:
            return gettext(DELETED_NAME) % {"number": self.pk}
        return gettext("%(name)s (bot)") % {"name": self.username} if self.is_bot else self.username

    @property
    def reading_language(self) -> str:
        """Return the language in which to write to this user outside a request of theirs."""
        offered = dict(settings.LANGUAGES)
        theirs = (code for code in (self.language, self.browser_language) if code in offered)
        return next(theirs, settings.LANGUAGE_CODE)

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def is_suspended(self) -> bool:
        return self.suspended_at is not None

    @property
    def is_reviewer(self) -> bool:
        return self.is_active and self.is_staff

    @property
    def is_administrator(self) -> bool:
        return self.is_active and self.is_superuser


class FormerName(models.Model):
    """The keys of a username that a moderator replaced. It still logs in, and nobody else can take it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    case_key = models.CharField(max_length=KEY_LENGTH, editable=False, db_index=True)
    shape_key = models.CharField(max_length=KEY_LENGTH, editable=False, db_index=True)

    def __str__(self) -> str:
        return f"A former name of account {self.user_id}"


class Block(models.Model):
    """One player's wish to be kept apart from another. It works in both directions."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~models.Q(blocker=models.F("blocked")), name="block_another"),
        ]

    def __str__(self) -> str:
        return f"Account {self.blocker_id} blocks account {self.blocked_id}"


class TokenName(models.Model):
    """The name that its owner gave an API token. knox's own table has no column for one."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="label")
    name = NameField(max_length=TOKEN_NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class TokenScopes(models.Model):
    """The scopes to which an API token is limited. A token with no such row can do all that its owner can."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="limit")
    names = models.JSONField(help_text="A list of the values of `accounts.scopes.Scope`.")

    def __str__(self) -> str:
        return ", ".join(self.names)


class News(models.Model):
    """One row of the outbox: something that happened, as a kind and ids. See `accounts.news`."""

    kind = models.CharField(max_length=60)
    subject_id = models.CharField(max_length=60)
    facts = models.JSONField(default=dict, help_text="Ids, figures and codes. Never names or sentences.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "news"
        indexes = [models.Index(fields=["kind", "subject_id"])]

    def __str__(self) -> str:
        return f"{self.kind}: {self.subject_id}"


class Notification(models.Model):
    """A piece of news in one user's list. One that release 1 stored has its sentence instead."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    news = models.ForeignKey(News, models.CASCADE, null=True, related_name="notifications")
    stored_text = models.TextField(blank=True)
    stored_path = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    mail_due_at = models.DateTimeField(null=True, help_text="When to mail it, for as long as that is owed.")
    mail_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["user", "read"]),
            models.Index(
                fields=["mail_due_at"], condition=models.Q(mail_due_at__isnull=False), name="mail_due"
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def wording(self) -> Wording:
        """The notification in words. For a list, `accounts.news.inbox.worded` fills this in at once."""
        if self.news is None:
            return Wording(self.stored_text, self.stored_path)
        return put_into_words([(self.news, self.user_id)])[0]

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def path(self) -> str:
        return self.wording.path


class MailChoice(models.Model):
    """A user's wish to have one topic of news mailed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="mail_choices", db_index=False)
    topic = models.CharField(max_length=20, choices=MailTopic)
    last_mailed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_choice_a_mail_topic")]

    def __str__(self) -> str:
        return self.topic
