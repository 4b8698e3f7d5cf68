"""The forms of the account pages, and the checks on a new username."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.db import IntegrityError, transaction
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.news.kinds import MailTopic
from accounts.services.lookup import is_name_taken
from accounts.usernames import validate_username
from common.errors import Conflict
from common.web.edit_forms import EditForm


def clean_new_username(username: str, *, user: User | None = None) -> str:
    """Return the name, or raise `ValidationError` if a new account, or this user, may not take it."""
    validate_username(username)
    if is_name_taken(username, besides=user):
        message = gettext("An account with that name, or one that looks like it, already exists.")
        raise forms.ValidationError(message, code="username_taken")
    return username


@contextmanager
def taking_username() -> Iterator[None]:
    """Refuse clearly if somebody else took the name, or one like it, after the form was checked."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        detail = gettext("Somebody has just taken that name, or one that looks like it. Choose another.")
        raise Conflict(detail, code="name_taken") from error


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    """allauth's form, with a label that says what to type. Its own is "Login"."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = gettext("Username or email address")
        self.fields["login"].widget.attrs = {"autocapitalize": "none", "autocomplete": "username"}
        del self.fields["password"].widget.attrs["placeholder"]


class KeepAccountForm(UserCreationForm[User]):
    """A form that gives a guest a name and a password, so that their bouts and decks stay theirs."""

    class Meta:
        model = User
        fields = ["username"]
        widgets = {"username": forms.TextInput({"autocapitalize": "none", "autocomplete": "username"})}

    def clean_username(self) -> str:
        return clean_new_username(self.cleaned_data["username"], user=self.instance)


class EmailForm(EditForm, forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("Email address"),
        required=False,
        max_length=254,
        help_text=gettext_lazy("Leave it empty to have none."),
    )
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class MailChoicesForm(EditForm, forms.Form):
    """A form with a box to tick for each topic of mail."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for topic in MailTopic:
            self.fields[topic.value] = forms.BooleanField(label=topic.label, required=False)
