"""Says who is a child."""

from datetime import date

from django.utils import timezone

ADULT_AGE = 18


def latest_adult_birth() -> date:
    """Return the last birth date of anybody who is an adult today.

    Somebody born on 29 February comes of age on 1 March.
    """
    today = timezone.localdate()
    day = 28 if (today.month, today.day) == (2, 29) else today.day
    return date(today.year - ADULT_AGE, today.month, day)


def is_child(birth_date: date | None) -> bool:
    """Return whether the birth date is known, and is that of somebody under 18 today."""
    return birth_date is not None and birth_date > latest_adult_birth()


def is_adult(birth_date: date | None) -> bool:
    """Return whether the birth date is known, and is that of somebody who is 18 or over today."""
    return birth_date is not None and not is_child(birth_date)
