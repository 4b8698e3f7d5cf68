"""Says who is a child."""

from datetime import date, timedelta

from django.utils import timezone

ADULT_AGE = 18


def coming_of_age(birth_date: date) -> date:
    """Return the first day on which somebody is an adult. For a birthday on 29 February it is 1 March."""
    return date(birth_date.year + ADULT_AGE, birth_date.month, 1) + timedelta(days=birth_date.day - 1)


def is_child(birth_date: date | None) -> bool:
    """Return whether the birth date is known, and is that of somebody under 18 today."""
    return birth_date is not None and not is_adult(birth_date)


def is_adult(birth_date: date | None) -> bool:
    """Return whether the birth date is known, and is that of somebody who is 18 or over today."""
    today = timezone.localdate()
    return birth_date is not None and birth_date < today and coming_of_age(birth_date) <= today
