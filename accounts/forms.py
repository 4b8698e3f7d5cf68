from django import forms
from django.contrib.auth.forms import UserCreationForm

from accounts.models import User


class KeepAccountForm(UserCreationForm[User]):
    """Gives a guest a name and a password, so that their bouts and decks stay theirs."""

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="Email address", required=False, max_length=254, help_text="Leave it empty to have none."
    )
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
