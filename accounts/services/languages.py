"""Keeps the language in which each person reads."""

from django.conf import settings
from django.utils.translation import gettext

from accounts.models import User
from common.errors import Refused
from common.web.languages import active_language


def chosen_by(user: User) -> str:
    """Return the language that the user chose, or "" if they chose none that the site still has."""
    return user.language if user.language in dict(settings.LANGUAGES) else ""


def of_requested_mail(user: User | None) -> str:
    """Return the language of a mail that this request asked for, such as a link to reset a password.

    The API is always in English, so a request in English says nothing about its sender.
    """
    if user and (chosen_by(user) or active_language() == settings.LANGUAGE_CODE):
        return user.reading_language
    return active_language()


def require_offered(language: str) -> None:
    """Refuse a code that is neither one of the site's languages nor empty, for the browser's."""
    if language and language not in dict(settings.LANGUAGES):
        raise Refused.about("language", gettext("The site does not have that language."))


def choose(user: User, language: str) -> None:
    """Use this language for the user's pages and mail. An empty one leaves it to their browser."""
    require_offered(language)
    if language != user.language:
        user.language = language
        user.save(update_fields=["language"])


def note_browser_language(user: User, language: str) -> None:
    """Note the language in which the user's browser shows the site, for mail to go by."""
    if language != (user.browser_language or settings.LANGUAGE_CODE):
        user.browser_language = language
        user.save(update_fields=["browser_language"])
