from django.contrib.auth.forms import UserCreationForm

from accounts.models import User


class KeepAccountForm(UserCreationForm[User]):
    """Gives a guest a name and a password, so that their bouts and decks stay theirs."""

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}
